#include "lab/metrics.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "scene/text.h"

G_STATIC_ASSERT(N_METRICS < 32);

// A ring is sorted each time that it is read.
enum { LARGEST_RING = 1000 };

static const MetricInfo METRICS[N_METRICS] = {
    [METRIC_CATCH_TIME] = {"catch_time", N_("Catch time"),
                           N_("When it first comes to touch its target."), QUANTITY_TIME,
                           N_("Time to catch %s")},
    [METRIC_CLOSEST_APPROACH] = {"closest_approach", N_("Closest approach"),
                                 N_("The least distance to its target, between centers."),
                                 QUANTITY_LENGTH, N_("Closest to %s")},
    [METRIC_FINAL_DISTANCE] = {"final_distance", N_("Final distance"),
                               N_("The distance to its target at the end, between centers."),
                               QUANTITY_LENGTH, N_("Final distance to %s")},
    [METRIC_OVERSHOOT] = {"overshoot", N_("Overshoot"),
                          N_("How far it passes an arrival's goal, along the line from its start."),
                          QUANTITY_LENGTH, N_("Overshoot past %s")},
    [METRIC_SETTLE_TIME] = {"settle_time", N_("Settle time"),
                            N_("When it comes to rest and stays at rest."), QUANTITY_TIME},
    [METRIC_PATH_LENGTH] = {"path_length", N_("Path length"), N_("How far it travels."),
                            QUANTITY_LENGTH},
    [METRIC_TOP_SPEED] = {"top_speed", N_("Top speed"), N_("The highest speed that it reaches."),
                          QUANTITY_SPEED},
    [METRIC_TURN_RADIUS] =
        {"turn_radius", N_("Tightest turn"),
         N_("The radius of its tightest turn, at over a tenth of its max speed."), QUANTITY_LENGTH},
    [METRIC_COLLISIONS] = {"collisions", N_("Collisions"),
                           N_("How often it begins to touch an agent, an obstacle or a wall."),
                           QUANTITY_NONE},
    [METRIC_COLLISION_TIME] = {"collision_time", N_("First collision"),
                               N_("When its first collision happens."), QUANTITY_TIME},
    [METRIC_OVERLAP] = {"overlap", N_("Deepest overlap"),
                        N_("How far its body sinks into another agent's."), QUANTITY_LENGTH},
    [METRIC_MEAN_DISTANCE] = {"mean_distance", N_("Mean distance"),
                              N_("The distance to its target, averaged over the run."),
                              QUANTITY_LENGTH, N_("Mean distance to %s")},
    [METRIC_RING_GAP] = {"ring_gap", N_("Widest gap in the ring"),
                         N_("The widest angle with nobody in it at the end, seen from the target."),
                         QUANTITY_ANGLE, N_("Widest gap around %s")},
    [METRIC_NOTICE_TIME] =
        {"notice_time", N_("Time to notice"),
         N_("When it first sees somebody, or leaves a state for being near them."), QUANTITY_TIME},
    [METRIC_STATE_TIME] = {"time_in_", N_("Time in a state"),
                           N_("How long it spends in this state."), QUANTITY_TIME},
    [METRIC_CATCH_RATE] = {"catch_rate", N_("Catch rate"),
                           N_("The share of trials in which it catches its target."), QUANTITY_NONE,
                           N_("Catch rate of %s")},
};

const MetricInfo *metric_info(Metric metric)
{
    return &METRICS[METRIC_BIT(metric) & STATE_METRICS ? METRIC_STATE_TIME : metric];
}

bool target_is_anybody(const Scene *scene, int group, const Target *target)
{
    if (target->kind != TARGET_GROUP)
        return target->kind != TARGET_NONE;
    int other = scene_find_group(scene, target->group);
    return other >= 0 && scene->groups[other].count > (other == group);
}

static bool has_target(const Scene *scene, int group, const Behavior *behavior)
{
    return behavior->enabled && !behavior_watches_neighbors(behavior) &&
           target_is_anybody(scene, group, &behavior->target);
}

static bool chases(const Behavior *b)
{
    return behavior_has_role(b, ROLE_CHASES);
}

// What says most about a group: whom it chases, whom it keeps its place by, or where it goes.
// Going home says the least.
static int importance(const Behavior *behavior)
{
    if (behavior->target.kind == TARGET_HOME)
        return -1;
    if (chases(behavior))
        return behavior->target.kind == TARGET_GROUP ? 3 : 1;
    return behavior_has_role(behavior, behavior->states ? ROLE_KEEPS_PLACE : ROLE_KEEPS_RANGE) ? 2
                                                                                               : 0;
}

static bool outranks(const Behavior *a, const Behavior *b)
{
    if (importance(a) != importance(b))
        return importance(a) > importance(b);
    return chases(a) && a->priority > b->priority;
}

int group_main_behavior(const Scene *scene, int group)
{
    const Preset *preset = &scene->groups[group].preset;
    int main = -1;
    for (int i = 0; i < preset->n_behaviors; i++)
        if (has_target(scene, group, &preset->behaviors[i]) &&
            (main < 0 || outranks(&preset->behaviors[i], &preset->behaviors[main])))
            main = i;
    return main;
}

// The main behavior if that stops, and otherwise the first that does.
int group_stopping_behavior(const Scene *scene, int group)
{
    const Preset *preset = &scene->groups[group].preset;
    int found = -1;
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if (behavior_has_role(behavior, ROLE_STOPS) && has_target(scene, group, behavior) &&
            (found < 0 || i == group_main_behavior(scene, group)))
            found = i;
    }
    return found;
}

