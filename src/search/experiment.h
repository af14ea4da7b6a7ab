// What trials, sweeps and tuning share: threads, progress, canceling, and their limits.
#pragma once

#include <stdatomic.h>

#include "scene/scene.h"

enum {
    DEFAULT_TRIALS = 400,
    MAX_TRIALS = 1000000,
    /// Trials, or a sweep's combinations, times groups: each keeps a row of metrics.
    MAX_RESULT_ROWS = 2000000,
};

/// Any thread may read the progress, and any thread or signal handler may set `canceled`.
typedef struct {
    int threads;
    atomic_bool canceled;
    atomic_llong done; ///< In steps of one trial.
    _Atomic double total;
} SearchControl;

/// From 0 to 1.
double search_fraction(const SearchControl *control);

/// Sets G_IO_ERROR_CANCELLED, and returns false, once the job is canceled.
bool search_goes_on(const SearchControl *control, GError **error);

/// Trials of a scene, from its seed on.
typedef struct {
    const Scene *scene;
    gint64 steps;
    gint64 count;
} Experiment;

double experiment_seconds(Experiment experiment);

/// Whether the seed matters. It does not for an agent whose behaviors a take overrides.
bool trials_can_differ(const Scene *scene);

/// How many trials have to be run: one, unless they can differ.
int experiment_runs(Experiment experiment);

/// The effort of an experiment in agent-steps. A tiny group counts as a few dozen.
double experiment_work(Experiment experiment);

/// Refuses a job with more of something than the limit.
bool size_check(double size, double limit, const char *what, GError **error);

/// Refuses an experiment whose player never moves, or that is too large to finish `repeats` times.
bool experiment_check(Experiment experiment, double repeats, GError **error);

/// Tells a job that what is left of it is to run an experiment this many times.
void search_expect(SearchControl *control, Experiment experiment, double repeats);

/// The seed with which a lone run moves as a trial does.
int seed_of_trial(const Scene *scene, gint64 trial);

/// How many trials to run side by side in one world, so that it stays in cache, and each thread
/// gets a like share.
int trials_per_batch(const Scene *scene, int runs, int threads);

/// How many threads may each hold a batch of the scene, and `extra_bytes`, in bounded memory.
int affordable_threads(const Scene *scene, double extra_bytes, int threads);

/// Such as "1,200" or "4.8 billion".
char *count_text(double count);
