#include "canvas/stepper.h"

#include "canvas/pacer.h"
#include "lab/cost.h"

// One slow step may only mean that another program had the processor.
enum { SLOW_IN_A_ROW = 2 };

bool stepper_is_slow(const Stepper *stepper)
{
    return stepper->slow_steps >= SLOW_IN_A_ROW;
}

void stepper_guess_speed(Stepper *stepper)
{
    if (step_cost(world_scene(stepper->world)) * G_USEC_PER_SEC > 2 * STEP_BUDGET)
        stepper->slow_steps = SLOW_IN_A_ROW;
}

// Most of a crowd's step is sensing, which the next picture would otherwise have to do.
static void advance(World *world, const Stride *stride, Observer observer)
{
    if (stride->kind != STRIDE_NONE) {
        world_step(world, stride_input(stride));
        if (observer.observe)
            observer.observe(observer.data, world);
    }
    world_sense(world);
}

void stepper_run(Stepper *stepper, Stride stride)
{
    gint64 started = g_get_monotonic_time();
    advance(stepper->world, &stride, stepper->observer);
    if (stepper->ghost)
        advance(stepper->ghost, &stride, stepper->observer);
    stepper->finished = g_get_monotonic_time();
    if (stepper->finished - started > STEP_BUDGET)
        stepper->slow_steps = MIN(stepper->slow_steps + 1, SLOW_IN_A_ROW);
    else if (stride.kind != STRIDE_NONE)
        stepper->slow_steps = 0;
}

static gboolean report(gpointer data)
{
    const Stepper *stepper = data;
    stepper->on_done(stepper->data);
    return G_SOURCE_REMOVE;
}

static gpointer work(gpointer data)
{
    Stepper *stepper = data;
    stepper_run(stepper, stepper->stride);
    g_atomic_int_set(&stepper->is_done, true);
    g_idle_add_full(G_PRIORITY_DEFAULT, report, stepper, NULL);
    return NULL;
}

void stepper_send(Stepper *stepper, Stride stride)
{
    stepper->stride = stride;
    stepper->is_done = false;
    stepper->worker = g_thread_new("step", work, stepper);
}

bool stepper_is_away(const Stepper *stepper)
{
    return stepper->worker != NULL;
}

bool stepper_is_working(const Stepper *stepper)
{
    return stepper->worker && !g_atomic_int_get(&stepper->is_done);
}

Stride stepper_fetch(Stepper *stepper)
{
    if (!stepper->worker)
        return (Stride){STRIDE_NONE};
    g_thread_join(g_steal_pointer(&stepper->worker));
    g_idle_remove_by_data(stepper);
    return stepper->stride;
}
