#include <glib/gi18n.h>

#include "plot/sweep-parts.h"

// Pixels.
enum { NULL_LANE = 20, NULL_INDENT = 40, DOT_SPACING = 7 };

static GArray *done_points(const SweepPlot *plot)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));
    const Range *range = &sweep_ranges(plot->sweep)->items[0];
    for (int rank = 0; rank < range->steps; rank++) {
        int cell = range_step_of_rank(range, rank);
        if (sweep_is_done(plot->sweep, cell))
            g_array_append_vals(
                points,
                &(Point){range_place(range, range_value(range, cell)), cell_value(plot, cell)}, 1);
    }
    return points;
}

// Null values stand in a lane above all numbers.
static Point pixel_of(const Chart *chart, Point value)
{
    Point pixel = chart_to_screen(chart, value);
    return (Point){pixel.x, isnan(value.y) ? chart->area.min.y - NULL_LANE / 2.0 - 4 : pixel.y};
}

// The 95% interval of a catch rate.
static void paint_band(const Chart *chart, cairo_t *cr, const GArray *points, int trials,
                       Color color)
{
    int count = (int)points->len;
    for (int i = 0; i < 2 * count; i++) {
        Point point = g_array_index(points, Point, i < count ? i : 2 * count - 1 - i);
        Interval interval = wilson_interval(point.y / 100, trials, Z_95);
        point.y = 100 * (i < count ? interval.low : interval.high);
        point = chart_to_screen(chart, point);
        cairo_line_to(cr, point.x, point.y);
    }
    set_color(cr, color, 0.2);
    cairo_fill(cr);
}

static void paint_dots(const Chart *chart, cairo_t *cr, const GArray *points, Color color)
{
    bool has_room = points->len * DOT_SPACING < box_size(chart->area).x;
    double last_null = -INFINITY;
    for (guint i = 0; i < points->len; i++) {
        Point point = g_array_index(points, Point, i), at = pixel_of(chart, point);
        if (isnan(point.y) && at.x - last_null >= 2) {
            last_null = at.x;
            cairo_arc(cr, at.x, at.y, 2, 0, 2 * G_PI);
            set_color(cr, theme_colors(chart->dark)->pencil, 1);
        } else if (!isnan(point.y) && has_room) {
            cairo_arc(cr, at.x, at.y, 2.5, 0, 2 * G_PI);
            set_color(cr, color, 1);
        }
        cairo_fill(cr);
    }
}

// The label stands at the end of the rule that is farther from the curve.
static void paint_present(const SweepPlot *plot, const Chart *chart, cairo_t *cr)
{
    double x = plot->present.x;
    if (!(x >= chart->x.low && x <= chart->x.high))
        return;
    Color ink = theme_colors(chart->dark)->ink;
    chart_paint_x_rule(chart, cr, x, (Stroke){ink, 0.8, 1, DASH_LONG});
    int cell = sweep_stand_in(plot->sweep, sweep_plot_nearest_cell(plot, plot->present));
    bool is_low = cell >= 0 && cell_value(plot, cell) > (chart->y.low + chart->y.high) / 2;
    Point at = chart_to_screen(chart, (Point){x, is_low ? chart->y.low : chart->y.high});
    bool is_left = at.x < box_center(chart->area).x;
    chart_text(cr, _("now"), (Point){at.x + (is_left ? 4 : -4), at.y}, (Point){!is_left, is_low},
               ink);
}

Chart paint_sweep_curve(const SweepPlot *plot, cairo_t *cr, Box bounds)
{
    Experiment experiment = sweep_experiment(plot->sweep);
    const Range *range = &sweep_ranges(plot->sweep)->items[0];
    g_autofree char *x_title = range_title(plot->sweep, 0);
    g_autofree char *y_title = subject_title(experiment.scene, plot->subject);
    bool has_null = false;
    Axis y = value_axis(plot, &has_null);
    bounds.min.y += paint_heading(cr, y_title, bounds, plot->dark) + (has_null ? NULL_LANE : 0);
    double indent = has_null ? NULL_INDENT : 0;
    bounds.min.x += indent;
    Chart chart = chart_new(cr, bounds, range_axis(range, x_title), y, plot->dark);
    chart_paint_axes(&chart, cr);
    if (has_null)
        chart_text(cr, null_label(sweep_has_unknown(plot), plot->subject.metric, experiment).text,
                   (Point){bounds.min.x - indent + 4, pixel_of(&chart, (Point){0, NAN}).y},
                   (Point){0, 0.5}, theme_colors(plot->dark)->pencil);

    g_autoptr(GArray) points = done_points(plot);
    Color color = group_color(plot->subject.group, plot->dark);
    if (plot->subject.metric == METRIC_CATCH_RATE && !has_null && sweep_trials_differ(plot->sweep))
        paint_band(&chart, cr, points, (int)experiment.count, color);
    chart_paint_line(&chart, cr, (const Point *)(void *)points->data, (int)points->len,
                     (Stroke){color, 1, 2});
    paint_dots(&chart, cr, points, color);
    paint_present(plot, &chart, cr);
    if (plot->cursor >= 0 && sweep_is_done(plot->sweep, plot->cursor)) {
        Point value = {range_place(range, range_value(range, plot->cursor)),
                       cell_value(plot, plot->cursor)};
        chart_paint_ring(cr, pixel_of(&chart, value), plot->dark);
    }
    if (has_null && y.is_empty)
        chart_paint_note(&chart, cr, all_null_note(sweep_has_unknown(plot), plot->subject.metric));
    chart.x.title = NULL;
    return chart;
}
