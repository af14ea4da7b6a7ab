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

WIDE(void, blend_desires, (Block *, block), (const Task *, task), (bool, starts_tier))
{
    if (block->is_detailed)
        blend_parts(block, task->tuning.weight, PARTS(Blend), starts_tier, task->ends_tier);
    else
        blend_parts(block, task->tuning.weight, PLAIN_PARTS, starts_tier, task->ends_tier);
}

WIDE(void, clear_blend, (Block *, block))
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

WIDE(void, silence_inactive, (Block *, block), (unsigned, states))
{
    float *urgencies = block->desires + offsetof(Desire, urgency) / sizeof(float) * BLOCK;
    const int count = block->agents.count;
    EACH (i, count)
        urgencies[i] = block->state_bits[i] & states ? urgencies[i] : 0;
}

WIDE(void, add_limits, (Block *, block), (const Task *, task))
{
    const int count = block->agents.count;
    for (int i = 0; i < count && task->behavior->states != 0; i++)
        if (!block_acts(block, task, i))
            put_limits(block->tallies + i, BLOCK, no_limits());
    if (block->has_limits) {
        EACH (i, count)
            put_limits(block->limits + i, BLOCK,
                       merge_limits(limits_at(block->limits + i, BLOCK),
                                    limits_at(block->tallies + i, BLOCK)));
    } else {
        EACH (i, count)
            put_limits(block->limits + i, BLOCK, limits_at(block->tallies + i, BLOCK));
    }
    block->has_limits = true;
}

LAW void keep_clear_loop(Block *block, bool turns)
{
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    EACH (i, agents.count) {
        Agent agent = agent_at(varied_body(body, block, i), &agents, i);
        Blend intent = blend_at(block->blend + i, BLOCK);
        Limits limits = limits_at(block->limits + i, BLOCK);
        Blend solved = turns ? keep_clear_in_arc(intent, limits, agent)
                             : keep_clear_freely(intent, limits, agent);
        // As in keep_clear(). Only in an arc does a solve without limits change anything.
        bool is_solved = !turns || has_limits(limits);
        solved.velocity = pick(is_solved, solved.velocity, intent.velocity);
        solved.speed_limit = is_solved ? solved.speed_limit : intent.speed_limit;
        put_blend(block->blend + i, BLOCK, solved);
    }
}

WIDE(void, keep_all_clear, (Block *, block))
{
    if (block->state->plan.body.max_turn_rate > 0)
        keep_clear_loop(block, true);
    else
        keep_clear_loop(block, false);
}

// The last avoidance is shown as asking for all that the solve made of the blend below it.
static void show_solve(Block *block, const float *below)
{
    for (int i = 0; i < block->agents.count; i++) {
        Blend solved = blend_at(block->blend + i, BLOCK);
        Vec2 aim = desire_at(block->desires + i, BLOCK).aim;
        put_desire(
            block->desires + i, BLOCK,
            amend(block->state->plan.body, blend_at(below + i, BLOCK), solved.velocity, aim));
    }
}

static void finish_avoidance(Block *block, const Task *task, TaskObserver observer, void *data)
{
    float below[PARTS(Blend) * BLOCK];
    if (observer)
        memcpy(below, block->blend, sizeof below);
    blend_desires(block, task, true);
    if (block->has_limits)
        keep_all_clear(block);
    if (observer) {
        show_solve(block, below);
        observer(block, task, data);
    }
}

void block_decide(Block *block, TaskObserver observer, void *data)
{
    const Plan *plan = &block->state->plan;
    block->target_bodies[0] = block->target_bodies[1] = (Other){0};
    block->has_limits = false;
    clear_blend(block);
    if (plan->is_detailed)
        block_clear_routes(block);
    for (int i = 0; i < plan->n_tasks; i++) {
        const Task *task = &plan->tasks[i];
        block_gather(block, task);
        block_look(block, task);
        task->law->steer(block, task);
        if (task->behavior->states != 0)
            silence_inactive(block, task->behavior->states);
        block_navigate(block, task);
        if (task->law->limit && task->tuning.weight > 0 && task->law->limit(block, task))
            add_limits(block, task);
        if (task->law->limit && (i + 1 == plan->n_tasks || !task[1].law->limit)) {
            finish_avoidance(block, task, observer, data);
            continue;
        }
        if (observer)
            observer(block, task, data);
        blend_desires(block, task, i == 0 || task[-1].ends_tier);
    }
}
