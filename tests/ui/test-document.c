#include "document/document.h"
#include "document/undo-stack.h"
#include "scene/edit.h"
#include "shell/draft.h"
#include "support/scenes.h"

#include <glib/gstdio.h>

static SlDocument *chase(void)
{
    return sl_document_new(scene_of("'groups': [{'name': 'prey'}, {'name': 'chaser', 'behaviors': "
                                    "[{'type': 'seek', 'target': 'prey'}]}]"));
}

static Scene *with_seed(SlDocument *document, int seed)
{
    Scene *scene = scene_copy(sl_document_get_scene(document));
    scene->seed = seed;
    return scene;
}

static int seed_after_undo(SlDocument *document)
{
    sl_document_undo(document);
    return sl_document_get_scene(document)->seed;
}

static int count_undo_steps(SlDocument *document)
{
    for (int count = 0;; count++) {
        gboolean can_undo = FALSE;
        g_object_get(document, "can-undo", &can_undo, NULL);
        if (!can_undo)
            return count;
        sl_document_undo(document);
    }
}

static void count_signal(int *count)
{
    ++*count;
}

static void test_undo_and_redo(void)
{
    g_autoptr(SlDocument) document = chase();
    sl_document_edit(document, with_seed(document, 2), NULL);
    sl_document_edit(document, with_seed(document, 3), NULL);
    g_assert_cmpint(seed_after_undo(document), ==, 2);
    sl_document_redo(document);
    g_assert_cmpint(sl_document_get_scene(document)->seed, ==, 3);

    sl_document_undo(document);
    sl_document_edit(document, with_seed(document, 4), NULL);
    sl_document_redo(document);
    g_assert_cmpint(sl_document_get_scene(document)->seed, ==, 4);
    g_assert_cmpint(count_undo_steps(document), ==, 2);
}

static void test_gesture_is_one_step(void)
{
    g_autoptr(SlDocument) document = chase();
    for (int drag = 1; drag <= 2; drag++) {
        sl_document_begin_gesture(document);
        for (int i = 0; i <= 9; i++)
            sl_document_edit(document, with_seed(document, 10 * drag + i), NULL);
        sl_document_end_gesture(document);
    }
    g_assert_cmpint(seed_after_undo(document), ==, 19);
    g_assert_cmpint(seed_after_undo(document), ==, 1);
}

static void test_drag_back_to_the_start_is_no_step(void)
{
    g_autoptr(SlDocument) document = chase();
    sl_document_begin_gesture(document);
    sl_document_edit(document, with_seed(document, 2), NULL);
    sl_document_edit(document, with_seed(document, 1), NULL);
    sl_document_end_gesture(document);
    g_assert_false(sl_document_is_modified(document));
    g_assert_cmpint(count_undo_steps(document), ==, 0);
}

static void test_runs(void)
{
    g_autoptr(SlDocument) document = chase();
    const char slider = 0, other_slider = 0;
    sl_document_edit_in_run(document, with_seed(document, 2), NULL, &slider);
    sl_document_edit_in_run(document, with_seed(document, 3), NULL, &slider);
    sl_document_edit_in_run(document, with_seed(document, 4), NULL, &other_slider);
    sl_document_end_run(document);
    sl_document_edit_in_run(document, with_seed(document, 5), NULL, &other_slider);
    g_assert_cmpint(seed_after_undo(document), ==, 4);
    g_assert_cmpint(seed_after_undo(document), ==, 3);
    g_assert_cmpint(seed_after_undo(document), ==, 1);
}

static void test_modified_compares_with_the_saved_scene(void)
{
    g_autoptr(SlDocument) document = chase();
    g_autoptr(GFile) file = g_file_new_for_path("chase.json");
    sl_document_edit(document, with_seed(document, 2), NULL);
    g_assert_true(sl_document_is_modified(document));
    sl_document_mark_saved(document, file);
    g_assert_false(sl_document_is_modified(document));
    g_assert_cmpstr(sl_document_get_title(document), ==, "chase.json");
    sl_document_undo(document);
    g_assert_true(sl_document_is_modified(document));
    sl_document_redo(document);
    g_assert_false(sl_document_is_modified(document));
    sl_document_mark_unsaved(document);
    g_assert_true(sl_document_is_modified(document));
}

static void test_broken_limit_is_refused(void)
{
    g_autoptr(SlDocument) document = chase();
    int refusals = 0, changes = 0;
    g_signal_connect_swapped(document, "refused", G_CALLBACK(count_signal), &refusals);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(count_signal), &changes);
    sl_document_edit(document, with_seed(document, -1), NULL);
    sl_document_edit(document, with_seed(document, 1), NULL);
    g_assert_cmpint(refusals, ==, 1);
    g_assert_cmpint(changes, ==, 0);
}

