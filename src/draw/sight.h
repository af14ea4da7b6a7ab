// What an agent can see.
#pragma once

#include "sim/world.h"

/// How far an agent looks in a state, by its behaviors and exits; 0 if nothing goes by sight.
double sight_range(const Preset *preset, int state);

/// The far border of what an agent sees, cut by obstacles: Point, from one side of its view to the
/// other.
GArray *sight_outline(const World *world, int group, int agent, double range);
