#include <math.h>

#include "search/choose.h"
#include "support/scenes.h"

// Ranges and goals are lists with a space between items.
static Problem problem_of(Experiment experiment, const char *ranges, const char *goals)
{
    Problem problem = {experiment};
    g_auto(GStrv) range_texts = g_strsplit(ranges, " ", -1);
    for (char **text = range_texts; *text; text++)
        g_assert_true(ranges_parse(&problem.ranges, experiment.scene, *text, false, NULL));
    g_auto(GStrv) goal_texts = g_strsplit(goals, " ", -1);
    for (char **text = goal_texts; *text; text++)
        g_assert_true(goal_parse(experiment.scene, *text, &problem.goals[problem.n_goals++], NULL));
    return problem;
}

static Trials *trials_with(const Problem *problem, const double *values)
{
    Experiment experiment = problem->experiment;
    g_autoptr(Scene) scene = ranges_apply(&problem->ranges, experiment.scene, values, NULL);
    experiment.scene = scene;
    return trials_run(experiment, &(SearchControl){1}, NULL);
}

static Answer answer_to(const Problem *problem, int threads)
{
    Answer answer;
    g_assert_true(tune(problem, &(SearchControl){threads}, &answer, NULL));
    g_autoptr(Trials) trials = trials_with(problem, answer.values);
    bool is_met = true;
    for (int i = 0; i < problem->n_goals; i++) {
        Goal goal = problem->goals[i];
        is_met &= goal_is_met(goal, trials_summary(trials, goal.group, goal.metric));
    }
    g_assert_cmpint(is_met, ==, answer.verdict != VERDICT_NOT_MET);
    return answer;
}

// It is at its speed at once, and touches its goal after 10 m.
static Scene *sprint(void)
{
    return scene_of("'groups': [{'name': 'a', 'body': {'max_speed': 20, 'radius': 0.5,"
                    "             'response_time': 0, 'max_acceleration': 1000000},"
                    "            'behaviors': [{'type': 'seek', 'target': [10.5, 0],"
                    "                           'coefficient': 3.3}]}]");
}

// The chaser also catches in 7 s at speeds in the hundreds, after overshooting for a while.
static void test_near_in_a_wide_range(void)
{
    g_autoptr(Scene) scene = case_scene("crossing");
    Problem problem = problem_of((Experiment){scene, 600, 1}, "chaser.body.max_speed=0:1000",
                                 "chaser.catch_time=7");
    Answer answer = answer_to(&problem, 1);
    g_assert_cmpint(answer.verdict, !=, VERDICT_NOT_MET);
    g_assert_cmpfloat(answer.values[0], >, 3);
    g_assert_cmpfloat(answer.values[0], <, 4);
}

static void test_round_and_near(void)
{
    const struct {
        const char *goal;
        double speed;
    } cases[] = {
        {"a.catch_time=2", 5},   {"a.catch_time=1.26", 8}, {"a.catch_time<2.6", 4},
        {"a.catch_time<4", 3.3}, {"a.catch_time>4.9", 2},  {"a.catch_time=4.35", 2.3},
    };
    g_autoptr(Scene) scene = sprint();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Problem problem =
            problem_of((Experiment){scene, 360, 1},
                       "a.body.max_speed=10:30 a.seek.coefficient=0:1000", cases[i].goal);
        Answer answer = answer_to(&problem, 1);
        g_assert_cmpint(answer.verdict, ==, VERDICT_MET);
        g_assert_cmpfloat(answer.values[0], ==, 20);
        g_assert_cmpfloat(answer.values[1], ==, cases[i].speed);
    }
}

