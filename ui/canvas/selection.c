#include "canvas/selection.h"

#include "scene/edit.h"

static Item item_at(const GArray *selection, guint index)
{
    return g_array_index(selection, Item, index);
}

Item item_whole(const Scene *scene, Item item)
{
    if (item_has_obstacle(item)) {
        int count = 0;
        return (Item){ITEM_OBSTACLE, item.index,
                      .at = *obstacle_points(&scene->obstacles[item.index], &count)};
    }
    if (item_has_path(item))
        return (Item){ITEM_PATH, item.index, .at = scene->paths[item.index].points->points[0]};
    return item.kind == ITEM_START ? item : (Item){0};
}

int selection_find(const GArray *selection, Item item)
{
    for (guint i = 0; i < selection->len; i++)
        if (same_item(item_at(selection, i), item))
            return (int)i;
    return -1;
}

static bool are_within(Box box, const Point *points, int count)
{
    for (int i = 0; i < count; i++)
        if (!box_contains(box, points[i]))
            return false;
    return count > 0;
}

void selection_add_within(GArray *selection, const Scene *scene, Box box)
{
    for (int g = 0; g < scene->n_groups; g++) {
        const PointList *starts = scene->groups[g].at;
        for (int i = 0; starts && i < starts->count; i++)
            if (box_contains(box, starts->points[i]))
                g_array_append_vals(selection, &(Item){ITEM_START, g, i, .at = starts->points[i]},
                                    1);
    }
    for (int i = 0; i < scene->n_obstacles; i++) {
        int count = 0;
        const Point *points = obstacle_points(&scene->obstacles[i], &count);
        if (are_within(box_grown(box, -scene->obstacles[i].radius), points, count))
            g_array_append_vals(selection, &(Item){ITEM_OBSTACLE, i, .at = points[0]}, 1);
    }
    for (int i = 0; i < scene->n_paths; i++) {
        const PointList *list = scene->paths[i].points;
        if (are_within(box, list->points, list->count))
            g_array_append_vals(selection, &(Item){ITEM_PATH, i, .at = list->points[0]}, 1);
    }
}

bool selection_has_obstacle(const GArray *selection)
{
    for (guint i = 0; i < selection->len; i++)
        if (item_has_obstacle(item_at(selection, i)))
            return true;
    return false;
}

typedef enum { STARTS_SHIFT, STARTS_DUPLICATE, STARTS_DELETE } StartsChange;

// Changes the selected starts of one group in one go, since each change copies their list.
static bool change_starts(const GArray *selection, Scene *scene, int group, StartsChange change,
                          Point shift, GError **error)
{
    g_autoptr(GArray) points = NULL;
    for (guint i = 0; i < selection->len; i++) {
        Item *item = &g_array_index(selection, Item, i);
        if (item->kind != ITEM_START || item->index != group)
            continue;
        points = points ? points : item_points(scene, *item);
        Point *start = &g_array_index(points, Point, item->part), was = *start;
        *start = change == STARTS_DELETE ? (Point){NAN, NAN} : tidy_sum(was, shift);
        if (change == STARTS_DUPLICATE)
            item->part = (int)g_array_append_val(points, was)->len - 1;
    }
    if (!points)
        return true;
    Point *kept = (Point *)points->data;
    int count = 0;
    for (guint i = 0; i < points->len; i++)
        if (!isnan(kept[i].x))
            kept[count++] = kept[i];
    if (count == 0)
        scene_remove_group(scene, group);
    return count == 0 || scene_set_starts(scene, group, kept, count, error);
}

static bool change_all_starts(const GArray *selection, Scene *scene, StartsChange change,
                              Point shift, GError **error)
{
    for (int group = scene->n_groups - 1; group >= 0; group--)
        if (!change_starts(selection, scene, group, change, shift, error))
            return false;
    return true;
}

bool selection_shift(const GArray *selection, Scene *scene, Point shift, GError **error)
{
    for (guint i = 0; i < selection->len; i++) {
        Item item = item_at(selection, i);
        if (item.kind == ITEM_START)
            continue;
        g_autoptr(GArray) list = item_points(scene, item);
        for (guint p = 0; p < list->len; p++)
            g_array_index(list, Point, p) = tidy_sum(g_array_index(list, Point, p), shift);
        if (!item_set_points(scene, item, list, error))
            return false;
    }
    return change_all_starts(selection, scene, STARTS_SHIFT, shift, error);
}

bool selection_duplicate(GArray *selection, Scene *scene, GError **error)
{
    g_autoptr(GArray) obstacles = g_array_new(false, false, sizeof(Obstacle));
    for (guint i = 0; i < selection->len; i++) {
        Item *item = &g_array_index(selection, Item, i);
        if (item->kind == ITEM_OBSTACLE) {
            g_array_append_val(obstacles, scene->obstacles[item->index]);
            item->index = scene->n_obstacles + (int)obstacles->len - 1;
        } else if (item->kind == ITEM_PATH) {
            Path path = scene->paths[item->index];
            item->index =
                scene_add_path(scene, path.name, path.points->points, path.points->count, error);
            if (item->index < 0)
                return false;
            scene->paths[item->index].loop = path.loop;
        }
    }
    return scene_add_obstacles(scene, (Obstacle *)obstacles->data, (int)obstacles->len, error) >=
               0 &&
           change_all_starts(selection, scene, STARTS_DUPLICATE, (Point){0, 0}, error);
}

bool selection_delete(const GArray *selection, Scene *scene, GError **error)
{
    g_autofree bool *is_gone = g_new0(bool, scene->n_obstacles + 1);
    for (guint i = 0; i < selection->len; i++)
        if (item_at(selection, i).kind == ITEM_OBSTACLE)
            is_gone[item_at(selection, i).index] = true;
    int kept = 0;
    for (int i = 0; i < scene->n_obstacles; i++) {
        if (is_gone[i])
            point_list_unref(scene->obstacles[i].outline);
        else
            scene->obstacles[kept++] = scene->obstacles[i];
    }
    scene->n_obstacles = kept;
    for (int path = scene->n_paths - 1; path >= 0; path--)
        if (selection_find(selection, (Item){ITEM_PATH, path}) >= 0)
            scene_remove_path(scene, path);
    return change_all_starts(selection, scene, STARTS_DELETE, (Point){0, 0}, error);
}
