// The loops of behaviors that remember something from step to step.
#include "laws/formation.h"
#include "laws/path.h"
#include "sim/block.h"

// The part of a WanderMemory that differs by agent.
typedef struct {
    Vec2 course;
    float bend, next_bend;

} OwnWander;

DEFINE_COLUMNS(OwnWander, own_wander)
DEFINE_COLUMNS(SlotMemory, slot_memory)
DEFINE_COLUMNS(Leg, leg)

G_STATIC_ASSERT(PARTS(OwnWander) <= MAX_MEMORY_PARTS);

int memory_parts(BehaviorType type)
{
    switch (type) {
    case BEHAVIOR_WANDER:
        return PARTS(OwnWander);
    case BEHAVIOR_OFFSET_PURSUIT:
        return PARTS(SlotMemory);
    case BEHAVIOR_FOLLOW_PATH:
    case BEHAVIOR_AVOID_AGENTS:
        return 1;
    default:
        return 0;
    }
}

LAW WanderMemory wander_at(MemoryColumns memory, int i, WanderMemory clock)
{
    OwnWander own = own_wander_at(memory.columns + i, memory.stride);

    return (WanderMemory){clock.phase, clock.beat, own.course, own.bend, own.next_bend};
}

static void start_beat(Block *block, const Task *task, MemoryColumns memory, WanderMemory clock)
{
    for (int i = 0; i < block->agents.count; i++) {
        Agent agent = agent_at(block->state->plan.body, &block->agents, i);
        int index = block_agent(block, i), trial = index / block->agents.per_trial;
        agent.id = index - trial * block->agents.per_trial;
        WanderMemory next = wander_memory(
            wander_at(memory, i, clock), agent, trial_seed(block->world->scene, trial),
            task->tuning.pattern, task->tuning.turn_rate, task->tuning.turn_time);
        put_own_wander(memory.columns + i, memory.stride,
                       (OwnWander){next.course, next.bend, next.next_bend});
    }
}

WIDE static void follow_courses(Block *block, const Task *task, MemoryColumns memory)
{
    const WanderMemory clock = task->next_clock;
    STEER_EACH(block, task,
               wander(wander_at(memory, i, clock), agent, tuning.speed, tuning.turn_rate,
                      tuning.turn_time));
}

void steer_wander(Block *block, const Task *task)
{
    MemoryColumns memory = block_memory(block, task);
    WanderMemory clock = block->state->memories[task->index].clock;
    if (task->next_clock.beat != clock.beat)
        start_beat(block, task, memory, clock);
    follow_courses(block, task, memory);
}

LAW Desire hold_slot(Agent agent, const TargetColumns *columns, MemoryColumns memory, int i,
                     Tuning tuning)
{
    Other leader = target_at((Other){0}, columns, i);
    leader.heading = unit(vec2(columns->facing_x[i], columns->facing_y[i]));
    SlotMemory swing =
        offset_pursuit_memory(slot_memory_at(memory.columns + i, memory.stride), agent, leader);
    put_slot_memory(memory.columns + i, memory.stride, swing);
    return offset_pursuit(swing, agent, leader, tuning.speed, tuning.offset);
}

WIDE static void hold_slots(Block *block, const Task *task, MemoryColumns memory)
{
    STEER_EACH(block, task, hold_slot(agent, &block->targets[0], memory, i, tuning));
}

void steer_offset_pursuit(Block *block, const Task *task)
{
    hold_slots(block, task, block_memory(block, task));
}

// Each agent reads its own stretch of the path; steering along the legs is then one vector loop.
WIDE static void follow_legs(Block *block, const Task *task, float *passed)
{
    const PointList *list = task->path->points;
    float legs[PARTS(Leg) * BLOCK], radius = task->tuning.waypoint_radius;
    bool loop = task->path->loop;
    for (int i = 0; i < block->agents.count; i++) {
        Agent agent = agent_at(block->state->plan.body, &block->agents, i);
        Point position = {block->agents.x[i], block->agents.y[i]};
        int next = follow_path_memory((int)passed[i], agent, position, list->points, list->count,
                                      loop, radius);
        passed[i] = (float)next;
        put_leg(legs + i, BLOCK,
                read_path(next, agent, position, list->points, list->count, loop, radius));
    }
    STEER_EACH(block, task,
               follow_leg(agent, leg_at(legs + i, BLOCK), tuning.speed, tuning.weight, radius));
}

void steer_follow_path(Block *block, const Task *task)
{
    follow_legs(block, task, block_memory(block, task).columns);
}

// The stages of avoid_agents(), one at a time: as one loop, they would wait on each other.
WIDE static void weave(Block *block, const Task *task, float *held_up)
{
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    const Tuning tuning = task->tuning;
    float wanted[PARTS(Vec2) * BLOCK];
    EACH (i, agents.count) {
        Agent agent = with_id(agent_at(body, &agents, i), block->ids[i]);
        Blend intent = blend_at(block->blend + i, BLOCK);
        held_up[i] = avoid_agents_memory(held_up[i], agent, intent);
        put_vec2(wanted + i, BLOCK,
                 step_aside(traffic_at(block->tallies + i, BLOCK), agent, intent, tuning.speed,
                            tuning.pattern));
    }
    EACH (i, agents.count)
        put_vec2(wanted + i, BLOCK,
                 edge_round(vec2_at(wanted + i, BLOCK), held_up[i],
                            traffic_at(block->tallies + i, BLOCK), body, tuning.speed));
    EACH (i, agents.count)
        put_vec2(wanted + i, BLOCK,
                 give_way(vec2_at(wanted + i, BLOCK), traffic_at(block->tallies + i, BLOCK), body));
    EACH (i, agents.count)
        put_desire(block->desires + i, BLOCK,
                   squeeze_through(vec2_at(wanted + i, BLOCK),
                                   traffic_at(block->tallies + i, BLOCK),
                                   agent_at(body, &agents, i), blend_at(block->blend + i, BLOCK)));
}

void steer_avoid_agents(Block *block, const Task *task)
{
    weave(block, task, block_memory(block, task).columns);
}
