// For any place, the few obstacles that can matter there. A grid never changes once built.
#pragma once

#include "sim/solids.h"

typedef enum {
    OBSTACLES_WITHIN,  ///< Every obstacle whose surface is within the margin.
    OBSTACLES_NEAREST, ///< Every one that may have the nearest hiding place, up to the margin
                       ///< behind it.
} ObstacleGridKind;

/// A square's entries. A crowded square has a negative count, and its quarters from `first` on.
typedef struct {
    int first;
    int count : 31;
    unsigned has_walls : 1;
} Cell;

typedef struct {
    ObstacleGridKind kind;
    double margin;
    Solids *solids;
    int n_obstacles;
    const Capsule *obstacles;
    Point corner;
    double per_cell;
    int side;     ///< Cells along each side.
    Cell *cells;  ///< One for each cell, one for all the outside, and then quarters.
    int *entries; ///< Indices of obstacles, rising within a cell. Any list may be read on to
                  ///< the length of the longest.
} ObstacleGrid;

typedef struct {
    const int *indices;
    int count;
    bool has_walls;
} Nearby;

/// Lists the obstacles; for OBSTACLES_WITHIN, its walled edges after them. NULL if there are none.
/// Takes a suitable one from `known`, if it can.
ObstacleGrid *obstacle_grid_for(Solids *solids, ObstacleGridKind kind, double margin,
                                const GPtrArray *known);
void obstacle_grid_unref(ObstacleGrid *grid);

static inline Nearby obstacle_grid_look_up(const ObstacleGrid *grid, double x, double y)
{
    double column = (x - grid->corner.x) * grid->per_cell;
    double row = (y - grid->corner.y) * grid->per_cell;
    bool is_inside = column >= 0 && row >= 0 && column < grid->side && row < grid->side;
    int index = is_inside ? (int)row * grid->side + (int)column : grid->side * grid->side;
    Cell cell = grid->cells[index];
    while (cell.count < 0) {
        column = 2 * (column - (int)column);
        row = 2 * (row - (int)row);
        cell = grid->cells[cell.first + 2 * (int)row + (int)column];
    }
    return (Nearby){grid->entries + cell.first, cell.count, cell.has_walls};
}
