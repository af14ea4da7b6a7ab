// How a metric or a setting reads on the axis of a chart.
#pragma once

#include "plot/chart.h"
#include "search/report.h"

/// A rate is a percentage.
double plotted_value(double value, Metric metric);

/// Such as "chaser › Catch rate (%)".
char *subject_title(const Scene *scene, Subject subject);

/// Such as "chaser › Pursuit › Look-ahead (s)".
char *address_title(const Scene *scene, Address address);

/// What a null value means, such as "not in 10 s".
Figure null_label(bool has_unknown, Metric metric, Experiment experiment);

/// For a chart in which every value is null.
const char *all_null_note(bool has_unknown, Metric metric);
