#include "canvas/live-input.h"

#include "canvas/clock.h"

void live_input_set_keys(LiveInput *live, Point keys)
{
    live->keys = keys;
    if (point_length(keys) > 0)
        live->tap = keys;
}

void live_input_hold(LiveInput *live, Grip grip, double stamp)
{
    if (live->grip.kind == GRIP_NONE || live->is_letting_go) {
        live->is_letting_go = false;
        live->speed = (PointerSpeed){0};
        live->placed = grip.position;
    }
    live->grip = grip;
    pointer_speed_add(&live->speed, grip.position, stamp, seconds_now());
}

void live_input_drop(LiveInput *live)
{
    live->grip = (Grip){0};
    live->placed = (Point){0, 0};
    live->speed = (PointerSpeed){0};
    live->is_letting_go = false;
}

bool live_input_is_active(const LiveInput *live)
{
    return live->grip.kind != GRIP_NONE || live->signal ||
           point_length(live->keys) + point_length(live->tap) > 0;
}

Input live_input_take(LiveInput *live, double pace)
{
    Input input = {point_length(live->keys) > 0 ? live->keys : live->tap, live->grip};
    input.signal = g_steal_pointer(&live->signal);
    input.grip.velocity = point_scale(pointer_speed_get(&live->speed, seconds_now()), 1 / pace);
    live->tap = (Point){0, 0};
    live->placed = live->grip.position;
    if (live->is_letting_go)
        live_input_drop(live);
    return input;
}
