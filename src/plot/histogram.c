#include "plot/histogram.h"

#include <glib/gi18n.h>

#include "plot/metric-axis.h"

enum { FEWEST_BINS = 9, USUAL_BINS = 28 };

// Pixels: the bar of null values stands this far to the right of the numbers, and is this wide.
enum { NULL_GAP = 32, NULL_WIDTH = 18 };

typedef struct {
    const Trials *trials;
    Subject subject;
} Column;

static double value_of(const Column *column, int trial)
{
    return trials_value(column->trials, column->subject.group, column->subject.metric, trial);
}

static int by_value(gconstpointer a, gconstpointer b, gpointer column)
{
    double first = value_of(column, *(const int *)a), second = value_of(column, *(const int *)b);
    if (isnan(first) || isnan(second))
        return (bool)isnan(first) - (bool)isnan(second);
    return (first > second) - (first < second);
}

static void choose_bins(Histogram *histogram, Spread spread)
{
    double least = spread.count ? spread.least : 0, greatest = spread.count ? spread.greatest : 1;
    // Values that are all but equal get bins of a size that can be read.
    double span = fmax(greatest - least, fmax(fabs(greatest) / 20, 0.01));
    histogram->bin_width = round_size_above(span / USUAL_BINS);
    bool is_whole = histogram->subject.metric == METRIC_COLLISIONS;
    if (is_whole)
        histogram->bin_width = fmax(histogram->bin_width, 1);
    histogram->low = floor(least / histogram->bin_width) * histogram->bin_width - is_whole / 2.0;
    int bins = (int)((greatest - histogram->low) / histogram->bin_width) + 1;
    histogram->n_bins = CLAMP(bins, FEWEST_BINS, MAX_BINS);
    int spare_below = MIN((histogram->n_bins - bins) / 2, (int)(least / histogram->bin_width));
    histogram->low -= MAX(spare_below, 0) * histogram->bin_width;
}

Histogram *histogram_new(const Trials *trials, Subject subject)
{
    Column column = {trials, subject};
    GArray *ranked = g_array_sized_new(FALSE, FALSE, sizeof(int), trials->count);
    for (int trial = 0; trial < trials->count; trial++)
        g_array_append_val(ranked, trial);
    g_array_sort_with_data(ranked, by_value, &column);

    Spread spread = trials_spread(trials, subject.group, subject.metric);
    Histogram *histogram = g_new(Histogram, 1);
    *histogram = (Histogram){subject, trials->count, (int *)(void *)g_array_free(ranked, FALSE),
                             spread.median};
    choose_bins(histogram, spread);
    for (int trial = 0; trial < trials->count; trial++) {
        double place = (value_of(&column, trial) - histogram->low) / histogram->bin_width;
        int bin = isnan(place) ? histogram->n_bins : (int)CLAMP(place, 0, histogram->n_bins - 1);
        histogram->starts[bin + 1]++;
    }
    for (int bin = 0; bin <= histogram->n_bins; bin++)
        histogram->starts[bin + 1] += histogram->starts[bin];
    return histogram;
}

void histogram_free(Histogram *histogram)
{
    g_free(histogram->trials);
    g_free(histogram);
}

int histogram_bin_of(const Histogram *histogram, int rank)
{
    int bin = 0;
    while (histogram->starts[bin + 1] <= rank)
        bin++;
    return bin;
}

static int bin_count(const Histogram *histogram, int bin)
{
    return histogram->starts[bin + 1] - histogram->starts[bin];
}

// A bar is tall enough to see and to point at, even for one trial in thousands.
static Box bar_of(const Histogram *histogram, const Chart *chart, int bin)
{
    double from = histogram->low + bin * histogram->bin_width;
    Box bar = {chart_to_screen(chart, (Point){from, bin_count(histogram, bin)}),
               chart_to_screen(chart, (Point){from + histogram->bin_width, 0})};
    if (bin == histogram->n_bins) {
        bar.min.x += NULL_GAP;
        bar.max.x = bar.min.x + NULL_WIDTH;
    }
    return (Box){{round(bar.min.x) + 1, CLAMP(round(bar.min.y), chart->area.min.y, bar.max.y - 2)},
                 {round(bar.max.x), bar.max.y}};
}

static Point pixel_of_rank(const Histogram *histogram, const Chart *chart, int rank)
{
    int bin = histogram_bin_of(histogram, rank);
    Box bar = bar_of(histogram, chart, bin);
    double height = (rank - histogram->starts[bin] + 0.5) / bin_count(histogram, bin);
    return (Point){box_center(bar).x, bar.max.y - height * box_size(bar).y};
}

