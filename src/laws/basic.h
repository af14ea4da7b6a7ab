// Behaviors that go straight to a target or from it, and those that need none.
#pragma once

#include "laws/pace.h"

// Full speed toward the target.
LAW Desire seek(Other target, float speed, float sight_radius)
{
    float urgency = urgency_within(target.offset, sight_radius);
    return going_to(target.offset, resize(target.offset, speed), urgency);
}

// The way out from a threat. From on top of it, that is onward, or along +x at rest.
LAW Vec2 away_from(Agent agent, Vec2 threat)
{
    Vec2 onward = pick(is_zero(agent.velocity), vec2(1.0f, 0.0f), agent.velocity);
    return pick(is_zero(threat), onward, scale(threat, -1.0f));
}

// Full speed away from the target, while it is near.
LAW Desire flee(Agent agent, Other target, float speed, float panic_radius)
{
    Vec2 desired_velocity = resize(away_from(agent, target.offset), speed);
    float urgency = urgency_within(target.offset, panic_radius);
    return going_along(target.offset, desired_velocity, urgency);
}

// Toward a goal, at a speed that falls with the distance inside the slowing radius.
LAW Vec2 ease_toward(Agent agent, Vec2 to_goal, float speed, float slowing_radius)
{
    Vec2 eased = scale(to_goal, speed / most(length(to_goal), most(slowing_radius, TINY)));
    float turnable = most(curving_speed(agent, to_goal), slowing_radius > 0.0f ? 0.0f : UNLIMITED);
    return pick(agent.max_turn_rate > 0.0f, limit(eased, turnable), eased);
}

// Slows in proportion to the distance left. A sluggish body swings past the goal.
LAW Desire arrival_linear(Agent agent, Other target, float speed, float slowing_radius,
                          float stop_radius)
{
    Vec2 eased = ease_toward(agent, target.offset, speed, most(slowing_radius, TINY));
    bool arrived = length(target.offset) <= stop_radius;
    return going_to(target.offset, pick(arrived, vec2(0.0f, 0.0f), eased), 1.0f);
}

// Brakes evenly from the slowing radius, or sooner if it must, and stops without passing the goal.
LAW Desire arrival_brake(Agent agent, Other target, float speed, float weight, float slowing_radius,
                         float stop_radius)
{
    float distance = length(target.offset);
    float stop = most(stop_radius, 1e-5f);
    float cruise = least(speed * least(weight, 1.0f), agent.max_speed);
    float even = cruise * cruise / most(2.0f * (slowing_radius - 0.9f * stop), TINY);
    // Off course, most of the acceleration is needed for turning.
    float spare = 0.9f * agent.max_acceleration / (1.0f + 6.0f * off_course(agent, target.offset));
    float deceleration = least(even, spare);
    float speed_limit = stopping_speed(distance - 0.9f * stop, deceleration, agent.dt);

    float turnable = turnable_speed(agent, target.offset, UNLIMITED);
    Vec2 desired_velocity = resize(target.offset, distance > stop ? speed : 0.0f);
    float haste = homing_haste(agent, distance, cruise);
    speed_limit = least(speed_limit, turnable);
    return (Desire){desired_velocity, 1.0f, target.offset, distance, speed_limit, haste, 0.0f};
}

// Keeps going as it is.
LAW Desire coast(Agent agent)
{
    return going_along(vec2(0.0f, 0.0f), agent.velocity, 1.0f);
}

// Full speed along the player's input, while there is any.
LAW Desire keys(Vec2 input, float speed)
{
    return going_along(vec2(0.0f, 0.0f), resize(input, speed), is_zero(input) ? 0.0f : 1.0f);
}
