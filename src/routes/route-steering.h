// Steering along one leg of a route. It searches nothing, and has no branches, so it vectorizes.
#pragma once

#include "laws/blend.h"
#include "laws/pace.h"

typedef enum {
    ROUTE_NONE,     // Nothing is in the behavior's way.
    ROUTE_DIRECT,   // The destination is in reach, but not its aim, or only close by a corner.
    ROUTE_WAITING,  // For a search.
    ROUTE_WAYPOINT, // It heads for a waypoint.
    ROUTE_END,      // It heads for the end, and stops there.
} RouteMode;

// How to take the corner at a pivot.
typedef struct {
    Vec2 onward;  // From the pivot to the place after it.
    float side;   // 1 or -1 to turn round the pivot that way; 0 to head for the pivot itself.
    float bend;   // The radius that the way on must clear.
    float slack;  // How much wider than that it steers.
    float speed;  // The most that it may have there.
    float beyond; // The straight distance from there to the route's end.
} Turn;

typedef struct {
    float mode;
    Vec2 pivot; // From the agent.
    Turn turn;
} RouteLeg;

// The direction in which a line from the agent grazes a circle, to turn round it to one side.
LAW Vec2 graze(Vec2 center, float radius, float side)
{
    float per_distance = 1.0f / most(length(center), TINY);
    float sine = least(radius * per_distance, 1.0f);
    return in_frame(scale(center, per_distance), sqrtf(1.0f - sine * sine), -sine * side);
}

// How far the body may swing wide in a turn. One of no size would otherwise have to creep.
LAW float turn_leeway(Agent agent)
{
    return most(0.1f * agent.radius, 0.002f * agent.max_speed);
}

// Not above 0 once the corner no longer hides the place after it.
LAW float left_to_turn(RouteLeg leg)
{
    Turn turn = leg.turn;
    Vec2 tangent = graze(leg.pivot, turn.bend, turn.side);
    Vec2 after = add(leg.pivot, turn.onward);
    // A place on the curve itself shows only briefly, but is soon behind.
    bool is_on_curve = length(turn.onward) < 1.3f * (turn.bend + turn.slack);
    return least(cross(tangent, after) * turn.side, is_on_curve ? dot(tangent, after) : UNLIMITED);
}

LAW bool has_passed_waypoint(RouteLeg leg, Agent agent)
{
    float left_to_go = length(leg.pivot) - agent.radius - length(agent.velocity) * agent.dt;
    float turns = fabsf(leg.turn.side);
    left_to_go = most(left_to_go, fabsf(leg.mode - (float)ROUTE_WAYPOINT));
    return least(most(left_to_turn(leg), 1.0f - turns), most(left_to_go, turns)) <= 0.0f;
}

// The velocity that a route asks for, if it leads to a waypoint; otherwise zero.
LAW Vec2 route_course(float mode, Desire desire)
{
    return pick(mode == (float)ROUTE_WAYPOINT, desire.velocity, vec2(0.0f, 0.0f));
}

// Whether an agent is going along that course, and nothing else pulls at it. It then brakes and
// turns for the walls as it is, and need not look out for them.
LAW bool keeps_to_course(Vec2 course, Blend intent, Vec2 velocity)
{
    float strays = length(sub(intent.velocity, course)) - 0.01f * length(course);
    return most(strays, 0.7f * length(course) * length(velocity) - dot(course, velocity)) < 0.0f;
}

// Heads for the next point of a way that goes on beyond it, such as a game's own navigation gives.
LAW Desire head_for(Desire desire, Vec2 next, float speed)
{
    Vec2 velocity = resize(next, speed);
    return (Desire){velocity,  desire.urgency, desire.aim,    desire.distance,
                    UNLIMITED, 0.0f,           desire.caution};
}

// Turns a behavior's desire along a leg, and brakes for the corner.
LAW Desire follow_route_leg(RouteLeg leg, Desire desire, Agent agent, float speed,
                            float slowing_radius)
{
    Turn turn = leg.turn;
    // Steering from where this step will end keeps the body from drifting out of a curve.
    Vec2 pivot = sub(leg.pivot, scale(agent.velocity, agent.dt * fabsf(turn.side)));
    Vec2 direction = graze(pivot, turn.bend + turn.slack, turn.side);
    float distance = most(dot(direction, pivot) - 0.05f * agent.radius, 0.0f);
    bool is_round = most(left_to_turn(leg), 1.0f - fabsf(turn.side)) <= 0.0f;
    direction = pick(is_round, unit(add(leg.pivot, turn.onward)), direction);

    float deceleration = most(0.8f * agent.max_acceleration, TINY);
    float room = distance + turn.speed * turn.speed / (2.0f * deceleration);
    float speed_limit = most(stopping_speed(room, deceleration, agent.dt), turn.speed);
    float left = length(leg.pivot) + turn.beyond;
    float eased = room > 0.0f ? speed * least(left / most(slowing_radius, TINY), 1.0f) : 0.0f;
    bool is_direct = leg.mode == (float)ROUTE_DIRECT;
    eased = is_direct ? length(desire.velocity) : eased;
    speed_limit = is_direct ? desire.speed_limit : speed_limit;
    speed_limit = least(speed_limit, cornering_speed(agent, direction, 10.0f * turn_leeway(agent)));

    // Speeding up has to wait until the turn is made.
    float swing = 1.0f - dot(direction, agent.velocity) / most(length(agent.velocity), TINY);
    float turning_speed = sqrtf(turn_leeway(agent) * agent.max_acceleration / most(swing, 1e-6f));
    Vec2 velocity = scale(direction, least(eased, most(turning_speed, 0.3f * eased)));
    // However sluggish the body, it responds soon enough for a turn about as tight as itself.
    float haste = least(2.0f * agent.dt * agent.max_speed / most(agent.radius, TINY), 1.0f);

    // With the destination in reach, one that is backing off or circling knows best.
    float agreement = dot(direction, desire.velocity) - 0.3f * length(desire.velocity);
    bool is_on_route = least(leg.mode, most(agreement, leg.mode - (float)ROUTE_DIRECT)) > 0.0f;
    bool is_waiting = leg.mode == (float)ROUTE_WAITING;
    velocity = pick(is_on_route, velocity, desire.velocity);
    speed_limit = is_on_route ? speed_limit : desire.speed_limit;
    haste = is_on_route ? haste : desire.haste;
    return (Desire){pick(is_waiting, scale(agent.velocity, 0.8f), velocity),
                    desire.urgency,
                    desire.aim,
                    is_on_route ? left : desire.distance,
                    is_waiting ? UNLIMITED : speed_limit,
                    is_waiting ? 0.0f : haste,
                    desire.caution};
}
