// Separation for an interpreter. Two neighbors push each other alike, so a pair is visited once.
#pragma once

#include "runtime/senses.h"

// Fills in every tally, if the agents are the whole of a group that is worth it. Each meets those
// after it in its own cell, and those in the next cell and in the row above.
ROUTINE bool separation_pairs(Batch *batch, const Members *group, const NeighborGrid *grid,
                              float radius)
{
    if (grid->rows == 1 || batch->neighbors.own_first != 0 || batch->count != group->count) {
        return false;
    }
    RESERVE(batch->tallies, batch->count);
    for (int i = 0; i < batch->count; i++) {
        batch->tallies[i] = (Tally){0};
    }
    for (int own = 0; own < batch->count; own++) {
        int member = grid->members[own];
        int key = grid->keys[member];
        int above = row_key(grid, key - 1, 1);
        Point position = grid->places[own];
        Vec2 sum = batch->tallies[member].sum;
        for (int row = 0; row < 2; row++) {
            int end = grid->starts[row == 0 ? key + 2 : above + 3];
            for (int entry = row == 0 ? own + 1 : grid->starts[above]; entry < end; entry++) {
                if (is_within(grid, entry, position, radius)) {
                    Other neighbor = neighbor_at(group, grid, entry, position);
                    Tally one = separation_term((Tally){0}, neighbor, radius);
                    int other = grid->members[entry];
                    sum = add(sum, one.sum);
                    batch->tallies[other].sum = sub(batch->tallies[other].sum, one.sum);
                    if (one.count > 0.0f) {
                        batch->tallies[member].count += 1.0f;
                        batch->tallies[other].count += 1.0f;
                    }
                }
            }
        }
        batch->tallies[member].sum = sum;
    }
    return true;
}
