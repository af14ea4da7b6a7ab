#include <glib/gi18n.h>

#include "plot/color-scale.h"
#include "plot/sweep-parts.h"

// More cells than this on a side are sampled, since nobody could tell them apart.
enum { MOST_TILES = 200 };

// Each value lies in the middle of its cell.
static Axis cell_axis(const Range *range, const char *title)
{
    Axis axis = range_axis(range, title);
    double half = range->steps > 1 ? (range->high - range->low) / (range->steps - 1) / 2 : 0;
    axis.high = (range->steps > 1 ? axis.high : axis.low) + half;
    axis.low -= half;
    axis.has_no_grid = true;
    return axis;
}

// Whole pixels, so that no seams show between tiles.
static void trace_tile(const Chart *chart, cairo_t *cr, const int at[2], const int tiles[2])
{
    Point size = box_size(chart->area);
    double left = round(size.x * at[0] / tiles[0]), right = round(size.x * (at[0] + 1) / tiles[0]);
    double low = round(size.y * at[1] / tiles[1]), high = round(size.y * (at[1] + 1) / tiles[1]);
    cairo_rectangle(cr, chart->area.min.x + left, chart->area.max.y - high, right - left,
                    high - low);
}

static void paint_tiles(const SweepPlot *plot, const Chart *chart, cairo_t *cr, Axis colors,
                        bool nulls)
{
    const Range *ranges = sweep_ranges(plot->sweep)->items;
    const int tiles[] = {MIN(ranges[0].steps, MOST_TILES), MIN(ranges[1].steps, MOST_TILES)};
    for (int tile = 0; tile < tiles[0] * tiles[1]; tile++) {
        const int at[] = {tile / tiles[1], tile % tiles[1]};
        const int steps[] = {range_step_of_rank(&ranges[0], at[0] * ranges[0].steps / tiles[0]),
                             range_step_of_rank(&ranges[1], at[1] * ranges[1].steps / tiles[1])};
        int cell = sweep_stand_in(plot->sweep, sweep_cell_at(plot->sweep, steps));
        if (cell < 0 || (bool)isnan(cell_value(plot, cell)) != nulls)
            continue;
        trace_tile(chart, cr, at, tiles);
        if (nulls)
            continue;
        set_color(cr, scale_color(colors, cell_value(plot, cell)), 1);
        cairo_fill(cr);
    }
    if (nulls)
        fill_as_null(cr, plot->dark);
}

static void paint_cursor(const SweepPlot *plot, const Chart *chart, cairo_t *cr)
{
    const Range *ranges = sweep_ranges(plot->sweep)->items;
    const Theme *theme = theme_colors(plot->dark);
    int steps[2];
    sweep_cell_steps(plot->sweep, plot->cursor, steps);
    for (int i = 0; i < 2; i++)
        steps[i] = range_rank_of_step(&ranges[i], steps[i]);
    for (int pass = 0; pass < 2; pass++) {
        trace_tile(chart, cr, steps, (int[]){ranges[0].steps, ranges[1].steps});
        stroke_path(cr, pass ? (Stroke){theme->ink, 1, 2} : (Stroke){theme->paper, 1, 4});
    }
}

static void paint_present(const Chart *chart, cairo_t *cr, Point pixel)
{
    const Theme *theme = theme_colors(chart->dark);
    g_autoptr(PangoLayout) text = text_new(cr, _("now"), false);
    Point size = point_add(text_size(text), (Point){8, 0});
    double aside = (size.x / 2 + 10) * (pixel.x < box_center(chart->area).x ? 1 : -1);
    Point middle = {pixel.x + aside,
                    CLAMP(pixel.y, chart->area.min.y + size.y / 2, chart->area.max.y - size.y / 2)};
    Box tag = box_around(middle, size);
    trace_rounded_box(cr, tag, 4);
    set_color(cr, theme->paper, 0.85);
    cairo_fill(cr);
    text_show(cr, text, point_add(tag.min, (Point){4, 0}), theme->ink);
    chart_paint_ring(cr, pixel, chart->dark);
}

Chart paint_heat_map(const SweepPlot *plot, cairo_t *cr, Box bounds)
{
    const Range *ranges = sweep_ranges(plot->sweep)->items;
    g_autofree char *title = subject_title(sweep_experiment(plot->sweep).scene, plot->subject);
    g_autofree char *x_title = range_title(plot->sweep, 0), *y_title = range_title(plot->sweep, 1);
    bool has_null = false;
    Axis colors = value_axis(plot, &has_null);
    bounds.min.y += paint_heading(cr, title, bounds, plot->dark);
    Figure null =
        null_label(sweep_has_unknown(plot), plot->subject.metric, sweep_experiment(plot->sweep));
    Box key = {{bounds.min.x + 12, bounds.min.y}, {bounds.max.x - 14, bounds.max.y}};
    bounds.min.y += paint_color_scale(cr, key, colors, has_null ? null.text : NULL, plot->dark);

    Chart chart = chart_new(cr, bounds, cell_axis(&ranges[0], x_title),
                            cell_axis(&ranges[1], y_title), plot->dark);
    chart_paint_axes(&chart, cr);
    paint_tiles(plot, &chart, cr, colors, false);
    paint_tiles(plot, &chart, cr, colors, true);
    if (plot->cursor >= 0)
        paint_cursor(plot, &chart, cr);
    Point present = chart_to_screen(&chart, plot->present);
    if (box_contains(chart.area, present))
        paint_present(&chart, cr, present);
    if (has_null && colors.is_empty)
        chart_paint_note(&chart, cr, all_null_note(sweep_has_unknown(plot), plot->subject.metric));
    chart.x.title = chart.y.title = NULL;
    return chart;
}
