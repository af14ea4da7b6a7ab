// Which watches share a pass over the grid, and how the grid is cut for each pass.
#pragma once

#include "sim/state.h"

/// A run of groups.
typedef struct {
    int first, end;
} Groups;

typedef struct {
    Groups watched, watchers;
    guint8 query_numbers[MAX_GROUPS]; ///< A group's query, from 1; 0 if it takes no part.
    bool is_everywhere[MAX_GROUPS];   ///< Its few agents are offered to everyone.
    double cell_size;
    int n_keys;
    int cell_sample;  ///< The most that is read from one cell.
    bool keeps_grid;  ///< The pass before leaves the watched as this one needs them.
    bool sorts_apart; ///< The watchers are not most of the watched, and need their own grid.
} Pass;

/// The passes that serve every query in a world's plans.
GArray *plan_passes(const World *world);

/// NULL for a group that takes no part.
static inline NeighborQuery *pass_query(const Pass *pass, const World *world, int group)
{
    int number = pass->query_numbers[group];
    return number > 0 ? &world->groups[group].plan.queries[number - 1] : NULL;
}

/// All of a pass's watches are of the same kind as this one.
static inline const NeighborQuery *pass_first_query(const Pass *pass, const World *world)
{
    return pass_query(pass, world, pass->watchers.first);
}
