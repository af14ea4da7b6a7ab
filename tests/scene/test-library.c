#include <math.h>

#include "fixtures.h"
#include "lab/findings.h"
#include "scene/address.h"
#include "scene/edit.h"
#include "scene/library.h"
#include "sim/world.h"
#include "support/scenes.h"

enum { LARGEST_CROWD = 100 };

// A crowd is cut down to a patch that is as dense, to keep the tests quick.
static Scene *gallery_scene(int index)
{
    Scene *scene = library_scene(index);
    if (scene->groups[0].count > 10 * LARGEST_CROWD) {
        double shrink = sqrt((double)LARGEST_CROWD / scene->groups[0].count);
        scene->size = (Point){scene->size.x * shrink, scene->size.y * shrink};
        scene_set_count(scene, 0, LARGEST_CROWD, NULL);
    }
    return scene;
}

static Scene *scene_titled(const char *title)
{
    for (int i = 0; i < library_count_scenes(); i++) {
        g_autoptr(Scene) scene = library_scene(i);
        if (g_str_equal(scene->title, title))
            return g_steal_pointer(&scene);
    }
    g_error("No scene is titled %s", title);
}

static void advance(World *world, int steps)
{
    for (int i = 0; i < steps; i++)
        world_step(world, NULL);
}

static int count_files(const char *folder)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "..", "data", folder, NULL);
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    int count = 0;
    while (g_dir_read_name(files))
        count++;
    return count;
}

static void test_every_file_is_built_in(void)
{
    g_assert_cmpint(library_count_scenes(), ==, count_files("scenes"));
    g_assert_cmpint(library_count_presets(), ==, count_files("presets"));
}

static void test_scenes_stay_lively_and_in_view(void)
{
    for (int index = 0; index < library_count_scenes(); index++) {
        g_autoptr(Scene) scene = gallery_scene(index);
        g_assert_true(scene->title && scene->description);
        g_autoptr(World) world = world_new(scene);
        for (int second = 0; second < 60; second++) {
            advance(world, scene->rate);
            for (int group = 0; group < scene->n_groups; group++) {
                const Agents *agents = world_agents(world, group);
                for (int i = 0; i < agents->count; i++)
                    if (!box_contains(world_box(scene), (Point){agents->x[i], agents->y[i]}))
                        g_test_fail_printf("%s: %s leaves", scene->title,
                                           scene->groups[group].name);
            }
        }
        g_assert_false(world_is_still(world));
    }
}

// Whether some agent of the group strays from its usual course by half a body within 20 seconds.
static bool changes_motion(const Scene *scene, Address address, double change)
{
    g_autoptr(Scene) changed = scene_copy(scene);
    if (address.setting->kind == SETTING_POINT)
        ((Point *)setting_field(address.setting, address_owner(changed, address)))->x += change;
    else
        address_set(changed, address,
                    MAX(address.setting->slider_min, address_get(scene, address) + change), NULL);

    g_autoptr(World) usual = world_new(scene);
    g_autoptr(World) other = world_new(changed);
    for (int step = 0; step < 20 * scene->rate; step++) {
        world_step(usual, NULL);
        world_step(other, NULL);
        const Agents *a = world_agents(usual, address.group),
                     *b = world_agents(other, address.group);
        for (int i = 0; i < a->count; i++)
            if (hypot(a->x[i] - b->x[i], a->y[i] - b->y[i]) > 0.4)
                return true;
    }
    return false;
}

// The body's card starts folded, and the keys wait for a player.
static bool is_slider_in_sight(const Scene *scene, Address address)
{
    const Setting *setting = address.setting;
    return address.owner >= 0 && !setting->advanced &&
           (setting->kind == SETTING_NUMBER || setting->kind == SETTING_POINT) &&
           ((const Behavior *)address_owner(scene, address))->type != BEHAVIOR_KEYS;
}

static void test_every_slider_matters(void)
{
    for (int index = 0; index < library_count_scenes(); index++) {
        g_autoptr(Scene) scene = gallery_scene(index);
        for (int group = 0; group < scene->n_groups; group++) {
            g_autoptr(GArray) addresses = group_addresses(scene, group);
            for (guint i = 0; i < addresses->len; i++) {
                Address address = g_array_index(addresses, Address, i);
                double nudge = (address.setting->slider_max - address.setting->slider_min) / 2;
                g_autofree char *text = address_text(scene, address);
                if (is_slider_in_sight(scene, address) && !changes_motion(scene, address, nudge) &&
                    !changes_motion(scene, address, -nudge)) {
                    g_test_message("%s: %s does nothing", scene->title, text);
                    g_test_fail();
                }
            }
        }
    }
}

