#include <math.h>

#include "scene/text.h"
#include "search/variable.h"
#include "support/scenes.h"

static Range range_of(const Scene *scene, const char *text)
{
    Ranges ranges = {0};
    g_autoptr(GError) error = NULL;
    ranges_parse(&ranges, scene, text, true, &error);
    g_assert_no_error(error);
    return ranges.items[0];
}

static void test_values_are_clean(void)
{
    g_autoptr(Scene) scene = case_scene("crossing");
    Range tenths = range_of(scene, "chaser.pursuit.look_ahead = 0.1 : 0.7 : 7");
    const double expected[] = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7};
    for (int step = 0; step < 7; step++)
        g_assert_cmpfloat(range_value(&tenths, step), ==, expected[step]);

    Range single = range_of(scene, "chaser.pursuit.look_ahead=2:3:1");
    g_assert_cmpfloat(range_value(&single, 0), ==, 2);
    Range whole = range_of(scene, "chaser.count=1:11:4");
    g_assert_cmpfloat(range_value(&whole, 1), ==, 4);
    g_assert_cmpfloat(range_value(&whole, 2), ==, 8);

    Range crowded = range_of(scene, "chaser.pursuit.priority=-1:2:10");
    g_assert_cmpint(crowded.steps, ==, 4);
    for (int step = 0; step < 4; step++)
        g_assert_cmpfloat(range_value(&crowded, step), ==, step - 1);
    g_assert_cmpint(range_of(scene, "chaser.body.radius=0.5:0.5:3").steps, ==, 1);
}

static void test_bad_ranges_name_the_cause(void)
{
    const char *const cases[][2] = {
        {"chaser.pursuit.look_ahead", "lacks \"=\""},
        {"chaser.pursuit.lookahead=0:1:2", "chaser.pursuit.look_ahead"},
        {"chaser.pursuit.look_ahead=0:1", "LOW:HIGH:STEPS"},
        {"chaser.pursuit.look_ahead=0:1:2:3", "LOW:HIGH:STEPS"},
        {"chaser.pursuit.look_ahead=0,5:1:2", "no comma"},
        {"chaser.pursuit.look_ahead=0:nan:2", "not a number"},
        {"chaser.pursuit.look_ahead=0:61:2", "out of range"},
        {"chaser.pursuit.look_ahead=2:1:2", "backward"},
        {"chaser.pursuit.look_ahead=0:1:0", "STEPS"},
        {"chaser.pursuit.look_ahead=0:1:0.1", "STEPS"},
        {"chaser.pursuit.prediction=fixed:intercept:3", "Only a number"},
        {"chaser.count=1:2.5:2", "whole number"},
        {"chaser.body.RADIUS=0:1:2", "twice"},
    };
    g_autoptr(Scene) scene = case_scene("crossing");
    Ranges ranges = {1, {range_of(scene, "chaser.body.radius=0:1:2")}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(ranges_parse(&ranges, scene, cases[i][0], true, &error));
        g_assert_error(error, INPUT_ERROR, INPUT_ERROR_INVALID);
        if (!strstr(error->message, cases[i][1]))
            g_test_fail_printf("%s: %s", cases[i][0], error->message);
    }
    g_assert_cmpint(ranges.count, ==, 1);
}

static void test_round_and_near_costs_less(void)
{
    g_autoptr(Scene) scene = case_scene("crossing");
    set(scene, "chaser.pursuit.coefficient=4.37");
    Range range = range_of(scene, "chaser.pursuit.coefficient=0:20:1");
    Variable variable = variable_of(scene, &range);
    const double cheapest_first[] = {4.37, 5, 5.1, 5.13, 5.137, 10, 20};
    for (size_t i = 1; i < G_N_ELEMENTS(cheapest_first); i++)
        g_assert_cmpfloat(variable_cost(&variable, cheapest_first[i - 1]), <,
                          variable_cost(&variable, cheapest_first[i]));
}

static void test_variables_stay_in_range(void)
{
    const char *const texts[] = {
        "chaser.pursuit.look_ahead=0.123:0.124:1", "chaser.body.max_speed=0:1000000:1",
        "chaser.pursuit.priority=-100:7:1",        "chaser.body.radius=0:0:1",
        "chaser.body.radius=1e-300:1e-299:1",      "chaser.count=3:900:1",
    };
    g_autoptr(Scene) scene = case_scene("crossing");
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        Range range = range_of(scene, texts[i]);
        Variable variable = variable_of(scene, &range);
        for (int step = 0; step <= 100; step++) {
            double values[MAX_ALTERNATIVES + 2] = {
                variable_value(&variable, step / 100.0),
                variable_round_value(&variable, step / 100.0, 0.05)};
            int count = 2 + variable_alternatives(&variable, values[0], values + 2);
            for (int j = 0; j < count; j++) {
                g_assert_true(values[j] >= range.low && values[j] <= range.high);
                g_assert_true(!variable.is_integer || values[j] == floor(values[j]));
            }
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/range/values-are-clean", test_values_are_clean);
    g_test_add_func("/range/bad-ranges", test_bad_ranges_name_the_cause);
    g_test_add_func("/range/round-and-near", test_round_and_near_costs_less);
    g_test_add_func("/range/variables-stay-in-range", test_variables_stay_in_range);
    return g_test_run();
}
