// What a metric should be: GROUP.METRIC<X, with <, <=, >, >= or =.
#pragma once

#include "lab/metrics.h"

typedef enum {
    RELATION_EQUAL,
    RELATION_BELOW,
    RELATION_ABOVE,
    RELATION_AT_MOST,
    RELATION_AT_LEAST,
} Relation;

typedef struct {
    int group;
    Metric metric;
    Relation relation;
    double value;
} Goal;

/// Parses GROUP.METRIC.
bool metric_parse(const Scene *scene, const char *text, int *group, Metric *metric, GError **error);

bool goal_parse(const Scene *scene, const char *text, Goal *goal, GError **error);

/// The text that goal_parse() takes.
char *goal_text(const Scene *scene, Goal goal);

/// How far from its value "=" may be: 2%, or a millionth where that is more.
double goal_tolerance(Goal goal);

/// NAN meets no goal.
bool goal_is_met(Goal goal, double value);
