#include "fixtures.h"
#include "scene/edit.h"
#include "sim/world.h"
#include "support/scenes.h"

static void test_rename_and_remove(void)
{
    g_autoptr(Scene) original = fixture_scene();
    g_autoptr(Scene) scene = scene_copy(original);
    g_assert_false(scene_rename_group(scene, PREY, "hunter", NULL));
    g_assert_true(scene_rename_group(scene, PREY, "deer", NULL));
    g_assert_cmpstr(scene->groups[HUNTER].preset.behaviors[BEHAVIOR_HIDE].target.group, ==, "deer");
    g_assert_cmpstr(scene->take->steps[2].grip.group, ==, "deer");
    g_assert_cmpstr(original->take->steps[2].grip.group, ==, "prey");

    scene_remove_group(scene, PREY);
    const Behavior *behaviors = scene->groups[0].preset.behaviors;
    g_assert_true(behaviors[BEHAVIOR_HIDE].target.kind == TARGET_NONE &&
                  behaviors[BEHAVIOR_HIDE].enabled);
    g_assert_true(!behaviors[BEHAVIOR_COHESION].enabled && behaviors[BEHAVIOR_ALIGNMENT].enabled);
    g_assert_cmpint(scene->take->steps[2].grip.kind, ==, GRIP_NONE);
    g_assert_cmpint(scene->take->steps[3].grip.kind, ==, GRIP_TARGET);

    scene_set_take(scene, original->take);
    assert_reads_back(scene);
}

static void test_new_names_and_targets(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'wander'}]}]");
    g_assert_cmpint(scene_duplicate_group(scene, 0, NULL), ==, 1);
    g_assert_cmpint(scene_duplicate_group(scene, 1, NULL), ==, 2);
    g_assert_cmpstr(scene->groups[2].name, ==, "a_3");
    g_assert_cmpint(scene->groups[0].preset.behaviors[0].pattern, !=,
                    scene->groups[1].preset.behaviors[0].pattern);

    int added = scene_add_behavior(scene, 0, BEHAVIOR_INTERPOSE, NULL);
    const Behavior *interpose = &scene->groups[0].preset.behaviors[added];
    g_assert_cmpstr(interpose->target.group, ==, "a_2");
    g_assert_cmpstr(interpose->other.group, ==, "a_3");
}

static void test_limits(void)
{
    g_autoptr(Scene) scene = scene_new(UNITS_METERS);
    g_autofree char *longest = g_strnfill(MAX_NAME_BYTES, 'n');
    while (scene_add_group(scene, longest, (Point){0}, NULL) >= 0)
        scene_add_path(scene, longest, &(Point){0}, 1, NULL);
    while (scene_add_behavior(scene, 0, BEHAVIOR_SEEK, NULL) >= 0)
        continue;
    g_assert_cmpint(scene->n_groups, ==, 256);
    g_assert_cmpint(scene->groups[0].preset.n_behaviors, ==, 32);
    g_assert_cmpint(scene_add_path(scene, "p", &(Point){0}, 1, NULL), ==, -1);
    g_assert_cmpint(scene_add_obstacle(scene, obstacle_circle((Point){2e6, 0}, 1), NULL), ==, -1);
    g_assert_false(scene_set_count(scene, 0, MAX_AGENTS, NULL));
    assert_reads_back(scene);
}

static void test_units_there_and_back(void)
{
    g_autoptr(Scene) original = fixture_scene();
    g_autoptr(Scene) scene = scene_copy(original);
    g_assert_true(scene_convert_units(scene, UNITS_METERS, NULL));
    g_assert_true(point_equal(scene->size, (Point){32, 18}));
    g_assert_true(point_equal(scene->groups[HUNTER].velocity, (Point){0.6, 0.8}));
    g_assert_true(point_equal(scene->take->steps[0].keys, (Point){1, 1}));
    g_assert_true(point_equal(scene->take->steps[2].grip.position, (Point){0.1, -0.12}));
    g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    g_assert_true(scene_equal(scene, original));

    g_autoptr(Scene) far = scene_of("'groups': [{'name': 'a', 'at': [[30000, 0]]}]");
    g_assert_false(scene_convert_units(far, UNITS_PIXELS, NULL));
    g_assert_true(far->units == UNITS_METERS && far->groups[0].at->points[0].x == 30000);
}

static void test_units_keep_the_motion(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'a', 'count': 1, 'behaviors': [{'type': 'wander'}]},"
                 "{'name': 'b', 'at': [[1, 5]], 'scatter': 2, 'velocity': [1, 2],"
                 "'behaviors': [{'type': 'offset_pursuit', 'target': 'a', 'offset': [-1, 3]}]}]");
    g_autoptr(World) meters = world_new(scene);
    g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    g_autoptr(World) pixels = world_new(scene);
    for (int step = 0; step < 300; step++) {
        world_step(meters, NULL);
        world_step(pixels, NULL);
    }
    for (int group = 0; group < scene->n_groups; group++) {
        const Agents *a = world_agents(meters, group), *b = world_agents(pixels, group);
        g_assert_cmpfloat_with_epsilon(a->x[0], b->x[0] / 50, 0.01);
        g_assert_cmpfloat_with_epsilon(a->y[0], b->y[0] / -50, 0.01);
    }
}

