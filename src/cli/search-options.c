#include "cli/search-options.h"

#include <glib/gi18n.h>
#include <math.h>

#include "lab/metrics.h"
#include "scene/text.h"
#include "scene/values.h"
#include "search/driver.h"
#include "search/report.h"

bool option_experiment(const Request *request, const char *count, int usual, Experiment *experiment,
                       GError **error)
{
    *experiment = (Experiment){request->scene, request->steps, usual};
    if (player_is_idle(request->scene))
        return input_fail(error,
                          _("%s waits for the keys, and there is no take, so it would never move. "
                            "Give it a stand-in with --player dodger (or runner, circler or "
                            "charger), or keep it in place with --player still."),
                          request->scene->groups[scene_find_player(request->scene)].name);
    double asked = 0;
    if (count && number_parse(count, &asked, NULL) && asked > MAX_TRIALS)
        return size_check(asked, MAX_TRIALS, _("trials"), error);
    return option_integer("--count", count, 1, MAX_TRIALS, &experiment->count, error);
}

bool option_ranges(const Scene *scene, char **texts, bool with_steps, Ranges *ranges,
                   GError **error)
{
    if (!texts)
        return input_fail(error, _("Name a setting to vary, with --vary SETTING=%s."),
                          with_steps ? "LOW:HIGH:STEPS" : "LOW:HIGH");
    for (; *texts; texts++) {
        if (!ranges_parse(ranges, scene, *texts, with_steps, error)) {
            g_prefix_error(error, "--vary: ");
            return false;
        }
    }
    return true;
}

void append_driver_line(GString *out, const Scene *scene)
{
    g_autofree char *sentence = driver_sentence(scene);
    if (sentence)
        g_string_append_printf(out, "%s\n", sentence);
}

void append_driver_json(GString *out, const Scene *scene)
{
    g_autofree char *sentence = driver_sentence(scene);
    g_string_append(out, ",\n  \"player\": ");
    if (sentence)
        write_string(out, sentence);
    else
        g_string_append(out, "null");
}

void append_member(GString *out, const char *before, const char *key, double value)
{
    g_string_append_printf(out, "%s\"%s\": ", before, key);
    write_number(out, value);
}

static void append_targets(GString *out, const Scene *scene, int group)
{
    const char *before = "";
    g_string_append(out, ",\n      \"targets\": {");
    for (Metric metric = 0; metric < N_METRICS; metric++) {
        const Target *target = metric_target(scene, group, metric);
        if (!target)
            continue;
        g_autofree char *name = target_text(target);
        g_string_append_printf(out, "%s\"%s\": ", before, metric_key(scene, group, metric));
        write_string(out, name);
        before = ", ";
    }
    g_string_append_c(out, '}');
}

void append_group_json(GString *out, const Scene *scene, const Trials *trials, int group)
{
    double rate = trials_summary(trials, group, METRIC_CATCH_RATE);
    append_member(out, "{\n      ", "catch_rate", rate);
    g_string_append(out, ",\n      \"catch_rate_interval\": ");
    Interval interval = trials_interval(trials, group, METRIC_CATCH_RATE, Z_95, trials->count);
    if (isnan(rate) || !trials_differ(trials, group))
        g_string_append(out, "null");
    else
        g_string_append_printf(out, "[%s, %s]", number_text(interval.low).text,
                               number_text(interval.high).text);

    for (Metric metric = 0; metric < N_RUN_METRICS; metric++) {
        const char *key = metric_key(scene, group, metric);
        if (!key)
            continue;
        Spread spread = trials_spread(trials, group, metric);
        append_member(out, ",\n      ", key, spread.median);
        g_string_append_printf(out, ",\n      \"%s_spread\": ", key);
        append_member(out, "{", "count", spread.count);
        append_member(out, ", ", "least", spread.least);
        append_member(out, ", ", "low_quartile", spread.low_quartile);
        append_member(out, ", ", "high_quartile", spread.high_quartile);
        append_member(out, ", ", "greatest", spread.greatest);
        g_string_append_c(out, '}');
    }
    append_targets(out, scene, group);
    g_string_append(out, "\n    }");
}

void warn_of_one_run(const Scene *scene)
{
    if (scene->take && scene_find_player(scene) >= 0)
        g_printerr(_("With the take, every trial is the same run. For a player that varies, add: "
                     "--player dodger\n"));
    else if (scene->n_groups > 0)
        g_printerr(_("Nothing in this scene is random, so every trial is the same. To scatter the "
                     "starts, add: --set '%s.scatter=%s'\n"),
                   scene->groups[scene->n_groups - 1].name, number_text(usual_scatter(scene)).text);
}

void csv_append_metric_names(GString *out, const Scene *scene, int n_metrics)
{
    for (int group = 0; group < scene->n_groups; group++) {
        for (int metric = 0; metric < n_metrics; metric++) {
            const char *key = metric_key(scene, group, metric);
            if (!key)
                continue;
            g_autofree char *name = g_strjoin(".", scene->groups[group].name, key, NULL);
            csv_append_text(g_string_append_c(out, ','), name);
        }
    }
}

void csv_append_metric(GString *out, double value)
{
    g_string_append_c(out, ',');
    if (!isnan(value))
        number_append(out, value);
}
