// Running a scene over many seeds.
#pragma once

#include "lab/metrics.h"
#include "search/experiment.h"
#include "search/statistics.h"

typedef struct {
    int count;  ///< 1 where every trial is the same, however many were asked for.
    int stride; ///< From one metric's values to the next one's.
    double *values;
    const char *_Atomic *why_null; ///< By group, then metric.
} Trials;

/// Checks the size, and runs the trials as the whole of a job. Trial i is the run with seed + i.
Trials *trials_run(Experiment experiment, SearchControl *control, GError **error);

/// Runs trials as a part of a job, whose size is checked already. NULL once it is canceled.
Trials *trials_run_part(Experiment experiment, MetricMask wanted, int threads,
                        SearchControl *control);
void trials_free(Trials *trials);

/// The bytes that the results of an experiment take.
double trials_memory(Experiment experiment);

/// A view of the first few.
Trials trials_first(const Trials *trials, int count);

/// False where every trial came out the same for a group, so that they tell no more than one.
bool trials_differ(const Trials *trials, int group);

/// Why some trial could not measure a metric, which then has no summary. NULL if all could.
const char *trials_why_null(const Trials *trials, int group, Metric metric);

/// NAN stands for null.
double trials_value(const Trials *trials, int group, Metric metric, int trial);

/// The one number that stands for a metric: the catch rate, or else the median.
double trials_summary(const Trials *trials, int group, Metric metric);

/// Where the summary may truly lie: `z` standard errors to each side, for a sample of this size.
/// An end is NAN where it reaches the trials whose value is null.
Interval trials_interval(const Trials *trials, int group, Metric metric, double z, double sample);

Spread trials_spread(const Trials *trials, int group, Metric metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trials, trials_free)
