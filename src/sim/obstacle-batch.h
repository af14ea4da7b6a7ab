// A block's agents that have obstacles near, in batches that meet them together, a lane each: first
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
    const int *lists[LANES]; ///< Of each agent's obstacles.
    int lengths[LANES];
    float barriers[KEPT_RANKS][PARTS(Barrier) * LANES];
    int first_kept; ///< The rank of barriers[0].
    int n_ranks;
    bool has_walls;
    const Capsule *obstacles;
    Agent body;
    Tuning tuning;
} ObstacleBatch;

/// Fills in the block's desires from those that `steer` gives each batch. The rest have no urgency.
void steer_in_batches(Block *block, const Task *task, void (*steer)(ObstacleBatch *batch));

/// Makes sure that `barriers` starts at a rank, and returns how many ranks it holds.
int obstacle_batch_fetch(ObstacleBatch *batch, int first);

/// Runs a statement for each lane `i` and each of its `barrier`s in turn. Among circles alone, the
/// compiler sees that both ends are one, and drops the laws' work on walls.
#define EACH_BARRIER(batch, ...)                                                      \
    for (int first = 0; first < (batch)->n_ranks; first += KEPT_RANKS) {              \
        const int kept = obstacle_batch_fetch(batch, first);                          \
        if ((batch)->has_walls) {                                                     \
            for (int rank = 0; rank < kept; rank++)                                   \
                EACH (i, LANES) {                                                     \
                    Barrier barrier = barrier_at((batch)->barriers[rank] + i, LANES); \
                    __VA_ARGS__;                                                      \
                }                                                                     \
        } else {                                                                      \
            for (int rank = 0; rank < kept; rank++)                                   \
                EACH (i, LANES) {                                                     \
                    Barrier barrier = barrier_at((batch)->barriers[rank] + i, LANES); \
                    barrier.to = barrier.from;                                        \
                    __VA_ARGS__;                                                      \
                }                                                                     \
        }                                                                             \
    }
