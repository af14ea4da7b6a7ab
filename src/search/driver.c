#include "search/driver.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/edit.h"
#include "scene/library.h"
#include "scene/settings.h"

// Whom the library's stand-ins react to.
static const char ENEMY[] = "enemy";

static const struct {
    const char *keyword, *label;
} DRIVERS[DRIVER_STAND_IN] = {
    [DRIVER_TAKE] = {"take", N_("The recorded take")},
    [DRIVER_BEHAVIORS] = {"behaviors", N_("Its own behaviors")},
    [DRIVER_STILL] = {"still", N_("Standing still")},
};

static const Behavior *find_keys(const Preset *preset)
{
    for (int i = 0; i < preset->n_behaviors; i++)
        if (behavior_has_role(&preset->behaviors[i], ROLE_PLAYED))
            return &preset->behaviors[i];
    return NULL;
}

static int steps_held(const Scene *scene, int group)
{
    int steps = 0;
    for (int i = 0; scene->take && i < scene->take->n_steps; i++) {
        const Grip *grip = &scene->take->steps[i].grip;
        steps += grip->kind == GRIP_AGENT && grip->group == scene->groups[group].name;
    }
    return steps;
}

bool take_holds_group(const Scene *scene, int group)
{
    return scene->take && scene->groups[group].count == 1 &&
           2 * steps_held(scene, group) > scene->take->n_steps;
}

static bool take_drives(const Scene *scene, int group)
{
    const Behavior *keys = find_keys(&scene->groups[group].preset);
    for (int i = 0; keys && keys->enabled && scene->take && i < scene->take->n_steps; i++)
        if (!point_equal(scene->take->steps[i].keys, (Point){0, 0}))
            return true;
    return steps_held(scene, group) > 0;
}

static bool is_group(const Target *target, const Group *group)
{
    return target && target->kind == TARGET_GROUP && target->group == group->name;
}

bool group_chases(const Scene *scene, int group, int prey)
{
    const Preset *preset = &scene->groups[group].preset;
    for (int i = 0; group != prey && i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if (behavior->enabled && is_group(&behavior->target, &scene->groups[prey]) &&
            behavior_has_role(behavior,
                              ROLE_CHASES | ROLE_DASHES | ROLE_KEEPS_RANGE | ROLE_SURROUNDS))
            return true;
    }
    return false;
}

int scene_find_player(const Scene *scene)
{
    for (int group = 0; group < scene->n_groups; group++)
        if (take_drives(scene, group))
            return group;
    for (int group = 0; group < scene->n_groups; group++)
        if (find_keys(&scene->groups[group].preset))
            return group;
    int named = scene_find_group(scene, "player");
    for (int prey = 0; named < 0 && prey < scene->n_groups; prey++)
        for (int group = 0; group < scene->n_groups; group++)
            if (group_chases(scene, group, prey))
                return prey;
    return named;
}

// Avoiding only bends a motion that something else asks for.
static bool waits_for_keys(const Preset *preset)
{
    bool has_keys = false;
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if (behavior->enabled && behavior_has_role(behavior, ROLE_PLAYED))
            has_keys = true;
        else if (behavior->enabled &&
                 !behavior_has_role(behavior, ROLE_AVOIDS_OBSTACLES | ROLE_PASSIVE) &&
                 !behavior_watches_neighbors(behavior))
            return false;
    }
    return has_keys;
}

bool player_is_idle(const Scene *scene)
{
    int player = scene_find_player(scene);
    if (player < 0 || !waits_for_keys(&scene->groups[player].preset) || take_drives(scene, player))
        return false;
    for (int group = 0; group < scene->n_groups; group++)
        if (group_chases(scene, group, player))
            return true;
    return scene_history_steps(scene, player) >= 0;
}

char *driver_sentence(const Scene *scene)
{
    int player = scene_find_player(scene);
    if (scene->take && (player < 0 || !take_drives(scene, player)))
        return g_strdup(_("The recorded take plays in every run."));
    if (player < 0)
        return NULL;
    const Group *group = &scene->groups[player];
    if (scene->take)
        return g_strdup_printf(_("%s is driven by the recorded take."), group->name);

    g_autoptr(GString) behaviors = g_string_new(NULL);
    for (int i = 0; i < group->preset.n_behaviors; i++)
        if (group->preset.behaviors[i].enabled)
            g_string_append_printf(behaviors, behaviors->len ? ", %s" : "%s",
                                   group->preset.behaviors[i].name);
    return behaviors->len ? g_strdup_printf(_("%s is driven by: %s."), group->name, behaviors->str)
                          : g_strdup_printf(_("%s stands still."), group->name);
}

