// What dodging, avoidance, hiding and solid obstacles promise, over random layouts.
#include "film.h"
#include "scene/edit.h"
#include "sim/obstacle-grid.h"

static void add_obstacle(Scene *scene, Point from, Point to, double radius)
{
    g_assert_cmpint(
        scene_add_obstacle(
            scene, radius > 0 ? obstacle_circle(from, radius) : obstacle_wall(from, to), NULL),
        >=, 0);
}

static Scene *threat_scene(Point from, Point velocity, const char *settings)
{
    return scene_of("'groups': [{'name': 'threat', 'at': [[%.17g, %.17g]], 'velocity': [%.17g,"
                    "%.17g], 'body': {'max_speed': 50}, 'behaviors': [{'type': 'coast'}]},"
                    "{'name': 'a', 'behaviors': [{'type': 'evade', 'target': 'threat'%s}]}]",
                    from.x, from.y, velocity.x, velocity.y, settings);
}

static void dodges_the_faster(GRand *random, int rate)
{
    double angle = uniform(random, 0, 7);
    double aim = angle + (g_rand_boolean(random) ? uniform(random, -0.05, 0.05) : 0);
    g_autoptr(Film) run =
        film(threat_scene(polar(-15, angle), polar(uniform(random, 5.3, 16), aim), ""), rate, 20);
    expect(run, isnan(touch_time(run, 0, 1)));
    expect(run, jitter(run, 1, 0) < 0.5);
}

static void runs_from_the_slower(GRand *random, int rate)
{
    g_autoptr(Film) run =
        film(threat_scene((Point){-3, 0}, (Point){uniform(random, 0, 4.5), 0}, ""), rate, 5);
    expect(run, isnan(touch_time(run, 0, 1)));
    expect(run, last_pose(run, 1).position.x > 3 && last_pose(run, 1).position.y == 0);
}

// At 10 m/s from 30 m, with the agent running at 5, the threat is a second away after about 4 s.
static void sidesteps_only_when_due(GRand *unused, int rate)
{
    g_autoptr(Film) run =
        film(threat_scene((Point){-30, 0}, (Point){10, 0}, ", 'panic_radius': 0"), rate, 8);
    expect(run, pose(run, 3 * rate, 1).position.y == 0);
    expect(run, isnan(touch_time(run, 0, 1)));
}

static Scene *errand_scene(GRand *random, Point from, Point to)
{
    return scene_of("'groups': [{'name': 'a', 'at': [[%.17g, %.17g]], 'body': {'max_speed': %f},"
                    "'behaviors': [{'type': 'arrival', 'target': [%.17g, %.17g], 'weight': %f},"
                    "{'type': 'avoid_obstacles'}]}]",
                    from.x, from.y, uniform(random, 2, 8), to.x, to.y, log_uniform(random, 1, 100));
}

static void expect_clean_arrival(Scene *scene, int rate)
{
    Point goal = scene->groups[0].preset.behaviors[0].target.point;
    g_autoptr(Film) run = film(scene, rate, 45);
    expect(run, !was_blocked(run, 0));
    expect(run, !isnan(rest_time(run, 0)));
    expect(run, point_distance(last_pose(run, 0).position, goal) <= 0.05);
    expect(run, jitter(run, 0, 0) < 0.5);
}

static void rounds_what_is_dead_ahead(GRand *random, int rate)
{
    double angle = g_rand_boolean(random) ? 0 : uniform(random, 0, 7);
    double size = uniform(random, 0.2, 6), radius = g_rand_boolean(random) ? size : 0;
    Point end =
        polar(size - radius, angle + G_PI_2 + g_rand_boolean(random) * uniform(random, -2, 2));
    double lead = radius > 0 || g_rand_boolean(random) ? size : 0;
    Scene *scene =
        errand_scene(random, polar(-size - uniform(random, 0.5, 8), angle),
                     polar(lead + uniform(random, lead > 0 ? 0.6 : size + 0.6, 9), angle));
    add_obstacle(scene, end, (Point){-end.x, -end.y}, radius);
    expect_clean_arrival(scene, rate);
}

static void heavy_bodies_do_not_touch(GRand *random, int rate)
{
    Scene *scene = errand_scene(random, (Point){-25, 0}, (Point){25, uniform(random, -1, 1)});
    Body *body = &scene->groups[0].preset.body;
    *body = (Body){uniform(random, 3, 15), log_uniform(random, 3, 100), uniform(random, 0, 1),
                   uniform(random, 0.1, 1), g_rand_boolean(random) ? 0 : uniform(random, 45, 200)};
    set(scene, "a.arrival.curve=brake");
    Point end = {0, g_rand_boolean(random) ? 4 : 0};
    add_obstacle(scene, end, (Point){0, -end.y}, end.y > 0 ? 0 : 3);
    expect_clean_arrival(scene, rate);
}

