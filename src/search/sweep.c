#include "search/sweep.h"

#include <glib/gi18n.h>
#include <math.h>

#include "sim/workers.h"

// Enough doublings to span the most steps of a range.
enum { COARSEST = 20 };
G_STATIC_ASSERT(MAX_COMBINATIONS <= 1 << COARSEST);

struct Sweep {
    Scene *scene, *largest;
    Experiment experiment;
    Ranges ranges;
    MetricMask wanted;
    int cells;
    double *summaries;
    atomic_bool *is_done;
    atomic_bool trials_differ;
};

static Experiment largest_experiment(const Sweep *sweep)
{
    return (Experiment){sweep->largest, sweep->experiment.steps, sweep->experiment.count};
}

Sweep *sweep_new(Experiment experiment, const Ranges *ranges, MetricMask wanted, GError **error)
{
    double cells = 1;
    for (int i = 0; i < ranges->count; i++)
        cells *= ranges->items[i].steps;
    if (!size_check(cells, MAX_COMBINATIONS, _("combinations"), error))
        return NULL;

    g_autoptr(Sweep) sweep = g_new(Sweep, 1);
    *sweep = (Sweep){scene_copy(experiment.scene), NULL, experiment, *ranges, wanted, (int)cells};
    sweep->experiment.scene = sweep->scene;
    sweep->largest = ranges_largest_scene(ranges, sweep->scene, error);
    if (!sweep->largest || !experiment_check(largest_experiment(sweep), cells, error))
        return NULL;
    sweep->summaries = g_new(double, (size_t)sweep->cells * sweep->scene->n_groups * N_METRICS);
    sweep->is_done = g_new0(atomic_bool, sweep->cells);
    return g_steal_pointer(&sweep);
}

void sweep_free(Sweep *sweep)
{
    scene_free(sweep->scene);
    g_clear_pointer(&sweep->largest, scene_free);
    g_free(sweep->summaries);
    g_free(sweep->is_done);
    g_free(sweep);
}

Experiment sweep_experiment(const Sweep *sweep)
{
    return sweep->experiment;
}

const Ranges *sweep_ranges(const Sweep *sweep)
{
    return &sweep->ranges;
}

int sweep_cells(const Sweep *sweep)
{
    return sweep->cells;
}

int sweep_cell_at(const Sweep *sweep, const int *steps)
{
    int cell = 0;
    for (int i = 0; i < sweep->ranges.count; i++)
        cell = cell * sweep->ranges.items[i].steps + steps[i];
    return cell;
}

void sweep_cell_steps(const Sweep *sweep, int cell, int *steps)
{
    for (int i = sweep->ranges.count - 1; i >= 0; i--) {
        steps[i] = cell % sweep->ranges.items[i].steps;
        cell /= sweep->ranges.items[i].steps;
    }
}

void sweep_cell_values(const Sweep *sweep, int cell, double *values)
{
    int steps[MAX_RANGES] = {0};
    sweep_cell_steps(sweep, cell, steps);
    for (int i = 0; i < sweep->ranges.count; i++)
        values[i] = range_value(&sweep->ranges.items[i], steps[i]);
}

bool sweep_is_done(const Sweep *sweep, int cell)
{
    return sweep->is_done[cell];
}

int sweep_stand_in(const Sweep *sweep, int cell)
{
    int steps[MAX_RANGES] = {0};
    sweep_cell_steps(sweep, cell, steps);
    for (int level = 0; level <= COARSEST; level++) {
        for (int i = 0; i < sweep->ranges.count; i++)
            steps[i] = steps[i] >> level << level;
        int stand_in = sweep_cell_at(sweep, steps);
        if (sweep->is_done[stand_in])
            return stand_in;
    }
    return -1;
}

bool sweep_trials_differ(const Sweep *sweep)
{
    return sweep->trials_differ;
}

static double *summaries_of(const Sweep *sweep, int cell, int group)
{
    return sweep->summaries + ((size_t)cell * sweep->scene->n_groups + group) * N_METRICS;
}

double sweep_summary(const Sweep *sweep, int cell, int group, Metric metric)
{
    return summaries_of(sweep, cell, group)[metric];
}

// Cells of level n lie on the grid of every 2^n-th step, and on no coarser one.
static int cell_level(const Sweep *sweep, int cell)
{
    int steps[MAX_RANGES] = {0}, bits = 1 << COARSEST;
    sweep_cell_steps(sweep, cell, steps);
    for (int i = 0; i < sweep->ranges.count; i++)
        bits |= steps[i];
    return g_bit_nth_lsf(bits, -1);
}

static int coarser_first(gconstpointer a, gconstpointer b, gpointer sweep)
{
    return cell_level(sweep, *(const int *)b) - cell_level(sweep, *(const int *)a);
}

typedef struct {
    Sweep *sweep;
    SearchControl *control;
    const int *order;
    int cell_threads;
} Filling;

static void fill_cell(void *data, int turn, int next)
{
    const Filling *filling = data;
    if (filling->control->canceled)
        return;
    Sweep *sweep = filling->sweep;
    int cell = filling->order[turn];
    double values[MAX_RANGES];
    sweep_cell_values(sweep, cell, values);
    // The largest scene was within every limit, so this one is too.
    g_autoptr(Scene) scene = ranges_apply(&sweep->ranges, sweep->scene, values, NULL);
    Experiment experiment = {scene, sweep->experiment.steps, sweep->experiment.count};
    g_autoptr(Trials) trials =
        trials_run_part(experiment, sweep->wanted, filling->cell_threads, filling->control);
    if (!trials)
        return;
    for (int group = 0; group < scene->n_groups; group++)
        for (Metric metric = 0; metric < N_METRICS; metric++)
            summaries_of(sweep, cell, group)[metric] =
                sweep->wanted & METRIC_BIT(metric) ? trials_summary(trials, group, metric) : NAN;
    if (trials->count > 1)
        sweep->trials_differ = true;
    sweep->is_done[cell] = true;
}

bool sweep_run(Sweep *sweep, SearchControl *control, GError **error)
{
    search_expect(control, sweep->experiment, sweep->cells);
    g_autoptr(GArray) order = g_array_sized_new(FALSE, FALSE, sizeof(int), sweep->cells);
    for (int cell = 0; cell < sweep->cells; cell++)
        g_array_append_val(order, cell);
    g_array_sort_with_data(order, coarser_first, sweep);

    // Threads take a cell each, unless cells are few or large: then they share one at a time.
    double bytes = trials_memory(largest_experiment(sweep));
    bool by_cell = sweep->cells >= 2 * control->threads &&
                   affordable_threads(sweep->largest, bytes, control->threads) == control->threads;
    Filling filling = {sweep, control, (const int *)(void *)order->data,
                       by_cell ? 1 : control->threads};
    share_work(by_cell ? control->threads : 1, sweep->cells, 1, fill_cell, &filling);
    return search_goes_on(control, error);
}
