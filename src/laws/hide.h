// Hiding: get to the nearest place that has an obstacle between it and the target.
#pragma once

#include "laws/barrier.h"
#include "laws/pace.h"

// The nearest hiding place found so far.
typedef struct {
    Vec2 spot;
    float distance_squared;
    Barrier barrier;
} Cover;

// A wall seen edge-on is hidden behind at up to this many times the usual distance.
static const float HIDING_STRETCH = 3.0f;

LAW Cover no_cover(void)
{
    return (Cover){vec2(0.0f, 0.0f), UNLIMITED, no_barrier()};
}

// Weighs the place behind the middle of a barrier against the best so far.
LAW Cover consider_cover(Cover best, Other target, Barrier barrier, float clearance)
{
    Vec2 middle = mix(barrier.from, barrier.to, 0.5f);
    Vec2 shadow = sub(middle, target.offset);
    Vec2 behind = pick(is_zero(shadow), vec2(1.0f, 0.0f), unit(shadow));
    Vec2 along = sub(barrier.to, barrier.from);
    float slant = length(along) / most(fabsf(cross(along, behind)), TINY);
    float stretch = is_wall(barrier) ? least(most(slant, 1.0f), HIDING_STRETCH) : 1.0f;
    Vec2 spot = add(middle, scale(behind, (barrier.radius + clearance) * stretch));

    // Behind an edge that faces the target is the inside of its polygon.
    float spot_squared = barrier.side * cross(along, shadow) > 0.0f ? UNLIMITED : dot(spot, spot);
    bool nearer = spot_squared < best.distance_squared;
    float distance_squared = least(spot_squared, best.distance_squared);
    Barrier cover = pick_barrier(nearer, barrier, best.barrier);
    return (Cover){pick(nearer, spot, best.spot), distance_squared, cover};
}

// Goes to the hiding place, round its obstacle if that is in the way.
LAW Desire take_cover(Agent agent, Cover cover, float speed, float clearance)
{
    Vec2 direction = unit(cover.spot);
    Vec2 straight = keep_pace(agent, cover.spot, vec2(0.0f, 0.0f), speed);
    Vec2 left = unit(tangent_to_barrier(cover.barrier, clearance, agent.up));
    Vec2 right = unit(tangent_to_barrier(cover.barrier, clearance, -agent.up));
    Vec2 detour = scale(easier_way(agent, direction, left, right), length(straight));
    float clear_for = distance_to_block(direction, cover.spot, cover.barrier, clearance);
    Vec2 desired_velocity = pick(clear_for < length(cover.spot), detour, straight);
    return going_to(cover.spot, desired_velocity, is_barrier(cover.barrier) ? 1.0f : 0.0f);
}

LAW Desire hide(Agent agent, Other target, Point position, const Capsule *obstacles,
                int obstacle_count, float speed, float clearance)
{
    Cover cover = no_cover();
    for (int i = 0; i < obstacle_count; i++) {
        Barrier barrier = barrier_of(obstacles[i], position, agent.radius);
        cover = consider_cover(cover, target, barrier, clearance);
    }
    return take_cover(agent, cover, speed, clearance);
}
