// The frame of a chart, with its axes and ticks, and what every chart draws in it.
#pragma once

#include "draw/labels.h"
#include "draw/shapes.h"
#include "scene/settings.h"

enum { MAX_TICKS = 24 };

typedef struct {
    const char *title; ///< Such as "Speed (m/s)"; NULL for none.
    double low, high;  ///< A range with no width is given some.
    bool is_whole;     ///< Ticks stand only at whole numbers.
    bool has_no_grid;
    bool is_empty;       ///< No number lies on it, so it has no ticks.
    double unlimited_at; ///< Where "∞" stands, past the last number; 0 for nowhere.
} Axis;

typedef struct {
    int count;
    double step;
    double values[MAX_TICKS];
} Ticks;

typedef struct {
    Box area; ///< Where the data goes, in pixels.
    Axis x, y;
    bool dark;
} Chart;

/// Such as "Speed (m/s)".
char *axis_title(const char *label, Quantity quantity, Units units);

/// Widens a range to round numbers.
Axis axis_rounded(Axis axis);

/// Round values within the range, about `spacing` apart or more on an axis of `length` pixels.
Ticks axis_ticks(Axis axis, double length, double spacing);

/// A tick's value, with the digits that its step needs.
char *tick_text(double value, double step);

/// Fits a chart in `bounds`. The y title goes above the data, and the x title below it.
Chart chart_new(cairo_t *cr, Box bounds, Axis x, Axis y, bool dark);

Point chart_to_screen(const Chart *chart, Point value);
Point chart_from_screen(const Chart *chart, Point pixel);

/// The top left of the y title.
Point chart_heading_corner(const Chart *chart);

/// Draws the grid, the ticks and the titles, but no background.
void chart_paint_axes(const Chart *chart, cairo_t *cr);

/// A line through values whose x rises. A NaN leaves a gap, and a lone value is a dot.
void chart_paint_line(const Chart *chart, cairo_t *cr, const Point *values, int count,
                      Stroke stroke);

/// An upright rule at an x. One outside the range is left out.
void chart_paint_x_rule(const Chart *chart, cairo_t *cr, double x, Stroke stroke);

/// Shows a line of text, and returns its size. `align` is the part of it that stands at the pixel:
/// {0, 0} is its top left, {1, 0.5} the middle of its right end.
Point chart_text(cairo_t *cr, const char *text, Point pixel, Point align, Color color);

/// Says in the middle of a chart why it is empty.
void chart_paint_note(const Chart *chart, cairo_t *cr, const char *text);

/// A ring that shows on any color.
void chart_paint_ring(cairo_t *cr, Point pixel, bool dark);

/// Starts a picture that is saved: paper, and a title unless NULL. Returns the height that it
/// takes.
int chart_paint_page(cairo_t *cr, int width, const char *title, bool dark);
