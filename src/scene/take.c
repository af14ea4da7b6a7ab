#include <math.h>

#include "scene/scene.h"

// Far finer than a pointer moves, and short in a file.
static const double PLACES_PER_UNIT = 1e4;

Take *take_new(int rate, int n_steps)
{
    Take *take = g_atomic_rc_box_alloc0(sizeof(Take) + n_steps * sizeof(Input));
    take->rate = rate;
    take->n_steps = n_steps;
    return take;
}

Take *take_ref(Take *take)
{
    return take ? g_atomic_rc_box_acquire(take) : NULL;
}

void take_unref(Take *take)
{
    if (take)
        g_atomic_rc_box_release(take);
}

static bool hold_same_thing(const Grip *a, const Grip *b)
{
    if (a->kind != b->kind || a->kind == GRIP_NONE)
        return a->kind == b->kind;
    return a->group == b->group &&
           (a->kind == GRIP_AGENT ? a->agent == b->agent : a->behavior == b->behavior);
}

bool input_equal(const Input *a, const Input *b)
{
    GripKind kind = a->grip.kind;
    return point_equal(a->keys, b->keys) && a->signal == b->signal &&
           hold_same_thing(&a->grip, &b->grip) &&
           (kind == GRIP_NONE || point_equal(a->grip.position, b->grip.position)) &&
           (kind != GRIP_AGENT || point_equal(a->grip.velocity, b->grip.velocity));
}

// The grip at the end of a step, which at another rate falls between two recorded ones.
static Grip grip_after(const Take *take, gint64 step, int rate)
{
    gint64 end = (step + 1) * take->rate;
    gint64 recorded = (end - 1) / rate;
    int index = (int)(recorded % take->n_steps);
    double early = (double)((recorded + 1) * rate - end) / rate;

    Grip grip = take->steps[index].grip;
    if (early > 0 && index > 0 && hold_same_thing(&grip, &take->steps[index - 1].grip)) {
        Point before = take->steps[index - 1].grip.position;
        grip.position.x += early * (before.x - grip.position.x);
        grip.position.y += early * (before.y - grip.position.y);
    }
    return grip;
}

// A signal is sent once, by the first step that ends after its recorded step has begun.
static const char *signal_during(const Take *take, gint64 step, int rate)
{
    const char *signal = NULL;
    for (gint64 recorded = (step * take->rate + rate - 1) / rate;
         !signal && recorded * rate < (step + 1) * take->rate; recorded++)
        signal = take->steps[recorded % take->n_steps].signal;
    return signal;
}

Input take_input(const Take *take, gint64 step, int rate)
{
    if (take->n_steps == 0)
        return (Input){0};
    return (Input){take->steps[step * take->rate / rate % take->n_steps].keys,
                   grip_after(take, step, rate), signal_during(take, step, rate)};
}

static Point point_rounded(Point point, double places, double limit)
{
    return (Point){round(CLAMP(point.x, -limit, limit) * places) / places + 0.0,
                   round(CLAMP(point.y, -limit, limit) * places) / places + 0.0};
}

Input input_rounded(Input input)
{
    Input rounded = {point_rounded(input.keys, 1, 1), {.kind = input.grip.kind}, input.signal};
    if (input.grip.kind == GRIP_NONE)
        return rounded;
    rounded.grip.group = input.grip.group;
    rounded.grip.position = point_rounded(input.grip.position, PLACES_PER_UNIT, MAX_COORDINATE);
    if (input.grip.kind == GRIP_AGENT) {
        rounded.grip.agent = input.grip.agent;
        rounded.grip.velocity = point_rounded(input.grip.velocity, PLACES_PER_UNIT, MAX_COORDINATE);
    } else {
        rounded.grip.behavior = input.grip.behavior;
    }
    return rounded;
}
