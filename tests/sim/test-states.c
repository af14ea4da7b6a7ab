// Exits, what acts in a state, and home.
#include "film.h"
#include "scene/edit.h"

// Agent 0 coasts along y = `aside` from x = -10 at 4 m/s. Agent 1 stands at the origin, facing +x.
static Scene *passing(double aside, const char *body, const char *exits)
{
    return scene_of("'groups': [{'name': 't', 'at': [[-10, %.17g]], 'velocity': [4, 0],"
                    "'behaviors': [{'type': 'coast'}]}, {'name': 'a', 'body': {%s}, 'states': ["
                    "{'name': 'one', 'exits': [%s]}, {'name': 'two'}, {'name': 'three'}]}]",
                    aside, body, exits);
}

// The start of the first step that the agent spends in a state; NAN for never.
static double entry_time(const Film *run, int agent, int state)
{
    for (int step = 1; step <= run->n_steps; step++)
        if (pose(run, step, agent).state == state)
            return (step - 1.0) / run->scene->rate;
    return NAN;
}

static void expect_exit_at(GRand *random, Scene *scene, int rate, double time)
{
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 8);
    double entry = entry_time(run, 1, 1);
    expect(run,
           isnan(time) ? isnan(entry) : entry > time - 1.001 / rate && entry < time + 1.001 / rate);
}

static double time_at_x(double x)
{
    return (x + 10) / 4;
}

static void by_distance(GRand *random, int rate)
{
    double aside = uniform(random, -3, 3), half = sqrt(25 - aside * aside);
    expect_exit_at(
        random, passing(aside, "", "{'to': 'two', 'when': 'near', 'target': 't', 'distance': 5}"),
        rate, time_at_x(-half));
    expect_exit_at(random,
                   passing(aside, "'reaction_time': 0.5",
                           "{'to': 'two', 'when': 'near', 'target': 't', 'distance': 5}"),
                   rate, time_at_x(-half) + 0.5);
    expect_exit_at(
        random, passing(aside, "", "{'to': 'two', 'when': 'far', 'target': 't', 'distance': 12}"),
        rate, time_at_x(sqrt(144 - aside * aside)));
}

static void by_sight(GRand *random, int rate)
{
    const char *sees = "{'to': 'two', 'when': 'sees', 'target': 't', 'distance': 9}";
    double aside = uniform(random, 1, 3), degrees = uniform(random, 60, 280);
    g_autofree char *view = g_strdup_printf("'view_angle': %.17g", degrees);
    expect_exit_at(random, passing(aside, view, sees), rate,
                   time_at_x(aside / tan(degrees * G_PI / 360)));

    // It comes out from behind a wall that runs halfway between them as far as x = 1.
    Scene *walled = passing(aside, "", sees);
    scene_add_obstacle(walled, obstacle_wall((Point){-20, aside / 2}, (Point){1, aside / 2}), NULL);
    expect_exit_at(random, walled, rate, time_at_x(2));
}

static void by_losing_sight(GRand *random, int rate)
{
    const char *lost =
        "{'to': 'two', 'when': 'lost', 'target': 't', 'distance': 40, 'seconds': 1.5}";
    Scene *walled = passing(2, "", lost);
    scene_add_obstacle(walled, obstacle_wall((Point){0.51, 1}, (Point){30, 1}), NULL);
    expect_exit_at(random, walled, rate, time_at_x(1.02) + 1.5);

    // Hidden for a second, twice.
    Scene *fenced = passing(2, "", lost);
    scene_add_obstacle(fenced, obstacle_wall((Point){-3, 1}, (Point){-1, 1}), NULL);
    scene_add_obstacle(fenced, obstacle_wall((Point){0.5, 1}, (Point){2.5, 1}), NULL);
    expect_exit_at(random, fenced, rate, NAN);

    Scene *empty = passing(2, "", lost);
    set(empty, "a.one.lost.target=null");
    expect_exit_at(random, empty, rate, 1.5);
}

static void by_touch(GRand *random, int rate)
{
    const char *touches = "{'to': 'two', 'when': 'touches', 'target': 't'}";
    expect_exit_at(random, passing(0, "'reaction_time': 1", touches), rate, time_at_x(-0.8));
    expect_exit_at(random, passing(0.85, "", touches), rate, NAN);

    Scene *bullet = passing(0.3, "", touches);
    set(bullet, "t.body.max_speed=900");
    set(bullet, "t.velocity=900,0");
    expect_exit_at(random, bullet, rate, 0.011);

    Scene *walled = passing(0.402, "", touches);
    walled->groups[1].at->points[0].y = -0.402;
    scene_add_obstacle(walled, obstacle_wall((Point){-30, 0}, (Point){30, 0}), NULL);
    expect_exit_at(random, walled, rate, NAN);
}

