// Behaviors that hold a place which moves with others.
#pragma once

#include "laws/pace.h"

// What offset pursuit remembers of its leader. It starts as all zeros.
typedef struct {
    Vec2 heading;
    float spin; // Radians per second.
} SlotMemory;

LAW SlotMemory offset_pursuit_memory(SlotMemory memory, Agent agent, Other target)
{
    return (SlotMemory){target.heading, cross(memory.heading, target.heading) / agent.dt};
}

// Holds a slot at an offset (ahead, left) from the leader, and swings round with it as it turns.
LAW Desire offset_pursuit(SlotMemory memory, Agent agent, Other target, float speed, Vec2 offset)
{
    Vec2 arm = in_frame(target.heading, offset.x, offset.y * agent.up);
    Vec2 slot = add(target.offset, arm);
    Vec2 slot_velocity = add(target.velocity, sideways(arm, memory.spin));
    return going_to(slot, keep_pace(agent, slot, slot_velocity, speed), 1.0f);
}

// Holds the place midway between two others.
LAW Desire interpose(Agent agent, Other target, Other other, float speed)
{
    Vec2 midway = mix(target.offset, other.offset, 0.5f);
    Vec2 midway_velocity = mix(target.velocity, other.velocity, 0.5f);
    return going_to(midway, keep_pace(agent, midway, midway_velocity, speed), 1.0f);
}
