// Trials, copies, live edits, play and explanations all agree with a plain run.
#include "film.h"
#include "random-scene.h"
#include "scene/edit.h"
#include "sim/explain.h"

static const SceneRecipe ANY_SCENE = {N_BEHAVIOR_TYPES, 60, .has_states = true};

static void run_steps(World *world, int steps)
{
    for (int step = 0; step < steps; step++)
        world_step(world, NULL);
}

static void assert_same_as_trial(const World *lone, const World *world, int trial)
{
    for (int group = 0; group < world_scene(lone)->n_groups; group++) {
        const Agents *a = world_agents(lone, group), *b = world_agents(world, group);
        size_t first = (size_t)trial * a->count, size = a->count * sizeof(double);
        g_assert_cmpmem(a->x, size, b->x + first, size);
        g_assert_cmpmem(a->y, size, b->y + first, size);
    }
}

static void trials_match_lone_runs(GRand *random, int rate)
{
    g_autoptr(Scene) scene = random_scene(random, ANY_SCENE);
    scene->rate = rate;
    g_autoptr(World) trials = world_new_trials(scene, 20);
    run_steps(trials, 40);
    for (int trial = 0; trial < 20; trial += 19, scene->seed += 19) {
        g_autoptr(World) lone = world_new(scene);
        run_steps(lone, 40);
        assert_same_as_trial(lone, trials, trial);
    }
}

static void explain_everyone(World *world)
{
    Decision decisions[60];
    g_autofree Contribution *contributions = g_new(Contribution, (size_t)60 * MAX_BEHAVIORS);
    int agents[60];
    for (int i = 0; i < 60; i++)
        agents[i] = i;
    for (int group = 0; group < world_scene(world)->n_groups; group++)
        world_explain(world, group, agents, world_agents(world, group)->count, decisions,
                      contributions);
}

static void copying_following_and_explaining_change_nothing(GRand *random, int rate)
{
    g_autoptr(Scene) scene = random_scene(random, ANY_SCENE);
    scene->rate = rate;
    g_autoptr(World) plain = world_new(scene);
    World *handled = world_new(scene);
    for (int round = 0; round < 6; round++) {
        run_steps(plain, 9);
        run_steps(handled, 3);
        explain_everyone(handled);
        run_steps(handled, 3);
        world_follow(handled, scene);
        run_steps(handled, 3);
        World *copy = world_copy(handled);
        world_free(handled);
        handled = copy;
    }
    assert_same_as_trial(plain, handled, 0);
    world_free(handled);
}

static void an_edit_acts_on_the_next_step(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a', 'body': {'response_time': 0,"
                                      "'max_acceleration': 1000},"
                                      "'behaviors': [{'type': 'seek', 'target': [100, 0]}]}]");
    g_autoptr(World) world = world_new(scene);
    run_steps(world, 60);
    set(scene, "a.seek.coefficient=2");
    g_assert_true(scene_rename_group(scene, 0, "b", NULL));
    world_follow(world, scene);
    run_steps(world, 1);
    g_assert_cmpfloat_with_epsilon(world_agents(world, 0)->x[0], 5 + 2.0 / 60, 1e-5);

    g_assert_true(scene_set_starts(scene, 0, (Point[]){{0, 0}, {7, 7}}, 2, NULL));
    world_follow(world, scene);
    g_assert_cmpfloat(world_agents(world, 0)->x[0], >, 5);
    g_assert_cmpfloat(world_agents(world, 0)->x[1], ==, 7);
}

static void keys_and_grips_play(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'player', 'behaviors': [{'type': 'keys'}]}]");
    g_autoptr(World) world = world_new(scene);
    const Agents *player = world_agents(world, 0);
    for (int step = 0; step < 120; step++)
        world_step(world, &(Input){.keys = {-1, 1}});
    g_assert_cmpfloat_with_epsilon(player->vx[0], -5 / G_SQRT2, 1e-4);
    g_assert_cmpfloat_with_epsilon(player->vy[0], 5 / G_SQRT2, 1e-4);

    Grip grip = {GRIP_AGENT, scene->groups[0].name, .position = {3, 4}, .velocity = {0, -9}};
    world_step(world, &(Input){.grip = grip});
    g_assert_true(player->x[0] == 3 && player->vy[0] == -9);
    g_assert_false(world_is_still(world));
    run_steps(world, 120);
    g_assert_true(world_is_still(world));
    g_assert_true(agents_facing(player, 0).x == 0 && agents_facing(player, 0).y < 0);
}

// At 6 m from a threat, a panic radius of 8 gives an urgency of a half.
static void explanations_share_out_the_result(void)
{
    g_autoptr(Scene) scene = scene_of(
        "'groups': [{'name': 'a', 'behaviors': [{'type': 'seek', 'target': [9, 0], 'weight': 3},"
        "{'type': 'flee', 'target': [0, 6]}, {'type': 'pursuit', 'target': 'b', 'prediction':"
        "'fixed', 'look_ahead': 2}]}, {'name': 'b', 'at': [[-4, 2]], 'velocity': [0, -1]}]");
    g_autoptr(World) world = world_new(scene);
    Decision decision;
    Contribution contributions[3];
    world_explain(world, 0, (int[]){0}, 1, &decision, contributions);
    g_assert_cmpfloat_with_epsilon(contributions[0].share, 0.375, 1e-6);
    g_assert_cmpfloat_with_epsilon(contributions[1].share, 0.5, 1e-6);
    g_assert_cmpfloat_with_epsilon(contributions[2].share, 0.125, 1e-6);
    g_assert_cmpfloat(point_distance(contributions[2].aim, (Point){-4, 0}), <, 1e-6);
    g_assert_cmpfloat(point_distance(decision.desired, (Point){1.25, -2.5}), <, 1e-5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/world/trials", trials_match_lone_runs, 6);
    add_variations("/world/handling", copying_following_and_explaining_change_nothing, 15);
    g_test_add_func("/world/edits", an_edit_acts_on_the_next_step);
    g_test_add_func("/world/play", keys_and_grips_play);
    g_test_add_func("/world/explain", explanations_share_out_the_result);
    return g_test_run();
}
