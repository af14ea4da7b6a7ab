#include "lab/metrics.h"
#include "scene/edit.h"
#include "sim/film.h"
#include "sim/random-scene.h"

#define COAST "'behaviors': [{'type': 'coast'}]"
#define assert_near(value, expected, margin) g_assert_cmpfloat_with_epsilon(value, expected, margin)
#define assert_null(value) g_assert_true(isnan(value))

static const int RATES[] = {60, 30, 144};

// Takes the scene.
static Meter *measure(Scene *scene, int rate, double seconds)
{
    scene->rate = rate;
    g_autoptr(World) world = world_new(scene);
    scene_free(scene);
    return meter_run(world, llround(seconds * rate), ALL_METRICS);
}

static double value(const Meter *meter, int group, Metric metric)
{
    return meter_value(meter, group, 0, metric);
}

static void test_cases(void)
{
    static const struct {
        const char *name, *changes[2];
        int group;
        Metric metric;
        double expected;
    } ROWS[] = {
        {"arrival", {0}, 0, METRIC_SETTLE_TIME, 3.83},
        {"arrival", {0}, 0, METRIC_FINAL_DISTANCE, 0.04},
        {"arrival", {0}, 0, METRIC_OVERSHOOT, 0},
        {"arrival-swings", {0}, 0, METRIC_OVERSHOOT, 1.55},
        {"arrival-swings", {0}, 0, METRIC_SETTLE_TIME, 13.28},
        {"arrival-swings", {"agent.arrival.curve=brake"}, 0, METRIC_OVERSHOOT, 0},
        {"crossing", {0}, 1, METRIC_CATCH_TIME, 3.75},
        {"crossing", {"chaser.pursuit.type=seek"}, 1, METRIC_CATCH_TIME, 5.38},
        {"crossing",
         {"chaser.pursuit.prediction=fixed", "chaser.pursuit.look_ahead=1"},
         1,
         METRIC_CATCH_TIME,
         4.12},
        {"crossing",
         {"chaser.pursuit.prediction=fixed", "chaser.pursuit.look_ahead=3"},
         1,
         METRIC_CATCH_TIME,
         NAN},
        {"head-on", {0}, 1, METRIC_CATCH_TIME, 0.53},
        {"head-on", {"chaser.pursuit.prediction=fixed"}, 1, METRIC_CATCH_TIME, NAN},
        {"bullet", {0}, 1, METRIC_COLLISIONS, 0},
        {"bullet", {"agent.evade.prediction=distance"}, 1, METRIC_COLLISIONS, 1},
        {"errand", {0}, 1, METRIC_COLLISIONS, 0},
        {"errand", {"agent.evade.enabled=false"}, 1, METRIC_COLLISION_TIME, 2.43},
        {"pillar", {0}, 0, METRIC_COLLISIONS, 0},
    };
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(ROWS); i++) {
        size_t row = i / 3;
        Scene *scene = case_scene(ROWS[row].name);
        for (int change = 0; change < 2 && ROWS[row].changes[change]; change++)
            set(scene, "%s", ROWS[row].changes[change]);
        g_autoptr(Meter) meter = measure(scene, RATES[i % 3], 15);
        double got = value(meter, ROWS[row].group, ROWS[row].metric);
        bool is_time = metric_info(ROWS[row].metric)->quantity == QUANTITY_TIME;
        g_test_message("%s at %d", ROWS[row].name, RATES[i % 3]);
        if (isnan(ROWS[row].expected))
            assert_null(got);
        else
            assert_near(got, ROWS[row].expected, i % 3 ? 0.0505 : is_time ? 2 / 60.0 : 0.01);
    }
}

static void test_straight_line(void)
{
    g_autoptr(Meter) meter = measure(
        scene_of("'groups': [{'name': 'a', 'at': [[999000, 0]], 'velocity': [3, 4], " COAST "},"
                 "{'name': 'b', 'at': [[5, 5]]}, {'name': 'none', 'count': 0}]"),
        60, 2);
    assert_near(value(meter, 0, METRIC_PATH_LENGTH), 10, 1e-5);
    assert_near(value(meter, 0, METRIC_TOP_SPEED), 5, 1e-6);
    for (Metric metric = METRIC_CATCH_TIME; metric <= METRIC_SETTLE_TIME; metric++)
        assert_null(value(meter, 0, metric));
    assert_null(value(meter, 0, METRIC_TURN_RADIUS));
    g_assert_cmpfloat(value(meter, 1, METRIC_SETTLE_TIME), ==, 0);
    assert_null(value(meter, 2, METRIC_TOP_SPEED));
    g_assert_cmpfloat(value(meter, 2, METRIC_COLLISIONS), ==, 0);
}

