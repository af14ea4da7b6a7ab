#include <glib/gi18n.h>
#include <math.h>

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/search-options.h"
#include "cli/table.h"
#include "scene/text.h"
#include "scene/values.h"
#include "search/report.h"

static void append_trial_json(GString *out, const Scene *scene, const Trials *trials, int trial)
{
    append_member(out, trial ? ",\n    {" : "\n    {", "seed", seed_of_trial(scene, trial));
    g_string_append(out, ", \"groups\": {");
    for (int group = 0; group < scene->n_groups; group++) {
        g_string_append(out, group ? ", " : "");
        write_string(out, scene->groups[group].name);
        for (Metric metric = 0; metric < N_RUN_METRICS; metric++)
            if (metric_key(scene, group, metric))
                append_member(out, metric ? ", " : ": {", metric_key(scene, group, metric),
                              trials_value(trials, group, metric, trial));
        g_string_append_c(out, '}');
    }
    g_string_append(out, "}}");
}

static bool write_json(const Scene *scene, const Trials *trials, bool each, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    append_member(out, "{\n  ", "count", trials->count);
    append_member(out, ",\n  ", "seed", scene->seed);
    write_switch(g_string_append(out, ",\n  \"random\": "), trials_can_differ(scene));
    append_driver_json(out, scene);
    g_string_append(out, ",\n  \"groups\": {");
    for (int group = 0; group < scene->n_groups; group++) {
        g_string_append(out, group ? ",\n    " : "\n    ");
        write_string(out, scene->groups[group].name);
        append_group_json(g_string_append(out, ": "), scene, trials, group);
    }
    g_string_append(out, each ? "\n  },\n  \"trials\": [" : "\n  }");
    for (int trial = 0; each && trial < trials->count; trial++) {
        append_trial_json(out, scene, trials, trial);
        if (!output_drain_if_full(out, error))
            return false;
    }
    g_string_append(out, each ? "\n  ]\n}\n" : "\n}\n");
    return output_drain(out, error);
}

static bool write_csv(const Scene *scene, const Trials *trials, GError **error)
{
    g_autoptr(GString) out = g_string_new("trial,seed");
    csv_append_metric_names(out, scene, N_RUN_METRICS);
    for (int trial = 0; trial < trials->count; trial++) {
        g_string_append_printf(out, "\n%d,%d", trial, seed_of_trial(scene, trial));
        for (int group = 0; group < scene->n_groups; group++)
            for (Metric metric = 0; metric < N_RUN_METRICS; metric++)
                if (metric_key(scene, group, metric))
                    csv_append_metric(out, trials_value(trials, group, metric, trial));
        if (!output_drain_if_full(out, error))
            return false;
    }
    return output_drain(g_string_append_c(out, '\n'), error);
}

// Such as "  catch_time (player)".
static char *row_name(const Scene *scene, int group, Metric metric)
{
    const Target *target = metric_target(scene, group, metric);
    g_autofree char *name = target ? target_text(target) : NULL;
    return name ? g_strdup_printf("  %s (%s)", metric_key(scene, group, metric), name)
                : g_strconcat("  ", metric_key(scene, group, metric), NULL);
}

static void add_group(GPtrArray *table, Experiment experiment, const Trials *trials, int group)
{
    const Scene *scene = experiment.scene;
    bool differ = trials_differ(trials, group);
    table_add(table, "", NULL);
    if (differ)
        table_add(table, scene->groups[group].name, _("median"), _("middle half"), _("range"),
                  NULL);
    else
        table_add(table, scene->groups[group].name, _("one run"), NULL);
    for (Metric metric = 0; metric < N_RUN_METRICS; metric++) {
        if (!metric_applies(scene, group, metric))
            continue;
        Spread spread = trials_spread(trials, group, metric);
        g_autofree char *name = row_name(scene, group, metric);
        if (trials_why_null(trials, group, metric)) {
            table_add(table, name, "–", trials_why_null(trials, group, metric), NULL);
            continue;
        }
        g_autofree char *half =
            span_text(spread.low_quartile, spread.high_quartile, metric, experiment);
        g_autofree char *range = span_text(spread.least, spread.greatest, metric, experiment);
        g_autofree char *part = g_strdup_printf(_("in %d of %d"), spread.count, trials->count);
        table_add(table, name, figure_of_experiment(spread.median, metric, experiment).text,
                  differ ? half : NULL, range, spread.count % trials->count ? part : "", NULL);
    }
    if (!differ || !metric_applies(scene, group, METRIC_CATCH_RATE))
        return;
    Interval interval = trials_interval(trials, group, METRIC_CATCH_RATE, Z_95, trials->count);
    g_autofree char *name = row_name(scene, group, METRIC_CATCH_RATE);
    g_autofree char *span = span_text(interval.low, interval.high, METRIC_CATCH_RATE, experiment);
    g_autofree char *note = g_strdup_printf(_("(95%% interval: %s)"), span);
    double rate = trials_summary(trials, group, METRIC_CATCH_RATE);
    table_add(table, name, figure_of_experiment(rate, METRIC_CATCH_RATE, experiment).text, note,
              NULL);
}

static bool write_table(Experiment experiment, const Trials *trials, GError **error)
{
    g_autofree char *size = trials_size_text(trials, experiment);
    g_autoptr(GString) out = g_string_append_c(g_string_new(size), '\n');
    append_driver_line(out, experiment.scene);
    g_autoptr(GPtrArray) table = table_new();
    for (int group = 0; group < experiment.scene->n_groups; group++)
        add_group(table, experiment, trials, group);
    table_append(out, table);
    return output_drain(out, error);
}

static Trials *run_with_bar(Experiment experiment, int threads, GError **error)
{
    SearchControl control = {threads};
    ProgressBar *progress = progress_start(&control, _("Trials"));
    Trials *trials = trials_run(experiment, &control, error);
    progress_end(progress);
    return trials;
}

ExitStatus command_trials(int argc, char **argv, GError **error)
{
    g_autofree char *count = NULL;
    gboolean json = false, each = false;
    const GOptionEntry entries[] = {
        {"count", 0, 0, G_OPTION_ARG_STRING, &count, N_("How many trials (default: 400)"), "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON instead of a table")},
        {"each", 0, 0, G_OPTION_ARG_NONE, &each,
         N_("List each trial's numbers: within the JSON, or else as CSV")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Request) request = {0};
    Experiment experiment;
    if (!request_parse(&request, argc, argv,
                       _("Runs a scene over many seeds, and reports the catch rate and the spread "
                         "of each metric.\nTrial i, from 0, is the run with the seed + i."),
                       entries, error) ||
        !option_experiment(&request, count, DEFAULT_TRIALS, &experiment, error))
        return EXIT_BAD_INPUT;
    g_autoptr(Trials) trials = run_with_bar(experiment, request.threads, error);
    if (!trials)
        return EXIT_BAD_INPUT;

    const Scene *scene = request.scene;
    if (trials->count < experiment.count)
        warn_of_one_run(scene);
    bool ok = json   ? write_json(scene, trials, each, error)
              : each ? write_csv(scene, trials, error)
                     : write_table(experiment, trials, error);
    return ok ? EXIT_DONE : EXIT_BAD_INPUT;
}
