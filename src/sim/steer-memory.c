// The loops of behaviors that remember something from step to step.
#include "laws/formation.h"
#include "laws/path.h"
#include "sim/block.h"

// The part of a Ramble that differs by agent.
typedef struct {
    Vec2 course;
    float bend, next_bend;

} OwnRamble;

DEFINE_COLUMNS(OwnRamble, own_ramble)
DEFINE_COLUMNS(Swing, swing)
DEFINE_COLUMNS(Leg, leg)

G_STATIC_ASSERT(PARTS(OwnRamble) <= MAX_MEMORY_PARTS);

int memory_parts(BehaviorType type)
{
    switch (type) {
    case BEHAVIOR_WANDER:
        return PARTS(OwnRamble);
    case BEHAVIOR_OFFSET_PURSUIT:
        return PARTS(Swing);
    case BEHAVIOR_FOLLOW_PATH:
    case BEHAVIOR_AVOID_AGENTS:
        return 1;
    default:
        return 0;
    }
}

LAW Ramble ramble_at(Recall recall, int i, Ramble clock)
{
    OwnRamble own = own_ramble_at(recall.columns + i, recall.stride);

    return (Ramble){clock.phase, clock.beat, own.course, own.bend, own.next_bend};
}

static void start_beat(Block *block, const Task *task, Recall recall, Ramble clock)
{
    for (int i = 0; i < block->agents.count; i++) {
        Agent agent = agent_at(block->herd->plan.body, &block->agents, i);
        int index = block_agent(block, i), trial = index / block->agents.per_trial;
        agent.id = index - trial * block->agents.per_trial;
        Ramble next = wander_memory(ramble_at(recall, i, clock), agent,
                                    trial_seed(block->world->scene, trial), task->tuning.pattern,
                                    task->tuning.turn_rate, task->tuning.turn_time);
        put_own_ramble(recall.columns + i, recall.stride,
                       (OwnRamble){next.course, next.bend, next.next_bend});
    }
}

WIDE static void follow_rambles(Block *block, const Task *task, Recall recall)
{
    const Ramble clock = task->next_clock;
    STEER_EACH(block, task,
               wander(ramble_at(recall, i, clock), agent, tuning.speed, tuning.turn_rate,
                      tuning.turn_time));
}

void steer_wander(Block *block, const Task *task)
{
    Recall recall = block_recall(block, task);
    Ramble clock = block->herd->memories[task->index].clock;
    if (task->next_clock.beat != clock.beat)
        start_beat(block, task, recall, clock);
    follow_rambles(block, task, recall);
}

LAW Desire hold_slot(Agent agent, const Sight *sight, Recall recall, int i, Tuning tuning)
{
    Other leader = target_at((Other){0}, sight, i);
    leader.heading = unit(vec2(sight->facing_x[i], sight->facing_y[i]));
    Swing swing = offset_pursuit_memory(swing_at(recall.columns + i, recall.stride), agent, leader);
    put_swing(recall.columns + i, recall.stride, swing);
    return offset_pursuit(swing, agent, leader, tuning.speed, tuning.offset);
}

WIDE static void hold_slots(Block *block, const Task *task, Recall recall)
{
    STEER_EACH(block, task, hold_slot(agent, &block->sights[0], recall, i, tuning));
}

void steer_offset_pursuit(Block *block, const Task *task)
{
    hold_slots(block, task, block_recall(block, task));
}

// Each agent reads its own stretch of the path; steering along the legs is then one vector loop.
WIDE static void follow_legs(Block *block, const Task *task, float *passed)
{
    const PointList *list = task->path->points;
    float legs[PARTS(Leg) * BLOCK], radius = task->tuning.waypoint_radius;
    bool loop = task->path->loop;
    for (int i = 0; i < block->agents.count; i++) {
        Agent agent = agent_at(block->herd->plan.body, &block->agents, i);
        Point position = {block->agents.x[i], block->agents.y[i]};
        int memory = follow_path_memory((int)passed[i], agent, position, list->points, list->count,
                                        loop, radius);
        passed[i] = (float)memory;
        put_leg(legs + i, BLOCK,
                read_path(memory, agent, position, list->points, list->count, loop, radius));
    }
    STEER_EACH(block, task,
               follow_leg(agent, leg_at(legs + i, BLOCK), tuning.speed, tuning.weight, radius));
}

void steer_follow_path(Block *block, const Task *task)
{
    follow_legs(block, task, block_recall(block, task).columns);
}

// The stages of avoid_agents(), one at a time: as one loop, they would wait on each other.
WIDE static void weave(Block *block, const Task *task, float *held_up)
{
    const Agents agents = block->agents;
    const Agent body = block->herd->plan.body;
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
    weave(block, task, block_recall(block, task).columns);
}
