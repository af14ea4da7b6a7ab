#include "lab/reading.h"

#include <math.h>

#include "lab/metrics.h"
#include "lab/wrap.h"

static double distance_to_target(World *world, int group, int agent)
{
    const Scene *scene = world_scene(world);
    const Target *measured = metric_target(scene, group, METRIC_FINAL_DISTANCE);
    if (!measured)
        return NAN;
    Target target = *measured;
    if (target.kind == TARGET_HOME && !world_home(world, group, agent, &target.point))
        return NAN;
    if (target.kind == TARGET_GROUP) {
        int other = scene_find_group(scene, target.group), nearest;
        world_find_nearest(world, group, agent, 1, other, &nearest);
        const Agents *targets = world_agents(world, other);
        target.point = (Point){targets->x[nearest], targets->y[nearest]};
    }
    const Agents *agents = world_agents(world, group);
    return point_length(
        way_to_target(scene, &target, target.point, (Point){agents->x[agent], agents->y[agent]}));
}

Reading reading_of(World *world, int group, int agent)
{
    const Scene *scene = world_scene(world);
    if (group < 0 || group >= scene->n_groups || agent >= scene->groups[group].count)
        return NO_READING;
    const Agents *agents = world_agents(world, group);
    const Body *body = &scene->groups[group].preset.body;
    const int *states = world_states(world, group);
    return (Reading){agents->vx[agent],
                     agents->vy[agent],
                     (float)distance_to_target(world, group, agent),
                     (float)body->max_speed,
                     (float)body->max_acceleration,
                     agents->blocked[agent],
                     (gint8)(states ? states[agent] : -1)};
}

double trace_acceleration(const Trace *trace, int index)
{
    const Reading *now = &trace->readings[index];
    if (index == 0 || now->is_blocked)
        return NAN;
    return hypot((double)now->vx - now[-1].vx, (double)now->vy - now[-1].vy) * trace->rate;
}
