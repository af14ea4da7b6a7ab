// A world's obstacles, ready for lines of sight. It never changes once built, so worlds share it.
#pragma once

#include "routes/capsule-grid.h"
#include "sim/solids.h"

typedef struct {
    CapsuleGrid grid; ///< Has no margin. Where edges wrap, it holds copies all round.
    Point period;     ///< The world's size if its edges wrap, or else zeros.
    Solids *solids;   ///< What it was built from.
} SightGrid;

/// Returns a reference to `known`, which may be NULL, if that is the same.
SightGrid *sight_grid_for(const Scene *scene, Solids *solids, SightGrid *known);
void sight_grid_unref(SightGrid *sight);

static inline Vec2 sight_period(const SightGrid *sight)
{
    return vec2((float)sight->period.x, (float)sight->period.y);
}
