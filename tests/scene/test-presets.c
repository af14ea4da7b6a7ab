// States and variants in files, by address, and through edits.
#include "fixtures.h"
#include "scene/address.h"
#include "scene/edit.h"
#include "support/scenes.h"

static Scene *guard_scene(void)
{
    return scene_of(
        "'obstacles': [{'points': [[0, 0], [4, 0], [4, 3]]}], 'world': {'center': [2, 1]},"
        "'take': {'runs': [{'steps': 3}, {'signal': 'hurt'}]},"
        "'groups': [{'name': 'player'}, {'name': 'guard', 'states': ["
        "{'name': 'patrol', 'exits': [{'to': 'chase', 'when': 'sees', 'target': 'player', "
        "'distance': 7},"
        "{'to': 'chase', 'when': 'signal', 'name': 'hurt'}]},"
        "{'name': 'chase', 'exits': [{'to': 'return', 'when': 'far', 'target': 'player'},"
        "{'to': 'return', 'when': 'far', 'target': {'place': 'home'}, 'distance': 20}]},"
        "{'name': 'return', 'exits': [{'to': 'patrol', 'when': 'after', 'seconds': 4}]}],"
        "'behaviors': [{'type': 'wander', 'states': ['patrol', 'return']},"
        "{'type': 'pursuit', 'target': 'player', 'states': ['chase']}],"
        "'variants': [{'name': 'normal'}, {'name': 'ea\\'sy', 'numbers': {'body.max_speed': 3,"
        "'chase.far_2.distance': 9, 'pursuit.look_ahead': 0.25}}]}]");
}

static double number(const Scene *scene, const char *text)
{
    Address address;
    g_assert_true(address_parse(scene, text, &address, NULL));
    return address_get(scene, address);
}

static double number_in(const Scene *scene, int variant, const char *text)
{
    g_autoptr(Scene) copy = scene_copy(scene);
    g_assert_true(scene_use_variant(copy, 1, variant, NULL));
    assert_reads_back(copy);
    return number(copy, text);
}

static void test_addresses(void)
{
    g_autoptr(Scene) scene = guard_scene();
    assert_reads_back(scene);
    g_assert_cmpfloat(number(scene, "guard.patrol.sees.distance"), ==, 7);
    g_assert_cmpfloat(number(scene, "guard.chase.far_2.distance"), ==, 20);
    set(scene, "guard.pursuit.target=home");
    g_assert_cmpint(scene->groups[1].preset.behaviors[1].target.kind, ==, TARGET_HOME);
    set(scene, "guard.variant=ea\"sy");
    g_assert_cmpfloat(number(scene, "guard.chase.far_2.distance"), ==, 9);
}

