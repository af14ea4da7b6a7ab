#include <math.h>

#include "fixtures.h"
#include "scene/address.h"
#include "scene/edit.h"
#include "scene/values.h"
#include "support/scenes.h"

static void test_every_setting_under_any_name(void)
{
    const char *const names[] = {"a.b",  "x=1",    "hunter.count=3", "say \"hi\"", " zoë ",
                                 "null", "[1, 2]", "\"quoted\"",     "1,2",        "HUNTER"};
    for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
        g_autoptr(Scene) scene = fixture_scene();
        g_assert_true(scene_rename_group(scene, PREY, names[n], NULL));
        g_autoptr(Scene) before = scene_copy(scene);
        for (int group = 0; group < scene->n_groups; group++) {
            g_autoptr(GArray) addresses = group_addresses(scene, group);
            for (guint i = 0; i < addresses->len; i++) {
                Address address = g_array_index(addresses, Address, i);
                g_autofree char *text = address_text(scene, address);
                g_autoptr(GString) value = g_string_new(NULL);
                write_setting(value, address.setting, address_owner(scene, address));
                set(scene, "%s=%s", text, value->str);
                g_assert_true(scene_equal(scene, before));
            }
        }
    }
}

static void test_values_as_typed(void)
{
    g_autoptr(Scene) scene = fixture_scene();
    const Behavior *arrival = &scene->groups[HUNTER].preset.behaviors[BEHAVIOR_ARRIVAL];
    set(scene, "Hunter.Arrival.CURVE = Linear");
    g_assert_cmpint(arrival->curve, ==, CURVE_LINEAR);
    set(scene, "hunter.arrival.target=3,-4.5");
    g_assert_true(point_equal(arrival->target.point, (Point){3, -4.5}));
    set(scene, "hunter.arrival.target=prey");
    g_assert_cmpstr(arrival->target.group, ==, "prey");
    g_assert_true(scene_rename_group(scene, PREY, "1,2", NULL));
    set(scene, "hunter.arrival.target=1,2");
    g_assert_cmpstr(arrival->target.group, ==, "1,2");
    set(scene, "hunter.arrival.enabled=off");
    g_assert_false(arrival->enabled);
    set(scene, "hunter.arrival.coefficient=.5");
    g_assert_cmpfloat(arrival->coefficient, ==, 0.5);
    set(scene, "hunter.arrival.coefficient=null");
    g_assert_true(isnan(arrival->coefficient));

    Address address;
    g_assert_true(address_parse(scene, "hunter.arrival.coefficient", &address, NULL));
    g_assert_cmpfloat(address_get(scene, address), ==, 220);
    g_autofree char *label = address_label(scene, address);
    g_assert_cmpstr(label, ==, "hunter › Arrival › Coefficient");
}

static void test_count(void)
{
    g_autoptr(Scene) scene = fixture_scene();
    set(scene, "hunter.count=2");
    g_assert_nonnull(scene->groups[HUNTER].at);
    set(scene, "hunter.count=40");
    g_assert_true(!scene->groups[HUNTER].at && scene->groups[HUNTER].count == 40);
}

static void test_type(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'a.b', 'behaviors': [{'type': 'evade', 'target': [1, 2], "
                 "'weight': 3}]}],"
                 "'take': {'runs': [{'group': 'a.b', 'behavior': 'evade', 'at': [0, 0]}]}");
    set(scene, "a.b.evade.type=Pursuit");
    set(scene, "a.b.hide.type=hide");
    set(scene, "a.b.hide.type=hide");
    g_autoptr(Scene) expected =
        scene_of("'groups': [{'name': 'a.b', 'behaviors': [{'type': 'pursuit', 'target': [1, 2], "
                 "'weight': 3},"
                 "{'type': 'hide', 'target': [10, 0]}]}],"
                 "'take': {'runs': [{'group': 'a.b', 'behavior': 'pursuit', 'at': [0, 0]}]}");
    g_assert_true(scene_equal(scene, expected));

    for (int from = 0; from < N_BEHAVIOR_TYPES; from++) {
        g_autoptr(Scene) changed = fixture_scene();
        for (int to = 0; to < changed->groups[HUNTER].preset.n_behaviors; to++)
            g_assert_true(
                scene_set_behavior_type(changed, HUNTER, to, (from + to) % N_BEHAVIOR_TYPES, NULL));
        assert_reads_back(changed);
    }
}

static void test_complaints(void)
{
    const char *const cases[][2] = {
        {"hunter.body.radius", "*lacks \"=\"*"},
        {"radius=1", "*GROUP.body.KEY*"},
        {"huntr.body.radius=1", "*group \"huntr\"*mean \"hunter\"*"},
        {"hunter.max_speed=1", "*mean \"hunter.body.max_speed\"*"},
        {"hunter.persuit.lookahead=1", "*mean \"hunter.pursuit.look_ahead\"*"},
        {"hunter.pursuit.look_ahead=61", "hunter.pursuit.look_ahead: 61 is out of range*"},
        {"hunter.pursuit.look_ahead=nan", "*not a number*"},
        {"hunter.pursuit.look_ahead=null", "*Expected a number*"},
        {"hunter.pursuit.target=pray", "*mean \"prey\"*"},
        {"hunter.pursuit.prediction=fixd", "*mean \"fixed\"*"},
        {"hunter.persuit.type=seek", "*behavior \"persuit\"*mean \"pursuit\"*"},
        {"hunter.pursuit.type=seak", "*mean \"seek\"*"},
        {"hunter.count=999999", "*1000002 agents*"},
        {"hunter.count=2.5", "*whole number*"},
    };
    g_autoptr(Scene) scene = fixture_scene();
    g_autoptr(Scene) before = scene_copy(scene);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GError *error = NULL;
        g_assert_false(scene_assign(scene, cases[i][0], &error));
        assert_complaint(&error, cases[i][1]);
        g_assert_true(scene_equal(scene, before));
    }
}

static void test_ambiguous(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'seek', 'name': 'b.seek'}]},"
                 "{'name': 'a.b', 'behaviors': [{'type': 'seek'}]}]");
    GError *error = NULL;
    scene_assign(scene, "a.b.seek.weight=2", &error);
    assert_complaint(&error, "*ambiguous*a › b.seek › Weight*a.b › Seek › Weight*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/address/every-setting-under-any-name", test_every_setting_under_any_name);
    g_test_add_func("/address/values-as-typed", test_values_as_typed);
    g_test_add_func("/address/count", test_count);
    g_test_add_func("/address/type", test_type);
    g_test_add_func("/address/complaints", test_complaints);
    g_test_add_func("/address/ambiguous", test_ambiguous);
    return g_test_run();
}
