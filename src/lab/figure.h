// Measured numbers as people read them. Files and CSV use scene/text.h instead.
#pragma once

#include "lab/metrics.h"

/// It is a struct so that a function can return it.
typedef struct {
    char text[64];
} Figure;

/// Three significant digits, but every whole one and at most three decimals: "0.04", "13.3".
Figure figure_plain(double value);

/// With its unit: "2.1 m". NAN is a dash.
Figure figure_of(double value, Quantity quantity, Units units);

/// As figure_of(), for a run of some seconds. A rate is a percentage, and a time that did not come
/// is "not in 10 s".
Figure figure_of_run(double value, Metric metric, Units units, double seconds);
