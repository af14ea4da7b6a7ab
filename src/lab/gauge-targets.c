// What is measured against a target: distances, the catch and overshoot.
#include "lab/gauges.h"

static const MetricMask OF_CATCH = METRIC_BIT(METRIC_CATCH_TIME) | METRIC_BIT(METRIC_CATCH_RATE);
static const MetricMask OF_DISTANCE =
    METRIC_BIT(METRIC_CLOSEST_APPROACH) | METRIC_BIT(METRIC_FINAL_DISTANCE);

/// A block of agents and what each is measured against.
typedef struct {
    int first, count;
    const double *x, *y, *from_x, *from_y; ///< Of the targets.
    double copies[4][BLOCK];
} Sighting;

static void use_copies(Sighting *sighting)
{
    sighting->x = sighting->copies[0];
    sighting->y = sighting->copies[1];
    sighting->from_x = sighting->copies[2];
    sighting->from_y = sighting->copies[3];
}

WIDE static void sight_one(Sighting *sighting, Point at, Point from)
{
    const int count = sighting->count;
    EACH (i, count) {
        sighting->copies[0][i] = at.x;
        sighting->copies[1][i] = at.y;
        sighting->copies[2][i] = from.x;
        sighting->copies[3][i] = from.y;
    }
    use_copies(sighting);
}

static void sight_listed(Sighting *sighting, const Agents *targets, const Gauges *past,
                         const int *listed)
{
    for (int i = 0; i < sighting->count; i++) {
        sighting->copies[0][i] = targets->x[listed[i]];
        sighting->copies[1][i] = targets->y[listed[i]];
        sighting->copies[2][i] = past->from_x[listed[i]];
        sighting->copies[3][i] = past->from_y[listed[i]];
    }
    use_copies(sighting);
}

// Returns the target's group, or -1 for a point. `nearest` is filled only for a choice of targets.
static int sight(Sighting *sighting, const Meter *meter, World *world, int group,
                 const Target *target, int *nearest)
{
    if (target->kind == TARGET_POINT) {
        sight_one(sighting, target->point, target->point);
        return -1;
    }
    int other = scene_find_group(world_scene(world), target->group), first = sighting->first;
    const Agents *targets = world_agents(world, other);
    const Gauges *past = &meter->groups[other];
    if (targets->per_trial == 1 && meter->groups[group].per_trial == 1) {
        sighting->x = targets->x + first;
        sighting->y = targets->y + first;
        sighting->from_x = past->from_x + first;
        sighting->from_y = past->from_y + first;
    } else if (targets->count == 1) {
        sight_one(sighting, (Point){*targets->x, *targets->y},
                  (Point){*past->from_x, *past->from_y});
    } else {
        world_find_nearest(world, group, first, sighting->count, other, nearest);
        sight_listed(sighting, targets, past, nearest);
    }
    return other;
}

WIDE static void gauge_distances(const Meter *meter, const Gauges *gauges, const Agents *moved,
                                 const Sighting *sighting, float reach)
{
    const int first = sighting->first, count = sighting->count;
    const double *x = moved->x + first, *y = moved->y + first;
    const double *from_x = gauges->from_x + first, *from_y = gauges->from_y + first;
    const double *to_x = sighting->x, *to_y = sighting->y;
    const double *was_x = sighting->from_x, *was_y = sighting->from_y;
    float *closest = gauges->closest + first, *distance = gauges->distance + first;
#define PASS(i)                                                                 \
    ((Pass){vec2((float)(was_x[i] - from_x[i]), (float)(was_y[i] - from_y[i])), \
            vec2((float)(to_x[i] - x[i]), (float)(to_y[i] - y[i]))})

    int catches[BLOCK], any = 0;
    EACH (i, count) {
        Pass pass = PASS(i);
        float nearest = pass_closest(pass);
        catches[i] = (nearest <= reach * reach) & (closest[i] > reach * reach);
        any |= catches[i];
        closest[i] = least(closest[i], nearest);
        distance[i] = dot(pass.to, pass.to);
    }
    double *catch_time = gauges->catch_time + first;
    for (int i = 0; any && i < count; i++)
        if (catches[i])
            catch_time[i] = fmin(catch_time[i], pass_touch_time(meter, PASS(i), reach));
#undef PASS
}