static void test_first_sliders_matter_both_ways(void)
{
    g_autoptr(Scene) scene = library_scene(0);
    g_assert_cmpstr(scene->groups[scene_group_to_show(scene)].name, ==, "pursuit");
    const char *const settings[] = {"pursuit.pursuit.coefficient", "pursuit.pursuit.look_ahead",
                                    "pursuit.pursuit.slowing_radius"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        Address address;
        g_assert_true(address_parse(scene, settings[i], &address, NULL));
        double nudge = address.setting->slider_max / 8;
        g_assert_true(changes_motion(scene, address, nudge));
        g_assert_true(changes_motion(scene, address, -nudge));
    }
}

// When the first agent of one group first touches another group; infinite if not within 10 seconds.
static double touch_time(const Scene *scene, const char *one, const char *other)
{
    int first = scene_find_group(scene, one), second = scene_find_group(scene, other);
    double reach =
        scene->groups[first].preset.body.radius + scene->groups[second].preset.body.radius;
    g_autoptr(World) world = world_new(scene);
    for (; world_time(world) < 10; world_step(world, NULL)) {
        const Agents *a = world_agents(world, first), *b = world_agents(world, second);
        for (int i = 0; i < b->count; i++)
            if (hypot(a->x[0] - b->x[i], a->y[0] - b->y[i]) <= reach)
                return world_time(world);
    }
    return INFINITY;
}

static void test_scenes_show_what_they_say(void)
{
    g_autoptr(Scene) chase = scene_titled("Seek and pursuit");
    double intercept = touch_time(chase, "intercept", "runner");
    g_assert_cmpfloat(intercept + 1, <, touch_time(chase, "seek", "runner"));
    g_assert_cmpfloat(intercept + 1, <, touch_time(chase, "fixed", "runner"));

    g_autoptr(Scene) charge = scene_titled("Head-on charge");
    g_assert_cmpfloat(touch_time(charge, "intercept", "ram") + 1, <,
                      touch_time(charge, "fixed", "bull"));

    g_autoptr(Scene) errand = scene_titled("Dodging a hazard");
    g_assert_true(isinf(touch_time(errand, "courier", "hazard")));
    set(errand, "courier.evade.panic_radius=1");
    g_assert_true(isfinite(touch_time(errand, "courier", "hazard")));

    g_autoptr(Scene) duel = scene_titled("Chaser and dodger");
    int catches = 0;
    for (duel->seed = 0; duel->seed < 100; duel->seed++)
        catches += isfinite(touch_time(duel, "chaser", "player"));
    g_assert_cmpint(catches, >, 20);
    g_assert_cmpint(catches, <, 90);
}

static void test_only_intended_findings(void)
{
    g_autoptr(GString) found = g_string_new(NULL);
    for (int index = 0; index < library_count_scenes(); index++) {
        g_autoptr(Scene) scene = gallery_scene(index);
        g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
        for (guint i = 0; i < findings->list->len; i++) {
            const Finding *finding = findings->list->pdata[i];
            g_string_append_printf(found, "%s: %s %s. ", scene->title, finding->group,
                                   finding_key(finding->kind));
        }
    }
    g_assert_cmpstr(found->str, ==,
                    "Seek and arrival: seek never_rests. Head-on charge: fixed turns_away. ");
}

static void test_presets_move(void)
{
    for (int index = 0; index < library_count_presets(); index++) {
        g_autoptr(Scene) scene =
            scene_of("'obstacles': [{'at': [0, 6], 'radius': 1}],"
                     "'paths': [{'name': 'patrol', 'points': [[0, -9]]}], 'groups': [{'name': 'a'},"
                     "{'name': 'player', 'at': [[7, 0]]}, {'name': 'enemy', 'at': [[7, 3]]}]");
        LibraryPreset entry = library_preset(index);
        g_autofree const char **missing = preset_missing_groups(&entry.preset.preset, scene);
        g_assert_null(missing[0]);
        g_assert_true(scene_apply_preset(scene, 0, &entry.preset, NULL));
        g_autoptr(World) world = world_new(scene);
        advance(world, 2 * scene->rate);
        const Agents *agents = world_agents(world, 0);
        g_assert_cmpfloat(hypot(agents->x[0], agents->y[0]), >, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/library/every-file-is-built-in", test_every_file_is_built_in);
    g_test_add_func("/library/presets-move", test_presets_move);
    g_test_add_func("/library/scenes-stay-lively-and-in-view", test_scenes_stay_lively_and_in_view);
    g_test_add_func("/library/every-slider-matters", test_every_slider_matters);
    g_test_add_func("/library/first-sliders-matter-both-ways", test_first_sliders_matter_both_ways);
    g_test_add_func("/library/scenes-show-what-they-say", test_scenes_show_what_they_say);
    g_test_add_func("/library/only-intended-findings", test_only_intended_findings);
    return g_test_run();
}
