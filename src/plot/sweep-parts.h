// What the curve and the heat map share.
#pragma once

#include "plot/metric-axis.h"
#include "plot/sweep-plot.h"

char *range_title(const Sweep *sweep, int range);
Axis range_axis(const Range *range, const char *title);

/// The plotted value of a cell that is done.
double cell_value(const SweepPlot *plot, int cell);

/// A round range that holds the values so far. `has_null` says whether any of them is null.
Axis value_axis(const SweepPlot *plot, bool *has_null);

/// Whether any cell could not be measured.
bool sweep_has_unknown(const SweepPlot *plot);

/// Shows a title at the top left, and returns the height that it takes.
double paint_heading(cairo_t *cr, const char *text, Box bounds, bool dark);

Chart paint_sweep_curve(const SweepPlot *plot, cairo_t *cr, Box bounds);
Chart paint_heat_map(const SweepPlot *plot, cairo_t *cr, Box bounds);