bool exit_notices(const Exit *exit)
{
    return (exit->when == WHEN_SEES || exit->when == WHEN_NEAR) &&
           exit->target.kind == TARGET_GROUP;
}

static bool can_notice(const Preset *preset)
{
    bool can = false;
    for (int i = 0; i < preset->n_behaviors; i++)
        can |= preset->behaviors[i].enabled && preset->behaviors[i].sight_radius > 0;
    for (int i = 0; i < preset->n_exits; i++)
        can |= exit_notices(&preset->exits[i]);
    return can;
}

static bool can_form_ring(const Scene *scene, const Group *group, const Target *target)
{
    return group->count >= 2 && group->count <= LARGEST_RING &&
           (target->kind == TARGET_POINT ||
            (target->kind == TARGET_GROUP &&
             scene->groups[scene_find_group(scene, target->group)].count == 1));
}

// Sets `is_chased` to whether it means to touch that target.
static const Target *measured_target(const Scene *scene, int group, bool *is_chased)
{
    const Group *own = &scene->groups[group];
    *is_chased = true;
    if (own->measure_to.kind != TARGET_NONE)
        return target_is_anybody(scene, group, &own->measure_to) ? &own->measure_to : NULL;
    int main = group_main_behavior(scene, group);
    if (main < 0)
        return NULL;
    *is_chased = chases(&own->preset.behaviors[main]);
    return &own->preset.behaviors[main].target;
}

const Target *metric_target(const Scene *scene, int group, Metric metric)
{
    const Group *own = &scene->groups[group];
    if (!metric_info(metric)->label_with_target || own->count == 0)
        return NULL;
    if (metric == METRIC_OVERSHOOT) {
        int stopping = group_stopping_behavior(scene, group);
        return stopping < 0 ? NULL : &own->preset.behaviors[stopping].target;
    }
    bool is_chased;
    const Target *target = measured_target(scene, group, &is_chased);
    if (!target || (METRIC_BIT(metric) & CATCH_METRICS && !is_chased) ||
        (metric == METRIC_RING_GAP && !can_form_ring(scene, own, target)))
        return NULL;
    return target;
}

MetricMask metrics_that_apply(const Scene *scene, int group)
{
    const Group *own = &scene->groups[group];
    if (own->count == 0)
        return METRIC_BIT(METRIC_COLLISIONS);
    bool is_chased;
    const Target *target = measured_target(scene, group, &is_chased);
    MetricMask lacking =
        STATE_METRICS & ~(METRIC_BIT(METRIC_STATE_TIME + own->preset.n_states) - 1);
    lacking |= target ? 0 : DISTANCE_METRICS;
    lacking |= target && is_chased ? 0 : CATCH_METRICS;
    lacking |= target && can_form_ring(scene, own, target) ? 0 : METRIC_BIT(METRIC_RING_GAP);
    lacking |= group_stopping_behavior(scene, group) >= 0 ? 0 : METRIC_BIT(METRIC_OVERSHOOT);
    lacking |= can_notice(&own->preset) ? 0 : METRIC_BIT(METRIC_NOTICE_TIME);
    lacking |= scene->n_groups > 1 || own->count > 1 ? 0 : METRIC_BIT(METRIC_OVERLAP);
    return ALL_METRICS & ~lacking;
}

bool metric_applies(const Scene *scene, int group, Metric metric)
{
    return metrics_that_apply(scene, group) & METRIC_BIT(metric);
}

// NULL for another metric, and for a state that the group lacks.
static const char *state_name(const Scene *scene, int group, Metric metric)
{
    const Preset *preset = &scene->groups[group].preset;
    int state = (int)metric - METRIC_STATE_TIME;
    return state >= 0 && state < preset->n_states ? preset->states[state] : NULL;
}

// A quiet NAN with a payload, which no arithmetic makes.
static const guint64 UNKNOWN_BITS = 0x7ff8000000000001;

double unknown_value(void)
{
    double value;
    memcpy(&value, &UNKNOWN_BITS, sizeof value);
    return value;
}

bool is_unknown(double value)
{
    guint64 bits;
    memcpy(&bits, &value, sizeof bits);
    return bits == UNKNOWN_BITS;
}

const char *metric_key(const Scene *scene, int group, Metric metric)
{
    if (!(METRIC_BIT(metric) & STATE_METRICS))
        return METRICS[metric].key;
    const char *state = state_name(scene, group, metric);
    g_autofree char *key = state ? g_strconcat(metric_info(metric)->key, state, NULL) : NULL;
    return g_intern_string(key);
}

char *target_text(const Target *target)
{
    if (target->kind == TARGET_GROUP)
        return g_strdup(target->group);
    if (target->kind == TARGET_HOME)
        return g_strdup(_("home"));
    return g_strdup_printf("(%s, %s)", number_text(round(target->point.x * 100) / 100 + 0.0).text,
                           number_text(round(target->point.y * 100) / 100 + 0.0).text);
}

char *metric_label(const Scene *scene, int group, Metric metric)
{
    const Target *target = metric_target(scene, group, metric);
    const char *state = state_name(scene, group, metric);
    if (state)
        return g_strdup_printf(_("Time in %s"), state);
    if (!target)
        return g_strdup(_(metric_info(metric)->label));
    g_autofree char *name = target_text(target);
    GString *label = g_string_new(_(METRICS[metric].label_with_target));
    g_string_replace(label, "%s", name, 1);
    return g_string_free(label, false);
}
