#include "lab/findings/probe.h"

#include "lab/cost.h"
#include "sim/explain.h"

enum { MOST_STEPS = 40000 };

// "Never" is judged on a run this many times as long as the deadline.
static const double PATIENCE = 3;

// Seconds.
static const double SHORTEST_DEADLINE = 10;

// Seconds of work: to watch an agent through a step, and to index an obstacle.
static const double WATCHING_COST = 300e-9, OBSTACLE_COST = 10e-6;

static const Behavior *find_lead(const Preset *preset)
{
    int chase = preset_chase(preset), focus = preset_focus(preset);
    for (int i = 0; chase < 0 && i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if (behavior->enabled && behavior->type == BEHAVIOR_FOLLOW_PATH && behavior->path)
            return behavior;
    }
    return focus < 0 ? NULL : &preset->behaviors[focus];
}

static int target_group(const Probe *probe)
{
    bool has_group = probe->lead && probe->lead->target.kind == TARGET_GROUP;
    return has_group ? scene_find_group(probe->scene, probe->lead->target.group) : -1;
}

static bool has_behaviors_on(const Preset *preset)
{
    for (int i = 0; i < preset->n_behaviors; i++)
        if (preset->behaviors[i].enabled)
            return true;
    return false;
}

// Other leads make for a place that they work out: a slot, a hiding place, a point on a path.
static bool goal_is_target(const Probe *probe)
{
    return probe->is_chase || probe_leads_with(probe, BEHAVIOR_EVADE) ||
           probe_leads_with(probe, BEHAVIOR_FLEE);
}

static void describe(Probe *probe)
{
    const Scene *scene = probe->scene;
    const Preset *preset = probe->preset = &scene->groups[probe->group].preset;
    const Body *body = probe->body = &preset->body;
    probe->meter = quantity_scale(QUANTITY_LENGTH, scene->units);
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled)
            probe->top_speed =
                fmax(probe->top_speed, fmin(behavior_speed(b, body), body->max_speed));

    probe->lead = find_lead(preset);
    if (probe->lead && probe->lead->type != BEHAVIOR_FOLLOW_PATH &&
        !metric_applies(scene, probe->group, METRIC_CLOSEST_APPROACH))
        probe->lead = NULL;
    probe->is_chase = probe->lead && preset_chase(preset) >= 0;
    if (probe->lead)
        probe->speed =
            fmin(behavior_speed(probe->lead, body) * fmin(probe->lead->weight, 1), body->max_speed);

    int other = goal_is_target(probe) ? target_group(probe) : -1;
    probe->reach = body->radius + (other < 0 ? 0 : scene->groups[other].preset.body.radius);
    probe->has_fixed_goal =
        probe->is_chase && (other < 0 || !has_behaviors_on(&scene->groups[other].preset));
}

static Vec2 as_vec2(Point point)
{
    return vec2((float)point.x, (float)point.y);
}

static Vec2 pull_of(const Contribution *contribution)
{
    return scale(as_vec2(contribution->desired), contribution->share);
}

// Neighbors and obstacles are meant to push back, so they are nobody's opponent.
static void note_pulls(Sample *sample, const Preset *preset, const Contribution *contributions)
{
    float pulls[MAX_BEHAVIORS], hardest = 0, most_against = 0;
    sample->strongest = sample->opponent = -1;
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        bool avoids = behavior->type == BEHAVIOR_AVOID_OBSTACLES;
        sample->avoiding += avoids ? contributions[i].share : 0;
        pulls[i] =
            avoids || behavior_watches_neighbors(behavior) ? 0 : length(pull_of(&contributions[i]));
        sample->effort += pulls[i];
        if (pulls[i] > hardest) {
            hardest = pulls[i];
            sample->strongest = (gint8)i;
        }
    }
    for (int i = 0; hardest > 0 && i < preset->n_behaviors; i++) {
        float against =
            -dot(pull_of(&contributions[i]), pull_of(&contributions[sample->strongest]));
        if (pulls[i] > 0 && against > most_against) {
            most_against = against;
            sample->opponent = (gint8)i;
        }
    }
}

static void note_goal(Sample *sample, const Probe *probe, World *world, int agent,
                      const Contribution *contributions)
{
    int lead = (int)(probe->lead - probe->preset->behaviors), other = target_group(probe);
    const Contribution *contribution = &contributions[lead];
    sample->share = contribution->share;
    sample->wanted = length(as_vec2(contribution->desired));
    sample->to_goal = sample->to_aim =
        contribution->has_aim ? offset_to(contribution->aim, sample->at) : vec2(0, 0);
    if (other >= 0) {
        int nearest;
        world_find_nearest(world, probe->group, agent, 1, other, &nearest);
        const Agents *targets = world_agents(world, other);
        sample->goal_velocity = vec2(targets->vx[nearest], targets->vy[nearest]);
        if (goal_is_target(probe))
            sample->to_goal =
                offset_to((Point){targets->x[nearest], targets->y[nearest]}, sample->at);
    } else if (probe->lead->target.kind == TARGET_POINT && goal_is_target(probe)) {
        const Scene *scene = world_scene(world);
        Point goal = scene->groups[probe->group].preset.behaviors[lead].target.point;
        sample->to_goal = offset_to(goal, sample->at);
        if (scene->take && world_steps(world) > 0) {
            Vec2 moved =
                add(offset_to(sample->at, sample[-1].at), sub(sample->to_goal, sample[-1].to_goal));
            sample->goal_velocity = scale(moved, (float)scene->rate);
        }
    }
}

