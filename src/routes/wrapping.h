// Worlds whose edges wrap. A period is the world's size there, and zeros in any other world.
#pragma once

#include "laws/point.h"
#include "laws/vector.h"

// Sight and routes treat such a world as the middle one of three by three copies.
enum { COPIES = 9 };

typedef struct {
    Capsule *items;
    int count;
} CapsuleList;

LAW float wrap_part(float part, float period)
{
    return part - period * floorf(part / most(period, TINY) + 0.49999f);
}

// The shortest of the offsets that lead to the same place.
LAW Vec2 shortest_offset(Vec2 offset, Vec2 period)
{
    return vec2(wrap_part(offset.x, period.x), wrap_part(offset.y, period.y));
}

// Copy 0 is the place itself.
LAW Point in_copy(Point place, int copy, Point period)
{
    int column = (copy + 1) % 3 - 1;
    int row = (copy / 3 + 1) % 3 - 1;
    return (Point){place.x + (double)column * period.x, place.y + (double)row * period.y};
}

// Lists the obstacles of every copy, and four walls round them all.
ROUTINE void repeat_capsules(CapsuleList *list, const Capsule *capsules, int count, Point center,
                             Point period)
{
    list->count = COPIES * count + 4;
    RESERVE(list->items, list->count);
    for (int i = 0; i < COPIES * count; i++) {
        Capsule capsule = capsules[i % count];
        capsule.from = in_copy(capsule.from, i / count, period);
        capsule.to = in_copy(capsule.to, i / count, period);
        list->items[i] = capsule;
    }
    Point corner = point_scale(period, 1.5);
    for (int i = 0; i < 4; i++) {
        Point next = i % 2 == 0 ? (Point){corner.x, -corner.y} : (Point){-corner.x, corner.y};
        list->items[COPIES * count + i] =
            (Capsule){point_add(center, corner), point_add(center, next), 0.0, 0};
        corner = next;
    }
}
