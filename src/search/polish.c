// Turning an answer such as 5.137 and 1.093 into 5 and 1.2, or into a change of one setting alone.
#include "search/tuner.h"

enum { REPAIR_TRIES = 14, TRADES_PER_VARIABLE = 6 };

static const double REPAIR_STEP = 0.05;

static const Attempt *try_value(Tuner *tuner, const Attempt *from, int variable, double value)
{
    Values at = from->at;
    at.values[variable] = value;
    return tuner_try(tuner, at);
}

// The cheapest accepted attempt that differs in one variable, or the same one.
static const Attempt *round_variable(Tuner *tuner, const Attempt *from, int variable)
{
    double values[MAX_ALTERNATIVES];
    int count =
        variable_alternatives(&tuner->variables[variable], from->at.values[variable], values);
    for (int i = 0; i < count; i++) {
        const Attempt *attempt = try_value(tuner, from, variable, values[i]);
        if (tuner_accepts(tuner, attempt))
            return attempt;
    }
    return from;
}

static void round_variables(Tuner *tuner, const Attempt *attempt, VariableMask free)
{
    for (const Attempt *before = NULL; attempt != before;) {
        before = attempt;
        for (int variable = 0; variable < tuner->n_variables; variable++)
            if (free & 1U << variable)
                attempt = round_variable(tuner, attempt, variable);
    }
}

// Gives one variable a cheaper value, and lets the free ones make up for it.
static void trade(Tuner *tuner, int variable, double value, VariableMask free)
{
    const Attempt *attempt = try_value(tuner, tuner->best, variable, value);
    if (attempt && !tuner_accepts(tuner, attempt))
        attempt = tuner_descend(tuner, attempt, free, REPAIR_STEP, REPAIR_TRIES);
    if (tuner_accepts(tuner, attempt))
        round_variables(tuner, attempt, free);
}

// Tries the variable's cheapest alternative but `rank`.
static void trade_variable(Tuner *tuner, int variable, int rank)
{
    double values[MAX_ALTERNATIVES];
    if (rank >= variable_alternatives(&tuner->variables[variable], tuner->best->at.values[variable],
                                      values))
        return;
    VariableMask others = tuner->movable & ~(1U << variable);
    VariableMask changed = tuner_changed_variables(tuner, tuner->best) & others;
    // Changing one more setting seldom pays, unless it takes this one's place.
    trade(tuner, variable, values[rank], changed ? changed : others);
}

void tuner_polish(Tuner *tuner)
{
    round_variables(tuner, tuner->best, tuner->movable);
    if (!tuner->best->is_met)
        return;
    for (const Attempt *before = NULL; tuner->best != before;) {
        before = tuner->best;
        for (int rank = 0; rank < TRADES_PER_VARIABLE; rank++)
            for (int variable = 0; variable < tuner->n_variables; variable++)
                trade_variable(tuner, variable, rank);
        round_variables(tuner, tuner->best, tuner->movable);
    }
}
