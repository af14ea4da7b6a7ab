#include "plot/sweep-parts.h"

char *range_title(const Sweep *sweep, int range)
{
    return address_title(sweep_experiment(sweep).scene, sweep_ranges(sweep)->items[range].address);
}

Axis range_axis(const Range *range, const char *title)
{
    Axis axis = {title, range->low, range->high, range->address.setting->kind == SETTING_INTEGER};
    if (range_step_of_rank(range, 0) > 0) {
        axis.low = range_value(range, 1);
        axis.high = axis.unlimited_at = range_place(range, 0);
    }
    return axis;
}

double cell_value(const SweepPlot *plot, int cell)
{
    Subject subject = plot->subject;
    return plotted_value(sweep_summary(plot->sweep, cell, subject.group, subject.metric),
                         subject.metric);
}

bool sweep_has_unknown(const SweepPlot *plot)
{
    for (int cell = 0; cell < sweep_cells(plot->sweep); cell++)
        if (sweep_is_done(plot->sweep, cell) && is_unknown(cell_value(plot, cell)))
            return true;
    return false;
}

Axis value_axis(const SweepPlot *plot, bool *has_null)
{
    Axis axis = {NULL, NAN, NAN, plot->subject.metric == METRIC_COLLISIONS};
    *has_null = false;
    for (int cell = 0; cell < sweep_cells(plot->sweep); cell++) {
        if (!sweep_is_done(plot->sweep, cell))
            continue;
        double value = cell_value(plot, cell);
        *has_null |= isnan(value);
        axis.low = fmin(axis.low, value);
        axis.high = fmax(axis.high, value);
    }
    axis.is_empty = isnan(axis.low);
    if (plot->subject.metric == METRIC_CATCH_RATE)
        return (Axis){NULL, 0, 100};
    return axis_rounded(axis);
}

double paint_heading(cairo_t *cr, const char *text, Box bounds, bool dark)
{
    g_autoptr(PangoLayout) layout = text_new(cr, text, true);
    pango_layout_set_width(layout, (int)fmax(box_size(bounds).x - 8, 1) * PANGO_SCALE);
    text_show(cr, layout, point_add(bounds.min, (Point){4, 0}), theme_colors(dark)->ink);
    return text_size(layout).y + 4;
}
