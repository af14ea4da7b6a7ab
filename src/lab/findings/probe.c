#include "lab/findings/probe.h"

#include "lab/cost.h"
#include "lab/wrap.h"
#include "scene/tile-size.h"
#include "sim/explain.h"

enum { MOST_STEPS = 40000 };

// "Never" is judged on a run this many times as long as the deadline.
static const double PATIENCE = 3;

static const MetricMask JUDGED_METRICS =
    METRIC_BIT(METRIC_CATCH_TIME) | METRIC_BIT(METRIC_OVERSHOOT) | METRIC_BIT(METRIC_SETTLE_TIME) |
    METRIC_BIT(METRIC_TOP_SPEED);

// Seconds.
static const double SHORTEST_DEADLINE = 10;

// Seconds of work: to watch an agent through a step, and to measure its distance to another.
static const double WATCHING_COST = 300e-9, SPACING_COST = 1e-9;

const Behavior *preset_behavior(const Preset *preset, unsigned roles)
{
    const Behavior *found = NULL;
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (behavior_has_role(b, roles) && (!found || (b->enabled && !found->enabled)))
            found = b;
    return found;
}

bool preset_does(const Preset *preset, unsigned roles)
{
    const Behavior *behavior = preset_behavior(preset, roles);
    return behavior && behavior->enabled;
}

bool probe_main_is(const Probe *probe, unsigned roles)
{
    return probe->main && (behavior_info(probe->main->type)->roles & roles) == roles;
}

bool same_target(const Target *a, const Target *b)
{
    return setting_equal(&(Setting){.kind = SETTING_TARGET}, a, b);
}

// A patrol has no target, but says more about a group than what it flees from.
static const Behavior *find_main(const Scene *scene, int group)
{
    const Preset *preset = &scene->groups[group].preset;
    int index = group_main_behavior(scene, group);
    const Behavior *main = index < 0 ? NULL : &preset->behaviors[index];
    const Behavior *patrol = preset_behavior(preset, ROLE_PATROLS);
    bool patrols = patrol && patrol->enabled && patrol->path;
    return patrols && !(main && behavior_has_role(main, ROLE_CHASES | ROLE_KEEPS_RANGE)) ? patrol
                                                                                         : main;
}

int probe_target_group(const Probe *probe)
{
    bool has_group = probe->main && probe->main->target.kind == TARGET_GROUP;
    return has_group ? scene_find_group(probe->scene, probe->main->target.group) : -1;
}

const Behavior *probe_avoids(const Probe *probe, int group)
{
    const Preset *preset = probe->preset;
    for (const Behavior *b = preset->behaviors;
         group >= 0 && b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled && behavior_has_role(b, ROLE_AVOIDS_AGENTS) &&
            (b->target.kind == TARGET_NONE || b->target.group == probe->scene->groups[group].name))
            return b;
    return NULL;
}

static bool is_chased(const Scene *scene, int group)
{
    for (int other = 0; other < scene->n_groups; other++) {
        const Target *prey = metric_target(scene, other, METRIC_CATCH_TIME);
        if (other != group && prey && prey->kind == TARGET_GROUP &&
            prey->group == scene->groups[group].name)
            return true;
    }
    return false;
}

static bool has_behaviors_on(const Preset *preset)
{
    for (int i = 0; i < preset->n_behaviors; i++)
        if (preset->behaviors[i].enabled)
            return true;
    return false;
}

// Others make for a place that they work out: a slot, a hiding place, a point on a path.
static bool goal_is_target(const Probe *probe)
{
    return probe->main && behavior_has_role(probe->main, ROLE_CHASES | ROLE_FLEES);
}

// A chaser keeps a range if it stops short or beside its target, or also flees from it.
static double find_standoff(const Probe *probe)
{
    const Preset *preset = probe->preset;
    const Behavior *avoid = probe_avoids(probe, probe_target_group(probe));
    double range = probe->main->stop_radius;
    if (avoid && probe_main_is(probe, ROLE_STOPS))
        range = fmax(range, 1.1 * probe->reach + avoid->clearance);
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled && behavior_has_role(b, ROLE_FLEES) &&
            same_target(&b->target, &probe->main->target) &&
            (!b->states || !probe->main->states || b->states & probe->main->states))
            range = fmax(range, b->panic_radius);
    return range > probe->reach ? range : 0;
}

