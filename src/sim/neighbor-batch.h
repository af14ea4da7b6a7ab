// Agents that are next to each other in the grid, adding up their neighbors together, a lane each.
// Each adds them one by one in the order offered, so the sums are the same at any vector width.
#pragma once

#include "sim/passes.h"
#include "sim/transpose.h"

/// More would be spread over more cells, and each would be offered all of those.
enum { BATCH = 8 };

enum { MAX_WAITING = 63 };

/// What a GridEntry starts with.
typedef struct {
    float x, y, fine_x, fine_y, vx, vy;
} Motion;

G_STATIC_ASSERT(sizeof(Motion) == offsetof(GridEntry, id));

DEFINE_COLUMNS(Motion, motion)

struct NeighborBatch {
    const World *world;
    const Pass *pass;
    int trial;
    const NeighborQuery *query; ///< That of the first group in the pass.
    _Alignas(32) float motions[PARTS(Motion) * BATCH];
    int id[BATCH];
    float sums[MAX_TALLY_PARTS * BATCH];
    float *tallies[BATCH]; ///< Where its sums go: to `dropped` for one that is not a watcher.
    float dropped[MAX_TALLY_PARTS];
    int count, n_waiting;
    GridEntry *waiting; ///< For a loop that takes many candidates at once: MAX_WAITING and a spare.
};

/// Starts a batch of up to BATCH agents, once its world, pass, trial, query and waiting are set.
/// Lanes beyond those repeat the last.
void batch_start(NeighborBatch *batch, const GridEntry *agents, int count);

/// Writes each agent's sums to its place among its group's tallies, and clears them.
LAW void batch_write_sums(NeighborBatch *batch, int parts)
{
    UNROLLED for (int i = 0; i < BATCH; i += QUAD)
        columns_to_records(batch->tallies + i, batch->sums + i, BATCH, parts);
    UNROLLED for (int part = 0; part < parts; part++)
    {
        EACH (i, BATCH)
            batch->sums[part * BATCH + i] = 0;
    }
}

/// The motions of an entry for each lane, as columns.
LAW void gather_motions(float *motions, const GridEntry *const *entries)
{
    UNROLLED for (int first = 0; first < BATCH; first += QUAD)
    {
        const float *records[QUAD];
        UNROLLED for (int i = 0; i < QUAD; i++) records[i] = (const float *)entries[first + i];
        records_to_columns(motions + first, BATCH, records, PARTS(Motion));
    }
}

/// A neighbor as an agent sees it.
LAW Other neighbor_of(Motion agent, Motion neighbor)
{
    return (Other){vec2((neighbor.x - agent.x) + (neighbor.fine_x - agent.fine_x),
                        (neighbor.y - agent.y) + (neighbor.fine_y - agent.fine_y)),
                   vec2(neighbor.vx, neighbor.vy)};
}

/// The same for a lane's agent, which puts itself far out of sight.
LAW Other batch_neighbor(const NeighborBatch *batch, int lane, GridEntry entry)
{
    Motion motion = {entry.x, entry.y, entry.fine_x, entry.fine_y, entry.vx, entry.vy};
    Other neighbor = neighbor_of(motion_at(batch->motions + lane, BATCH), motion);
    neighbor.offset.x = entry.id != batch->id[lane] ? neighbor.offset.x : 1e9f;
    return neighbor;
}
