// The one search for obstacles: a grid whose cells list the capsules near them, and a sweep of a
// circle along a line through it.
#pragma once

#include "laws/point.h"
#include "laws/vector.h"

typedef struct {
    Capsule *capsules;
    int count;
    double margin; // A cell lists every capsule whose surface is this near to it, in rising order.
    Point corner;
    double cell_size;
    int columns;
    int rows;
    int *starts; // Of each cell's entries. One more cell, which is empty, stands for the outside.
    int *entries;
} CapsuleGrid;

// Further than anything in a level.
static const double FAR_AWAY = 1e18;

LAW double lesser(double a, double b)
{
    return a < b ? a : b;
}

LAW double greater(double a, double b)
{
    return a > b ? a : b;
}

LAW Point place_at(Point position, Vec2 offset)
{
    return point_add(position, (Point){(double)offset.x, (double)offset.y});
}

// Which of `count` cells holds a coordinate that is given in cells, or else is nearest to it.
LAW int nearest_cell(double coordinate, int count)
{
    return (int)lesser(greater(coordinate, 0.0), (double)(count - 1));
}

LAW Point in_cells(const CapsuleGrid *grid, Point place)
{
    return point_scale(point_sub(place, grid->corner), 1.0 / grid->cell_size);
}

LAW int capsule_grid_cell(const CapsuleGrid *grid, Point place)
{
    Point at = in_cells(grid, place);
    if (at.x >= 0.0 && at.y >= 0.0 && at.x < (double)grid->columns && at.y < (double)grid->rows) {
        return (int)at.y * grid->columns + (int)at.x;
    }
    return grid->columns * grid->rows;
}

// Covers a box and a rim of empty cells. The odd offset keeps a level's round numbers off the
// cells' borders, where rounding would decide.
ROUTINE void lay_out_cells(CapsuleGrid *grid, Point low, Point high, double cell_size)
{
    grid->cell_size = cell_size;
    grid->corner = point_along(low, (Point){1.0137, 1.0291}, -cell_size);
    grid->columns = (int)((high.x - grid->corner.x) / cell_size + 2.0);
    grid->rows = (int)((high.y - grid->corner.y) / cell_size + 2.0);
    int size = grid->columns * grid->rows + 2;
    RESERVE(grid->starts, size);
    for (int cell = 0; cell < size; cell++) {
        grid->starts[cell] = 0;
    }
}

// How many others start in the same cell as a capsule does, on average.
ROUTINE double measure_crowding(CapsuleGrid *grid)
{
    double pairs = 0.0;
    for (int i = 0; i < grid->count; i++) {
        int cell = capsule_grid_cell(grid, grid->capsules[i].from);
        pairs += (double)grid->starts[cell];
        grid->starts[cell] += 1;
    }
    return 2.0 * pairs / (double)grid->count;
}

// Aims at a few corners a cell, and at cells and entries in proportion to the capsules.
ROUTINE void choose_cells(CapsuleGrid *grid)
{
    Point low = grid->capsules[0].from;
    Point high = low;
    double lengths = 0.0;
    double areas = 0.0;
    double corners = 0.0;
    for (int i = 0; i < grid->count; i++) {
        Capsule capsule = grid->capsules[i];
        double reach = capsule.radius + grid->margin;
        double span = point_distance(capsule.from, capsule.to) + 2.0 * reach;
        low.x = lesser(low.x, lesser(capsule.from.x, capsule.to.x) - reach);
        low.y = lesser(low.y, lesser(capsule.from.y, capsule.to.y) - reach);
        high.x = greater(high.x, greater(capsule.from.x, capsule.to.x) + reach);
        high.y = greater(high.y, greater(capsule.from.y, capsule.to.y) + reach);
        lengths += span;
        corners += capsule.radius > 0.0 ? 4.0 : 1.0;
        areas += span * 2.0 * reach;
    }
    double count = (double)grid->count;
    Point size = point_sub(high, low);
    double most_cells = 4.0 * count + 16384.0;
    double most_entries = 32.0 * count + 1024.0;
    double smallest = greater(sqrt(size.x * size.y / most_cells), (size.x + size.y) / most_cells);
    smallest = greater(smallest, greater(lengths / most_entries, sqrt(areas / most_entries)));
    smallest = greater(smallest, greater(0.5 * grid->margin, 1e-3));

    double cell_size = greater(1.25 * sqrt(size.x * size.y / corners), smallest);
    lay_out_cells(grid, low, high, cell_size);
    while (cell_size > smallest && measure_crowding(grid) > 8.0) {
        cell_size = greater(0.7 * cell_size, smallest);
        lay_out_cells(grid, low, high, cell_size);
    }
    lay_out_cells(grid, low, high, cell_size);
}

