// A grid of the solids that all who need about the same margin share.
#pragma once

#include "routes/capsule-grid.h"
#include "sim/solids.h"

typedef struct {
    CapsuleGrid grid;
    Solids *solids;
    int users;
} SharedGrid;

/// A reference to a grid with at least this margin.
SharedGrid *solids_grid(Solids *solids, double margin);
void shared_grid_unref(SharedGrid *shared);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SharedGrid, shared_grid_unref)
