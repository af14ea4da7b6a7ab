// What the user holds and presses, as the input of the next steps.
#pragma once

#include "canvas/pointer-speed.h"

/// Starts as all zeros.
typedef struct {
    Point keys;
    Point tap;          ///< Keys that no step has seen yet, so that a quick tap counts.
    const char *signal; ///< That no step has seen yet.
    Grip grip;          ///< Where the pointer is.
    Point placed;       ///< Where the last step put what it holds.
    PointerSpeed speed;
    bool is_letting_go; ///< Once a step has seen the last move.
} LiveInput;

void live_input_set_keys(LiveInput *live, Point keys);

/// Takes hold, or moves what is held. `stamp` is the event's time, in seconds.
void live_input_hold(LiveInput *live, Grip grip, double stamp);

/// Lets go at once.
void live_input_drop(LiveInput *live);

bool live_input_is_active(const LiveInput *live);

/// `pace` is the world's seconds per real second.
Input live_input_take(LiveInput *live, const Scene *scene, double pace);