static void test_complaints(void)
{
    const char *const cases[][2] = {
        {"'states': [{'name': 'a'}, {'name': 'a'}]", "*Two states*"},
        {"'states': [{'name': 'chase', 'exits': [{'to': 'chse', 'when': 'after'}]}]",
         "*exits[0].to*\"chase\"*"},
        {"'states': [{'name': 'a', 'exits': [{'to': 'a', 'when': 'see'}]}]", "*\"sees\"*"},
        {"'states': [{'name': 'a', 'exits': [{'to': 'a', 'when': 'signal'}]}]", "*name*missing*"},
        {"'states': [{'name': 'a'}], 'behaviors': [{'type': 'seek', 'states': []}]", "*empty*"},
        {"'behaviors': [{'type': 'seek', 'states': ['a']}]", "*Unknown state*"},
        {"'behaviors': [{'type': 'seek', 'target': {'place': 'hom'}}]", "*\"home\"*"},
        {"'variants': [{'name': 'a', 'numbers': {'body.max_sped': 1}}]", "*body.max_speed*"},
        {"'variants': [{'name': 'a', 'numbers': {'body.radius': -1}}]", "*out of range*"},
        {"'variants': [{'name': 'a'}], 'variant': 'b'", "*Unknown variant*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("{'steerlab': 1, 'name': 'g', %s}", cases[i][0]);
        g_strdelimit(text, "'", '"');
        NamedPreset preset;
        GError *error = NULL;
        g_assert_false(preset_parse(text, strlen(text), "g.json", &preset, &error));
        assert_complaint(&error, cases[i][1]);
    }
}

static void test_a_variant_follows_the_first(void)
{
    g_autoptr(Scene) scene = guard_scene();
    set(scene, "guard.body.radius=0.7");
    set(scene, "guard.body.max_speed=6");
    int hard = scene_add_variant(scene, 1, "hard", NULL);
    scene_use_variant(scene, 1, hard, NULL);
    set(scene, "guard.body.max_speed=8");
    g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    const double speeds[] = {300, 150, 400};
    for (int variant = 0; variant < 3; variant++) {
        g_assert_cmpfloat(number_in(scene, variant, "guard.body.max_speed"), ==, speeds[variant]);
        g_assert_cmpfloat(number_in(scene, variant, "guard.body.radius"), ==, 35);
    }
    g_assert_true(scene_remove_variant(scene, 1, 0, NULL));
    g_assert_cmpfloat(number(scene, "guard.body.max_speed"), ==, 400);
    g_assert_cmpfloat(number_in(scene, 0, "guard.body.max_speed"), ==, 150);
    g_assert_true(scene_remove_variant(scene, 1, 1, NULL));
    g_assert_cmpint(scene->groups[1].preset.n_variants, ==, 0);
    g_assert_cmpfloat(number(scene, "guard.body.max_speed"), ==, 150);
}

static void test_numbers_stay_with_their_owners(void)
{
    for (int in_use = 0; in_use < 2; in_use++) {
        g_autoptr(Scene) scene = guard_scene();
        scene_use_variant(scene, 1, in_use, NULL);
        scene_remove_behavior(scene, 1, 0);
        scene_add_exit(scene, 1, 0, 2, WHEN_NEAR, NULL);
        scene_remove_exit(scene, 1, 0);
        scene_raise_exit(scene, 1, 3);
        scene_start_in_state(scene, 1, 2);
        g_assert_cmpfloat(number_in(scene, 0, "guard.chase.far.distance"), ==, 20);
        g_assert_cmpfloat(number_in(scene, 1, "guard.chase.far.distance"), ==, 9);
        g_assert_cmpfloat(number_in(scene, 1, "guard.chase.far_2.distance"), ==, 15);
        g_assert_cmpfloat(number_in(scene, 0, "guard.pursuit.look_ahead"), ==, 1);
        g_assert_cmpfloat(number_in(scene, 1, "guard.pursuit.look_ahead"), ==, 0.25);
    }
}

static void test_removing_a_state(void)
{
    g_autoptr(Scene) scene = guard_scene();
    const Preset *preset = &scene->groups[1].preset;
    scene_remove_state(scene, 1, 1);
    assert_reads_back(scene);
    g_assert_cmpint(preset->n_behaviors, ==, 1);
    g_assert_cmpuint(preset->behaviors[0].states, ==, 3);
    g_assert_cmpint(preset->n_exits, ==, 1);
    g_assert_cmpstr(preset->states[preset->exits[0].state], ==, "return");
    g_assert_cmpstr(preset->states[preset->exits[0].to], ==, "patrol");
    scene_remove_state(scene, 1, 0);
    scene_remove_state(scene, 1, 0);
    g_assert_true(preset->n_behaviors == 1 && preset->behaviors[0].states == 0);
}

static void test_exits_follow_their_targets(void)
{
    g_autoptr(Scene) scene = guard_scene();
    scene_rename_group(scene, 0, "hero", NULL);
    g_assert_cmpstr(scene->groups[1].preset.exits[0].target.group, ==, "hero");
    scene_remove_group(scene, 0);
    g_assert_cmpint(scene->groups[0].preset.exits[0].target.kind, ==, TARGET_NONE);
    assert_reads_back(scene);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/states/addresses", test_addresses);
    g_test_add_func("/states/complaints", test_complaints);
    g_test_add_func("/states/removing", test_removing_a_state);
    g_test_add_func("/states/targets", test_exits_follow_their_targets);
    g_test_add_func("/variants/follow-the-first", test_a_variant_follows_the_first);
    g_test_add_func("/variants/owners", test_numbers_stay_with_their_owners);
    return g_test_run();
}
