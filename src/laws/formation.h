// Behaviors that hold a place which moves with others.
#pragma once

#include "laws/pace.h"

// What offset pursuit remembers of its leader. It starts as all zeros.
typedef struct {
    Vec2 course;  // The leader's heading, less the shuffling of one that has all but stopped.
    Vec2 heading; // That of the formation, which follows the course.
    float spin;   // Radians per second.
} SlotMemory;

// Radians per second. It is the same for all, so that a formation keeps its shape.
static const float WHEELING_RATE = 0.8f;

// The formation turns with its leader as far as the follower can keep up. After a sharper turn it
// wheels round, and all pick the same side.
LAW SlotMemory offset_pursuit_memory(SlotMemory memory, Agent agent, Other target, float speed,
                                     Vec2 offset)
{
    float touching = agent.radius + target.radius;
    float pace = length(target.velocity);
    float trust = most(pace * (10.0f / most(target.max_speed, TINY)) - 1.0f,
                       pace * (agent.dt / most(touching, TINY)));
    bool is_new = is_zero(memory.heading);
    Vec2 course = mix(memory.course, target.heading, is_new ? 1.0f : saturate(trust));
    Vec2 wanted = unit(course);

    float keeping_up = (speed - 0.5f * pace) * (1.0f / most(length(offset), TINY));
    float in_line = saturate(8.0f * dot(memory.heading, wanted) - 6.8f);
    float rate = most(WHEELING_RATE, keeping_up * in_line);
    float angle = least(rate * agent.dt, 0.2f);
    Vec2 widest = vec2(1.0f - 0.5f * angle * angle, angle * (1.0f - 0.125f * angle * angle));
    float tie = dot(memory.heading, wanted) < 0.0f ? -1e-3f : 0.0f;
    float bearing = cross(memory.heading, wanted);
    float side = bearing * agent.up >= tie ? agent.up : -agent.up;
    bool is_within = is_new || least(dot(memory.heading, wanted), widest.y - fabsf(bearing)) > 0.0f;
    Vec2 heading = pick(is_within, wanted, in_frame(memory.heading, widest.x, widest.y * side));
    return (SlotMemory){course, heading, cross(memory.heading, heading) * (1.0f / agent.dt)};
}

// The offset of a place, turned as far as it takes to get past a circle on the way.
LAW Vec2 round_circle(Agent agent, Vec2 place, Vec2 center, float radius)
{
    float squared = most(dot(center, center), TINY);
    float ahead = dot(center, place);
    float aside = cross(center, place);
    float past = sqrtf(most(squared - radius * radius, 0.0f));
    float reach = length(place);
    bool is_blocked = least(ahead - past * reach, reach - past) > 0.0f;
    float side = aside * agent.up > -1e-3f * ahead ? agent.up : -agent.up;
    Vec2 tangent = in_frame(center, past, least(radius, sqrtf(squared)) * side);
    return pick(is_blocked, scale(tangent, reach / squared), place);
}

// The velocity furthest from `base` toward `wanted` that is within a speed, as `base` must be.
LAW Vec2 limit_from(Vec2 base, Vec2 wanted, float speed)
{
    Vec2 change = sub(wanted, base);
    float along = dot(base, change);
    float spare = speed * speed - dot(base, base);
    float root = sqrtf(most(along * along + spare * dot(change, change), 0.0f));
    return mix(base, wanted, least(spare / most(along + root, TINY), 1.0f));
}

// Holds a slot at an offset (ahead, left) from the leader. It goes round those further in to reach
// it, and keeps up with the leader first when it has not the speed for both.
LAW Desire offset_pursuit(SlotMemory memory, Agent agent, Other target, float speed, Vec2 offset)
{
    Vec2 arm = in_frame(memory.heading, offset.x, offset.y * agent.up);
    Vec2 slot = add(target.offset, arm);
    Vec2 way = round_circle(agent, slot, target.offset, 0.9f * length(offset));
    Vec2 slot_velocity = add(target.velocity, sideways(arm, memory.spin));
    Vec2 wanted = add(slot_velocity, closing_on(agent, way));
    return going_to(slot, limit_from(limit(target.velocity, 0.9f * speed), wanted, speed), 1.0f);
}

// Holds the place midway between two others.
LAW Desire interpose(Agent agent, Other target, Other other, float speed)
{
    Vec2 midway = mix(target.offset, other.offset, 0.5f);
    Vec2 midway_velocity = mix(target.velocity, other.velocity, 0.5f);
    return going_to(midway, keep_pace(agent, midway, midway_velocity, speed), 1.0f);
}
