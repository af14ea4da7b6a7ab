#include <math.h>

#include "fixtures.h"
#include "scene/settings.h"
#include "support/scenes.h"

static void test_defaults(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'arrival'},"
                                      "{'type': 'evade'}, {'type': 'pursuit'}]}]");
    g_assert_true(scene->rate == 60 && scene->seed == 1 && scene->edges == EDGES_OPEN);
    g_assert_true(point_equal(scene->size, (Point){40, 25}));
    const Group *group = &scene->groups[0];
    g_assert_true(group->count == 1 && point_equal(group->at->points[0], (Point){0}));
    const Body *body = &group->preset.body;
    g_assert_true(body->max_speed == 5 && body->max_acceleration == 20 && body->radius == 0.4);

    const Behavior *arrival = &group->preset.behaviors[0], *evade = arrival + 1;
    g_assert_true(isnan(arrival->coefficient) && arrival->enabled && arrival->weight == 1);
    g_assert_true(arrival->slowing_radius == 3 && arrival->stop_radius == 0.05);
    g_assert_true(evade->priority == 1 && evade->prediction == PREDICTION_DODGE);
    g_assert_cmpint(arrival[2].prediction, ==, PREDICTION_INTERCEPT);
}

static void test_pixel_defaults(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'evade'}]}], 'units': 'px'");
    const Preset *preset = &scene->groups[0].preset;
    g_assert_true(point_equal(scene->size, (Point){2000, 1250}));
    g_assert_true(preset->body.max_speed == 250 && preset->body.radius == 20);
    g_assert_true(preset->body.response_time == 0.1 && preset->behaviors[0].look_ahead == 1);
    g_assert_cmpfloat(preset->behaviors[0].panic_radius, ==, 400);
}

static void test_default_pattern(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'wander'}]},"
                                      "{'name': 'b', 'behaviors': [{'type': 'wander'}]}]");
    // Worked out apart from the product. If it changes, users' scenes wander differently.
    g_assert_cmpint(scene->groups[0].preset.behaviors[0].pattern, ==, 1693);
    g_assert_cmpint(scene->groups[1].preset.behaviors[0].pattern, !=, 1693);
}

static void test_format_1(void)
{
    g_autoptr(Scene) scene = fixture_scene();
    g_assert_true(scene->units == UNITS_PIXELS && scene->rate == 50 && scene->seed == 7);
    g_assert_true(scene->edges == EDGES_WRAP && scene->size.y == 900);
    g_assert_true(scene->obstacles[0].radius == 40 && scene->obstacles[1].to.y == 200);
    g_assert_true(scene->paths[0].loop && scene->paths[0].points->count == 3);
    g_assert_true(!scene->groups[PREY].at && scene->groups[PREY].count == 3);

    const Group *hunter = &scene->groups[HUNTER];
    g_assert_true(hunter->count == 2 && hunter->scatter == 5 && hunter->velocity.y == -40);
    g_assert_cmpint(hunter->preset.n_behaviors, ==, 17);
    const Behavior *behaviors = hunter->preset.behaviors;
    g_assert_true(!behaviors[BEHAVIOR_SEEK].enabled && behaviors[BEHAVIOR_SEEK].priority == -1);
    g_assert_cmpint(behaviors[BEHAVIOR_ARRIVAL].curve, ==, CURVE_BRAKE);
    g_assert_cmpint(behaviors[BEHAVIOR_WANDER].pattern, ==, 4242);
    g_assert_cmpfloat(behaviors[BEHAVIOR_INTERPOSE].other.point.y, ==, 100);
    g_assert_true(scene->take->n_steps == 10 && scene->take->steps[2].grip.agent == 2);
    g_assert_cmpstr(scene->take->steps[5].grip.behavior, ==, "arrival");

    g_autofree char *text = fixture_text("preset");
    NamedPreset preset;
    g_assert_true(preset_parse(text, strlen(text), "preset", &preset, NULL));
    g_assert_true(preset.units == UNITS_PIXELS && preset_equal(&preset.preset, &hunter->preset));
}

static void test_as_typed(void)
{
    const char *text =
        "\xEF\xBB\xBF{\r\n\"SteerLab\": 1.0, \"Rate\": 3e1,\r\n\"GROUPS\": [{\"Name\": "
        "\"A\", \"At\": [1, 2], \"Behaviors\": [{\"TYPE\": \"ARRIVAL\", \"Curve\": "
        "\"Brake\"}]}]}\r\n";
    g_autoptr(Scene) typed = scene_parse(text, strlen(text), "typed", NULL);
    g_autoptr(Scene) clean = scene_of("'rate': 30, 'groups': [{'name': 'A', 'at': [[1, 2]], "
                                      "'behaviors': [{'type': 'arrival', 'curve': 'brake'}]}]");
    g_assert_true(scene_equal(typed, clean));
}

static void test_little_or_nothing(void)
{
    g_autoptr(Scene) empty = scene_of("'rate': 60");
    g_assert_cmpint(empty->n_groups, ==, 0);
    assert_reads_back(empty);

    g_autoptr(Scene) scene = scene_of("'paths': [{'name': 'p', 'points': [[1, 1]]}], 'groups': ["
                                      "{'name': 'a', 'at': []}, {'name': 'b', 'count': 0},"
                                      "{'name': 'c', 'count': 1, 'at': [[3, 4]]}]");
    g_assert_cmpint(scene_count_agents(scene), ==, 1);
    g_assert_false(scene_is_random(scene));
    assert_reads_back(scene);
}

