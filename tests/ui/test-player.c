// The player and its worker. Time is made up, and a step lasts until the test lets it end, so
// whatever wrongly waits for one never returns.
#include "analysis/session.h"
#include "canvas/editor.h"
#include "scene/edit.h"
#include "support/scenes.h"

enum { FRAME = 16667, QUICK = 100, SLOW = 250000 }; // Microseconds.

static int now, step_time, steps_begun;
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
    g_assert_true(g_thread_self() != main_thread);
    g_atomic_int_inc(&steps_begun);
    g_async_queue_pop(permits);
    g_atomic_int_add(&now, g_atomic_int_get(&step_time));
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
    SlSession *session;
    World *reference; // Takes the same steps and edits, plainly.
    int steps_heard, restarts_heard;
} Fixture;

static void count(int *counter)
{
    (*counter)++;
}

static void tick(Fixture *fixture)
{
    sl_player_tick(fixture->player, g_atomic_int_add(&now, FRAME) + FRAME);
}

static void allow_steps(int steps)
{
    while (steps-- > 0)
        g_async_queue_push(permits, permits);
}

static const Simulation *settle(Fixture *fixture)
{
    while (!sl_player_is_settled(fixture->player))
        g_main_context_iteration(NULL, true);
    return sl_player_get_simulation(fixture->player);
}

static const Frame *frame(Fixture *fixture)
{
    return sl_player_get_shown(fixture->player).frame;
}

static void set_up(Fixture *fixture, gconstpointer data)
{
    now = 1;
    step_time = QUICK;
    steps_begun = 0;
    Scene *scene = scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'seek',"
                            "'target': [9, 4]}]}, {'name': 'b', 'count': 20,"
                            "'behaviors': [{'type': 'cohesion'}, {'type': 'wander'}]}]");
    *fixture = (Fixture){sl_document_new(scene), .reference = world_new(scene)};
    fixture->player = sl_player_new(fixture->document);
    fixture->session = sl_session_new(fixture->player);
    settle(fixture);
    g_signal_connect_swapped(fixture->player, "stepped", G_CALLBACK(count), &fixture->steps_heard);
    g_signal_connect_swapped(fixture->player, "restarted", G_CALLBACK(count),
                             &fixture->restarts_heard);
}

// Leaves the worker in the middle of a step, which the reference has already taken.
static void set_up_busy(Fixture *fixture, gconstpointer data)
{
    set_up(fixture, data);
    sl_player_step(fixture->player, 1);
    g_main_context_iteration(NULL, true);
    while (g_atomic_int_get(&steps_begun) == 0)
        g_thread_yield();
    step_reference(fixture->reference, 1);
}

static void tear_down(Fixture *fixture, gconstpointer data)
{
    allow_steps(1);
    g_object_unref(fixture->session);
    g_object_unref(fixture->player);
    while (g_async_queue_try_pop(permits))
        continue;
    g_assert_false(g_main_context_pending(NULL));
    g_object_unref(fixture->document);
    world_free(fixture->reference);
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

static void set_speed(Fixture *fixture, double speed)
{
    Scene *scene = scene_copy(sl_document_get_scene(fixture->document));
    scene->groups[0].preset.body.max_speed = speed;
    sl_document_edit(fixture->document, scene, NULL);
}

static void test_the_picture_keeps_real_time(Fixture *fixture, gconstpointer data)
{
    step_time = 0;
    allow_steps(1000);
    g_object_set(fixture->player, "speed", 0.7, NULL);
    for (int i = 0; i < 100; i++) {
        tick(fixture);
        // It is one display frame behind, as the worker has only just got this one's steps.
        double shown =
            (double)frame(fixture)->steps - 1 + sl_player_get_shown(fixture->player).fraction;
        g_assert_cmpfloat_with_epsilon(shown, MAX(i - 1, 0) * 0.7 * 60e-6 * FRAME, 1e-6);
        settle(fixture);
    }
    step_reference(fixture->reference, fixture->steps_heard);
    assert_same_world(settle(fixture)->world, fixture->reference);
}

static void test_the_real_speed_is_told(Fixture *fixture, gconstpointer data)
{
    const int times[] = {SLOW, 0};
    allow_steps(1000);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        g_atomic_int_set(&step_time, times[i]);
        for (int n = 0; n < 150; n++) {
            tick(fixture);
            settle(fixture);
        }
        double speed = 0;
        g_object_get(fixture->player, "achieved-speed", &speed, NULL);
        g_assert_cmpfloat_with_epsilon(speed, (double)FRAME / (times[i] + FRAME), 0.003);
    }
}

