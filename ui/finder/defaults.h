// What the forms are first filled in with.
#pragma once

#include "search/choose.h"
#include "search/report.h"

/// A usual goal for a metric.
Goal likely_goal(const Scene *scene, Subject subject);

/// How many values a sweep takes of a range: about `usual`, so that they are round numbers.
int round_steps(const Range *range, int usual);

/// Fewer for a crowd.
int likely_trials(const Scene *scene);
