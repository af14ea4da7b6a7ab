// How fast a body may go and still stop or turn in time.
#pragma once

#include "laws/agent.h"

static const float RADIANS_PER_DEGREE = 0.0174532925f;

// The speed from which whole steps of even braking cover exactly a distance.
LAW float stopping_speed(float distance, float deceleration, float dt)
{
    float drop = most(deceleration * dt, TINY);
    float in_one_step = most(distance, 0.0f) / dt;
    float steps = floorf(sqrtf(0.25f + 2.0f * in_one_step / drop) - 0.5f);
    return in_one_step / (steps + 1.0f) + 0.5f * steps * drop;
}

// The sine of the angle from the heading to a place; 1 for any place behind.
LAW float off_course(Agent agent, Vec2 offset)
{
    float sine = fabsf(cross(agent.heading, offset)) / most(length(offset), TINY);
    return dot(agent.heading, offset) < 0.0f ? 1.0f : most(sine, 1e-6f);
}

// The speed at which the body can still curve in to a place, instead of circling it.
LAW float curving_speed(Agent agent, Vec2 offset)
{
    float turn_radius = 0.4f * length(offset) / off_course(agent, offset);
    float turn_rate = least(agent.max_turn_rate * RADIANS_PER_DEGREE, agent.response / agent.dt);
    float by_turn_rate = agent.max_turn_rate > 0.0f ? turn_rate * turn_radius : UNLIMITED;
    return least(by_turn_rate, sqrtf(agent.max_acceleration * turn_radius));
}

// Slows a body with a turn rate enough to reach a place. Others keep their speed.
LAW float turnable_speed(Agent agent, Vec2 offset, float speed)
{
    return agent.max_turn_rate > 0.0f ? least(speed, curving_speed(agent, offset)) : speed;
}

// The speed at which a body with a turn rate swings no wider than a leeway as it turns to a place.
LAW float cornering_speed(Agent agent, Vec2 offset, float leeway)
{
    float swing = most(1.0f - dot(agent.heading, unit(offset)), 1e-6f);
    float turn_radius = most(leeway, 1e-3f) / swing;
    float speed = least(agent.max_turn_rate * RADIANS_PER_DEGREE * turn_radius,
                        sqrtf(agent.max_acceleration * turn_radius));
    return agent.max_turn_rate > 0.0f ? speed : UNLIMITED;
}

// The response that lines the velocity up with a place before the agent gets there.
LAW float homing_haste(Agent agent, float distance, float cruise)
{
    float speed_squared = dot(agent.velocity, agent.velocity);
    return least(4.0f * agent.dt * speed_squared / most(distance * cruise, TINY), 1.0f);
}

// The seconds in which a body that lags can close a gap without swinging far past it.
LAW float closing_time(Agent agent)
{
    return most(2.0f * agent.response_time + 0.05f, 2.0f * agent.dt);
}

// The speed at which a gap may close, and still not shut. Negative, it opens the gap again.
LAW float closing_speed(Agent agent, float gap)
{
    return least(gap * (1.0f / closing_time(agent)),
                 sqrtf(agent.max_acceleration * most(gap, 0.0f)));
}

// The velocity at which to close on a place, relative to it.
LAW Vec2 closing_on(Agent agent, Vec2 offset)
{
    return resize(offset,
                  turnable_speed(agent, offset, closing_speed(agent, 0.5f * length(offset))));
}

// Closes on a place that moves at a velocity, then stays on it without trailing.
LAW Vec2 keep_pace(Agent agent, Vec2 offset, Vec2 velocity, float speed)
{
    return limit(add(velocity, closing_on(agent, offset)), speed);
}
