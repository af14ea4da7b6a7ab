// Routes in the simulator, against the shortest ways.
#include "routes/levels.h"
#include "routes/runs.h"
#include "sim/navigation.h"

static int n_seeds(int usual)
{
    return g_test_thorough() ? 10 * usual : usual;
}

// Group 0 is the player, and group 1 goes after it.
static Scene *chase_scene(const char *behavior, bool in_pixels, int rate)
{
    return scene_of("'units': '%s', 'rate': %d, 'groups': [{'name': 'player', 'at': [[0, 0]]},"
                    "{'name': 'enemy', 'at': [[0, 0]], 'behaviors': [{'type': '%s', 'target': "
                    "'player'}, {'type': 'avoid_obstacles'}]}]",
                    in_pixels ? "px" : "m", rate, behavior);
}

static void test_every_chaser_takes_a_short_way(gconstpointer kind)
{
    enum { COUNT = 20 };
    static const char *const BEHAVIORS[] = {"pursuit", "seek", "arrival", "pursuit"};
    double worst = 0, total = 0;
    int n_arrived = 0, n_steps = 0, n_blocked = 0;
    for (int seed = 0; seed < n_seeds(6); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = chase_scene(BEHAVIORS[seed % 4], seed % 2, RATES[seed % 3]);
        Body *body = &scene->groups[1].preset.body;
        double tile = body->radius * g_rand_double_range(random, 2.1, 8);
        build_level(scene, GPOINTER_TO_INT(kind), tile, random);
        Point goal = free_place(scene, 1.02 * body->radius, random), places[COUNT];
        for (int i = 0; i < COUNT; i++)
            places[i] = free_place(scene, 1.02 * body->radius, random);
        place_group(scene, 0, &goal, 1);
        place_group(scene, 1, places, COUNT);
        double shortest[COUNT], covered[COUNT] = {0};
        bool has_arrived[COUNT] = {false};
        shortest_ways(scene, 1.01 * body->radius, goal, places, COUNT, shortest);

        g_autoptr(World) world = world_new(scene);
        for (int left = COUNT; left > 0;) {
            world_step(world, NULL);
            left = 0;
            for (int i = 0; i < COUNT; i++) {
                if (has_arrived[i] || isinf(shortest[i]))
                    continue;
                Point place = position_of(world, 1, i);
                n_steps++;
                n_blocked += world_agents(world, 1)->blocked[i];
                covered[i] += point_distance(place, places[i]);
                places[i] = place;
                has_arrived[i] = point_distance(place, goal) < body->radius;
                left += !has_arrived[i];
                if (!has_arrived[i] && world_time(world) < 3 + 3 * shortest[i] / body->max_speed)
                    continue;
                double ratio = (covered[i] + point_distance(place, goal)) / shortest[i];
                if (!has_arrived[i] || ratio > 1.1) {
                    g_test_message("Seed %d, tile %g, chaser %d: %g times %g, at %g, %g, %g s",
                                   seed, tile, i, ratio, shortest[i], place.x, place.y,
                                   world_time(world));
                    g_test_fail();
                }
                has_arrived[i] = true;
                worst = MAX(worst, ratio);
                total += ratio;
                n_arrived++;
            }
        }
    }
    g_test_message("%d ways: %.3f of the shortest on average, %.3f at worst", n_arrived,
                   total / n_arrived, worst);
    g_test_message("%d of %d steps touch a wall", n_blocked, n_steps);
    g_assert_cmpint(n_blocked, <, n_steps / 50);
    g_assert_cmpint(n_arrived, >, 2 * COUNT);
}

static void test_pocket(gconstpointer variant)
{
    g_autoptr(World) world = world_for(case_scene("pocket"), variant);
    g_assert_cmpfloat(time_to_touch(world, 8), <, 8);
}

// The roadmap's cells are then hundreds of times the size of the pocket.
static void test_pocket_in_a_vast_world(void)
{
    Scene *scene = case_scene("pocket");
    scene->size = (Point){20000, 20000};
    scene->edges = EDGES_WALLS;
    place_group(scene, 0, &(Point){10, -4}, 1);
    g_autoptr(World) world = world_for(scene, NULL);
    double lowest = 0, highest = 0;
    for (; world_time(world) < 5.5; world_step(world, NULL)) {
        lowest = MIN(lowest, position_of(world, 1, 0).y);
        highest = MAX(highest, position_of(world, 1, 0).y);
    }
    g_assert_cmpfloat(lowest, <, -4.4);
    g_assert_cmpfloat(highest, <, 1);
    g_assert_cmpfloat(time_to_touch(world, 6), <, 6);
}