static void test_chosen_group_follows_edits(void)
{
    g_autoptr(SlDocument) document = chase();
    g_assert_cmpint(sl_document_get_chosen_group(document), ==, 1);
    for (int left = 1; left >= 0; left--) {
        Scene *scene = scene_copy(sl_document_get_scene(document));
        scene_remove_group(scene, 0);
        sl_document_edit(document, scene, NULL);
        g_assert_cmpint(sl_document_get_chosen_group(document), ==, left - 1);
    }
    g_assert_cmpint(count_undo_steps(document), ==, 2);
    g_assert_cmpint(sl_document_get_chosen_group(document), ==, 1);
}

static void test_history_is_bounded_in_steps(void)
{
    g_autoptr(SlDocument) document = chase();
    for (int i = 0; i < UNDO_MAX_STEPS + 50; i++)
        sl_document_edit(document, with_seed(document, i + 2), NULL);
    g_assert_cmpint(count_undo_steps(document), ==, UNDO_MAX_STEPS);
}

static void test_history_is_bounded_in_bytes(void)
{
    enum { STARTS = 500000, FITTING = UNDO_MAX_BYTES / (STARTS * sizeof(Point)) };
    g_autoptr(SlDocument) document = chase();
    g_autofree Point *starts = g_new0(Point, STARTS);
    for (int i = 0; i < FITTING + 3; i++) {
        Scene *scene = scene_copy(sl_document_get_scene(document));
        starts[0].x = i;
        g_assert_true(scene_set_starts(scene, 0, starts, STARTS, NULL));
        sl_document_edit(document, scene, NULL);
    }
    g_assert_cmpint(count_undo_steps(document), ==, FITTING);

    // Steps that share one list pay for it once.
    for (int i = 0; i < 2 * FITTING; i++)
        sl_document_edit(document, with_seed(document, i + 2), NULL);
    g_assert_cmpint(count_undo_steps(document), ==, 2 * (gint64)FITTING);
}

static void test_level_stays_in_reach_of_a_moved_scene(void)
{
    g_autoptr(GFile) first = g_file_new_for_path("/game/a.json");
    g_autoptr(GFile) second = g_file_new_for_path("/game/tuning/b.json");
    g_autoptr(SlDocument) document = chase();
    sl_document_load(document, scene_of("'level': {'file': 'maps/cave.tmx'}"), first);
    sl_document_edit(document, with_seed(document, 5), NULL);
    sl_document_mark_saved(document, second);
    g_assert_cmpstr(sl_document_get_scene(document)->level.file, ==, "../maps/cave.tmx");
    g_assert_false(sl_document_is_modified(document));
    sl_document_undo(document);
    g_assert_cmpstr(sl_document_get_scene(document)->level.file, ==, "../maps/cave.tmx");
}

static void test_draft_of_a_large_level_reads_back(void)
{
    g_autoptr(Scene) scene = scene_new(UNITS_METERS);
    g_autoptr(PointList) outline = point_list_new(600000);
    for (int i = 0; i < outline->count; i++)
        outline->points[i] = (Point){-100000.125 - i % 1000, -100000.125 - i % 999};
    g_assert_cmpint(scene_add_obstacle(scene, obstacle_polygon(outline), NULL), ==, 0);
    Draft *draft = draft_new();
    g_assert_true(draft_write(draft, &(UnsavedScene){scene}, NULL));

    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "steerlab", "drafts", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autofree char *path = g_build_filename(folder, g_dir_read_name(dir), NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(UnsavedScene) read = draft_read(path, &error);
    g_assert_no_error(error);
    g_assert_true(scene_equal(read->scene, scene));
    draft_free(draft);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    /* Drafts go to a folder of the test's own. G_TEST_OPTION_ISOLATE_DIRS leaks in GLib 2.74. */
    g_autofree char *home = g_dir_make_tmp("steerlab-XXXXXX", NULL);
    g_setenv("XDG_STATE_HOME", home, TRUE);
    g_setenv("XDG_RUNTIME_DIR", home, TRUE);
    g_test_add_func("/document/undo-and-redo", test_undo_and_redo);
    g_test_add_func("/document/gesture", test_gesture_is_one_step);
    g_test_add_func("/document/drag-back", test_drag_back_to_the_start_is_no_step);
    g_test_add_func("/document/runs", test_runs);
    g_test_add_func("/document/modified", test_modified_compares_with_the_saved_scene);
    g_test_add_func("/document/refused", test_broken_limit_is_refused);
    g_test_add_func("/document/chosen-group", test_chosen_group_follows_edits);
    g_test_add_func("/document/bounded-steps", test_history_is_bounded_in_steps);
    g_test_add_func("/document/bounded-bytes", test_history_is_bounded_in_bytes);
    g_test_add_func("/document/large-draft", test_draft_of_a_large_level_reads_back);
    g_test_add_func("/document/moved-level", test_level_stays_in_reach_of_a_moved_scene);
    int status = g_test_run();
    g_autofree char *program = g_build_filename(home, "steerlab", NULL);
    g_autofree char *drafts = g_build_filename(program, "drafts", NULL);
    g_rmdir(drafts);
    g_rmdir(program);
    g_rmdir(home);
    return status;
}
