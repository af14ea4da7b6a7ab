// Avoiding obstacles: look along the intended way, look past what blocks it on both sides, take the
// smaller turn, then give up any speed that would still end in a touch.
#pragma once

#include "laws/barrier.h"
#include "laws/blend.h"
#include "laws/pace.h"

// A look along a direction, with the nearest thing that it has met so far.
typedef struct {
    Vec2 direction;
    float range; // How far ahead a block matters.
    Vec2 goal;   // Where the agent means to stop; the agent itself if nowhere near.

    float distance; // To the block.
    Barrier block;
} Feeler;

// What is left of a velocity once it is safe.
typedef struct {
    Vec2 velocity;
    float speed_limit; // Along the present heading.
} Guard;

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
    Vec2 intended = intended_velocity(agent, intent);
    Vec2 direction = unit(intended);
    float speed = least(most(length(intended), length(agent.velocity)), agent.max_speed);
    float range = feeler_range(agent, speed, look_ahead) + clearance + agent.radius;
    float to_goal = is_zero(intent.velocity) ? UNLIMITED : intent.distance;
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
LAW Vec2 detour_velocity(Agent agent, Blend intent, Feeler ahead, Feeler left, Feeler right,
                         float speed, float clearance)
{
    Vec2 way = easier_way(agent, ahead.direction, way_past(left, clearance, agent.up),
                          way_past(right, clearance, -agent.up));
    float need = saturate(2.0f - 2.0f * ahead.distance / most(ahead.range, TINY));
    Vec2 direction = unit(mix(ahead.direction, way, need));

    Vec2 intended = intended_velocity(agent, intent);
    float intended_speed = length(intended);
    float sharpness = saturate(4.0f * length(sub(direction, ahead.direction)));
    Vec2 detour = scale(direction, intended_speed - most(intended_speed - speed, 0.0f) * sharpness);
    return pick(is_barrier(ahead.block), detour, intended);
}

// The part of a wanted velocity that the body can act on in this step. Guarding that, rather than
// all of it, puts keeping clear first when there is not enough acceleration for everything.
LAW Vec2 attainable(Agent agent, Vec2 wanted)
{
    float most_change = agent.max_acceleration * agent.dt / most(agent.response, TINY);
    float allowance = most(most_change, agent.max_turn_rate > 0.0f ? UNLIMITED : 0.0f);
    return add(agent.velocity, limit(sub(wanted, agent.velocity), allowance));
}

LAW Guard start_guard(Agent agent, Vec2 wanted)
{
    return (Guard){attainable(agent, wanted), UNLIMITED};
}

// Takes away whatever closes on a barrier too fast to stop.
LAW Guard keep_clear(Guard guard, Agent agent, Barrier barrier, float range, float clearance)
{
    Vec2 nearest = nearest_on_barrier(barrier, vec2(0.0f, 0.0f));
    Vec2 toward = unit(nearest);
    float gap = length(nearest) - barrier.radius;
    float allowed = gap < range ? closing_speed(agent, gap - 0.5f * clearance) : UNLIMITED;
    float head_on = dot(agent.heading, toward);
    float room = (gap - 0.5f * clearance) / most(head_on, 1e-6f);
    float speed_limit = least(head_on, range - gap) > 0.0f ? closing_speed(agent, room) : UNLIMITED;

    // A body that lags has to be asked for more than the change that is needed.
    float insistence = least(1.0f / most(agent.response, TINY) - 1.0f, 4.0f);
    allowed = allowed - insistence * most(dot(agent.velocity, toward) - allowed, 0.0f);
    float excess = most(dot(guard.velocity, toward) - allowed, 0.0f);
    return (Guard){sub(guard.velocity, scale(toward, excess)),
                   least(guard.speed_limit, speed_limit)};
}

// A body with a turn rate cannot step aside, so it slows until it has turned. It has to keep
// creeping to turn at all.
LAW Desire finish_guard(Agent agent, Blend intent, Vec2 wanted, Guard guard, Vec2 aim,
                        float clearance)
{
    float correction = length(sub(guard.velocity, attainable(agent, wanted)));
    float alarm = saturate(correction * (100.0f / most(agent.max_speed, TINY)));
    float creep = 0.05f * most(clearance, 1e-3f) * agent.max_turn_rate * RADIANS_PER_DEGREE;
    float speed_limit = most(guard.speed_limit, agent.max_turn_rate > 0.0f ? creep : UNLIMITED);
    Vec2 velocity = limit(mix(wanted, guard.velocity, alarm), speed_limit);
    Desire desire = overrule(agent, intent, velocity, aim);
    speed_limit = least(speed_limit, desire.speed_limit);
    return (Desire){desire.velocity, desire.urgency, aim,
                    desire.distance, speed_limit,    desire.haste};
}

// The obstacles, then the world's edges.
LAW Barrier nth_barrier(int index, Agent agent, Point position, const Capsule *obstacles,
                        int obstacle_count, Point world_size)
{
    if (index < obstacle_count) {
        return barrier_of(obstacles[index], position, agent.radius);
    }
    Capsule edge = world_edge(world_size, index - obstacle_count, agent.up);
    return barrier_of(edge, position, agent.radius);
}

LAW Desire avoid_obstacles(Agent agent, Blend intent, Point position, const Capsule *obstacles,
                           int obstacle_count, Point world_size, bool walled, float speed,
                           float look_ahead, float clearance)
{
    int count = walled ? obstacle_count + 4 : obstacle_count;
    Feeler ahead = feeler_ahead(agent, intent, look_ahead, clearance);
    for (int i = 0; i < count; i++) {
        Barrier barrier = nth_barrier(i, agent, position, obstacles, obstacle_count, world_size);
        ahead = feel(ahead, barrier, clearance);
    }
    Feeler left = feeler_past(ahead, agent, clearance, agent.up);
    Feeler right = feeler_past(ahead, agent, clearance, -agent.up);
    for (int i = 0; i < count; i++) {
        Barrier barrier = nth_barrier(i, agent, position, obstacles, obstacle_count, world_size);
        left = feel(left, barrier, clearance);
        right = feel(right, barrier, clearance);
    }
    Vec2 wanted = detour_velocity(agent, intent, ahead, left, right, speed, clearance);
    Guard guard = start_guard(agent, wanted);
    for (int i = 0; i < count; i++) {
        Barrier barrier = nth_barrier(i, agent, position, obstacles, obstacle_count, world_size);
        guard = keep_clear(guard, agent, barrier, ahead.range, clearance);
    }
    return finish_guard(agent, intent, wanted, guard, point_of_block(ahead), clearance);
}
