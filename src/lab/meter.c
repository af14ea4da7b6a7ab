// Making, feeding and reading a meter.
#include <string.h>

#include "lab/gauges.h"

enum { CACHE_LINE = 64 };

// Every long array starts on a cache line.
static size_t padded(int count)
{
    size_t multiple = count < 16 ? 2 : 16;
    return (MAX((size_t)count, 1) + multiple - 1) / multiple * multiple;
}

// Leaves the values unset.
static void allocate(Gauges *g, int trials)
{
    double **doubles[] = {&g->from_x,     &g->from_y,       &g->path_length, &g->rest_time,
                          &g->catch_time, &g->blocked_time, &g->goal_x,      &g->goal_y};
    float **floats[] = {&g->line_x,    &g->line_y,    &g->vx,        &g->vy,      &g->speed,
                        &g->top_speed, &g->overshoot, &g->curvature, &g->closest, &g->distance};
    size_t stride = padded(g->count);
    g->bytes = stride * (G_N_ELEMENTS(doubles) * sizeof(double) +
                         G_N_ELEMENTS(floats) * sizeof(float) + 2 * sizeof(int)) +
               trials * sizeof(Collisions);

    double *block = g_aligned_alloc(g->bytes / CACHE_LINE + 1, CACHE_LINE, CACHE_LINE);
    for (size_t i = 0; i < G_N_ELEMENTS(doubles); i++, block += stride)
        *doubles[i] = block;
    for (size_t i = 0; i < G_N_ELEMENTS(floats); i++, block += stride / 2)
        *floats[i] = (float *)block;
    g->jumped = (int *)block;
    g->nearest = g->jumped + stride;
    g->collisions = (Collisions *)(block + stride);
}

static void remember_places(const Gauges *gauges, const Agents *agents)
{
    memcpy(gauges->from_x, agents->x, agents->count * sizeof(double));
    memcpy(gauges->from_y, agents->y, agents->count * sizeof(double));
}

static Gauges gauges_new(const Agents *agents, int trials)
{
    Gauges gauges = {.count = agents->count, .per_trial = agents->per_trial};
    allocate(&gauges, trials);
    memset(gauges.from_x, 0, gauges.bytes);
    remember_places(&gauges, agents);
    for (int i = 0; i < gauges.count; i++) {
        gauges.rest_time[i] = gauges.catch_time[i] = gauges.goal_x[i] = INFINITY;
        gauges.closest[i] = gauges.distance[i] = INFINITY;
        gauges.blocked_time[i] = -INFINITY;
        gauges.nearest[i] = -1;
    }
    for (int trial = 0; trial < trials; trial++)
        gauges.collisions[trial].first_time = INFINITY;
    return gauges;
}

// The one group's passes are measured against its target's steps, and its collisions against all.
static bool is_involved(const Meter *meter, const World *world, int group)
{
    if (meter->only_group < 0 || group == meter->only_group || meter->wanted & COLLISION_METRICS)
        return true;
    const Group *groups = world_scene(world)->groups;
    const Preset *preset = &groups[meter->only_group].preset;
    int focus = preset_focus(preset);
    return focus >= 0 && preset->behaviors[focus].target.group == groups[group].name;
}

static void take_readings(Meter *meter, World *world, double step)
{
    meter->time = world_time(world);
    meter->step = step;
    for (int group = 0; group < meter->n_groups; group++)
        if (is_involved(meter, world, group))
            gauge_motion(meter, world, group);
    for (int group = 0; group < meter->n_groups; group++)
        if (meter->only_group < 0 || group == meter->only_group)
            gauge_targets(meter, world, group);
    if (step > 0 && meter->wanted & COLLISION_METRICS)
        gauge_collisions(meter, world);
    for (int group = 0; group < meter->n_groups; group++)
        remember_places(&meter->groups[group], world_agents(world, group));
}

static void start(Meter *meter, World *world)
{
    meter->n_groups = world_scene(world)->n_groups;
    meter->trials = world_trials(world);
    meter->groups = g_new(Gauges, meter->n_groups);
    for (int group = 0; group < meter->n_groups; group++)
        meter->groups[group] = gauges_new(world_agents(world, group), meter->trials);
    take_readings(meter, world, 0);
}

static void free_gauges(Meter *meter)
{
    for (int group = 0; group < meter->n_groups; group++)
        g_aligned_free(meter->groups[group].from_x);
    g_free(meter->groups);
}

