// Wander. A group shares one clock, and draws random numbers only when that starts a new beat.
#include "laws/wander.h"
#include "sim/loop.h"

// The part of the memory that differs by agent.
typedef struct {
    Vec2 course;
    float bend, next_bend, homing;
} OwnWander;

DEFINE_COLUMNS(OwnWander, own_wander)

G_STATIC_ASSERT(PARTS(OwnWander) <= MAX_MEMORY_PARTS);

LAW WanderMemory wander_at(MemoryColumns memory, int i, WanderMemory clock)
{
    OwnWander own = own_wander_at(memory.columns + i, memory.stride);

    return (WanderMemory){clock.phase, clock.beat, own.course, own.bend, own.next_bend, own.homing};
}

LAW void put_wander(MemoryColumns memory, int i, WanderMemory state)
{
    put_own_wander(memory.columns + i, memory.stride,
                   (OwnWander){state.course, state.bend, state.next_bend, state.homing});
}

static void start_beat(Block *block, const Task *task, MemoryColumns memory, WanderMemory clock)
{
    for (int i = 0; i < block->agents.count; i++) {
        Agent agent = agent_at(block->state->plan.body, &block->agents, i);
        int index = block_agent(block, i), trial = index / block->agents.per_trial;
        agent.id = index - trial * block->agents.per_trial;
        WanderMemory next = keep_wandering(
            wander_at(memory, i, clock), agent, trial_seed(block->world->scene, trial),
            task->tuning.pattern, task->tuning.turn_rate, task->tuning.turn_time);
        put_wander(memory, i, next);
    }
}

WIDE(void, roam, (const Block *, block), (const Task *, task), (Inputs, in))
{
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    const Tuning common = task->tuning;
    const WanderMemory clock = task->next_clock;
    EACH (i, agents.count) {
        Tuning tuning = varied_tuning(common, block, i);
        put_wander(in.memory, i,
                   keep_near_home(wander_at(in.memory, i, clock),
                                  agent_at(varied_body(body, block, i), &agents, i),
                                  home_input(in, i), tuning.speed, tuning.turn_rate,
                                  tuning.turn_time, tuning.roam_radius));
    }
}

WIDE(void, steer_wander, (Block *, block), (const Task *, task))
{
    const Inputs inputs = inputs_of(block, task);
    const WanderMemory clock = task->next_clock;
    if (clock.beat != task->clock->beat)
        start_beat(block, task, inputs.memory, *task->clock);
    if (task->tuning.roam_radius > 0)
        roam(block, task, inputs);
    STEER_EACH(block, task, inputs,
               wander(wander_at(in.memory, i, clock), agent, tuning.speed, tuning.turn_rate,
                      tuning.turn_time, tuning.roam_radius));
}

static void advance_clock(Task *task, Agent body)
{
    task->next_clock = keep_wandering(*task->clock, body, 0, 0, 0, task->tuning.turn_time);
}

const Descriptor wander_law = {steer_wander, INPUTS_wander, PARTS(OwnWander), .is_plain = true,
                               .advance_clock = advance_clock};
