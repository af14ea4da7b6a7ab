// A sweep as a picture: a curve over one setting, or a heat map over two.
#pragma once

#include "plot/chart.h"
#include "search/report.h"
#include "search/sweep.h"

/// The first setting runs across, and the second up.
typedef struct {
    const Sweep *sweep;
    Subject subject;
    Point present; ///< The place of the settings' values now. NAN for no mark.
    int cursor;    ///< A cell to frame, or -1.
    bool dark;
    const char *title; ///< Names the scene in a saved picture; may be NULL.
} SweepPlot;

/// Where values of the first and the last setting lie on the axes.
Point sweep_plot_place(const Sweep *sweep, double first, double last);

/// Marks the values of a scene with the same groups and behaviors as the sweep's, unless NULL.
SweepPlot sweep_plot_of(const Sweep *sweep, Subject subject, const Scene *present);

/// Paints what is done so far, and returns where it lies.
Chart sweep_plot_paint(const SweepPlot *plot, cairo_t *cr, Box bounds);

/// The cell that is nearest to the values of the settings.
int sweep_plot_nearest_cell(const SweepPlot *plot, Point values);

/// Paints a SweepPlot on paper. It is a PaintFunction.
void paint_sweep_picture(cairo_t *cr, int width, int height, gpointer data);