static void crosses_a_field(GRand *random, int rate)
{
    Scene *scene = errand_scene(random, (Point){-18, uniform(random, -5, 5)}, (Point){18, 0});
    for (int tries = 0; tries < 60; tries++) {
        Point at = {uniform(random, -13, 13), uniform(random, -9, 9)};
        double radius = uniform(random, 0.3, 2);
        bool leaves_a_way = true;
        for (const Obstacle *old = scene->obstacles;
             old && old < scene->obstacles + scene->n_obstacles; old++)
            leaves_a_way &= point_distance(old->from, at) > old->radius + radius + 1.3;
        if (leaves_a_way)
            add_obstacle(scene, at, at, radius);
    }
    expect_clean_arrival(scene, rate);
}

// A far circle makes the cells wide, so that the rest crowd into a few of them.
static void the_obstacle_grid_lists_what_is_near(GRand *random, int rate)
{
    g_autoptr(Scene) scene = scene_new(UNITS_METERS);
    add_obstacle(scene, (Point){rate * rate * 40, 0}, (Point){rate * rate * 40, 0}, 1);
    for (int i = 0; i < 500; i++) {
        Point at = {uniform(random, -60, 60), uniform(random, -60, 60)};
        add_obstacle(scene, at, at, 0.5);
    }
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(Solids) solids = solids_for(scene, NULL);
    ObstacleGrid *grid = obstacle_grid_for(solids, OBSTACLES_WITHIN, 5, none);
    for (int i = 0; i < 200; i++) {
        Point place = {uniform(random, -70, 70), uniform(random, -70, 70)};
        Nearby nearby = obstacle_grid_look_up(grid, place.x, place.y);
        int missing = 0;
        for (int j = 0; j < scene->n_obstacles; j++)
            missing += point_distance(scene->obstacles[j].from, place) <= 5.5;
        for (int j = 0; j < nearby.count; j++)
            missing -= point_distance(scene->obstacles[nearby.indices[j]].from, place) <= 5.5;
        g_assert_cmpint(missing, ==, 0);
        g_assert_cmpint(nearby.count, <, 40);
    }
    obstacle_grid_unref(grid);
}

static void rounds_a_gap_too_narrow(GRand *random, int rate)
{
    double y = uniform(random, 1, 2.4), start = g_rand_boolean(random) ? uniform(random, -1, 1) : 0;
    Scene *scene = errand_scene(random, (Point){-10, start}, (Point){10, 0});
    add_obstacle(scene, (Point){0, y}, (Point){0, y}, 2);
    add_obstacle(scene, (Point){0, -y}, (Point){0, -y}, 2);
    expect_clean_arrival(scene, rate);
}

static void reaches_a_goal_by_a_wall(GRand *random, int rate)
{
    Point goal = {uniform(random, 9.1, 9.45), uniform(random, -5, 5)};
    Scene *scene = errand_scene(random, (Point){0, 0}, goal);
    add_obstacle(scene, (Point){10, -8}, (Point){10, 8}, 0);
    expect_clean_arrival(scene, rate);
}

static void roams_inside_walls(GRand *random, int rate)
{
    Scene *scene = scene_of("'seed': %d, 'world': {'edges': 'walls'}, 'obstacles': [{'at': [8, 3],"
                            "'radius': 2}, {'from': [-10, -4], 'to': [-6, 5]}], 'groups': [{'name':"
                            "'a', 'behaviors': [{'type': 'wander'}, {'type': 'avoid_obstacles'}]}]",
                            g_rand_int_range(random, 0, 100000));
    g_autoptr(Film) run = film(scene, rate, 40);
    expect(run, !was_blocked(run, 0));
    expect(run, jitter(run, 0, 0) < 1);
    for (int step = 0; step + 2 * rate <= run->n_steps; step += rate) {
        double strayed = 0;
        for (int later = step; later <= step + 2 * rate; later++)
            strayed = fmax(
                strayed, point_distance(pose(run, step, 0).position, pose(run, later, 0).position));
        expect(run, strayed > 1);
    }
}

static void any_body_keeps_off_walled_edges(GRand *random, int rate)
{
    Scene *scene = scene_of("'seed': %d, 'world': {'edges': 'walls'}, 'groups': [{'name': 'a',"
                            "'behaviors': [{'type': 'wander'}, {'type': 'avoid_obstacles'}]}]",
                            g_rand_int_range(random, 0, 100000));
    scene->groups[0].preset.body =
        (Body){uniform(random, 3, 15), log_uniform(random, 4, 60), log_uniform(random, 0.02, 1),
               0.4, g_rand_boolean(random) ? 0 : log_uniform(random, 45, 500)};
    g_autoptr(Film) run = film(scene, rate, 40);
    expect(run, !was_blocked(run, 0));
    expect(run, top_speed(run, 35) > 1);
}

