// How a body follows its desired velocity through one step.
#pragma once

#include "laws/blend.h"

// 1 - exp(-dt / response_time), as a series that gives the same bits on every machine.
LAW float response_over(double dt, double response_time)
{
    if (dt >= 40.0 * response_time) {
        return 1.0f;
    }
    double x = dt / response_time / 256.0;
    double closed = x * (1.0 - x / 2.0 * (1.0 - x / 3.0 * (1.0 - x / 4.0 * (1.0 - x / 5.0))));
    for (int doubling = 0; doubling < 8; doubling++) {
        closed = closed * (2.0 - closed);
    }
    return (float)closed;
}

// A body that was knocked past its top speed slows to that as fast as it can.
LAW float allowed_speed(Agent agent)
{
    return most(agent.max_speed, length(agent.velocity) - agent.max_acceleration * agent.dt);
}

// The next velocity of a body that can turn at any rate.
LAW Vec2 accelerate(Agent agent, Blend desired)
{
    Vec2 steering = sub(desired.velocity, agent.velocity);
    Vec2 change = scale(steering, most(desired.haste, agent.response));
    Vec2 braked = sub(limit(add(agent.velocity, change), desired.speed_limit), agent.velocity);
    change = pick(desired.speed_limit < UNLIMITED, braked, change);
    change = limit(change, agent.max_acceleration * agent.dt);
    return limit(add(agent.velocity, change), allowed_speed(agent));
}

// A body has to move in order to turn. This part of its top speed is enough.
static const float TURNING_CREEP = 2e-4f;

// With caution, a body goes only as fast as its heading takes it the desired way. It is stricter
// for a small move, or it would circle a place where pushes balance, always turning toward it.
LAW float cautious_speed(Agent agent, Blend desired)
{
    float spare = agent.max_speed * (1.0f - desired.caution + TURNING_CREEP);
    float astray = least(fabsf(cross(agent.heading, desired.velocity)), 0.1f * agent.max_speed);
    float speed = most(dot(agent.heading, desired.velocity) - astray, 0.0f) + spare;
    return least(desired.speed_limit, desired.caution > 0.0f ? speed : UNLIMITED);
}

// The next velocity of a body with a turn rate. It turns and changes speed separately, so it arcs
// instead of stopping to reverse. Angles are measured as chords of the unit circle.
LAW Vec2 accelerate_in_arc(Agent agent, Blend desired)
{
    float response = most(desired.haste, agent.response);
    float budget = agent.max_acceleration * agent.dt;
    float speed = length(agent.velocity);
    float wanted_speed = length(desired.velocity);
    float speed_limit = cautious_speed(agent, desired);
    float next_speed = least(speed + (wanted_speed - speed) * response, speed_limit);
    float gain = least(most(next_speed - speed, -budget), budget);
    float faster = most(speed + most(gain, 0.0f), TINY);

    Vec2 wanted = pick(is_zero(desired.velocity), agent.heading, unit(desired.velocity));
    float eagerness = least(response * most(wanted_speed / faster, 1.0f), 1.0f);
    float sharpest = 2.0f * direction_at(least(agent.max_turn_rate * agent.dt, 180.0f) / 720.0f).y;
    float chord = least(length(sub(wanted, agent.heading)) * eagerness, sharpest);
    // Braking to a speed limit comes before turning.
    float braking = least(most(speed - speed_limit, 0.0f), budget);
    chord = least(chord, (budget - 0.9f * braking) / faster);

    float affordable = budget / most(length(vec2(gain, chord * faster)), most(budget, TINY));
    chord = chord * affordable;
    float bearing = cross(agent.heading, wanted) * agent.up;
    float tie = dot(agent.heading, wanted) < 0.0f ? -1e-4f : 0.0f;
    float side = bearing >= tie ? agent.up : -agent.up;
    float sine = chord * sqrtf(most(1.0f - 0.25f * chord * chord, 0.0f));
    Vec2 heading = in_frame(agent.heading, 1.0f - 0.5f * chord * chord, sine * side);
    return scale(heading, least(speed + gain * affordable, allowed_speed(agent)));
}

// Comes to a full stop once both the velocity and the desire have all but died away.
// `top_speed` is the lesser of the body's max_speed and the largest coefficient.
LAW Vec2 settle(Vec2 velocity, Vec2 desired, float top_speed)
{
    float creep = 1e-6f * top_speed * top_speed;
    float unrest = most(dot(velocity, velocity), 100.0f * dot(desired, desired));
    // A part that decays for ever would reach the numbers that processors are slow with.
    float floor_speed = unrest < creep ? UNLIMITED : 1e-15f;
    return vec2(fabsf(velocity.x) < floor_speed ? 0.0f : velocity.x,
                fabsf(velocity.y) < floor_speed ? 0.0f : velocity.y);
}

// The velocity that a body reaches in one step toward what its behaviors desire.
LAW Vec2 next_velocity(Agent agent, Blend desired, float top_speed)
{
    if (agent.max_turn_rate > 0.0f) {
        return settle(accelerate_in_arc(agent, desired), desired.velocity, top_speed);
    }
    return settle(accelerate(agent, desired), desired.velocity, top_speed);
}

// An agent faces the way that it last moved. This is along its heading, at any length.
LAW Vec2 facing_after(Vec2 facing, Vec2 velocity)
{
    return pick(is_zero(velocity), facing, velocity);
}