// No idle callback gets a turn here, as during a drag on a slow machine.
static void test_the_picture_moves_in_a_busy_window(Fixture *fixture, gconstpointer data)
{
    int moves = 0;
    g_object_set(fixture->player, "speed", 0.001, NULL);
    allow_steps(1);
    tick(fixture);
    tick(fixture);
    settle(fixture);
    g_signal_connect_swapped(fixture->player, "moved", G_CALLBACK(count), &moves);
    for (int i = 0; i < 30; i++)
        tick(fixture);
    g_assert_cmpint(moves, >=, 15);
    g_assert_cmpint(moves, <, 30);
}

static void load(Fixture *fixture, Scene *scene)
{
    sl_document_load(fixture->document, scene, NULL);
    step_time = 0;
    allow_steps(1000);
    settle(fixture);
}

static void play(Fixture *fixture, int frames)
{
    while (frames-- > 0) {
        tick(fixture);
        settle(fixture);
    }
}

// Braking at 10 m/s², a throw at v carries v²/20 further, though the top speed is only 1 m/s.
static void test_a_throw_knocks_an_agent_back(Fixture *fixture, gconstpointer data)
{
    for (int speed = 6; speed <= 12; speed += 6) {
        load(fixture, scene_of("'groups': [{'name': 'a', 'body': {'max_speed': 1,"
                               "'max_acceleration': 10, 'response_time': 0}}]"));
        Grip grip = {GRIP_AGENT, frame(fixture)->scene->groups[0].name};
        for (int i = 0; i <= 30; i++) {
            grip.position.x = speed * 1e-6 * FRAME * i;
            sl_player_hold(fixture->player, grip, 1e-6 * FRAME * i);
            play(fixture, i < 30);
        }
        sl_player_release(fixture->player);
        play(fixture, 120);
        g_assert_cmpfloat_with_epsilon(frame(fixture)->groups[0].agents.x[0] - grip.position.x,
                                       speed * speed / 20.0, speed / 60.0);
    }
}

static void test_a_wild_throw_stays_near(Fixture *fixture, gconstpointer data)
{
    load(fixture,
         scene_of("'world': {'size': [40, 20], 'edges': 'open'}, 'groups': [{'name': 'a',"
                  "'body': {'max_speed': 1, 'max_acceleration': 20, 'response_time': 0}}]"));
    Grip grip = {GRIP_AGENT, frame(fixture)->scene->groups[0].name};
    for (int i = 0; i <= 10; i++) {
        grip.position.x = 200e-6 * FRAME * i;
        sl_player_hold(fixture->player, grip, 1e-6 * FRAME * i);
        play(fixture, i < 10);
    }
    sl_player_release(fixture->player);
    play(fixture, 120);
    g_assert_cmpfloat_with_epsilon(frame(fixture)->groups[0].agents.x[0] - grip.position.x, 10,
                                   0.4);
}

