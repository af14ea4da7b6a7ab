#include "lab/recorder.h"
#include "lab/timeline.h"
#include "scene/edit.h"
#include "scene/file.h"
#include "sim/film.h"

enum { PLAYER, CHASER, STEPS = 600 };

static Scene *played_scene(void)
{
    return scene_of("'groups': [{'name': 'player', 'behaviors': [{'type': 'keys'}]},"
                    "{'name': 'chaser', 'count': 3, 'body': {'reaction_time': 0.2},"
                    "'behaviors': [{'type': 'pursuit', 'target': 'player'}, {'type': 'wander'}]}]");
}

static Input random_input(GRand *random)
{
    Input input = {{g_rand_int_range(random, -1, 2), g_rand_int_range(random, -1, 2)}};
    if (g_rand_int_range(random, 0, 4) == 0)
        input.grip = (Grip){GRIP_AGENT, g_intern_string("player"),
                            .position = polar(uniform(random, 0, 9), uniform(random, 0, 7)),
                            .velocity = polar(3, uniform(random, 0, 7))};
    return input_rounded(input);
}

typedef struct {
    double x, path_length;
    float vx;
} Moment;

static Moment moment_of(const World *world, const Timeline *timeline)
{
    const Agents *agents = world_agents(world, CHASER);
    return (Moment){agents->x[2],
                    meter_value(timeline_meter(timeline), CHASER, 0, METRIC_PATH_LENGTH),
                    agents->vx[2]};
}

// Plays on to the last step, and moves a slider now and then.
static void play(World *world, Scene *scene, Timeline *timeline, GRand *random, Moment *moments)
{
    moments[world_steps(world)] = moment_of(world, timeline);
    world_follow(world, scene);
    while (world_steps(world) < STEPS) {
        if (g_rand_int_range(random, 0, 30) == 0) {
            set(scene, "chaser.body.max_speed=%d", g_rand_int_range(random, 1, 9));
            world_follow(world, scene);
            timeline_disturb(timeline);
        }
        Input input = random_input(random);
        world_step(world, &input);
        timeline_record(timeline, world, &input);
        moments[world_steps(world)] = moment_of(world, timeline);
    }
}

static void check_seeks(GRand *random, int rate)
{
    bool is_tight = g_rand_boolean(random);
    size_t budget = is_tight ? 200000 : TIMELINE_BYTES;
    g_autoptr(Scene) scene = played_scene();
    scene->rate = rate;
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Timeline) timeline = timeline_new(world, budget);
    Moment moments[STEPS + 1];
    for (int branch = 0; branch < 3; branch++) {
        play(world, scene, timeline, random, moments);
        g_assert_cmpuint(timeline_memory(timeline), <, budget + 200 * (size_t)STEPS);
        g_assert_cmpint(timeline_first(timeline), ==, 0);
        g_assert_cmpint(timeline_last(timeline), ==, STEPS);
        for (int seek = 0; seek < 12; seek++) {
            int step = g_rand_int_range(random, 0, STEPS + 1);
            world_free(world);
            world = timeline_seek(timeline, step);
            g_assert_true(is_tight || world_steps(world) == step);
            Moment now = moment_of(world, timeline), then = moments[world_steps(world)];
            g_assert_true(now.x == then.x && now.path_length == then.path_length);
        }
    }
    timeline_watch(timeline, world, CHASER, 2);
    Trace trace = timeline_trace(timeline);
    g_assert_cmpint(trace.count, ==, STEPS + 1);
    for (int step = 0; step <= STEPS; step++)
        g_assert_true(trace.readings[step].vx == moments[step].vx ||
                      (is_tight && isnan(trace.readings[step].vx)));
}

static void test_forgets_the_distant_past(void)
{
    enum { LONG_RUN = 2 * TIMELINE_STEPS };
    g_autoptr(Scene) scene = case_scene("bullet");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Timeline) timeline = timeline_new(world, 1 << 20);
    for (int step = 0; step < LONG_RUN; step++) {
        world_step(world, NULL);
        timeline_record(timeline, world, NULL);
    }
    g_assert_cmpint(timeline_first(timeline), >=, LONG_RUN - TIMELINE_STEPS);
    g_assert_cmpuint(timeline_memory(timeline), <, 6 << 20);
    g_autoptr(World) past = timeline_seek(timeline, LONG_RUN - 6000);
    g_assert_cmpfloat_with_epsilon(world_agents(past, 0)->x[0], -10 + 12 * 1100, 1e-3);
}

static void test_world_too_large_to_keep(void)
{
    g_autoptr(Scene) scene = case_scene("bullet");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Timeline) timeline = timeline_new(world, 100);
    world_step(world, NULL);
    timeline_record(timeline, world, NULL);
    g_assert_null(timeline_seek(timeline, 0));
    g_assert_cmpfloat_with_epsilon(meter_value(timeline_meter(timeline), 0, 0, METRIC_PATH_LENGTH),
                                   0.2, 1e-6);
}

// A second at 3 m/s is 3 m, however often a step is measured ahead.
static void test_measuring_ahead_counts_once(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'a', 'velocity': [3, 0], 'behaviors': [{'type': 'coast'}]}]");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Timeline) timeline = timeline_new(world, TIMELINE_BYTES);
    for (int step = 0; step < 60; step++) {
        world_step(world, NULL);
        for (int ahead = 0; ahead < step % 3; ahead++)
            timeline_measure(timeline, world);
        timeline_record(timeline, world, NULL);
    }
    g_assert_cmpfloat_with_epsilon(meter_value(timeline_meter(timeline), 0, 0, METRIC_PATH_LENGTH),
                                   3, 1e-5);
}

static void check_saved_take_replays_exactly(GRand *random, int rate)
{
    g_autoptr(Scene) scene = played_scene();
    scene->rate = rate;
    g_autoptr(World) live = world_new(scene);
    g_autoptr(Recorder) recorder = recorder_new(rate);
    g_assert_true(recorder_add(recorder, 0, rate, &(Input){0}));
    g_assert_null(recorder_take(recorder));
    g_assert_false(recorder_add(recorder, 5, rate, &(Input){0}));
    for (int step = 0; step < STEPS; step++) {
        Input input = random_input(random);
        g_assert_true(recorder_add(recorder, step, rate, &input));
        world_step(live, &input);
    }
    g_autoptr(Take) take = recorder_take(recorder);
    scene_set_take(scene, take);
    g_autofree char *json = scene_to_json(scene);
    g_autoptr(Scene) loaded = scene_parse(json, strlen(json), "take", NULL);
    g_autoptr(World) replay = world_new(loaded);
    for (int step = 0; step < STEPS; step++)
        world_step(replay, NULL);
    g_assert_cmpmem(world_agents(live, CHASER)->x, 3 * sizeof(double),
                    world_agents(replay, CHASER)->x, 3 * sizeof(double));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/timeline/seeks", check_seeks, 3);
    g_test_add_func("/timeline/forgets-the-distant-past", test_forgets_the_distant_past);
    g_test_add_func("/timeline/world-too-large-to-keep", test_world_too_large_to_keep);
    g_test_add_func("/timeline/measuring-ahead-counts-once", test_measuring_ahead_counts_once);
    add_variations("/timeline/saved-take-replays-exactly", check_saved_take_replays_exactly, 1);
    return g_test_run();
}
