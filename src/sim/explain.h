// What agents mean to do in the next step, and why. The laws that move them work it out on request.
#pragma once

#include "sim/world.h"

/// One behavior's part in a decision. All zero when it is switched off, acts in other states,
/// or has nobody to target.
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
    bool takes_routes; ///< It is urgent, and would take a route to `destination` if it had to.
    bool is_routed;    ///< It is on one. See world_route().
    Point destination;
    bool is_unseen; ///< It has a sight radius, and does not see its target.
    /// While above 0, it heads for the last seen place, which `target` then holds.
    float search_seconds;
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

/// The whole route that one behavior of an agent would take from where things stand now: an array
/// of Point from the agent to where it stops. Empty if it takes none, or nothing is in its way.
/// Across a wrapped edge, the points go on outside the world. It may cost a search of the level.
GArray *world_route(World *world, int group, int agent, int behavior);

/// Whether an obstacle is on the line between two places.
bool world_is_blocked(const World *world, Point from, Point to);

/// Where a look from one place toward another ends: at the first obstacle, or at that place.
Point world_cast_ray(const World *world, Point from, Point to);