// The bullet is 50 m short at one step and 50 m past at the next.
static void test_touch_between_steps(void)
{
    g_autoptr(Meter) meter =
        measure(scene_of("'groups': [{'name': 'bullet', 'at': [[-150, 0.48]], 'velocity': [100, 0],"
                         "'body': {'max_speed': 100}, " COAST "},"
                         "{'name': 'a', 'behaviors': [{'type': 'seek', 'target': 'bullet',"
                         "'coefficient': 0}]}]"),
                1, 4);
    assert_near(value(meter, 1, METRIC_CATCH_TIME), (150 - 0.64) / 100, 1e-4);
    assert_near(value(meter, 1, METRIC_COLLISION_TIME), (150 - 0.64) / 100, 1e-4);
    assert_near(value(meter, 1, METRIC_CLOSEST_APPROACH), 0.48, 1e-5);
    assert_near(value(meter, 1, METRIC_FINAL_DISTANCE), 250, 1e-3);
    g_assert_cmpfloat(value(meter, 0, METRIC_COLLISIONS), ==, 1);
    g_assert_cmpfloat(value(meter, 1, METRIC_CATCH_RATE), ==, 1);
}

static void test_turn_radius(void)
{
    for (int rate = 30; rate <= 240; rate *= 2) {
        g_autoptr(Meter) meter = measure(case_scene("u-turn"), rate, 2);
        assert_near(value(meter, 0, METRIC_TURN_RADIUS), 5 / (G_PI / 2), 0.01);
    }
}

static void test_group_takes_least_and_greatest(void)
{
    g_autoptr(Meter) meter =
        measure(scene_of("'groups': [{'name': 'a', 'at': [[-5.4, 0], [20, 0]],"
                         "'body': {'response_time': 0, 'max_acceleration': 1e6},"
                         "'behaviors': [{'type': 'seek', 'target': [0, 0]}]}]"),
                60, 1.05);
    assert_near(value(meter, 0, METRIC_CATCH_TIME), 1, 1e-5);
    assert_near(value(meter, 0, METRIC_CLOSEST_APPROACH), 0.15, 1e-4);
    assert_near(value(meter, 0, METRIC_FINAL_DISTANCE), 14.75, 1e-4);
    assert_null(meter_agent_value(meter, 0, 1, METRIC_CATCH_TIME));
}

static void test_wraps_and_jumps_are_no_travel(void)
{
    g_autoptr(Meter) wrapped =
        measure(scene_of("'world': {'size': [10, 10], 'edges': 'wrap'}, 'groups': [{'name': 'a',"
                         "'at': [[0, 3]], 'velocity': [4, 0], " COAST "}, {'name': 'b'}]"),
                60, 10);
    assert_near(value(wrapped, 0, METRIC_PATH_LENGTH), 40, 1e-4);

    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a', 'at': [[-9, 0]]}, {'name': 'b'}]");
    g_autoptr(Take) take = take_new(60, 1);
    take->steps[0].grip = (Grip){GRIP_AGENT, g_intern_string("a"), .position = {9, 0}};
    scene_set_take(scene, take);
    g_autoptr(Meter) jumped = measure(g_steal_pointer(&scene), 60, 1);
    g_assert_cmpfloat(value(jumped, 0, METRIC_PATH_LENGTH), ==, 0);
    g_assert_cmpfloat(value(jumped, 1, METRIC_COLLISIONS), ==, 0);
}

