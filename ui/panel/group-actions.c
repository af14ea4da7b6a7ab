#include "panel/group-actions.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "panel/apply-preset.h"
#include "panel/field.h"
#include "panel/name-dialog.h"
#include "panel/preset-menu.h"
#include "scene/edit.h"
#include "scene/tile-size.h"
#include "scene/variants.h"

/// A copy of the scene on its way to becoming the next undo step.
typedef struct {
    SlDocument *document;
    Scene *scene;
    int group, state;
    Preset *preset;
    GError *error;
} GroupEdit;

static SlDocument *document_of(gpointer window)
{
    return g_object_get_data(window, "group-actions-document");
}

static GroupEdit begin_edit(gpointer window)
{
    SlDocument *document = document_of(window);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    int group = sl_document_get_chosen_group(document);
    return (GroupEdit){document, scene, group, sl_document_get_chosen_state(document),
                       &scene->groups[group].preset};
}

static bool finish_edit(GroupEdit *edit)
{
    g_autoptr(GError) error = edit->error;
    sl_document_edit(edit->document, edit->scene, error);
    return !error;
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

/// Keeping clear of things is wanted in every state.
static void put_in_state(Behavior *behavior, int state)
{
    if (!behavior_has_role(behavior, ROLE_AVOIDS_OBSTACLES | ROLE_AVOIDS_AGENTS | ROLE_SPACES))
        behavior->states = 1U << state;
}

static void add_behavior(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    int type = g_variant_get_int32(parameter);
    if (type < 0 || type >= N_BEHAVIOR_TYPES)
        return;
    GroupEdit edit = begin_edit(window);
    int added = scene_add_behavior(edit.scene, edit.group, type, &edit.error);
    if (added >= 0)
        scale_to_tiles(edit.scene, edit.group, added);
    if (added >= 0 && edit.preset->n_states > 0)
        put_in_state(&edit.preset->behaviors[added], edit.state);
    finish_edit(&edit);
}

static bool name_group(Scene *scene, int group, int unused, const char *name, GError **error)
{
    return scene_rename_group(scene, group, name, error);
}

static void rename_group(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *name = chosen_group(document_of(window))->name;
    name_dialog_show(window, document_of(window),
                     (NameQuestion){_("Rename Group"), .name = name, .edit = name_group});
}

static void duplicate_group(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GroupEdit edit = begin_edit(window);
    int copy = scene_duplicate_group(edit.scene, edit.group, &edit.error);
    if (finish_edit(&edit))
        sl_document_choose_group(edit.document, copy);
}

static void delete_group(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GroupEdit edit = begin_edit(window);
    scene_remove_group(edit.scene, edit.group);
    finish_edit(&edit);
}

// What the group did so far becomes its first state.
static bool name_new_state(Scene *scene, int group, int unused, const char *name, GError **error)
{
    Preset *preset = &scene->groups[group].preset;
    int state = scene_add_state(scene, group, name, error);
    for (int i = 0; state == 0 && i < preset->n_behaviors; i++)
        put_in_state(&preset->behaviors[i], state);
    return state >= 0;
}

static void choose_last_state(SlDocument *document)
{
    sl_document_choose_state(document, chosen_group(document)->preset.n_states - 1);
}

static const char *first_unused(const char *const *names, const Preset *preset,
                                int (*find)(const Preset *preset, const char *name))
{
    while (names[1] && find(preset, *names) >= 0)
        names++;
    return *names;
}

static void add_state(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Preset *preset = &chosen_group(document_of(window))->preset;
    const char *const names[] = {_("roam"), _("chase"), _("return"), _("state"), NULL};
    const char *body = _("An agent is in one state at a time, each with behaviors of its own. This "
                         "first one is where it starts.");
    name_dialog_show(window, document_of(window),
                     (NameQuestion){_("Add State"), preset->n_states ? NULL : body, _("_Add"),
                                    first_unused(names, preset, preset_find_state), name_new_state,
                                    .then = choose_last_state});
}

static void rename_state(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SlDocument *document = document_of(window);
    int state = sl_document_get_chosen_state(document);
    name_dialog_show(window, document,
                     (NameQuestion){_("Rename State"), NULL, NULL,
                                    chosen_group(document)->preset.states[state],
                                    scene_rename_state, state});
}

static void start_in_state(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GroupEdit edit = begin_edit(window);
    scene_start_in_state(edit.scene, edit.group, edit.state);
    if (finish_edit(&edit))
        sl_document_choose_state(edit.document, 0);
}

static void delete_state(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GroupEdit edit = begin_edit(window);
    scene_remove_state(edit.scene, edit.group, edit.state);
    finish_edit(&edit);
}

static void add_exit(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GroupEdit edit = begin_edit(window);
    int next = (edit.state + 1) % edit.preset->n_states;
    int added = scene_add_exit(edit.scene, edit.group, edit.state, next, WHEN_SEES, &edit.error);
    if (added >= 0)
        scale_to_tiles(edit.scene, edit.group, exit_owner(added));
    finish_edit(&edit);
}

static bool name_new_variant(Scene *scene, int group, int unused, const char *name, GError **error)
{
    int variant = scene_add_variant(scene, group, name, error);
    return variant >= 0 && scene_use_variant(scene, group, variant, error);
}

static void add_variant(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Preset *preset = &chosen_group(document_of(window))->preset;
    const char *const names[] = {_("easy"), _("hard"), _("variant"), NULL};
    const char *body = _("A variant has numbers of its own, which the sliders then set. All else "
                         "is shared. Analyze compares the variants.");
    name_dialog_show(window, document_of(window),
                     (NameQuestion){_("Add Variant"), body, _("_Add"),
                                    first_unused(names, preset, preset_find_variant),
                                    name_new_variant});
}

static void rename_variant(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const Preset *preset = &chosen_group(document_of(window))->preset;
    name_dialog_show(window, document_of(window),
                     (NameQuestion){_("Rename Variant"), NULL, NULL,
                                    preset->variants[preset->variant], scene_rename_variant,
                                    preset->variant});
}

static void use_variant(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GroupEdit edit = begin_edit(window);
    int variant = CLAMP(g_variant_get_int32(parameter), 0, edit.preset->n_variants - 1);
    scene_use_variant(edit.scene, edit.group, variant, &edit.error);
    finish_edit(&edit);
}

static void delete_variant(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GroupEdit edit = begin_edit(window);
    scene_remove_variant(edit.scene, edit.group, edit.preset->variant, &edit.error);
    finish_edit(&edit);
}

typedef enum { NEEDS_NOTHING, NEEDS_GROUP, NEEDS_STATES, NEEDS_VARIANTS } Need;

static const struct {
    GActionEntry entry;
    Need need;
} ACTIONS[] = {
    {{"add-group", apply_menu_item, "s"}, NEEDS_NOTHING},
    {{"use-preset", apply_menu_item, "s"}, NEEDS_GROUP},
    {{"add-behavior", add_behavior, "i"}, NEEDS_GROUP},
    {{"rename-group", rename_group}, NEEDS_GROUP},
    {{"duplicate-group", duplicate_group}, NEEDS_GROUP},
    {{"delete-group", delete_group}, NEEDS_GROUP},
    {{"add-state", add_state}, NEEDS_GROUP},
    {{"rename-state", rename_state}, NEEDS_STATES},
    {{"start-in-state", start_in_state}, NEEDS_STATES},
    {{"delete-state", delete_state}, NEEDS_STATES},
    {{"add-exit", add_exit}, NEEDS_STATES},
    {{"add-variant", add_variant}, NEEDS_GROUP},
    {{"rename-variant", rename_variant}, NEEDS_VARIANTS},
    {{"use-variant", use_variant, "i"}, NEEDS_VARIANTS},
    {{"delete-variant", delete_variant}, NEEDS_VARIANTS},
};

static void enable_actions(GActionMap *window)
{
    SlDocument *document = document_of(window);
    const Group *group = sl_document_get_chosen_group(document) < 0 ? NULL : chosen_group(document);
    const bool is_met[] = {
        [NEEDS_NOTHING] = true,
        [NEEDS_GROUP] = group,
        [NEEDS_STATES] = group && group->preset.n_states > 0,
        [NEEDS_VARIANTS] = group && group->preset.n_variants > 0,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(window, ACTIONS[i].entry.name)),
            is_met[ACTIONS[i].need]);
}

void group_actions_add(GtkApplicationWindow *window, SlDocument *document)
{
    g_object_set_data(G_OBJECT(window), "group-actions-document", document);
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        g_action_map_add_action_entries(G_ACTION_MAP(window), &ACTIONS[i].entry, 1, window);
    g_signal_connect_object(document, "changed", G_CALLBACK(enable_actions), window,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::chosen-group", G_CALLBACK(enable_actions), window,
                            G_CONNECT_SWAPPED);
    enable_actions(G_ACTION_MAP(window));
}
