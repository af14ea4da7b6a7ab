#include "search/tuner.h"

#include <math.h>

#include "search/judge.h"

// Shortfalls below this are met, and differ only in doubt.
static const double UNMET = 1e-3;

// What it costs to meet "=" only just, at the edge of its tolerance.
static const double EDGE_COST = 0.04;

// An answer is on a knife edge if a nudge of one setting by this share leaves a goal_gap() over
// CLIFF: some 20 points of a catch rate, or a quarter of a time.
static const double NUDGE = 0.03, CLIFF = 0.2;

static guint values_hash(gconstpointer key)
{
    guint hash = 0;
    for (int i = 0; i < MAX_RANGES; i++)
        hash = hash * 31 + g_double_hash(&((const Values *)key)->values[i]);
    return hash;
}

static gboolean values_equal(gconstpointer a, gconstpointer b)
{
    for (int i = 0; i < MAX_RANGES; i++)
        if (((const Values *)a)->values[i] != ((const Values *)b)->values[i])
            return FALSE;
    return TRUE;
}

Tuner tuner_start(const Problem *problem, SearchControl *control, int trials)
{
    Tuner tuner = {problem, control, trials, problem->ranges.count};
    for (int i = 0; i < tuner.n_variables; i++) {
        tuner.variables[i] = variable_of(problem->experiment.scene, &problem->ranges.items[i]);
        tuner.movable |= (VariableMask)(tuner.variables[i].low < tuner.variables[i].high) << i;
    }
    tuner.attempts = g_ptr_array_new_with_free_func(g_free);
    tuner.known = g_hash_table_new(values_hash, values_equal);
    return tuner;
}

void tuner_clear(Tuner *tuner)
{
    g_hash_table_unref(tuner->known);
    g_ptr_array_unref(tuner->attempts);
}

VariableMask tuner_changed_variables(const Tuner *tuner, const Attempt *attempt)
{
    VariableMask changed = 0;
    for (int variable = 0; variable < tuner->n_variables; variable++)
        changed |=
            (VariableMask)(attempt->at.values[variable] != tuner->variables[variable].present)
            << variable;
    return changed;
}

Values tuner_home(const Tuner *tuner)
{
    Values home = {0};
    for (int i = 0; i < tuner->n_variables; i++)
        home.values[i] =
            CLAMP(tuner->variables[i].present, tuner->variables[i].low, tuner->variables[i].high);
    return home;
}

Trials *problem_trials(const Problem *problem, const Values *at, int first, int count,
                       SearchControl *control)
{
    const Scene *own = problem->experiment.scene;
    // problem_check() found the largest scene within every limit, so only a nudge can fail.
    g_autoptr(Scene) scene =
        at ? ranges_apply(&problem->ranges, own, at->values, NULL) : scene_copy(own);
    if (!scene)
        return NULL;
    scene->seed = seed_of_trial(own, first);
    return trials_run_part((Experiment){scene, problem->experiment.steps, count},
                           problem_metrics(problem), control->threads, control);
}

static Attempt *judge(const Tuner *tuner, Values at, const Trials *trials)
{
    const Problem *problem = tuner->problem;
    Trials own = trials_first(trials, (int)problem->experiment.count);
    Attempt *attempt = g_new0(Attempt, 1);
    attempt->at = at;
    double miss = 0, doubt = 0;
    for (int i = 0; i < problem->n_goals; i++) {
        Goal goal = problem->goals[i];
        attempt->reached[i] = trials_summary(&own, goal.group, goal.metric);
        miss += goal_miss(goal, &own, problem->experiment.scene->units);
        doubt += goal_doubt(goal, trials, problem->experiment.scene->units);
        if (goal.relation == RELATION_EQUAL && goal_is_met(goal, attempt->reached[i]))
            attempt->cost +=
                EDGE_COST * fabs(attempt->reached[i] - goal.value) / goal_tolerance(goal);
    }
    attempt->is_met = miss == 0;
    attempt->shortfall = attempt->is_met ? 0.8 * UNMET * doubt / (1 + doubt) : UNMET + miss;
    for (int i = 0; i < tuner->n_variables; i++)
        attempt->cost += variable_cost(&tuner->variables[i], at.values[i]);
    return attempt;
}

