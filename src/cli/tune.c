#include <glib/gi18n.h>

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/search-options.h"
#include "cli/table.h"
#include "scene/text.h"
#include "scene/values.h"
#include "search/report.h"

static bool read_goals(Wish *wish, const Scene *scene, char **texts, GError **error)
{
    if (!texts)
        return input_fail(error, _("Name a goal, with --goal 'GROUP.METRIC=X'."));
    for (Goal goal; *texts; texts++) {
        if (!goal_parse(scene, *texts, &goal, error) || !wish_add_goal(wish, goal, error)) {
            g_prefix_error(error, "--goal: ");
            return false;
        }
    }
    return true;
}

static void append_json(GString *out, const Wish *wish, const Answer *answer)
{
    const Scene *scene = wish->experiment.scene;
    write_switch(g_string_append(out, "{\n  \"met\": "), answer->verdict == VERDICT_MET);
    g_string_append(out, ",\n  \"set\": {");
    for (int i = 0; i < wish->ranges.count; i++) {
        g_autofree char *setting = address_text(scene, wish->ranges.items[i].address);
        write_string(g_string_append(out, i ? ", " : ""), setting);
        number_append(g_string_append(out, ": "), answer->values[i]);
    }
    g_string_append(out, "},\n  \"goals\": [");
    for (int i = 0; i < wish->n_goals; i++) {
        const Outcome *outcome = &answer->outcomes[i];
        g_autofree char *goal = goal_text(scene, wish->goals[i]);
        write_string(g_string_append(out, i ? ",\n    {\"goal\": " : "\n    {\"goal\": "), goal);
        write_switch(g_string_append(out, ", \"met\": "),
                     goal_is_met(wish->goals[i], outcome->reached));
        write_number(g_string_append(out, ", \"before\": "), outcome->before);
        write_number(g_string_append(out, ", \"value\": "), outcome->reached);
        write_number(g_string_append(out, ", \"on_other_seeds\": "), outcome->fresh);
        g_string_append_c(out, '}');
    }
    g_string_append_printf(out, "\n  ],\n  \"count\": %d,\n  \"tries\": %d,\n  \"other_seeds\": ",
                           (int)wish->experiment.count, answer->tries);
    if (answer->fresh_trials > 0)
        g_string_append_printf(out, "{\"seed\": %d, \"count\": %d}", answer->fresh_seed,
                               answer->fresh_trials);
    else
        g_string_append(out, "null");
    g_autofree char *advice = answer_advice(wish, answer);
    write_string(g_string_append(out, ",\n  \"message\": "), advice);
    g_string_append(out, "\n}\n");
}

static void add_goals(GPtrArray *table, const Wish *wish, const Answer *answer)
{
    const Scene *scene = wish->experiment.scene;
    bool has_fresh = answer->fresh_trials > 0;
    table_add(table, _("goal"), _("before"), _("after"), has_fresh ? _("other seeds") : "", NULL);
    for (int i = 0; i < wish->n_goals; i++) {
        Goal goal = wish->goals[i];
        const Outcome *outcome = &answer->outcomes[i];
        g_autofree char *text = goal_text(scene, goal);
        Figure fresh = figure_of_metric(outcome->fresh, goal.metric, scene->units);
        const char *remark = goal_is_met(goal, outcome->reached) ? "" : _("missed");
        table_add(table, text, figure_of_metric(outcome->before, goal.metric, scene->units).text,
                  figure_of_metric(outcome->reached, goal.metric, scene->units).text,
                  has_fresh ? fresh.text : remark, NULL);
    }
}

static void append_report(GString *out, const Wish *wish, const Answer *answer)
{
    const Scene *scene = wish->experiment.scene;
    g_autoptr(GPtrArray) table = table_new();
    table_add(table, _("setting"), _("before"), _("after"), NULL);
    for (int i = 0; i < wish->ranges.count; i++) {
        Address address = wish->ranges.items[i].address;
        g_autofree char *name = address_text(scene, address);
        table_add(table, name, number_text(address_get(scene, address)).text,
                  number_text(answer->values[i]).text, NULL);
    }
    table_add(table, "", NULL);
    add_goals(table, wish, answer);

    g_autofree char *advice = answer_advice(wish, answer);
    g_string_append_printf(out, "%s\n\n",
                           answer->verdict == VERDICT_MET ? _("The goals are met.")
                                                          : _("The goals are not met."));
    table_append(out, table);
    g_string_append_printf(out, "\n%s\n", advice);
}

static bool tune_with_bar(const Wish *wish, int threads, Answer *answer, GError **error)
{
    Job job = {threads};
    Progress *progress = progress_start(&job, _("Tuning"));
    bool ok = tune(wish, &job, answer, error);
    progress_end(progress);
    return ok;
}

ExitStatus command_tune(int argc, char **argv, GError **error)
{
    g_autofree char *count = NULL;
    g_auto(GStrv) ranges = NULL;
    g_auto(GStrv) goals = NULL;
    gboolean json = false;
    const GOptionEntry entries[] = {
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &ranges,
         N_("A setting that may change; may be repeated"), "SETTING=LOW:HIGH"},
        {"goal", 0, 0, G_OPTION_ARG_STRING_ARRAY, &goals,
         N_("A goal, with <, >, or = for within 2%; may be repeated"), "'G.METRIC=X'"},
        {"count", 0, 0, G_OPTION_ARG_STRING, &count,
         N_("Trials for each try (default: 1, or 400 for a catch rate)"), "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON instead of a table")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Request) request = {0};
    Wish wish = {0};
    Answer answer;
    if (!request_parse(&request, argc, argv,
                       _("Finds round values, near the present ones, that meet goals.\nOver "
                         "several trials, a goal is for the metric's median."),
                       entries, error) ||
        !option_ranges(request.scene, ranges, false, &wish.ranges, error) ||
        !read_goals(&wish, request.scene, goals, error))
        return EXIT_BAD_INPUT;
    int usual = wish_has_metric(&wish, METRIC_CATCH_RATE) ? DEFAULT_TRIALS : 1;
    if (!option_experiment(&request, count, usual, &wish.experiment, error) ||
        !tune_with_bar(&wish, request.threads, &answer, error))
        return EXIT_BAD_INPUT;

    g_autoptr(GString) out = g_string_new(NULL);
    (json ? append_json : append_report)(out, &wish, &answer);
    if (!output_drain(out, error))
        return EXIT_BAD_INPUT;
    return answer.verdict == VERDICT_MET ? EXIT_DONE : EXIT_NOT_MET;
}
