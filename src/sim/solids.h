// A scene's obstacles and walled edges as the laws see them. They never change once built, so
// worlds share them, and so does all that is derived from them.
#pragma once

#include "scene/scene.h"

typedef struct {
    Capsule *capsules; ///< The obstacles in their order, then the walled edges.
    int count;
    int n_of_obstacles; ///< Those before the walled edges.
    Box world;

    Obstacle *obstacles; ///< What they were built from.
    int n_obstacles;

    /// The edges of polygons by horizontal strip, for telling what is inside.
    int n_strips;
    double top, per_strip;
    int *strip_starts, *strip_edges;

    GSList *grids; ///< Each SharedGrid that is in use.
} Solids;

/// Returns a reference to `known`, which may be NULL, if that is the same.
Solids *solids_for(const Scene *scene, Solids *known);
Solids *solids_ref(Solids *solids);
void solids_unref(Solids *solids);

/// Whether a place is inside a polygon.
bool solids_enclose(const Solids *solids, Point place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Solids, solids_unref)