static void test_a_slide_is_one_collision(void)
{
    g_autoptr(Meter) meter =
        measure(scene_of("'obstacles': [{'at': [0, 0], 'radius': 2}], 'groups': ["
                         "{'name': 'a', 'at': [[-8, 0.5]], 'behaviors': [{'type': 'arrival', "
                         "'target': [8, 0]}]},"
                         "{'name': 'inside', 'at': [[0, -1]]}]"),
                60, 10);
    g_assert_cmpfloat(value(meter, 0, METRIC_COLLISIONS), ==, 1);
    g_assert_cmpfloat(value(meter, 0, METRIC_FINAL_DISTANCE), <, 0.06);
    g_assert_cmpfloat(value(meter, 1, METRIC_COLLISIONS), ==, 0);
    g_assert_cmpfloat(value(meter, 1, METRIC_PATH_LENGTH), ==, 0);
}

static void test_reported_cases(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(RATES); i++) {
        g_autoptr(Meter) same = measure(case_scene("same-start"), RATES[i], 10);
        assert_null(value(same, 1, METRIC_CATCH_TIME));
        g_assert_cmpfloat(value(same, 1, METRIC_CATCH_RATE), ==, 0);
        g_assert_cmpfloat(value(same, 1, METRIC_OVERLAP), ==, 0);

        // The gap across the edge is 5.3 m, less two radii, at 5 m/s.
        g_autoptr(Meter) wrapped = measure(case_scene("wrapped-bump"), RATES[i], 2);
        for (int group = 0; group < 2; group++) {
            g_assert_cmpfloat(value(wrapped, group, METRIC_COLLISIONS), ==, 1);
            assert_near(value(wrapped, group, METRIC_COLLISION_TIME), 0.9, 1e-4);
            assert_near(value(wrapped, group, METRIC_OVERLAP), 0.8, 1e-4);
        }

        g_autoptr(Scene) scene = case_scene("home-first");
        g_autofree char *label = metric_label(scene, 1, METRIC_CATCH_TIME);
        g_assert_cmpstr(label, ==, "Time to catch player");
        g_autoptr(Film) run = film(scene_copy(scene), RATES[i], 10);
        g_autoptr(Meter) home = measure(scene_copy(scene), RATES[i], 10);
        assert_near(value(home, 1, METRIC_CATCH_TIME), touch_time(run, 1, 0), 1.0 / RATES[i]);

        g_autoptr(Scene) wall = case_scene("through-a-wall");
        wall->rate = RATES[i];
        g_autoptr(World) world = world_new_trials(wall, 40);
        g_autoptr(Meter) parted = meter_run(world, 10LL * RATES[i], ALL_METRICS);
        for (int trial = 0; trial < 40; trial++)
            g_assert_cmpfloat(meter_value(parted, 1, trial, METRIC_CATCH_RATE), ==, 0);
    }
}

// It starts on its target, which passes again after a lap of 20 m, less two radii.
static void test_a_later_touch_is_a_catch(void)
{
    g_autoptr(Meter) meter =
        measure(scene_of("'world': {'size': [20, 20], 'edges': 'wrap'}, 'groups': [{'name': 'a',"
                         "'at': [[9.9, 0]], 'velocity': [4, 0], " COAST "},"
                         "{'name': 'b', 'at': [[9.9, 0]], 'measure_to': 'a'}]"),
                60, 5);
    assert_near(value(meter, 1, METRIC_CATCH_TIME), 19.2 / 4, 1e-4);
    assert_near(value(meter, 1, METRIC_MEAN_DISTANCE), 5, 0.02);
}

static void test_chosen_target(void)
{
    g_autoptr(Scene) scene = case_scene("home-first");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Meter) meter = meter_run(world, 300, ALL_METRICS);
    g_assert_cmpfloat(value(meter, 1, METRIC_CLOSEST_APPROACH), <, 0.8);

    set(scene, "grunt.measure_to=-4,0");
    g_autofree char *label = metric_label(scene, 1, METRIC_CLOSEST_APPROACH);
    g_assert_cmpstr(label, ==, "Closest to (-4, 0)");
    world_follow(world, scene);
    meter_follow(meter, world, 1);
    assert_null(value(meter, 1, METRIC_CATCH_TIME));
    g_assert_cmpfloat(value(meter, 1, METRIC_CLOSEST_APPROACH), >, 9);
}

