// A few hundred agents of one group, deciding together.
#pragma once

#include "laws/velocity-limits.h"
#include "routes/sight.h"
#include "sim/state.h"
#include "sim/wide.h"

/// Without detail, only a desire's or blend's velocity and its urgency or share are kept.
enum { PLAIN_PARTS = 3, MAX_MEMORY_PARTS = 8 };

DEFINE_COLUMNS(Desire, desire)
DEFINE_COLUMNS(Blend, blend)
DEFINE_COLUMNS(Limits, limits)
DEFINE_COLUMNS(Vec2, vec2)

/// Each agent's target.
typedef struct {
    float x[BLOCK], y[BLOCK]; ///< Offsets.
    float vx[BLOCK], vy[BLOCK];
    float facing_x[BLOCK], facing_y[BLOCK]; ///< Only for a law that reads them.
} TargetColumns;

struct Block {
    _Alignas(64) TargetColumns targets[2];
    float desires[PARTS(Desire) * BLOCK]; ///< Of the behavior in hand.
    float tier[PARTS(Blend) * BLOCK];     ///< The sum of its priority so far.
    float blend[PARTS(Blend) * BLOCK];    ///< The outcome of the priorities below.
    float limits[PARTS(Limits) * BLOCK];  ///< Of the avoidance so far.
    float tallies[MAX_TALLY_PARTS * BLOCK];
    float spare_memory[MAX_MEMORY_PARTS * BLOCK];
    float former_vx[BLOCK], former_vy[BLOCK]; ///< From before the move.
    float
        routed[BLOCK]; ///< With detail: the greatest urgency so far of behaviors that take routes.
    float courses[PARTS(Vec2) * BLOCK]; ///< See route_course(). Of the last that is urgent.
    float on_course[BLOCK];             ///< 1 for an agent that needs no wall limits.
    Sighting sightings[BLOCK];          ///< Of the behavior in hand, if it has a sight radius.
    int ids[BLOCK];

    // Each agent's character, as far as the group has one. See block_gather_characters().
    float factors[BLOCK]; ///< Of its variation.
    float homes[PARTS(Vec2) * BLOCK], facing[PARTS(Vec2) * BLOCK];
    unsigned state_bits[BLOCK];
    int entered[BLOCK]; ///< Its state begins with this step.

    Other target_bodies[2]; ///< What is the same for the whole block: max_speed and radius.

    const World *world;
    const GroupState *state;
    Agents agents;
    int first;         ///< The index of the first agent in its group, unless they are listed.
    const int *listed; ///< Copies of chosen agents decide without changing anything.
    bool is_detailed;
    bool has_limits; ///< Until some agent has one, `limits` is not filled in.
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

/// With detail, a body and a tuning at one agent's own pace. Neighbor terms take them as they are.
LAW Agent varied_body(Agent body, const Block *block, int i)
{
    body.max_speed *= block->factors[i];
    return body;
}

LAW Tuning varied_tuning(Tuning tuning, const Block *block, int i)
{
    tuning.speed *= block->factors[i];
    tuning.strafe *= block->factors[i];
    return tuning;
}

/// Whether a task acts in the state that an agent is in.
LAW bool block_acts(const Block *block, const Task *task, int i)
{
    return task->behavior->states == 0 || (task->behavior->states & block->state_bits[i]) != 0;
}

/// Readies a block for runs of up to `count` agents.
void block_init(Block *block, const World *world, const GroupState *state, bool is_detailed,
                int count);

/// Call first, for each run of agents.
void block_gather_characters(Block *block);

/// Changes the agents' states. It comes before they decide.
void block_take_exits(Block *block);

/// The target that each agent faces: that of the behavior with the least index.
typedef struct {
    int behaviors[BLOCK]; ///< MAX_BEHAVIORS for none.
    float offsets[PARTS(Vec2) * BLOCK];
} FacedTargets;

/// A TaskObserver that fills in FacedTargets.
void note_faced_target(const Block *block, const Task *task, void *data);
void block_turn_facing(const Block *block, const FacedTargets *faced);

void block_gather_target(Block *block, const TargetSource *source, int which, bool with_facing);

/// Fills in a task's targets.
void block_gather(Block *block, const Task *task);
MemoryColumns block_memory(Block *block, const Task *task);

/// Sees a task's desires before they are blended in.
typedef void (*TaskObserver)(const Block *block, const Task *task, void *data);

/// Runs every task, and leaves the outcome in `blend`. The observer may be NULL.
void block_decide(Block *block, TaskObserver observer, void *data);
