#include "shell/window-actions.h"

#include <glib/gi18n.h>

#include "common/file-dialog.h"
#include "panel/group-actions.h"
#include "scene/library.h"
#include "shell/gallery.h"
#include "shell/help.h"
#include "shell/keyboard.h"
#include "shell/preset-files.h"
#include "shell/shortcuts.h"

#define LEVEL_SUFFIXES "tmx tmj ldtk"

static Workbench *workbench_of(gpointer window)
{
    typing_apply(window);
    return sl_window_get_workbench(window);
}

static SlStorage *storage_of(gpointer window)
{
    typing_apply(window);
    return sl_window_get_storage(window);
}

static void new_scene(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    sl_storage_replace(storage_of(window), scene_new(UNITS_METERS));
}

static void on_open_chosen(GFile *file, gpointer window)
{
    if (file)
        sl_window_open(window, file);
}

static void choose_and_open(gpointer window, const char *title, const char *suffixes)
{
    g_autoptr(GFile) folder = sl_document_dup_folder(workbench_of(window)->document);
    file_dialog_show(window, (FileDialog){FILE_DIALOG_OPEN, title, folder, NULL, suffixes},
                     on_open_chosen, window);
}

static void open_scene(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    choose_and_open(window, _("Open Scene"), "json " LEVEL_SUFFIXES);
}

static void import_level(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    choose_and_open(window, _("Import Level"), LEVEL_SUFFIXES);
}

static void open_recent(GSimpleAction *action, GVariant *uri, gpointer window)
{
    g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
    sl_storage_open(storage_of(window), file);
}

static void open_built_in(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    int index = g_variant_get_int32(parameter);
    if (index >= 0 && index < library_count_scenes())
        sl_storage_replace(storage_of(window), library_scene(index));
}

static void reload(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    sl_storage_reload(storage_of(window));
}

static void save(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    sl_storage_save(storage_of(window));
}

static void save_as(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    sl_storage_save_as(storage_of(window));
}

static void export_preset(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    preset_files_export(workbench_of(window));
}

static void load_preset(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    preset_files_load(workbench_of(window));
}

static void undo(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    sl_document_undo(workbench_of(window)->document);
}

static void redo(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    sl_document_redo(workbench_of(window)->document);
}

static void show_gallery(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    sl_gallery_show(window);
}

static void show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    shortcuts_show(window);
}

static void show_help(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    help_show(window);
}

static void switch_focus(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    keyboard_switch_focus(sl_window_get_workbench(window));
}

static gboolean is_a_group(GBinding *binding, const GValue *group, GValue *result, gpointer data)
{
    g_value_set_boolean(result, g_value_get_int(group) >= 0);
    return TRUE;
}

static void enable_with(SlWindow *window, const char *action, const char *property,
                        GBindingTransformFunc transform)
{
    g_object_bind_property_full(sl_window_get_workbench(window)->document, property,
                                g_action_map_lookup_action(G_ACTION_MAP(window), action), "enabled",
                                G_BINDING_SYNC_CREATE, transform, NULL, NULL, NULL);
}

void window_actions_add(SlWindow *window)
{
    static const GActionEntry actions[] = {
        {"new", new_scene},
        {"open", open_scene},
        {"import-level", import_level},
        {"open-recent", open_recent, "s"},
        {"open-built-in", open_built_in, "i"},
        {"reload", reload},
        {"save", save},
        {"save-as", save_as},
        {"export-preset", export_preset},
        {"load-preset", load_preset},
        {"undo", undo},
        {"redo", redo},
        {"gallery", show_gallery},
        {"shortcuts", show_shortcuts},
        {"help", show_help},
        {"switch-focus", switch_focus},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    enable_with(window, "undo", "can-undo", NULL);
    enable_with(window, "redo", "can-redo", NULL);
    enable_with(window, "export-preset", "chosen-group", is_a_group);
    group_actions_add(GTK_APPLICATION_WINDOW(window), sl_window_get_workbench(window)->document);
}
