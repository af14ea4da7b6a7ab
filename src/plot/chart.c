#include "plot/chart.h"

// Pixels.
enum { LINE_HEIGHT = 18, GAP = 6, X_SPACING = 44, Y_SPACING = 26, RIGHT_MARGIN = 14 };

enum { MOST_Y_GAPS = 12 };

char *axis_title(const char *label, Quantity quantity, Units units)
{
    const char *symbol = quantity_symbol(quantity, units);
    return *symbol ? g_strdup_printf("%s (%s)", label, symbol) : g_strdup(label);
}

static Axis with_width(Axis axis)
{
    if (!isfinite(axis.low) || !isfinite(axis.high))
        axis.low = axis.high = 0;
    if (fabs(axis.high - axis.low) > 1e-9 * fmax(fabs(axis.low), 1e-9))
        return axis;
    double margin = axis.low == 0 || axis.is_whole ? 1 : fabs(axis.low) / 10;
    axis.low -= axis.low == 0 ? 0 : margin;
    axis.high += margin;
    return axis;
}

Axis axis_rounded(Axis axis)
{
    axis = with_width(axis);
    double step = fmax(round_size_above(fabs(axis.high - axis.low) / 8), axis.is_whole);
    axis.low = floor(axis.low / step + 1e-6) * step;
    axis.high = ceil(axis.high / step - 1e-6) * step;
    return axis;
}

Ticks axis_ticks(Axis axis, double length, double spacing)
{
    axis = with_width(axis);
    double low = fmin(axis.low, axis.high), high = fmax(axis.low, axis.high);
    double gaps = CLAMP(length / spacing, 2, MAX_TICKS - 2);
    Ticks ticks = {.step = fmax(round_size_above((high - low) / gaps), axis.is_whole)};
    if (axis.is_empty)
        return ticks;
    double first = ceil(low / ticks.step - 1e-6), last = floor(high / ticks.step + 1e-6);
    for (; ticks.count < MAX_TICKS && first + ticks.count <= last; ticks.count++)
        ticks.values[ticks.count] = (first + ticks.count) * ticks.step + 0.0;
    if (axis.unlimited_at > 0) {
        while (ticks.count > 0 &&
               ticks.values[ticks.count - 1] > axis.unlimited_at - ticks.step / 2)
            ticks.count--;
        ticks.values[MIN(ticks.count, MAX_TICKS - 1)] = axis.unlimited_at;
        ticks.count = MIN(ticks.count + 1, MAX_TICKS);
    }
    return ticks;
}

char *tick_text(double value, double step)
{
    int decimals = (int)CLAMP(ceil(-log10(step) - 1e-6), 0, 12);
    char format[8], text[G_ASCII_DTOSTR_BUF_SIZE];
    g_snprintf(format, sizeof format, "%%.%df", value == 0 ? 0 : decimals);
    return g_strdup(g_ascii_formatd(text, sizeof text, format, value));
}

static char *tick_label(const Axis *axis, double value, double step)
{
    return value > 0 && value == axis->unlimited_at ? g_strdup("∞") : tick_text(value, step);
}

static Ticks y_ticks(const Chart *chart)
{
    double height = box_size(chart->area).y;
    return axis_ticks(chart->y, height, fmax(Y_SPACING, height / MOST_Y_GAPS));
}

Chart chart_new(cairo_t *cr, Box bounds, Axis x, Axis y, bool dark)
{
    Chart chart = {bounds, with_width(x), with_width(y), dark};
    chart.area.min.y += y.title ? LINE_HEIGHT + GAP + 2 : GAP + 2;
    chart.area.max.y -= x.title ? 2 * LINE_HEIGHT + 2 : LINE_HEIGHT + 2;
    chart.area.max.x -= RIGHT_MARGIN;

    // Room for three digits at least, so that charts line up and stay put as their range grows.
    Ticks ticks = y_ticks(&chart);
    double widest = 24;
    for (int i = 0; i < ticks.count; i++) {
        g_autofree char *text = tick_text(ticks.values[i], ticks.step);
        g_autoptr(PangoLayout) layout = text_new(cr, text, false);
        widest = fmax(widest, text_size(layout).x);
    }
    chart.area.min.x += widest + GAP;
    chart.area.min = (Point){round(chart.area.min.x), round(chart.area.min.y)};
    chart.area.max = (Point){fmax(round(chart.area.max.x), chart.area.min.x + 1),
                             fmax(round(chart.area.max.y), chart.area.min.y + 1)};
    return chart;
}