// Fills `places` with `count` free starts for group 1, and then one for group 0.
static void place_chasers_and_player(Scene *scene, Point *places, int count, double clearance,
                                     GRand *random)
{
    for (int i = 0; i <= count; i++)
        places[i] = free_place(scene, clearance, random);
    place_group(scene, 0, places + count, 1);
    place_group(scene, 1, places, count);
}

// They queue at the doors, and push each other off their routes.
static void test_a_crowd_gets_through(void)
{
    enum { COUNT = 30 };
    for (int seed = 0; seed < n_seeds(2); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene =
            scene_of("'rate': 30, 'groups': [{'name': 'player', 'at': [[0, 0]]}, {'name': 'enemy', "
                     "'at': [[0, 0]], 'behaviors': [{'type': 'pursuit', 'target': 'player'}, "
                     "{'type': '%s', 'target': 'enemy'}, {'type': 'avoid_obstacles'}]}]",
                     seed % 2 ? "separation" : "avoid_agents");
        build_level(scene, LEVEL_MAZE, 2.5, random);
        Point places[COUNT + 1];
        place_chasers_and_player(scene, places, COUNT, 0.5, random);
        g_autoptr(World) world = world_new(scene);
        run_until(world, 25);
        double left[COUNT];
        for (int i = 0; i < COUNT; i++)
            places[i] = position_of(world, 1, i);
        shortest_ways(scene, 0.39, places[COUNT], places, COUNT, left);
        // In single file, a meter and a half apart, they would reach back three times as far.
        for (int i = 0; i < COUNT; i++)
            if (left[i] > COUNT / 2.0)
                g_test_fail_printf("Seed %d: %d has %g m to go", seed, i, left[i]);
    }
}

static void test_a_body_of_no_size(gconstpointer variant)
{
    Scene *scene = case_scene("pocket");
    scene->groups[1].preset.body.radius = 0;
    g_autoptr(World) world = world_for(scene, variant);
    g_assert_cmpfloat(time_to_touch(world, 8), <, 8);
}

static void test_routes_can_be_switched_off(void)
{
    Scene *scene = case_scene("pocket");
    set(scene, "enemy.avoid_obstacles.route=false");
    g_autoptr(World) world = world_for(scene, NULL);
    g_assert_true(isinf(time_to_touch(world, 8)));
}

// A wall 20 m long has a door on the straight way's left.
static void test_door_is_taken_if_the_body_fits(gconstpointer variant)
{
    static const double WIDTHS[] = {0.7, 0.79, 0.8, 0.812, 0.9};
    for (size_t i = 0; i < G_N_ELEMENTS(WIDTHS); i++) {
        g_autoptr(World) world = world_for(
            scene_of("'obstacles': [{'from': [0, -10], 'to': [0, 2]}, {'from': [0, %g], 'to': [0, "
                     "10]}], 'groups': [{'name': 'player', 'at': [[4, 0]]}, {'name': 'enemy', "
                     "'at': [[-4, 0]], 'behaviors': [{'type': 'seek', 'target': 'player'}, "
                     "{'type': 'avoid_obstacles'}]}]",
                     2 + WIDTHS[i]),
            variant);
        double time = time_to_touch(world, 10);
        g_assert_cmpfloat(time, <, WIDTHS[i]> 0.8 ? 3 : 6);
        g_assert_cmpfloat(time, >, WIDTHS[i] > 0.8 ? 1.6 : 4);
    }
}