// The run ends once all is still, and the rest of it still counts.
static void test_mean_distance_at_rest(void)
{
    g_autoptr(Meter) meter =
        measure(scene_of("'groups': [{'name': 'a', 'at': [[10, 0], [0, 5]],"
                         "'body': {'response_time': 0, 'max_acceleration': 1e6}, 'behaviors': ["
                         "{'type': 'arrival', 'target': [0, 0], 'curve': 'brake', "
                         "'slowing_radius': 0, 'stop_radius': 0}]}]"),
                240, 20);
    assert_near(value(meter, 0, METRIC_MEAN_DISTANCE), (10 * 2 / 2.0 + 5 * 1 / 2.0) / 2 / 20, 0.01);
}

static Meter *shoot_through_pile(int count)
{
    Scene *scene =
        scene_of("'groups': [{'name': 'bullet', 'at': [[-5, 0]], 'velocity': [12, 0],"
                 "'body': {'max_speed': 12}, " COAST "}, {'name': 'pile', 'scatter': 0.1}]");
    g_autofree Point *starts = g_new0(Point, count);
    g_assert_true(scene_set_starts(scene, 1, starts, count, NULL));
    return measure(scene, 60, 1);
}

static void test_a_count_is_exact_or_null(void)
{
    g_autoptr(Meter) exact = shoot_through_pile(300), unknown = shoot_through_pile(3000);
    for (int group = 0; group < 2; group++) {
        g_assert_cmpfloat(value(exact, group, METRIC_COLLISIONS), ==, 300);
        g_assert_true(!meter_why_null(exact, group, 0, METRIC_COLLISIONS));
        for (Metric metric = METRIC_COLLISIONS; metric <= METRIC_OVERLAP; metric++) {
            assert_null(value(unknown, group, metric));
            g_assert_nonnull(meter_why_null(unknown, group, 0, metric));
        }
    }
}

static void test_starting_at_a_wall_is_no_collision(void)
{
    g_autoptr(Meter) meter = measure(
        scene_of("'world': {'edges': 'walls'}, 'obstacles': [{'from': [0, -9], 'to': [0, 9]}],"
                 "'groups': [{'name': 'rests', 'at': [[0.4, 5]]},"
                 "{'name': 'pushes', 'at': [[0.4, 0], [19.6, 0]], 'behaviors': ["
                 "{'type': 'flee', 'target': [10, 0], 'panic_radius': 0}]}]"),
        60, 2);
    g_assert_cmpfloat(value(meter, 0, METRIC_COLLISIONS), ==, 0);
    g_assert_cmpfloat(value(meter, 1, METRIC_COLLISIONS), ==, 0);
}

// Each runs into the target once, and then stays pressed on it.
static void check_pressing_is_a_touch(GRand *random, int rate)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 't', 'body': {'solid': true, 'radius': 3}}, {'name': 'a',"
                 "'body': {'solid': true}, 'behaviors': [{'type': 'seek', 'target': 't'}]}]");
    Point starts[16];
    int count = g_rand_boolean(random) ? 2 : 16;
    for (int i = 0; i < count; i++)
        starts[i] = polar(uniform(random, 5, 9), 2 * G_PI * i / count);
    scene_set_starts(scene, 1, starts, count, NULL);
    if (g_rand_boolean(random))
        g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    double reach = scene->groups[0].preset.body.radius + scene->groups[1].preset.body.radius;
    g_autoptr(Meter) meter = measure(scene_copy(scene), rate, 4);
    for (int i = 0; i < count; i++)
        g_assert_cmpfloat(meter_agent_value(meter, 1, i, METRIC_CATCH_TIME), <, 2);
    g_assert_cmpfloat(value(meter, 0, METRIC_COLLISIONS), ==, count);
    g_assert_cmpfloat(value(meter, 1, METRIC_COLLISIONS), ==, count);
    g_assert_cmpfloat(value(meter, 1, METRIC_OVERLAP), <, 0.05 * reach);
}