// Both reach their top speed in the first step, so the slow one gets half as far.
static void test_variants_run_without_analysis(Fixture *fixture, gconstpointer data)
{
    sl_session_set_shows_ghosts(fixture->session, true);
    load(fixture,
         scene_of("'groups': [{'name': 'a'}, {'name': 'b', 'at': [[0, 0]],"
                  "'body': {'max_speed': 4, 'max_acceleration': 1000, 'response_time': 0},"
                  "'behaviors': [{'type': 'seek', 'target': [99, 0]}], 'variants':"
                  "[{'name': 'fast'}, {'name': 'slow', 'numbers': {'body.max_speed': 2}}]}]"));
    for (int run = 0; run < 2; run++) {
        sl_player_step(fixture->player, 60);
        settle(fixture);
        g_assert_cmpint(frame(fixture)->n_ghosts, ==, 1);
        g_assert_cmpstr(frame(fixture)->ghosts[0].name, ==, "slow");
        g_assert_cmpfloat_with_epsilon(frame(fixture)->groups[1].agents.x[0], 4, 0.05);
        g_assert_cmpfloat_with_epsilon(frame(fixture)->ghosts[0].groups[1].agents.x[0], 2, 0.05);
        sl_player_restart(fixture->player);
    }
    sl_session_set_shows_ghosts(fixture->session, false);
    settle(fixture);
    g_assert_cmpint(frame(fixture)->n_ghosts, ==, 0);
}

static void test_a_signal_reaches_one_step(Fixture *fixture, gconstpointer data)
{
    load(fixture,
         scene_of("'rate': 600, 'groups': [{'name': 'a', 'states': ["
                  "{'name': 'well', 'exits': [{'to': 'hurt', 'when': 'signal', 'name': 'hit'}]},"
                  "{'name': 'hurt', 'exits': [{'to': 'gone', 'when': 'signal', 'name': 'hit'}]},"
                  "{'name': 'gone'}]}]"));
    for (int hits = 0; hits <= 2; hits++) {
        play(fixture, 5);
        g_assert_cmpint(sl_player_get_chosen_state(fixture->player), ==, hits);
        sl_player_send_signal(fixture->player, g_intern_string("hit"));
    }
}

static void test_tuning_goes_on_during_a_step(Fixture *fixture, gconstpointer data)
{
    for (int i = 1; i <= 30; i++) {
        set_speed(fixture, 0.01 * i);
        tick(fixture);
        g_main_context_iteration(NULL, false);
    }
    g_assert_cmpint(frame(fixture)->steps, ==, 0);
    allow_steps(2);
    settle(fixture);
    sl_player_step(fixture->player, 1);
    world_follow(fixture->reference, sl_document_get_scene(fixture->document));
    step_reference(fixture->reference, 1);
    assert_same_world(settle(fixture)->world, fixture->reference);
    g_assert_cmpint(fixture->steps_heard, ==, 2);
}

static void test_the_pointer_works_during_a_step(Fixture *fixture, gconstpointer data)
{
    View view = {.zoom = 20, .width = 800, .height = 600};
    g_autoptr(Painter) painter = painter_new();
    Editor editor;
    editor_init(&editor, fixture->player, &view, painter);
    const Agents *agents = &frame(fixture)->groups[1].agents;
    editor_press(&editor,
                 (PointerEvent){view_to_screen(&view, (Point){agents->x[7], agents->y[7]})});
    editor_release(&editor);
    g_assert_true(same_agent(sl_player_get_chosen(fixture->player), (AgentId){1, 7}));

    editor_press(&editor, (PointerEvent){view_to_screen(&view, (Point){9, 4})});
    editor_drag(&editor, (PointerEvent){view_to_screen(&view, (Point){5, 5})});
    editor_release(&editor);
    const Scene *scene = sl_document_get_scene(fixture->document);
    g_assert_true(point_equal(scene->groups[0].preset.behaviors[0].target.point, (Point){5, 5}));
    editor_clear(&editor);
}

static void test_a_drag_in_a_pause_follows_the_step(Fixture *fixture, gconstpointer data)
{
    const char *name = sl_document_get_scene(fixture->document)->groups[1].name;
    sl_player_hold(fixture->player, (Grip){GRIP_AGENT, name, 7, .position = {3, -2}}, 1);
    sl_player_release(fixture->player);
    allow_steps(1);
    settle(fixture);
    const Agents *agents = &frame(fixture)->groups[1].agents;
    g_assert_true(point_equal((Point){agents->x[7], agents->y[7]}, (Point){3, -2}));
    g_assert_cmpint(frame(fixture)->steps, ==, 1);
}

