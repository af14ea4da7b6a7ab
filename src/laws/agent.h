// What a behavior is given, and what it answers.
#pragma once

#include "laws/vector.h"

// The agent that is deciding.
typedef struct {
    Vec2 velocity;
    Vec2 heading; // A unit vector, kept while at rest.
    int id;       // Its number within its group.
    float max_speed;
    float max_acceleration;
    float response_time;
    float radius;
    float max_turn_rate; // Degrees per second; 0 is no limit.
    float response;      // The part of the gap to the desired velocity that this step closes.
    float dt;            // The length of this step, in seconds.
    float up;            // 1 where y points up, -1 where it points down.
} Agent;

// A target or a neighbor, as the agent sees it.
typedef struct {
    Vec2 offset; // From the agent.
    Vec2 velocity;
    Vec2 heading;
    float max_speed;
    float radius;
} Other;

// What one behavior asks for.
typedef struct {
    Vec2 velocity;
    float urgency;     // From 0 to 1.
    Vec2 aim;          // The offset of the place that it steers by.
    float distance;    // How far it means to go.
    float speed_limit; // A speed that the body must brake to, however slowly it responds.
    float haste;       // The least response that the body must give.
    float caution;     // From 0 to 1: how far a body with a turn rate must turn before it moves.
} Desire;

// Heads for a place.
LAW Desire going_to(Vec2 aim, Vec2 velocity, float urgency)
{
    return (Desire){velocity, urgency, aim, length(aim), UNLIMITED, 0.0f, 0.0f};
}

// Heads off with no end in mind.
LAW Desire going_along(Vec2 aim, Vec2 velocity, float urgency)
{
    return (Desire){velocity, urgency, aim, UNLIMITED, UNLIMITED, 0.0f, 0.0f};
}

// Full within half the radius, and fading to nothing at it. A radius of 0 is no limit.
LAW float urgency_within(Vec2 offset, float radius)
{
    return radius > 0.0f ? saturate(2.0f - length(offset) * (2.0f / most(radius, TINY))) : 1.0f;
}
