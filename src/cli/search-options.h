// Options and output that trials, compare, sweep and tune share.
#pragma once

#include "cli/options.h"
#include "search/range.h"
#include "search/trials.h"

/// Reads --count. Where it is not given, there are `usual` trials.
bool option_experiment(const Request *request, const char *count, int usual, Experiment *experiment,
                       GError **error);

/// Reads every --vary, of which there must be one.
bool option_ranges(const Scene *scene, char **texts, bool with_steps, Ranges *ranges,
                   GError **error);

/// Each says what drives the player: as a line, and as the member "player" after another.
void append_driver_line(GString *out, const Scene *scene);
void append_driver_json(GString *out, const Scene *scene);

/// Appends `before`, and a JSON member that is a number or null.
void append_member(GString *out, const char *before, const char *key, double value);

/// Appends a JSON object with a group's metrics over trials.
void append_group_json(GString *out, const Scene *scene, const Trials *trials, int group);

/// Says on standard error why many trials came to one run, and how to make them differ.
void warn_of_one_run(const Scene *scene);

/// Appends ",G.METRIC" for each group and each of its first `n_metrics`.
void csv_append_metric_names(GString *out, const Scene *scene, int n_metrics);

/// Appends a comma and the value, or nothing more for null.
void csv_append_metric(GString *out, double value);
