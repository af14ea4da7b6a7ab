#include "draw/sight.h"

#include "laws/point.h"
#include "sim/explain.h"

enum { RAYS_PER_TURN = 120, FINEST_SPLIT = 32 };

static const double TOLERANCE = 0.002; // Of the range.

double sight_range(const Preset *preset, int state)
{
    double range = 0;
    for (int b = 0; b < preset->n_behaviors; b++)
        if (behavior_acts_in(&preset->behaviors[b], state))
            range = fmax(range, preset->behaviors[b].sight_radius);
    for (const Exit *way = preset->exits; way < preset->exits + preset->n_exits; way++)
        if (way->state == state && (way->when == WHEN_SEES || way->when == WHEN_LOST))
            range = fmax(range, way->distance);
    return range;
}

typedef struct {
    const World *world;
    Point at, facing;
    double range;
} Eye;

static Point look(const Eye *eye, double angle)
{
    return world_cast_ray(
        eye->world, eye->at,
        point_in_frame(eye->at, eye->facing, eye->range * cos(angle), eye->range * sin(angle)));
}

// Rays lie closer where the one between two shows that a corner is there.
GArray *sight_outline(const World *world, int group, int agent, double range)
{
    const Agents *agents = world_agents(world, group);
    Eye eye = {
        world, {agents->x[agent], agents->y[agent]}, world_facing(world, group, agent), range};
    double turns = world_scene(world)->groups[group].preset.body.view_angle / 360;
    int parts = FINEST_SPLIT * (int)ceil(RAYS_PER_TURN * turns);
    double first = -G_PI * turns, part = 2 * G_PI * turns / MAX(parts, 1);
    GArray *outline = g_array_new(false, false, sizeof(Point));
    Point last = look(&eye, first);
    g_array_append_val(outline, last);
    for (int done = 0; done < parts;) {
        int stride = done % FINEST_SPLIT ? done & -done : FINEST_SPLIT;
        Point next = look(&eye, first + (done + stride) * part);
        for (; stride > 1; stride /= 2) {
            Point middle = look(&eye, first + (done + stride / 2.0) * part);
            double jump = fabs(point_distance(last, eye.at) - point_distance(next, eye.at));
            if (point_distance(segment_nearest(last, next, middle), middle) < TOLERANCE * range &&
                jump < 0.1 * range)
                break;
            next = middle;
        }
        g_array_append_val(outline, next);
        last = next;
        done += stride;
    }
    return outline;
}
