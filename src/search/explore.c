// Looking for values that meet the goals. Metrics are stepped, flat or null over whole regions, so
// only NLopt's methods that need no slopes will do: DIRECT over all ranges, then Nelder-Mead.
#include <math.h>
#include <nlopt.h>

#include "search/tuner.h"

// Local searches start at least this far apart, along some variable.
static const double START_SPACING = 0.1;

enum { STARTS_PER_ROUND = 3 };

// One run of NLopt, which sees the free variables as a unit cube.
typedef struct {
    Tuner *tuner;
    nlopt_opt optimizer;
    const Attempt *from; ///< Gives the values of the other variables.
    bool is_local;
    int n_free, free[MAX_RANGES];
    double start[MAX_RANGES];
    const Attempt *least;
} OptimizerRun;

static double shortfall_at(unsigned count, const double *places, double *gradient, void *data)
{
    OptimizerRun *run = data;
    Values at = run->from->at;
    for (int i = 0; i < run->n_free; i++)
        if (!run->is_local || places[i] != run->start[i])
            at.values[run->free[i]] =
                variable_value(&run->tuner->variables[run->free[i]], places[i]);
    Attempt *attempt = tuner_try(run->tuner, at);
    if (!attempt || tuner_accepts(run->tuner, attempt))
        nlopt_force_stop(run->optimizer);
    if (!attempt)
        return run->least->shortfall;
    attempt->is_spent |= run->is_local;
    if (attempt->shortfall < run->least->shortfall)
        run->least = attempt;
    return attempt->shortfall;
}

static OptimizerRun run_start(Tuner *tuner, nlopt_algorithm algorithm, const Attempt *from,
                              VariableMask free)
{
    OptimizerRun run = {tuner, .from = from, .least = from};
    for (int i = 0; i < tuner->n_variables; i++) {
        if (free & tuner->movable & 1U << i) {
            run.start[run.n_free] = variable_place(&tuner->variables[i], from->at.values[i]);
            run.free[run.n_free++] = i;
        }
    }
    run.optimizer = nlopt_create(algorithm, run.n_free);
    nlopt_set_lower_bounds1(run.optimizer, 0);
    nlopt_set_upper_bounds1(run.optimizer, 1);
    return run;
}

// Whatever NLopt says as it stops, the attempts hold all that it found.
static const Attempt *run_finish(OptimizerRun *run, int tries)
{
    double places[MAX_RANGES], shortfall = 0;
    memcpy(places, run->start, sizeof places);
    nlopt_set_min_objective(run->optimizer, shortfall_at, run);
    nlopt_set_maxeval(run->optimizer, tries);
    if (run->n_free > 0)
        nlopt_optimize(run->optimizer, places, &shortfall);
    nlopt_destroy(run->optimizer);
    return run->least;
}

const Attempt *tuner_descend(Tuner *tuner, const Attempt *from, VariableMask free, double step,
                             int tries_per_variable)
{
    OptimizerRun run = run_start(tuner, NLOPT_LN_NELDERMEAD, from, free);
    run.is_local = true;
    double steps[MAX_RANGES];
    for (int i = 0; i < run.n_free; i++) {
        const Variable *variable = &tuner->variables[run.free[i]];
        double inward = run.start[i] < 0.5 ? 1 : -1;
        double next_whole = variable_place(variable, from->at.values[run.free[i]] + inward);
        steps[i] = inward * fmax(step, variable->is_integer ? fabs(next_whole - run.start[i]) : 0);
    }
    nlopt_set_initial_step(run.optimizer, steps);
    nlopt_set_xtol_abs1(run.optimizer, 5e-4);
    return run_finish(&run, tries_per_variable * run.n_free);
}

static bool is_over(const Tuner *tuner)
{
    return tuner->control->canceled || tuner->tries >= tuner->limit ||
           tuner_accepts(tuner, tuner->best);
}