// The stand-in's index in the library, or -1 past the last.
static int library_index(Driver driver)
{
    int left = (int)driver - DRIVER_STAND_IN;
    for (int i = 0; i < library_count_presets(); i++)
        if (library_preset(i).is_stand_in && left-- == 0)
            return i;
    return -1;
}

int count_drivers(void)
{
    int count = DRIVER_STAND_IN;
    for (int i = 0; i < library_count_presets(); i++)
        count += library_preset(i).is_stand_in;
    return count;
}

const char *driver_keyword(Driver driver)
{
    return driver < DRIVER_STAND_IN ? DRIVERS[driver].keyword
                                    : library_preset(library_index(driver)).preset.name;
}

const char *driver_label(Driver driver)
{
    return driver < DRIVER_STAND_IN ? _(DRIVERS[driver].label)
                                    : library_preset(library_index(driver)).title;
}

bool driver_parse(const char *text, Driver *driver, GError **error)
{
    int count = count_drivers();
    g_autofree const char **keywords = g_new0(const char *, count + 1);
    for (*driver = 0; (int)*driver < count; (*driver)++) {
        keywords[*driver] = driver_keyword(*driver);
        if (g_ascii_strcasecmp(text, keywords[*driver]) == 0)
            return true;
    }
    return input_fail_unknown(error, _("driver"), text, keywords);
}

static void add_behavior(Preset *preset, Behavior behavior)
{
    const char *name = behavior.name;
    for (int number = 2; preset_find_behavior(preset, behavior.name) >= 0; number++) {
        g_autofree char *numbered = g_strdup_printf("%s %d", name, number);
        behavior.name = g_intern_string(numbered);
    }
    if (preset->n_behaviors < MAX_BEHAVIORS)
        preset->behaviors[preset->n_behaviors++] = behavior;
}

// The keys stay, switched off: they say who the player is, and how fast it runs.
static bool give_behaviors(Scene *scene, int player, NamedPreset stand_in, GError **error)
{
    if (!preset_rescale(&stand_in.preset, units_ratio(stand_in.units, scene->units), false, error))
        return false;
    NamedPreset own = group_preset(scene, player);
    const Behavior *keys = find_keys(&scene->groups[player].preset);
    own.preset = (Preset){own.preset.body};
    own.preset.body.reaction_time =
        fmax(own.preset.body.reaction_time, stand_in.preset.body.reaction_time);
    if (keys) {
        add_behavior(&own.preset, *keys);
        own.preset.behaviors[0].enabled = false;
    }
    for (int i = 0; i < stand_in.preset.n_behaviors; i++) {
        Behavior behavior = stand_in.preset.behaviors[i];
        if (keys && isnan(behavior.coefficient))
            behavior.coefficient = keys->coefficient;
        if (g_strcmp0(behavior.target.group, ENEMY) != 0) {
            add_behavior(&own.preset, behavior);
            continue;
        }
        for (int group = 0; group < scene->n_groups; group++) {
            behavior.target.group = scene->groups[group].name;
            if (group_chases(scene, group, player))
                add_behavior(&own.preset, behavior);
        }
    }
    return scene_apply_preset(scene, player, &own, error);
}

bool scene_set_driver(Scene *scene, Driver driver, GError **error)
{
    if (driver == DRIVER_TAKE)
        return scene->take || input_fail(error, _("The scene has no recorded take."));
    int player = scene_find_player(scene);
    if (driver != DRIVER_BEHAVIORS) {
        if (player < 0)
            return input_fail(error, _("The scene has no player: no group has keys, is named "
                                       "\"player\", or is chased."));
        NamedPreset stand_in = {.units = scene->units};
        if (driver != DRIVER_STILL)
            stand_in = library_preset(library_index(driver)).preset;
        if (!give_behaviors(scene, player, stand_in, error))
            return false;
    }
    scene_set_take(scene, NULL);
    return true;
}