// Two groups press toward each other from either side of a wall, a fence of walls or a thin slab.
static void check_no_touch_through_obstacles(GRand *random, int rate)
{
    double angle = uniform(random, 0, 2 * G_PI), radius = log_uniform(random, 0.05, 1);
    Point across = polar(3, angle), along = polar(1, angle + G_PI / 2);
    g_autoptr(Scene) scene =
        scene_of("'seed': %d, 'groups': [{'name': 'a', 'scatter': 1.5, 'body': {'radius': %f},"
                 "'behaviors': [{'type': 'seek', 'target': 'b'}]}, {'name': 'b', 'scatter': 1.5,"
                 "'body': {'max_speed': %f}, 'behaviors': [{'type': 'pursuit', 'target': 'a'}]}]",
                 g_rand_int_range(random, 0, 9999), radius, log_uniform(random, 2, 20));
    Point starts[20];
    int count = g_rand_boolean(random) ? 1 : 20;
    for (int i = 0; i < count; i++)
        starts[i] = point_along(across, along, 5 * i);
    scene_set_starts(scene, 0, starts, count, NULL);
    scene_set_starts(scene, 1, &(Point){-across.x, -across.y}, 1, NULL);
    int pieces = (int[]){0, 1, 200}[g_rand_int_range(random, 0, 3)];
    g_autoptr(PointList) slab = point_list_new(4);
    for (int i = 0; i < 4; i++)
        slab->points[i] =
            point_along(point_scale(along, i % 3 ? 200 : -200), across, i < 2 ? 0 : 1e-8);
    if (pieces == 0)
        scene_add_obstacle(scene, obstacle_polygon(slab), NULL);
    for (int i = 0; i < pieces; i++)
        scene_add_obstacle(scene,
                           obstacle_wall(point_scale(along, 400.0 * i / pieces - 200),
                                         point_scale(along, 400.0 * (i + 1) / pieces - 200)),
                           NULL);
    scene->groups[0].preset.body.solid = scene->groups[1].preset.body.solid =
        g_rand_boolean(random);
    if (g_rand_boolean(random))
        g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    double reach = scene->groups[0].preset.body.radius + scene->groups[1].preset.body.radius;

    g_autoptr(Meter) meter = measure(scene_copy(scene), rate, 5);
    g_assert_cmpfloat(value(meter, 1, METRIC_CLOSEST_APPROACH), <, 1.1 * reach);
    assert_null(value(meter, 0, METRIC_CATCH_TIME));
    assert_null(value(meter, 1, METRIC_CATCH_TIME));
    g_assert_cmpfloat(value(meter, 1, METRIC_COLLISIONS), ==, 1);
    g_assert_cmpfloat(value(meter, 1, METRIC_OVERLAP), ==, 0);
}

static Point shortest(const Scene *scene, Point offset)
{
    if (scene->edges != EDGES_WRAP)
        return offset;
    return (Point){remainder(offset.x, scene->size.x), remainder(offset.y, scene->size.y)};
}

static Point step_of(const Film *run, int step, int agent)
{
    return shortest(run->scene, point_sub(pose(run, step, agent).position,
                                          pose(run, step - 1, agent).position));
}

// Returns whether they begin to touch, and raises `overlap` to how deep they sink.
static bool begin_to_touch(const Film *run, int step, int a, int b, double reach, double *overlap)
{
    Point to =
        shortest(run->scene, point_sub(pose(run, step, b).position, pose(run, step, a).position));
    Point from = point_sub(to, point_sub(step_of(run, step, b), step_of(run, step, a)));
    double closest = point_length(segment_nearest(from, to, (Point){0, 0}));
    if (closest < point_length(from) - 1e-12)
        *overlap = fmax(*overlap, reach - closest);
    return point_length(from) > reach && closest <= reach;
}