static void take_samples(Probe *probe, World *world, const Meter *meter, gint64 step, gint64 room)
{
    int listed[MAX_TRACKS];
    Decision decisions[MAX_TRACKS];
    Contribution contributions[MAX_TRACKS * MAX_BEHAVIORS];
    for (int i = 0; i < probe->n_tracks; i++)
        listed[i] = probe->tracks[i].agent;
    world_explain(world, probe->group, listed, probe->n_tracks, decisions, contributions);

    const Agents *agents = world_agents(world, probe->group);
    for (int i = 0; i < probe->n_tracks; i++) {
        Track *track = &probe->tracks[i];
        int agent = track->agent;
        Sample *sample = &probe->samples[i * room + step];
        *sample = (Sample){
            .time = (double)step / probe->scene->rate,
            .at = {agents->x[agent], agents->y[agent]},
            .velocity = {agents->vx[agent], agents->vy[agent]},
            .overshoot = (float)meter_agent_value(meter, probe->group, agent, METRIC_OVERSHOOT),
            .is_blocked = agents->blocked[agent],
        };
        const Contribution *own = contributions + (ptrdiff_t)i * probe->preset->n_behaviors;
        note_pulls(sample, probe->preset, own);
        if (probe->lead)
            note_goal(sample, probe, world, agent, own);
        if (!track->has_caught && goal_is_target(probe) &&
            meter_agent_value(meter, probe->group, agent, METRIC_CLOSEST_APPROACH) <=
                probe->reach * (1 + 1e-6)) {
            track->has_caught = true;
            track->hunt.end = sample + 1;
        }
    }
}

static bool spend(Allowance *allowance, const Scene *scene, gint64 steps, int tracks)
{
    allowance->left -= (double)steps * (step_cost(scene) + (tracks + 1) * WATCHING_COST) +
                       scene->n_obstacles * OBSTACLE_COST;
    return allowance->left >= 0 && !g_cancellable_is_cancelled(allowance->cancellable);
}

// A take is what its player meant to show, so the run ends with it.
static double run_seconds(const Probe *probe)
{
    return probe->scene->take ? probe->deadline : PATIENCE * probe->deadline;
}

static void read_meter(const Meter *meter, int group, double values[N_RUN_METRICS])
{
    for (Metric metric = 0; metric < N_RUN_METRICS; metric++)
        values[metric] = meter_value(meter, group, 0, metric);
}

static void run(Probe *probe, gint64 steps)
{
    gint64 room = steps + 1, step = 0;
    int count = probe->scene->groups[probe->group].count;
    probe->samples = g_new(Sample, probe->n_tracks * room);
    for (int i = 0; i < probe->n_tracks; i++) {
        Span all = {probe->samples + i * room, probe->samples + (i + 1) * room};
        probe->tracks[i] = (Track){i * count / probe->n_tracks, all, all};
    }
    g_autoptr(World) world = world_new(probe->scene);
    g_autoptr(Meter) meter =
        meter_new_for_group(world, ALL_METRICS & ~COLLISION_METRICS, probe->group);
    take_samples(probe, world, meter, step, room);
    while (++step < room && !world_is_still(world)) {
        world_step(world, NULL);
        meter_observe(meter, world);
        take_samples(probe, world, meter, step, room);
    }
    for (; step < room; step++) {
        for (Sample *sample = probe->samples + step;
             sample < probe->samples + probe->n_tracks * room; sample += room) {
            *sample = sample[-1];
            sample->time = (double)step / probe->scene->rate;
        }
    }
    read_meter(meter, probe->group, probe->values);
}

Probe *probe_new(Scene *scene, int group, double seconds, Allowance *allowance)
{
    g_autoptr(Probe) probe = g_new(Probe, 1);
    *probe = (Probe){scene, group, .allowance = allowance};
    describe(probe);
    const Take *take = scene->take;
    probe->deadline =
        fmin(take ? (double)take->n_steps / take->rate : fmax(seconds, SHORTEST_DEADLINE),
             MOST_STEPS / PATIENCE / MAX(scene->rate, 144));
    probe->n_tracks = MIN(scene->groups[group].count, MAX_TRACKS);
    gint64 steps = llround(run_seconds(probe) * scene->rate);
    if (!spend(allowance, scene, steps, probe->n_tracks))
        return NULL;
    run(probe, steps);
    return g_steal_pointer(&probe);
}

void probe_free(Probe *probe)
{
    if (!probe)
        return;
    scene_free(probe->scene);
    g_free(probe->samples);
    g_free(probe);
}

bool probe_at_rate(const Probe *probe, int rate, double values[N_RUN_METRICS])
{
    gint64 steps = llround(run_seconds(probe) * rate);
    if (!spend(probe->allowance, probe->scene, steps, 0))
        return false;
    g_autoptr(Scene) scene = scene_copy(probe->scene);
    scene->rate = rate;
    g_autoptr(World) world = world_new(scene);
    // Among many, the first collision is a matter of luck.
    MetricMask wanted =
        scene_count_agents(scene) > MAX_TRACKS ? ALL_METRICS & ~COLLISION_METRICS : ALL_METRICS;
    g_autoptr(Meter) meter = meter_new_for_group(world, wanted, probe->group);
    meter_follow(meter, world, steps);
    read_meter(meter, probe->group, values);
    return true;
}

bool probe_leads_with(const Probe *probe, BehaviorType type)
{
    return probe->lead && probe->lead->type == type;
}

const Behavior *probe_behavior(const Probe *probe, BehaviorType type)
{
    for (int i = 0; i < probe->preset->n_behaviors; i++)
        if (probe->preset->behaviors[i].type == type)
            return &probe->preset->behaviors[i];
    return NULL;
}
