// The velocity of a pointer that reports its position unevenly. Times are in seconds.
#pragma once

#include "draw/geometry.h"

enum { POINTER_SAMPLES = 64 };

typedef struct {
    Point position;
    double stamp;
} PointerSample;

/// Starts as all zeros.
typedef struct {
    PointerSample samples[POINTER_SAMPLES]; ///< Oldest first.
    int count;
    double heard; ///< When the last one arrived.
} PointerSpeed;

/// `stamp` is the report's own time, and `now` when it arrived; the two clocks need not agree.
void pointer_speed_add(PointerSpeed *speed, Point position, double stamp, double now);

/// Holds steady between reports, and falls to zero soon after they stop.
Point pointer_speed_get(const PointerSpeed *speed, double now);