Point chart_to_screen(const Chart *chart, Point value)
{
    Point size = box_size(chart->area);
    return (Point){
        chart->area.min.x + (value.x - chart->x.low) / (chart->x.high - chart->x.low) * size.x,
        chart->area.max.y - (value.y - chart->y.low) / (chart->y.high - chart->y.low) * size.y};
}

Point chart_from_screen(const Chart *chart, Point pixel)
{
    Point size = box_size(chart->area);
    return (Point){
        chart->x.low + (pixel.x - chart->area.min.x) / size.x * (chart->x.high - chart->x.low),
        chart->y.low + (chart->area.max.y - pixel.y) / size.y * (chart->y.high - chart->y.low)};
}

Point chart_text(cairo_t *cr, const char *text, Point pixel, Point align, Color color)
{
    g_autoptr(PangoLayout) layout = text_new(cr, text, false);
    Point size = text_size(layout);
    text_show(cr, layout, (Point){pixel.x - align.x * size.x, pixel.y - align.y * size.y}, color);
    return size;
}

static void paint_rule(const Chart *chart, cairo_t *cr, Point from, Point to, Stroke stroke)
{
    if (!box_contains(box_grown(chart->area, 0.5), from))
        return;
    cairo_move_to(cr, floor(from.x) + 0.5, floor(from.y) + 0.5);
    cairo_line_to(cr, floor(to.x) + 0.5, floor(to.y) + 0.5);
    stroke_path(cr, stroke);
}

void chart_paint_x_rule(const Chart *chart, cairo_t *cr, double x, Stroke stroke)
{
    paint_rule(chart, cr, chart_to_screen(chart, (Point){x, chart->y.low}),
               chart_to_screen(chart, (Point){x, chart->y.high}), stroke);
}

static void paint_y_rule(const Chart *chart, cairo_t *cr, double y, Stroke stroke)
{
    paint_rule(chart, cr, chart_to_screen(chart, (Point){chart->x.low, y}),
               chart_to_screen(chart, (Point){chart->x.high, y}), stroke);
}

Point chart_heading_corner(const Chart *chart)
{
    return (Point){chart->area.min.x, chart->area.min.y - LINE_HEIGHT - GAP};
}

static void paint_titles(const Chart *chart, cairo_t *cr)
{
    Color ink = theme_colors(chart->dark)->ink;
    Box area = chart->area;
    for (int is_y = 0; is_y < 2; is_y++) {
        const char *title = is_y ? chart->y.title : chart->x.title;
        if (!title)
            continue;
        g_autoptr(PangoLayout) layout = text_new(cr, title, true);
        pango_layout_set_width(layout, (int)(box_size(area).x + RIGHT_MARGIN) * PANGO_SCALE);
        Point below = {box_center(area).x - text_size(layout).x / 2, area.max.y + LINE_HEIGHT + 3};
        text_show(cr, layout, is_y ? chart_heading_corner(chart) : below, ink);
    }
}

