#include "random-scene.h"

#include "film.h"
#include "scene/edit.h"
#include "scene/settings.h"

// A coarse grid, so that agents and targets often share a place or a line.
static Point random_place(GRand *random)
{
    return (Point){4.0 * g_rand_int_range(random, -2, 3), 4.0 * g_rand_int_range(random, -2, 3)};
}

static Target random_target(GRand *random, const Scene *scene, bool groups_only)
{
    int group = g_rand_int_range(random, groups_only ? -1 : -2, scene->n_groups);
    if (group >= 0)
        return (Target){TARGET_GROUP, scene->groups[group].name};
    return group == -1 ? (Target){TARGET_NONE} : (Target){TARGET_POINT, NULL, random_place(random)};
}

static double random_number(GRand *random, const Setting *setting, bool extreme)
{
    switch (g_rand_int_range(random, 0, extreme ? 5 : 2)) {
    case 0:
        return setting_default(setting, UNITS_METERS);
    case 1:
        return uniform(random, setting->slider_min, setting->slider_max);
    case 2:
        return setting->min;
    case 3:
        return CLAMP(1e-30, setting->min, setting->max);
    default:
        return setting->max;
    }
}

static void shuffle_settings(GRand *random, const Scene *scene, SettingList settings, void *owner,
                             bool extreme)
{
    for (; *settings; settings++) {
        const Setting *setting = *settings;
        int n_choices = 0;
        while (setting->choices && setting->choices[n_choices].keyword)
            n_choices++;
        if (setting->kind == SETTING_NUMBER)
            setting_set(setting, owner, random_number(random, setting, extreme));
        else if (setting->kind == SETTING_CHOICE)
            setting_set(setting, owner, g_rand_int_range(random, 0, n_choices));
        else if (setting->kind == SETTING_TARGET)
            *(Target *)setting_field(setting, owner) =
                random_target(random, scene, setting->groups_only);
    }
}

static void add_scenery(GRand *random, Scene *scene)
{
    scene->edges = (Edges)g_rand_int_range(random, 0, 3);
    for (int i = g_rand_int_range(random, 0, 8); i > 0; i--) {
        Point from = random_place(random);
        Obstacle circle = obstacle_circle(from, g_rand_int_range(random, 0, 3));
        Obstacle wall = obstacle_wall(from, random_place(random));
        scene_add_obstacle(scene, g_rand_boolean(random) ? circle : wall, NULL);
    }
    Point points[5];
    for (int i = 0; i < 5; i++)
        points[i] = random_place(random);
    scene_add_path(scene, "path", points, g_rand_int_range(random, 1, 6), NULL);
    scene->paths[0].loop = g_rand_boolean(random);
}

static void fill_group(GRand *random, Scene *scene, int group, SceneRecipe recipe)
{
    Preset *preset = &scene->groups[group].preset;
    shuffle_settings(random, scene, body_settings(), &preset->body, recipe.extreme);
    if (recipe.n_types <= BEHAVIOR_WANDER) {
        preset->body.max_turn_rate = preset->body.reaction_time = preset->body.variation = 0;
        preset->body.view_angle = 360;
    }
    for (int i = g_rand_int_range(random, 0, 5); i > 0; i--) {
        BehaviorType type = (BehaviorType)g_rand_int_range(random, 0, recipe.n_types);
        Behavior *behavior = &preset->behaviors[scene_add_behavior(scene, group, type, NULL)];
        shuffle_settings(random, scene, behavior_info(type)->settings, behavior, recipe.extreme);
        if (g_rand_int_range(random, 0, 4) == 0)
            behavior->priority = g_rand_int_range(random, -1, 3);
    }
}

static void add_states(GRand *random, Scene *scene, int group, bool extreme)
{
    Preset *preset = &scene->groups[group].preset;
    for (int i = g_rand_int_range(random, 1, 4); i > 0; i--)
        scene_add_state(scene, group, "state", NULL);
    for (int i = 0; i < 6; i++) {
        int from = g_rand_int_range(random, 0, preset->n_states);
        int to = g_rand_int_range(random, 0, preset->n_states);
        Condition when = (Condition)g_rand_int_range(random, 0, N_CONDITIONS);
        Exit *exit = &preset->exits[scene_add_exit(scene, group, from, to, when, NULL)];
        shuffle_settings(random, scene, condition_info(when)->settings, exit, extreme);
        if (exit->target.kind == TARGET_NONE && when == WHEN_FAR)
            exit->target.kind = TARGET_HOME;
    }
    for (int i = 0; i < preset->n_behaviors; i++)
        preset->behaviors[i].states = g_rand_int_range(random, 0, 1 << preset->n_states);
}

Scene *random_scene(GRand *random, SceneRecipe recipe)
{
    Scene *scene = scene_new(UNITS_METERS);
    scene->seed = g_rand_int_range(random, 0, 1000);
    if (recipe.n_types > BEHAVIOR_WANDER)
        add_scenery(random, scene);
    for (int i = g_rand_int_range(random, 1, 4); i > 0; i--) {
        int group = scene_add_group(scene, "group", random_place(random), NULL);
        if (g_rand_boolean(random))
            scene_set_count(scene, group, g_rand_int_range(random, 0, recipe.max_count + 1), NULL);
        scene->groups[group].velocity = random_place(random);
    }
    for (int group = 0; group < scene->n_groups; group++)
        fill_group(random, scene, group, recipe);
    for (int group = 0; recipe.has_states && group < scene->n_groups; group++)
        if (g_rand_boolean(random))
            add_states(random, scene, group, recipe.extreme);

    g_autoptr(GError) error = NULL;
    scene_check(scene, &error);
    g_assert_no_error(error);
    return scene;
}
