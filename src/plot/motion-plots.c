#include "plot/motion-plots.h"

#include <glib/gi18n.h>

#include "lab/figure.h"

// Pixels.
enum { MARGIN = 8, READOUT_WIDTH = 60 };

typedef double (*Series)(const Trace *trace, int index);

static double speed(const Trace *trace, int index)
{
    const Reading *reading = &trace->readings[index];
    return point_length((Point){reading->vx, reading->vy});
}

static double distance(const Trace *trace, int index)
{
    return trace->readings[index].distance;
}

static double max_speed(const Trace *trace, int index)
{
    return trace->readings[index].max_speed;
}

static double max_acceleration(const Trace *trace, int index)
{
    return trace->readings[index].max_acceleration;
}

static const struct {
    const char *label;
    Quantity quantity;
    Series value, limit;
} PLOTS[N_PLOTS] = {
    {N_("Speed"), QUANTITY_SPEED, speed, max_speed},
    {N_("Distance to target"), QUANTITY_LENGTH, distance, NULL},
    {N_("Acceleration"), QUANTITY_ACCELERATION, trace_acceleration, max_acceleration},
};

typedef struct {
    Point *points;
    int count;
    double highest;
} Line;

static Line line_of(const Trace *trace, Series series)
{
    Line line = {g_new0(Point, trace->count), series ? trace->count : 0, NAN};
    for (int i = 0; i < line.count; i++) {
        double value = series(trace, i);
        line.points[i] = (Point){(double)(trace->first + i) / trace->rate, value};
        if (value > line.highest || isnan(line.highest))
            line.highest = value;
    }
    return line;
}

// A limit far above the curve would flatten it, and a dragged agent can leave its limit far below.
static Axis value_axis(const char *title, Line value, Line before, Line limit)
{
    double highest = fmax(fmax(value.highest, before.highest), 0);
    if (limit.highest > 0 && (limit.highest < 5 * highest || highest == 0))
        highest = CLAMP(highest, limit.highest, 3 * limit.highest);
    bool is_empty = isnan(value.highest) && isnan(before.highest) && isnan(limit.highest);
    return axis_rounded((Axis){title, 0, highest * (1 - 1e-4), .is_empty = is_empty});
}

static void paint_limit(const Chart *chart, cairo_t *cr, Line limit)
{
    if (limit.count == 0 || isnan(limit.points[limit.count - 1].y))
        return;
    Color pencil = theme_colors(chart->dark)->pencil;
    Stroke stroke = {pencil, 0.9, 1, DASH_LONG};
    Point rest[] = {limit.points[limit.count - 1],
                    {chart->x.high, limit.points[limit.count - 1].y}};
    chart_paint_line(chart, cr, limit.points, limit.count, stroke);
    chart_paint_line(chart, cr, rest, 2, stroke);
    // After the title, no curve can cross it.
    g_autofree char *text = g_strdup_printf(_("limit %s"), figure_plain(rest[1].y).text);
    g_autoptr(PangoLayout) title = text_new(cr, chart->y.title, true);
    double indent = text_size(title).x + MARGIN;
    g_autoptr(PangoLayout) label = text_new(cr, text, false);
    if (indent + text_size(label).x + READOUT_WIDTH <= box_size(chart->area).x)
        text_show(cr, label, point_add(chart_heading_corner(chart), (Point){indent, 0}), pencil);
}

static void paint_cursor(const MotionPlots *plots, const Chart *chart, cairo_t *cr, PlotKind kind,
                         Line line)
{
    const Theme *theme = theme_colors(plots->dark);
    chart_paint_x_rule(chart, cr, plots->now, (Stroke){theme->ink, 0.55, 1});
    double index = round(plots->now * plots->trace.rate) - (double)plots->trace.first;
    if (!(index >= 0 && index < line.count) || isnan(line.points[(int)index].y))
        return;
    Point value = line.points[(int)index];
    Point at = box_clamp(chart->area, chart_to_screen(chart, value));
    cairo_arc(cr, at.x, at.y, 3.5, 0, 2 * G_PI);
    set_color(cr, plots->color, 1);
    cairo_fill(cr);
    chart_text(cr, figure_of(value.y, PLOTS[kind].quantity, plots->units).text,
               (Point){chart->area.max.x, chart_heading_corner(chart).y}, (Point){1, 0},
               color_mix(plots->color, theme->ink, 0.25));
}

