#include <glib/gi18n.h>

#include "scene/check.h"
#include "scene/read.h"

static bool read_world(const Node *node, Scene *scene, GError **error)
{
    settings_reset(world_settings(), scene, scene->units);
    return !node_is_given(node) || (node_check_object(node, NULL, world_settings(), error) &&
                                    read_settings(node, world_settings(), scene, scene, error));
}

static bool read_texts(const Node *list, GStrv *texts, GError **error)
{
    if (!node_check_list(list, MAX_OBSTACLES, error))
        return false;
    *texts = g_new0(char *, json_array_size(list->json) + 1);
    for (size_t i = 0; i < json_array_size(list->json); i++) {
        Node item = node_item(list, i);
        if (!json_is_string(item.json))
            return node_fail_type(&item, _("text in quotes"), error);
        (*texts)[i] = g_strdup(json_string_value(item.json));
    }
    return true;
}

static bool read_level(const Node *node, LevelSource *level, GError **error)
{
    if (!node_is_given(node))
        return true;
    Node file = node_member(node, "file"), name = node_member(node, "name");
    Node solid = node_member(node, "solid"), paths = node_member(node, "paths");
    return node_check_object(node, KEYS("file", "name", "solid", "paths"), NULL, error) &&
           read_text(&file, &level->file, error) &&
           (level->file || node_fail_type(&file, _("a file's name in quotes"), error)) &&
           read_text(&name, &level->name, error) && read_texts(&solid, &level->solid, error) &&
           read_texts(&paths, &level->paths, error);
}

static bool read_obstacles(const Node *list, Scene *scene, GError **error)
{
    if (!node_check_list(list, MAX_OBSTACLES, error))
        return false;
    scene->n_obstacles = (int)json_array_size(list->json);
    scene->obstacles = g_new0(Obstacle, scene->n_obstacles);
    for (int i = 0; i < scene->n_obstacles; i++) {
        Node item = node_item(list, i);
        if (!read_obstacle(&item, &scene->obstacles[i], error))
            return false;
    }
    return scene_check_totals(scene, error) || node_blame(list, error);
}

static bool read_path(const Node *node, Scene *scene, int index, GError **error)
{
    Path *path = &scene->paths[index];
    Node name = node_member(node, "name"), points = node_member(node, "points");
    Node loop = node_member(node, "loop");
    if (!node_check_object(node, KEYS("name", "points", "loop"), NULL, error) ||
        !read_name(&name, &path->name, error) ||
        !read_points(&points, MAX_PATH_POINTS, &path->points, error) ||
        (loop.json && !read_switch(&loop, &path->loop, error)))
        return false;
    if (scene_find_path(scene, path->name) != index)
        return node_fail(&name, error, _("Two paths are named \"%s\"."), path->name);
    return path->points->count > 0 ||
           node_fail(&points, error, _("A path needs at least one point."));
}

static bool read_paths(const Node *list, Scene *scene, GError **error)
{
    if (!node_check_list(list, MAX_PATHS, error))
        return false;
    scene->n_paths = (int)json_array_size(list->json);
    scene->paths = g_new0(Path, scene->n_paths);
    for (int i = 0; i < scene->n_paths; i++) {
        Node item = node_item(list, i);
        if (!read_path(&item, scene, i, error))
            return false;
    }
    return scene_check_totals(scene, error) || node_blame(list, error);
}

static bool read_starts(const Node *node, Group *group, GError **error)
{
    Node at = node_member(node, "at"), count = node_member(node, "count");
    if (!node_is_given(&at)) {
        group->at = count.json ? NULL : point_list_new(1);
        return true;
    }
    if (!read_points(&at, MAX_AGENTS, &group->at, error))
        return false;
    if (count.json && group->count != group->at->count)
        return node_fail(&count, error,
                         _("\"count\" is %d, but \"at\" lists %d. Keep one of the two keys."),
                         group->count, group->at->count);
    group->count = group->at->count;
    return true;
}

// Names are read first, since a group may name one that comes later.
static bool name_group(const Node *node, Scene *scene, int index, GError **error)
{
    Group *group = &scene->groups[index];
    settings_reset(group_settings(), group, scene->units);
    Node name = node_member(node, "name");
    if (!node_check_object(node, KEYS("name", "at", PRESET_KEYS), group_settings(), error) ||
        !read_name(&name, &group->name, error))
        return false;
    return scene_find_group(scene, group->name) == index ||
           node_fail(&name, error, _("Two groups are named \"%s\"."), group->name);
}

static bool read_groups(const Node *list, Scene *scene, GError **error)
{
    if (!node_check_list(list, MAX_GROUPS, error))
        return false;
    scene->n_groups = (int)json_array_size(list->json);
    scene->groups = g_new0(Group, scene->n_groups);
    for (int i = 0; i < scene->n_groups; i++) {
        Node item = node_item(list, i);
        if (!name_group(&item, scene, i, error))
            return false;
    }
    for (int i = 0; i < scene->n_groups; i++) {
        Node item = node_item(list, i);
        NamedPreset named = {scene->groups[i].name, scene->units};
        if (!read_settings(&item, group_settings(), scene, &scene->groups[i], error) ||
            !read_starts(&item, &scene->groups[i], error) ||
            !read_preset(&item, scene, &named, error))
            return false;
        scene->groups[i].preset = named.preset;
    }
    return scene_check_totals(scene, error) || node_blame(list, error);
}

static bool read_scene(const Node *root, Scene *scene, GError **error)
{
    if (!read_version(root, error))
        return false;
    Node groups = node_member(root, "groups");
    if (!groups.json && (node_member(root, "behaviors").json || node_member(root, "body").json))
        return input_fail(error,
                          _("%s: This is a preset, not a scene. Open a scene, and load the preset "
                            "onto one of its groups."),
                          root->source->name);

    const char *const *keys = KEYS("steerlab", "$schema", "title", "description", "world", "level",
                                   "obstacles", "paths", "groups", "take");
    Node schema = node_member(root, "$schema"), title = node_member(root, "title");
    Node description = node_member(root, "description"), world = node_member(root, "world");
    Node obstacles = node_member(root, "obstacles"), paths = node_member(root, "paths");
    Node take = node_member(root, "take"), level = node_member(root, "level");
    return node_check_object(root, keys, scene_settings(), error) &&
           read_text(&schema, &scene->schema, error) && read_text(&title, &scene->title, error) &&
           read_text(&description, &scene->description, error) &&
           read_settings(root, scene_settings(), scene, scene, error) &&
           read_world(&world, scene, error) && read_level(&level, &scene->level, error) &&
           read_obstacles(&obstacles, scene, error) && read_paths(&paths, scene, error) &&
           read_groups(&groups, scene, error) && read_take(&take, scene, error);
}

Scene *scene_parse(const char *text, size_t length, const char *source, GError **error)
{
    Source file = {source, text, length};
    g_autoptr(json_t) json = source_parse(&file, error);
    g_autoptr(Scene) scene = scene_new(UNITS_METERS);
    if (!json || !read_scene(&(Node){json, &file}, scene, error))
        return NULL;
    return g_steal_pointer(&scene);
}