static void test_impossible_gives_the_closest(void)
{
    g_autoptr(Scene) scene = sprint();
    Problem problem =
        problem_of((Experiment){scene, 360, 1}, "a.seek.coefficient=1:7", "a.catch_time<1");
    Answer answer = answer_to(&problem, 1);
    g_assert_cmpint(answer.verdict, ==, VERDICT_NOT_MET);
    g_assert_cmpfloat(answer.values[0], ==, 7);
    g_assert_cmpfloat_with_epsilon(answer.outcomes[0].before, 10 / 3.3, 1e-4);
    g_assert_cmpfloat_with_epsilon(answer.outcomes[0].reached, 10.0 / 7, 1e-4);

    problem = problem_of((Experiment){scene, 60, 1}, "a.seek.coefficient=1:7", "a.overshoot<1");
    answer = answer_to(&problem, 1);
    g_assert_cmpint(answer.verdict, ==, VERDICT_NOT_MET);
    g_assert_false(answer.outcomes[0].applies);
    g_assert_cmpfloat(answer.values[0], ==, 3.3);
}

// Half of the range runs ahead and never catches, and zero means no limit on turning.
static void test_null_regions_and_endless_zero(void)
{
    g_autoptr(Scene) scene = case_scene("crossing");
    set(scene, "chaser.pursuit.prediction=fixed");
    set(scene, "chaser.pursuit.look_ahead=40");
    Problem problem = problem_of((Experiment){scene, 360, 1}, "chaser.pursuit.look_ahead=0:60",
                                 "chaser.catch_time<4.2");
    Answer answer = answer_to(&problem, 1);
    g_assert_true(isnan(answer.outcomes[0].before));
    g_assert_cmpint(answer.verdict, ==, VERDICT_MET);

    // At 3.3 m/s or less, a radius over 1 m takes under 189 degrees a second.
    g_autoptr(Scene) turning = sprint();
    set(turning, "a.velocity=0,3.3");
    problem =
        problem_of((Experiment){turning, 60, 1}, "a.body.max_turn_rate=0:720", "a.turn_radius>0.5");
    answer = answer_to(&problem, 1);
    g_assert_cmpint(answer.verdict, ==, VERDICT_MET);
    g_assert_cmpfloat(answer.values[0], >=, 100);
}

static void test_whole_numbers(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'seek', "
                                      "'target': [90, 0], 'priority': 37},"
                                      "                                       {'type': 'seek', "
                                      "'name': 'back', 'target': [-9, 0]}]}]");
    // Only equal priorities cancel each other.
    Problem problem =
        problem_of((Experiment){scene, 30, 1}, "a.back.priority=-50:60", "a.top_speed<0.1");
    Answer answer = answer_to(&problem, 1);
    g_assert_cmpint(answer.verdict, ==, VERDICT_MET);
    g_assert_cmpfloat(answer.values[0], ==, 37);
}

// Goals that are read off hidden values can be met, so each must be.
static void test_reachable_goals_are_met(void)
{
    static const Metric metrics[] = {METRIC_SETTLE_TIME, METRIC_CATCH_TIME, METRIC_OVERSHOOT,
                                     METRIC_TOP_SPEED};
    g_autoptr(Scene) scene = case_scene("arrival");
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (int round = 0; round < 12; round++) {
        Problem problem =
            problem_of((Experiment){scene, 300, 1},
                       "agent.arrival.slowing_radius=0:8 agent.body.response_time=0:0.6 "
                       "agent.body.max_speed=3:12 agent.body.max_acceleration=4:40",
                       "");
        problem.ranges.count = 1 + round % 4;
        double hidden[MAX_RANGES];
        for (int i = 0; i < problem.ranges.count; i++)
            hidden[i] = g_rand_double_range(random, problem.ranges.items[i].low,
                                            problem.ranges.items[i].high);
        g_autoptr(Trials) trials = trials_with(&problem, hidden);
        for (size_t i = 0; i < G_N_ELEMENTS(metrics) && problem.n_goals < 2; i++) {
            double value = trials_summary(trials, 0, metrics[i]);
            if (value > 0.01)
                problem.goals[problem.n_goals++] = (Goal){0, metrics[i], RELATION_EQUAL, value};
        }
        g_assert_cmpint(answer_to(&problem, 1).verdict, ==, VERDICT_MET);
    }
}

