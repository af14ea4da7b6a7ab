// Edits to groups, behaviors, obstacles and paths.
#include "scene/edit.h"

#include <glib/gi18n.h>

#include "scene/check.h"
#include "scene/edit-parts.h"
#include "scene/edit-take.h"
#include "scene/variants.h"

static int find_group(const void *scene, const char *name)
{
    return scene_find_group(scene, name);
}

static int find_path(const void *scene, const char *name)
{
    return scene_find_path(scene, name);
}

static int find_behavior(const void *preset, const char *name)
{
    return preset_find_behavior(preset, name);
}

// Takes the group's reference to its starts.
static int append_group(Scene *scene, const Group *group, GError **error)
{
    scene->groups = g_renew(Group, scene->groups, scene->n_groups + 1);
    scene->groups[scene->n_groups++] = *group;
    if (scene_check_totals(scene, error))
        return scene->n_groups - 1;
    point_list_unref(scene->groups[--scene->n_groups].at);
    return -1;
}

int scene_add_group(Scene *scene, const char *name, Point at, GError **error)
{
    if (!name_check(name, error) || !point_check(at, error))
        return -1;
    Group group = {.name = unused_name(name, find_group, scene),
                   .at = point_list_of(&at, 1),
                   .preset.body = body_default(scene->units)};
    settings_reset(group_settings(), &group, scene->units);
    return append_group(scene, &group, error);
}

int scene_duplicate_group(Scene *scene, int group, GError **error)
{
    Group copy = scene->groups[group];
    copy.name = unused_name(copy.name, find_group, scene);
    point_list_ref(copy.at);
    preset_replace_group(&copy.preset, scene->groups[group].name, copy.name);
    // With the same patterns, the copy would wander hidden under the original.
    for (int i = 0; i < copy.preset.n_behaviors; i++) {
        Behavior *behavior = &copy.preset.behaviors[i];
        behavior->pattern =
            behavior_default(behavior->type, behavior->name, copy.name, scene->units).pattern;
    }
    return append_group(scene, &copy, error);
}

// A NULL `to` leaves no target in its place.
static void replace_group(Scene *scene, const char *from, const char *to)
{
    for (int i = 0; i < scene->n_groups; i++) {
        Group *group = &scene->groups[i];
        preset_replace_group(&group->preset, from, to);
        if (group->measure_to.kind == TARGET_GROUP && group->measure_to.group == from)
            group->measure_to = (Target){to ? TARGET_GROUP : TARGET_NONE, to};
    }
}

static void rename_grip(Input *input, const void *data)
{
    const char *const *names = data;
    if (input->grip.group == names[0])
        input->grip.group = names[1];
}

bool scene_rename_group(Scene *scene, int group, const char *name, GError **error)
{
    if (!name_check(name, error))
        return false;
    int holder = scene_find_group(scene, name);
    if (holder >= 0 && holder != group)
        return input_fail(error, _("There is already a group named \"%s\"."), name);

    const char *names[] = {scene->groups[group].name, g_intern_string(name)};
    scene->groups[group].name = names[1];
    replace_group(scene, names[0], names[1]);
    scene_change_take(scene, rename_grip, (const void *)names);
    return true;
}

void scene_remove_group(Scene *scene, int group)
{
    const char *name = scene->groups[group].name;
    point_list_unref(scene->groups[group].at);
    remove_item(scene->groups, &scene->n_groups, sizeof(Group), group);
    replace_group(scene, name, NULL);
    scene_mend_take(scene);
}

// Takes the reference to `at`.
static bool replace_starts(Scene *scene, int index, PointList *at, int count, GError **error)
{
    Group *group = &scene->groups[index];
    int old_count = group->count;
    group->count = count;
    if (!setting_check(setting_find(group_settings(), "count"), count, error) ||
        !scene_check_totals(scene, error)) {
        group->count = old_count;
        point_list_unref(at);
        return false;
    }
    point_list_unref(group->at);
    group->at = at;
    if (count < old_count)
        scene_mend_take(scene);
    return true;
}

bool scene_set_count(Scene *scene, int group, int count, GError **error)
{
    return count == scene->groups[group].count || replace_starts(scene, group, NULL, count, error);
}

bool scene_set_starts(Scene *scene, int group, const Point *starts, int count, GError **error)
{
    return points_check(starts, count, error) &&
           replace_starts(scene, group, point_list_of(starts, count), count, error);
}

int scene_add_behavior(Scene *scene, int group, BehaviorType type, GError **error)
{
    Preset *preset = &scene->groups[group].preset;
    if (preset->n_behaviors == MAX_BEHAVIORS) {
        input_fail(error, _("A group can have at most %d behaviors."), MAX_BEHAVIORS);
        return -1;
    }
    const BehaviorInfo *info = behavior_info(type);
    const char *name = unused_name(info->keyword, find_behavior, preset);
    Behavior behavior = behavior_default(type, name, scene->groups[group].name, scene->units);
    if (setting_find(info->settings, "target") && !behavior_watches_neighbors(&behavior))
        behavior.target = likely_target(scene, group, NULL);
    if (setting_find(info->settings, "other"))
        behavior.other = likely_target(scene, group, &behavior.target);
    if (setting_find(info->settings, "path") && scene->n_paths > 0)
        behavior.path = scene->paths[scene->n_paths - 1].name;

    preset->behaviors[preset->n_behaviors++] = behavior;
    if (!scene_check_totals(scene, error)) {
        preset->n_behaviors--;
        return -1;
    }
    preset_use_variant(preset, preset->variant); // The others keep its defaults from here on.
    return preset->n_behaviors - 1;
}

