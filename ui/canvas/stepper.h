// Steps a world: on the caller's thread while steps are quick, and on a worker when they are not.
//
// From stepper_send() until stepper_fetch(), the world and its ghost are away. They belong to the
// worker, and nobody else may so much as read them.
#pragma once

#include "sim/world.h"

typedef enum {
    STRIDE_NONE, ///< No step: only work out what the agents see, which a picture needs.
    STRIDE_LIVE,
    STRIDE_TAKE, ///< The scene's take is the input.
} StrideKind;

typedef struct {
    StrideKind kind;
    Input input;
} Stride;

/// Slow work that goes with each step, of the world and of its ghost. It runs on the step's thread.
typedef struct {
    void (*observe)(void *data, World *world); ///< May be NULL.
    void *data;
} Observer;

/// Starts as all zeros, but for `on_done` and its `data`.
typedef struct {
    World *world;
    World *ghost; ///< Takes the same steps. NULL for none.
    Observer observer;
    void (*on_done)(void *); ///< Called from the main loop, unless the world was fetched first.
    void *data;
    gint64 finished; ///< When the last stride ended, in microseconds.

    Stride stride;
    GThread *worker;
    int is_done; ///< Atomic.
    int slow_steps;
} Stepper;

static inline const Input *stride_input(const Stride *stride)
{
    return stride->kind == STRIDE_LIVE ? &stride->input : NULL;
}

/// Whether a step would hold up a frame.
bool stepper_is_slow(const Stepper *stepper);

/// Goes by a guess at the world's scene, until a step is timed.
void stepper_guess_speed(Stepper *stepper);

void stepper_run(Stepper *stepper, Stride stride);
void stepper_send(Stepper *stepper, Stride stride);

bool stepper_is_away(const Stepper *stepper);

/// Whether stepper_fetch() would have to wait.
bool stepper_is_working(const Stepper *stepper);

/// Returns what the worker did, which is nothing if the world was not away.
Stride stepper_fetch(Stepper *stepper);