static void describe(Probe *probe)
{
    Scene *scene = probe->scene;
    const Preset *preset = probe->preset = &scene->groups[probe->group].preset;
    const Body *body = probe->body = &preset->body;
    probe->meter = usual_scale(scene, QUANTITY_LENGTH);
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled)
            probe->top_speed =
                fmax(probe->top_speed, fmin(behavior_speed(b, body), body->max_speed));

    const Behavior *main = probe->main = find_main(scene, probe->group);
    scene->groups[probe->group].measure_to = main ? main->target : (Target){TARGET_NONE};
    bool streams = main && is_beyond_wrap(scene, &main->target);
    probe->is_chase =
        probe_main_is(probe, ROLE_CHASES) && !probe_main_is(probe, ROLE_DASHES) && !streams;
    if (main)
        probe->speed = fmin(behavior_speed(main, body) * fmin(main->weight, 1), body->max_speed);

    int other = goal_is_target(probe) ? probe_target_group(probe) : -1;
    probe->reach = body->radius + (other < 0 ? 0 : scene->groups[other].preset.body.radius);
    probe->standoff = probe->is_chase                          ? find_standoff(probe)
                      : probe_main_is(probe, ROLE_KEEPS_RANGE) ? main->distance
                                                               : 0;
    probe->has_fixed_goal =
        probe->is_chase && (other < 0 || !has_behaviors_on(&scene->groups[other].preset));
    probe->keeps_moving = streams;
    probe->is_chased = is_chased(scene, probe->group);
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
        bool avoids = behavior_has_role(behavior, ROLE_AVOIDS_OBSTACLES);
        bool yields = behavior_has_role(behavior, ROLE_SPACES | ROLE_AVOIDS_AGENTS);
        sample->avoiding += avoids ? contributions[i].share : 0;
        sample->roaming += behavior_has_role(behavior, ROLE_ROAMS | ROLE_PATROLS | ROLE_FLOCKS)
                               ? contributions[i].share
                               : 0;
        sample->yielding += yields ? contributions[i].share : 0;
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
    const Scene *scene = world_scene(world);
    int main = (int)(probe->main - probe->preset->behaviors), other = probe_target_group(probe);
    const Contribution *own = &contributions[main];
    sample->share = own->share;
    sample->is_active = own->urgency > 0;
    sample->is_routed = own->is_routed;
    sample->is_overruled = probe->is_chased && !probe->is_chase && sample_is_jostled(sample);
    for (int i = 0; i < probe->preset->n_behaviors; i++) {
        const Behavior *b = &probe->preset->behaviors[i];
        sample->is_overruled |=
            b->priority > probe->main->priority && contributions[i].urgency > 0.5 &&
            !behavior_has_role(b, ROLE_AVOIDS_OBSTACLES | ROLE_AVOIDS_AGENTS | ROLE_SPACES);
    }
    sample->wanted = length(as_vec2(own->desired));
    sample->to_goal = sample->to_aim = own->has_aim ? offset_to(own->aim, sample->at) : vec2(0, 0);
    if (probe->main->target.kind == TARGET_NONE)
        return;

    Point target = scene->groups[probe->group].preset.behaviors[main].target.point;
    if (probe->main->target.kind == TARGET_HOME)
        world_home(world, probe->group, agent, &target);
    if (other >= 0) {
        int nearest;
        world_find_nearest(world, probe->group, agent, 1, other, &nearest);
        const Agents *targets = world_agents(world, other);
        sample->goal_velocity = vec2(targets->vx[nearest], targets->vy[nearest]);
        target = (Point){targets->x[nearest], targets->y[nearest]};
    }
    Vec2 to_target = as_vec2(way_to_target(scene, &probe->main->target, target, sample->at));
    sample->range = length(to_target);
    if (!goal_is_target(probe))
        return;
    sample->to_goal = to_target;
    if (other < 0 && scene->take && world_steps(world) > 0) {
        Vec2 moved = add(as_vec2(shortest_offset(scene, sample->at, sample[-1].at)),
                         sub(sample->to_goal, sample[-1].to_goal));
        sample->goal_velocity = scale(moved, (float)scene->rate);
    }
}

static float spacing_of(const Agents *agents, int agent)
{
    float nearest = INFINITY;
    for (int i = 0; i < agents->count; i++) {
        Vec2 apart = vec2((float)(agents->x[i] - agents->x[agent]),
                          (float)(agents->y[i] - agents->y[agent]));
        nearest = least(nearest, i == agent ? INFINITY : dot(apart, apart));
    }
    return sqrtf(nearest);
}