// Returns the largest gap that a nudge of one variable opens, and describes it.
static double nudge(Tuner *tuner, const Attempt *attempt, int variable, KnifeEdge *edge)
{
    const Problem *problem = tuner->problem;
    double reached[MAX_GOALS][2], worst = 0;
    *edge = (KnifeEdge){.range = variable};
    for (int side = 0; side < 2; side++) {
        Values at = attempt->at;
        edge->values[side] = at.values[variable] *= side ? 1 + NUDGE : 1 - NUDGE;
        g_autoptr(Trials) trials =
            problem_trials(problem, &at, 0, (int)problem->experiment.count, tuner->control);
        tuner->tries++;
        for (int i = 0; i < problem->n_goals; i++) {
            Goal goal = problem->goals[i];
            reached[i][side] =
                trials ? trials_summary(trials, goal.group, goal.metric) : attempt->reached[i];
            double gap = goal_gap(goal, reached[i][side], problem->experiment.scene->units);
            edge->goal = gap > worst ? i : edge->goal;
            worst = fmax(worst, gap);
        }
    }
    memcpy(edge->reached, reached[edge->goal], sizeof edge->reached);
    edge->exists = worst > CLIFF;
    return worst;
}

// Being on one counts for more than any doubt about luck.
static void test_for_knife_edge(Tuner *tuner, Attempt *attempt)
{
    attempt->is_nudged = true;
    for (int i = 0; i < tuner->n_variables && !attempt->knife_edge.exists; i++) {
        if (!(tuner->movable & 1U << i) || tuner->variables[i].is_integer ||
            attempt->at.values[i] == 0)
            continue;
        double gap = nudge(tuner, attempt, i, &attempt->knife_edge);
        if (attempt->knife_edge.exists)
            attempt->shortfall = UNMET * (1 - 0.1 / (1 + gap));
    }
}

static bool is_better(const Tuner *tuner, const Attempt *attempt)
{
    const Attempt *best = tuner->best ? tuner->best : attempt;
    double shortfall = fmax(attempt->shortfall, tuner->bar);
    double best_shortfall = fmax(best->shortfall, tuner->bar);
    return shortfall < best_shortfall ||
           (shortfall == best_shortfall && attempt->cost <= best->cost);
}

static void keep_if_better(Tuner *tuner, Attempt *attempt)
{
    if (attempt->is_met && !attempt->is_nudged && is_better(tuner, attempt))
        test_for_knife_edge(tuner, attempt);
    if (is_better(tuner, attempt))
        tuner->best = attempt;
}

void tuner_settle(Tuner *tuner)
{
    double least = tuner->best->shortfall;
    if (tuner->best->is_met)
        tuner->bar = fmin(1.3 * least, (least + UNMET) / 2);
    else
        tuner->bar = least + fmin(0.02 * least, 0.005);
    for (guint i = 0; i < tuner->attempts->len; i++)
        keep_if_better(tuner, tuner->attempts->pdata[i]);
}

Attempt *tuner_try(Tuner *tuner, Values at)
{
    Attempt *attempt = g_hash_table_lookup(tuner->known, &at);
    if (attempt || tuner->tries >= tuner->limit)
        return attempt;
    g_autoptr(Trials) trials =
        problem_trials(tuner->problem, &at, 0, tuner->trials, tuner->control);
    if (!trials)
        return NULL;
    tuner->tries++;
    attempt = judge(tuner, at, trials);
    g_ptr_array_add(tuner->attempts, attempt);
    g_hash_table_insert(tuner->known, &attempt->at, attempt);

    // Rounding the closest miss may come upon a hit, which then sets the bar.
    if (attempt->is_met && tuner->bar >= UNMET) {
        test_for_knife_edge(tuner, attempt);
        tuner->best = attempt;
        tuner_settle(tuner);
    }
    keep_if_better(tuner, attempt);
    return attempt;
}

bool tuner_accepts(const Tuner *tuner, const Attempt *attempt)
{
    return attempt && attempt->shortfall <= tuner->bar;
}