void chart_paint_axes(const Chart *chart, cairo_t *cr)
{
    Color pencil = theme_colors(chart->dark)->pencil;
    Stroke grid = {pencil, 0.16, 1};
    Ticks ticks = y_ticks(chart);
    for (int i = 0; i < ticks.count; i++) {
        g_autofree char *text = tick_label(&chart->y, ticks.values[i], ticks.step);
        Point at = chart_to_screen(chart, (Point){chart->x.low, ticks.values[i]});
        chart_text(cr, text, (Point){at.x - GAP, at.y}, (Point){1, 0.5}, pencil);
        if (!chart->y.has_no_grid)
            paint_y_rule(chart, cr, ticks.values[i], grid);
    }
    ticks = axis_ticks(chart->x, box_size(chart->area).x, X_SPACING);
    for (int i = 0; i < ticks.count; i++) {
        g_autofree char *text = tick_label(&chart->x, ticks.values[i], ticks.step);
        Point at = chart_to_screen(chart, (Point){ticks.values[i], chart->y.low});
        chart_text(cr, text, (Point){at.x, at.y + 3}, (Point){0.5, 0}, pencil);
        if (!chart->x.has_no_grid)
            chart_paint_x_rule(chart, cr, ticks.values[i], grid);
    }
    paint_y_rule(chart, cr, chart->y.low, (Stroke){pencil, 0.6, 1});
    paint_titles(chart, cr);
}

// Of the values that fall in one column of pixels, only the lowest, the highest and the last show.
static int trace_column(const Chart *chart, cairo_t *cr, const Point *values, int count)
{
    Point first = chart_to_screen(chart, values[0]), last = first;
    double top = first.y, bottom = first.y;
    int used = 1;
    for (; used < count && !isnan(values[used].y); used++) {
        Point next = chart_to_screen(chart, values[used]);
        if (floor(next.x) != floor(first.x))
            break;
        last = next;
        top = fmin(top, next.y);
        bottom = fmax(bottom, next.y);
    }
    // Cairo's coordinates overflow far outside the picture.
    Box limits = box_grown(chart->area, 1e4);
    bool swings = top < fmin(first.y, last.y) - 0.5 || bottom > fmax(first.y, last.y) + 0.5;
    Point stops[] = {first, {first.x, top}, {last.x, bottom}, last};
    for (int i = swings ? 0 : 3; i < 4; i++) {
        Point stop = box_clamp(limits, stops[i]);
        if (!cairo_has_current_point(cr))
            cairo_move_to(cr, stop.x, stop.y);
        cairo_line_to(cr, stop.x, stop.y);
    }
    return used;
}

void chart_paint_line(const Chart *chart, cairo_t *cr, const Point *values, int count,
                      Stroke stroke)
{
    Box clip = box_grown(chart->area, ceil(stroke.width));
    cairo_save(cr);
    cairo_rectangle(cr, clip.min.x, clip.min.y, box_size(clip).x, box_size(clip).y);
    cairo_clip(cr);
    for (int i = 0; i < count;) {
        if (isnan(values[i].y)) {
            cairo_new_sub_path(cr);
            i++;
        } else {
            i += trace_column(chart, cr, values + i, count - i);
        }
    }
    stroke_path(cr, stroke);
    cairo_restore(cr);
}

void chart_paint_note(const Chart *chart, cairo_t *cr, const char *text)
{
    const Theme *theme = theme_colors(chart->dark);
    g_autoptr(PangoLayout) layout = text_new(cr, text, false);
    Box box = box_around(box_center(chart->area), text_size(layout));
    trace_rounded_box(cr, box_grown(box, 4), 4);
    set_color(cr, theme->paper, 1);
    cairo_fill(cr);
    text_show(cr, layout, box.min, theme->pencil);
}

void chart_paint_ring(cairo_t *cr, Point pixel, bool dark)
{
    const Theme *theme = theme_colors(dark);
    for (int pass = 0; pass < 2; pass++) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, pixel.x, pixel.y, 5, 0, 2 * G_PI);
        stroke_path(cr, pass ? (Stroke){theme->ink, 1, 2} : (Stroke){theme->paper, 1, 5});
    }
}

int chart_paint_page(cairo_t *cr, int width, const char *title, bool dark)
{
    set_color(cr, theme_colors(dark)->paper, 1);
    cairo_paint(cr);
    if (!title)
        return 0;
    g_autoptr(PangoLayout) layout = text_new(cr, title, true);
    pango_layout_set_width(layout, MAX(width - 2 * RIGHT_MARGIN, 1) * PANGO_SCALE);
    text_show(cr, layout, (Point){RIGHT_MARGIN, 2 * GAP}, theme_colors(dark)->pencil);
    return LINE_HEIGHT + 2 * GAP;
}