// To start on a goal that stays there is no catch, but it is where it should be.
static bool has_arrived(const Probe *probe, const Meter *meter, int agent, const Sample *sample)
{
    double near_enough = probe->standoff > 0                          ? 1.05 * probe->standoff
                         : probe->has_fixed_goal && sample->time == 0 ? probe->reach
                                                                      : -1;
    return sample->range <= near_enough ||
           !isnan(meter_agent_value(meter, probe->group, agent, METRIC_CATCH_TIME));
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
    const int *states = world_states(world, probe->group);
    for (int i = 0; i < probe->n_tracks; i++) {
        Track *track = &probe->tracks[i];
        int agent = track->agent;
        Sample *sample = &probe->samples[i * room + step];
        *sample = (Sample){
            .time = (double)step / probe->scene->rate,
            .at = {agents->x[agent], agents->y[agent]},
            .velocity = {agents->vx[agent], agents->vy[agent]},
            .overshoot = (float)meter_agent_value(meter, probe->group, agent, METRIC_OVERSHOOT),
            .spacing = spacing_of(agents, agent),
            .state = (gint8)(states ? states[agent] : 0),
            .is_blocked = agents->blocked[agent] & 1,
            .is_pressed = agents->blocked[agent] & 2,
        };
        const Contribution *own = contributions + (ptrdiff_t)i * probe->preset->n_behaviors;
        probe->visited |= 1U << sample->state;
        note_pulls(sample, probe->preset, own);
        if (probe->main)
            note_goal(sample, probe, world, agent, own);
        if (!track->has_arrived && (goal_is_target(probe) || probe->standoff > 0) &&
            has_arrived(probe, meter, agent, sample)) {
            track->has_arrived = true;
            track->on_the_way.end = sample + 1;
            if (!probe->has_fixed_goal && !probe_main_is(probe, ROLE_STOPS) && probe->standoff == 0)
                track->judged = track->on_the_way;
            probe->arrival_time = fmin(probe->arrival_time, sample->time);
        }
    }
}

static bool spend(Budget *budget, const Scene *scene, gint64 steps, int tracks)
{
    budget->left -= (double)steps * (step_cost(scene) + (tracks + 1) * WATCHING_COST +
                                     tracks * scene_count_agents(scene) * SPACING_COST) +
                    start_cost(scene);
    return budget->left >= 0 && !g_cancellable_is_cancelled(budget->cancellable);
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

// What a group is meant to do in the long run shows in what steers it late in this one.
static void describe_late_run(Probe *probe)
{
    bool is_after_goal = probe->has_fixed_goal;
    for (int i = 0; i < probe->n_tracks; i++) {
        Span late = span_part(probe->tracks[i].all, 0.5, 1);
        for (const Sample *sample = late.first; sample < late.end; sample++) {
            probe->keeps_moving |= sample->roaming > 0.05 || sample->state != late.first->state;
            is_after_goal &= sample->is_active;
        }
    }
    probe->should_rest = is_after_goal && !probe->keeps_moving;
}

static void run(Probe *probe, gint64 steps)
{
    gint64 room = steps + 1, step = 0;
    int count = probe->scene->groups[probe->group].count;
    probe->samples = g_new(Sample, probe->n_tracks * room);
    for (int i = 0; i < probe->n_tracks; i++) {
        Span all = {probe->samples + i * room, probe->samples + (i + 1) * room};
        probe->tracks[i] = (Track){i * count / probe->n_tracks, all, all, all};
    }
    g_autoptr(World) world = world_new(probe->scene);
    g_autoptr(Meter) meter = meter_new_for_group(world, JUDGED_METRICS, probe->group);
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
    if (goal_is_target(probe))
        probe->arrival_time = fmin(probe->arrival_time, probe->values[METRIC_CATCH_TIME]);
}

Probe *probe_new(const Scene *whole, int group, double seconds, Budget *budget)
{
    g_autoptr(Probe) probe = g_new(Probe, 1);
    Scene *scene = scene_around_group(whole, group);
    *probe =
        (Probe){whole, scene, group, .seconds = seconds, .arrival_time = NAN, .budget = budget};
    describe(probe);
    const Take *take = scene->take;
    probe->deadline =
        fmin(take ? (double)take->n_steps / take->rate : fmax(seconds, SHORTEST_DEADLINE),
             MOST_STEPS / PATIENCE / MAX(scene->rate, 144));
    probe->n_tracks = MIN(scene->groups[group].count, MAX_TRACKS);
    gint64 steps = llround(run_seconds(probe) * scene->rate);
    if (!spend(budget, scene, steps, probe->n_tracks))
        return NULL;
    run(probe, steps);
    describe_late_run(probe);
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
    if (!spend(probe->budget, probe->scene, steps, 0))
        return false;
    g_autoptr(Scene) scene = scene_copy(probe->scene);
    scene->rate = rate;
    g_autoptr(World) world = world_new(scene);
    // Among many, the first collision is a matter of luck.
    MetricMask wanted =
        JUDGED_METRICS |
        (scene_count_agents(scene) > MAX_TRACKS ? 0 : METRIC_BIT(METRIC_COLLISION_TIME));
    g_autoptr(Meter) meter = meter_new_for_group(world, wanted, probe->group);
    meter_follow(meter, world, steps);
    read_meter(meter, probe->group, values);
    return true;
}
