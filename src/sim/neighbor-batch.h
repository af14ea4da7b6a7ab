// Agents that are next to each other in the grid, adding up their neighbors together, a lane each.
// Each adds them one by one in the order offered, so the sums are the same at any vector width.
#pragma once

#include "sim/passes.h"
#include "sim/wide.h"

enum { MAX_WAITING = 128 };

struct NeighborBatch {
    const World *world;
    const Pass *pass;
    int trial;
    const NeighborQuery *query; ///< That of the first group in the pass.
    _Alignas(64) float x[LANES], y[LANES], fine_x[LANES], fine_y[LANES], vx[LANES], vy[LANES];
    int id[LANES];
    float *tallies[LANES]; ///< Where its sums go. NULL for one that is not a watcher.
    float sums[MAX_TALLY_PARTS * LANES];
    int count, n_waiting;
    GridEntry *waiting; ///< Room for MAX_WAITING candidates, for a loop that takes many at once.
};

/// Starts a batch of up to LANES agents, once its world, pass, trial, query and waiting are set.
void batch_start(NeighborBatch *batch, const GridEntry *agents, int count);

/// Writes each agent's sums to its place among its group's tallies.
LAW void batch_write_sums(const NeighborBatch *batch, int parts)
{
    for (int i = 0; i < batch->count; i++) {
        float *tally = batch->tallies[i];
        if (tally)
            UNROLLED for (int part = 0; part < parts; part++) tally[part] =
                batch->sums[part * LANES + i];
    }
}

/// An entry as a lane's agent sees it. One that is not to be seen is put far out of sight.
LAW Other batch_neighbor(const NeighborBatch *batch, int lane, GridEntry entry, bool is_seen)
{
    float x = (entry.x - batch->x[lane]) + (entry.fine_x - batch->fine_x[lane]);
    float y = (entry.y - batch->y[lane]) + (entry.fine_y - batch->fine_y[lane]);
    return (Other){vec2(is_seen ? x : 1e9f, y), vec2(entry.vx, entry.vy)};
}
