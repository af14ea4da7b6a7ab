// Copies what a behavior reads into the block's own arrays, so that its loop has no lookups.
#include "routes/wrapping.h"
#include "sim/block.h"

// Defines a loop that gathers, for each agent i, the target at an index.
#define DEFINE_GATHER(name, index)                                                           \
    WIDE static void name(TargetColumns *columns, const Agents *seekers, const Agents *seen, \
                          const int *indices, bool with_facing)                              \
    {                                                                                        \
        const Agents agents = *seekers, targets = *seen;                                     \
        EACH (i, agents.count) {                                                             \
            Vec2 offset = offset_to((Point){targets.x[index], targets.y[index]},             \
                                    (Point){agents.x[i], agents.y[i]});                      \
            columns->x[i] = offset.x;                                                        \
            columns->y[i] = offset.y;                                                        \
            columns->vx[i] = targets.vx[index];                                              \
            columns->vy[i] = targets.vy[index];                                              \
        }                                                                                    \
        const int n_facings = with_facing ? agents.count : 0;                                \
        EACH (i, n_facings) {                                                                \
            Vec2 facing = facing_at(&targets, index);                                        \
            columns->facing_x[i] = facing.x;                                                 \
            columns->facing_y[i] = facing.y;                                                 \
        }                                                                                    \
    }

DEFINE_GATHER(gather_the_same, 0)
DEFINE_GATHER(gather_in_step, i)
DEFINE_GATHER(gather_listed, indices[i])

static void gather_targets(Block *block, const TargetSource *source, int which, bool with_facing)
{
    TargetColumns *columns = &block->targets[which];
    if (source->point) {
        Point point = *source->point;
        float zero = 0, one = 1;
        Agents standing = {1, 1, &point.x, &point.y, &zero, &zero, &one, &zero};
        block->target_bodies[which] = (Other){0};
        gather_the_same(columns, &block->agents, &standing, NULL, with_facing);
        return;
    }

    const GroupState *watched = &block->world->groups[source->group];
    const Agents *seen =
        history_frame(&watched->history, block->world->steps - block->state->plan.delay);
    block->target_bodies[which] =
        (Other){.max_speed = watched->plan.body.max_speed, .radius = watched->plan.body.radius};
    if (seen->count == 1) {
        gather_the_same(columns, &block->agents, seen, NULL, with_facing);
    } else if (!source->search && !block->listed && block->agents.per_trial == 1) {
        Agents partners = agents_slice(seen, block->first, block->agents.count);
        gather_in_step(columns, &block->agents, &partners, NULL, with_facing);
    } else {
        for (int i = 0; i < block->agents.count; i++) {
            int agent = block_agent(block, i);
            block->ids[i] =
                source->search ? source->search->nearest[agent] : agent / block->agents.per_trial;
        }
        gather_listed(columns, &block->agents, seen, block->ids, with_facing);
    }
}

WIDE static void take_shorter_ways(TargetColumns *columns, int count, Vec2 period)
{
    EACH (i, count) {
        Vec2 offset = shortest_offset(vec2(columns->x[i], columns->y[i]), period);
        columns->x[i] = offset.x;
        columns->y[i] = offset.y;
    }
}

void block_gather(Block *block, const Task *task)
{
    Vec2 period = solids_period(block->world->solids);
    for (int i = 0; i < task->n_targets; i++) {
        gather_targets(block, &task->targets[i], i, !task->law->is_plain);
        if (period.x > 0)
            take_shorter_ways(&block->targets[i], block->agents.count, period);
    }
}

MemoryColumns block_memory(Block *block, const Task *task)
{
    float *columns = block->state->memories[task->index].columns;
    ptrdiff_t stride = block->state->agents.count;
    if (!columns)
        return (MemoryColumns){0};
    if (!block->listed)
        return (MemoryColumns){columns + block->first, stride};
    for (int part = 0; part < task->law->memory_parts; part++)
        for (int i = 0; i < block->agents.count; i++)
            block->spare_memory[part * BLOCK + i] = columns[part * stride + block->listed[i]];
    return (MemoryColumns){block->spare_memory, BLOCK};
}
