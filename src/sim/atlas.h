// For any place, the few obstacles that can matter there. An atlas never changes once built.
#pragma once

#include "scene/point.h"
#include "scene/scene.h"

typedef enum {
    ATLAS_WITHIN,  ///< Every obstacle whose surface is within the margin.
    ATLAS_NEAREST, ///< Every one that may have the nearest hiding place, up to the margin behind
                   ///< it.
} AtlasKind;

/// A square's entries. A crowded square has a negative count, and its quarters from `first` on.
typedef struct {
    int first;
    gint16 count;
    bool has_walls;
} Patch;

typedef struct {
    AtlasKind kind;
    double margin;
    int n_obstacles;
    Obstacle *obstacles;
    Point corner;
    double per_cell;
    int side;         ///< Cells along each side.
    Patch *patches;   ///< One for each cell, one for all the outside, and then quarters.
    guint16 *entries; ///< Indices of obstacles, rising within a patch. Any list may be read on to
                      ///< the length of the longest.
} Atlas;

typedef struct {
    const guint16 *indices;
    int count;
    bool has_walls;
} Nearby;

/// The scene's obstacles; for ATLAS_WITHIN, its walled edges after them. NULL if there are none.
/// Takes a suitable one from `known`, if it can.
Atlas *atlas_for(const Scene *scene, AtlasKind kind, double margin, const GPtrArray *known);
void atlas_unref(Atlas *atlas);

static inline Nearby atlas_look_up(const Atlas *atlas, double x, double y)
{
    double column = (x - atlas->corner.x) * atlas->per_cell;
    double row = (y - atlas->corner.y) * atlas->per_cell;
    bool is_inside = column >= 0 && row >= 0 && column < atlas->side && row < atlas->side;
    int cell = is_inside ? (int)row * atlas->side + (int)column : atlas->side * atlas->side;
    Patch patch = atlas->patches[cell];
    while (patch.count < 0) {
        column = 2 * (column - (int)column);
        row = 2 * (row - (int)row);
        patch = atlas->patches[patch.first + 2 * (int)row + (int)column];
    }
    return (Nearby){atlas->entries + patch.first, patch.count, patch.has_walls};
}
