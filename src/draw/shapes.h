// Lines, circles and arrows at places in the world. They take about as long at any zoom and size.
// Those that return a bool say whether anything was in the picture.
#pragma once

#include "draw/palette.h"
#include "draw/view.h"

typedef enum { DASH_NONE, DASH_LONG, DASH_DOTS, DASH_MIXED } Dash;

typedef struct {
    Color color;
    double alpha;
    double width; ///< Pixels.
    Dash dash;
    bool has_flat_ends; ///< Lines that meet end to end then do not overlap.
} Stroke;

/// Strokes the current path, with round joints.
void stroke_path(cairo_t *cr, Stroke stroke);

bool draw_line(cairo_t *cr, const View *view, Point from, Point to, Stroke stroke);

/// A point with a NaN leaves a gap.
void draw_polyline(cairo_t *cr, const View *view, const Point *points, int count, Stroke stroke);

void draw_path(cairo_t *cr, const View *view, const Path *path, Stroke stroke);

/// A dashed arrow has an open head. One too short to read is left out.
bool draw_arrow(cairo_t *cr, const View *view, Point from, Point to, Stroke stroke);

bool draw_ring(cairo_t *cr, const View *view, Point center, double radius, Stroke stroke);
void draw_disc(cairo_t *cr, const View *view, Point center, double radius, Color color,
               double alpha);

/// Fills by the nonzero winding rule.
void draw_polygon(cairo_t *cr, const View *view, const Point *points, int count, Color color,
                  double alpha);

/// Makes the path of a box on the screen, with round corners.
void trace_rounded_box(cairo_t *cr, Box box, double radius);
