// Loops that run a law for every agent of a block.
#pragma once

#include "sim/block.h"
#include "sim/law-calls.h"
#include "sim/transpose.h"

/// Where a loop finds its laws' inputs. It is a copy, so that no store in the loop can change it.
typedef struct {
    const Block *block;
    Other target_bodies[2];
    Vec2 keys;
    MemoryColumns memory;
    bool is_detailed;
} Inputs;

LAW Inputs inputs_of(Block *block, const Task *task)
{
    return (Inputs){block,
                    {block->target_bodies[0], block->target_bodies[1]},
                    block->world->keys,
                    block_memory(block, task)};
}

LAW Other nth_target(Inputs in, int which, int i)
{
    const TargetColumns *columns = &in.block->targets[which];
    Other target = target_at(in.target_bodies[which], columns, i);
    target.heading = unit(vec2(columns->facing_x[i], columns->facing_y[i]));
    return target;
}

LAW Other target_input(Inputs in, int i)
{
    return nth_target(in, 0, i);
}

LAW Other other_input(Inputs in, int i)
{
    return nth_target(in, 1, i);
}

LAW Blend intent_input(Inputs in, int i)
{
    int parts = in.is_detailed ? PARTS(Blend) : PLAIN_PARTS;
    return load_blend(in.block->blend + i, BLOCK, parts, empty_blend());
}

LAW Vec2 input_input(Inputs in, int i)
{
    return in.keys;
}

LAW Vec2 home_input(Inputs in, int i)
{
    return vec2_at(in.block->homes + i, BLOCK);
}

LAW bool entered_input(Inputs in, int i)
{
    return in.block->entered[i];
}

/// Copies the sums over each agent's neighbors, and its number, into the block.
LAW void gather_tallies(Block *block, const Task *task, int parts)
{
    const int per_trial = block->agents.per_trial, stride = task->query->loop->parts;
    const float *tallies = task->query->tallies + (ptrdiff_t)task->law->term * parts;
    const int count = block->agents.count, first = block->first;
    for (int i = 0; i < count; i += QUAD) {
        const float *records[QUAD];
        UNROLLED for (int k = 0; k < QUAD; k++) records[k] =
            tallies + (size_t)block_agent(block, MIN(i + k, count - 1)) * stride;
        records_to_columns(block->tallies + i, BLOCK, records, parts);
    }
    if (!block->listed && first + count <= per_trial) {
        EACH (i, count)
            block->ids[i] = first + i;
    } else {
        for (int i = 0; i < count; i++)
            block->ids[i] = block_agent(block, i) % per_trial;
    }
}

/// Runs a statement for each agent `i`, with `in`, `agent` and `tuning` at hand. The plain loop is
/// told that the options which need detail are off, so it does not pay for them.
#define EACH_AGENT(block, task, inputs, statement)                                               \
    do {                                                                                         \
        const Agents agents = (block)->agents;                                                   \
        Agent body = (block)->state->plan.body;                                                  \
        Tuning common = (task)->tuning;                                                          \
        Inputs in = (inputs);                                                                    \
        if ((block)->is_detailed) {                                                              \
            in.is_detailed = true;                                                               \
            EACH (i, agents.count) {                                                             \
                Agent agent =                                                                    \
                    with_id(agent_at(varied_body(body, block, i), &agents, i), (block)->ids[i]); \
                Tuning tuning = varied_tuning(common, block, i);                                 \
                statement;                                                                       \
            }                                                                                    \
            break;                                                                               \
        }                                                                                        \
        in.is_detailed = false;                                                                  \
        body.max_turn_rate = common.sight_radius = 0;                                            \
        EACH (i, agents.count) {                                                                 \
            Agent agent = with_id(agent_at(body, &agents, i), (block)->ids[i]);                  \
            Tuning tuning = common;                                                              \
            statement;                                                                           \
        }                                                                                        \
    } while (0)

/// The same, keeping the desire of an expression.
#define STEER_EACH(block, task, inputs, desire)          \
    EACH_AGENT(block, task, inputs,                      \
               store_desire((block)->desires + i, BLOCK, \
                            in.is_detailed ? PARTS(Desire) : PLAIN_PARTS, desire))

/// Defines the loop and the descriptor NAME_law from a law's signature. Further members follow.
#define DEFINE_BEHAVIOR(name, ...)                                                  \
    DEFINE_CALL_##name G_STATIC_ASSERT(MEMORY_PARTS_##name <= MAX_MEMORY_PARTS);    \
    WIDE(void, steer_##name, (Block *, block), (const Task *, task))                \
    {                                                                               \
        if (TALLY_PARTS_##name > 0)                                                 \
            gather_tallies(block, task, TALLY_PARTS_##name);                        \
        const Inputs inputs = inputs_of(block, task);                               \
        if (MEMORY_PARTS_##name > 0)                                                \
            EACH_AGENT(block, task, inputs, remember_##name(in, i, agent, tuning)); \
        STEER_EACH(block, task, inputs, call_##name(in, i, agent, tuning));         \
    }                                                                               \
    const Descriptor name##_law = {steer_##name, INPUTS_##name, MEMORY_PARTS_##name, __VA_ARGS__};
