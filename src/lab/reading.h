// What the plots show of one agent, step by step.
#pragma once

#include "sim/world.h"

/// NAN for what does not apply or is not known.
typedef struct {
    float vx, vy;
    float distance; ///< To the target of its metrics.
    float max_speed, max_acceleration;
    bool is_blocked;
    gint8 state; ///< An index into its preset's states, or -1.
} Reading;

#define NO_READING ((Reading){NAN, NAN, NAN, NAN, NAN, false, -1})

/// One reading for each step from `first` on.
typedef struct {
    const Reading *readings;
    int count;
    gint64 first;
    int rate;
} Trace;

/// NO_READING for an agent that the world does not have.
Reading reading_of(World *world, int group, int agent);

/// Over the step that led to a reading. NAN for the first, and for a bump, which no limit holds.
double trace_acceleration(const Trace *trace, int index);