static void nothing_tunnels(GRand *random, int rate)
{
    Point target = polar(1000, uniform(random, 0, 7));
    Scene *scene =
        scene_of("'groups': [{'name': 'a', 'at': [[0.1, 0.2]], 'body': {'max_speed': %f,"
                 "'max_acceleration': 100000, 'radius': %f},"
                 "'behaviors': [{'type': 'seek', 'target': [%f, %f]}]}]",
                 log_uniform(random, 5, 5000), g_rand_boolean(random) * 0.4, target.x, target.y);
    int sides = g_rand_int_range(random, 3, 7);
    for (int i = 0; i < sides; i++)
        add_obstacle(scene, polar(3, 2 * G_PI * i / sides),
                     polar(3, 2 * G_PI * ((i + 1) % sides) / sides), 0);
    g_autoptr(Film) run = film(scene, rate, 4);
    expect(run, was_blocked(run, 0) && point_length(last_pose(run, 0).position) <= 3);
}

// Seeking far off at 45 degrees to a wall, an agent slides at the part of its speed along it.
static void agents_slide(GRand *unused, int rate)
{
    const char *walls[] = {"'obstacles': [{'from': [2, -50], 'to': [2, 50]}]",
                           "'world': {'size': [4, 100], 'edges': 'walls'}"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(Film) run = film(scene_of("%s, 'groups': [{'name': 'a', 'behaviors': [{'type':"
                                            "'seek', 'target': [1e6, 1e6]}]}]",
                                            walls[i]),
                                   rate, 5);
        expect(run, fabs(last_pose(run, 0).position.x - 1.6) < 1e-5);
        expect(run, point_distance(last_pose(run, 0).velocity, (Point){0, 5 / G_SQRT2}) < 1e-3);
    }
}

static void agents_are_pushed_out(GRand *random, int rate)
{
    Scene *scene = scene_of("'groups': [{'name': 'a'}]");
    for (int i = g_rand_int_range(random, 0, 4); i >= 0; i--) {
        Point at = {g_rand_boolean(random) ? uniform(random, -2, 2) : 0, 0};
        add_obstacle(scene, at, at, uniform(random, 2, 3));
    }
    g_autoptr(Film) run = film(scene, rate, 0.1);
    for (int i = 0; i < scene->n_obstacles; i++)
        expect(run, point_distance(pose(run, 1, 0).position, scene->obstacles[i].from) >=
                        scene->obstacles[i].radius + 0.4);
}

static void hides_behind_an_obstacle(GRand *random, int rate)
{
    double angle = g_rand_boolean(random) ? uniform(random, -1, 1) : 0;
    Point threat = polar(12, angle),
          start = polar(6, angle + g_rand_boolean(random) * uniform(random, 0, 7));
    Scene *scene = scene_of("'groups': [{'name': 'a', 'at': [[%f, %f]],"
                            "'behaviors': [{'type': 'hide', 'target': [%f, %f]}]}]",
                            start.x, start.y, threat.x, threat.y);
    Point end = {0, g_rand_boolean(random) ? 3 : 0};
    add_obstacle(scene, end, (Point){0, -end.y}, end.y > 0 ? 0 : 2);
    add_obstacle(scene, (Point){-30, 20}, (Point){-30, 20}, 2);
    g_autoptr(Film) run = film(scene, rate, 20);
    Point hidden = last_pose(run, 0).position;
    Point on_sight_line = segment_nearest(threat, hidden, (Point){0, 0});
    expect(run, point_length(on_sight_line) < 0.01 && point_length(hidden) > 0.4);
    expect(run, !was_blocked(run, 0) && !isnan(rest_time(run, 0)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/dodge/faster", dodges_the_faster, 10);
    add_variations("/dodge/slower", runs_from_the_slower, 4);
    add_variations("/dodge/only-when-due", sidesteps_only_when_due, 1);
    add_variations("/obstacles/dead-ahead", rounds_what_is_dead_ahead, 12);
    add_variations("/obstacles/heavy", heavy_bodies_do_not_touch, 8);
    add_variations("/obstacles/field", crosses_a_field, 6);
    add_variations("/obstacles/grid", the_obstacle_grid_lists_what_is_near, 1);
    add_variations("/obstacles/narrow-gap", rounds_a_gap_too_narrow, 4);
    add_variations("/obstacles/goal-by-wall", reaches_a_goal_by_a_wall, 3);
    add_variations("/obstacles/roaming", roams_inside_walls, 4);
    add_variations("/obstacles/any-body", any_body_keeps_off_walled_edges, 8);
    add_variations("/contacts/no-tunneling", nothing_tunnels, 15);
    add_variations("/contacts/sliding", agents_slide, 1);
    add_variations("/contacts/pushed-out", agents_are_pushed_out, 10);
    add_variations("/hide/behind", hides_behind_an_obstacle, 8);
    return g_test_run();
}
