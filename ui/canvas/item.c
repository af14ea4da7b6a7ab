#include "canvas/item.h"

#include <glib/gi18n.h>

#include "scene/edit.h"
#include "scene/text.h"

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
    case ITEM_OBSTACLE:
        return (Item){ITEM_OBSTACLE, item.index, .at = scene->obstacles[item.index].from};
    case ITEM_WALL_END:
        item.at = item.part ? scene->obstacles[item.index].to : scene->obstacles[item.index].from;
        return item;
    case ITEM_PATH:
    case ITEM_WAYPOINT:
        item.at = scene->paths[item.index].points->points[item.part];
        return item;
    default:
        return (Item){0};
    }
}

double tidy_number(const View *view, double number, bool to_grid)
{
    double step = to_grid ? grid_spacing(view) / 2 : round_size_above(1 / view->zoom);
    double steps = round(number / step);
    // Dividing by 10 gives the nearest double to 0.3, where multiplying by 0.1 does not.
    double tidy = step < 1 ? steps / round(1 / step) : steps * step;
    return CLAMP(tidy, -MAX_COORDINATE, MAX_COORDINATE) + 0.0;
}

Point tidy_point(const View *view, Point point, bool to_grid)
{
    return (Point){tidy_number(view, point.x, to_grid), tidy_number(view, point.y, to_grid)};
}

static GArray *points_copy(const PointList *list)
{
    GArray *points = g_array_sized_new(false, false, sizeof(Point), list->count + 1);
    return g_array_append_vals(points, list->points, list->count);
}

// The list of points that a start, a waypoint or a path belongs to.
static GArray *item_points(const Scene *scene, Item item)
{
    return points_copy(item_has_group(item) ? scene->groups[item.index].at
                                            : scene->paths[item.index].points);
}

static bool item_set_points(Scene *scene, Item item, GArray *points, GError **error)
{
    const Point *first = (const Point *)points->data;
    return item_has_group(item)
               ? scene_set_starts(scene, item.index, first, (int)points->len, error)
               : scene_set_path_points(scene, item.index, first, (int)points->len, error);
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

static void move_velocity(Scene *scene, Item item, Move move)
{
    Group *group = &scene->groups[item.index];
    Point arrow = point_sub(move.to, group->at->points[item.part]);
    double speed =
        fmin(point_length(arrow) / arrow_seconds(scene, move.view), group->preset.body.max_speed);
    if (point_length(arrow) * move.view->zoom < DEAD_ZONE)
        speed = 0;
    group->velocity = tidy_point(move.view, point_scale(point_unit(arrow), speed), move.to_grid);
}

// A radius of zero often means no limit, which a drag should not stumble into.
static double dragged_radius(Item item, Move move)
{
    double radius = tidy_number(move.view, point_distance(move.to, item.center), move.to_grid);
    return fmax(radius, tidy_number(move.view, 5 / move.view->zoom, false));
}

// A whole shape moves by a tidy distance, so that it keeps its form.
static Point shift_for(Point anchor, Item item, Move move)
{
    Point moved = point_add(anchor, point_sub(move.to, item.at));
    return point_sub(tidy_point(move.view, moved, move.to_grid), anchor);
}

static Point shifted(Point point, Point shift)
{
    const double places = 1e9;
    Point sum = point_add(point, shift);
    return (Point){round(sum.x * places) / places, round(sum.y * places) / places};
}

static void move_obstacle(Obstacle *obstacle, Item item, Move move)
{
    Point to = tidy_point(move.view, move.to, move.to_grid);
    if (item.kind == ITEM_RIM) {
        obstacle->radius = dragged_radius(item, move);
    } else if (item.kind == ITEM_OBSTACLE) {
        Point shift = shift_for(obstacle->from, item, move);
        obstacle->from = shifted(obstacle->from, shift);
        obstacle->to = shifted(obstacle->to, shift);
    } else {
        // With both ends at one place, a wall would turn into a circle.
        Point other = item.part ? obstacle->from : obstacle->to;
        if (point_equal(to, other))
            to.x = tidy_number(move.view, to.x + 5 / move.view->zoom, false);
        *(item.part ? &obstacle->to : &obstacle->from) = to;
    }
}

static bool move_points(Scene *scene, Item item, Move move, GError **error)
{
    g_autoptr(GArray) list = item_points(scene, item);
    Point *points = (Point *)list->data;
    if (item.kind == ITEM_PATH) {
        Point shift = shift_for(points[0], item, move);
        for (guint i = 0; i < list->len; i++)
            points[i] = shifted(points[i], shift);
    } else {
        points[item.part] = tidy_point(move.view, move.to, move.to_grid);
    }
    return item_set_points(scene, item, list, error);
}

bool item_move(Scene *scene, Item item, Move move, GError **error)
{
    switch (item.kind) {
    case ITEM_TARGET:
        move_target(scene, item, tidy_point(move.view, move.to, move.to_grid), move.alone);
        return true;
    case ITEM_RING:
        setting_set(item_setting(scene, item), item_behavior(scene, item),
                    dragged_radius(item, move));
        return true;
    case ITEM_VELOCITY:
        move_velocity(scene, item, move);
        return true;
    case ITEM_OBSTACLE:
    case ITEM_RIM:
    case ITEM_WALL_END:
        move_obstacle(&scene->obstacles[item.index], item, move);
        return true;
    case ITEM_START:
    case ITEM_PATH:
    case ITEM_WAYPOINT:
        return move_points(scene, item, move, error);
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
    else
        return item_set_points(scene, item, points, error);
    return true;
}

bool item_delete(Scene *scene, Item item, GError **error)
{
    switch (item.kind) {
    case ITEM_START:
    case ITEM_WAYPOINT:
        return delete_point(scene, item, error);
    case ITEM_VELOCITY:
        scene->groups[item.index].velocity = (Point){0, 0};
        return true;
    case ITEM_OBSTACLE:
    case ITEM_RIM:
    case ITEM_WALL_END:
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
    return added(ITEM_VELOCITY, scene_add_group(scene, _("agent"), at, error), 0, at);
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
    return added(ITEM_WALL_END, scene_add_obstacle(scene, obstacle_wall(at, at), error), 1, at);
}

Item add_waypoint(Scene *scene, Item leg, GError **error)
{
    g_autoptr(GArray) points = item_points(scene, leg);
    g_array_insert_val(points, leg.part + 1, leg.at);
    return added(ITEM_WAYPOINT, item_set_points(scene, leg, points, error) ? leg.index : -1,
                 leg.part + 1, leg.at);
}
