// Numbers that describe a run, and the meter that takes them.
#pragma once

#include "scene/settings.h"
#include "sim/world.h"

typedef enum {
    METRIC_CATCH_TIME,
    METRIC_CLOSEST_APPROACH,
    METRIC_FINAL_DISTANCE,
    METRIC_OVERSHOOT,
    METRIC_SETTLE_TIME,
    METRIC_PATH_LENGTH,
    METRIC_TOP_SPEED,
    METRIC_TURN_RADIUS,
    METRIC_COLLISIONS,
    METRIC_COLLISION_TIME,
    METRIC_OVERLAP,
    METRIC_MEAN_DISTANCE,
    METRIC_RING_GAP,
    METRIC_NOTICE_TIME,
    METRIC_STATE_TIME, ///< Of the first state. Those of the others follow.
    N_RUN_METRICS = METRIC_STATE_TIME + MAX_STATES,
    /// One run scores 1 or 0, so the mean over trials is the rate.
    METRIC_CATCH_RATE = N_RUN_METRICS,
    N_METRICS,
} Metric;

typedef guint32 MetricMask;
#define METRIC_BIT(metric) ((MetricMask)1 << (metric))
#define ALL_METRICS (METRIC_BIT(N_METRICS) - 1)

#define CATCH_METRICS (METRIC_BIT(METRIC_CATCH_TIME) | METRIC_BIT(METRIC_CATCH_RATE))
#define DISTANCE_METRICS                                                       \
    (METRIC_BIT(METRIC_CLOSEST_APPROACH) | METRIC_BIT(METRIC_FINAL_DISTANCE) | \
     METRIC_BIT(METRIC_MEAN_DISTANCE) | METRIC_BIT(METRIC_RING_GAP))
#define STATE_METRICS (METRIC_BIT(N_RUN_METRICS) - METRIC_BIT(METRIC_STATE_TIME))

/// In a crowd, these cost far more than all the others.
#define COLLISION_METRICS \
    (METRIC_BIT(METRIC_COLLISIONS) | METRIC_BIT(METRIC_COLLISION_TIME) | METRIC_BIT(METRIC_OVERLAP))

/// Pass the labels and the help to _().
typedef struct {
    const char *key;
    const char *label;
    const char *help;
    Quantity quantity;
    const char *label_with_target; ///< "%s" stands for the target; NULL where there is none.
} MetricInfo;

const MetricInfo *metric_info(Metric metric);

/// The null of a value that could not be measured, as against a time that did not come. Both are
/// NAN.
double unknown_value(void);
bool is_unknown(double value);

/// False where the metric is null in every run, such as overshoot without an arrival.
bool metric_applies(const Scene *scene, int group, Metric metric);
MetricMask metrics_that_apply(const Scene *scene, int group);

/// A metric's name in goals, JSON and CSV. NULL for the time in a state that the group lacks.
const char *metric_key(const Scene *scene, int group, Metric metric);

/// For people, with its target: "Time to catch player".
char *metric_label(const Scene *scene, int group, Metric metric);

/// What a catch or a distance is measured to. NULL for other metrics, and where it does not apply.
const Target *metric_target(const Scene *scene, int group, Metric metric);

/// False for no target, and for a group that holds nobody but the agent itself.
bool target_is_anybody(const Scene *scene, int group, const Target *target);

/// For people: a group's name, or "(5, 0)" or "home".
char *target_text(const Target *target);

/// The index of the behavior whose target a group is measured to by default, or -1.
int group_main_behavior(const Scene *scene, int group);

/// The index of the arrival whose overshoot is measured, or -1.
int group_stopping_behavior(const Scene *scene, int group);

/// Whether taking an exit means that an agent has noticed somebody.
bool exit_notices(const Exit *exit);

typedef struct Meter Meter;

/// Measures from the world's present moment on. Metrics that are not wanted read as NAN.
Meter *meter_new(World *world, MetricMask wanted);

/// Measures one group only, which is quicker in a scene of many.
Meter *meter_new_for_group(World *world, MetricMask wanted, int group);
Meter *meter_copy(const Meter *meter);
void meter_free(Meter *meter);

/// The bytes that a copy takes.
size_t meter_memory(const Meter *meter);

/// Call after each step. If an edit has changed the number of groups or agents, it starts over.
void meter_observe(Meter *meter, World *world);

/// Counts steps that need not be run, since the world is still.
void meter_skip(Meter *meter, gint64 steps);

/// A group's metric so far in one trial (0 for a lone world). NAN stands for null.
double meter_value(const Meter *meter, int group, int trial, Metric metric);

/// Why a value could not be measured, translated. NULL if it was, even as a time that never came.
const char *meter_why_null(const Meter *meter, int group, int trial, Metric metric);

/// One agent's metric, by its index in the group's arrays. Contacts, states, noticing and the ring
/// are not kept by agent.
double meter_agent_value(const Meter *meter, int group, int agent, Metric metric);

/// Runs a world on for some steps, or until it is still, and observes each.
void meter_follow(Meter *meter, World *world, gint64 steps);

/// The same with a new meter.
Meter *meter_run(World *world, gint64 steps, MetricMask wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Meter, meter_free)
