#include "canvas/pacer.h"

enum {
    LONGEST_STARVED = 40000,   // Idle callbacks wait no longer than this and one frame.
    LONGEST_ABSENCE = 1000000, // A longer wait for a frame means that the window was hidden.
};

void pacer_rest(Pacer *pacer)
{
    pacer->clock = clock_new();
    pacer->frame_time = 0;
}

void pacer_clear(Pacer *pacer)
{
    g_clear_handle_id(&pacer->idle, g_source_remove);
}

static void on_idle(gpointer pacer)
{
    ((Pacer *)pacer)->idle = 0;
}

bool pacer_begin_frame(Pacer *pacer, gint64 frame_time, double steps_per_second)
{
    // Frames outrank idle callbacks, so a run of slow ones would starve them.
    gint64 now = g_get_monotonic_time();
    if (!pacer->idle) {
        pacer->idle = g_idle_add_once(on_idle, pacer);
        pacer->idle_since = now;
    } else if (now - pacer->idle_since > LONGEST_STARVED) {
        return false;
    }
    if (pacer->frame_time > 0 && now - pacer->worked < LONGEST_ABSENCE)
        clock_advance(&pacer->clock, (double)(frame_time - pacer->frame_time) / G_USEC_PER_SEC,
                      steps_per_second);
    pacer->frame_time = frame_time;
    pacer->started = now;
    return true;
}

int pacer_next_step(Pacer *pacer)
{
    int due = clock_steps_due(&pacer->clock);
    pacer->worked = g_get_monotonic_time();
    if (due == 0 || pacer->worked - pacer->started > STEP_BUDGET) {
        clock_end_frame(&pacer->clock);
        return 0;
    }
    clock_count_step(&pacer->clock);
    return pacer->clock.pace < 1 ? 1 : due;
}
