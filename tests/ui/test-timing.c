// The player's clock and the pointer's velocity.
#include "canvas/clock.h"
#include "canvas/pointer-speed.h"

// Returns the steps taken in a frame that has time for `most`.
static int run_frame(Clock *clock, double seconds, double steps_per_second, int most)
{
    clock_advance(clock, seconds, steps_per_second);
    int due = clock_steps_due(clock), steps = due < most ? due : most;
    clock_count_steps(clock, due, steps);
    return steps;
}

// The picture is `owed` of the way through the last step, so its time is steps - 1 + owed.
static void test_picture_keeps_real_time_on_any_display(void)
{
    const int displays[] = {30, 59, 60, 144, 240};
    for (guint i = 0; i < G_N_ELEMENTS(displays); i++) {
        Clock clock = clock_new();
        int steps = 0;
        for (int frame = 1; frame <= 1000; frame++) {
            steps += run_frame(&clock, 1.0 / displays[i], 60, 100);
            g_assert_cmpfloat_with_epsilon(steps - 1 + clock.owed, 60.0 * frame / displays[i],
                                           1e-6);
            g_assert_true(clock.owed >= 0 && clock.owed <= 1);
        }
        g_assert_cmpfloat(clock.pace, ==, 1);
    }
}

static void test_slow_frames_do_not_snowball(void)
{
    Clock clock = clock_new();
    for (int frame = 0; frame < 100; frame++)
        g_assert_cmpint(run_frame(&clock, 4 / 64.0, 64, 1), ==, 1);
    g_assert_cmpfloat_with_epsilon(clock.pace, 0.25, 1e-9);
    for (int frame = 0; frame < 200; frame++)
        g_assert_cmpint(run_frame(&clock, 1 / 64.0, 64, 100), ==, 1);
    g_assert_cmpfloat(clock.pace, ==, 1);
}

typedef struct {
    int gap;     // Milliseconds between bursts.
    int reports; // In each, a millisecond apart.
} Bursts;

// The pointer moves at 300 px/s, and is read every 4 ms.
static void test_bursts_read_as_a_steady_speed(gconstpointer data)
{
    const Bursts *bursts = data;
    PointerSpeed speed = {0};
    for (int ms = 0; ms <= 2000; ms++) {
        for (int early = bursts->reports - 1; ms % bursts->gap == 0 && early >= 0; early--) {
            double x = 0.3 * (ms - (double)early * bursts->gap / bursts->reports);
            pointer_speed_add(&speed, (Point){x, -x}, 5000 + (ms - early) / 1000.0, ms / 1000.0);
        }
        if (ms > 500 && ms % 4 == 0) {
            Point velocity = pointer_speed_get(&speed, ms / 1000.0);
            g_assert_cmpfloat_with_epsilon(velocity.x, 300, 15);
            g_assert_cmpfloat_with_epsilon(velocity.y, -300, 15);
        }
    }
    g_assert_cmpfloat(point_length(pointer_speed_get(&speed, 2.4)), ==, 0);
}

static void test_a_nudge_after_a_rest_is_slow(void)
{
    PointerSpeed speed = {0};
    pointer_speed_add(&speed, (Point){0, 0}, 1, 1);
    g_assert_cmpfloat(point_length(pointer_speed_get(&speed, 1)), ==, 0);
    pointer_speed_add(&speed, (Point){1, 0}, 3, 3);
    pointer_speed_add(&speed, (Point){2, 0}, 3, 3);
    g_assert_cmpfloat(pointer_speed_get(&speed, 3).x, >, 0);
    g_assert_cmpfloat(pointer_speed_get(&speed, 3).x, <, 30);
}

int main(int argc, char **argv)
{
    static const Bursts bursts[] = {{1, 1}, {8, 1}, {16, 1}, {67, 1}, {67, 4}, {150, 3}};
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/clock/real-time", test_picture_keeps_real_time_on_any_display);
    g_test_add_func("/clock/no-snowball", test_slow_frames_do_not_snowball);
    for (guint i = 0; i < G_N_ELEMENTS(bursts); i++) {
        g_autofree char *path =
            g_strdup_printf("/pointer/%d-every-%d-ms", bursts[i].reports, bursts[i].gap);
        g_test_add_data_func(path, &bursts[i], test_bursts_read_as_a_steady_speed);
    }
    g_test_add_func("/pointer/nudge", test_a_nudge_after_a_rest_is_slow);
    return g_test_run();
}
