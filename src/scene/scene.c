#include "scene/scene.h"

#include <math.h>

#include "scene/variants.h"

Scene *scene_new(Units units)
{
    Scene *scene = g_new0(Scene, 1);
    settings_reset(scene_settings(), scene, units);
    settings_reset(world_settings(), scene, units);
    scene->units = units;
    return scene;
}

Scene *scene_copy(const Scene *scene)
{
    Scene *copy = g_memdup2(scene, sizeof *scene);
    copy->groups = g_memdup2(scene->groups, scene->n_groups * sizeof(Group));
    copy->obstacles = g_memdup2(scene->obstacles, scene->n_obstacles * sizeof(Obstacle));
    copy->level.solid = g_strdupv(scene->level.solid);
    copy->level.paths = g_strdupv(scene->level.paths);
    copy->paths = g_memdup2(scene->paths, scene->n_paths * sizeof(Path));
    for (int i = 0; i < scene->n_groups; i++)
        point_list_ref(scene->groups[i].at);
    for (int i = 0; i < scene->n_paths; i++)
        point_list_ref(scene->paths[i].points);
    for (int i = 0; i < scene->n_obstacles; i++)
        point_list_ref(scene->obstacles[i].outline);
    take_ref(scene->take);
    return copy;
}

void scene_free(Scene *scene)
{
    if (!scene)
        return;
    for (int i = 0; i < scene->n_groups; i++)
        point_list_unref(scene->groups[i].at);
    for (int i = 0; i < scene->n_paths; i++)
        point_list_unref(scene->paths[i].points);
    obstacles_free(scene->obstacles, scene->n_obstacles);
    g_strfreev(scene->level.solid);
    g_strfreev(scene->level.paths);
    take_unref(scene->take);
    g_free(scene->groups);
    g_free(scene->paths);
    g_free(scene);
}

static bool settings_equal(SettingList list, const void *a, const void *b)
{
    for (; *list; list++)
        if (!setting_equal(*list, a, b))
            return false;
    return true;
}

static bool behavior_equal(const Behavior *a, const Behavior *b)
{
    return a->type == b->type && a->name == b->name && a->states == b->states &&
           settings_equal(behavior_info(a->type)->settings, a, b);
}

static bool exit_equal(const Exit *a, const Exit *b)
{
    return a->state == b->state && a->to == b->to && a->when == b->when && a->signal == b->signal &&
           settings_equal(condition_info(a->when)->settings, a, b);
}

bool preset_equal(const Preset *a, const Preset *b)
{
    bool equal = a->n_behaviors == b->n_behaviors && a->n_states == b->n_states &&
                 a->n_exits == b->n_exits && settings_equal(body_settings(), &a->body, &b->body);
    for (int i = 0; equal && i < a->n_behaviors; i++)
        equal = behavior_equal(&a->behaviors[i], &b->behaviors[i]);
    for (int i = 0; equal && i < a->n_states; i++)
        equal = a->states[i] == b->states[i];
    for (int i = 0; equal && i < a->n_exits; i++)
        equal = exit_equal(&a->exits[i], &b->exits[i]);
    return equal && preset_variants_equal(a, b);
}

static bool group_equal(const Group *a, const Group *b)
{
    return a->name == b->name && settings_equal(group_settings(), a, b) &&
           preset_equal(&a->preset, &b->preset) && point_list_equal(a->at, b->at);
}

static bool names_equal(GStrv a, GStrv b)
{
    const char *const none[] = {NULL};
    return g_strv_equal(a ? (const char *const *)a : none, b ? (const char *const *)b : none);
}

static bool level_equal(const LevelSource *a, const LevelSource *b)
{
    return a->file == b->file && a->name == b->name && names_equal(a->solid, b->solid) &&
           names_equal(a->paths, b->paths);
}

static bool path_equal(const Path *a, const Path *b)
{
    return a->name == b->name && a->loop == b->loop && point_list_equal(a->points, b->points);
}

static bool take_equal(const Take *a, const Take *b)
{
    if (a == b)
        return true;
    if (!a || !b || a->rate != b->rate || a->n_steps != b->n_steps)
        return false;
    for (int i = 0; i < a->n_steps; i++)
        if (!input_equal(&a->steps[i], &b->steps[i]))
            return false;
    return true;
}

