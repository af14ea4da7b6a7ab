// Agents sorted into square cells, so that neighbors lie in three runs of one array.
//
// A cell's key is (row · width + column) modulo the number of keys, so the grid covers any world in
// memory proportional to the agents. Far cells that share a key only add candidates.
#pragma once

#include "sim/world.h"

enum { MEMBER_BITS = 20, MEMBER_MASK = (1 << MEMBER_BITS) - 1 };

/// A position is a coarse float plus a fine one, so offsets are exact far from the origin too.
typedef struct {
    float x, y, fine_x, fine_y;
    float vx, vy;
    int id; ///< group << MEMBER_BITS | member
    int key;
} GridEntry;

/// One trial's agents of one group.
typedef struct {
    Agents agents;
    int group;
    bool is_everywhere; ///< They matter beyond a cell, so they get the key after the last.
} GridSource;

typedef struct {
    int n_keys, width; ///< No keys when there are few agents: all are then everywhere.
    int count;
    GridEntry *entries;
    int *starts; ///< Key k has the entries from starts[k] up to starts[k + 1].
    int *places;
    int capacity, key_capacity;
} Grid;

/// The number of keys that suits a number of agents.
int grid_keys_for(int count);

/// Sorts the sources in, in their own order within a cell.
void grid_fill(Grid *grid, const GridSource *sources, int n_sources, double cell_size, int n_keys,
               int threads);
void grid_clear(Grid *grid);
