// Runs a block's behaviors in order of priority, and blends their desires.
#include "sim/navigation.h"

LAW void blend_loop(Block *block, float weight, int parts, bool starts_tier, bool ends_tier)
{
    const float max_speed = block->state->plan.body.max_speed;
    const int count = block->agents.count,
              desire_parts = parts == PLAIN_PARTS ? parts : PARTS(Desire);
    EACH (i, count) {
        Desire desire = load_desire(block->desires + i, BLOCK, desire_parts, (Desire){0});
        Blend tier = load_blend(block->tier + i, BLOCK, starts_tier ? 0 : parts, empty_blend());
        Blend below = load_blend(block->blend + i, BLOCK, parts, empty_blend());
        tier = blend_in(tier, desire, weight);
        if (ends_tier)
            store_blend(block->blend + i, BLOCK, parts,
                        blend_over(below, tier, max_speed * block->factors[i]));
        else
            store_blend(block->tier + i, BLOCK, parts, tier);
    }
}

// Each call has constant options, so each gets a loop of its own.
LAW void blend_parts(Block *block, float weight, int parts, bool starts_tier, bool ends_tier)
{
    if (starts_tier && ends_tier)
        blend_loop(block, weight, parts, true, true);
    else if (starts_tier)
        blend_loop(block, weight, parts, true, false);
    else if (ends_tier)
        blend_loop(block, weight, parts, false, true);
    else
        blend_loop(block, weight, parts, false, false);
}

WIDE static void blend_desires(Block *block, const Task *task, bool starts_tier)
{
    if (block->is_detailed)
        blend_parts(block, task->tuning.weight, PARTS(Blend), starts_tier, task->ends_tier);
    else
        blend_parts(block, task->tuning.weight, PLAIN_PARTS, starts_tier, task->ends_tier);
}

WIDE static void clear_blend(Block *block)
{
    const int count = block->agents.count;
    if (block->is_detailed) {
        EACH (i, count)
            put_blend(block->blend + i, BLOCK, empty_blend());
    } else {
        EACH (i, count)
            store_blend(block->blend + i, BLOCK, PLAIN_PARTS, empty_blend());
    }
}

WIDE static void silence_inactive(Block *block, unsigned states)
{
    float *urgencies = block->desires + offsetof(Desire, urgency) / sizeof(float) * BLOCK;
    const int count = block->agents.count;
    EACH (i, count)
        urgencies[i] = block->state_bits[i] & states ? urgencies[i] : 0;
}

void block_decide(Block *block, TaskObserver observer, void *data)
{
    const Plan *plan = &block->state->plan;
    block->target_bodies[0] = block->target_bodies[1] = (Other){0};
    clear_blend(block);
    if (plan->is_detailed)
        memset(block->routed, 0, block->agents.count * sizeof(float));
    for (int i = 0; i < plan->n_tasks; i++) {
        const Task *task = &plan->tasks[i];
        block_gather(block, task);
        block_look(block, task);
        task->law->steer(block, task);
        if (task->behavior->states != 0)
            silence_inactive(block, task->behavior->states);
        block_navigate(block, task);
        if (observer)
            observer(block, task, data);
        blend_desires(block, task, i == 0 || task[-1].ends_tier);
    }
}