static void test_rests_as_near_as_it_can_get(gconstpointer variant)
{
    static const char BOX[] = "{'points': [[0, -3], [6, -3], [6, 3], [0, 3]]}";
    static const char ROOM[] = "{'from': [0, -3], 'to': [6, -3]}, {'from': [6, -3], 'to': [6, 3]}, "
                               "{'from': [6, 3], 'to': [0, 3]}, {'from': [0, 3], 'to': [0, -3]}";
    static const struct {
        const char *obstacles, *behavior;
        Point start, target, rest;
    } CASES[] = {
        {ROOM, "seek", {-5, 1}, {5, 1}, {6.4, 1}},
        {BOX, "pursuit", {-5, 1}, {2, -2}, {2, -3.4}},
        {ROOM, "arrival", {1, 1}, {12, -9}, {5.6, -2.6}},
        {"{'at': [0, 0], 'radius': 3}", "seek", {-6, -1}, {1.2, 1.6}, {2.04, 2.72}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(World) world =
            world_for(scene_of("'obstacles': [%s], 'groups': [{'name': 'enemy', 'at': [[%g, %g]], "
                               "'behaviors': [{'type': '%s', 'target': [%g, %g]}, "
                               "{'type': 'avoid_obstacles'}]}]",
                               CASES[i].obstacles, CASES[i].start.x, CASES[i].start.y,
                               CASES[i].behavior, CASES[i].target.x, CASES[i].target.y),
                      variant);
        run_until(world, 10);
        g_assert_cmpfloat(point_distance(in_meters(world, 0, 0), CASES[i].rest), <, 0.2);
        g_assert_true(world_is_still(world));
    }
}

// The pillar stands in the way, or a hair to one side of it.
static void test_keeps_its_clearance(gconstpointer variant)
{
    for (int i = 0; i < 4; i++) {
        double aside = i % 2 ? 2.42 : 1, clearance = i < 2 ? 0.2 : 0.6, nearest = INFINITY;
        g_autoptr(World) world =
            world_for(scene_of("'obstacles': [{'at': [0, %g], 'radius': 2}], 'groups': [{'name': "
                               "'a', 'at': [[-15, 0]], 'behaviors': [{'type': 'arrival', 'target': "
                               "[15, 0]}, {'type': 'avoid_obstacles', 'clearance': %g}]}]",
                               aside, clearance),
                      variant);
        for (; world_time(world) < 8; world_step(world, NULL))
            nearest = MIN(nearest, point_distance(in_meters(world, 0, 0), (Point){0, aside}));
        g_assert_cmpfloat_with_epsilon(nearest - 2.4, clearance, 0.3 * clearance);
    }
}

static void test_range_is_held_with_its_back_to_a_wall(gconstpointer variant)
{
    g_autoptr(World) world =
        world_for(scene_of("'obstacles': [{'from': [-4, -9], 'to': [-4, 9]}], 'groups': [{'name': "
                           "'archer', 'at': [[-2, 0]], 'behaviors': [{'type': 'keep_distance', "
                           "'target': [0, 0]}, {'type': 'avoid_obstacles'}]}]"),
                  variant);
    for (run_until(world, 2); world_time(world) < 6; world_step(world, NULL))
        g_assert_cmpfloat(point_length(in_meters(world, 0, 0)), >, 3.3);
}

// All follow the player for a while, and then each needs a search of its own.
static void test_each_finds_its_own_way_home(void)
{
    enum { COUNT = 150 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(Scene) scene = scene_of(
        "'rate': 30, 'groups': [{'name': 'player', 'at': [[0, 0]]}, {'name': 'enemy', 'at': [[0, "
        "0]], 'states': [{'name': 'out', 'exits': [{'to': 'back', 'when': 'after', 'seconds': "
        "8}]}, {'name': 'back'}], 'behaviors': [{'type': 'seek', 'target': 'player', 'states': "
        "['out']}, {'type': 'arrival', 'target': {'place': 'home'}, 'slowing_radius': 1, 'states': "
        "['back']}, {'type': 'avoid_obstacles'}]}]");
    build_level(scene, LEVEL_MAZE, 2, random);
    Point homes[COUNT + 1];
    place_chasers_and_player(scene, homes, COUNT, 0.6, random);
    g_autoptr(World) world = world_new(scene);
    run_until(world, 8);
    int away = 0;
    for (int i = 0; i < COUNT; i++)
        away += world_is_blocked(world, position_of(world, 1, i), homes[i]);
    g_assert_cmpint(away, >, COUNT / 2);
    run_until(world, 22);
    for (int i = 0; i < COUNT; i++)
        g_assert_cmpfloat(point_distance(position_of(world, 1, i), homes[i]), <, 0.1);
}

// Each starts in a pocket that opens away from the place at 10, 0.
static void test_every_behavior_with_a_place_gets_there(gconstpointer variant)
{
    static const char *const BEHAVIORS[] = {
        "'arrival', 'target': [10, 0], 'curve': 'brake'",
        "'follow_path', 'path': 'way'",
        "'offset_pursuit', 'target': 'leader', 'offset': [-2, 0]",
        "'interpose', 'target': [10, 6], 'other': [10, -6]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(BEHAVIORS); i++) {
        g_autoptr(World) world = world_for(
            scene_of("'obstacles': [{'from': [-3, 4], 'to': [3, 4]}, {'from': [3, 4], 'to': [3, "
                     "-4]}, {'from': [3, -4], 'to': [-3, -4]}], 'paths': [{'name': 'way', "
                     "'points': [[1, 0], [8, 0], [10, 0]]}], 'groups': [{'name': 'enemy', 'at': "
                     "[[-1, 0.5]], 'behaviors': [{'type': %s}, {'type': 'avoid_obstacles'}]}, "
                     "{'name': 'leader', 'at': [[12, 0]]}]",
                     BEHAVIORS[i]),
            variant);
        run_until(world, 12);
        g_assert_cmpfloat(point_distance(in_meters(world, 0, 0), (Point){10, 0}), <, 0.1);
    }
}

// The wall spans the world, so the only way is the longer one, across the edge.
static void test_route_crosses_a_wrapped_edge(gconstpointer variant)
{
    g_autoptr(World) world = world_for(
        scene_of("'world': {'size': [20, 10], 'edges': 'wrap'}, 'obstacles': [{'from': [0, -5], "
                 "'to': [0, 5]}, {'from': [-7, -3], 'to': [-7, 3]}], 'groups': [{'name': 'player', "
                 "'at': [[2, 0]]}, {'name': 'enemy', 'at': [[-2, 1]], 'behaviors': [{'type': "
                 "'pursuit', 'target': 'player'}, {'type': 'avoid_obstacles'}]}]"),
        variant);
    g_assert_cmpfloat(time_to_touch(world, 5), <, 5);
}

// The player wanders through a level, with a third of the chasers' speed.
static Scene *hunt_scene(LevelKind kind, int seed, int count, const char *body)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Scene *scene = scene_of(
        "'seed': %d, 'rate': %d, 'paths': [{'name': 'round', 'points': [[0, 0], [0, 0], [0, 0]], "
        "'loop': true}], 'groups': [{'name': 'player', 'at': [[0, 0]], 'body': {'radius': 0.25}, "
        "'behaviors': [{'type': 'follow_path', 'path': 'round', 'coefficient': 1.7}, {'type': "
        "'avoid_obstacles'}]}, {'name': 'enemy', 'at': [[0, 0]], 'scatter': 0.1, 'body': {%s}, "
        "'behaviors': [{'type': 'pursuit', 'target': 'player'}, {'type': 'avoid_obstacles'}]}]",
        seed, RATES[seed % 3], body);
    build_level(scene, kind, 1.5, random);
    g_autofree Point *places = g_new(Point, count);
    for (int i = 0; i < count; i++)
        places[i] = free_place(scene, 0.55, random);
    place_group(scene, 1, places, count);
    for (int i = 0; i < 3; i++)
        scene->paths[0].points->points[i] = free_place(scene, 0.25, random);
    place_group(scene, 0, scene->paths[0].points->points, 1);
    return scene;
}

static void test_any_body_catches_a_moving_target(void)
{
    enum { COUNT = 12 };
    static const char *const BODIES[] = {"", "'max_turn_rate': 240", "'response_time': 0.6",
                                         "'max_acceleration': 5", "'reaction_time': 0.3"};
    for (int seed = 0; seed < n_seeds(10); seed++) {
        g_autoptr(World) world =
            world_for(hunt_scene(seed % 2, seed, COUNT, BODIES[seed % 5]), NULL);
        int caught = 0;
        while (caught != (1 << COUNT) - 1 && world_time(world) < 60) {
            world_step(world, NULL);
            for (int i = 0; i < COUNT; i++)
                caught |=
                    (point_distance(position_of(world, 1, i), position_of(world, 0, 0)) < 0.65)
                    << i;
        }
        if (caught != (1 << COUNT) - 1)
            g_test_fail_printf("Seed %d: those that caught it are %#x", seed, caught);
    }
}

static void assert_same_places(const World *world, int first, const World *other)
{
    const Agents *a = world_agents(world, 1), *b = world_agents(other, 1);
    g_assert_cmpmem(a->x + first, b->count * sizeof(double), b->x, b->count * sizeof(double));
    g_assert_cmpmem(a->y + first, b->count * sizeof(double), b->y, b->count * sizeof(double));
}

static void test_trials_copies_and_threads_agree(void)
{
    enum { COUNT = 40, TRIALS = 130, TRIAL = 101 };
    g_autoptr(Scene) scene = hunt_scene(LEVEL_DUNGEON, 3, COUNT, "");
    g_autoptr(World) trials = world_new_trials(scene, TRIALS);
    world_set_threads(trials, 3);
    scene->seed += TRIAL;
    g_autoptr(World) lone = world_new(scene);
    World *copy = world_new(scene);
    for (int step = 0; step < 60; step++) {
        World *next = world_copy(copy);
        world_free(copy);
        copy = next;
        world_follow(copy, scene);
        g_array_unref(world_route(copy, 1, step % COUNT, 0));
        world_step(copy, NULL);
        world_step(lone, NULL);
        world_step(trials, NULL);
    }
    assert_same_places(copy, 0, lone);
    assert_same_places(trials, TRIAL * COUNT, lone);
    world_free(copy);
}

static int count_settled(const World *world)
{
    const Navigation *navigation = world->groups[1].navigation;
    int count = 0;
    for (int i = 0; i < navigation->routers->search_count; i++) {
        const RouteSearch *search = &navigation->routers->searches[i];
        for (int waypoint = 0; search->serial > 0 && waypoint < navigation->roadmap->map.count;
             waypoint++)
            count += is_settled(search, waypoint);
    }
    return count;
}

static void test_one_search_is_shared_and_spread_over_steps(void)
{
    enum { COUNT = 200 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Scene) scene = chase_scene("pursuit", false, 60);
    scatter_tiles(scene, 64, 500, false, random);
    Point places[COUNT + 1];
    place_chasers_and_player(scene, places, COUNT, 0.5, random);
    g_autoptr(World) world = world_new(scene);
    for (int step = 0; step < 60; step++) {
        int before = count_settled(world);
        world_step(world, NULL);
        g_assert_cmpint(count_settled(world) - before, <=, 256 + COUNT / 4);
    }
    const Navigation *navigation = world->groups[1].navigation;
    g_assert_cmpint(count_settled(world), >, 1000);
    g_assert_cmpint(count_settled(world), <=, navigation->roadmap->map.count);
    for (int i = 0; i < COUNT; i++)
        g_assert_cmpint(navigation->memories[0].routes[i].mode, !=, ROUTE_WAITING);
}

static void test_shown_route_is_clear_and_short(void)
{
    g_autoptr(Scene) scene = case_scene("pocket");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(GArray) route = world_route(world, 1, 0, 0);
    const Point *points = (const Point *)route->data, start = {-1, 0.5}, goal = {10, 0};
    double length = 0, shortest = 0;
    for (guint i = 1; i < route->len; i++) {
        g_assert_cmpfloat(segment_clearance(scene, points[i - 1], points[i]), >=, 0.4);
        length += point_distance(points[i - 1], points[i]);
    }
    shortest_ways(scene, 0.4, goal, &start, 1, &shortest);
    g_assert_cmpfloat(length, >=, shortest);
    g_assert_cmpfloat(length, <, 1.1 * shortest);
}

// A wall is drawn across the way that it had chosen, and then moved a little on every step.
static void test_route_follows_an_edited_level(void)
{
    g_autoptr(Scene) scene = case_scene("pocket");
    g_autoptr(World) world = world_new(scene);
    run_until(world, 0.5);
    Obstacle wall = obstacle_wall((Point){-3, 4}, (Point){-3, 40});
    scene_add_obstacles(scene, &wall, 1, NULL);
    while (point_distance(position_of(world, 1, 0), position_of(world, 0, 0)) > 0.8) {
        scene->obstacles[3].to.y += 0.01;
        world_follow(world, scene);
        world_step(world, NULL);
        g_assert_cmpfloat(world_time(world), <, 9);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    static const char *const LEVELS[] = {"/routes/maze", "/routes/dungeon", "/routes/clutter"};
    for (int kind = 0; kind < N_LEVEL_KINDS; kind++)
        g_test_add_data_func(LEVELS[kind], GINT_TO_POINTER(kind),
                             test_every_chaser_takes_a_short_way);
    add_variants("/routes/pocket", test_pocket);
    add_variants("/routes/no-size", test_a_body_of_no_size);
    add_variants("/routes/door", test_door_is_taken_if_the_body_fits);
    add_variants("/routes/no-way", test_rests_as_near_as_it_can_get);
    add_variants("/routes/behaviors", test_every_behavior_with_a_place_gets_there);
    add_variants("/routes/clearance", test_keeps_its_clearance);
    add_variants("/routes/range", test_range_is_held_with_its_back_to_a_wall);
    g_test_add_func("/routes/home", test_each_finds_its_own_way_home);
    add_variants("/routes/wrapped", test_route_crosses_a_wrapped_edge);
    g_test_add_func("/routes/vast", test_pocket_in_a_vast_world);
    g_test_add_func("/routes/crowd", test_a_crowd_gets_through);
    g_test_add_func("/routes/off", test_routes_can_be_switched_off);
    g_test_add_func("/routes/moving", test_any_body_catches_a_moving_target);
    g_test_add_func("/routes/exact", test_trials_copies_and_threads_agree);
    g_test_add_func("/routes/shared", test_one_search_is_shared_and_spread_over_steps);
    g_test_add_func("/routes/shown", test_shown_route_is_clear_and_short);
    g_test_add_func("/routes/edited", test_route_follows_an_edited_level);
    return g_test_run();
}
