// What is solid: obstacles and the edges of the world. These act on a block of agents.
#pragma once

#include "sim/shared-grid.h"
#include "sim/world.h"

/// Where the center of a body can be, as far as the world's edges go.
Box bounds_of(const Scene *scene, double radius);

/// Moves each agent that is inside a polygon to the nearest place outside.
void leave_polygons(const Agents *agents, const SharedGrid *shared, const Scene *scene,
                    double radius);

/// Takes back each step that passed into an obstacle, and slides it along instead. The grid's
/// margin is from contact_margin().
void slide_along_obstacles(const Agents *agents, const SharedGrid *shared, const Scene *scene,
                           double radius);

/// Wraps agents round the world's edges, or stops them there.
void apply_edges(const Agents *agents, const Scene *scene, double radius);