typedef struct {
    const char *group, *from, *to;
} BehaviorRename;

static void rename_gripped_behavior(Input *input, const void *data)
{
    const BehaviorRename *rename = data;
    if (input->grip.group == rename->group && input->grip.behavior == rename->from)
        input->grip.behavior = rename->to;
}

bool scene_set_behavior_type(Scene *scene, int group, int behavior, BehaviorType type,
                             GError **error)
{
    Group *owner = &scene->groups[group];
    const Behavior old = owner->preset.behaviors[behavior];
    const BehaviorInfo *from = behavior_info(old.type), *to = behavior_info(type);
    bool renames = g_str_equal(old.name, from->keyword) &&
                   preset_find_behavior(&owner->preset, to->keyword) < 0;
    Behavior untouched = behavior_default(old.type, old.name, owner->name, scene->units);
    Behavior result =
        behavior_default(type, renames ? to->keyword : old.name, owner->name, scene->units);
    result.states = old.states;
    for (SettingList list = to->settings; *list; list++)
        if (!setting_equal(*list, &old, &untouched) && value_check(*list, &old, NULL))
            setting_copy(*list, &result, &old);

    Preset preset = owner->preset;
    preset.behaviors[behavior] = result;
    preset_use_variant(&preset, preset.variant);
    if (!keep_preset(scene, group, &preset, error))
        return false;
    scene_change_take(scene, rename_gripped_behavior,
                      &(BehaviorRename){owner->name, old.name, result.name});
    return true;
}

void scene_remove_behavior(Scene *scene, int group, int behavior)
{
    Preset *preset = &scene->groups[group].preset;
    preset_renumber_owner(preset, behavior, OWNER_NONE);
    for (int i = behavior + 1; i < preset->n_behaviors; i++)
        preset_renumber_owner(preset, i, i - 1);
    remove_item(preset->behaviors, &preset->n_behaviors, sizeof(Behavior), behavior);
    scene_mend_take(scene);
}

int scene_add_obstacles(Scene *scene, const Obstacle *obstacles, int count, GError **error)
{
    for (int i = 0; i < count; i++)
        if (!obstacle_check(&obstacles[i], error))
            return -1;
    int first = scene->n_obstacles;
    scene->obstacles = g_renew(Obstacle, scene->obstacles, first + count);
    for (int i = 0; i < count; i++)
        scene->obstacles[scene->n_obstacles++] = obstacles[i];
    if (!scene_check_totals(scene, error)) {
        scene->n_obstacles = first;
        return -1;
    }
    for (int i = first; i < scene->n_obstacles; i++)
        point_list_ref(scene->obstacles[i].outline);
    return first;
}

int scene_add_obstacle(Scene *scene, Obstacle obstacle, GError **error)
{
    return scene_add_obstacles(scene, &obstacle, 1, error);
}

void scene_remove_obstacle(Scene *scene, int obstacle)
{
    point_list_unref(scene->obstacles[obstacle].outline);
    remove_item(scene->obstacles, &scene->n_obstacles, sizeof(Obstacle), obstacle);
}

void scene_clear_obstacles(Scene *scene)
{
    obstacles_free(g_steal_pointer(&scene->obstacles), scene->n_obstacles);
    scene->n_obstacles = 0;
}

int scene_add_path(Scene *scene, const char *name, const Point *points, int count, GError **error)
{
    if (!name_check(name, error))
        return -1;
    Path path = {unused_name(name, find_path, scene)};
    scene->paths = g_renew(Path, scene->paths, scene->n_paths + 1);
    scene->paths[scene->n_paths++] = path;
    if (scene_set_path_points(scene, scene->n_paths - 1, points, count, error))
        return scene->n_paths - 1;
    scene->n_paths--;
    return -1;
}

bool scene_set_path_points(Scene *scene, int path, const Point *points, int count, GError **error)
{
    Path *edited = &scene->paths[path];
    PointList *old = edited->points;
    edited->points = point_list_of(points, count);
    if (path_check(edited, error) && scene_check_totals(scene, error)) {
        point_list_unref(old);
        return true;
    }
    point_list_unref(edited->points);
    edited->points = old;
    return false;
}

static void replace_path(Scene *scene, const char *from, const char *to)
{
    for (int i = 0; i < scene->n_groups; i++)
        preset_replace_path(&scene->groups[i].preset, from, to);
}

bool scene_rename_path(Scene *scene, int path, const char *name, GError **error)
{
    if (!name_check(name, error))
        return false;
    int holder = scene_find_path(scene, name);
    if (holder >= 0 && holder != path)
        return input_fail(error, _("There is already a path named \"%s\"."), name);
    replace_path(scene, scene->paths[path].name, name);
    scene->paths[path].name = g_intern_string(name);
    return true;
}

void scene_remove_path(Scene *scene, int path)
{
    replace_path(scene, scene->paths[path].name, NULL);
    point_list_unref(scene->paths[path].points);
    remove_item(scene->paths, &scene->n_paths, sizeof(Path), path);
}
