// An agent's speed, distance to its target and acceleration, over time.
#pragma once

#include "lab/reading.h"
#include "plot/chart.h"

typedef enum { PLOT_SPEED, PLOT_DISTANCE, PLOT_ACCELERATION, N_PLOTS } PlotKind;

typedef struct {
    Trace trace;
    Trace before; ///< The run with the pinned settings; it may be empty.
    Units units;
    Color color;
    double end; ///< The time axis goes at least this far, in seconds.
    double now; ///< Where the cursor stands; NAN for none.
    bool dark;
    const Preset *preset; ///< Names the states; may be NULL.
    const char *title;    ///< Names the scene and the group in a saved picture; may be NULL.
    const char *target;   ///< What the distance is to; may be NULL.
} MotionPlots;

/// Lays the plots side by side in a wide picture, and one above another in a tall one. Draws no
/// background. `charts`, unless NULL, takes where each went.
void motion_plots_paint(const MotionPlots *plots, cairo_t *cr, int width, int height,
                        Chart charts[N_PLOTS]);

/// The same on paper, as a PaintFunction.
void motion_plots_picture(cairo_t *cr, int width, int height, gpointer data);
