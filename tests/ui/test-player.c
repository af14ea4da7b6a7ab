// The player with steps too slow for a frame. Time is made up, and the worker's step lasts until
// the test lets it go, so whatever wrongly waits for it never returns.
#include "analysis/session.h"
#include "canvas/editor.h"
#include "scene/edit.h"
#include "support/scenes.h"

enum { FRAME = 16667, QUICK = 100, SLOW = 250000 }; // Microseconds.

static int now, step_time, steps_on_main;
static GThread *main_thread;
static GAsyncQueue *permits;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
gint64 __wrap_g_get_monotonic_time(void);
void __wrap_world_step(World *world, const Input *input);
void __real_world_step(World *world, const Input *input);

gint64 __wrap_g_get_monotonic_time(void)
{
    return g_atomic_int_get(&now);
}

void __wrap_world_step(World *world, const Input *input)
{
    if (g_thread_self() == main_thread)
        steps_on_main++;
    else
        g_async_queue_pop(permits);
    g_atomic_int_add(&now, step_time);
    __real_world_step(world, input);
}

static void step_reference(World *world, int steps)
{
    while (steps-- > 0)
        __real_world_step(world, &(Input){0});
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

typedef struct {
    SlDocument *document;
    SlPlayer *player;
    World *reference; // Takes the same steps and edits, plainly.
    GString *heard;
} Rig;

static void hear_step(Rig *rig)
{
    g_string_append_c(rig->heard, 's');
}

static void hear_return(Rig *rig)
{
    g_assert_false(sl_player_is_busy(rig->player));
    g_string_append_c(rig->heard, 'r');
}

static void hear_follow(Rig *rig)
{
    g_string_append_c(rig->heard, 'f');
}

static void frame(Rig *rig)
{
    sl_player_run_frame(rig->player, g_atomic_int_add(&now, FRAME) + FRAME);
}

static void let_step_end(void)
{
    g_async_queue_push(permits, permits);
}

// The worker's only report comes through the main loop.
static void frame_after_work(Rig *rig)
{
    g_main_context_iteration(NULL, true);
    frame(rig);
}

static void run_idle_work(void)
{
    while (g_main_context_iteration(NULL, false))
        continue;
}

static void set_up(Rig *rig, gconstpointer data)
{
    now = 1;
    step_time = QUICK;
    steps_on_main = 0;
    Scene *scene = scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'seek',"
                            "'target': [9, 4]}]}, {'name': 'b', 'count': 20,"
                            "'behaviors': [{'type': 'cohesion'}, {'type': 'wander'}]}]");
    *rig = (Rig){sl_document_new(scene), .reference = world_new(scene), g_string_new(NULL)};
    rig->player = sl_player_new(rig->document);
    g_signal_connect_swapped(rig->player, "stepped", G_CALLBACK(hear_step), rig);
    g_signal_connect_swapped(rig->player, "returned", G_CALLBACK(hear_return), rig);
    g_signal_connect_swapped(rig->player, "followed", G_CALLBACK(hear_follow), rig);
}

// Leaves the worker in the middle of a step, which the reference has already taken.
static void set_up_busy(Rig *rig, gconstpointer data)
{
    set_up(rig, data);
    step_time = SLOW;
    while (!sl_player_is_busy(rig->player)) {
        run_idle_work();
        frame(rig);
    }
    run_idle_work();
    g_assert_cmpint(steps_on_main, ==, 2);
    step_reference(rig->reference, 3);
    g_string_truncate(rig->heard, 0);
}

static void tear_down(Rig *rig, gconstpointer data)
{
    if (sl_player_is_busy(rig->player))
        let_step_end();
    g_object_unref(rig->player);
    while (g_async_queue_try_pop(permits))
        continue;
    g_assert_false(g_main_context_pending(NULL));
    g_object_unref(rig->document);
    world_free(rig->reference);
    g_string_free(rig->heard, true);
}

