#include "canvas/item.h"

#include <glib/gi18n.h>

#include "draw/obstacles.h"
#include "scene/check.h"
#include "scene/edit.h"
#include "scene/text.h"
#include "scene/tile-size.h"

enum { MOST_LISTED_STARTS = 10000 };

// Pixels.
static const double KNOB_GAP = 16;  // From a body to the knob of a velocity of zero.
static const double DEAD_ZONE = 10; // A knob this near its start means rest.

static Behavior *item_behavior(const Scene *scene, Item item)
{
    return &scene->groups[item.index].preset.behaviors[item.part];
}

const Setting *item_setting(const Scene *scene, Item item)
{
    return setting_find(behavior_info(item_behavior(scene, item)->type)->settings, item.key);
}

static Target *item_target(const Scene *scene, Item item)
{
    return setting_field(item_setting(scene, item), item_behavior(scene, item));
}

Point velocity_knob(const Scene *scene, const View *view, int group, int start)
{
    const Group *owner = &scene->groups[group];
    double speed = fmin(point_length(owner->velocity), owner->preset.body.max_speed);
    double least = (glyph_radius(view, owner->preset.body.radius) + KNOB_GAP) / view->zoom;
    Point direction = speed > 0 ? point_unit(owner->velocity) : (Point){1, 0};
    double length =
        speed > 0 ? fmax(speed * arrow_seconds(scene, view), DEAD_ZONE / view->zoom) : least;
    return point_along(owner->at->points[start], direction, length);
}

Item item_found(const Scene *scene, const View *view, Item item)
{
    switch (item.kind) {
    case ITEM_TARGET:
        item.at = item_target(scene, item)->point;
        return item;
    case ITEM_START:
        item.at = scene->groups[item.index].at->points[item.part];
        return item;
    case ITEM_VELOCITY:
        item.at = velocity_knob(scene, view, item.index, item.part);
        return item;
    case ITEM_RIM:
    case ITEM_EDGE:
    case ITEM_OBSTACLE:
        return (Item){ITEM_OBSTACLE, item.index,
                      .at = *obstacle_points(&scene->obstacles[item.index], &(int){0})};
    case ITEM_CORNER:
        item.at = obstacle_points(&scene->obstacles[item.index], &(int){0})[item.part];
        return item;
    case ITEM_LEG:
        return (Item){ITEM_PATH, item.index, .at = scene->paths[item.index].points->points[0]};
    case ITEM_PATH:
    case ITEM_WAYPOINT:
        item.at = scene->paths[item.index].points->points[item.part];
        return item;
    default:
        return (Item){0};
    }
}

static GArray *points_copy(const PointList *list)
{
    GArray *points = g_array_sized_new(false, false, sizeof(Point), list->count + 1);
    return g_array_append_vals(points, list->points, list->count);
}

GArray *item_points(const Scene *scene, Item item)
{
    if (!item_has_obstacle(item))
        return points_copy(item_has_group(item) ? scene->groups[item.index].at
                                                : scene->paths[item.index].points);
    int count = 0;
    const Point *points = obstacle_points(&scene->obstacles[item.index], &count);
    return g_array_append_vals(g_array_new(false, false, sizeof(Point)), points, count);
}

bool item_set_points(Scene *scene, Item item, GArray *points, GError **error)
{
    const Point *first = (const Point *)points->data;
    int count = (int)points->len;
    if (item_has_group(item))
        return scene_set_starts(scene, item.index, first, count, error);
    if (item_has_path(item))
        return scene_set_path_points(scene, item.index, first, count, error);
    Obstacle *obstacle = &scene->obstacles[item.index];
    if (obstacle->outline) {
        point_list_unref(obstacle->outline);
        obstacle->outline = point_list_of(first, count);
    } else {
        obstacle->from = first[0];
        obstacle->to = first[count - 1];
    }
    return obstacle_check(obstacle, error);
}

bool item_is_flat(const Scene *scene, Item item)
{
    if (item.kind != ITEM_CORNER && item.kind != ITEM_BOX)
        return false;
    Point size = box_size(obstacle_box(&scene->obstacles[item.index], 0));
    return item.kind == ITEM_BOX ? size.x * size.y == 0 : size.x + size.y == 0;
}

