// What sets one agent apart without steering it: the way it faces, and its own pace.
#pragma once

#include "laws/random.h"

// The cosine of half a view's angle, which is in degrees.
LAW float view_cosine(float view_angle)
{
    return direction_at(view_angle / 720.0f).x;
}

// The way that it moves, or zero when it is too slow for that to mean anything.
LAW Vec2 facing_of_motion(Agent agent)
{
    float slowest = 0.01f * agent.max_speed;
    return pick(dot(agent.velocity, agent.velocity) > slowest * slowest, agent.velocity,
                vec2(0.0f, 0.0f));
}

// Turns a unit vector toward another of any length, by at most a step's worth of `face_rate`, in
// degrees per second. An about-turn goes to its left. A zero `wanted` leaves it as it is.
LAW Vec2 turn_facing(Vec2 facing, Vec2 wanted, Agent agent, float face_rate)
{
    Vec2 goal = pick(is_zero(wanted), facing, unit(wanted));
    float degrees = face_rate > 0.0f ? least(face_rate * agent.dt, 180.0f) : 180.0f;
    Vec2 turn = direction_at(degrees / 360.0f);
    float tie = dot(facing, goal) < 0.0f ? -1e-4f : 0.0f;
    float side = cross(facing, goal) * agent.up >= tie ? agent.up : -agent.up;
    Vec2 turned = unit(in_frame(facing, turn.x, turn.y * side));
    return pick(degrees >= 180.0f || dot(facing, goal) >= turn.x, goal, turned);
}

// From -1 to 1: how much of the body's variation this agent has.
LAW float variation_draw(int seed, int id)
{
    return (float)(2.0 * random_fraction(hash_with(3, seed), id) - 1.0);
}

// What its top speed, each behavior's `speed` and `strafe`, and each exit's `seconds` are
// multiplied by.
LAW float variation_factor(float draw, float variation)
{
    return 1.0f + draw * variation;
}
