// How far trials are from a goal.
#pragma once

#include "lab/goal.h"
#include "search/trials.h"

/// The metrics that the functions below read.
MetricMask goal_metrics(Goal goal);

/// What a miss of the goal is measured against: its value, but never 0.
double goal_size(Goal goal, Units units);

/// Roughly the relative error of a value, so that goals of any unit can be summed. 0 if it is met.
double goal_gap(Goal goal, double value, Units units);

/// 0 when the goal is met. Otherwise it grows with the miss, even where the goal's own metric is
/// null or flat, so that a search has a slope to follow.
double goal_miss(Goal goal, const Trials *trials, Units units);

/// 0 when the goal would very likely be met on other seeds too: a limit, with room to spare.
double goal_doubt(Goal goal, const Trials *trials, Units units);

/// Whether fresh trials agree, within sampling error, with a goal that `tuned` trials met.
bool goal_is_confirmed(Goal goal, const Trials *fresh, int tuned);
