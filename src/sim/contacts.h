// What is solid: obstacles and the edges of the world. These act on a block that has just moved.
#pragma once

#include "sim/obstacle-grid.h"
#include "sim/world.h"

/// Takes back each step that passed into an obstacle, and slides it along instead. The grid must
/// reach as far as the radius and one step.
void slide_along_obstacles(const Agents *agents, const ObstacleGrid *grid, const Scene *scene,
                           double radius);

/// Wraps agents round the world's edges, or stops them there.
void apply_edges(const Agents *agents, const Scene *scene, double radius);
