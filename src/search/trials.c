#include "search/trials.h"

#include <math.h>

#include "sim/workers.h"

// Threads that reported every step would queue up for the counter.
enum { STEPS_PER_REPORT = 32 };

typedef struct {
    Experiment experiment;
    MetricMask wanted;
    SearchControl *control;
    Trials *trials;
    int lanes;         ///< Trials in a batch.
    int world_threads; ///< Within a batch.
} Batches;

static double *column(const Trials *trials, int group, Metric metric)
{
    return trials->values + ((size_t)group * N_METRICS + metric) * trials->stride;
}

static void run_world(const Batches *batches, World *world, Meter *meter)
{
    gint64 steps = batches->experiment.steps, reported = 0;
    gint64 weight =
        (gint64)world_trials(world) * (batches->experiment.count / batches->trials->count);
    gint64 step = 0;
    for (; step < steps && !world_is_still(world); step++) {
        if (batches->control->canceled)
            return;
        if (step - reported == STEPS_PER_REPORT) {
            batches->control->done += weight * STEPS_PER_REPORT;
            reported = step;
        }
        world_step(world, NULL);
        meter_observe(meter, world);
    }
    meter_skip(meter, steps - step);
    batches->control->done += weight * (steps + 1 - reported);
}

static void run_batch(void *data, int batch, int next)
{
    const Batches *batches = data;
    if (batches->control->canceled)
        return;
    int first = batch * batches->lanes, lanes = MIN(batches->lanes, batches->trials->count - first);
    Scene scene = *batches->experiment.scene;
    scene.seed = seed_of_trial(&scene, first);
    g_autoptr(World) world = world_new_trials(&scene, lanes);
    world_set_threads(world, batches->world_threads);
    g_autoptr(Meter) meter = meter_new(world, batches->wanted);
    run_world(batches, world, meter);

    for (int group = 0; group < scene.n_groups; group++) {
        MetricMask wanted = batches->wanted & metrics_that_apply(&scene, group);
        for (Metric metric = 0; metric < N_METRICS; metric++) {
            double *values = column(batches->trials, group, metric) + first;
            bool is_wanted = wanted & METRIC_BIT(metric);
            for (int lane = 0; lane < lanes; lane++) {
                values[lane] = is_wanted ? meter_value(meter, group, lane, metric) : NAN;
                const char *why = is_wanted && isnan(values[lane])
                                      ? meter_why_null(meter, group, lane, metric)
                                      : NULL;
                if (why)
                    batches->trials->why_null[group * N_METRICS + metric] = why;
            }
        }
    }
}

Trials *trials_run_part(Experiment experiment, MetricMask wanted, int threads,
                        SearchControl *control)
{
    int runs = experiment_runs(experiment);
    g_autoptr(Trials) trials = g_new(Trials, 1);
    *trials = (Trials){runs, runs, g_malloc(trials_memory(experiment)),
                       g_new0(const char *_Atomic, (size_t)experiment.scene->n_groups *N_METRICS)};

    int workers = affordable_threads(experiment.scene, 0, threads);
    Batches batches = {experiment, wanted, control, trials};
    batches.lanes = trials_per_batch(experiment.scene, runs, workers);
    int n_batches = (runs - 1) / batches.lanes + 1;
    workers = MIN(workers, n_batches);
    batches.world_threads = threads / workers;
    share_work(workers, n_batches, 1, run_batch, &batches);
    if (control->canceled)
        return NULL;
    bool differ = false;
    for (int group = 0; group < experiment.scene->n_groups; group++)
        differ |= trials_differ(trials, group);
    trials->count = differ ? runs : 1;
    return g_steal_pointer(&trials);
}

Trials *trials_run(Experiment experiment, SearchControl *control, GError **error)
{
    if (!experiment_check(experiment, 1, error))
        return NULL;
    search_expect(control, experiment, 1);
    g_autoptr(Trials) trials = trials_run_part(experiment, ALL_METRICS, control->threads, control);
    return search_goes_on(control, error) ? g_steal_pointer(&trials) : NULL;
}

void trials_free(Trials *trials)
{
    g_free(trials->values);
    g_free(trials->why_null);
    g_free(trials);
}

double trials_memory(Experiment experiment)
{
    double rows = (double)experiment_runs(experiment) * experiment.scene->n_groups;
    return rows * N_METRICS * sizeof(double);
}

Trials trials_first(const Trials *trials, int count)
{
    return (Trials){MIN(count, trials->count), trials->stride, trials->values, trials->why_null};
}

bool trials_differ(const Trials *trials, int group)
{
    for (Metric metric = 0; metric < N_METRICS; metric++) {
        const double *values = column(trials, group, metric);
        for (int i = 1; i < trials->count; i++)
            if (values[i] != values[0] && !(isnan(values[i]) && isnan(values[0])))
                return true;
    }
    return false;
}

const char *trials_why_null(const Trials *trials, int group, Metric metric)
{
    return trials->why_null[group * N_METRICS + metric];
}

double trials_value(const Trials *trials, int group, Metric metric, int trial)
{
    return column(trials, group, metric)[trial];
}

static double *copy_column(const Trials *trials, int group, Metric metric)
{
    return g_memdup2(column(trials, group, metric), trials->count * sizeof(double));
}

double trials_summary(const Trials *trials, int group, Metric metric)
{
    if (trials_why_null(trials, group, metric))
        return unknown_value();
    g_autofree double *values = copy_column(trials, group, metric);
    if (metric != METRIC_CATCH_RATE)
        return quantile(values, trials->count, 0.5);
    double catches = 0;
    for (int i = 0; i < trials->count; i++)
        catches += values[i];
    return catches / trials->count;
}

Interval trials_interval(const Trials *trials, int group, Metric metric, double z, double sample)
{
    if (metric == METRIC_CATCH_RATE)
        return wilson_interval(trials_summary(trials, group, metric), sample, z);
    // The share of a sample that lies below the true median is as uncertain as a coin's heads.
    double reach = fmin(z * 0.5 / sqrt(sample), 0.5);
    g_autofree double *values = copy_column(trials, group, metric);
    double low = quantile(values, trials->count, 0.5 - reach);
    return (Interval){low, quantile(values, trials->count, 0.5 + reach)};
}

Spread trials_spread(const Trials *trials, int group, Metric metric)
{
    if (trials_why_null(trials, group, metric))
        return (Spread){0, NAN, NAN, NAN, unknown_value(), NAN};
    g_autofree double *values = copy_column(trials, group, metric);
    return spread_of(values, trials->count);
}
