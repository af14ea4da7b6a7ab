// Copies what a behavior reads into the block's own arrays, so that its loop has no lookups.
#include "laws/flocking.h"
#include "sim/block.h"

// Defines a loop that sights, for each agent i, the target at an index.
#define DEFINE_SIGHTING(name, index)                                               \
    WIDE static void name(Sight *sight, const Agents *seekers, const Agents *seen, \
                          const int *indices, bool with_facing)                    \
    {                                                                              \
        const Agents agents = *seekers, targets = *seen;                           \
        EACH (i, agents.count) {                                                   \
            Vec2 offset = offset_to((Point){targets.x[index], targets.y[index]},   \
                                    (Point){agents.x[i], agents.y[i]});            \
            sight->x[i] = offset.x;                                                \
            sight->y[i] = offset.y;                                                \
            sight->vx[i] = targets.vx[index];                                      \
            sight->vy[i] = targets.vy[index];                                      \
        }                                                                          \
        const int n_facings = with_facing ? agents.count : 0;                      \
        EACH (i, n_facings) {                                                      \
            Vec2 facing = facing_at(&targets, index);                              \
            sight->facing_x[i] = facing.x;                                         \
            sight->facing_y[i] = facing.y;                                         \
        }                                                                          \
    }

DEFINE_SIGHTING(sight_the_same, 0)
DEFINE_SIGHTING(sight_in_step, i)
DEFINE_SIGHTING(sight_listed, indices[i])

static void gather_targets(Block *block, const Quarry *quarry, int which, bool with_facing)
{
    Sight *sight = &block->sights[which];
    if (quarry->point) {
        Point point = *quarry->point;
        float zero = 0, one = 1;
        Agents standing = {1, 1, &point.x, &point.y, &zero, &zero, &one, &zero};
        block->targets[which] = (Other){0};
        sight_the_same(sight, &block->agents, &standing, NULL, with_facing);
        return;
    }

    const Herd *watched = &block->world->herds[quarry->group];
    const Agents *seen =
        history_frame(&watched->history, block->world->steps - block->herd->plan.delay);
    block->targets[which] =
        (Other){.max_speed = watched->plan.body.max_speed, .radius = watched->plan.body.radius};
    if (seen->count == 1) {
        sight_the_same(sight, &block->agents, seen, NULL, with_facing);
    } else if (!quarry->lookout && !block->listed && block->agents.per_trial == 1) {
        Agents partners = agents_slice(seen, block->first, block->agents.count);
        sight_in_step(sight, &block->agents, &partners, NULL, with_facing);
    } else {
        for (int i = 0; i < block->agents.count; i++) {
            int agent = block_agent(block, i);
            block->ids[i] =
                quarry->lookout ? quarry->lookout->nearest[agent] : agent / block->agents.per_trial;
        }
        sight_listed(sight, &block->agents, seen, block->ids, with_facing);
    }
}

LAW void gather_tallies(Block *block, const Watch *watch, int first_part, int parts)
{
    int per_trial = block->agents.per_trial;
    for (int i = 0; i < block->agents.count; i++) {
        int agent = block_agent(block, i);
        const float *tally = watch->tallies + (size_t)agent * watch->parts + first_part;
        UNROLLED for (int part = 0; part < parts; part++) block->tallies[part * BLOCK + i] =
            tally[part];
        block->ids[i] = agent < per_trial ? agent : agent % per_trial;
    }
}

void block_gather(Block *block, const Task *task)
{
    BehaviorType type = task->behavior->type;
    for (int i = 0; i < task->n_quarries; i++)
        gather_targets(block, &task->quarries[i], i, type == BEHAVIOR_OFFSET_PURSUIT);
    if (type == BEHAVIOR_AVOID_AGENTS)
        gather_tallies(block, task->watch, 0, PARTS(Traffic));
    else if (task->watch)
        gather_tallies(block, task->watch, ((int)type - BEHAVIOR_SEPARATION) * PARTS(Tally),
                       PARTS(Tally));
}

Recall block_recall(Block *block, const Task *task)
{
    float *columns = block->herd->memories[task->index].columns;
    ptrdiff_t stride = block->herd->agents.count;
    if (!block->listed)
        return (Recall){columns + block->first, stride};
    for (int part = 0; part < memory_parts(task->behavior->type); part++)
        for (int i = 0; i < block->agents.count; i++)
            block->spare_memory[part * BLOCK + i] = columns[part * stride + block->listed[i]];
    return (Recall){block->spare_memory, BLOCK};
}
