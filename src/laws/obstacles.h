// Avoiding obstacles: look along the intended way, look past what blocks it on both sides, take the
// smaller turn. What is near also limits the velocity, so that nothing ends in a touch.
#pragma once

#include "laws/barrier.h"
#include "laws/velocity-limits.h"

// A look along a direction, with the nearest thing that it has met so far.
typedef struct {
    Vec2 direction;
    float range; // How far ahead a block matters.
    Vec2 goal;   // Where the agent means to stop; the agent itself if nowhere near.

    float distance; // To the block.
    Barrier block;
} Feeler;

// The distance that the agent must keep an eye on at a speed.
LAW float feeler_range(Agent agent, float speed, float look_ahead)
{
    float stopping_time = most(closing_time(agent), speed / most(agent.max_acceleration, 1e-6f));
    float turn_rate = agent.max_turn_rate * RADIANS_PER_DEGREE;
    float turning_time = turn_rate > 0.0f ? 2.0f / most(turn_rate, 0.2f) : 0.0f;
    return speed * most(look_ahead, most(stopping_time, turning_time));
}

// No barrier beyond this distance has any effect.
LAW float avoid_obstacles_reach(Agent agent, float look_ahead, float clearance)
{
    return feeler_range(agent, agent.max_speed, look_ahead) + 2.0f * clearance + agent.radius;
}

LAW Feeler feeler_ahead(Agent agent, Blend intent, float look_ahead, float clearance)
{
    Vec2 direction = unit(intent.velocity);
    float speed = least(most(length(intent.velocity), length(agent.velocity)), agent.max_speed);
    float range = feeler_range(agent, speed, look_ahead) + clearance + agent.radius;
    float to_goal = is_zero(intent.velocity) ? 0.0f : intent.distance;
    Vec2 goal = scale(direction, to_goal < 2.0f * range ? to_goal : 0.0f);
    return (Feeler){direction, range, goal, least(range, to_goal), no_barrier()};
}

LAW Feeler feel(Feeler feeler, Barrier barrier, float clearance)
{
    float distance = distance_to_block(feeler.direction, feeler.goal, barrier, clearance);
    Barrier block = pick_barrier(distance < feeler.distance, barrier, feeler.block);
    distance = least(distance, feeler.distance);
    return (Feeler){feeler.direction, feeler.range, feeler.goal, distance, block};
}

// Looks along one edge of the block, as far as it takes to get round it.
LAW Feeler feeler_past(Feeler feeler, Agent agent, float clearance, float side)
{
    Vec2 tangent = tangent_to_barrier(feeler.block, clearance, side);
    float distance = least(feeler.range, length(tangent) + 2.0f * agent.radius);
    return (Feeler){unit(tangent), feeler.range, vec2(0.0f, 0.0f), distance, no_barrier()};
}

// The direction of a feeler to one side, turned further if it too is blocked.
LAW Vec2 way_past(Feeler feeler, float clearance, float side)
{
    Vec2 further = unit(tangent_to_barrier(feeler.block, clearance, side));
    return pick(is_barrier(feeler.block), further, feeler.direction);
}

// Where a feeler meets its block.
LAW Vec2 point_of_block(Feeler feeler)
{
    return scale(feeler.direction, is_barrier(feeler.block) ? feeler.distance : 0.0f);
}

// Turns to the easier way round, fully once the block is within half the range. A sharp detour
// slows to `speed`.
LAW Desire detour(Agent agent, Blend intent, Feeler ahead, Feeler left, Feeler right, float speed,
                  float clearance)
{
    Vec2 way = easier_way(agent, ahead.direction, way_past(left, clearance, agent.up),
                          way_past(right, clearance, -agent.up));
    float need = saturate(2.0f - 2.0f * ahead.distance / most(ahead.range, TINY));
    Vec2 direction = unit(mix(ahead.direction, way, need));

    float intended_speed = length(intent.velocity);
    float sharpness = saturate(4.0f * length(sub(direction, ahead.direction)));
    Vec2 turned = scale(direction, intended_speed - most(intended_speed - speed, 0.0f) * sharpness);
    Vec2 wanted = pick(is_barrier(ahead.block), turned, intent.velocity);
    return amend(agent, intent, wanted, point_of_block(ahead));
}

// No surface beyond this distance from the agent's center limits its velocity.
LAW float wall_limits_reach(Agent agent, float clearance)
{
    return 1.2f * braking_distance(agent) + 0.5f * clearance + agent.radius;
}

// Adds the limit of one barrier. It faces the barrier from as far along the heading as the body can
// get, so the end of a wall that it is going to miss, such as a seam, does not slow it.
LAW Limits add_wall_limit(Limits limits, Agent agent, Barrier barrier, float clearance)
{
    Vec2 nearest = nearest_on_barrier(barrier, vec2(0.0f, 0.0f));
    float beyond = length(nearest) - barrier.radius - braking_distance(agent) - 0.5f * clearance;
    if (beyond >= 0.2f * braking_distance(agent)) {
        return limits;
    }
    float speed = length(agent.velocity);
    float skin = 0.004f * agent.radius;
    float ahead = least(advance_to(agent.heading, nearest, barrier.radius + 5.0f * skin),
                        speed * (docking_time(agent) + speed * (1.0f / braking_of(agent))));
    Vec2 from_ahead = nearest_on_barrier(barrier, scale(agent.heading, ahead));
    Vec2 normal = unit(from_ahead);
    // Not from the barrier's ends, whose distance would magnify the normal's rounding.
    float gap = length(from_ahead) + ahead * dot(normal, agent.heading) - barrier.radius;
    // Within the clearance it only slows, so that it gets through any gap that it fits.
    float room = most(gap - 0.5f * clearance, 0.25f * (gap - skin));
    float presence = saturate(1.0f - beyond * (5.0f / most(braking_distance(agent), TINY)));
    HalfPlane allowed = (HalfPlane){normal, safe_speed(agent, room)};
    return add_limit(limits, agent, entry_of(allowed, agent, presence));
}

// An agent that has a route needs no feelers: its caller scales the urgency by what is not routed.
LAW Desire avoid_obstacles(Agent agent, Blend intent, Point position, const Capsule *obstacles,
                           int obstacle_count, float speed, float look_ahead, float clearance)
{

    Feeler ahead = feeler_ahead(agent, intent, look_ahead, clearance);
    for (int i = 0; i < obstacle_count; i++) {
        Barrier barrier = barrier_of(obstacles[i], position, agent.radius);
        ahead = feel(ahead, barrier, clearance);
    }
    Feeler left = feeler_past(ahead, agent, clearance, agent.up);
    Feeler right = feeler_past(ahead, agent, clearance, -agent.up);
    for (int i = 0; i < obstacle_count; i++) {
        Barrier barrier = barrier_of(obstacles[i], position, agent.radius);
        left = feel(left, barrier, clearance);
        right = feel(right, barrier, clearance);
    }
    return detour(agent, intent, ahead, left, right, speed, clearance);
}
