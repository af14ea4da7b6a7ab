#include <glib/gi18n.h>

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/search-options.h"
#include "cli/table.h"
#include "import/apply.h"
#include "scene/check.h"
#include "scene/edit.h"
#include "scene/values.h"
#include "scene/variants.h"
#include "search/choose.h"
#include "search/compare.h"
#include "search/driver.h"
#include "search/report.h"

static bool read_goals(Problem *problem, const Scene *scene, char **texts, GError **error)
{
    if (!texts)
        return input_fail(error, _("Name a goal, with --goal 'GROUP.METRIC=X'."));
    for (Goal goal; *texts; texts++) {
        if (!goal_parse(scene, *texts, &goal, error) || !problem_add_goal(problem, goal, error)) {
            g_prefix_error(error, "--goal: ");
            return false;
        }
    }
    return true;
}

static void append_json(GString *out, const Problem *problem, const Answer *answer)
{
    const Scene *scene = problem->experiment.scene;
    write_switch(g_string_append(out, "{\n  \"met\": "), answer->verdict == VERDICT_MET);
    write_switch(g_string_append(out, ",\n  \"knife_edge\": "), answer->knife_edge.exists);
    append_driver_json(out, scene);
    g_string_append(out, ",\n  \"set\": {");
    for (int i = 0; i < problem->ranges.count; i++) {
        g_autofree char *setting = address_text(scene, problem->ranges.items[i].address);
        write_string(g_string_append(out, i ? ", " : ""), setting);
        number_append(g_string_append(out, ": "), answer->values[i]);
    }
    g_string_append(out, "},\n  \"goals\": [");
    for (int i = 0; i < problem->n_goals; i++) {
        const Outcome *outcome = &answer->outcomes[i];
        g_autofree char *goal = goal_text(scene, problem->goals[i]);
        write_string(g_string_append(out, i ? ",\n    {\"goal\": " : "\n    {\"goal\": "), goal);
        write_switch(g_string_append(out, ", \"met\": "),
                     goal_is_met(problem->goals[i], outcome->reached));
        write_number(g_string_append(out, ", \"before\": "), outcome->before);
        write_number(g_string_append(out, ", \"value\": "), outcome->reached);
        write_number(g_string_append(out, ", \"on_other_seeds\": "), outcome->fresh);
        g_string_append_c(out, '}');
    }
    g_string_append_printf(out, "\n  ],\n  \"count\": %d,\n  \"tries\": %d,\n  \"other_seeds\": ",
                           (int)problem->experiment.count, answer->tries);
    if (answer->fresh_trials > 0)
        g_string_append_printf(out, "{\"seed\": %d, \"count\": %d}", answer->fresh_seed,
                               answer->fresh_trials);
    else
        g_string_append(out, "null");
    g_autofree char *advice = answer_advice(problem, answer);
    write_string(g_string_append(out, ",\n  \"message\": "), advice);
    g_string_append(out, "\n}\n");
}

static void add_goals(GPtrArray *table, const Problem *problem, const Answer *answer)
{
    const Scene *scene = problem->experiment.scene;
    bool has_fresh = answer->fresh_trials > 0;
    table_add(table, _("goal"), _("before"), _("after"), has_fresh ? _("other seeds") : "", NULL);
    for (int i = 0; i < problem->n_goals; i++) {
        Goal goal = problem->goals[i];
        const Outcome *outcome = &answer->outcomes[i];
        const Target *target = metric_target(scene, goal.group, goal.metric);
        g_autofree char *typed = goal_text(scene, goal);
        g_autofree char *name = target ? target_text(target) : NULL;
        g_autofree char *text = name ? g_strdup_printf("%s (%s)", typed, name) : g_strdup(typed);
        Figure fresh = figure_of_experiment(outcome->fresh, goal.metric, problem->experiment);
        const char *remark = goal_is_met(goal, outcome->reached) ? "" : _("missed");
        table_add(table, text,
                  figure_of_experiment(outcome->before, goal.metric, problem->experiment).text,
                  figure_of_experiment(outcome->reached, goal.metric, problem->experiment).text,
                  has_fresh ? fresh.text : remark, NULL);
    }
}

static void append_report(GString *out, const Problem *problem, const Answer *answer)
{
    const Scene *scene = problem->experiment.scene;
    g_autoptr(GPtrArray) table = table_new();
    table_add(table, _("setting"), _("before"), _("after"), NULL);
    for (int i = 0; i < problem->ranges.count; i++) {
        Address address = problem->ranges.items[i].address;
        g_autofree char *name = address_text(scene, address);
        table_add(table, name, number_text(address_get(scene, address)).text,
                  number_text(answer->values[i]).text, NULL);
    }
    table_add(table, "", NULL);
    add_goals(table, problem, answer);

    g_autofree char *advice = answer_advice(problem, answer);
    g_string_append_printf(out, "%s.\n", answer_heading(answer));
    append_driver_line(out, scene);
    table_append(g_string_append_c(out, '\n'), table);
    g_string_append_printf(out, "\n%s\n", advice);
}