// Round values of each setting alone, which make the plainest answers. These include the ends of
// its range, where 0 often has a meaning of its own, and which DIRECT never reaches.
static void scan_each_variable(Tuner *tuner, int gaps)
{
    for (int i = 0; i < tuner->n_variables; i++) {
        const Variable *variable = &tuner->variables[i];
        Values at = tuner_home(tuner);
        for (int mark = 0; mark <= gaps; mark++) {
            double slack = mark % gaps == 0 ? 0 : 0.4 / gaps;
            at.values[i] = variable_round_value(variable, (double)mark / gaps, slack);
            tuner_try(tuner, at);
        }
    }
}

// The scan of a range that reaches far past its slider steps over an answer that is close at hand.
static void search_near_home(Tuner *tuner)
{
    bool is_wide = false;
    for (int i = 0; i < tuner->n_variables; i++)
        is_wide |= tuner->variables[i].high > 20 * tuner->variables[i].knee;
    const Attempt *home = tuner_try(tuner, tuner_home(tuner));
    if (is_wide && home && !tuner_accepts(tuner, home))
        tuner_descend(tuner, home, tuner->movable, 0.02, 25);
}

static bool is_near(const Tuner *tuner, const Attempt *a, const Attempt *b)
{
    for (int i = 0; i < tuner->n_variables; i++) {
        const Variable *variable = &tuner->variables[i];
        double apart =
            variable_place(variable, a->at.values[i]) - variable_place(variable, b->at.values[i]);
        if (fabs(apart) > START_SPACING)
            return false;
    }
    return true;
}

// The best attempt in a region that no local search has covered, or NULL.
static Attempt *next_start(const Tuner *tuner, const GPtrArray *covered)
{
    Attempt *start = NULL;
    for (guint i = 0; i < tuner->attempts->len; i++) {
        Attempt *attempt = tuner->attempts->pdata[i];
        if (attempt->is_spent || (start && attempt->shortfall >= start->shortfall))
            continue;
        for (guint j = 0; j < covered->len && attempt != tuner->best && !attempt->is_spent; j++)
            attempt->is_spent = is_near(tuner, attempt, covered->pdata[j]);
        start = attempt->is_spent ? start : attempt;
    }
    return start;
}

// A simplex collapses on a step or in a narrow valley, so it starts afresh while that pays.
static void search_locally(Tuner *tuner, GPtrArray *covered)
{
    Attempt *start = is_over(tuner) ? NULL : next_start(tuner, covered);
    if (!start)
        return;
    start->is_spent = true;
    const Attempt *end = start;
    for (double before = INFINITY; end->shortfall < 0.8 * before && !is_over(tuner);) {
        before = end->shortfall;
        end = tuner_descend(tuner, end, tuner->movable, end == start ? 0.15 : 0.06, 25);
    }
    g_ptr_array_add(covered, start);
    g_ptr_array_add(covered, (gpointer)end);
}

// Once the goals are met, removing all doubt is worth only so many more tries.
static void hurry_if_met(Tuner *tuner)
{
    if (tuner->best->is_met && !tuner->best->knife_edge.exists)
        tuner->limit = MIN(tuner->limit, tuner->tries + tuner->limit / 8);
}

void tuner_explore(Tuner *tuner)
{
    g_autoptr(GPtrArray) covered = g_ptr_array_new();
    int budget = tuner->limit;
    scan_each_variable(tuner, CLAMP(budget / (40 * tuner->n_variables), 4, 24));
    search_near_home(tuner);
    hurry_if_met(tuner);
    search_locally(tuner, covered);
    // DIRECT retraces its earlier rounds, which costs nothing, since every attempt is remembered.
    for (int tries = 15 * tuner->n_variables; tries < 4 * budget && !is_over(tuner);
         tries += tries / 2) {
        OptimizerRun run = run_start(tuner, NLOPT_GN_DIRECT, tuner->best, tuner->movable);
        run_finish(&run, tries);
        for (int start = 0; start < STARTS_PER_ROUND; start++) {
            hurry_if_met(tuner);
            search_locally(tuner, covered);
        }
    }
}
