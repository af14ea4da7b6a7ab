#include <glib/gi18n.h>
#include <math.h>

#include "scene/text.h"
#include "search/judge.h"
#include "search/tuner.h"

// A small experiment gets more tries than the least, up to this many agent-steps for each setting.
static const double CHEAP_WORK = 4e7;

// A world steps this many agents hardly slower than a few, so a few trials get company.
enum { CHEAP_AGENTS = 256 };

enum { AMPLE_FRESH_TRIALS = 4000 };

bool problem_add_goal(Problem *problem, Goal goal, GError **error)
{
    if (problem->n_goals == MAX_GOALS)
        return input_fail(error, _("At most %d goals can be set at once."), MAX_GOALS);
    problem->goals[problem->n_goals++] = goal;
    return true;
}

bool problem_has_metric(const Problem *problem, Metric metric)
{
    for (int i = 0; i < problem->n_goals; i++)
        if (problem->goals[i].metric == metric)
            return true;
    return false;
}

MetricMask problem_metrics(const Problem *problem)
{
    MetricMask wanted = 0;
    for (int i = 0; i < problem->n_goals; i++)
        wanted |= goal_metrics(problem->goals[i]);
    return wanted;
}

// How hard the tuner tries.
typedef struct {
    Experiment attempt; ///< The largest that one try can be.
    int exploring, polishing;
} Budget;

static Budget budget_for(const Problem *problem, const Scene *largest, gint64 least_trials)
{
    Experiment attempt = {largest, problem->experiment.steps, least_trials};
    int company = CHEAP_AGENTS / MAX(scene_count_agents(largest), 2);
    if (4 * least_trials <= company)
        attempt.count = company;
    int variables = problem->ranges.count, least = 100 * variables + 50 * variables * variables;
    double affordable = CHEAP_WORK * variables * variables / experiment_work(attempt);
    int exploring = (int)CLAMP(affordable, least, 10 * least);
    return (Budget){attempt, exploring, (int)CLAMP(affordable / 10, 12 * variables, 2 * least)};
}

bool problem_check(const Problem *problem, GError **error)
{
    if (problem->ranges.count == 0)
        return input_fail(error, _("Choose a setting that may change."));
    if (problem->n_goals == 0)
        return input_fail(error, _("Set a goal."));
    g_autoptr(Scene) largest =
        ranges_largest_scene(&problem->ranges, problem->experiment.scene, error);
    if (!largest || !experiment_check(problem->experiment, 1, error))
        return false;
    Budget budget = budget_for(problem, largest, problem->experiment.count);
    return experiment_check(budget.attempt, budget.exploring + budget.polishing, error);
}

static void search(Tuner *tuner, Budget budget, bool may_stay)
{
    tuner->limit = budget.exploring;
    const Attempt *home = tuner_try(tuner, tuner_home(tuner));
    if (!home || (may_stay && home->is_met && !home->knife_edge.exists &&
                  !tuner_changed_variables(tuner, home)))
        return;
    tuner_explore(tuner);
    tuner_settle(tuner);
    tuner->limit = tuner->tries + budget.polishing;
    tuner_polish(tuner);
}

static void confirm(const Problem *problem, const Values *at, int used, SearchControl *control,
                    Answer *answer)
{
    int count = MAX(used, MIN(4 * used, AMPLE_FRESH_TRIALS));
    g_autoptr(Trials) fresh = problem_trials(problem, at, used, count, control);
    bool differ = false;
    for (int i = 0; fresh && i < problem->n_goals; i++)
        differ |= trials_differ(fresh, problem->goals[i].group);
    if (!differ)
        return;
    answer->fresh_seed = seed_of_trial(problem->experiment.scene, used);
    answer->fresh_trials = count;
    for (int i = 0; i < problem->n_goals; i++) {
        Goal goal = problem->goals[i];
        Outcome *outcome = &answer->outcomes[i];
        outcome->fresh = trials_summary(fresh, goal.group, goal.metric);
        outcome->is_confirmed = goal_is_confirmed(goal, fresh, (int)problem->experiment.count);
        // A goal for a single run makes no claim about others.
        if (!outcome->is_confirmed && problem->experiment.count > 1)
            answer->verdict = VERDICT_LUCKY;
    }
}

// Returns the number of seeds that it used, in searching and in confirming.
static int find_answer(const Problem *problem, Budget budget, SearchControl *control,
                       Answer *answer)
{
    search_expect(control, budget.attempt, budget.exploring + budget.polishing);
    g_auto(Tuner) tuner = tuner_start(problem, control, (int)budget.attempt.count);
    search(&tuner, budget, answer->tries == 0);
    if (control->canceled)
        return 0;

    const Attempt *best = tuner.best;
    *answer = (Answer){best->is_met ? VERDICT_MET : VERDICT_NOT_MET, .knife_edge = best->knife_edge,
                       .tries = answer->tries + tuner.tries};
    memcpy(answer->values, best->at.values, sizeof answer->values);
    for (int i = 0; i < problem->n_goals; i++)
        answer->outcomes[i] = (Outcome){NAN, best->reached[i], NAN};
    if (best->is_met)
        confirm(problem, &best->at, tuner.trials, control, answer);
    return tuner.trials + answer->fresh_trials;
}

bool tune(const Problem *problem, SearchControl *control, Answer *answer, GError **error)
{
    if (!problem_check(problem, error))
        return false;
    *answer = (Answer){0};
    g_autoptr(Scene) largest =
        ranges_largest_scene(&problem->ranges, problem->experiment.scene, NULL);
    int used = find_answer(problem, budget_for(problem, largest, problem->experiment.count),
                           control, answer);

    // The seeds that showed an answer to be lucky join a second search, which newer ones confirm.
    Budget again = budget_for(problem, largest, used);
    if (answer->verdict == VERDICT_LUCKY &&
        experiment_check(again.attempt, again.exploring + again.polishing, NULL))
        find_answer(problem, again, control, answer);

    g_autoptr(Trials) before =
        problem_trials(problem, NULL, 0, (int)problem->experiment.count, control);
    for (int i = 0; before && i < problem->n_goals; i++) {
        Goal goal = problem->goals[i];
        answer->outcomes[i].before = trials_summary(before, goal.group, goal.metric);
        answer->outcomes[i].applies = metric_applies(largest, goal.group, goal.metric);
    }
    answer->is_random = trials_can_differ(largest);
    return search_goes_on(control, error);
}
