#include <math.h>

#include "lab/figure.h"
#include "lab/goal.h"
#include "support/scenes.h"

static Scene *named_scene(void)
{
    return scene_of("'groups': [{'name': 'a'}, {'name': 'v1.2<b=c'}]");
}

static bool meets(const char *text, double value)
{
    g_autoptr(Scene) scene = named_scene();
    g_autoptr(GError) error = NULL;
    Goal goal, again;
    goal_parse(scene, text, &goal, &error);
    g_assert_no_error(error);
    g_autofree char *written = goal_text(scene, goal);
    g_assert_true(goal_parse(scene, written, &again, NULL));
    g_assert_cmpint(goal_is_met(again, value), ==, goal_is_met(goal, value));
    return goal_is_met(goal, value);
}

static void test_relations(void)
{
    g_assert_true(meets("a.catch_time<2", 1.99) && !meets("a.catch_time<2", 2));
    g_assert_true(meets("a.catch_time>2", 2.01) && !meets("a.catch_time>2", 2));
    g_assert_true(meets("a.catch_time<=2", 2) && meets(" a.Catch_Time >= 2 ", 2));
    g_assert_true(meets("a.catch_time=1", 0.98) && meets("a.catch_time==1", 1.02));
    g_assert_false(meets("a.catch_time=1", 0.979) || meets("a.catch_time=1", 1.021));
    g_assert_true(meets("a.overshoot=0", 0) && !meets("a.overshoot=0", 0.001));
    g_assert_true(meets("a.catch_rate=60%", 0.6) && meets("v1.2<b=c.top_speed<1", 0));
    g_assert_false(meets("a.catch_time<2", NAN) || meets("a.catch_time>2", NAN) ||
                   meets("a.catch_time=2", NAN));
}

static void test_refusals(void)
{
    static const char *const ROWS[][2] = {
        {"a.catch_time", "no <, > or ="}, {"catch_time<1", "names no group"},
        {"b.catch_time<1", "group"},      {"a.cach_time<1", "catch_time"},
        {"a.catch_time<soon", "soon"},    {"a.catch_rate=60", "0 to 1"},
        {"==", "names no group"},
    };
    g_autoptr(Scene) scene = named_scene();
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(goal_parse(scene, ROWS[i][0], &(Goal){0}, &error));
        g_assert_nonnull(strstr(error->message, ROWS[i][1]));
    }
}

static void test_figures(void)
{
    g_assert_cmpstr(figure_plain(13.283).text, ==, "13.3");
    g_assert_cmpstr(figure_plain(99.97).text, ==, "100");
    g_assert_cmpstr(figure_plain(123456.7).text, ==, "123457");
    g_assert_cmpstr(figure_plain(-1e-9).text, ==, "0");
    g_assert_cmpstr(figure_of(0.04, QUANTITY_SPEED, UNITS_PIXELS).text, ==, "0.04 px/s");
    g_assert_cmpstr(figure_of_run(NAN, METRIC_CATCH_TIME, UNITS_METERS, 10).text, ==,
                    "not in 10 s");
    g_assert_cmpstr(figure_of_run(0.625, METRIC_CATCH_RATE, UNITS_METERS, 10).text, ==, "62.5%");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/goal/relations", test_relations);
    g_test_add_func("/goal/refusals", test_refusals);
    g_test_add_func("/goal/figures", test_figures);
    return g_test_run();
}
