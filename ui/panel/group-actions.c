#include "panel/group-actions.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "panel/apply-preset.h"
#include "panel/preset-menu.h"
#include "panel/rename.h"
#include "scene/edit.h"
#include "scene/settings.h"

static SlDocument *document_of(gpointer window)
{
    return g_object_get_data(window, "group-actions-document");
}

static void apply_menu_item(GSimpleAction *action, GVariant *item, gpointer window)
{
    NamedPreset preset;
    g_autoptr(GError) error = NULL;
    if (!preset_menu_load(g_variant_get_string(item, NULL), &preset, &error))
        message_show_error(window, _("Could Not Load Preset"), error);
    else if (g_str_equal(g_action_get_name(G_ACTION(action)), "add-group"))
        apply_preset_to_new_group(window, document_of(window), &preset);
    else
        apply_preset_to_chosen_group(window, document_of(window), &preset);
}

static void add_behavior(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    int type = g_variant_get_int32(parameter);
    if (type < 0 || type >= N_BEHAVIOR_TYPES)
        return;
    SlDocument *document = document_of(window);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    g_autoptr(GError) error = NULL;
    scene_add_behavior(scene, sl_document_get_chosen_group(document), type, &error);
    sl_document_edit(document, scene, error);
}

static void rename_chosen(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SlDocument *document = document_of(window);
    rename_group(window, document, sl_document_get_chosen_group(document));
}

static void duplicate_chosen(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SlDocument *document = document_of(window);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    g_autoptr(GError) error = NULL;
    int copy = scene_duplicate_group(scene, sl_document_get_chosen_group(document), &error);
    sl_document_edit(document, scene, error);
    if (!error)
        sl_document_choose_group(document, copy);
}

static void delete_chosen(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SlDocument *document = document_of(window);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    scene_remove_group(scene, sl_document_get_chosen_group(document));
    sl_document_edit(document, scene, NULL);
}

static const GActionEntry ON_CHOSEN_GROUP[] = {
    {"use-preset", apply_menu_item, "s"}, {"add-behavior", add_behavior, "i"},
    {"rename-group", rename_chosen},      {"duplicate-group", duplicate_chosen},
    {"delete-group", delete_chosen},
};

static void enable_actions(GActionMap *window)
{
    bool has_group = sl_document_get_chosen_group(document_of(window)) >= 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ON_CHOSEN_GROUP); i++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(window, ON_CHOSEN_GROUP[i].name)),
            has_group);
}

void group_actions_add(GtkApplicationWindow *window, SlDocument *document)
{
    GActionMap *actions = G_ACTION_MAP(window);
    g_object_set_data(G_OBJECT(window), "group-actions-document", document);
    g_action_map_add_action_entries(actions, &(GActionEntry){"add-group", apply_menu_item, "s"}, 1,
                                    window);
    g_action_map_add_action_entries(actions, ON_CHOSEN_GROUP, G_N_ELEMENTS(ON_CHOSEN_GROUP),
                                    window);
    g_signal_connect_object(document, "notify::chosen-group", G_CALLBACK(enable_actions), window,
                            G_CONNECT_SWAPPED);
    enable_actions(actions);
}
