#include "scene/obstacle.h"

Obstacle obstacle_circle(Point center, double radius)
{
    return (Obstacle){OBSTACLE_CIRCLE, .from = center, .to = center, .radius = radius};
}

Obstacle obstacle_wall(Point from, Point to)
{
    return (Obstacle){OBSTACLE_WALL, .from = from, .to = to};
}

Obstacle obstacle_polygon(PointList *outline)
{
    return (Obstacle){OBSTACLE_POLYGON, .outline = outline};
}

const Point *obstacle_points(const Obstacle *obstacle, int *count)
{
    if (obstacle->outline) {
        *count = obstacle->outline->count;
        return obstacle->outline->points;
    }
    *count = obstacle->kind == OBSTACLE_WALL ? 2 : 1;
    return obstacle->ends;
}

Point *obstacle_edit_points(Obstacle *obstacle, int *count)
{
    g_autoptr(PointList) shared = obstacle->outline;
    if (shared)
        obstacle->outline = point_list_of(shared->points, shared->count);
    return (Point *)obstacle_points(obstacle, count);
}

bool obstacle_equal(const Obstacle *a, const Obstacle *b)
{
    if (a->outline || b->outline)
        return point_list_equal(a->outline, b->outline);
    return a->kind == b->kind && a->radius == b->radius && point_equal(a->from, b->from) &&
           (a->kind != OBSTACLE_WALL || point_equal(a->to, b->to));
}

void obstacles_free(Obstacle *obstacles, int count)
{
    for (int i = 0; i < count; i++)
        point_list_unref(obstacles[i].outline);
    g_free(obstacles);
}

Box obstacle_box(const Obstacle *obstacle, double margin)
{
    Box box = EMPTY_BOX;
    int count = 0;
    const Point *points = obstacle_points(obstacle, &count);
    for (int i = 0; i < count; i++)
        box_include(&box, points[i], obstacle->radius + margin);
    return box;
}

void obstacle_append_capsules(const Obstacle *obstacle, GArray *capsules)
{
    int count = 0;
    const Point *points = obstacle_points(obstacle, &count);
    if (!obstacle->outline) {
        g_array_append_vals(capsules, &(Capsule){points[0], points[count - 1], obstacle->radius},
                            1);
        return;
    }
    double area = 0;
    for (int i = 2; i < count; i++)
        area += point_cross(point_sub(points[i - 1], points[0]), point_sub(points[i], points[0]));
    for (int i = 0; i < count; i++) {
        Point one = points[i], next = points[(i + 1) % count];
        Capsule edge = {area < 0 ? next : one, area < 0 ? one : next, .side = 1};
        if (!point_equal(one, next))
            g_array_append_val(capsules, edge);
    }
}

double obstacle_distance(const Obstacle *obstacle, Point place)
{
    int count = 0, winding = 0;
    const Point *points = obstacle_points(obstacle, &count);
    double distance = INFINITY;
    for (int i = 0; i < count; i++) {
        Point from = points[i], to = points[(i + 1) % count];
        distance = fmin(distance, point_distance(segment_nearest(from, to, place), place));
        winding += edge_winding(from, to, place);
    }
    return obstacle->outline && winding != 0 ? -distance : distance - obstacle->radius;
}
