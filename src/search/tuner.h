// The inside of the tuner. Its stages only propose values; the answer is the best of all attempts.
#pragma once

#include "search/tune.h"
#include "search/variable.h"

typedef struct {
    double values[MAX_RANGES];
} Values;

typedef struct {
    Values at;
    bool is_met;
    double shortfall; ///< 0 at best. It is less for any attempt that is met than for the others.
    double cost;      ///< Mostly the sum of variable_cost().
    double reached[MAX_GOALS];
    bool is_nudged; ///< It was tested for a knife edge, as only the best so far are.
    KnifeEdge knife_edge;
    bool is_spent; ///< A local search has started from it or come by it.
} Attempt;

/// A set of the problem's ranges, with a bit for each.
typedef guint VariableMask;

typedef struct {
    const Problem *problem;
    SearchControl *control;
    int trials; ///< For each attempt. Those beyond the problem's own only tell how lucky it is.
    int n_variables;
    Variable variables[MAX_RANGES];
    VariableMask movable;
    GPtrArray *attempts;
    GHashTable *known;
    const Attempt *best;
    double bar; ///< A shortfall up to this is as good as none.
    int tries;
    int limit; ///< Of tries, for the stage in hand.
} Tuner;

Tuner tuner_start(const Problem *problem, SearchControl *control, int trials);
void tuner_clear(Tuner *tuner);

/// Runs trials with some values or, for NULL, with the scene's own. NULL once the job is canceled.
Trials *problem_trials(const Problem *problem, const Values *at, int first, int count,
                       SearchControl *control);

/// Judges some values, or recalls them. NULL once the job is canceled or the limit is reached.
Attempt *tuner_try(Tuner *tuner, Values at);

/// False for NULL.
bool tuner_accepts(const Tuner *tuner, const Attempt *attempt);

/// Lowers the bar to a little above the best shortfall, which leaves room for round numbers.
void tuner_settle(Tuner *tuner);

/// A bit for each variable whose value is not the present one.
VariableMask tuner_changed_variables(const Tuner *tuner, const Attempt *attempt);

/// The present values, moved into their ranges.
Values tuner_home(const Tuner *tuner);

/// Searches the whole of the ranges, until an attempt is accepted or the limit is reached.
void tuner_explore(Tuner *tuner);

/// Searches around `from`, with first moves of `step` times a variable's span, and returns the
/// least shortfall that it met. It stops at the first that is accepted.
const Attempt *tuner_descend(Tuner *tuner, const Attempt *from, VariableMask free, double step,
                             int tries_per_variable);

/// Looks for an accepted attempt that costs less than the best.
void tuner_polish(Tuner *tuner);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tuner, tuner_clear)
