// Counting collisions: with what is solid, and between the agents of a small scene.
#include <string.h>

#include "lab/gauges.h"

// Up to this many agents in a trial, trying every pair beats sorting them.
enum { FEW = 12 };

// An agent that slides along a curve loses touch for a step now and then. In seconds.
static const double ONE_CONTACT = 0.25;

// An agent that is pushed out of an obstacle jumps, and has not run into it.
static void gauge_bumps(const Meter *meter, const Gauges *gauges, const Agents *agents)
{
    const guint8 *end = agents->blocked + agents->count;
    for (const guint8 *at = agents->blocked; (at = memchr(at, 1, end - at)); at++) {
        int i = (int)(at - agents->blocked);
        if (meter->time - meter->step - gauges->blocked_time[i] > ONE_CONTACT && !gauges->jumped[i])
            note_collisions(&gauges->collisions[i / gauges->per_trial], 1, meter->time);
        gauges->blocked_time[i] = meter->time;
    }
}

/// One member of a group, across the trials.
typedef struct {
    const double *x, *y, *from_x, *from_y;
    const Gauges *gauges;
    double radius;
} Lanes;

LAW Pass pass_between(Lanes a, ptrdiff_t i, Lanes b, ptrdiff_t j)
{
    return (Pass){vec2((float)(b.from_x[j] - a.from_x[i]), (float)(b.from_y[j] - a.from_y[i])),
                  vec2((float)(b.x[j] - a.x[i]), (float)(b.y[j] - a.y[i]))};
}

LAW void pair_loop(const Meter *meter, Lanes a, ptrdiff_t a_stride, Lanes b, ptrdiff_t b_stride)
{
    enum { RUN = 64 };
    const float reach = (float)(a.radius + b.radius);
    for (int first = 0; first < meter->trials; first += RUN) {
        int count = MIN(RUN, meter->trials - first), hits[RUN], any = 0;
        EACH (k, count) {
            hits[k] = pass_collides(
                pass_between(a, (first + k) * a_stride, b, (first + k) * b_stride), reach);
            any |= hits[k];
        }
        for (int trial = first; any && trial < first + count; trial++) {
            if (!hits[trial - first])
                continue;
            Pass pass = pass_between(a, trial * a_stride, b, trial * b_stride);
            note_meeting(meter, &a.gauges->collisions[trial], &b.gauges->collisions[trial], pass,
                         reach);
        }
    }
}

WIDE static void gauge_pairs(const Meter *meter, const Lanes *members, int count)
{
    for (const Lanes *a = members; a < members + count; a++) {
        for (const Lanes *b = a + 1; b < members + count; b++) {
            if (a->gauges->per_trial == 1 && b->gauges->per_trial == 1)
                pair_loop(meter, *a, 1, *b, 1);
            else
                pair_loop(meter, *a, a->gauges->per_trial, *b, b->gauges->per_trial);
        }
    }
}

static void gauge_few(const Meter *meter, const World *world)
{
    Lanes members[FEW];
    int count = 0;
    for (int group = 0; group < meter->n_groups; group++) {
        const Agents *agents = world_agents(world, group);
        const Gauges *gauges = &meter->groups[group];
        double radius = world_scene(world)->groups[group].preset.body.radius;
        for (int i = 0; i < agents->per_trial; i++)
            members[count++] = (Lanes){agents->x + i,      agents->y + i, gauges->from_x + i,
                                       gauges->from_y + i, gauges,        radius};
    }
    gauge_pairs(meter, members, count);
}

void gauge_collisions(Meter *meter, const World *world)
{
    const Scene *scene = world_scene(world);
    for (int group = 0; scene_has_solids(scene) && group < meter->n_groups; group++)
        gauge_bumps(meter, &meter->groups[group], world_agents(world, group));
    if (scene_count_agents(scene) <= FEW)
        gauge_few(meter, world);
    else
        for (int trial = 0; trial < meter->trials; trial++)
            gauge_crowd(meter, world, trial);
}
