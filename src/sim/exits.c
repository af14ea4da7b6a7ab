// Tests each agent's exits at the start of a step, and takes the first that holds.
#include "laws/states.h"
#include "routes/sight.h"
#include "sim/block.h"

LAW void sense_loop(const Block *block, const PlannedExit *planned, int when, int *sensed)
{
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    const Other target_body = block->target_bodies[0];
    const float distance = (float)planned->exit->distance, cosine = block->state->plan.view_cosine;
    EACH (i, agents.count) {
        Other target = target_at(target_body, &block->targets[0], i);
        Vec2 facing = vec2_at(block->facing + i, BLOCK);
        sensed[i] = exit_senses(when, agent_at(body, &agents, i), target,
                                is_in_view(target.offset, facing, cosine), false, distance);
    }
}

// Each call has a constant condition, so each gets a loop of its own.
WIDE(void, sense_target, (const Block *, block), (const PlannedExit *, planned), (int *, sensed))
{
    Condition when = planned->exit->when;
    if (when == WHEN_NEAR)
        sense_loop(block, planned, WHEN_NEAR, sensed);
    else if (when == WHEN_FAR)
        sense_loop(block, planned, WHEN_FAR, sensed);
    else if (when == WHEN_TOUCHES)
        sense_loop(block, planned, WHEN_TOUCHES, sensed);
    else
        sense_loop(block, planned, WHEN_SEES, sensed);
}

static void sense(Block *block, const PlannedExit *planned, const int *states, int *sensed)
{
    const Exit *exit = planned->exit;
    const Agents *agents = &block->agents;
    if (!planned->has_target) {
        bool is_signaled = exit->signal && exit->signal == block->world->signal;
        int holds = exit_senses(exit->when, block->state->plan.body, nobody(), false, is_signaled,
                                (float)exit->distance);
        for (int i = 0; i < agents->count; i++)
            sensed[i] = holds;
        return;
    }
    block_gather_target(block, &planned->target, 0, false);
    sense_target(block, planned, sensed);
    const Solids *solids = block->world->solids;
    for (int i = 0;
         solids->n_of_obstacles > 0 && needs_line_of_sight(exit->when) && i < agents->count; i++)
        if (sensed[i] && states[i] == exit->state)
            sensed[i] =
                has_line_of_sight(&block->world->sight->grid, (Point){agents->x[i], agents->y[i]},
                                  vec2(block->targets[0].x[i], block->targets[0].y[i]));
}

LAW void test_loop(const Block *block, const Exit *exit, int when, const int *states,
                   const int *sensed, int *timers, int *next)
{
    const int *steps = states + block->state->agents.count;
    const int count = block->agents.count, from = exit->state, to = exit->to;
    const float dt = block->state->plan.body.dt, seconds = (float)exit->seconds;
    EACH (i, count) {
        // A timer starts over with each visit to its state.
        int unseen = when == WHEN_LOST && steps[i] > 1 ? timers[i] : steps[i];
        bool holds = exit_holds(when, sensed[i], (float)steps[i] * dt, (float)unseen * dt,
                                seconds * block->factors[i], dt);
        next[i] = (holds & (states[i] == from) & (next[i] < 0)) ? to : next[i];
        if (when == WHEN_LOST)
            timers[i] = sensed[i] ? 1 : MIN(unseen + 1, MOST_COUNTED_STEPS);
    }
}

WIDE(void, test_exit, (const Block *, block), (const Exit *, exit), (const int *, states),
     (const int *, sensed), (int *, timers), (int *, next))
{
    if (exit->when == WHEN_LOST)
        test_loop(block, exit, WHEN_LOST, states, sensed, timers, next);
    else if (exit->when == WHEN_AFTER)
        test_loop(block, exit, WHEN_AFTER, states, sensed, timers, next);
    else
        test_loop(block, exit, WHEN_NEAR, states, sensed, timers, next);
}

WIDE(unsigned, start_tests, (const int *, states), (int, count), (int *, next))
{
    unsigned occupied = 0;
    EACH (i, count) {
        occupied |= 1U << states[i];
        next[i] = -1;
    }
    return occupied;
}

WIDE(void, enter_states, (Block *, block), (int *, states), (const int *, next))
{
    int *steps = states + block->state->agents.count;
    const int count = block->agents.count;
    EACH (i, count) {
        states[i] = next[i] < 0 ? states[i] : next[i];
        block->entered[i] = next[i] >= 0;
        steps[i] = next[i] < 0 ? MIN(steps[i] + 1, MOST_COUNTED_STEPS) : 1;
        block->state_bits[i] = 1U << states[i];
    }
}

void block_take_exits(Block *block)
{
    const GroupState *group = block->state;
    if (!group->character.states)
        return;
    int *states = group->character.states + block->first, sensed[BLOCK], next[BLOCK];
    unsigned occupied = start_tests(states, block->agents.count, next);
    for (int e = 0; e < group->plan.n_exits; e++) {
        const PlannedExit *planned = &group->plan.exits[e];
        if (occupied >> planned->exit->state & 1) {
            sense(block, planned, states, sensed);
            test_exit(block, planned->exit, states, sensed,
                      states + (ptrdiff_t)planned->timer * group->agents.count, next);
        }
    }
    enter_states(block, states, next);
}

bool exits_may_hold(const GroupState *group)
{
    unsigned timed = 0;
    for (int e = 0; e < group->plan.n_exits; e++) {
        const Exit *exit = group->plan.exits[e].exit;
        timed |= (unsigned)(exit->when == WHEN_AFTER || exit->when == WHEN_LOST) << exit->state;
    }
    const int *states = group->character.states;
    for (int i = 0; states && i < group->agents.count; i++)
        if (timed >> states[i] & 1 || states[group->agents.count + i] <= 1)
            return true;
    return false;
}
