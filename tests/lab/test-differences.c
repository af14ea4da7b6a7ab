#include "lab/differences.h"
#include "scene/edit.h"
#include "support/scenes.h"

static char *differences_text(const Scene *before, const Scene *after)
{
    g_autoptr(GPtrArray) differences = scene_differences(before, after);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < differences->len; i++) {
        const Difference *d = differences->pdata[i];
        g_string_append_printf(text, "%s: %s: %s, %s\n", d->group, d->label, d->before, d->after);
    }
    return g_string_free(text, false);
}

static void test_lists_changes(void)
{
    g_autoptr(Scene) before = case_scene("errand"), after = scene_copy(before);
    set(after, "hazard.coast.type=wander");
    set(after, "agent.arrival.curve=brake");
    set(after, "agent.evade.panic_radius=5.001");
    set(after, "agent.hide.type=hide");
    set(after, "agent.body.max_turn_rate=90");
    g_autofree char *text = differences_text(before, after);
    g_assert_true(g_pattern_match_simple("hazard: Behavior: Coast, Wander\n"
                                         "agent: Arrival › Curve: Linear, Brake\n"
                                         "agent: Evade › Panic radius: 5 m, 5.001 m\n"
                                         "agent: Hide: None, Added\n"
                                         "agent: Body › *: No limit, 90 °/s\n",
                                         text));
}

static void test_lists_changes_to_states(void)
{
    static const char FORMAT[] =
        "'groups': [{'name': 'g', 'states': [{'name': 'a', 'exits': [{'to': 'b', 'when': 'after',"
        "'seconds': %d}]}, {'name': 'b'}%s], 'behaviors': [{'type': 'wander', 'states': [%s]}]}]";
    g_autoptr(Scene) before = scene_of(FORMAT, 1, "", "'a'");
    g_autoptr(Scene) after = scene_of(FORMAT, 2, ", {'name': 'c'}", "'a', 'c'");
    g_autofree char *text = differences_text(before, after);
    g_assert_true(g_pattern_match_simple("g: Wander › States: a, a, c\n"
                                         "g: c: None, Added\n"
                                         "g: a → b › *: 1 s, 2 s\n",
                                         text));
}

static void test_going_back_keeps_the_task(void)
{
    g_autoptr(Scene) pinned = case_scene("errand"), expected = scene_copy(pinned);
    set(expected, "agent.arrival.target=3,4");
    g_assert_true(scene_rename_group(expected, 0, "rock", NULL));
    g_assert_true(scene_convert_units(expected, UNITS_PIXELS, NULL));
    g_autoptr(Scene) tuned = scene_copy(expected);
    set(tuned, "agent.body.max_speed=1");
    scene_remove_behavior(tuned, 1, 1);
    g_autoptr(Scene) restored = scene_with_pinned(tuned, pinned);
    g_assert_true(scene_equal(restored, expected));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/differences/lists-changes", test_lists_changes);
    g_test_add_func("/differences/lists-changes-to-states", test_lists_changes_to_states);
    g_test_add_func("/differences/going-back-keeps-the-task", test_going_back_keeps_the_task);
    return g_test_run();
}