static void move_target(Scene *scene, Item item, Point to, bool alone)
{
    Target *held = item_target(scene, item);
    Point from = held->point;
    held->point = to;
    for (int g = 0; g < scene->n_groups && !alone; g++) {
        Preset *preset = &scene->groups[g].preset;
        for (int i = 0; i < 2 * preset->n_behaviors; i++) {
            Behavior *behavior = &preset->behaviors[i / 2];
            Target *target = i % 2 ? &behavior->other : &behavior->target;
            if (target->kind == TARGET_POINT && point_equal(target->point, from))
                target->point = to;
        }
    }
}

static void move_velocity(Scene *scene, Item item, ItemMove move)
{
    Group *group = &scene->groups[item.index];
    Point arrow = point_sub(move.to, group->at->points[item.part]);
    double speed =
        fmin(point_length(arrow) / arrow_seconds(scene, move.view), group->preset.body.max_speed);
    if (point_length(arrow) * move.view->zoom < DEAD_ZONE)
        speed = 0;
    group->velocity = tidy_point(move.view, point_scale(point_unit(arrow), speed), move.snaps);
}

// A radius of zero often means no limit, which a drag should not stumble into.
static double dragged_radius(Item item, ItemMove move)
{
    double radius = tidy_number(move.view, point_distance(move.to, item.center), move.snaps);
    return fmax(radius, tidy_number(move.view, 5 / move.view->zoom, false));
}

Point item_shift(const Scene *scene, Item item, ItemMove move)
{
    g_autoptr(GArray) list = item_points(scene, item);
    const Point *points = (const Point *)list->data;
    Point anchor = points[0];
    for (guint i = 1; i < list->len; i++)
        if (point_distance(points[i], item.at) < point_distance(anchor, item.at))
            anchor = points[i];
    Point moved = point_add(anchor, point_sub(move.to, item.at));
    return point_sub(snap_point(scene, move.view, moved, move.snaps), anchor);
}

// Walls that meet stay joined.
static void move_corners(Scene *scene, Point from, Point to)
{
    for (Obstacle *obstacle = scene->obstacles;
         obstacle && obstacle < scene->obstacles + scene->n_obstacles; obstacle++) {
        int count = 0;
        const Point *points = obstacle_points(obstacle, &count);
        for (int i = 0; i < count && obstacle_drawing(obstacle)->has_corners; i++) {
            if (point_equal(points[i], from)) {
                Point *changed = obstacle_edit_points(obstacle, &count);
                changed[i] = to;
                points = changed;
            }
        }
    }
}

static bool move_point(Scene *scene, Item item, ItemMove move, GError **error)
{
    g_autoptr(GArray) list = item_points(scene, item);
    Point *points = (Point *)list->data;
    Point to = snap_point(scene, move.view, move.to, move.snaps);
    if (item.kind == ITEM_CORNER && !move.alone) {
        move_corners(scene, points[item.part], to);
        return true;
    }
    points[item.part] = to;
    if (item.kind == ITEM_BOX) {
        points[1] = (Point){to.x, item.center.y};
        points[3] = (Point){item.center.x, to.y};
    }
    return item_set_points(scene, item, list, error);
}

bool item_move(Scene *scene, Item item, ItemMove move, GError **error)
{
    switch (item.kind) {
    case ITEM_TARGET:
        move_target(scene, item, tidy_point(move.view, move.to, move.snaps), move.alone);
        return true;
    case ITEM_RING:
        setting_set(item_setting(scene, item), item_behavior(scene, item),
                    dragged_radius(item, move));
        return true;
    case ITEM_VELOCITY:
        move_velocity(scene, item, move);
        return true;
    case ITEM_RIM:
        scene->obstacles[item.index].radius = dragged_radius(item, move);
        return true;
    case ITEM_START:
    case ITEM_CORNER:
    case ITEM_BOX:
    case ITEM_WAYPOINT:
        return move_point(scene, item, move, error);
    default:
        return true;
    }
}

bool item_can_delete(Item item)
{
    return item.kind >= ITEM_START;
}