static void check_collisions_against_all_pairs(GRand *random, int rate)
{
    // Few agents are tried pair by pair, and a few dozen need no cells.
    int most = (int[]){4, 12, 70, 70}[g_rand_int_range(random, 0, 4)], counts[3], group_of[3 * 70],
        n = 0;
    double radii[3], expected[3] = {0}, overlaps[3] = {0};
    g_autoptr(GString) groups = g_string_new(NULL);
    for (int group = 0; group < 3; group++) {
        counts[group] = g_rand_int_range(random, 1, most + 1);
        radii[group] = g_rand_int_range(random, 1, 8) * pow(4, g_rand_int_range(random, 0, 3)) / 64;
        g_string_append_printf(
            groups,
            "%s{'name': 'g%d', 'count': %d, 'body': {'radius': %f, 'max_speed': %f},"
            "'behaviors': [{'type': 'wander'}]}",
            group ? "," : "", group, counts[group], radii[group], log_uniform(random, 1, 30));
        for (int i = 0; i < counts[group]; i++)
            group_of[n++] = group;
    }
    g_autoptr(Film) run =
        film(scene_of("'seed': %d, 'world': {'size': [%d, 9], 'edges': '%s'}, 'groups': [%s]",
                      g_rand_int_range(random, 0, 9999), most / 3 + 9,
                      g_rand_boolean(random) ? "wrap" : "open", groups->str),
             rate, 1);
    for (int step = 1; step <= rate; step++)
        for (int a = 0; a < n; a++)
            for (int b = 0; b < n; b++)
                expected[group_of[a]] +=
                    begin_to_touch(run, step, a, b, radii[group_of[a]] + radii[group_of[b]],
                                   &overlaps[group_of[a]]);
    g_autoptr(Meter) meter = measure(scene_copy(run->scene), rate, 1);
    for (int group = 0; group < 3; group++) {
        expect(run, value(meter, group, METRIC_COLLISIONS) == expected[group]);
        expect(run, fabs(value(meter, group, METRIC_OVERLAP) - overlaps[group]) < 1e-4);
    }
}

static void check_trials_match_lone_runs(GRand *random, int rate)
{
    enum { TRIALS = 19, STEPS = 50 };
    g_autoptr(Scene) scene =
        random_scene(random, (SceneRecipe){N_BEHAVIOR_TYPES, g_rand_boolean(random) ? 1 : 9});
    scene->rate = rate;
    g_autoptr(World) world = world_new_trials(scene, TRIALS);
    g_autoptr(Meter) together = meter_run(world, STEPS, ALL_METRICS);
    for (int trial = 0; trial < TRIALS; trial += 6, scene->seed += 6) {
        Metric only = g_rand_int_range(random, 0, N_METRICS);
        g_autoptr(World) lone_world = world_new(scene), other_world = world_new(scene);
        g_autoptr(Meter) lone = meter_run(lone_world, STEPS, ALL_METRICS);
        g_autoptr(Meter) masked = meter_run(other_world, STEPS, METRIC_BIT(only));
        for (int i = 0; i < scene->n_groups * N_METRICS; i++) {
            int group = i / N_METRICS;
            Metric metric = i % N_METRICS;
            double a = meter_value(together, group, trial, metric);
            double b = value(metric == only ? masked : lone, group, metric);
            g_assert_true(a == b || (isnan(a) && isnan(b)));
            g_assert_true(metric_applies(scene, group, metric) || isnan(a));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/metrics/cases", test_cases);
    g_test_add_func("/metrics/straight-line", test_straight_line);
    g_test_add_func("/metrics/touch-between-steps", test_touch_between_steps);
    g_test_add_func("/metrics/turn-radius", test_turn_radius);
    g_test_add_func("/metrics/group-takes-least-and-greatest", test_group_takes_least_and_greatest);
    g_test_add_func("/metrics/wraps-and-jumps-are-no-travel", test_wraps_and_jumps_are_no_travel);
    g_test_add_func("/metrics/a-slide-is-one-collision", test_a_slide_is_one_collision);
    g_test_add_func("/metrics/reported-cases", test_reported_cases);
    g_test_add_func("/metrics/a-later-touch-is-a-catch", test_a_later_touch_is_a_catch);
    g_test_add_func("/metrics/chosen-target", test_chosen_target);
    g_test_add_func("/metrics/mean-distance-at-rest", test_mean_distance_at_rest);
    g_test_add_func("/metrics/a-count-is-exact-or-null", test_a_count_is_exact_or_null);
    g_test_add_func("/metrics/starting-at-a-wall", test_starting_at_a_wall_is_no_collision);
    add_variations("/metrics/pressing-is-a-touch", check_pressing_is_a_touch, 4);
    add_variations("/metrics/no-touch-through-obstacles", check_no_touch_through_obstacles, 8);
    add_variations("/metrics/collisions-against-all-pairs", check_collisions_against_all_pairs, 8);
    add_variations("/metrics/trials-match-lone-runs", check_trials_match_lone_runs, 12);
    return g_test_run();
}