int histogram_rank_at(const Histogram *histogram, const Chart *chart, Point pixel)
{
    int rank = 0;
    double nearest = INFINITY;
    for (int bin = 0; bin <= histogram->n_bins; bin++) {
        Box bar = bar_of(histogram, chart, bin);
        int count = bin_count(histogram, bin);
        double away = fabs(box_clamp(bar, pixel).x - pixel.x);
        if (count == 0 || away >= nearest)
            continue;
        nearest = away;
        double height = (bar.max.y - pixel.y) / box_size(bar).y;
        rank = histogram->starts[bin] + (int)CLAMP(height * count, 0, count - 1);
    }
    return rank;
}

static Chart paint_frame(const Histogram *histogram, const Scene *scene, cairo_t *cr, Box bounds,
                         bool dark)
{
    Metric metric = histogram->subject.metric;
    // The bar of null values is cut short rather than let it flatten the others.
    bool is_empty = histogram->starts[histogram->n_bins] == 0;
    int tallest = is_empty ? histogram->count : 0;
    for (int bin = 0; bin < histogram->n_bins; bin++)
        tallest = MAX(tallest, bin_count(histogram, bin));
    bool has_null = bin_count(histogram, histogram->n_bins) > 0;
    bounds.max.x -= has_null ? NULL_GAP + NULL_WIDTH + 8 : 0;

    g_autofree char *title = subject_title(scene, histogram->subject);
    Axis x = {title,
              histogram->low,
              histogram->low + histogram->n_bins * histogram->bin_width,
              metric == METRIC_COLLISIONS,
              true,
              is_empty};
    Chart chart =
        chart_new(cr, bounds, x, axis_rounded((Axis){_("Trials"), 0, tallest, true}), dark);
    chart_paint_axes(&chart, cr);
    if (is_empty)
        chart_paint_note(&chart, cr, all_null_note(is_unknown(histogram->median), metric));
    chart.x.title = NULL;
    return chart;
}

static void label_null_bar(const Histogram *histogram, Experiment experiment, const Chart *chart,
                           cairo_t *cr)
{
    const Theme *theme = theme_colors(chart->dark);
    int count = bin_count(histogram, histogram->n_bins);
    Box bar = bar_of(histogram, chart, histogram->n_bins);
    double x = box_center(bar).x;
    g_autofree char *text = count_text(count);
    chart_text(cr, text, (Point){x, bar.min.y - 1}, (Point){0.5, 1}, theme->pencil);
    chart_text(
        cr, null_label(is_unknown(histogram->median), histogram->subject.metric, experiment).text,
        (Point){x, bar.max.y + 3}, (Point){0.5, 0}, theme->pencil);
    if (count <= chart->y.high)
        return;
    cairo_move_to(cr, bar.min.x - 1, bar.min.y + 16);
    cairo_line_to(cr, bar.max.x + 1, bar.min.y + 10);
    stroke_path(cr, (Stroke){theme->paper, 1, 3});
}

static void paint_median(const Histogram *histogram, const Chart *chart, cairo_t *cr)
{
    if (isnan(histogram->median))
        return;
    Color ink = theme_colors(chart->dark)->ink;
    chart_paint_x_rule(chart, cr, histogram->median, (Stroke){ink, 0.8, 1, DASH_LONG});
    double x = chart_to_screen(chart, (Point){histogram->median, 0}).x;
    // The title of the axis takes the far left.
    x = CLAMP(x, chart->area.min.x + 70, chart->area.max.x - 10);
    chart_text(cr, _("median"), (Point){x, chart->area.min.y - 1}, (Point){0.5, 1}, ink);
}

Chart histogram_paint(const Histogram *histogram, Experiment experiment, int cursor, int playing,
                      cairo_t *cr, Box bounds, bool dark)
{
    const Theme *theme = theme_colors(dark);
    Chart chart = paint_frame(histogram, experiment.scene, cr, bounds, dark);
    int bin_at_hand = cursor >= 0 ? histogram_bin_of(histogram, cursor) : -1;
    for (int bin = 0; bin <= histogram->n_bins; bin++) {
        Box bar = bar_of(histogram, &chart, bin);
        if (bin_count(histogram, bin) == 0)
            continue;
        cairo_rectangle(cr, bar.min.x, bar.min.y, box_size(bar).x, box_size(bar).y);
        Color color = group_color(histogram->subject.group, dark);
        set_color(cr, bin < histogram->n_bins ? color : theme->pencil,
                  bin == bin_at_hand ? 1 : 0.7);
        cairo_fill(cr);
    }
    if (bin_count(histogram, histogram->n_bins) > 0)
        label_null_bar(histogram, experiment, &chart, cr);
    paint_median(histogram, &chart, cr);
    if (playing >= 0) {
        Point at = pixel_of_rank(histogram, &chart, playing);
        cairo_arc(cr, at.x, at.y, 4, 0, 2 * G_PI);
        set_color(cr, theme->ink, 1);
        cairo_fill(cr);
    }
    if (cursor >= 0)
        chart_paint_ring(cr, pixel_of_rank(histogram, &chart, cursor), dark);
    return chart;
}
