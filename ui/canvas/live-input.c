#include "canvas/live-input.h"

#include "canvas/clock.h"

static const double LONGEST_THROW = 0.25; // Of the world's longer side.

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

// A flick of the mouse is far faster than any knock-back, and braking distance goes by its square.
static Point thrown_velocity(const Scene *scene, Grip grip)
{
    int group = grip.kind == GRIP_AGENT ? scene_find_group(scene, grip.group) : -1;
    if (group < 0)
        return grip.velocity;
    const Body *body = &scene->groups[group].preset.body;
    double distance = LONGEST_THROW * fmax(scene->size.x, scene->size.y);
    double fastest = fmax(body->max_speed, sqrt(2 * body->max_acceleration * distance));
    double speed = point_length(grip.velocity);
    return speed > fastest ? point_scale(grip.velocity, fastest / speed) : grip.velocity;
}

Input live_input_take(LiveInput *live, const Scene *scene, double pace)
{
    Input input = {point_length(live->keys) > 0 ? live->keys : live->tap, live->grip};
    input.signal = g_steal_pointer(&live->signal);
    input.grip.velocity = point_scale(pointer_speed_get(&live->speed, seconds_now()), 1 / pace);
    live->tap = (Point){0, 0};
    live->placed = live->grip.position;
    if (live->is_letting_go) {
        input.grip.velocity = thrown_velocity(scene, input.grip);
        live_input_drop(live);
    }
    return input;
}
