#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "fixtures.h"
#include "scene/address.h"
#include "scene/edit.h"
#include "sim/world.h"
#include "support/scenes.h"

static void assert_move_alike(const Scene *a, const Scene *b)
{
    g_autoptr(World) one = world_new(a);
    g_autoptr(World) other = world_new(b);
    for (int step = 0; step < 30; step++) {
        world_step(one, NULL);
        world_step(other, NULL);
    }
    for (int group = 0; group < a->n_groups; group++) {
        const Agents *first = world_agents(one, group), *second = world_agents(other, group);
        size_t size = first->count * sizeof(double);
        g_assert_cmpmem(first->x, size, second->x, size);
        g_assert_cmpmem(first->y, size, second->y, size);
    }
}

static void test_any_values_read_back(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 10; trial++) {
        g_autoptr(Scene) scene = fixture_scene();
        g_autoptr(GArray) addresses = group_addresses(scene, HUNTER);
        for (guint i = 0; i < addresses->len; i++) {
            Address address = g_array_index(addresses, Address, i);
            const Setting *setting = address.setting;
            double value = g_rand_double_range(random, setting->slider_min, setting->slider_max);
            if (setting->kind == SETTING_NUMBER)
                g_assert_true(address_set(scene, address, value, NULL));
        }
        g_autoptr(Scene) copy = reread(scene);
        assert_move_alike(scene, copy);
    }
}

static void test_one_change_is_one_line(void)
{
    g_autoptr(Scene) scene = fixture_scene();
    g_autofree char *before = scene_to_json(scene);
    set(scene, "hunter.body.radius=0.1");
    g_autofree char *after = scene_to_json(scene);
    g_autoptr(GString) expected = g_string_new(before);
    g_assert_cmpuint(g_string_replace(expected, " \"radius\": 18,\n", " \"radius\": 0.1,\n", 0), ==,
                     1);
    g_assert_cmpstr(after, ==, expected->str);
    g_assert_nonnull(strstr(after, "\n        [-500, 10],\n"));
    g_assert_nonnull(strstr(after, "\n      {\"steps\": 2, \"keys\": [1, -1]},\n"));
}

static void test_preset_has_every_value(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'é \\'x\\'', 'behaviors': [{'type': 'wander'}]}]");
    NamedPreset preset = group_preset(scene, 0), copy;
    g_autofree char *text = preset_to_json(&preset);
    g_assert_true(
        g_pattern_match_simple("*\"reaction_time\": 0*\"coefficient\": null*\"pattern\": *", text));
    g_assert_true(preset_parse(text, strlen(text), "preset", &copy, NULL));
    g_assert_cmpstr(copy.name, ==, "é \"x\"");
    g_assert_true(preset_equal(&copy.preset, &preset.preset));
}

static char *write_old_file(const char *name)
{
    g_autofree char *folder = g_dir_make_tmp("steerlab-XXXXXX", NULL);
    char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents(path, "old", -1, NULL));
    return path;
}

// Removing the folder fails if a temporary file was left in it.
static void remove_with_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_no_errno(g_remove(path));
    g_assert_no_errno(g_rmdir(folder));
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static void test_replace_keeps_link_and_mode(void)
{
    g_autofree char *real = write_old_file("real");
    g_autofree char *alias = g_strconcat(real, "-link", NULL);
    g_assert_no_errno(g_chmod(real, 0660));
    g_assert_no_errno(symlink("real", alias));

    g_autoptr(GFile) file = g_file_new_for_path(alias);
    g_assert_true(file_replace(file, "new", 3, NULL));
    assert_holds(real, "new");
    g_assert_true(g_file_test(alias, G_FILE_TEST_IS_SYMLINK));
    GStatBuf status;
    g_assert_no_errno(g_stat(real, &status));
    g_assert_cmpuint(status.st_mode & 0777, ==, 0660);
    g_assert_no_errno(g_remove(alias));
    remove_with_folder(real);
}

// A limit on the size of files stands in for a full disk.
static void test_failed_save_leaves_old_file(void)
{
    g_autofree char *path = write_old_file("scene.json");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(Scene) scene = fixture_scene();
    GError *error = NULL;

    struct rlimit usual;
    g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
    (void)signal(SIGXFSZ, SIG_IGN);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}));
    scene_save(scene, file, &error);
    g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));

    assert_complaint(&error, "Could not write *scene.json: File too large.");
    assert_holds(path, "old");
    remove_with_folder(path);
}

static void test_largest_lists_read_back(void)
{
    g_autofree char *path = write_old_file("scene.json");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a'}]");
    g_autoptr(PointList) list = point_list_new(MAX(MAX_AGENTS, MAX_POLYGON_POINTS));
    for (int i = 0; i < list->count; i++)
        list->points[i] = (Point){-100000.25 - i % 1000, -100000.25 - i % 999};
    g_assert_true(scene_set_starts(scene, 0, list->points, MAX_AGENTS, NULL));
    g_assert_cmpint(scene_add_obstacle(scene, obstacle_polygon(list), NULL), ==, 0);
    g_assert_cmpint(scene_add_path(scene, "p", list->points, MAX_PATH_POINTS, NULL), ==, 0);

    GError *error = NULL;
    scene_save(scene, file, &error);
    g_assert_no_error(error);
    g_autoptr(Scene) read = scene_load(file, &error);
    g_assert_no_error(error);
    g_assert_true(scene_equal(read, scene));
    remove_with_folder(path);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/write/any-values-read-back", test_any_values_read_back);
    g_test_add_func("/write/one-change-is-one-line", test_one_change_is_one_line);
    g_test_add_func("/write/preset-has-every-value", test_preset_has_every_value);
    g_test_add_func("/write/replace-keeps-link-and-mode", test_replace_keeps_link_and_mode);
    g_test_add_func("/write/failed-save-leaves-old-file", test_failed_save_leaves_old_file);
    g_test_add_func("/write/largest-lists", test_largest_lists_read_back);
    return g_test_run();
}
