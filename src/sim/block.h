// A few hundred agents of one group, deciding together.
#pragma once

#include "laws/blend.h"
#include "routes/sight.h"
#include "sim/state.h"
#include "sim/wide.h"

/// Without detail, only a desire's or blend's velocity and its urgency or share are kept.
enum { PLAIN_PARTS = 3, MAX_MEMORY_PARTS = 8 };

DEFINE_COLUMNS(Desire, desire)
DEFINE_COLUMNS(Blend, blend)
DEFINE_COLUMNS(Vec2, vec2)

/// Each agent's target.
typedef struct {
    float x[BLOCK], y[BLOCK]; ///< Offsets.
    float vx[BLOCK], vy[BLOCK];
    float facing_x[BLOCK], facing_y[BLOCK]; ///< Not for a plain law.
} TargetColumns;

struct Block {
    _Alignas(64) TargetColumns targets[2];
    float desires[PARTS(Desire) * BLOCK]; ///< Of the behavior in hand.
    float tier[PARTS(Blend) * BLOCK];     ///< The sum of its priority so far.
    float blend[PARTS(Blend) * BLOCK];    ///< The outcome of the priorities below.
    float tallies[MAX_TALLY_PARTS * BLOCK];
    float spare_memory[MAX_MEMORY_PARTS * BLOCK];
    float former_vx[BLOCK], former_vy[BLOCK]; ///< From before the move.
    float
        routed[BLOCK]; ///< With detail: the greatest urgency so far of behaviors that take routes.
    Sighting sightings[BLOCK]; ///< Of the behavior in hand, if it has a sight radius.
    int ids[BLOCK];
    Other target_bodies[2]; ///< What is the same for the whole block: max_speed and radius.

    const World *world;
    const GroupState *state;
    Agents agents;
    int first;         ///< The index of the first agent in its group, unless they are listed.
    const int *listed; ///< Copies of chosen agents decide without changing anything.
    bool is_detailed;
};

/// A behavior's memory for the agents of a block.
typedef struct {
    float *columns;
    ptrdiff_t stride;
} MemoryColumns;

static inline int block_agent(const Block *block, int i)
{
    return block->listed ? block->listed[i] : block->first + i;
}

/// The group's body, with the motion of one agent.
LAW Agent agent_at(Agent body, const Agents *agents, int i)
{
    body.velocity = vec2(agents->vx[i], agents->vy[i]);
    body.heading = unit(facing_at(agents, i));
    return body;
}

LAW Agent with_id(Agent agent, int id)
{
    agent.id = id;
    return agent;
}

LAW Other target_at(Other common, const TargetColumns *columns, int i)
{
    common.offset = vec2(columns->x[i], columns->y[i]);
    common.velocity = vec2(columns->vx[i], columns->vy[i]);
    return common;
}

/// Fills in a task's targets.
void block_gather(Block *block, const Task *task);
MemoryColumns block_memory(Block *block, const Task *task);

/// Sees a task's desires before they are blended in.
typedef void (*TaskObserver)(const Block *block, const Task *task, void *data);

/// Runs every task, and leaves the outcome in `blend`. The observer may be NULL.
void block_decide(Block *block, TaskObserver observer, void *data);