// Counts a capsule in each cell that it reaches or, the second time round, enters it there.
ROUTINE void spread_capsule(CapsuleGrid *grid, int index, bool enters)
{
    Capsule capsule = grid->capsules[index];
    Point from = in_cells(grid, capsule.from);
    Point to = in_cells(grid, capsule.to);
    double reach = (capsule.radius + grid->margin) / grid->cell_size + 1e-3;
    double rise = to.y - from.y;
    bool is_level = fabs(rise) < 1e-6;
    int first_row = nearest_cell(lesser(from.y, to.y) - reach, grid->rows);
    int last_row = nearest_cell(greater(from.y, to.y) + reach, grid->rows);
    for (int row = first_row; row <= last_row; row++) {
        // The stretch of the center line that is within reach of this row.
        double start = is_level ? 0.0 : ((double)row - reach - from.y) / rise;
        double end = is_level ? 1.0 : ((double)row + 1.0 + reach - from.y) / rise;
        double start_x = from.x + (to.x - from.x) * lesser(greater(start, 0.0), 1.0);
        double end_x = from.x + (to.x - from.x) * lesser(greater(end, 0.0), 1.0);
        int first = nearest_cell(lesser(start_x, end_x) - reach, grid->columns);
        int last = nearest_cell(greater(start_x, end_x) + reach, grid->columns);
        for (int column = first; column <= last; column++) {
            int cell = row * grid->columns + column;
            grid->starts[cell] += enters ? -1 : 1;
            if (enters) {
                grid->entries[grid->starts[cell]] = index;
            }
        }
    }
}

ROUTINE void capsule_grid_build(CapsuleGrid *grid, const Capsule *capsules, int count,
                                double margin)
{
    RESERVE(grid->capsules, count);
    for (int i = 0; i < count; i++) {
        grid->capsules[i] = capsules[i];
    }
    grid->count = count;
    grid->margin = margin;
    if (count > 0) {
        choose_cells(grid);
    } else {
        lay_out_cells(grid, (Point){0.0, 0.0}, (Point){0.0, 0.0}, 1.0);
    }
    for (int i = 0; i < count; i++) {
        spread_capsule(grid, i, false);
    }
    int cells = grid->columns * grid->rows;
    for (int cell = 0; cell <= cells; cell++) {
        grid->starts[cell + 1] += grid->starts[cell];
    }
    RESERVE(grid->entries, grid->starts[cells]);
    for (int i = 0; i < count; i++) {
        spread_capsule(grid, count - 1 - i, true);
    }
}

ROUTINE void capsule_grid_free(CapsuleGrid *grid)
{
    RELEASE(grid->capsules);
    RELEASE(grid->starts);
    RELEASE(grid->entries);
}

// How far a point goes along +x from the origin before it is within `reach` of a place.
LAW double distance_to_circle(double ahead, double aside, double reach)
{
    bool meets = ahead > 0.0 && fabs(aside) < reach;
    return meets ? ahead - sqrt(reach * reach - aside * aside) : FAR_AWAY;
}

