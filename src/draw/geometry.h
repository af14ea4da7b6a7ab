// Arithmetic that only pictures need.
#pragma once

#include "scene/box.h"
#include "scene/scene.h"

typedef struct {
    Point from, to;
} Segment;

static inline Point segment_middle(Segment segment)
{
    return point_along(segment.from, point_sub(segment.to, segment.from), 0.5);
}

/// The number of a path's legs, with the one that closes a loop.
static inline int path_legs(const Path *path)
{
    int count = path->points->count;
    return path->loop && count > 2 ? count : count - 1;
}

static inline Segment path_leg(const Path *path, int leg)
{
    const Point *points = path->points->points;
    return (Segment){points[leg], points[leg + 1 < path->points->count ? leg + 1 : 0]};
}

/// Cuts a segment down to its part within a box. False when there is none, or an end is NaN.
bool box_clip(Box box, Point *from, Point *to);

/// The least of 1, 2 and 5 times a power of ten that is at least `size`.
double round_size_above(double size);