static bool delete_point(Scene *scene, Item item, GError **error)
{
    g_autoptr(GArray) points = item_points(scene, item);
    g_array_remove_index(points, item.part);
    if (item.kind == ITEM_START && points->len == 0)
        scene_remove_group(scene, item.index);
    else if (item.kind == ITEM_WAYPOINT && points->len < 2)
        scene_remove_path(scene, item.index);
    else if (item.kind == ITEM_CORNER && points->len < 3)
        scene_remove_obstacle(scene, item.index);
    else
        return item_set_points(scene, item, points, error);
    return true;
}

bool item_delete(Scene *scene, Item item, GError **error)
{
    switch (item.kind) {
    case ITEM_START:
    case ITEM_CORNER:
    case ITEM_WAYPOINT:
        return delete_point(scene, item, error);
    case ITEM_VELOCITY:
        scene->groups[item.index].velocity = (Point){0, 0};
        return true;
    case ITEM_OBSTACLE:
    case ITEM_RIM:
    case ITEM_EDGE:
        scene_remove_obstacle(scene, item.index);
        return true;
    case ITEM_PATH:
    case ITEM_LEG:
        scene_remove_path(scene, item.index);
        return true;
    default:
        return true;
    }
}

static Item added(ItemKind kind, int index, int part, Point at)
{
    return index < 0 ? (Item){0} : (Item){kind, index, part, NULL, at, at};
}

Item add_group(Scene *scene, Point at, GError **error)
{
    int group = scene_add_group(scene, _("agent"), at, error);
    if (group >= 0)
        scale_to_tiles(scene, group, OWNER_BODY);
    return added(ITEM_VELOCITY, group, 0, at);
}

// Where the seed has scattered a group.
static GArray *scattered_points(const Scene *scene, int group)
{
    g_autoptr(World) world = world_new(scene);
    const Agents *agents = world_agents(world, group);
    GArray *points = g_array_new(false, false, sizeof(Point));
    for (int i = 0; i < agents->count; i++) {
        Point at = {round(agents->x[i] * 1000) / 1000, round(agents->y[i] * 1000) / 1000};
        g_array_append_val(points, at);
    }
    return points;
}

Item add_start(Scene *scene, int group, Point at, GError **error)
{
    const Group *owner = &scene->groups[group];
    if (!owner->at && owner->count > MOST_LISTED_STARTS) {
        input_fail(error,
                   _("Agents cannot be placed one by one in a scattered group of more than %d"),
                   MOST_LISTED_STARTS);
        return (Item){0};
    }
    Item item = added(ITEM_START, group, owner->count, at);
    g_autoptr(GArray) points = owner->at ? points_copy(owner->at) : scattered_points(scene, group);
    g_array_append_val(points, at);
    return item_set_points(scene, item, points, error) ? item : (Item){0};
}

Item add_circle(Scene *scene, Point at, double radius, GError **error)
{
    return added(ITEM_RIM, scene_add_obstacle(scene, obstacle_circle(at, radius), error), 0, at);
}

Item add_wall(Scene *scene, Point at, GError **error)
{
    return added(ITEM_CORNER, scene_add_obstacle(scene, obstacle_wall(at, at), error), 1, at);
}

Item add_polygon(Scene *scene, const Point *corners, int count, GError **error)
{
    g_autoptr(PointList) outline = point_list_of(corners, count);
    return added(ITEM_OBSTACLE, scene_add_obstacle(scene, obstacle_polygon(outline), error), 0,
                 corners[0]);
}

Item add_box(Scene *scene, Point at, GError **error)
{
    Item polygon = add_polygon(scene, (Point[]){at, at, at, at}, 4, error);
    return added(ITEM_BOX, polygon.kind == ITEM_NONE ? -1 : polygon.index, 2, at);
}

Item add_between(Scene *scene, Item middle, GError **error)
{
    g_autoptr(GArray) points = item_points(scene, middle);
    g_array_insert_val(points, middle.part + 1, middle.at);
    return added(middle.kind == ITEM_LEG ? ITEM_WAYPOINT : ITEM_CORNER,
                 item_set_points(scene, middle, points, error) ? middle.index : -1, middle.part + 1,
                 middle.at);
}
