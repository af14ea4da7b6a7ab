// Making, feeding and reading a meter.
#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "lab/meter-state.h"

enum { CACHE_LINE = 64 };

// Every long array starts on a cache line.
static size_t padded(int count)
{
    size_t multiple = count < 16 ? 2 : 16;
    return (MAX((size_t)count, 1) + multiple - 1) / multiple * multiple;
}

// Leaves the values unset.
static void allocate(GroupMeter *g, int trials)
{
    double **doubles[] = {&g->from_x,       &g->from_y,     &g->path_length,
                          &g->rest_time,    &g->catch_time, &g->distance_sum,
                          &g->contact_time, &g->goal_x,     &g->goal_y};
    float **floats[] = {&g->line_x, &g->line_y,    &g->vx,        &g->vy,
                        &g->speed,  &g->top_speed, &g->overshoot, &g->to_x,
                        &g->to_y,   &g->curvature, &g->closest};
    size_t stride = padded(g->count);
    g->bytes =
        stride * (G_N_ELEMENTS(doubles) * sizeof(double) + G_N_ELEMENTS(floats) * sizeof(float) +
                  3 * sizeof(int)) +
        trials * (sizeof(Contacts) + sizeof(double) + sizeof(float) + g->n_states * sizeof(gint64));

    double *block = g_aligned_alloc(g->bytes / CACHE_LINE + 1, CACHE_LINE, CACHE_LINE);
    for (size_t i = 0; i < G_N_ELEMENTS(doubles); i++, block += stride)
        *doubles[i] = block;
    for (size_t i = 0; i < G_N_ELEMENTS(floats); i++, block += stride / 2)
        *floats[i] = (float *)block;
    g->jumped = (int *)block;
    g->nearest = g->jumped + stride;
    g->state = g->nearest + stride;
    g->contacts = (Contacts *)(g->state + stride);
    g->notice_time = (double *)(g->contacts + trials);
    g->state_steps = (gint64 *)(g->notice_time + trials);
    g->overlap = (float *)(g->state_steps + (size_t)trials * g->n_states);
}

static void remember_places(const GroupMeter *kept, const Agents *agents)
{
    memcpy(kept->from_x, agents->x, agents->count * sizeof(double));
    memcpy(kept->from_y, agents->y, agents->count * sizeof(double));
}

static GroupMeter group_meter_new(const Agents *agents, int n_states, int trials)
{
    GroupMeter kept = {
        .count = agents->count, .per_trial = agents->per_trial, .n_states = n_states};
    allocate(&kept, trials);
    memset(kept.from_x, 0, kept.bytes);
    remember_places(&kept, agents);
    for (int i = 0; i < kept.count; i++) {
        kept.rest_time[i] = kept.goal_x[i] = INFINITY;
        kept.contact_time[i] = -INFINITY;
    }
    for (int trial = 0; trial < trials; trial++) {
        kept.contacts[trial] = (Contacts){0, INFINITY, INFINITY};
        kept.notice_time[trial] = INFINITY;
    }
    return kept;
}

// A lone group's distances are measured against its target's steps, and its collisions against all.
static void measure_motions(Meter *meter, const World *world)
{
    const Scene *scene = world_scene(world);
    bool needs_all = meter->only_group < 0 || meter->wanted & COLLISION_METRICS;
    const Target *target =
        needs_all ? NULL : metric_target(scene, meter->only_group, METRIC_FINAL_DISTANCE);
    const char *other = target && target->kind == TARGET_GROUP ? target->group : NULL;
    for (int group = 0; group < meter->n_groups; group++)
        if (needs_all || group == meter->only_group || scene->groups[group].name == other)
            measure_motion(meter, world, group);
}

static void take_readings(Meter *meter, World *world, double step)
{
    meter->time = world_time(world);
    meter->step = step;
    meter->rate = world_scene(world)->rate;
    measure_motions(meter, world);
    for (int group = 0; group < meter->n_groups; group++) {
        if (meter->only_group < 0 || group == meter->only_group) {
            meter->groups[group].applies = metrics_that_apply(world_scene(world), group);
            measure_targets(meter, world, group);
            measure_states(meter, world, group);
        }
    }
    if (meter->wanted & COLLISION_METRICS)
        measure_collisions(meter, world);
    for (int group = 0; group < meter->n_groups; group++)
        remember_places(&meter->groups[group], world_agents(world, group));
}

static void start(Meter *meter, World *world)
{
    meter->n_groups = world_scene(world)->n_groups;
    meter->trials = world_trials(world);
    meter->groups = g_new(GroupMeter, meter->n_groups);
    for (int group = 0; group < meter->n_groups; group++)
        meter->groups[group] =
            group_meter_new(world_agents(world, group),
                            world_scene(world)->groups[group].preset.n_states, meter->trials);
    take_readings(meter, world, 0);
}

static void free_groups(Meter *meter)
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
    memset(&copy->scratch, 0, sizeof copy->scratch);
    copy->groups = g_memdup2(meter->groups, meter->n_groups * sizeof(GroupMeter));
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
    free_groups(meter);
    grid_clear(&meter->scratch.widest);
    grid_clear(&meter->scratch.others);
    g_free(meter->scratch.images.x);
    g_free(meter);
}

size_t meter_memory(const Meter *meter)
{
    size_t bytes = sizeof *meter;
    for (int group = 0; group < meter->n_groups; group++)
        bytes += sizeof(GroupMeter) + meter->groups[group].bytes + CACHE_LINE;
    return bytes;
}

static bool fits(const Meter *meter, const World *world)
{
    if (meter->n_groups != world_scene(world)->n_groups)
        return false;
    for (int group = 0; group < meter->n_groups; group++)
        if (meter->groups[group].count != world_agents(world, group)->count ||
            meter->groups[group].n_states != world_scene(world)->groups[group].preset.n_states)
            return false;
    return true;
}