// The same for the straight sides of a capsule whose ends are at `a` and `b`.
LAW double distance_to_side(Point a, Point b, double reach)
{
    Point along = point_sub(b, a);
    if (fabs(along.y) <= 1e-9 * fabs(along.x)) {
        return FAR_AWAY;
    }
    double span = point_length(along);
    double touch_y = reach * (along.y > 0.0 ? along.x : -along.x) / -span;
    double crossing = a.x - a.y * along.x / along.y;
    double distance = crossing - reach * span / fabs(along.y);
    bool is_beside = distance >= 0.0 ? (a.y - touch_y) * (b.y - touch_y) <= 0.0
                                     : point_dot(a, along) * point_dot(b, along) <= 0.0;
    return crossing > 0.0 && is_beside ? distance : FAR_AWAY;
}

// The distances along a line at which it enters and leaves a row of cells from 0 to `count`.
LAW Point stretch_within(double start, double per_step, int count)
{
    double first = -start * per_step;
    double last = ((double)count - start) * per_step;
    return (Point){lesser(first, last), greater(first, last)};
}

// The part of a move, from 0 to 1, that a circle makes before it meets a capsule. The radius may
// be 0, and no more than the grid's margin. A circle that starts in a capsule is free to leave it.
ROUTINE double sweep(const CapsuleGrid *grid, Point from, Point to, double radius)
{
    double span = point_distance(from, to);
    if (span <= 0.0) {
        return 1.0;
    }
    Point direction = point_scale(point_sub(to, from), 1.0 / span);
    Point start = in_cells(grid, from);
    double per_column = grid->cell_size / (fabs(direction.x) > 1e-12 ? direction.x : 1e-12);
    double per_row = grid->cell_size / (fabs(direction.y) > 1e-12 ? direction.y : 1e-12);
    Point across = stretch_within(start.x, per_column, grid->columns);
    Point down = stretch_within(start.y, per_row, grid->rows);
    double reached = greater(greater(across.x, down.x), 0.0);
    if (reached > lesser(lesser(across.y, down.y), span)) {
        return 1.0;
    }
    Point entry = point_along(start, direction, reached / grid->cell_size);
    int column = nearest_cell(entry.x, grid->columns);
    int row = nearest_cell(entry.y, grid->rows);
    double next_column = ((double)column + (per_column > 0.0 ? 1.0 : 0.0) - start.x) * per_column;
    double next_row = ((double)row + (per_row > 0.0 ? 1.0 : 0.0) - start.y) * per_row;

    double room = span;
    while (reached <= room && column >= 0 && row >= 0 && column < grid->columns &&
           row < grid->rows) {
        int cell = row * grid->columns + column;
        for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
            Capsule capsule = grid->capsules[grid->entries[k]];
            Point a = point_sub(capsule.from, from);
            Point b = point_sub(capsule.to, from);
            double a_aside = point_cross(direction, a);
            double b_aside = point_cross(direction, b);
            double reach = radius + capsule.radius;
            if (lesser(a_aside, b_aside) > reach || greater(a_aside, b_aside) < -reach) {
                continue;
            }
            a = (Point){point_dot(direction, a), a_aside};
            b = (Point){point_dot(direction, b), b_aside};
            if (greater(a.x, b.x) < 0.0 || lesser(a.x, b.x) > room + reach) {
                continue;
            }
            room = lesser(room, distance_to_side(a, b, reach));
            room = lesser(room, distance_to_circle(a.x, a.y, reach));
            room = lesser(room, distance_to_circle(b.x, b.y, reach));
        }
        reached = lesser(next_column, next_row);
        if (next_column < next_row) {
            column += per_column > 0.0 ? 1 : -1;
            next_column += fabs(per_column);
        } else {
            row += per_row > 0.0 ? 1 : -1;
            next_row += fabs(per_row);
        }
    }
    return greater(room, 0.0) / span;
}

LAW bool is_clear(const CapsuleGrid *grid, Point from, Point to, double radius)
{
    return sweep(grid, from, to, radius) >= 1.0;
}
