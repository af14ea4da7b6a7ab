// What is measured of states and senses: the time in each state, and when it first notices.
#include "lab/meter-state.h"
#include "sim/explain.h"

static bool is_noticing(const Preset *preset, int from, int to)
{
    for (const Exit *exit = preset->exits; exit < preset->exits + preset->n_exits; exit++)
        if (exit->state == from && exit->to == to && exit_notices(exit))
            return true;
    return false;
}

// A state begins with the step that takes the exit.
static void follow_states(const Meter *meter, const GroupMeter *kept, const Preset *preset,
                          const int *states)
{
    for (int i = 0, trial = 0; trial < meter->trials; trial++) {
        for (int end = i + kept->per_trial; i < end; i++) {
            if (meter->step > 0 && states[i] != kept->state[i] && isinf(kept->notice_time[trial]) &&
                is_noticing(preset, kept->state[i], states[i]))
                kept->notice_time[trial] = fmax(meter->time - meter->step, 0);
            kept->state[i] = states[i];
            kept->state_steps[trial * kept->n_states + states[i]] += meter->step > 0;
        }
    }
}

// How near the meter's target an agent must be for any behavior to see it; -1 if none has sight.
static double sight_range(const GroupMeter *kept, const Preset *preset)
{
    double range = -1;
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++) {
        if (!b->enabled || b->sight_radius == 0)
            continue;
        bool is_measured = kept->target.kind == TARGET_GROUP && b->target.kind == TARGET_GROUP &&
                           b->target.group == kept->target.group;
        // One that reacts late sees the target where it no longer is.
        bool is_plain = is_measured && preset->body.reaction_time == 0;
        range = fmax(range, is_plain ? 1.01 * b->sight_radius : INFINITY);
    }
    return range;
}

static void ask_who_sees(const Meter *meter, World *world, int group, const int *agents, int count)
{
    const GroupMeter *kept = &meter->groups[group];
    const Preset *preset = &world_scene(world)->groups[group].preset;
    Decision decisions[BLOCK];
    g_autofree Contribution *all = g_new(Contribution, (size_t)count * preset->n_behaviors);
    world_explain(world, group, agents, count, decisions, all);
    for (int i = 0; i < count * preset->n_behaviors; i++) {
        double *time = &kept->notice_time[agents[i / preset->n_behaviors] / kept->per_trial];
        if (preset->behaviors[i % preset->n_behaviors].sight_radius > 0 && all[i].has_target &&
            !all[i].is_unseen)
            *time = fmin(*time, meter->time);
    }
}

static void follow_sight(const Meter *meter, World *world, int group)
{
    const GroupMeter *kept = &meter->groups[group];
    const Scene *scene = world_scene(world);
    double range = sight_range(kept, &scene->groups[group].preset);
    int listed[BLOCK], count = 0;
    for (int trial = 0; range >= 0 && trial < meter->trials; trial++) {
        for (int i = trial * kept->per_trial;
             i < (trial + 1) * kept->per_trial && isinf(kept->notice_time[trial]); i++) {
            listed[count] = i;
            count += !(length(vec2(kept->to_x[i], kept->to_y[i])) > range);
            if (count == BLOCK) {
                ask_who_sees(meter, world, group, listed, count);
                count = 0;
            }
        }
    }
    if (count > 0)
        ask_who_sees(meter, world, group, listed, count);
}

void measure_states(const Meter *meter, World *world, int group)
{
    const GroupMeter *kept = &meter->groups[group];
    const int *states = world_states(world, group);
    MetricMask wanted = meter->wanted & kept->applies;
    if (states && wanted & (STATE_METRICS | METRIC_BIT(METRIC_NOTICE_TIME)))
        follow_states(meter, kept, &world_scene(world)->groups[group].preset, states);
    if (wanted & METRIC_BIT(METRIC_NOTICE_TIME))
        follow_sight(meter, world, group);
}
