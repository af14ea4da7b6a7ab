#include "search/judge.h"

#include <math.h>

// Worse than missing by a factor of a hundred.
static const double NULL_MISS = 5;

static const double LEAST_MISS = 1e-6, HINT_WEIGHT = 0.3;

// Standard errors: of room to spare, and of disagreement that luck explains once in a hundred.
static const double Z_SPARE = 1.645, Z_CONFIRM = 2.576;

MetricMask goal_metrics(Goal goal)
{
    // The distances tell whether trials differ at all.
    MetricMask metrics = METRIC_BIT(goal.metric) | METRIC_BIT(METRIC_FINAL_DISTANCE) |
                         METRIC_BIT(METRIC_PATH_LENGTH);
    if (goal.metric == METRIC_CATCH_RATE || goal.metric == METRIC_CATCH_TIME)
        metrics |= METRIC_BIT(METRIC_CATCH_RATE) | METRIC_BIT(METRIC_CATCH_TIME) |
                   METRIC_BIT(METRIC_CLOSEST_APPROACH);
    return metrics;
}

double goal_size(Goal goal, Units units)
{
    return fabs(goal.value) + 0.3 * quantity_scale(metric_info(goal.metric)->quantity, units);
}

double goal_gap(Goal goal, double value, Units units)
{
    if (goal_is_met(goal, value))
        return 0;
    if (isnan(value))
        return NULL_MISS;
    return LEAST_MISS + fmin(log1p(fabs(value - goal.value) / goal_size(goal, units)), NULL_MISS);
}

// From 0 to 1, as a length grows.
static double remoteness(const Trials *trials, int group, Metric metric, Units units)
{
    double length = trials_summary(trials, group, metric);
    return isnan(length) ? 1 : length / (length + 2 * quantity_scale(QUANTITY_LENGTH, units));
}

// From 0 to 1: how deep the trials lie in a region where the goal's metric says nothing new.
static double hint(Goal goal, double value, const Trials *trials, Units units)
{
    if (goal.metric == METRIC_SETTLE_TIME && isnan(value))
        return remoteness(trials, goal.group, METRIC_FINAL_DISTANCE, units);
    if ((goal.metric == METRIC_CATCH_TIME && isnan(value)) ||
        (goal.metric == METRIC_CATCH_RATE && value == 0))
        return (1 - trials_summary(trials, goal.group, METRIC_CATCH_RATE)) *
               remoteness(trials, goal.group, METRIC_CLOSEST_APPROACH, units);
    if (goal.metric == METRIC_CATCH_RATE && value == 1)
        return 1 / (1 + trials_summary(trials, goal.group, METRIC_CATCH_TIME));
    return 0;
}

double goal_miss(Goal goal, const Trials *trials, Units units)
{
    double value = trials_summary(trials, goal.group, goal.metric);
    double miss = goal_gap(goal, value, units);
    return miss == 0 ? 0 : miss + HINT_WEIGHT * hint(goal, value, trials, units);
}

double goal_doubt(Goal goal, const Trials *trials, Units units)
{
    if (goal.relation == RELATION_EQUAL || !trials_differ(trials, goal.group))
        return goal_gap(goal, trials_summary(trials, goal.group, goal.metric), units);
    Interval likely = trials_interval(trials, goal.group, goal.metric, Z_SPARE, trials->count);
    return fmax(goal_gap(goal, likely.low, units), goal_gap(goal, likely.high, units));
}

bool goal_is_confirmed(Goal goal, const Trials *fresh, int tuned)
{
    // A limit can be cleared by any margin, but "=" ties the answer to the luck of its own trials.
    double sample = fresh->count;
    if (goal.relation == RELATION_EQUAL)
        sample = 1 / (1 / sample + 1.0 / tuned);
    Interval likely = trials_interval(fresh, goal.group, goal.metric, Z_CONFIRM, sample);
    // A rate moves in whole trials. Without this, one catch in thousands would refute "never".
    if (goal.metric == METRIC_CATCH_RATE)
        likely = (Interval){likely.low - 0.5 / sample, likely.high + 0.5 / sample};
    if (goal_is_met(goal, likely.low) || goal_is_met(goal, likely.high))
        return true;
    return likely.low < goal.value && (isnan(likely.high) || likely.high > goal.value);
}
