// A block's agents that have obstacles near, in squads that meet them together, a lane each: first
// every agent's first obstacle, then the second, and so on.
#pragma once

#include "laws/barrier.h"
#include "sim/block.h"

enum { KEPT_RANKS = 64 };

DEFINE_COLUMNS(Barrier, barrier)

typedef struct {
    _Alignas(64) float velocities[PARTS(Vec2) * LANES], headings[PARTS(Vec2) * LANES];
    float targets[PARTS(Vec2) * LANES];  ///< Only for a behavior with a target.
    float intents[PARTS(Blend) * LANES]; ///< Only for one without.
    float desires[PARTS(Desire) * LANES];
    double x[LANES], y[LANES];
    const guint16 *lists[LANES]; ///< Of each agent's obstacles.
    int lengths[LANES];
    float barriers[KEPT_RANKS][PARTS(Barrier) * LANES];
    int first_kept; ///< The rank of barriers[0].
    int n_ranks;
    bool has_walls;
    const Obstacle *obstacles;
    Agent body;
    Tuning tuning;
} Squad;

/// Fills in the block's desires from those that `steer` gives each squad. The rest have no urgency.
void steer_in_squads(Block *block, const Task *task, void (*steer)(Squad *squad));

/// Makes sure that `barriers` starts at a rank, and returns how many ranks it holds.
int squad_keep_ranks(Squad *squad, int first);

/// Runs a statement for each lane `i` and each of its `barrier`s in turn. Among circles alone, the
/// compiler sees that both ends are one, and drops the laws' work on walls.
#define EACH_BARRIER(squad, ...)                                                      \
    for (int first = 0; first < (squad)->n_ranks; first += KEPT_RANKS) {              \
        const int kept = squad_keep_ranks(squad, first);                              \
        if ((squad)->has_walls) {                                                     \
            for (int rank = 0; rank < kept; rank++)                                   \
                EACH (i, LANES) {                                                     \
                    Barrier barrier = barrier_at((squad)->barriers[rank] + i, LANES); \
                    __VA_ARGS__;                                                      \
                }                                                                     \
        } else {                                                                      \
            for (int rank = 0; rank < kept; rank++)                                   \
                EACH (i, LANES) {                                                     \
                    Barrier barrier = barrier_at((squad)->barriers[rank] + i, LANES); \
                    barrier.to = barrier.from;                                        \
                    __VA_ARGS__;                                                      \
                }                                                                     \
        }                                                                             \
    }
