// Decides how many steps a frame has time for, and leaves the rest of the window its share.
#pragma once

#include <glib.h>

#include "canvas/clock.h"

enum { STEP_BUDGET = 12000 }; // Microseconds, for the steps of one frame.

/// Times are in microseconds. It starts as all zeros and a pacer_rest().
typedef struct {
    Clock clock;
    gint64 frame_time; ///< Of the last frame that ran; 0 after a rest.
    gint64 started;    ///< When that frame's steps began.
    gint64 worked;     ///< When they last ended.
    guint idle;
    gint64 idle_since;
} Pacer;

/// No time passes until the frame after the next.
void pacer_rest(Pacer *pacer);
void pacer_clear(Pacer *pacer);

/// False when this frame must stand aside for other work.
bool pacer_begin_frame(Pacer *pacer, gint64 frame_time, double steps_per_second);

/// Counts one step, and returns how many this frame expects to take from that one on. 0 ends the
/// frame.
int pacer_next_step(Pacer *pacer);
