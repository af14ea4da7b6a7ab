// Words and first choices that the window and the command line share.
#pragma once

#include "lab/figure.h"
#include "search/tune.h"

/// A metric of a group.
typedef struct {
    int group;
    Metric metric;
} Subject;

/// What a designer most likely wants to know about a group. For prey, it is how its hunter does.
Subject subject_default(const Scene *scene, int group);

/// Such as "chaser › Catch rate of player".
char *subject_label(const Scene *scene, Subject subject);

/// A setting's value with its unit, to six digits.
Figure figure_of_setting(double value, Address address, Units units);

/// A time that did not come is "not in 10 s".
Figure figure_of_experiment(double value, Metric metric, Experiment experiment);

/// Such as "3.1 to 4.75 s", "3.1 s or more", or "3.1 s" where the two read alike.
char *span_text(double low, double high, Metric metric, Experiment experiment);

/// Such as "400 trials of 10 s, from seed 1", or "One run of 10 s".
char *trials_size_text(const Trials *trials, Experiment experiment);

/// Such as "Goals met".
const char *answer_heading(const Answer *answer);

/// A sentence or two on what the verdict means, and what to try next.
char *answer_advice(const Problem *problem, const Answer *answer);

/// How far to offer to scatter the starts of a scene in which nothing is random.
double usual_scatter(const Scene *scene);