Meter *meter_new_for_group(World *world, MetricMask wanted, int group)
{
    Meter *meter = g_new(Meter, 1);
    *meter = (Meter){wanted, group};
    start(meter, world);
    return meter;
}

Meter *meter_new(World *world, MetricMask wanted)
{
    return meter_new_for_group(world, wanted, -1);
}

Meter *meter_copy(const Meter *meter)
{
    Meter *copy = g_memdup2(meter, sizeof *meter);
    copy->hosts = copy->guests = (Grid){0};
    copy->groups = g_memdup2(meter->groups, meter->n_groups * sizeof(Gauges));
    for (int group = 0; group < meter->n_groups; group++) {
        allocate(&copy->groups[group], meter->trials);
        memcpy(copy->groups[group].from_x, meter->groups[group].from_x, meter->groups[group].bytes);
    }
    return copy;
}

void meter_free(Meter *meter)
{
    if (!meter)
        return;
    free_gauges(meter);
    grid_clear(&meter->hosts);
    grid_clear(&meter->guests);
    g_free(meter);
}

size_t meter_memory(const Meter *meter)
{
    size_t bytes = sizeof *meter;
    for (int group = 0; group < meter->n_groups; group++)
        bytes += sizeof(Gauges) + meter->groups[group].bytes + CACHE_LINE;
    return bytes;
}

static bool fits(const Meter *meter, const World *world)
{
    if (meter->n_groups != world_scene(world)->n_groups)
        return false;
    for (int group = 0; group < meter->n_groups; group++)
        if (meter->groups[group].count != world_agents(world, group)->count)
            return false;
    return true;
}

void meter_observe(Meter *meter, World *world)
{
    if (fits(meter, world)) {
        take_readings(meter, world, 1.0 / world_scene(world)->rate);
    } else {
        free_gauges(meter);
        start(meter, world);
    }
}

void meter_follow(Meter *meter, World *world, gint64 steps)
{
    for (gint64 step = 0; step < steps && !world_is_still(world); step++) {
        world_step(world, NULL);
        meter_observe(meter, world);
    }
}

Meter *meter_run(World *world, gint64 steps, MetricMask wanted)
{
    Meter *meter = meter_new(world, wanted);
    meter_follow(meter, world, steps);
    return meter;
}

static double reading(const Gauges *gauges, int i, Metric metric)
{
    switch (metric) {
    case METRIC_CATCH_TIME:
        return gauges->catch_time[i];
    case METRIC_CATCH_RATE:
        return isfinite(gauges->catch_time[i]);
    case METRIC_CLOSEST_APPROACH:
        return sqrt((double)gauges->closest[i]);
    case METRIC_FINAL_DISTANCE:
        return sqrt((double)gauges->distance[i]);
    case METRIC_OVERSHOOT:
        return gauges->overshoot[i];
    case METRIC_SETTLE_TIME:
        return gauges->rest_time[i];
    case METRIC_PATH_LENGTH:
        return gauges->path_length[i];
    case METRIC_TOP_SPEED:
        return gauges->top_speed[i];
    case METRIC_TURN_RADIUS:
        return 1 / sqrt((double)gauges->curvature[i]);
    default:
        return INFINITY;
    }
}

static double or_null(const Meter *meter, int group, Metric metric, double value)
{
    bool is_known = meter->wanted & meter->groups[group].applies & METRIC_BIT(metric);
    return is_known && isfinite(value) ? value : NAN;
}

double meter_agent_value(const Meter *meter, int group, int agent, Metric metric)
{
    return or_null(meter, group, metric, reading(&meter->groups[group], agent, metric));
}

double meter_value(const Meter *meter, int group, int trial, Metric metric)
{
    // A group may have been added since the last step.
    if (group >= meter->n_groups)
        return NAN;
    const Gauges *gauges = &meter->groups[group];
    if (metric == METRIC_COLLISIONS)
        return or_null(meter, group, metric, gauges->collisions[trial].count);
    if (metric == METRIC_COLLISION_TIME)
        return or_null(meter, group, metric, gauges->collisions[trial].first_time);

    bool takes_least = metric == METRIC_CATCH_TIME || metric == METRIC_CLOSEST_APPROACH ||
                       metric == METRIC_TURN_RADIUS;
    double value = NAN;
    for (int i = trial * gauges->per_trial; i < (trial + 1) * gauges->per_trial; i++)
        value = (takes_least ? fmin : fmax)(value, reading(gauges, i, metric));
    return or_null(meter, group, metric, value);
}
