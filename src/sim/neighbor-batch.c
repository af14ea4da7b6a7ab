#include "sim/neighbor-batch.h"

#include <string.h>

WIDE static void offer_flock(NeighborBatch *batch, const GridEntry *entries, int count,
                             float weight)
{
    enum { STRIDE = PARTS(Tally) * LANES };
    float apart[STRIDE] = {0}, along[STRIDE] = {0}, together[STRIDE] = {0};
    float radii[] = {batch->query->radii[0], batch->query->radii[1], batch->query->radii[2]};
    for (int j = 0; j < count; j++) {
        GridEntry entry = entries[j];
        EACH (i, LANES) {
            Other neighbor = batch_neighbor(batch, i, entry, entry.id != batch->id[i]);
            put_tally(apart + i, LANES,
                      separation_term(tally_at(apart + i, LANES), neighbor, radii[0]));
            put_tally(along + i, LANES,
                      alignment_term(tally_at(along + i, LANES), neighbor, radii[1]));
            put_tally(together + i, LANES,
                      cohesion_term(tally_at(together + i, LANES), neighbor, radii[2]));
        }
    }
    EACH (i, STRIDE) {
        batch->sums[i] += apart[i] * weight;
        batch->sums[STRIDE + i] += along[i] * weight;
        batch->sums[2 * STRIDE + i] += together[i] * weight;
    }
}

static float *tally_of(const NeighborBatch *batch, int id)
{
    int group = id >> MEMBER_BITS;
    const NeighborQuery *query = pass_query(batch->pass, batch->world, group);
    if (!query)
        return NULL;
    int agent = batch->trial * batch->world->groups[group].agents.per_trial + (id & MEMBER_MASK);
    return query->tallies + (size_t)agent * query->parts;
}

void batch_start(NeighborBatch *batch, const GridEntry *agents, int count)
{
    batch->count = count;
    batch->n_waiting = 0;
    memset(batch->sums, 0, (size_t)batch->query->parts * LANES * sizeof(float));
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

void batch_offer(NeighborBatch *batch, const GridEntry *candidates, int count, float weight)
{
    if (!batch->query->traffic) {
        offer_flock(batch, candidates, count, weight);
        return;
    }
    for (int taken; count > 0; candidates += taken, count -= taken) {
        taken = MIN(count, MAX_WAITING - batch->n_waiting);
        memcpy(batch->waiting + batch->n_waiting, candidates, taken * sizeof(GridEntry));
        batch->n_waiting += taken;
        if (batch->n_waiting == MAX_WAITING)
            batch_add_traffic(batch);
    }
}

LAW void write_sums(const NeighborBatch *batch, int parts)
{
    for (int i = 0; i < batch->count; i++) {
        float *tally = batch->tallies[i];
        if (tally)
            UNROLLED for (int part = 0; part < parts; part++) tally[part] =
                batch->sums[part * LANES + i];
    }
}

void batch_finish(NeighborBatch *batch)
{
    if (batch->n_waiting > 0)
        batch_add_traffic(batch);
    if (batch->query->traffic)
        write_sums(batch, PARTS(Traffic));
    else
        write_sums(batch, FLOCKING_BEHAVIORS * PARTS(Tally));
}
