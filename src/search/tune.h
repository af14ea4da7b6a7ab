// Finding values of settings that meet goals.
#pragma once

#include "lab/goal.h"
#include "search/range.h"
#include "search/trials.h"

enum { MAX_GOALS = 16 };

/// Each goal is for trials_summary() of the experiment.
typedef struct {
    Experiment experiment;
    Ranges ranges;
    int n_goals;
    Goal goals[MAX_GOALS];
} Problem;

/// Refuses one too many.
bool problem_add_goal(Problem *problem, Goal goal, GError **error);

bool problem_has_metric(const Problem *problem, Metric metric);
MetricMask problem_metrics(const Problem *problem);

typedef enum {
    VERDICT_MET,
    VERDICT_NOT_MET,
    VERDICT_LUCKY, ///< The goals are met on the experiment's seeds, but not on others.
} Verdict;

/// How one goal fares.
typedef struct {
    double before; ///< With the scene's own values.
    double reached;
    double fresh;      ///< On the fresh seeds, if there were any.
    bool applies;      ///< False where no run can measure it.
    bool is_confirmed; ///< The fresh seeds agree with the goal.
} Outcome;

/// A goal that is lost by far when one setting is a few percent lower or higher.
typedef struct {
    bool exists;
    int range, goal;
    double values[2], reached[2];
} KnifeEdge;

typedef struct {
    Verdict verdict;
    double values[MAX_RANGES]; ///< The closest that were found, if none meet the goals.
    Outcome outcomes[MAX_GOALS];
    KnifeEdge knife_edge; ///< It exists only where no other answer was found.
    bool is_random;
    int tries;
    int fresh_seed;   ///< The first of the seeds that the search did not use.
    int fresh_trials; ///< 0 where the scene is not random, or the goals were not met.
} Answer;

/// Refuses a problem that is incomplete, or too large to finish.
bool problem_check(const Problem *problem, GError **error);

/// Among values that meet the goals, it prefers those that survive a few percent of change, then
/// few changes, small changes and round numbers. The answer is the same on every run.
bool tune(const Problem *problem, SearchControl *control, Answer *answer, GError **error);
