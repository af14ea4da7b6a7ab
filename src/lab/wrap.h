// Offsets in a world whose edges may wrap.
#pragma once

#include "laws/law.h"
#include "laws/point.h"
#include "scene/scene.h"

/// The size of a world that wraps, and its inverse; zeros for any other.
typedef struct {
    Point size, per_size;
} Wrap;

static inline Wrap scene_wrap(const Scene *scene)
{
    if (scene->edges != EDGES_WRAP)
        return (Wrap){0};
    return (Wrap){scene->size, {1 / scene->size.x, 1 / scene->size.y}};
}

/// What to take off an offset to make it the shortest, in a world that wraps.
LAW Point wrap_shift(Wrap wrap, double x, double y)
{
    return (Point){wrap.size.x * floor(x * wrap.per_size.x + 0.5),
                   wrap.size.y * floor(y * wrap.per_size.y + 0.5)};
}

static inline Point shortest_offset(const Scene *scene, Point to, Point from)
{
    Point offset = point_sub(to, from);
    return point_sub(offset, wrap_shift(scene_wrap(scene), offset.x, offset.y));
}

/// A point beyond a wrapped edge is never reached: it only gives a direction.
static inline bool is_beyond_wrap(const Scene *scene, const Target *target)
{
    return scene->edges == EDGES_WRAP && target->kind == TARGET_POINT &&
           !box_contains(world_box(scene), target->point);
}

/// The way from a place to a target that is now at `at`.
static inline Point way_to_target(const Scene *scene, const Target *target, Point at, Point from)
{
    return is_beyond_wrap(scene, target) ? point_sub(at, from) : shortest_offset(scene, at, from);
}