// From anywhere in a disc of radius 10, a speed s reaches the middle in 1 s from (s / 10)² of it.
static Scene *disc(void)
{
    g_autoptr(Scene) scene = sprint();
    set(scene, "a.seek.target=0,0");
    set(scene, "a.scatter=10");
    set(scene, "a.body.radius=0.001");
    scene->rate = 10;
    return g_steal_pointer(&scene);
}

static void test_catch_rate_holds_on_other_seeds(void)
{
    g_autoptr(Scene) scene = disc();
    Problem problem =
        problem_of((Experiment){scene, 10, 400}, "a.seek.coefficient=0:20", "a.catch_rate=0.64");
    Answer answer = answer_to(&problem, 1), threaded = answer_to(&problem, 5);
    g_assert_cmpint(answer.verdict, ==, VERDICT_MET);
    g_assert_cmpfloat_with_epsilon(answer.values[0], 8, 0.6);
    g_assert_cmpint(answer.fresh_seed, >=, scene->seed + 400);
    g_assert_cmpfloat_with_epsilon(answer.outcomes[0].fresh, pow(answer.values[0] / 10, 2), 0.04);
    g_assert_cmpfloat(threaded.values[0], ==, answer.values[0]);
    g_assert_cmpint(threaded.tries, ==, answer.tries);
}

static void test_limits_are_met_with_room_to_spare(void)
{
    g_autoptr(Scene) scene = disc();
    for (scene->seed = 0; scene->seed < 20000; scene->seed += 1000) {
        Problem problem =
            problem_of((Experiment){scene, 10, 10}, "a.seek.coefficient=0:20", "a.catch_rate>0.7");
        Answer answer = answer_to(&problem, 1);
        g_assert_cmpint(answer.verdict, ==, VERDICT_MET);
        g_assert_cmpfloat(pow(answer.values[0] / 10, 2), >, 0.7);
    }
}

static void test_never_and_always(void)
{
    g_autoptr(Scene) scene = disc();
    Problem problem =
        problem_of((Experiment){scene, 10, 50}, "a.seek.coefficient=0:20", "a.catch_rate=0");
    Answer never = answer_to(&problem, 1);
    g_assert_cmpint(never.verdict, ==, VERDICT_MET);
    g_assert_cmpfloat(never.values[0], <=, 2);
    problem.goals[0].value = 1;
    Answer always = answer_to(&problem, 1);
    g_assert_cmpint(always.verdict, ==, VERDICT_MET);
    g_assert_cmpfloat(always.values[0], >=, 9.5);
}

static void test_luck_is_not_an_answer(void)
{
    g_autoptr(Scene) scene = disc();
    int lucky = 0;
    for (scene->seed = 0; scene->seed < 20000; scene->seed += 1000) {
        // The true rate is 0.36 at most, but four trials often do better.
        Problem problem =
            problem_of((Experiment){scene, 10, 4}, "a.seek.coefficient=5:6", "a.catch_rate>0.49");
        Verdict verdict = answer_to(&problem, 1).verdict;
        g_assert_cmpint(verdict, !=, VERDICT_MET);
        lucky += verdict == VERDICT_LUCKY;
    }
    g_assert_cmpint(lucky, >, 0);
}