static void test_apply_preset(void)
{
    g_autoptr(Scene) source = fixture_scene();
    NamedPreset preset = group_preset(source, HUNTER);
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a'}, {'name': 'b'}]");
    g_autofree const char **missing = preset_missing_groups(&preset.preset, scene);
    g_assert_cmpstrv(missing, ((const char *[]){"prey", NULL}));

    preset_replace_group(&preset.preset, "prey", "b");
    g_assert_true(scene_apply_preset(scene, 0, &preset, NULL));
    const Preset *applied = &scene->groups[0].preset;
    g_assert_cmpfloat(applied->body.max_speed, ==, 4.4);
    g_assert_true(point_equal(applied->behaviors[BEHAVIOR_ARRIVAL].target.point, (Point){6, -4}));
    g_assert_cmpstr(applied->behaviors[BEHAVIOR_SEEK].target.group, ==, "b");
    g_assert_null(applied->behaviors[BEHAVIOR_FOLLOW_PATH].path);
}

static void test_take_at_other_rates(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a'}], 'take': {'rate': 30, 'runs': ["
                                      "{'group': 'a', 'agent': 0, 'at': [2, 0], 'keys': [1, 0]},"
                                      "{'group': 'a', 'agent': 0, 'at': [4, 0]}]}");
    const double at_60[] = {2, 2, 3, 4, 2};
    for (int step = 0; step < 5; step++) {
        Input input = take_input(scene->take, step, 60);
        g_assert_cmpfloat(input.grip.position.x, ==, at_60[step]);
        g_assert_cmpfloat(input.keys.x, ==, step % 4 < 2);
    }
    g_assert_cmpfloat(take_input(scene->take, 7, 30).grip.position.x, ==, 4);
    g_assert_cmpfloat(take_input(scene->take, 0, 15).grip.position.x, ==, 4);
}

static void edit_at_random(Scene *scene, GRand *random)
{
    const char *name = (const char *[]){"a", "b.c", "prey", ""}[g_rand_int_range(random, 0, 4)];
    Point point = {g_rand_double_range(random, -9, 9), g_rand_double_range(random, -9, 9)};
    int pick = g_rand_int_range(random, 0, 1000), action = g_rand_int_range(random, 0, 12);
    int group = pick % MAX(1, scene->n_groups), path = pick % MAX(1, scene->n_paths);
    if (action == 0 || scene->n_groups == 0)
        scene_add_group(scene, name, point, NULL);
    else if (action == 1)
        scene_duplicate_group(scene, group, NULL);
    else if (action == 2)
        scene_rename_group(scene, group, name, NULL);
    else if (action == 3)
        scene_remove_group(scene, group);
    else if (action == 4)
        scene_set_count(scene, group, pick % 5, NULL);
    else if (action == 5)
        scene_set_starts(scene, group, &point, 1, NULL);
    else if (action == 6 || scene->groups[group].preset.n_behaviors == 0)
        scene_add_behavior(scene, group, pick % N_BEHAVIOR_TYPES, NULL);
    else if (action == 7)
        scene_remove_behavior(scene, group, pick % scene->groups[group].preset.n_behaviors);
    else if (action == 8)
        scene_convert_units(scene, pick % 2, NULL);
    else if (action == 9 || scene->n_paths == 0)
        scene_add_path(scene, name, &point, pick % 2, NULL);
    else if (action == 10)
        scene_rename_path(scene, path, name, NULL);
    else
        scene_remove_path(scene, path);
}

static void test_any_edits_leave_a_valid_scene(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 30; trial++) {
        g_autoptr(Scene) scene = fixture_scene();
        for (int edit = 0; edit < 20; edit++) {
            edit_at_random(scene, random);
            assert_reads_back(scene);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edit/rename-and-remove", test_rename_and_remove);
    g_test_add_func("/edit/new-names-and-targets", test_new_names_and_targets);
    g_test_add_func("/edit/limits", test_limits);
    g_test_add_func("/edit/units-there-and-back", test_units_there_and_back);
    g_test_add_func("/edit/apply-preset", test_apply_preset);
    g_test_add_func("/edit/take-at-other-rates", test_take_at_other_rates);
    g_test_add_func("/edit/any-edits-leave-a-valid-scene", test_any_edits_leave_a_valid_scene);
    g_test_add_func("/edit/units-keep-the-motion", test_units_keep_the_motion);
    return g_test_run();
}
