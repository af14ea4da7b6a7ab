// Agents that are next to each other in the grid, adding up their neighbors together, a lane each.
// Each adds them one by one in the order offered, so the sums are the same at any vector width.
#pragma once

#include "sim/passes.h"
#include "sim/tallies.h"

enum { MAX_WAITING = 128 };

typedef struct {
    const World *world;
    const Pass *pass;
    int trial;
    const NeighborQuery *query; ///< That of the first group in the pass.
    _Alignas(64) float x[LANES], y[LANES], fine_x[LANES], fine_y[LANES], vx[LANES], vy[LANES];
    int id[LANES];
    float *tallies[LANES]; ///< Where its sums go. NULL for one that is not a watcher.
    float sums[PARTS(Traffic) * LANES];
    int count, n_waiting;
    GridEntry *waiting; ///< Room for MAX_WAITING.
} NeighborBatch;

/// Starts a batch of up to LANES agents, once its world, pass, trial, query and waiting are set.
void batch_start(NeighborBatch *batch, const GridEntry *agents, int count);

/// Offers candidates to every agent. In flocking, each counts for `weight` neighbors.
void batch_offer(NeighborBatch *batch, const GridEntry *candidates, int count, float weight);

/// Writes each watcher's sums to its place among its group's tallies.
void batch_finish(NeighborBatch *batch);

/// Adds the waiting candidates to the sums of avoid_agents.
void batch_add_traffic(NeighborBatch *batch);

/// A entry as a lane's agent sees it. One that is not to be seen is put far out of sight.
LAW Other batch_neighbor(const NeighborBatch *batch, int lane, GridEntry entry, bool is_seen)
{
    float x = (entry.x - batch->x[lane]) + (entry.fine_x - batch->fine_x[lane]);
    float y = (entry.y - batch->y[lane]) + (entry.fine_y - batch->fine_y[lane]);
    return (Other){vec2(is_seen ? x : 1e9f, y), vec2(entry.vx, entry.vy)};
}
