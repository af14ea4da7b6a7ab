#include "search/report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/tile-size.h"
#include "search/driver.h"

static int find_hunter(const Scene *scene, int prey)
{
    for (int group = 0; group < scene->n_groups; group++)
        if (group_chases(scene, group, prey) && metric_applies(scene, group, METRIC_CATCH_TIME))
            return group;
    return -1;
}

static bool stands_still(const Scene *scene, const Target *target)
{
    int group = target->kind == TARGET_GROUP ? scene_find_group(scene, target->group) : -1;
    return group < 0 || scene->groups[group].preset.n_behaviors == 0;
}

Subject subject_default(const Scene *scene, int group)
{
    Metric of_chase = trials_can_differ(scene) ? METRIC_CATCH_RATE : METRIC_CATCH_TIME;
    const Target *goal = metric_target(scene, group, METRIC_OVERSHOOT);
    const Target *prey = metric_target(scene, group, of_chase);
    int hunter = find_hunter(scene, group);
    if (goal && stands_still(scene, goal) && (!prey || stands_still(scene, prey)))
        return (Subject){group, METRIC_SETTLE_TIME};
    if (metric_applies(scene, group, of_chase))
        return (Subject){group, of_chase};
    if (hunter >= 0)
        return (Subject){hunter, of_chase};
    int lead = group_main_behavior(scene, group);
    if (lead >= 0 &&
        behavior_has_role(&scene->groups[group].preset.behaviors[lead], ROLE_KEEPS_RANGE))
        return (Subject){group, METRIC_MEAN_DISTANCE};
    if (metric_applies(scene, group, METRIC_CLOSEST_APPROACH))
        return (Subject){group, METRIC_CLOSEST_APPROACH};
    return (Subject){group, METRIC_PATH_LENGTH};
}

char *subject_label(const Scene *scene, Subject subject)
{
    g_autofree char *metric = metric_label(scene, subject.group, subject.metric);
    return g_strjoin(" › ", scene->groups[subject.group].name, metric, NULL);
}

Figure figure_of_setting(double value, Address address, Units units)
{
    Figure figure;
    if (value == 0 && setting_zero_is_unlimited(address.setting)) {
        g_strlcpy(figure.text, _("no limit"), sizeof figure.text);
        return figure;
    }
    g_ascii_formatd(figure.text, sizeof figure.text, fabs(value) < 1e5 ? "%.6g" : "%.0f", value);
    const char *symbol = quantity_symbol(address.setting->quantity, units);
    g_strlcat(figure.text, *symbol ? " " : "", sizeof figure.text);
    g_strlcat(figure.text, symbol, sizeof figure.text);
    return figure;
}

Figure figure_of_experiment(double value, Metric metric, Experiment experiment)
{
    return figure_of_run(value, metric, experiment.scene->units, experiment_seconds(experiment));
}

char *span_text(double low, double high, Metric metric, Experiment experiment)
{
    Figure first = figure_of_experiment(low, metric, experiment);
    Figure last = figure_of_experiment(high, metric, experiment);
    if (g_str_equal(first.text, last.text))
        return g_strdup(first.text);
    if (isnan(high))
        return g_strdup_printf(_("%s or more"), first.text);
    // The unit need only be said once.
    first.text[strcspn(first.text, " %")] = '\0';
    return g_strdup_printf(_("%s to %s"), first.text, last.text);
}

char *trials_size_text(const Trials *trials, Experiment experiment)
{
    Figure seconds = figure_plain(experiment_seconds(experiment));
    if (trials->count == 1)
        return g_strdup_printf(_("One run of %s s, with seed %d"), seconds.text,
                               experiment.scene->seed);
    g_autofree char *count = count_text(trials->count);
    return g_strdup_printf(_("%s trials of %s s, from seed %d"), count, seconds.text,
                           experiment.scene->seed);
}

static bool is_at_an_end(const Problem *problem, const Answer *answer, int i)
{
    const Range *range = &problem->ranges.items[i];
    double value = answer->values[i];
    return value != address_get(problem->experiment.scene, range->address) &&
           ((value == range->low && value > range->address.setting->min) ||
            (value == range->high && value < range->address.setting->max));
}

