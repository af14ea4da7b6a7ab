// The colors of a heat map, and their key.
#pragma once

#include "plot/chart.h"

/// The color of a value on an axis. It gets lighter all the way, for every kind of color vision.
Color scale_color(Axis axis, double value);

/// Fills the current path with the stripes that stand for a null value.
void fill_as_null(cairo_t *cr, bool dark);

/// Paints the key along the top of `bounds`, and returns its height. `null_label` may be NULL.
double paint_color_scale(cairo_t *cr, Box bounds, Axis axis, const char *null_label, bool dark);
