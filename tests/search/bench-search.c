// Times a sweep and two tunes on two threads. Prints a line of four cells for each figure.
#include <stdio.h>
#include <time.h>

#include "search/sweep.h"
#include "search/tune.h"
#include "support/scenes.h"

enum { THREADS = 2, STEPS = 600, SIDE = 24 };

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    double wall, cpu;
} Times;

static Times since(Times start)
{
    return (Times){(double)g_get_monotonic_time() / G_USEC_PER_SEC - start.wall,
                   (double)clock() / CLOCKS_PER_SEC - start.cpu};
}

static Ranges ranges_of(const Scene *scene, const char *const *texts, bool with_steps)
{
    Ranges ranges = {0};
    for (; *texts; texts++)
        g_assert_true(ranges_parse(&ranges, scene, *texts, with_steps, NULL));
    return ranges;
}

static void time_sweep(const Scene *scene, const char *name, MetricMask wanted, double yardstick)
{
    Ranges ranges = ranges_of(
        scene, WORDS("chaser.pursuit.look_ahead=0:3:24", "chaser.pursuit.coefficient=3:8:24"),
        true);
    g_autoptr(Sweep) sweep =
        sweep_new((Experiment){scene, STEPS, DEFAULT_TRIALS}, &ranges, wanted, NULL);
    Times start = since((Times){0});
    g_assert_true(sweep_run(sweep, &(SearchControl){THREADS}, NULL));
    Times times = since(start);
    double agent_steps = (double)SIDE * SIDE * DEFAULT_TRIALS * STEPS * scene_count_agents(scene);
    double ratio = times.wall * 1e9 / agent_steps / yardstick;
    printf("Sweep of 24 × 24 × 400 trials, %s\t%.2f s (%.2f s of CPU), %.1f× the yardstick\t"
           "≤ 6×\t%s\n",
           name, times.wall, times.cpu, ratio, ratio <= 6 ? "met" : "missed");
}

static void time_tune(const Scene *scene, const char *name, int count, const char *const *ranges,
                      const char *const *goals)
{
    Problem problem = {{scene, STEPS, count}, ranges_of(scene, ranges, false)};
    for (; *goals; goals++)
        g_assert_true(goal_parse(scene, *goals, &problem.goals[problem.n_goals++], NULL));
    Answer answer;
    Times start = since((Times){0});
    g_assert_true(tune(&problem, &(SearchControl){THREADS}, &answer, NULL));
    Times times = since(start);
    printf("Tune two settings, %s\t%.3f s (%.3f s of CPU), %d tries, goals %s\t< 1 s\t%s\n", name,
           times.wall, times.cpu, answer.tries, answer.verdict == VERDICT_MET ? "met" : "not met",
           times.wall < 1 ? "met" : "missed");
}

int main(void)
{
    const char *given = g_getenv("YARDSTICK_PURSUIT_NS");
    double yardstick = given ? g_ascii_strtod(given, NULL) : 1;
    g_autoptr(Scene) chase = scene_of(
        "'groups': [{'name': 'chaser', 'at': [[-6, 0]], 'scatter': 4, 'body': {'max_speed': 8},"
        "            'behaviors': [{'type': 'pursuit', 'target': 'prey', 'coefficient': 5}]},"
        "           {'name': 'prey', 'at': [[6, 0]], 'scatter': 4,"
        "            'behaviors': [{'type': 'wander', 'coefficient': 3},"
        "                          {'type': 'evade', 'target': 'chaser'}]}]");
    time_sweep(chase, "every metric", ALL_METRICS, yardstick);
    time_sweep(chase, "catch rate alone", METRIC_BIT(METRIC_CATCH_RATE), yardstick);
    const char *const *pursuit =
        WORDS("chaser.pursuit.look_ahead=0:3", "chaser.pursuit.coefficient=3:8");
    time_tune(chase, "a catch rate over 400 trials", DEFAULT_TRIALS, pursuit,
              WORDS("chaser.catch_rate=0.6"));
    time_tune(chase, "an impossible goal over 400 trials", DEFAULT_TRIALS, pursuit,
              WORDS("chaser.catch_time<0.1"));

    g_autoptr(Scene) stop =
        scene_of("'groups': [{'name': 'agent', 'body': {'max_speed': 12},"
                 "            'behaviors': [{'type': 'arrival', 'target': [10, 0]}]}]");
    time_tune(stop, "a stop in 2.5 s with no overshoot", 1,
              WORDS("agent.arrival.slowing_radius=0:10", "agent.arrival.coefficient=1:12"),
              WORDS("agent.settle_time=2.5", "agent.overshoot<0.01"));
    return 0;
}
