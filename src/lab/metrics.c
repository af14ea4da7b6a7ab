#include "lab/metrics.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/text.h"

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
    [METRIC_CATCH_RATE] = {"catch_rate", N_("Catch rate"),
                           N_("The share of trials in which it catches its target."), QUANTITY_NONE,
                           N_("Rate of catching %s")},
};

const MetricInfo *metric_info(Metric metric)
{
    return &METRICS[metric];
}

static int first_with_target(const Preset *preset, unsigned roles)
{
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if (behavior->enabled && behavior_has_role(behavior, roles) &&
            behavior->target.kind != TARGET_NONE && !behavior_watches_neighbors(behavior))
            return i;
    }
    return -1;
}

int preset_chase(const Preset *preset)
{
    return first_with_target(preset, ROLE_CHASES);
}

int preset_arrival(const Preset *preset)
{
    return first_with_target(preset, ROLE_STOPS);
}

int preset_focus(const Preset *preset)
{
    int chase = preset_chase(preset);
    return chase >= 0 ? chase : first_with_target(preset, G_MAXUINT32);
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

// What says most about a group: whom it chases, whom it keeps its range from, or where it goes.
static int importance(const Behavior *behavior)
{
    if (chases(behavior))
        return behavior->target.kind == TARGET_GROUP ? 3 : 1;
    return behavior_has_role(behavior, ROLE_KEEPS_RANGE) ? 2 : 0;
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

// The main behavior's goal if that stops, and otherwise the first that does.
static const Target *stopping_place(const Scene *scene, int group)
{
    const Preset *preset = &scene->groups[group].preset;
    const Target *place = NULL;
    for (int i = 0, main = group_main_behavior(scene, group); i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if (behavior_has_role(behavior, ROLE_STOPS) && has_target(scene, group, behavior) &&
            (!place || i == main))
            place = &behavior->target;
    }
    return place;
}

const Target *metric_target(const Scene *scene, int group, Metric metric)
{
    const Group *own = &scene->groups[group];
    if (!METRICS[metric].label_with_target || own->count == 0)
        return NULL;
    if (metric == METRIC_OVERSHOOT)
        return stopping_place(scene, group);
    if (own->measure_to.kind != TARGET_NONE)
        return target_is_anybody(scene, group, &own->measure_to) ? &own->measure_to : NULL;
    int main = group_main_behavior(scene, group);
    bool is_catch = metric == METRIC_CATCH_TIME || metric == METRIC_CATCH_RATE;
    if (main < 0 || (is_catch && !chases(&own->preset.behaviors[main])))
        return NULL;
    return &own->preset.behaviors[main].target;
}

MetricMask metrics_that_apply(const Scene *scene, int group)
{
    if (scene->groups[group].count == 0)
        return METRIC_BIT(METRIC_COLLISIONS);
    MetricMask lacking = 0;
    if (!metric_target(scene, group, METRIC_CATCH_TIME))
        lacking |= CATCH_METRICS |
                   (metric_target(scene, group, METRIC_FINAL_DISTANCE) ? 0 : DISTANCE_METRICS);
    if (!metric_target(scene, group, METRIC_OVERSHOOT))
        lacking |= METRIC_BIT(METRIC_OVERSHOOT);
    if (scene->n_groups == 1 && scene->groups[group].count == 1)
        lacking |= METRIC_BIT(METRIC_OVERLAP);
    return ALL_METRICS & ~lacking;
}

bool metric_applies(const Scene *scene, int group, Metric metric)
{
    return metrics_that_apply(scene, group) & METRIC_BIT(metric);
}

const char *metric_key(const Scene *scene, int group, Metric metric)
{
    return METRICS[metric].key;
}

char *target_text(const Target *target)
{
    if (target->kind == TARGET_GROUP)
        return g_strdup(target->group);
    return g_strdup_printf("(%s, %s)", number_text(round(target->point.x * 100) / 100 + 0.0).text,
                           number_text(round(target->point.y * 100) / 100 + 0.0).text);
}

char *metric_label(const Scene *scene, int group, Metric metric)
{
    const Target *target = metric_target(scene, group, metric);
    if (!target)
        return g_strdup(_(METRICS[metric].label));
    g_autofree char *name = target_text(target);
    GString *label = g_string_new(_(METRICS[metric].label_with_target));
    g_string_replace(label, "%s", name, 1);
    return g_string_free(label, false);
}