bool scene_equal(const Scene *a, const Scene *b)
{
    bool equal = a->title == b->title && a->description == b->description &&
                 a->schema == b->schema && a->n_groups == b->n_groups &&
                 a->n_obstacles == b->n_obstacles && a->n_paths == b->n_paths &&
                 settings_equal(scene_settings(), a, b) && settings_equal(world_settings(), a, b);
    for (int i = 0; equal && i < a->n_groups; i++)
        equal = group_equal(&a->groups[i], &b->groups[i]);
    for (int i = 0; equal && i < a->n_obstacles; i++)
        equal = obstacle_equal(&a->obstacles[i], &b->obstacles[i]);
    for (int i = 0; equal && i < a->n_paths; i++)
        equal = path_equal(&a->paths[i], &b->paths[i]);
    return equal && level_equal(&a->level, &b->level) && take_equal(a->take, b->take);
}

int scene_find_group(const Scene *scene, const char *name)
{
    for (int i = 0; i < scene->n_groups; i++)
        if (g_strcmp0(scene->groups[i].name, name) == 0)
            return i;
    return -1;
}

int scene_find_same_group(const Scene *scene, const Scene *other, int group)
{
    int found = scene_find_group(scene, other->groups[group].name);
    bool was_renamed = found < 0 && scene->n_groups == other->n_groups &&
                       scene_find_group(other, scene->groups[group].name) < 0;
    return was_renamed ? group : found;
}

int scene_find_path(const Scene *scene, const char *name)
{
    for (int i = 0; i < scene->n_paths; i++)
        if (g_strcmp0(scene->paths[i].name, name) == 0)
            return i;
    return -1;
}

int preset_find_behavior(const Preset *preset, const char *name)
{
    for (int i = 0; i < preset->n_behaviors; i++)
        if (g_strcmp0(preset->behaviors[i].name, name) == 0)
            return i;
    return -1;
}

int preset_find_state(const Preset *preset, const char *name)
{
    for (int i = 0; i < preset->n_states; i++)
        if (g_strcmp0(preset->states[i], name) == 0)
            return i;
    return -1;
}

bool behavior_acts_in(const Behavior *behavior, int state)
{
    return behavior->enabled && (behavior->states == 0 || behavior->states >> state & 1);
}

int scene_count_agents(const Scene *scene)
{
    int count = 0;
    for (int i = 0; i < scene->n_groups; i++)
        count += scene->groups[i].count;
    return count;
}

int scene_group_to_show(const Scene *scene)
{
    for (int i = 0; i < scene->n_groups; i++) {
        const Preset *preset = &scene->groups[i].preset;
        for (int j = 0; j < preset->n_behaviors; j++)
            if (preset->behaviors[j].target.kind != TARGET_NONE)
                return i;
    }
    return scene->n_groups > 0 ? 0 : -1;
}

static bool group_is_random(const Group *group)
{
    bool random = !group->at || group->scatter > 0 || group->preset.body.variation > 0;
    for (int i = 0; i < group->preset.n_behaviors; i++) {
        const Behavior *behavior = &group->preset.behaviors[i];
        random |= behavior->enabled && behavior_has_role(behavior, ROLE_ROAMS);
    }
    return random && group->count > 0;
}

bool scene_is_random(const Scene *scene)
{
    for (int i = 0; i < scene->n_groups; i++)
        if (group_is_random(&scene->groups[i]))
            return true;
    return false;
}

int reaction_steps(const Body *body, int rate)
{
    return (int)lround(body->reaction_time * rate);
}

static bool is_group(const Target *target, const char *name)
{
    return target->kind == TARGET_GROUP && target->group == name;
}

int scene_history_steps(const Scene *scene, int group)
{
    const char *name = scene->groups[group].name;
    int steps = -1;
    for (int i = 0; i < scene->n_groups; i++) {
        const Preset *preset = &scene->groups[i].preset;
        for (int j = 0; j < preset->n_behaviors; j++) {
            const Behavior *behavior = &preset->behaviors[j];
            if (behavior->enabled && !behavior_watches_neighbors(behavior) &&
                (is_group(&behavior->target, name) || is_group(&behavior->other, name)))
                steps = MAX(steps, reaction_steps(&preset->body, scene->rate));
        }
        for (int j = 0; j < preset->n_exits; j++)
            if (is_group(&preset->exits[j].target, name))
                steps = MAX(steps, reaction_steps(&preset->body, scene->rate));
    }
    return steps;
}

double behavior_speed(const Behavior *behavior, const Body *body)
{
    return isnan(behavior->coefficient) ? body->max_speed : behavior->coefficient;
}

bool behavior_has_role(const Behavior *behavior, unsigned roles)
{
    return behavior_info(behavior->type)->roles & roles;
}

bool behavior_watches_neighbors(const Behavior *behavior)
{
    for (SettingList list = behavior_info(behavior->type)->settings; *list; list++)
        if ((*list)->kind == SETTING_TARGET)
            return (*list)->groups_only;
    return false;
}

Box world_box(const Scene *scene)
{
    return box_around(scene->center, scene->size);
}