// The goal is touched at 10 m, so a run of 2 s ends with a catch from 5 m/s up.
static void test_knife_edges(void)
{
    g_autoptr(Scene) scene = sprint();
    Problem problem =
        problem_of((Experiment){scene, 120, 1}, "a.seek.coefficient=1:20", "a.catch_rate>0.5");
    Answer answer = answer_to(&problem, 1);
    g_assert_false(answer.knife_edge.exists);
    g_assert_cmpfloat(answer.values[0] * 0.97, >, 5);

    // A value that meets the goal only just does not stay.
    set(scene, "a.seek.coefficient=5.05");
    g_assert_cmpfloat(answer_to(&problem, 1).values[0] * 0.97, >, 5);

    problem.ranges.items[0].high = 5.1;
    answer = answer_to(&problem, 1);
    g_assert_cmpint(answer.verdict, ==, VERDICT_MET);
    g_assert_true(answer.knife_edge.exists);
    g_assert_cmpfloat(answer.knife_edge.reached[0], ==, 0);
    g_assert_cmpfloat(answer.knife_edge.reached[1], ==, 1);
}

static void test_no_limit_is_never_the_lowest_value(void)
{
    g_autoptr(Scene) scene = sprint();
    Ranges ranges = {0};
    g_assert_true(ranges_parse(&ranges, scene, "a.body.max_turn_rate=0:300:4", true, NULL));
    const Range *range = &ranges.items[0];
    g_assert_cmpfloat(range_place(range, 0), ==, 400);
    g_assert_true(isnan(range_place(range, 400)));
    g_assert_cmpint(range_step_of_rank(range, 0), ==, 1);
    g_assert_cmpint(range_rank_of_step(range, 0), ==, 3);
    g_assert_cmpfloat(likely_range(scene, range->address).low, >, 0);
}

// The slider of a slowing radius ends at 15 m, and a meter is a tile where that is under 50 px.
static void test_ranges_fit_a_levels_tiles(void)
{
    for (int tile = 16; tile <= 64; tile *= 2) {
        g_autoptr(Scene) scene = scene_of(
            "'units': 'px', 'world': {'size': [640, 640], 'center': [320, 320]},"
            "'obstacles': [{'points': [[0, 0], [%d, 0], [%d, %d], [0, %d]]}],"
            "'groups': [{'name': 'a', 'behaviors': [{'type': 'arrival', 'target': [300, 300]}]}]",
            3 * tile, 3 * tile, 2 * tile, 2 * tile);
        Ranges ranges = {0};
        g_assert_true(ranges_parse(&ranges, scene, "a.arrival.slowing_radius=1:2", false, NULL));
        g_assert_cmpfloat_with_epsilon(likely_range(scene, ranges.items[0].address).high,
                                       15 * MIN(tile, 50), 1e-9);
    }
}

static void test_cancel(void)
{
    g_autoptr(Scene) scene = disc();
    Problem problem =
        problem_of((Experiment){scene, 10, 400}, "a.seek.coefficient=0:20", "a.catch_rate=0.5");
    Answer answer;
    g_autoptr(GError) error = NULL;
    g_assert_false(tune(&problem, &(SearchControl){2, true}, &answer, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/tune/round-and-near", test_round_and_near);
    g_test_add_func("/tune/wide-range", test_near_in_a_wide_range);
    g_test_add_func("/tune/impossible", test_impossible_gives_the_closest);
    g_test_add_func("/tune/null-and-zero", test_null_regions_and_endless_zero);
    g_test_add_func("/tune/whole-numbers", test_whole_numbers);
    g_test_add_func("/tune/reachable", test_reachable_goals_are_met);
    g_test_add_func("/tune/other-seeds", test_catch_rate_holds_on_other_seeds);
    g_test_add_func("/tune/room-to-spare", test_limits_are_met_with_room_to_spare);
    g_test_add_func("/tune/never-and-always", test_never_and_always);
    g_test_add_func("/tune/luck", test_luck_is_not_an_answer);
    g_test_add_func("/tune/knife-edges", test_knife_edges);
    g_test_add_func("/tune/no-limit", test_no_limit_is_never_the_lowest_value);
    g_test_add_func("/tune/tiles", test_ranges_fit_a_levels_tiles);
    g_test_add_func("/tune/cancel", test_cancel);
    return g_test_run();
}
