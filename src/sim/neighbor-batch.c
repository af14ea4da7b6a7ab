#include "sim/neighbor-batch.h"

#include <string.h>

static float *tally_of(const NeighborBatch *batch, int id)
{
    int group = id >> MEMBER_BITS;
    const NeighborQuery *query = pass_query(batch->pass, batch->world, group);
    if (!query)
        return NULL;
    int agent = batch->trial * batch->world->groups[group].agents.per_trial + (id & MEMBER_MASK);
    return query->tallies + (size_t)agent * query->loop->parts;
}

void batch_start(NeighborBatch *batch, const GridEntry *agents, int count)
{
    batch->count = count;
    batch->n_waiting = 0;
    memset(batch->sums, 0, (size_t)batch->query->loop->parts * LANES * sizeof(float));
    for (int i = 0; i < count; i++) {
        batch->x[i] = agents[i].x;
        batch->y[i] = agents[i].y;
        batch->fine_x[i] = agents[i].fine_x;
        batch->fine_y[i] = agents[i].fine_y;
        batch->vx[i] = agents[i].vx;
        batch->vy[i] = agents[i].vy;
        batch->id[i] = agents[i].id;
        batch->tallies[i] = tally_of(batch, agents[i].id);
        __builtin_prefetch(batch->tallies[i], 1);
    }
}