#define SCENE(keys) "{'steerlab': 1, " keys "}"
#define GROUP(keys) SCENE("'groups': [{'name': 'agent', " keys "}]")
#define BEHAVIOR(keys) GROUP("'behaviors': [{" keys "}]")

static const char *const COMPLAINTS[][2] = {
    {"", "f: The file is empty."},
    {"[]", "f:1: Expected a Steerlab file*"},
    {"{'groups': []}", "*not a Steerlab file*"},
    {"{'steerlab': 2, 'novel': 1}", "*version 2 is newer*"},
    {"{'steerlab': 1,\n'rate': 5,}", "f:2:*Invalid JSON*comma*"},
    {"{'steerlab': 1 // why\n}", "f:1:*no comments*"},
    {"{'steerlab': 1,\n\n'title': '\xE9'}", "f:3: *UTF-8*"},
    {SCENE("'rate': 1,\n'rate': 2"), "f:2:*duplicate*rate*"},
    {SCENE("'rate': 1,\n'Rate': 2"), "f:2: Rate: Duplicate key*"},
    {GROUP("'max_speed': 3"), "*\"max_speed\" does not go here. It belongs in \"body\"."},
    {GROUP("'body': {'Coefficient': 3}"), "*It belongs in a behavior."},
    {BEHAVIOR("'type': 'seek', 'count': 3"), "*It belongs in a scene's group."},
    {SCENE("'edges': 'wrap'"), "*It belongs in \"world\"."},
    {SCENE("'world': {'obstacles': []}"), "*It belongs at the top of a scene."},
    {SCENE("'rate': 1001"), "f:1: rate: 1001 is out of range*1 to 1000."},
    {SCENE("'rate': 59.5"), "*not a whole number*"},
    {SCENE("'rate': '60'"), "*Expected a number, but found the text \"60\"*"},
    {SCENE("'seed': 1e400"), "*overflow*"},
    {SCENE("'units': 'pixels'"), "*units: Unknown value*mean \"px\"*"},
    {SCENE("'world': {'size': [0, 5]}"), "*world.size[0]: 0 is out of range*"},
    {SCENE("'obstacles': [{'at': [0, 0]}]"), "*obstacles[0].radius: This key is missing*"},
    {SCENE("'obstacles': [{'radius': 1, 'to': [0, 0]}]"), "*a circle*a wall*or a polygon*"},
    {SCENE("'paths': [{'name': 'p', 'points': []}]"), "*at least one point*"},
    {SCENE("'groups': [{'name': 'a'},\n{'name': 'a'}]"), "f:2: groups[1].name: Two groups*"},
    {SCENE("'groups': [{'name': 'a', 'count': 1e6}, {'name': 'b'}]"), "*1000001 agents*"},
    {SCENE("'groups': [{'name': 'a\\nb'}]"), "*line breaks*"},
    {SCENE("'name': 'a', 'behaviors': []"), "*a preset, not a scene*"},
    {SCENE("'take': {'runs': [{'steps': 60000}, {}]}"), "*take.runs[1]*limit*"},
    {SCENE("'take': {'runs': [{'keys': [0.5, 0]}]}"), "*-1, 0 or 1*"},
    {GROUP("'at': [[0, 0],\n[1, 1],\n[2,\n1000001]]"), "f:4: groups[0].at[2][1]: *range*"},
    {GROUP("'at': [[1, 2, 3]]"), "*found a list of 3 items*"},
    {GROUP("'at': [[0, 0]], 'count': 2"), "*Keep one*"},
    {GROUP("'body': {'radius': 1,\n'speed': 3}"), "f:2: groups[0].body: *mean \"max_speed\"*"},
    {GROUP("'behaviors': [{'type': 'seek'}, {'type': 'seek'}]"), "*Two behaviors*"},
    {GROUP("'count': 1e6, 'body': {'reaction_time': 2},"
           "'behaviors': [{'type': 'seek', 'target': 'agent'}]"),
     "*past positions*"},
    {BEHAVIOR("'type': 'persue'"), "*behaviors[0].type: *mean \"pursuit\"*"},
    {BEHAVIOR("'type': 'seek', 'name': 'Body'"), "*\"body\" is taken*"},
    {BEHAVIOR("'type': 'seek', 'target': 'Agents'"), "*Unknown group*mean \"agent\"*"},
    {BEHAVIOR("'type': 'pursuit', 'prediction': 'dodge'"), "*Unknown value \"dodge\"*"},
    {BEHAVIOR("'type': 'cohesion', 'target': [0, 0]"), "*Expected a group's name*"},
    {BEHAVIOR("'type': 'follow_path', 'path': 'p'"), "*Unknown path*"},
};

static void test_complaints(void)
{
    GError *error = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(COMPLAINTS); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(COMPLAINTS[i][0]), "'", '"');
        g_assert_null(scene_parse(text, strlen(text), "f", &error));
        assert_complaint(&error, COMPLAINTS[i][1]);
    }
    g_autofree char *scene = fixture_text("scene");
    NamedPreset preset;
    g_assert_false(preset_parse(scene, strlen(scene), "f", &preset, &error));
    assert_complaint(&error, "*a scene, not a preset*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/read/defaults", test_defaults);
    g_test_add_func("/read/pixel-defaults", test_pixel_defaults);
    g_test_add_func("/read/default-pattern", test_default_pattern);
    g_test_add_func("/read/format-1", test_format_1);
    g_test_add_func("/read/as-typed", test_as_typed);
    g_test_add_func("/read/little-or-nothing", test_little_or_nothing);
    g_test_add_func("/read/complaints", test_complaints);
    return g_test_run();
}