static bool tune_with_bar(Problem *problem, int threads, Answer *answer, GError **error)
{
    SearchControl control = {threads};
    ProgressBar *progress = progress_start(&control, _("Tuning"));
    bool ok = (problem->ranges.count > 0 || problem_choose_ranges(problem, &control, error)) &&
              tune(problem, &control, answer, error);
    progress_end(progress);
    return ok;
}

// The search sets out from the variant's own numbers, where it exists already.
static bool start_from_variant(Scene *scene, const Problem *problem, const char *name,
                               GError **error)
{
    int group = problem->goals[0].group;
    if (!name_check(name, error) ||
        (problem->ranges.count > 0 && !ranges_variant_group(&problem->ranges, &group, error))) {
        g_prefix_error(error, "--variant: ");
        return false;
    }
    int variant = preset_find_variant(&scene->groups[group].preset, name);
    return variant < 0 || scene_use_variant(scene, group, variant, error);
}

// What only shaped the trials stays out of the file: --rate, --seed and --player.
static bool undo_trial_options(Scene *scene, const Request *request, const Ranges *ranges,
                               GError **error)
{
    const Scene *original = request->original;
    scene->rate = original->rate;
    scene->seed = original->seed;
    int player = request->has_driver ? scene_find_player(original) : -1;
    for (int i = 0; i < ranges->count; i++)
        if (ranges->items[i].address.group == player)
            return input_fail(error, _("The player's own settings cannot be saved with --player."));
    if (player >= 0)
        scene->groups[player].preset = original->groups[player].preset;
    if (request->has_driver)
        scene_set_take(scene, original->take);
    return true;
}

static bool save_answer(const Request *request, const Ranges *ranges, const Answer *answer,
                        const char *variant, const char *path, GError **error)
{
    g_autoptr(Scene) scene = scene_copy(request->scene);
    if (!undo_trial_options(scene, request, ranges, error))
        return false;
    g_autoptr(Scene) tuned = ranges_apply(ranges, scene, answer->values, error);
    int group = 0;
    if (!tuned || (variant && !(ranges_variant_group(ranges, &group, error) &&
                                scene_fill_variant(scene, group, variant, tuned, error))))
        return false;
    Scene *saved = variant ? scene : tuned;
    if (variant && saved->groups[group].preset.n_variants > 0)
        preset_use_variant(&saved->groups[group].preset,
                           request->original->groups[group].preset.variant);
    g_autoptr(GFile) file = g_file_new_for_path(path), folder = g_file_get_parent(file);
    g_autoptr(GFile) former = request->file ? g_file_get_parent(request->file) : NULL;
    scene_rebase_level(saved, former, folder);
    return scene_save(saved, file, error);
}

ExitStatus command_tune(int argc, char **argv, GError **error)
{
    g_autofree char *count = NULL, *variant = NULL, *output = NULL;
    g_auto(GStrv) ranges = NULL;
    g_auto(GStrv) goals = NULL;
    gboolean json = false;
    const GOptionEntry entries[] = {
        {"vary", 0, 0, G_OPTION_ARG_STRING_ARRAY, &ranges,
         N_("A setting that may change; may be repeated (default: two that act smoothly)"),
         "SETTING=LOW:HIGH"},
        {"goal", 0, 0, G_OPTION_ARG_STRING_ARRAY, &goals,
         N_("A goal, with <, >, or = for within 2%; may be repeated"), "'G.METRIC=X'"},
        {"count", 0, 0, G_OPTION_ARG_STRING, &count,
         N_("Trials for each try (default: 1, or 400 for a catch rate)"), "N"},
        {"variant", 0, 0, G_OPTION_ARG_STRING, &variant,
         N_("The variant to tune, which -o makes if need be"), N_("NAME")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         N_("Save the scene with the answer, if it meets the goals"), N_("FILE")},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON instead of a table")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Request) request = {0};
    Problem problem = {0};
    Answer answer;
    if (!request_parse(&request, argc, argv,
                       _("Finds round values, near the present ones, that meet goals.\nOver "
                         "several trials, a goal is for the metric's median."),
                       entries, error) ||
        (ranges && !option_ranges(request.scene, ranges, false, &problem.ranges, error)) ||
        !read_goals(&problem, request.scene, goals, error) ||
        (variant && !start_from_variant(request.scene, &problem, variant, error)))
        return EXIT_BAD_INPUT;
    int usual = problem_has_metric(&problem, METRIC_CATCH_RATE) ? DEFAULT_TRIALS : 1;
    if (!option_experiment(&request, count, usual, &problem.experiment, error) ||
        !tune_with_bar(&problem, request.threads, &answer, error))
        return EXIT_BAD_INPUT;

    g_autoptr(GString) out = g_string_new(NULL);
    (json ? append_json : append_report)(out, &problem, &answer);
    bool saved = !output || answer.verdict != VERDICT_MET ||
                 save_answer(&request, &problem.ranges, &answer, variant, output, error);
    if (!output_drain(out, saved ? error : NULL) || !saved)
        return EXIT_BAD_INPUT;
    return answer.verdict == VERDICT_MET ? EXIT_DONE : EXIT_NOT_MET;
}
