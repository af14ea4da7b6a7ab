#include "shell/preset-files.h"

#include <glib/gi18n.h>

#include "common/file-dialog.h"
#include "common/message.h"
#include "common/preferences.h"
#include "export/names.h"
#include "panel/apply-preset.h"
#include "panel/own-presets.h"
#include "scene/file.h"

static NamedPreset chosen_preset(SlDocument *document)
{
    return group_preset(sl_document_get_scene(document), sl_document_get_chosen_group(document));
}

static void remember(GFile *file)
{
    own_presets_remember(file);
    g_autoptr(GFile) folder = g_file_get_parent(file);
    preference_set_folder("window", "preset-folder", folder);
}

/// Presets tend to live with the game, and scenes elsewhere.
static GFile *preset_folder(Workbench *workbench)
{
    GFile *folder = preference_get_folder("window", "preset-folder");
    return folder ? folder : sl_document_dup_folder(workbench->document);
}

static void on_export_chosen(GFile *file, gpointer data)
{
    Workbench *workbench = data;
    if (!file || sl_document_get_chosen_group(workbench->document) < 0)
        return;
    NamedPreset preset = chosen_preset(workbench->document);
    g_autofree char *json = preset_to_json(&preset);
    g_autoptr(GError) error = NULL;
    GFile *scene_file = sl_document_get_file(workbench->document);
    if (scene_file && g_file_equal(file, scene_file))
        input_fail(&error, _("That file holds the open scene. Choose another name."));
    if (error || !file_replace(file, json, strlen(json), &error)) {
        message_show_error(GTK_WIDGET(workbench->window), _("Could Not Export"), error);
        return;
    }
    remember(file);
    message_toast(workbench->toasts, _("Exported the preset of “%s”"), preset.name);
}

void preset_files_export(Workbench *workbench)
{
    g_autofree char *stem = group_file_stem(sl_document_get_scene(workbench->document),
                                            sl_document_get_chosen_group(workbench->document));
    g_autofree char *name = g_strconcat(stem, ".json", NULL);
    g_autoptr(GFile) folder = preset_folder(workbench);
    file_dialog_show(GTK_WIDGET(workbench->window),
                     (FileDialog){FILE_DIALOG_SAVE, _("Export Preset"), folder, name, "json"},
                     on_export_chosen, workbench);
}

static void on_load_chosen(GFile *file, gpointer data)
{
    Workbench *workbench = data;
    if (!file)
        return;
    NamedPreset preset;
    g_autoptr(GError) error = NULL;
    if (!preset_load(file, &preset, &error)) {
        message_show_error(GTK_WIDGET(workbench->window), _("Could Not Load Preset"), error);
        return;
    }
    remember(file);
    apply_preset_to_chosen_group(GTK_WIDGET(workbench->window), workbench->document, &preset);
}

void preset_files_load(Workbench *workbench)
{
    g_autoptr(GFile) folder = preset_folder(workbench);
    file_dialog_show(GTK_WIDGET(workbench->window),
                     (FileDialog){FILE_DIALOG_OPEN, _("Load Preset"), folder, NULL, "json"},
                     on_load_chosen, workbench);
}