static char *advice_on_miss(const Problem *problem, const Answer *answer)
{
    const Scene *scene = problem->experiment.scene;
    for (int i = 0; i < problem->n_goals; i++) {
        Goal goal = problem->goals[i];
        g_autofree char *subject = subject_label(scene, (Subject){goal.group, goal.metric});
        if (!answer->outcomes[i].applies)
            return g_strdup_printf(_("%s is never measured: the group has no behavior with a "
                                     "target that it applies to."),
                                   subject);
        if (goal.metric == METRIC_CATCH_RATE && !answer->is_random && !goal_is_met(goal, 0) &&
            !goal_is_met(goal, 1))
            return g_strdup(_("Every trial is the same run, so the catch rate is 0% or 100%. "
                              "Scatter the starts."));
    }
    for (int i = 0; i < problem->n_goals; i++) {
        Goal goal = problem->goals[i];
        g_autofree char *subject = subject_label(scene, (Subject){goal.group, goal.metric});
        double seconds = experiment_seconds(problem->experiment);
        if (isnan(answer->outcomes[i].reached) &&
            metric_info(goal.metric)->quantity == QUANTITY_TIME)
            return g_strdup_printf(_("%s never came within a run of %s. Let another setting "
                                     "change, or run for longer."),
                                   subject, figure_of(seconds, QUANTITY_TIME, scene->units).text);
    }
    for (int i = 0; i < problem->ranges.count; i++) {
        g_autofree char *label = address_label(scene, problem->ranges.items[i].address);
        if (is_at_an_end(problem, answer, i))
            return g_strdup_printf(_("These values come closest. %s is at the end of its range, "
                                     "so a wider one may help."),
                                   label);
    }
    return g_strdup(_("These values come closest. Let another setting change, or ease a goal."));
}

static char *advice_on_knife_edge(const Problem *problem, const KnifeEdge *edge)
{
    Experiment experiment = problem->experiment;
    Address address = problem->ranges.items[edge->range].address;
    Metric metric = problem->goals[edge->goal].metric;
    Figure values[2], reached[2];
    for (int side = 0; side < 2; side++) {
        values[side] =
            figure_of(edge->values[side], address.setting->quantity, experiment.scene->units);
        reached[side] = figure_of_experiment(edge->reached[side], metric, experiment);
    }
    g_autofree char *label =
        metric_label(experiment.scene, problem->goals[edge->goal].group, metric);
    return g_strdup_printf(
        _("No steadier answer was found. With %s at %s, %s is %s; at %s, it is %s. Let "
          "another setting change."),
        _(address.setting->label), values[0].text, label, reached[0].text, values[1].text,
        reached[1].text);
}

const char *answer_heading(const Answer *answer)
{
    if (answer->verdict != VERDICT_MET)
        return _("Goals not met");
    return answer->knife_edge.exists ? _("Goals met on a knife edge") : _("Goals met");
}

char *answer_advice(const Problem *problem, const Answer *answer)
{
    if (answer->verdict == VERDICT_NOT_MET)
        return advice_on_miss(problem, answer);
    if (answer->verdict == VERDICT_MET && answer->knife_edge.exists)
        return advice_on_knife_edge(problem, &answer->knife_edge);
    if (answer->fresh_trials == 0)
        return g_strdup(_("Every trial is the same run, so these numbers rest on that one."));

    g_autofree char *fresh = count_text(answer->fresh_trials);
    if (answer->verdict == VERDICT_LUCKY)
        return g_strdup_printf(_("These values meet the goals by luck: %s other seeds disagree. "
                                 "Use more trials, or ease a goal."),
                               fresh);
    if (problem->experiment.count == 1)
        return g_strdup_printf(_("The scene is random, and the goals hold for one seed only. "
                                 "Compare the %s other seeds, or use more trials."),
                               fresh);
    for (int i = 0; i < problem->n_goals; i++)
        if (!goal_is_met(problem->goals[i], answer->outcomes[i].fresh))
            return g_strdup_printf(_("%s seeds that the search did not use agree, within sampling "
                                     "error. More trials would narrow the gap."),
                                   fresh);
    return g_strdup_printf(_("Confirmed on %s seeds that the search did not use."), fresh);
}

double usual_scatter(const Scene *scene)
{
    return 3 * usual_scale(scene, QUANTITY_LENGTH);
}
