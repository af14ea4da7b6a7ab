// A block's agents that have obstacles near, in batches that meet them together, a lane each: first
// every agent's first obstacle, then the second, and so on.
#pragma once

#include "laws/barrier.h"
#include "sim/block.h"

enum { KEPT_RANKS = 64 };

DEFINE_COLUMNS(Barrier, barrier)

typedef struct {
    _Alignas(64) float velocities[PARTS(Vec2) * LANES], headings[PARTS(Vec2) * LANES];
    float targets[PARTS(Vec2) * LANES];   ///< Only for a behavior with a target.
    float intents[PARTS(Blend) * LANES];  ///< Only for one without.
    float results[PARTS(Limits) * LANES]; ///< Desires or limits.
    float factors[LANES];                 ///< Of each agent's variation.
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

typedef struct {
    const ObstacleGrid *grid;
    void (*run)(ObstacleBatch *batch);
    float *results; ///< Columns of the block. An agent with no obstacles near keeps what is there.
    int parts;
    const float *skips;   ///< Agents with 1 here are left out. May be NULL.
    bool starts_as_zeros; ///< Those who are left out get zeros as their results.
} BatchJob;

/// False if nobody has any obstacles, which leaves all results as they were.
bool run_in_batches(Block *block, const Task *task, BatchJob job);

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
