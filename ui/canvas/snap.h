// Rounding the places that the pointer gives.
#pragma once

#include "draw/painter.h"

/// The finest grid that things snap to: a fourth or a fifth of a square.
double snap_step(const View *view);

/// Rounds a number to as few digits as a pixel can tell apart, or else to that grid.
double tidy_number(const View *view, double number, bool to_grid);
Point tidy_point(const View *view, Point point, bool to_grid);

/// With `snaps`, the end or corner of an obstacle that is close by, or else a place on the grid.
Point snap_point(const Scene *scene, const View *view, Point point, bool snaps);

/// A sum with no trace of binary rounding, so that corners that meet stay equal.
Point tidy_sum(Point point, Point shift);
