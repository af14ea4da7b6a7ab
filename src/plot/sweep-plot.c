#include "plot/sweep-plot.h"

#include "plot/sweep-parts.h"

Point sweep_plot_place(const Sweep *sweep, double first, double last)
{
    const Ranges *ranges = sweep_ranges(sweep);
    return (Point){range_place(&ranges->items[0], first),
                   range_place(&ranges->items[ranges->count - 1], last)};
}

SweepPlot sweep_plot_of(const Sweep *sweep, Subject subject, const Scene *present)
{
    const Ranges *ranges = sweep_ranges(sweep);
    SweepPlot plot = {sweep, subject, {NAN, NAN}, -1};
    if (present)
        plot.present =
            sweep_plot_place(sweep, address_get(present, ranges->items[0].address),
                             address_get(present, ranges->items[ranges->count - 1].address));
    return plot;
}

Chart sweep_plot_paint(const SweepPlot *plot, cairo_t *cr, Box bounds)
{
    bool is_curve = sweep_ranges(plot->sweep)->count == 1;
    return (is_curve ? paint_sweep_curve : paint_heat_map)(plot, cr, bounds);
}

static int nearest_step(const Range *range, double value)
{
    Axis axis = range_axis(range, NULL);
    double place = (value - axis.low) / (axis.high - axis.low);
    return range_step_of_rank(
        range, isfinite(place) ? (int)lround(CLAMP(place, 0, 1) * (range->steps - 1)) : 0);
}

int sweep_plot_nearest_cell(const SweepPlot *plot, Point values)
{
    const Ranges *ranges = sweep_ranges(plot->sweep);
    int steps[] = {nearest_step(&ranges->items[0], values.x),
                   nearest_step(&ranges->items[ranges->count - 1], values.y)};
    return sweep_cell_at(plot->sweep, steps);
}

void paint_sweep_picture(cairo_t *cr, int width, int height, gpointer data)
{
    const SweepPlot *plot = data;
    int top = chart_paint_page(cr, width, plot->title, plot->dark);
    sweep_plot_paint(plot, cr, box_grown((Box){{0, top}, {width, height}}, -12));
}
