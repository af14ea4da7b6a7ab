#include "plot/color-scale.h"
#include "plot/histogram.h"
#include "plot/sweep-parts.h"
#include "scene/edit.h"
#include "support/scenes.h"

enum { WIDTH = 400, HEIGHT = 300 };

static const Box BOUNDS = {{0, 0}, {WIDTH, HEIGHT}};

typedef struct {
    cairo_surface_t *surface;
    cairo_t *cr;
    Scene *scene;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer data)
{
    fixture->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    fixture->cr = cairo_create(fixture->surface);
    fixture->scene = scene_of("'groups': [{'name': 'a', 'at': [[0, 0]], 'scatter': 10,"
                              "            'body': {'max_speed': 20, 'max_acceleration': 1000},"
                              "            'behaviors': [{'type': 'seek', 'target': [0, 0],"
                              "                           'coefficient': 8}]}]");
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    cairo_destroy(fixture->cr);
    cairo_surface_destroy(fixture->surface);
    scene_free(fixture->scene);
}

static void test_every_trial_can_be_pointed_at(Fixture *fixture, gconstpointer data)
{
    enum { COUNT = 150 };
    g_autoptr(Trials) trials =
        trials_run((Experiment){fixture->scene, 60, COUNT}, &(SearchControl){1}, NULL);
    g_autoptr(Histogram) histogram = histogram_new(trials, (Subject){0, METRIC_CATCH_TIME});
    g_assert_cmpint(histogram->starts[histogram->n_bins], <, COUNT);
    for (int rank = 0; rank < COUNT; rank++) {
        double value = trials_value(trials, 0, METRIC_CATCH_TIME, histogram->trials[rank]);
        double bin = floor((value - histogram->low) / histogram->bin_width);
        g_assert_cmpint(histogram_bin_of(histogram, rank), ==,
                        isnan(bin) ? histogram->n_bins : bin);
    }

    Chart chart = histogram_paint(histogram, (Experiment){fixture->scene, 60, COUNT}, 0, COUNT - 1,
                                  fixture->cr, BOUNDS, false);
    bool is_found[COUNT] = {0};
    for (int x = 0; x < WIDTH; x += 3)
        for (int y = 0; y < HEIGHT; y++)
            is_found[histogram_rank_at(histogram, &chart, (Point){x, y})] = true;
    for (int rank = 0; rank < COUNT; rank++)
        g_assert_true(is_found[rank]);
}

static void test_a_cell_lies_at_its_values(Fixture *fixture, gconstpointer data)
{
    // The top speed of a run is the lesser of the two.
    Ranges ranges = {0};
    ranges_parse(&ranges, fixture->scene, "a.seek.coefficient=0:4:5", true, NULL);
    ranges_parse(&ranges, fixture->scene, "a.body.max_speed=2:4:3", true, NULL);
    set(fixture->scene, "a.seek.target=100,0");
    g_autoptr(Sweep) sweep =
        sweep_new((Experiment){fixture->scene, 120, 1}, &ranges, ALL_METRICS, NULL);
    g_assert_true(sweep_run(sweep, &(SearchControl){1}, NULL));
    SweepPlot plot = sweep_plot_of(sweep, (Subject){0, METRIC_TOP_SPEED}, fixture->scene);
    Chart chart = sweep_plot_paint(&plot, fixture->cr, BOUNDS);

    cairo_surface_flush(fixture->surface);
    const guint32 *pixels = (void *)cairo_image_surface_get_data(fixture->surface);
    for (int cell = 0; cell < sweep_cells(sweep); cell++) {
        double values[MAX_RANGES];
        sweep_cell_values(sweep, cell, values);
        Point place = {values[0] + 0.4, values[1] - 0.4}, at = chart_to_screen(&chart, place);
        g_assert_cmpint(sweep_plot_nearest_cell(&plot, place), ==, cell);
        Color color = scale_color((Axis){NULL, 0, 4}, fmin(values[0], values[1]));
        guint32 green = pixels[(int)at.y * WIDTH + (int)at.x] >> 8 & 255;
        g_assert_cmpfloat_with_epsilon(green, 255 * color.green, 2);
    }
}

static void test_a_time_that_was_not_measured_is_unknown(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'pile', 'scatter': 0.1},"
                                      "{'name': 'far', 'at': [[15, 0]]},"
                                      "{'name': 'bullet', 'at': [[-3, 0]], 'velocity': [5, 0],"
                                      " 'behaviors': [{'type': 'coast'}]}]");
    g_autofree Point *starts = g_new0(Point, 3000);
    g_assert_true(scene_set_starts(scene, 0, starts, 3000, NULL));
    Ranges ranges = {0};
    ranges_parse(&ranges, scene, "far.body.max_speed=2:4:2", true, NULL);
    Experiment experiment = {scene, 60, 1};
    g_autoptr(Sweep) sweep = sweep_new(experiment, &ranges, ALL_METRICS, NULL);
    g_assert_true(sweep_run(sweep, &(SearchControl){1}, NULL));

    const char *const labels[] = {[1] = "not in 1 s", [2] = "unknown"};
    for (int group = 1; group <= 2; group++) {
        SweepPlot plot = sweep_plot_of(sweep, (Subject){group, METRIC_COLLISION_TIME}, scene);
        Figure label = null_label(sweep_has_unknown(&plot), METRIC_COLLISION_TIME, experiment);
        g_assert_cmpstr(label.text, ==, labels[group]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/charts/histogram", Fixture, NULL, set_up, test_every_trial_can_be_pointed_at,
               tear_down);
    g_test_add("/charts/heat-map", Fixture, NULL, set_up, test_a_cell_lies_at_its_values,
               tear_down);
    g_test_add_func("/charts/unknown", test_a_time_that_was_not_measured_is_unknown);
    return g_test_run();
}