static void assert_same_world(const World *world, const World *reference)
{
    g_assert_cmpint(world_steps(world), ==, world_steps(reference));
    g_assert_true(scene_equal(world_scene(world), world_scene(reference)));
    for (int group = 0; group < world_scene(world)->n_groups; group++) {
        const Agents *a = world_agents(world, group), *b = world_agents(reference, group);
        g_assert_cmpmem(a->x, a->count * sizeof *a->x, b->x, b->count * sizeof *b->x);
        g_assert_cmpmem(a->y, a->count * sizeof *a->y, b->y, b->count * sizeof *b->y);
    }
}

static void set_speed(Rig *rig, double speed)
{
    Scene *scene = scene_copy(sl_document_get_scene(rig->document));
    scene->groups[0].preset.body.max_speed = speed;
    sl_document_edit(rig->document, scene, NULL);
}

static void test_quick_steps_stay_in_their_frame(Rig *rig, gconstpointer data)
{
    for (int i = 0; i < 100; i++) {
        // One slow step is no reason to leave.
        step_time = i % 10 == 5 ? FRAME : QUICK;
        run_idle_work();
        frame(rig);
        g_assert_false(sl_player_is_busy(rig->player));
    }
    set_speed(rig, 1);
    g_assert_true(g_str_has_suffix(rig->heard->str, "ssf"));
    g_assert_cmpint(steps_on_main, ==, sl_player_get_steps(rig->player));
}

static void test_tuning_goes_on_during_a_step(Rig *rig, gconstpointer data)
{
    for (int i = 1; i <= 30; i++) {
        set_speed(rig, 0.01 * i);
        frame(rig);
    }
    g_assert_cmpstr(rig->heard->str, ==, "");
    g_assert_cmpint(sl_player_get_steps(rig->player), ==, 2);

    let_step_end();
    frame_after_work(rig);
    g_assert_cmpstr(rig->heard->str, ==, "srf");
    g_assert_true(sl_player_is_busy(rig->player));

    let_step_end();
    world_follow(rig->reference, sl_document_get_scene(rig->document));
    step_reference(rig->reference, 1);
    assert_same_world(sl_player_get_world(rig->player), rig->reference);
    g_assert_cmpint(steps_on_main, ==, 2);
}

static void test_the_pointer_works_during_a_step(Rig *rig, gconstpointer data)
{
    View view = {.zoom = 20, .width = 800, .height = 600};
    g_autoptr(Painter) painter = painter_new();
    Editor editor;
    editor_init(&editor, rig->player, &view, painter);
    editor_press(&editor, (Touch){{100, 100}});
    editor_drag(&editor, (Touch){{140, 100}});
    editor_release(&editor);
    g_assert_true(point_equal(view.center, (Point){-2, 0}));

    editor_press(&editor, (Touch){view_to_screen(&view, (Point){9, 4})});
    editor_drag(&editor, (Touch){view_to_screen(&view, (Point){5, 5})});
    editor_release(&editor);
    const Scene *scene = sl_document_get_scene(rig->document);
    g_assert_true(point_equal(scene->groups[0].preset.behaviors[0].target.point, (Point){5, 5}));
    editor_clear(&editor);
}

static void test_a_drag_in_a_pause_follows_the_step(Rig *rig, gconstpointer data)
{
    g_object_set(rig->player, "playing", false, NULL);
    const char *name = sl_document_get_scene(rig->document)->groups[1].name;
    sl_player_hold(rig->player, (Grip){GRIP_AGENT, name, 7, .position = {3, -2}}, 1);
    sl_player_release(rig->player);
    let_step_end();
    frame_after_work(rig);
    // The worker also senses the moved world, so that the picture need not.
    frame_after_work(rig);
    g_assert_cmpstr(rig->heard->str, ==, "srr");
    const Agents *agents = world_agents(sl_player_get_world(rig->player), 1);
    g_assert_true(point_equal((Point){agents->x[7], agents->y[7]}, (Point){3, -2}));

    sl_player_ask_for_step(rig->player);
    frame(rig);
    let_step_end();
    frame_after_work(rig);
    g_assert_false(sl_player_is_busy(rig->player));
    g_assert_cmpint(sl_player_get_steps(rig->player), ==, 4);
    g_assert_cmpint(steps_on_main, ==, 2);
}

