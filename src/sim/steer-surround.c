// Surround. Its term needs each agent's target as well as the neighbor.
#include "laws/combat.h"
#include "sim/loop.h"
#include "sim/neighbor-batch.h"

DEFINE_COLUMNS(Encirclement, encirclement)

static float ring_range(Agent body, Tuning tuning, Agent other)
{
    return surround_range(body, tuning.distance);
}

WIDE(void, add_others, (NeighborBatch *, batch), (const GridEntry *, candidates), (int, count),
     (float, weight))
{
    const Task *task = batch->query->tasks[0];
    const GroupState *group = &batch->world->groups[batch->query->group];
    const Agent body = group->plan.body;
    const float distance = task->tuning.distance;
    float offsets[PARTS(Vec2) * BATCH] = {0};
    for (int i = 0; i < BATCH; i++) {
        int agent = batch->trial * group->agents.per_trial + (batch->id[i] & MEMBER_MASK);
        put_vec2(offsets + i, BATCH, target_offset(batch->world, group, &task->targets[0], agent));
    }
    for (int j = 0; j < count; j++) {
        GridEntry entry = candidates[j];
        EACH (i, BATCH) {
            Other target = {vec2_at(offsets + i, BATCH)};
            Other neighbor = batch_neighbor(batch, i, entry);
            put_encirclement(batch->sums + i, BATCH,
                             surround_term(encirclement_at(batch->sums + i, BATCH), body, target,
                                           neighbor, distance));
        }
    }
}

static void finish_others(NeighborBatch *batch)
{
    batch_write_sums(batch, PARTS(Encirclement));
}

static const NeighborLoop OTHERS = {PARTS(Encirclement), ring_range, add_others, finish_others};

DEFINE_BEHAVIOR(surround, .is_plain = true, .neighbors = &OTHERS)
