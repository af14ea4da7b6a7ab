#include <math.h>

#include "scene/text.h"
#include "search/sweep.h"
#include "support/scenes.h"

enum { STEPS = 120 };

static Scene *hunt(void)
{
    return scene_of("'world': {'size': [12, 8], 'edges': 'walls'},"
                    "'groups': [{'name': 'wolves', 'count': 3, 'body': {'reaction_time': 0.2},"
                    "            'behaviors': [{'type': 'pursuit', 'target': 'deer'},"
                    "                          {'type': 'separation'}]},"
                    "           {'name': 'deer', 'at': [[3, 0]], 'scatter': 2,"
                    "            'behaviors': [{'type': 'wander'},"
                    "                          {'type': 'evade', 'target': 'wolves'}]}]");
}

static void assert_same(double a, double b)
{
    if (!isnan(a) || !isnan(b))
        g_assert_cmpfloat(a, ==, b);
}

static void assert_trial_is_lone_run(const Scene *scene, const Trials *trials, int trial)
{
    g_autoptr(Scene) lone = scene_copy(scene);
    lone->seed = seed_of_trial(scene, trial);
    g_autoptr(World) world = world_new(lone);
    g_autoptr(Meter) meter = meter_run(world, STEPS, ALL_METRICS);
    for (int group = 0; group < scene->n_groups; group++)
        for (Metric metric = 0; metric < N_METRICS; metric++)
            assert_same(trials_value(trials, group, metric, trial),
                        meter_value(meter, group, 0, metric));
}

static void test_trial_is_the_run_with_its_seed(void)
{
    g_autoptr(Scene) scene = hunt();
    const int seeds[] = {7, G_MAXINT - 20};
    for (size_t i = 0; i < G_N_ELEMENTS(seeds); i++) {
        scene->seed = seeds[i];
        g_assert_cmpint(seed_of_trial(scene, 20), ==, seeds[i] + 20);
        SearchControl control = {3};
        g_autoptr(Trials) trials = trials_run((Experiment){scene, STEPS, 50}, &control, NULL);
        g_assert_cmpfloat(search_fraction(&control), ==, 1);
        for (int trial = 0; trial < 50; trial++)
            assert_trial_is_lone_run(scene, trials, trial);
    }
}

static void test_a_scene_without_chance_runs_once(void)
{
    g_autoptr(Scene) scene = case_scene("crossing");
    g_autoptr(Trials) trials =
        trials_run((Experiment){scene, 600, MAX_TRIALS}, &(SearchControl){2}, NULL);
    int chaser = scene_find_group(scene, "chaser");
    g_assert_cmpint(trials->count, ==, 1);
    g_assert_cmpfloat(trials_summary(trials, chaser, METRIC_CATCH_RATE), ==, 1);
    g_assert_cmpfloat_with_epsilon(trials_value(trials, chaser, METRIC_CATCH_TIME, 0), 3.75, 0.04);
    g_assert_cmpint(trials_spread(trials, chaser, METRIC_CATCH_TIME).count, ==, 1);
}

// A seeker that starts anywhere in a disc of radius 10 around its goal, and covers 5 in the time
// given, gets there from a quarter of the disc.
static void test_catch_rate_matches_geometry(void)
{
    g_autoptr(Scene) scene = scene_of(
        "'groups': [{'name': 'a', 'at': [[0, 0]], 'scatter': 10,"
        "            'body': {'radius': 0, 'response_time': 0, 'max_acceleration': 1000000},"
        "            'behaviors': [{'type': 'seek', 'target': 'b'}]},"
        "           {'name': 'b', 'body': {'radius': 0.001}}]");
    g_autoptr(Trials) trials = trials_run((Experiment){scene, 60, 4000}, &(SearchControl){2}, NULL);
    Interval rate = trials_interval(trials, 0, METRIC_CATCH_RATE, 3.3, 4000);
    g_assert_true(rate.low < 0.25 && 0.25 < rate.high && rate.high - rate.low < 0.05);
    g_assert_true(isnan(trials_summary(trials, 0, METRIC_CATCH_TIME)));
    Interval left = trials_interval(trials, 0, METRIC_FINAL_DISTANCE, 3.3, 4000);
    g_assert_true(left.low < 10 / G_SQRT2 - 5 && 10 / G_SQRT2 - 5 < left.high);
}

static Sweep *sweep_of(const Scene *scene, gint64 steps, int count, const char *first,
                       const char *second, GError **error)
{
    Ranges ranges = {0};
    g_assert_true(ranges_parse(&ranges, scene, first, true, NULL));
    g_assert_true(ranges_parse(&ranges, scene, second, true, NULL));
    return sweep_new((Experiment){scene, steps, count}, &ranges, ALL_METRICS, error);
}