static void in_order_and_one_a_step(GRand *random, int rate)
{
    g_autoptr(Film) run = film_in_either_unit(
        random,
        scene_of("'groups': [{'name': 'a', 'states': ["
                 "{'name': 'one', 'exits': [{'to': 'two', 'when': 'after', 'seconds': 1.5},"
                 "{'to': 'three', 'when': 'after', 'seconds': 1.5}]},"
                 "{'name': 'two', 'exits': [{'to': 'three', 'when': 'after', 'seconds': 0}]},"
                 "{'name': 'three', 'exits': [{'to': 'one', 'when': 'after', 'seconds': 0.5}]}]}]"),
        rate, 9);
    for (int step = 0; step < run->n_steps; step++) {
        int phase = step % (2 * rate + 1), first = 3 * rate / 2;
        expect(run, pose(run, step + 1, 0).state == (phase < first ? 0 : phase == first ? 1 : 2));
    }
}

static void by_signal(GRand *random, int rate)
{
    Scene *scene = passing(5, "",
                           "{'to': 'three', 'when': 'signal', 'name': 'heal'},"
                           "{'to': 'two', 'when': 'signal', 'name': 'hurt'}");
    g_autoptr(Take) take = take_new(60, 600);
    int step = g_rand_int_range(random, 1, 400);
    take->steps[step].signal = g_intern_string("hurt");
    scene_set_take(scene, take);
    expect_exit_at(random, scene, rate, step / 60.0);
}

static Scene *errand(void)
{
    return scene_of(
        "'groups': [{'name': 'a', 'at': [[-5, 3], [4, 8], [0, -6]], 'scatter': 2, 'states': ["
        "{'name': 'out', 'exits': [{'to': 'rest', 'when': 'far', 'target': {'place': 'home'}, "
        "'distance': 6}]},"
        "{'name': 'rest', 'exits': [{'to': 'back', 'when': 'after', 'seconds': 3}]}, {'name': "
        "'back'}],"
        "'behaviors': [{'type': 'seek', 'target': [90, 0], 'states': ['out']},"
        "{'type': 'arrival', 'target': {'place': 'home'}, 'states': ['back']}]}]");
}

static void each_rests_and_goes_home(GRand *random, int rate)
{
    Scene *scene = errand();
    scene->seed = g_rand_int_range(random, 0, 1000);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 12);
    for (int i = 0; i < 3; i++) {
        int resting = (int)(entry_time(run, i, 2) * rate) - 1;
        expect(run, point_length(pose(run, resting, i).velocity) == 0);
        expect(run, point_distance(pose(run, resting, i).position, pose(run, 0, i).position) > 6);
        expect(run, point_distance(last_pose(run, i).position, pose(run, 0, i).position) < 0.06);
    }
}

static void advance(World *world, int steps)
{
    for (int i = 0; i < steps; i++)
        world_step(world, NULL);
}

static void test_edits_keep_the_state(void)
{
    g_autoptr(Scene) scene = errand();
    g_autoptr(World) world = world_new(scene);
    advance(world, 240);
    g_assert_cmpint(world_states(world, 0)[0], ==, 1);
    g_assert_false(world_is_still(world));
    g_autoptr(World) copy = world_copy(world);

    scene_rename_state(scene, 0, 1, "nap", NULL);
    world_follow(world, scene);
    scene_start_in_state(scene, 0, 2);
    world_follow(world, scene);
    g_assert_cmpstr(scene->groups[0].preset.states[world_states(world, 0)[0]], ==, "nap");
    advance(world, 600);
    advance(copy, 600);
    g_assert_cmpfloat(world_agents(world, 0)->x[0], ==, world_agents(copy, 0)->x[0]);
    g_assert_true(world_is_still(world));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/states/near-and-far", by_distance, 3);
    add_variations("/states/sees", by_sight, 4);
    add_variations("/states/lost", by_losing_sight, 3);
    add_variations("/states/touches", by_touch, 3);
    add_variations("/states/after", in_order_and_one_a_step, 2);
    add_variations("/states/signal", by_signal, 4);
    add_variations("/states/home", each_rests_and_goes_home, 3);
    g_test_add_func("/states/edits", test_edits_keep_the_state);
    return g_test_run();
}
