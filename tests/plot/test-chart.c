#include "plot/motion-plots.h"

enum { WIDTH = 600, HEIGHT = 480 };

static void test_ticks(void)
{
    Ticks ticks = axis_ticks((Axis){NULL, -0.25, 1.1}, 300, 40);
    g_assert_cmpfloat(ticks.step, ==, 0.2);
    g_assert_cmpint(ticks.count, ==, 7);
    g_autofree char *first = tick_text(ticks.values[0], ticks.step);
    g_autofree char *fifth = tick_text(ticks.values[4], ticks.step);
    g_assert_cmpstr(first, ==, "-0.2");
    g_assert_cmpstr(fifth, ==, "0.6");
    g_assert_cmpfloat(axis_ticks((Axis){NULL, 0, 2, .is_whole = true}, 900, 40).step, ==, 1);

    g_assert_cmpint(axis_ticks((Axis){NULL, 0, 1, .is_empty = true}, 300, 40).count, ==, 0);

    static const double ODD[][2] = {{0, 0},    {7, 7}, {NAN, 1}, {5, -5}, {1e6, 1e6 + 0.01},
                                    {0, 1e-30}};
    for (size_t i = 0; i < G_N_ELEMENTS(ODD); i++)
        g_assert_cmpint(axis_ticks((Axis){NULL, ODD[i][0], ODD[i][1]}, 1e4, 1).count, >, 1);
}

static bool is_red(cairo_surface_t *surface, Point pixel)
{
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(surface);
    guint32 color = pixels[(int)pixel.y * WIDTH + (int)pixel.x];
    return (color >> 16 & 255) > 100 + (color & 255);
}

// One step in a hundred thousand is faster than the rest, and must show.
static void test_plots_show_the_readings(void)
{
    enum { COUNT = 100001, SPIKE = 30000 };
    g_autofree Reading *readings = g_new(Reading, COUNT);
    for (int i = 0; i < COUNT; i++)
        readings[i] = (Reading){i == SPIKE ? 4 : 1, 0, (float)i / 10000, 5, 20};
    MotionPlots plots = {{readings, COUNT, 0, 1000}, .color = {1, 0, 0}, .now = NAN};

    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(surface);
    Chart charts[N_PLOTS];
    chart_paint_page(cr, 0, NULL, false);
    motion_plots_paint(&plots, cr, WIDTH, HEIGHT, charts);
    cairo_surface_flush(surface);
    g_assert_true(is_red(surface, chart_to_screen(&charts[PLOT_SPEED], (Point){70, 1})));
    g_assert_true(is_red(surface, chart_to_screen(&charts[PLOT_SPEED], (Point){30, 3.8})));
    g_assert_false(is_red(surface, chart_to_screen(&charts[PLOT_SPEED], (Point){70, 3.8})));
    Point pixel = chart_to_screen(&charts[PLOT_DISTANCE], (Point){55, 5.5});
    g_assert_true(is_red(surface, pixel));
    g_assert_cmpfloat_with_epsilon(chart_from_screen(&charts[PLOT_DISTANCE], pixel).x, 55, 1e-9);
    g_assert_cmpfloat(trace_acceleration(&plots.trace, SPIKE), ==, 3000);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chart/ticks", test_ticks);
    g_test_add_func("/chart/plots-show-the-readings", test_plots_show_the_readings);
    return g_test_run();
}
