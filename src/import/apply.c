#include "import/apply.h"

#include <glib/gi18n.h>

#include "import/outline.h"
#include "import/reader.h"
#include "scene/edit.h"
#include "scene/text.h"

// From a folder where the two share a root, and with / on every system.
static const char *path_from(GFile *folder, GFile *file)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GFile) ancestor = folder ? g_object_ref(folder) : NULL;
    while (ancestor && !g_file_has_prefix(file, ancestor)) {
        g_autoptr(GFile) child = ancestor;
        ancestor = g_file_get_parent(child);
        g_string_append(path, "../");
    }
    g_autofree char *rest =
        ancestor ? g_file_get_relative_path(ancestor, file) : g_file_get_path(file);
    g_autofree char *text = g_filename_display_name(rest ? rest : "");
    g_string_append(g_string_truncate(path, ancestor ? path->len : 0), text);
    return g_intern_string(g_strdelimit(path->str, G_DIR_SEPARATOR_S, '/'));
}

GFile *scene_level_file(const Scene *scene, GFile *folder)
{
    const char *path = scene->level.file;
    if (path && g_path_is_absolute(path))
        return g_file_new_for_path(path);
    return path && folder ? g_file_resolve_relative_path(folder, path) : NULL;
}

void scene_rebase_level(Scene *scene, GFile *from_folder, GFile *to_folder)
{
    g_autoptr(GFile) file = scene_level_file(scene, from_folder);
    if (file)
        scene->level.file = path_from(to_folder, file);
}

static void shift_points(Point *points, int count, const Level *level)
{
    for (int i = 0; i < count; i++)
        points[i] = point_snapped(point_sub(points[i], level->bounds.min));
}

static bool set_obstacles(Scene *scene, const Level *level, GError **error)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(Box));
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Obstacle));
    for (guint i = 0; i < level->parts->len; i++) {
        const LevelPart *part = level->parts->pdata[i];
        if (!part->is_solid)
            continue;
        g_array_append_vals(boxes, part->boxes->data, part->boxes->len);
        g_array_append_vals(all, part->obstacles->data, part->obstacles->len);
    }
    for (guint i = 0; i < all->len; i++)
        point_list_ref(g_array_index(all, Obstacle, i).outline);
    bool ok = outline_boxes((const Box *)(void *)boxes->data, (int)boxes->len, all, error);

    int count = (int)all->len, n_points = 0;
    Obstacle *obstacles = (Obstacle *)(void *)g_array_free(all, FALSE);
    for (int i = 0; i < count; i++) {
        Point *points = obstacle_edit_points(&obstacles[i], &n_points);
        shift_points(points, n_points, level);
    }
    ok = ok && scene_add_obstacles(scene, obstacles, count, error) >= 0;
    obstacles_free(obstacles, count);
    return ok;
}

static bool is_listed(GPtrArray *names, const char *name)
{
    return g_ptr_array_find(names, g_intern_string(name), NULL);
}

// A path that keeps its name keeps those who follow it, and whether it loops.
static bool set_path(Scene *scene, const Level *level, const Path *path, GPtrArray *earlier,
                     GPtrArray *made, GError **error)
{
    g_autoptr(PointList) list = point_list_of(path->points->points, path->points->count);
    shift_points(list->points, list->count, level);
    g_autofree char *name = g_strdup(path->name);
    for (int number = 2;
         scene_find_path(scene, name) >= 0 && (!is_listed(earlier, name) || is_listed(made, name));
         number++) {
        g_free(name);
        name = g_strdup_printf("%s %d", path->name, number);
    }
    int index = scene_find_path(scene, name);
    if (index >= 0 ? !scene_set_path_points(scene, index, list->points, list->count, error)
                   : (index = scene_add_path(scene, name, list->points, list->count, error)) < 0) {
        g_autofree char *quoted = text_quoted(name);
        g_prefix_error(error, _("Polyline %s: "), quoted);
        return false;
    }
    scene->paths[index].loop |= path->loop;
    g_ptr_array_add(made, (gpointer)scene->paths[index].name);
    return true;
}

static bool set_paths(Scene *scene, const Level *level, GError **error)
{
    g_autoptr(GPtrArray) earlier = g_ptr_array_new(), made = g_ptr_array_new();
    for (char **name = scene->level.paths; name && *name; name++)
        g_ptr_array_add(earlier, (gpointer)g_intern_string(*name));
    for (guint i = 0; i < level->paths->len; i++)
        if (!set_path(scene, level, &g_array_index(level->paths, Path, i), earlier, made, error))
            return false;
    for (int i = scene->n_paths; i-- > 0;)
        if (is_listed(earlier, scene->paths[i].name) && !is_listed(made, scene->paths[i].name))
            scene_remove_path(scene, i);
    g_ptr_array_add(made, NULL);
    g_strfreev(scene->level.paths);
    scene->level.paths = made->len > 1 ? g_strdupv((char **)made->pdata) : NULL;
    return true;
}

Scene *scene_with_level(const Scene *scene, const Level *level, GFile *folder, GError **error)
{
    g_autoptr(Scene) copy = scene_copy(scene);
    scene_clear_obstacles(copy);
    if (!scene_convert_units(copy, UNITS_PIXELS, error) || !set_obstacles(copy, level, error) ||
        !set_paths(copy, level, error))
        return NULL;
    copy->size = point_snapped(box_size(level->bounds));
    copy->center = point_scale(copy->size, 0.5);
    copy->edges = EDGES_WALLS;
    copy->level.file = path_from(folder, level->files->pdata[0]);
    copy->level.name =
        level->names->len ? g_intern_string(level->names->pdata[level->index]) : NULL;
    g_strfreev(copy->level.solid);
    copy->level.solid = level_choices(level);
    return scene_check(copy, error) ? g_steal_pointer(&copy) : NULL;
}