// The line to the goal is drawn afresh when the agent jumps or the goal strays by its radius.
// Otherwise, to drag the goal behind the agent would count against it.
WIDE static void gauge_overshoot(const Gauges *gauges, const Agents *moved,
                                 const Sighting *sighting, float radius)
{
    const Gauges g = *gauges;
    const Agents agents = *moved;
    const int first = sighting->first, count = sighting->count;
    const double *goal_x = sighting->x, *goal_y = sighting->y;
    EACH (k, count) {
        int i = first + k;
        double x = goal_x[k], y = goal_y[k], old_x = g.goal_x[i], old_y = g.goal_y[i];
        Vec2 to_goal = vec2((float)(x - agents.x[i]), (float)(y - agents.y[i]));
        Vec2 strayed = vec2((float)(x - old_x), (float)(y - old_y));
        bool is_new = (dot(strayed, strayed) > radius * radius) | (g.jumped[i] != 0);
        Vec2 line = pick(is_new, unit(to_goal), vec2(g.line_x[i], g.line_y[i]));
        g.goal_x[i] = is_new ? x : old_x;
        g.goal_y[i] = is_new ? y : old_y;
        g.line_x[i] = line.x;
        g.line_y[i] = line.y;
        g.overshoot[i] = most(-dot(to_goal, line), g.overshoot[i]);
    }
}

// The target that was nearest when the step began may have been passed during it.
static void gauge_former_targets(const Meter *meter, const World *world, int group, int other,
                                 const Sighting *present, const int *nearest, float reach)
{
    const Gauges *gauges = &meter->groups[group], *past = &meter->groups[other];
    int *known = gauges->nearest + present->first, former[BLOCK];
    bool has_changed = false;
    for (int i = 0; i < present->count; i++) {
        bool is_valid = known[i] >= 0 && known[i] < past->count &&
                        (group != other || known[i] != present->first + i);
        former[i] = is_valid ? known[i] : nearest[i];
        has_changed |= former[i] != nearest[i];
        known[i] = nearest[i];
    }
    if (!has_changed)
        return;
    Sighting sighting;
    sighting.first = present->first;
    sighting.count = present->count;
    sight_listed(&sighting, world_agents(world, other), past, former);
    gauge_distances(meter, gauges, world_agents(world, group), &sighting, reach);
}

static void gauge_focus(const Meter *meter, World *world, int group, Sighting *sighting)
{
    const Group *groups = world_scene(world)->groups;
    const Preset *preset = &groups[group].preset;
    int nearest[BLOCK];
    int other = sight(sighting, meter, world, group,
                      &preset->behaviors[preset_focus(preset)].target, nearest);
    float reach = (float)(preset->body.radius + (other < 0 ? 0 : groups[other].preset.body.radius));
    if (other >= 0 && groups[other].count > 1)
        gauge_former_targets(meter, world, group, other, sighting, nearest, reach);
    gauge_distances(meter, &meter->groups[group], world_agents(world, group), sighting, reach);
}

static MetricMask applicable(const Scene *scene, int group)
{
    MetricMask lacking =
        (metric_applies(scene, group, METRIC_CATCH_TIME) ? 0 : OF_CATCH) |
        (metric_applies(scene, group, METRIC_CLOSEST_APPROACH) ? 0 : OF_DISTANCE) |
        (metric_applies(scene, group, METRIC_OVERSHOOT) ? 0 : METRIC_BIT(METRIC_OVERSHOOT));
    return ALL_METRICS & ~lacking;
}

void gauge_targets(Meter *meter, World *world, int group)
{
    const Preset *preset = &world_scene(world)->groups[group].preset;
    Gauges *gauges = &meter->groups[group];
    gauges->applies = applicable(world_scene(world), group);
    MetricMask wanted = meter->wanted & gauges->applies;

    Sighting sighting;
    int nearest[BLOCK];
    for (sighting.first = 0; sighting.first < gauges->count; sighting.first += BLOCK) {
        sighting.count = MIN(BLOCK, gauges->count - sighting.first);
        if (wanted & (OF_CATCH | OF_DISTANCE))
            gauge_focus(meter, world, group, &sighting);
        if (wanted & METRIC_BIT(METRIC_OVERSHOOT)) {
            sight(&sighting, meter, world, group, &preset->behaviors[preset_arrival(preset)].target,
                  nearest);
            gauge_overshoot(gauges, world_agents(world, group), &sighting,
                            (float)preset->body.radius);
        }
    }
}
