// What is solid in a scene. Most work needs no kind: it goes by an obstacle's points or capsules.
#pragma once

#include "scene/box.h"
#include "scene/point-list.h"

typedef enum { OBSTACLE_CIRCLE, OBSTACLE_WALL, OBSTACLE_POLYGON, N_OBSTACLE_KINDS } ObstacleKind;

typedef struct {
    ObstacleKind kind;
    union {
        struct {
            Point from, to; ///< A wall's ends. A circle's center is `from`.
        };
        Point ends[2];
    };
    double radius;      ///< Of a circle.
    PointList *outline; ///< Of a polygon, in either winding; otherwise NULL.
} Obstacle;

Obstacle obstacle_circle(Point center, double radius);
Obstacle obstacle_wall(Point from, Point to);

/// Borrows the outline. A scene that is given the obstacle takes a reference of its own.
Obstacle obstacle_polygon(PointList *outline);

bool obstacle_equal(const Obstacle *a, const Obstacle *b);

/// Frees an array of obstacles, and their references to outlines.
void obstacles_free(Obstacle *obstacles, int count);

/// A circle's center, a wall's ends, or a polygon's corners.
const Point *obstacle_points(const Obstacle *obstacle, int *count);

/// The same points, to be changed, for an obstacle that holds a reference to its outline.
Point *obstacle_edit_points(Obstacle *obstacle, int *count);

/// Holds the obstacle, and every place within a margin of it.
Box obstacle_box(const Obstacle *obstacle, double margin);

/// Appends the obstacle as the laws see it to an array of Capsule: a polygon gives its edges.
void obstacle_append_capsules(const Obstacle *obstacle, GArray *capsules);

/// How far a place is from the obstacle's surface: 0 or less inside it.
double obstacle_distance(const Obstacle *obstacle, Point place);

/// 1 or -1 if an edge crosses the ray from a place along +x, by its direction; otherwise 0.
/// A place is inside a polygon where its edges do not add up to 0.
static inline int edge_winding(Point from, Point to, Point place)
{
    int rise = (to.y > place.y) - (from.y > place.y);
    return rise * point_cross(point_sub(to, from), point_sub(place, from)) > 0 ? rise : 0;
}
