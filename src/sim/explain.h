// What agents mean to do in the next step, and why. The laws that move them work it out on request.
#pragma once

#include "sim/world.h"

/// One behavior's part in a decision. All zero when it is switched off or has nobody to target.
typedef struct {
    Point desired;
    float urgency;
    float share; ///< Its part of the blended result, from 0 to 1.
    bool has_target;
    Point target; ///< Where the agent sees its target.
    Point other;  ///< The second target of interpose.
    bool has_aim;
    /// The place that it steers by: a goal, a predicted position, a slot, a hiding place, a point
    /// on the path, the center of the neighbors, or where it would hit an obstacle.
    Point aim;
} Contribution;

typedef struct {
    Point desired;  ///< The blend of every behavior.
    Point steering; ///< Desired less current velocity.
} Decision;

/// Explains the listed agents of a group. `decisions` takes one entry per agent. `contributions`,
/// unless NULL, takes count × n_behaviors entries, agent by agent. Nearly as cheap as stepping
/// them.
void world_explain(World *world, int group, const int *agents, int count, Decision *decisions,
                   Contribution *contributions);
