// Edits to states and their exits.
#include <glib/gi18n.h>

#include "scene/check.h"
#include "scene/edit-parts.h"
#include "scene/edit.h"
#include "scene/variants.h"

static int find_state(const void *preset, const char *name)
{
    return preset_find_state(preset, name);
}

int scene_add_state(Scene *scene, int group, const char *name, GError **error)
{
    Preset *preset = &scene->groups[group].preset;
    if (!name_check(name, error) ||
        !(preset->n_states < MAX_STATES ||
          input_fail(error, _("A group can have at most %d states."), MAX_STATES)))
        return -1;
    preset->states[preset->n_states] = unused_name(name, find_state, preset);
    return preset->n_states++;
}

bool scene_rename_state(Scene *scene, int group, int state, const char *name, GError **error)
{
    Preset *preset = &scene->groups[group].preset;
    if (!name_check(name, error))
        return false;
    int holder = preset_find_state(preset, name);
    if (holder >= 0 && holder != state)
        return input_fail(error, _("There is already a state named \"%s\"."), name);
    preset->states[state] = g_intern_string(name);
    return true;
}

static void swap_with_previous(Preset *preset, int index)
{
    Exit exit = preset->exits[index];
    preset->exits[index] = preset->exits[index - 1];
    preset->exits[index - 1] = exit;
    preset_renumber_owner(preset, exit_owner(index), OWNER_GROUP);
    preset_renumber_owner(preset, exit_owner(index - 1), exit_owner(index));
    preset_renumber_owner(preset, OWNER_GROUP, exit_owner(index - 1));
}

// Moves an exit back past those of later states, and returns its new index.
static int sort_in(Preset *preset, int index)
{
    for (; index > 0 && preset->exits[index - 1].state > preset->exits[index].state; index--)
        swap_with_previous(preset, index);
    return index;
}

// Moves a state to another place in the list; those between close up.
static void move_state(Preset *preset, int from, int to)
{
    const Preset before = *preset;
    int places[MAX_STATES] = {0};
    for (int state = 0; state < preset->n_states; state++) {
        places[state] = state == from
                            ? to
                            : state - (state > from && state <= to) + (state < from && state >= to);
        preset->states[places[state]] = before.states[state];
    }
    for (int i = 0; i < preset->n_behaviors; i++) {
        preset->behaviors[i].states = 0;
        for (int state = 0; state < preset->n_states; state++)
            preset->behaviors[i].states |= (before.behaviors[i].states >> state & 1)
                                           << places[state];
    }
    for (int i = 0; i < preset->n_exits; i++) {
        preset->exits[i].state = places[preset->exits[i].state];
        preset->exits[i].to = places[preset->exits[i].to];
        sort_in(preset, i);
    }
}

void scene_start_in_state(Scene *scene, int group, int state)
{
    move_state(&scene->groups[group].preset, state, 0);
}

void scene_remove_state(Scene *scene, int group, int state)
{
    Preset *preset = &scene->groups[group].preset;
    for (int i = preset->n_exits - 1; i >= 0; i--)
        if (preset->exits[i].state == state || preset->exits[i].to == state)
            scene_remove_exit(scene, group, i);
    for (int i = preset->n_behaviors - 1; i >= 0; i--) {
        if (preset->behaviors[i].states == 1U << state && preset->n_states > 1)
            scene_remove_behavior(scene, group, i);
        else
            preset->behaviors[i].states &= ~(1U << state);
    }
    move_state(preset, state, preset->n_states - 1);
    preset->n_states--;
}

// Gives an exit a condition with its defaults, in every variant.
static void set_condition(const Scene *scene, int group, Preset *preset, int index, Condition when)
{
    Exit *exit = &preset->exits[index];
    Target target =
        exit->target.kind != TARGET_NONE ? exit->target : likely_target(scene, group, NULL);
    *exit = (Exit){exit->state, exit->to, when};
    SettingList settings = condition_info(when)->settings;
    settings_reset(settings, exit, scene->units);
    if (setting_find(settings, "target"))
        exit->target = target;
    if (when == WHEN_SIGNAL)
        exit->signal = g_intern_string("hurt");
    preset_renumber_owner(preset, exit_owner(index), OWNER_NONE);
    preset_use_variant(preset, preset->variant);
}

int scene_add_exit(Scene *scene, int group, int state, int to, Condition when, GError **error)
{
    Preset preset = scene->groups[group].preset;
    if (preset.n_exits == MAX_EXITS) {
        input_fail(error, _("A group can have at most %d exits."), MAX_EXITS);
        return -1;
    }
    preset.exits[preset.n_exits++] = (Exit){state, to};
    set_condition(scene, group, &preset, preset.n_exits - 1, when);
    int index = sort_in(&preset, preset.n_exits - 1);
    return keep_preset(scene, group, &preset, error) ? index : -1;
}

bool scene_set_exit_condition(Scene *scene, int group, int exit, Condition when, GError **error)
{
    Preset preset = scene->groups[group].preset;
    if (preset.exits[exit].when != when)
        set_condition(scene, group, &preset, exit, when);
    return keep_preset(scene, group, &preset, error);
}

bool scene_set_exit_signal(Scene *scene, int group, int exit, const char *name, GError **error)
{
    if (!name_check(name, error))
        return false;
    scene->groups[group].preset.exits[exit].signal = g_intern_string(name);
    return true;
}

void scene_raise_exit(Scene *scene, int group, int exit)
{
    Preset *preset = &scene->groups[group].preset;
    if (exit > 0 && preset->exits[exit - 1].state == preset->exits[exit].state)
        swap_with_previous(preset, exit);
}

void scene_remove_exit(Scene *scene, int group, int exit)
{
    Preset *preset = &scene->groups[group].preset;
    for (int i = exit + 1; i < preset->n_exits; i++)
        swap_with_previous(preset, i);
    preset_renumber_owner(preset, exit_owner(--preset->n_exits), OWNER_NONE);
}