void meter_observe(Meter *meter, World *world)
{
    if (fits(meter, world)) {
        take_readings(meter, world, 1.0 / world_scene(world)->rate);
    } else {
        free_groups(meter);
        start(meter, world);
    }
}

void meter_skip(Meter *meter, gint64 steps)
{
    for (int group = 0; group < meter->n_groups; group++) {
        GroupMeter *kept = &meter->groups[group];
        kept->distances += steps;
        for (int i = 0; steps > 0 && i < kept->count; i++) {
            kept->distance_sum[i] += (double)steps * length(vec2(kept->to_x[i], kept->to_y[i]));
            if (kept->n_states > 0)
                kept->state_steps[i / kept->per_trial * kept->n_states + kept->state[i]] += steps;
        }
    }
}

void meter_follow(Meter *meter, World *world, gint64 steps)
{
    for (; steps > 0 && !world_is_still(world); steps--) {
        world_step(world, NULL);
        meter_observe(meter, world);
    }
    meter_skip(meter, steps);
}

Meter *meter_run(World *world, gint64 steps, MetricMask wanted)
{
    Meter *meter = meter_new(world, wanted);
    meter_follow(meter, world, steps);
    return meter;
}

static double reading(const GroupMeter *kept, int i, Metric metric)
{
    switch (metric) {
    case METRIC_CATCH_TIME:
        return kept->catch_time[i];
    case METRIC_CATCH_RATE:
        return isfinite(kept->catch_time[i]);
    case METRIC_CLOSEST_APPROACH:
        return sqrt((double)kept->closest[i]);
    case METRIC_FINAL_DISTANCE:
        return hypot((double)kept->to_x[i], (double)kept->to_y[i]);
    case METRIC_MEAN_DISTANCE:
        // As a float, it is the same however the sum was split.
        return (float)(kept->distance_sum[i] / (double)kept->distances);
    case METRIC_OVERSHOOT:
        return kept->overshoot[i];
    case METRIC_SETTLE_TIME:
        return kept->rest_time[i];
    case METRIC_PATH_LENGTH:
        return kept->path_length[i];
    case METRIC_TOP_SPEED:
        return kept->top_speed[i];
    case METRIC_TURN_RADIUS:
        return 1 / sqrt((double)kept->curvature[i]);
    default:
        return INFINITY;
    }
}

static bool is_taken(const Meter *meter, int group, Metric metric)
{
    return meter->wanted & meter->groups[group].applies & METRIC_BIT(metric);
}

static double finite_or_null(double value)
{
    return isfinite(value) ? value : NAN;
}

double meter_agent_value(const Meter *meter, int group, int agent, Metric metric)
{
    if (!is_taken(meter, group, metric))
        return NAN;
    return finite_or_null(reading(&meter->groups[group], agent, metric));
}

const char *meter_why_null(const Meter *meter, int group, int trial, Metric metric)
{
    if (group >= meter->n_groups || !(METRIC_BIT(metric) & COLLISION_METRICS))
        return NULL;
    const Contacts *contacts = &meter->groups[group].contacts[trial];
    bool is_exact = isinf(contacts->gap_time) ||
                    (metric == METRIC_COLLISION_TIME && contacts->first_time <= contacts->gap_time);
    return is_exact ? NULL : _("too many in one pile to count");
}

static int compare_angles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double widest_gap(const GroupMeter *kept, int trial)
{
    int count = kept->per_trial;
    g_autofree double *angles = g_new(double, count);
    for (int i = 0; i < count; i++)
        angles[i] =
            atan2((double)kept->to_y[trial * count + i], (double)kept->to_x[trial * count + i]);
    qsort(angles, count, sizeof *angles, compare_angles);
    double widest = angles[0] + 2 * G_PI - angles[count - 1];
    for (int i = 1; i < count; i++)
        widest = fmax(widest, angles[i] - angles[i - 1]);
    return widest * 180 / G_PI;
}

static double over_group(const Meter *meter, const GroupMeter *kept, int trial, Metric metric)
{
    if (METRIC_BIT(metric) & STATE_METRICS)
        return (double)kept->state_steps[trial * kept->n_states + (int)metric - METRIC_STATE_TIME] /
               kept->per_trial / meter->rate;
    if (metric == METRIC_NOTICE_TIME)
        return kept->notice_time[trial];
    if (metric == METRIC_RING_GAP)
        return widest_gap(kept, trial);
    const Contacts *contacts = &kept->contacts[trial];
    if (METRIC_BIT(metric) & COLLISION_METRICS)
        return metric == METRIC_COLLISIONS ? contacts->count
               : metric == METRIC_OVERLAP  ? kept->overlap[trial]
                                           : contacts->first_time;
    bool takes_least = metric == METRIC_CATCH_TIME || metric == METRIC_CLOSEST_APPROACH ||
                       metric == METRIC_TURN_RADIUS;
    double value = NAN, sum = 0;
    for (int i = trial * kept->per_trial; i < (trial + 1) * kept->per_trial; i++) {
        double own = reading(kept, i, metric);
        value = (takes_least ? fmin : fmax)(value, own);
        sum += own;
    }
    return metric == METRIC_MEAN_DISTANCE ? sum / kept->per_trial : value;
}

double meter_value(const Meter *meter, int group, int trial, Metric metric)
{
    // A group may have been added since the last step.
    if (group >= meter->n_groups || !is_taken(meter, group, metric))
        return NAN;
    if (meter_why_null(meter, group, trial, metric))
        return unknown_value();
    return finite_or_null(over_group(meter, &meter->groups[group], trial, metric));
}
