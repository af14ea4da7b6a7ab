#include "sim/neighbor-batch.h"

// Those of the trial's first member, or NULL for a group that does not watch.
static float *tallies_of(const NeighborBatch *batch, int group)
{
    const NeighborQuery *query = pass_query(batch->pass, batch->world, group);
    size_t first = (size_t)batch->trial * batch->world->groups[group].agents.per_trial;
    return query ? query->tallies + first * query->loop->parts : NULL;
}

void batch_start(NeighborBatch *batch, const GridEntry *agents, int count)
{
    const size_t parts = batch->query->loop->parts;
    const GridEntry *entries[BATCH];
    float *tallies = NULL;
    batch->count = count;
    for (int i = 0, group = -1; i < BATCH; i++) {
        entries[i] = agents + MIN(i, count - 1);
        int id = batch->id[i] = entries[i]->id;
        if (id >> MEMBER_BITS != group) {
            group = id >> MEMBER_BITS;
            tallies = tallies_of(batch, group);
        }
        float *tally = batch->tallies[i] =
            tallies ? tallies + (id & MEMBER_MASK) * parts : batch->dropped;
        __builtin_prefetch(tally, 1);
        __builtin_prefetch(tally + parts / 2, 1);
        __builtin_prefetch(tally + parts - 1, 1);
    }
    gather_motions(batch->motions, entries);
}
