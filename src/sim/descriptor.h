// All that the simulator knows of a behavior's law. sim/loop.h derives most of it from the law.
#pragma once

#include "laws/agent.h"
#include "sim/neighbor-grid.h"
#include "sim/obstacle-grid.h"

typedef struct Block Block;
typedef struct NeighborBatch NeighborBatch;
typedef struct Task Task;

// clang-format off
/// The numbers among a behavior's settings that laws take under the same name.
#define EACH_TUNED_NUMBER(X) \
    X(weight) X(look_ahead) X(slowing_radius) X(stop_radius) X(panic_radius) X(sight_radius) \
    X(waypoint_radius) X(radius) X(clearance) X(turn_rate) X(turn_time) X(roam_radius) \
    X(distance) X(strafe)
// clang-format on

#define TUNED_MEMBER(key) float key;

/// A behavior's settings, as the laws take them.
typedef struct {
    float speed;
    EACH_TUNED_NUMBER(TUNED_MEMBER)
    Vec2 offset;
    int pattern;
} Tuning;

/// What a law reads, by the names of its parameters.
typedef enum {
    INPUT_TARGET = 1 << 0,
    INPUT_OTHER = 1 << 1,
    INPUT_INTENT = 1 << 2,
    INPUT_INPUT = 1 << 3,
    INPUT_POINTS = 1 << 4,
    INPUT_HOME = 1 << 5,
    INPUT_ENTERED = 1 << 6,
} LawInput;

/// The most terms that one pass over neighbors serves, and the most floats that it keeps.
enum { MAX_TERMS = 8, MAX_TALLY_PARTS = 32 };

/// A loop that folds one or more terms over the neighbors of a batch.
typedef struct {
    int parts; ///< The floats that it keeps for each agent, over all its terms.

    /// How far apart the centers of two bodies can be, and still matter to a term.
    float (*range)(Agent body, Tuning tuning, Agent other);

    /// Takes in candidates, each of which stands for `weight` agents.
    void (*add)(NeighborBatch *batch, const GridEntry *candidates, int count, float weight);

    /// Ends with batch_write_sums().
    void (*finish)(NeighborBatch *batch);

    bool mixes_groups; ///< A batch may hold agents of several groups.
} NeighborLoop;

typedef struct {
    void (*steer)(Block *block, const Task *task); ///< Fills in the block's desires.
    unsigned inputs;
    int memory_parts; ///< The floats that it remembers for each agent.

    /// It asks for no more than a velocity and an urgency, and reads no more of its intent, so that
    /// a group of such laws can run shorter loops.
    bool is_plain;
    bool reads_target_heading;

    /// Works out what all agents share in the coming step, from `clock` into `next_clock`.
    void (*advance_clock)(Task *task, Agent body);

    const NeighborLoop *neighbors; ///< NULL for none.
    int term;                      ///< Its place among that loop's terms.

    /// The margin of the grid of obstacles that it reads; NULL for none.
    float (*obstacle_margin)(Agent body, Tuning tuning);
    ObstacleGridKind obstacle_kind;

    /// For avoidance: after `steer`, leaves the limits on each velocity in the block's tallies.
    /// It may return false instead, if nobody has any.
    bool (*limit)(Block *block, const Task *task);
    float (*limit_margin)(Agent body, Tuning tuning); ///< Of the grid of obstacles that it reads.
} Descriptor;

const Descriptor *descriptor_of(const Behavior *behavior);
