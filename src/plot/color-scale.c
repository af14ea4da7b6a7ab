#include "plot/color-scale.h"

// Pixels.
enum { BAR_HEIGHT = 10, LONGEST_BAR = 360, KEY_HEIGHT = 32, SWATCH = 36, STRIPE_SPACING = 6 };

// Stops along viridis, a color map in the public domain.
static const Color STOPS[] = {
    {0.267, 0.005, 0.329}, {0.279, 0.175, 0.483}, {0.230, 0.322, 0.546},
    {0.173, 0.449, 0.558}, {0.128, 0.567, 0.551}, {0.158, 0.684, 0.502},
    {0.369, 0.789, 0.383}, {0.678, 0.864, 0.190}, {0.993, 0.906, 0.144},
};
enum { LAST_STOP = G_N_ELEMENTS(STOPS) - 1 };

Color scale_color(Axis axis, double value)
{
    double place = CLAMP((value - axis.low) / (axis.high - axis.low), 0, 1) * LAST_STOP;
    int stop = MIN((int)place, LAST_STOP - 1);
    return color_mix(STOPS[stop], STOPS[stop + 1], place - stop);
}

void fill_as_null(cairo_t *cr, bool dark)
{
    const Theme *theme = theme_colors(dark);
    Box box;
    cairo_path_extents(cr, &box.min.x, &box.min.y, &box.max.x, &box.max.y);
    cairo_save(cr);
    cairo_clip(cr);
    set_color(cr, color_mix(theme->paper, theme->stone, 0.45), 1);
    cairo_paint(cr);
    Point size = box_size(box);
    for (int offset = 0; offset < size.x + size.y; offset += STRIPE_SPACING) {
        cairo_move_to(cr, box.min.x + offset, box.min.y);
        cairo_rel_line_to(cr, -size.y, size.y);
    }
    stroke_path(cr, (Stroke){theme->pencil, 0.3, 1});
    cairo_restore(cr);
}

static void paint_bar(cairo_t *cr, Box bar)
{
    cairo_pattern_t *gradient = cairo_pattern_create_linear(bar.min.x, 0, bar.max.x, 0);
    for (int i = 0; i <= LAST_STOP; i++)
        cairo_pattern_add_color_stop_rgb(gradient, (double)i / LAST_STOP, STOPS[i].red,
                                         STOPS[i].green, STOPS[i].blue);
    cairo_set_source(cr, gradient);
    cairo_pattern_destroy(gradient);
    trace_rounded_box(cr, bar, 2);
    cairo_fill(cr);
}

double paint_color_scale(cairo_t *cr, Box bounds, Axis axis, const char *null_label, bool dark)
{
    Color pencil = theme_colors(dark)->pencil;
    double length = CLAMP(box_size(bounds).x - (null_label ? SWATCH + 48 : 0), 1, LONGEST_BAR);
    Box bar = {bounds.min, point_add(bounds.min, (Point){length, BAR_HEIGHT})};
    paint_bar(cr, bar);
    Ticks ticks = axis_ticks(axis, length, 40);
    for (int i = 0; i < ticks.count; i++) {
        g_autofree char *text = tick_text(ticks.values[i], ticks.step);
        double x = bar.min.x + length * (ticks.values[i] - axis.low) / (axis.high - axis.low);
        chart_text(cr, text, (Point){x, bar.max.y + 2}, (Point){0.5, 0}, pencil);
    }
    if (null_label) {
        Box swatch = {{bar.max.x + 32, bar.min.y}, {bar.max.x + 32 + SWATCH, bar.max.y}};
        trace_rounded_box(cr, swatch, 2);
        fill_as_null(cr, dark);
        chart_text(cr, null_label, (Point){box_center(swatch).x, bar.max.y + 2}, (Point){0.5, 0},
                   pencil);
    }
    return KEY_HEIGHT;
}
