// Following a path, leg by leg. Its memory is the number of waypoints passed.
#pragma once

#include "laws/pace.h"

// What the path holds in store, as offsets from the agent.
typedef struct {
    Vec2 from;  // The start of this leg.
    Vec2 to;    // Its waypoint.
    float room; // The distance in which the agent must be able to stop.
    float stop; // How near to the waypoint the agent comes to rest; 0 where the path goes on.
} Leg;

LAW int waypoint_index(int passed, int point_count, bool loop)
{
    if (passed < point_count) {
        return passed;
    }
    return loop ? passed % point_count : point_count - 1;
}

// Ticks off each waypoint, in order, that the last step came near.
LAW int follow_path_memory(int memory, Agent agent, Point position, const Point *points,
                           int point_count, bool loop, float waypoint_radius)
{
    Vec2 last_step = scale(agent.velocity, agent.dt);
    // A hair more than the radius, so that rounding never decides a tie between round numbers.
    float reach = most(most(1.0001f * waypoint_radius, 0.05f * length(last_step)), 1e-3f);
    int passed = memory;
    for (int tick = 0; tick < point_count; tick++) {
        Vec2 waypoint = offset_to(points[waypoint_index(passed, point_count, loop)], position);
        Vec2 miss = nearest_on_segment(waypoint, add(waypoint, last_step));
        if (dot(miss, miss) > reach * reach || (!loop && passed >= point_count - 1)) {
            break;
        }
        passed = passed % point_count + 1;
    }
    return passed;
}

LAW float path_deceleration(Agent agent)
{
    return most(0.5f * agent.max_acceleration, TINY);
}

// The stopping distance at the speed that takes a corner without swinging wide of it.
LAW float corner_room(Agent agent, Vec2 incoming, Vec2 outgoing, float waypoint_radius)
{
    float lag = agent.max_acceleration * most(agent.response_time, agent.dt);
    float change = sqrtf(lag * lag + 2.0f * agent.max_acceleration * waypoint_radius) - lag;
    float corner_speed = change / most(length(sub(outgoing, incoming)), 1e-3f);
    return corner_speed * corner_speed / (2.0f * path_deceleration(agent));
}

// Looks down the path for corners and its end, as far as the agent needs to stop. The strides
// double, so a path of many close points costs little more than one of few.
LAW Leg read_path(int passed, Agent agent, Point position, const Point *points, int point_count,
                  bool loop, float waypoint_radius)
{
    int index = waypoint_index(passed, point_count, loop);
    int previous = waypoint_index(passed > 0 ? passed - 1 : 0, point_count, loop);
    Vec2 waypoint = offset_to(points[index], position);
    bool is_last = point_count == 1 || (!loop && index == point_count - 1);

    float stop = is_last ? most(0.1f * waypoint_radius, 1e-5f) : 0.0f;

    Vec2 corner = waypoint;
    Vec2 incoming = unit(corner);
    float distance = length(corner);
    float stopping_time = 0.5f * agent.max_speed / path_deceleration(agent) + agent.dt;
    float room = agent.max_speed * stopping_time + stop;
    int stride = 1;
    for (int look = 0; look < 18; look++) {
        if (distance - waypoint_radius >= room) {
            break;
        }
        if (is_last || (!loop && index == point_count - 1)) {
            room = least(room, distance);
            break;
        }
        index = waypoint_index(index + stride, point_count, loop);
        Vec2 next = offset_to(points[index], position);
        Vec2 outgoing = pick(is_zero(sub(next, corner)), incoming, unit(sub(next, corner)));
        float to_corner = most(distance - 0.5f * waypoint_radius, 0.0f);
        room = least(room, to_corner + corner_room(agent, incoming, outgoing, waypoint_radius));
        distance = distance + length(sub(next, corner));
        corner = next;
        incoming = outgoing;
        stride = look == 0 ? 1 : stride * 2;
    }

    return (Leg){offset_to(points[previous], position), waypoint, room, stop};
}

// Aims a little way down the leg, which draws the agent back onto it, and brakes for what is ahead.
LAW Desire follow_leg(Agent agent, Leg leg, float speed, float weight, float waypoint_radius)
{
    float cruise = least(speed * least(weight, 1.0f), agent.max_speed);
    float deceleration = path_deceleration(agent);
    float lead = waypoint_radius + cruise * (closing_time(agent) + 0.25f * cruise / deceleration);
    Vec2 along = sub(leg.to, leg.from);
    float leg_length = most(length(along), TINY);
    float covered = most(-dot(leg.from, along) / leg_length, 0.0f);
    Vec2 aim = sub(leg.to, scale(along, saturate(1.0f - (covered + lead) / leg_length)));

    float distance = length(leg.to);
    float braking = stopping_speed(leg.room - 0.5f * leg.stop, deceleration, agent.dt);
    float cornering = cornering_speed(agent, aim, 2.0f * waypoint_radius + agent.radius);
    float speed_limit = least(least(braking, cornering), curving_speed(agent, leg.to));
    Vec2 desired_velocity = resize(aim, distance > leg.stop ? speed : 0.0f);
    float haste = homing_haste(agent, length(aim), cruise);
    return (Desire){desired_velocity, 1.0f, aim, distance, speed_limit, haste, 0.0f};
}

LAW Desire follow_path(int memory, Agent agent, Point position, const Point *points,
                       int point_count, bool loop, float speed, float weight, float waypoint_radius)
{
    Leg leg = read_path(memory, agent, position, points, point_count, loop, waypoint_radius);
    return follow_leg(agent, leg, speed, weight, waypoint_radius);
}