static void test_removing_a_group_waits_for_the_step(Rig *rig, gconstpointer data)
{
    Scene *scene = scene_copy(sl_document_get_scene(rig->document));
    scene_remove_group(scene, 0);
    world_follow(rig->reference, scene);
    let_step_end();
    sl_document_edit(rig->document, scene, NULL);
    g_assert_cmpstr(rig->heard->str, ==, "sf");
    assert_same_world(sl_player_get_world(rig->player), rig->reference);
}

static void test_a_restart_drops_the_step_but_not_the_edit(Rig *rig, gconstpointer data)
{
    set_speed(rig, 1);
    let_step_end();
    sl_player_restart(rig->player);
    g_assert_cmpstr(rig->heard->str, ==, "f");
    g_autoptr(World) fresh = world_new(sl_document_get_scene(rig->document));
    assert_same_world(sl_player_get_world(rig->player), fresh);
}

static void observe(void *worlds, World *world)
{
    g_assert_true(g_thread_self() != main_thread);
    g_ptr_array_add(worlds, world);
}

static void test_ghost_and_observer_are_on_the_worker_too(Rig *rig, gconstpointer data)
{
    let_step_end();
    g_autoptr(World) ghost = world_copy(sl_player_get_world(rig->player));
    g_autoptr(GPtrArray) observed = g_ptr_array_new();
    sl_player_set_ghost(rig->player, ghost);
    sl_player_set_observer(rig->player, (Observer){observe, observed});
    frame(rig);
    let_step_end();
    let_step_end();
    sl_player_set_ghost(rig->player, NULL);
    step_reference(rig->reference, 1);
    assert_same_world(ghost, rig->reference);
    g_assert_cmpuint(observed->len, ==, 2);
    g_assert_true(observed->pdata[1] == ghost);
    g_assert_cmpint(steps_on_main, ==, 2);
}

static void test_unpinning_with_an_edit_pending(Rig *rig, gconstpointer data)
{
    let_step_end();
    g_autoptr(SlSession) session = sl_session_new(rig->player);
    sl_session_set_open(session, true);
    sl_session_pin(session);
    frame(rig);
    g_assert_null(sl_session_get_meter(session));
    set_speed(rig, 1);
    let_step_end();
    let_step_end();
    sl_session_unpin(session);
    g_assert_null(sl_session_get_ghost(session));
    g_assert_cmpint(timeline_last(sl_session_get_timeline(session)), ==, 1);
}

static void test_the_real_speed_is_told(Rig *rig, gconstpointer data)
{
    const int times[] = {SLOW, 3000000, QUICK};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        for (int step = 0; step < 200 && (times[i] == QUICK || step < 12); step++) {
            run_idle_work();
            bool is_busy = sl_player_is_busy(rig->player);
            step_time = times[i];
            if (is_busy)
                let_step_end();
            (is_busy ? frame_after_work : frame)(rig);
        }
        double speed = 0;
        g_object_get(rig->player, "achieved-speed", &speed, NULL);
        double expected = times[i] == QUICK ? 1 : (double)FRAME / (times[i] + FRAME);
        g_assert_cmpfloat_with_epsilon(speed, expected, 0.01 * expected);
    }
    g_assert_false(sl_player_is_busy(rig->player));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    main_thread = g_thread_self();
    permits = g_async_queue_new();
    const struct {
        const char *path;
        void (*test)(Rig *, gconstpointer);
    } busy_tests[] = {
        {"/player/tuning", test_tuning_goes_on_during_a_step},
        {"/player/pointer", test_the_pointer_works_during_a_step},
        {"/player/pause", test_a_drag_in_a_pause_follows_the_step},
        {"/player/remove-group", test_removing_a_group_waits_for_the_step},
        {"/player/restart", test_a_restart_drops_the_step_but_not_the_edit},
        {"/player/ghost", test_ghost_and_observer_are_on_the_worker_too},
        {"/player/unpin", test_unpinning_with_an_edit_pending},
        {"/player/real-speed", test_the_real_speed_is_told},
    };
    g_test_add("/player/quick", Rig, NULL, set_up, test_quick_steps_stay_in_their_frame, tear_down);
    for (size_t i = 0; i < G_N_ELEMENTS(busy_tests); i++)
        g_test_add(busy_tests[i].path, Rig, NULL, set_up_busy, busy_tests[i].test, tear_down);
    return g_test_run();
}
