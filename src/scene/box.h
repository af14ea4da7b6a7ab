// Upright rectangles, in the world or on the screen.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "laws/point.h"

typedef struct {
    Point min, max;
} Box;

/// Holds nothing, and grows with box_include().
#define EMPTY_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/// False for NaN.
static inline bool box_contains(Box box, Point p)
{
    return (p.x >= box.min.x) & (p.x <= box.max.x) & (p.y >= box.min.y) & (p.y <= box.max.y);
}

static inline Box box_grown(Box box, double margin)
{
    return (Box){{box.min.x - margin, box.min.y - margin},
                 {box.max.x + margin, box.max.y + margin}};
}

static inline Box box_around(Point center, Point size)
{
    return (Box){point_along(center, size, -0.5), point_along(center, size, 0.5)};
}

static inline Point box_size(Box box)
{
    return point_sub(box.max, box.min);
}

static inline Point box_center(Box box)
{
    return point_along(box.min, box_size(box), 0.5);
}

static inline Box box_union(Box a, Box b)
{
    return (Box){{MIN(a.min.x, b.min.x), MIN(a.min.y, b.min.y)},
                 {MAX(a.max.x, b.max.x), MAX(a.max.y, b.max.y)}};
}

/// Grows a box to hold a circle.
static inline void box_include(Box *box, Point center, double radius)
{
    *box = box_union(box_grown((Box){center, center}, radius), *box);
}

/// Holds a capsule, and every place within a margin of it.
static inline Box capsule_box(const Capsule *capsule, double margin)
{
    Box box = EMPTY_BOX;
    box_include(&box, capsule->from, capsule->radius + margin);
    box_include(&box, capsule->to, capsule->radius + margin);
    return box;
}

static inline bool box_overlaps(Box a, Box b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

/// The point of a box that is nearest to `p`.
static inline Point box_clamp(Box box, Point p)
{
    return (Point){MIN(MAX(p.x, box.min.x), box.max.x), MIN(MAX(p.y, box.min.y), box.max.y)};
}