static void test_cells_are_trials_on_any_threads(void)
{
    g_autoptr(Scene) scene = hunt();
    for (int threads = 1; threads <= 7; threads += 3) {
        g_autoptr(Sweep) sweep =
            sweep_of(scene, STEPS, 20, "wolves.count=1:3:3", "deer.body.max_speed=2:5:4", NULL);
        g_assert_true(sweep_run(sweep, &(SearchControl){threads}, NULL));
        g_assert_cmpint(sweep_cells(sweep), ==, 12);
        for (int cell = 0; cell < 12; cell++) {
            g_autoptr(Scene) changed = scene_copy(scene);
            set(changed, "wolves.count=%d", 1 + cell / 4);
            set(changed, "deer.body.max_speed=%d", 2 + cell % 4);
            g_autoptr(Trials) trials =
                trials_run((Experiment){changed, STEPS, 20}, &(SearchControl){1}, NULL);
            for (Metric metric = 0; metric < N_METRICS; metric++)
                assert_same(sweep_summary(sweep, cell, 0, metric),
                            trials_summary(trials, 0, metric));
        }
    }
}

typedef struct {
    Sweep *sweep;
    SearchControl control;
    GError *error;
} Background;

static gpointer run_sweep(gpointer data)
{
    Background *background = data;
    sweep_run(background->sweep, &background->control, &background->error);
    return NULL;
}

static void test_coarse_comes_first_and_cancel_keeps_it(void)
{
    g_autoptr(Scene) scene = hunt();
    g_autoptr(Sweep) sweep = sweep_of(scene, STEPS, 20, "wolves.pursuit.look_ahead=0:3:513",
                                      "deer.body.max_speed=2:5:513", NULL);
    g_assert_cmpint(sweep_stand_in(sweep, 100), ==, -1);
    Background background = {sweep, {1}};
    GThread *thread = g_thread_new("sweep", run_sweep, &background);
    int middle = sweep_cell_at(sweep, (int[]){256, 256});
    while (!sweep_is_done(sweep, middle))
        g_usleep(1000);
    background.control.canceled = true;
    g_thread_join(thread);
    g_assert_error(background.error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_clear_error(&background.error);

    g_assert_true(sweep_is_done(sweep, sweep_cells(sweep) - 1));
    g_assert_false(sweep_is_done(sweep, 1));
    g_assert_cmpint(sweep_stand_in(sweep, sweep_cell_at(sweep, (int[]){257, 257})), ==, middle);
}

static void test_large_jobs_are_refused_with_their_size(void)
{
    g_autoptr(Scene) scene = hunt();
    const struct {
        int count;
        const char *first, *size;
    } cases[] = {
        {1, "wolves.body.radius=0:1:2000", "2,000,000 combinations"},
        {1000, "wolves.body.radius=0:1:1000", "4 trillion agent-steps"},
        {1, "wolves.count=1:999999:2", "2 trillion agent-steps"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(sweep_of(scene, 999, cases[i].count, cases[i].first,
                               "deer.body.radius=0:1:1000", &error));
        g_assert_error(error, INPUT_ERROR, INPUT_ERROR_INVALID);
        if (!strstr(error->message, cases[i].size))
            g_test_fail_printf("%s", error->message);
    }
}

static void test_history_limits_the_threads(void)
{
    g_autoptr(Scene) scene = hunt();
    set(scene, "deer.count=40000");
    g_assert_cmpint(affordable_threads(scene, 0, 8), ==, 8);
    // 40,000 agents, 121 steps of their past and 33 bytes make 160 MB.
    set(scene, "wolves.body.reaction_time=2");
    g_assert_cmpint(affordable_threads(scene, 0, 8), ==, 1);
    g_assert_cmpint(trials_per_batch(scene, 400, 1), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trials/own-seed", test_trial_is_the_run_with_its_seed);
    g_test_add_func("/trials/without-chance", test_a_scene_without_chance_runs_once);
    g_test_add_func("/trials/geometry", test_catch_rate_matches_geometry);
    g_test_add_func("/trials/history", test_history_limits_the_threads);
    g_test_add_func("/sweep/any-threads", test_cells_are_trials_on_any_threads);
    g_test_add_func("/sweep/coarse-to-fine", test_coarse_comes_first_and_cancel_keeps_it);
    g_test_add_func("/sweep/too-large", test_large_jobs_are_refused_with_their_size);
    return g_test_run();
}