// A band for each stay in a state, with its name where that fits.
static void paint_states(const MotionPlots *plots, const Chart *chart, cairo_t *cr)
{
    const Trace *trace = &plots->trace;
    for (int from = 0, to = 0; plots->preset && from < trace->count; from = to) {
        gint8 state = trace->readings[from].state;
        while (to < trace->count && trace->readings[to].state == state)
            to++;
        if (state < 0 || state >= plots->preset->n_states)
            continue;
        double left =
            chart_to_screen(chart, (Point){(double)(trace->first + from) / trace->rate}).x;
        double right = chart_to_screen(chart, (Point){(double)(trace->first + to) / trace->rate}).x;
        double width = fmin(right, chart->area.max.x) - left;
        cairo_rectangle(cr, left, chart->area.min.y, width, box_size(chart->area).y);
        set_color(cr, state_color(state, plots->dark), 0.18);
        cairo_fill(cr);
        g_autoptr(PangoLayout) name =
            width > MARGIN ? text_new(cr, plots->preset->states[state], false) : NULL;
        if (name && text_size(name).x + 4 <= width)
            text_show(cr, name, (Point){left + 2, chart->area.max.y - text_size(name).y},
                      theme_colors(plots->dark)->ink);
    }
}

static Chart paint_plot(const MotionPlots *plots, cairo_t *cr, Box bounds, PlotKind kind, Axis time)
{
    Line value = line_of(&plots->trace, PLOTS[kind].value);
    Line before = line_of(&plots->before, PLOTS[kind].value);
    Line limit = line_of(&plots->trace, PLOTS[kind].limit);
    g_autofree char *label = kind == PLOT_DISTANCE && plots->target
                                 ? g_strdup_printf(_("Distance to %s"), plots->target)
                                 : g_strdup(_(PLOTS[kind].label));
    // The value at the cursor names the unit.
    g_autofree char *title =
        axis_title(label, isnan(plots->now) ? PLOTS[kind].quantity : QUANTITY_NONE, plots->units);
    Chart chart = chart_new(cr, bounds, time, value_axis(title, value, before, limit), plots->dark);
    paint_states(plots, &chart, cr);
    chart_paint_axes(&chart, cr);
    Color pencil = theme_colors(plots->dark)->pencil;
    paint_limit(&chart, cr, limit);
    chart_paint_line(&chart, cr, before.points, before.count, (Stroke){pencil, 0.7, 1.5});
    chart_paint_line(&chart, cr, value.points, value.count, (Stroke){plots->color, 1, 1.8});
    paint_cursor(plots, &chart, cr, kind, value);
    if (kind == PLOT_DISTANCE && chart.y.is_empty)
        chart_paint_note(&chart, cr, _("No target"));
    g_free(value.points);
    g_free(before.points);
    g_free(limit.points);
    return chart;
}

void motion_plots_paint(const MotionPlots *plots, cairo_t *cr, int width, int height,
                        Chart charts[N_PLOTS])
{
    const Trace *trace = &plots->trace;
    Axis time = {NULL, (double)trace->first / trace->rate,
                 fmax((double)(trace->first + trace->count - 1) / trace->rate, plots->end)};
    bool is_row = width > 2.5 * height;
    Point size = {(width - MARGIN) / (is_row ? N_PLOTS : 1.0),
                  (height - MARGIN) / (is_row ? 1.0 : N_PLOTS)};
    for (PlotKind kind = 0; kind < N_PLOTS; kind++) {
        Point corner = {MARGIN + (is_row ? kind * size.x : 0),
                        MARGIN / 2.0 + (is_row ? 0 : kind * size.y)};
        bool is_named = isnan(plots->now) && (is_row || kind == N_PLOTS - 1);
        time.title = is_named ? _("Time (s)") : NULL;
        Chart chart = paint_plot(plots, cr, (Box){corner, point_add(corner, size)}, kind, time);
        if (charts)
            charts[kind] = chart;
    }
}

void motion_plots_picture(cairo_t *cr, int width, int height, gpointer data)
{
    const MotionPlots *plots = data;
    int top = chart_paint_page(cr, width, plots->title, plots->dark);
    cairo_translate(cr, 0, top);
    motion_plots_paint(plots, cr, width, height - top, NULL);
}