static void test_a_group_is_removed_during_a_step(Fixture *fixture, gconstpointer data)
{
    Scene *scene = scene_copy(sl_document_get_scene(fixture->document));
    scene_remove_group(scene, 0);
    world_follow(fixture->reference, scene);
    sl_document_edit(fixture->document, scene, NULL);
    g_assert_false(frame_matches(frame(fixture), sl_document_get_scene(fixture->document)));
    allow_steps(1);
    assert_same_world(settle(fixture)->world, fixture->reference);
    g_assert_true(frame_matches(frame(fixture), sl_document_get_scene(fixture->document)));
}

static void test_a_restart_drops_the_step_but_not_the_edit(Fixture *fixture, gconstpointer data)
{
    set_speed(fixture, 1);
    sl_player_restart(fixture->player);
    allow_steps(1);
    g_autoptr(World) fresh = world_new(sl_document_get_scene(fixture->document));
    assert_same_world(settle(fixture)->world, fresh);
    g_assert_cmpint(fixture->steps_heard, ==, 0);
    g_assert_cmpint(fixture->restarts_heard, ==, 1);
}

static void assert_no_groups(Fixture *fixture)
{
    g_assert_cmpint(frame(fixture)->scene->n_groups, ==, 0);
}

static void test_an_opened_scene_never_shows_the_last(Fixture *fixture, gconstpointer data)
{
    sl_document_load(fixture->document, scene_of("'groups': []"), NULL);
    g_assert_null(frame(fixture));
    g_signal_connect_swapped(fixture->player, "returned", G_CALLBACK(assert_no_groups), fixture);
    allow_steps(1);
    settle(fixture);
    assert_no_groups(fixture);
}

static void test_analysis_runs_on_the_worker_too(Fixture *fixture, gconstpointer data)
{
    sl_session_set_open(fixture->session, true);
    sl_session_pin(fixture->session);
    set_speed(fixture, 1);
    sl_player_step(fixture->player, 25);
    g_assert_null(sl_session_get_meter(fixture->session));
    allow_steps(1000);
    settle(fixture);
    g_assert_cmpint(frame(fixture)->steps, ==, 25);

    sl_session_seek(fixture->session, 0.25);
    const Simulation *simulation = settle(fixture);
    step_reference(fixture->reference, 14);
    assert_same_world(g_array_index(simulation->ghosts, Ghost, 0).world, fixture->reference);
    g_assert_cmpint(frame(fixture)->ghosts[0].steps, ==, 15);
    g_assert_cmpint(sl_session_get_trace(fixture->session, true).count, ==, 26);

    sl_session_unpin(fixture->session);
    settle(fixture);
    g_assert_cmpint(frame(fixture)->n_ghosts, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    main_thread = g_thread_self();
    permits = g_async_queue_new();
    const struct {
        const char *path;
        void (*set_up)(Fixture *, gconstpointer);
        void (*test)(Fixture *, gconstpointer);
    } tests[] = {
        {"/player/real-time", set_up, test_the_picture_keeps_real_time},
        {"/player/real-speed", set_up, test_the_real_speed_is_told},
        {"/player/busy-window", set_up, test_the_picture_moves_in_a_busy_window},
        {"/player/throw", set_up, test_a_throw_knocks_an_agent_back},
        {"/player/wild-throw", set_up, test_a_wild_throw_stays_near},
        {"/player/variants", set_up, test_variants_run_without_analysis},
        {"/player/signal", set_up, test_a_signal_reaches_one_step},
        {"/player/tuning", set_up_busy, test_tuning_goes_on_during_a_step},
        {"/player/pointer", set_up_busy, test_the_pointer_works_during_a_step},
        {"/player/pause", set_up_busy, test_a_drag_in_a_pause_follows_the_step},
        {"/player/remove-group", set_up_busy, test_a_group_is_removed_during_a_step},
        {"/player/restart", set_up_busy, test_a_restart_drops_the_step_but_not_the_edit},
        {"/player/open", set_up_busy, test_an_opened_scene_never_shows_the_last},
        {"/player/analysis", set_up_busy, test_analysis_runs_on_the_worker_too},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add(tests[i].path, Fixture, NULL, tests[i].set_up, tests[i].test, tear_down);
    return g_test_run();
}
