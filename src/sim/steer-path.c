// Following a path. Each agent reads its own stretch of it; steering is then one vector loop.
#include "laws/path.h"
#include "sim/loop.h"

DEFINE_COLUMNS(Leg, leg)

WIDE(void, steer_follow_path, (Block *, block), (const Task *, task))
{
    const Inputs inputs = inputs_of(block, task);
    float *passed = inputs.memory.columns;
    const PointList *list = task->path->points;
    float legs[PARTS(Leg) * BLOCK], radius = task->tuning.waypoint_radius;
    bool loop = task->path->loop;
    for (int i = 0; i < block->agents.count; i++) {
        Agent agent = agent_at(varied_body(block->state->plan.body, block, i), &block->agents, i);
        Point position = {block->agents.x[i], block->agents.y[i]};
        int next = follow_path_memory((int)passed[i], agent, position, list->points, list->count,
                                      loop, radius);
        passed[i] = (float)next;
        Leg leg = read_path(next, agent, position, list->points, list->count, loop, radius);
        put_leg(legs + i, BLOCK, leg);
        // A route leads to the waypoint.
        block->targets[0].x[i] = leg.to.x;
        block->targets[0].y[i] = leg.to.y;
    }
    STEER_EACH(block, task, inputs,
               follow_leg(agent, leg_at(legs + i, BLOCK), tuning.speed, tuning.weight, radius));
}

const Descriptor follow_path_law = {steer_follow_path, INPUTS_follow_path, .memory_parts = 1};
