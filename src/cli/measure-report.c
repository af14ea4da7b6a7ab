#include "cli/measure-report.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "cli/table.h"
#include "lab/figure.h"
#include "scene/text.h"
#include "scene/values.h"

static double value_for(const Report *report, Goal goal)
{
    return meter_value(report->meter, goal.group, 0, goal.metric);
}

// Starts the next member of an object, or the next item of a list if there is no key.
static void append_key(GString *out, const char *spacing, const char *key)
{
    if (!strchr("[{", out->str[out->len - 1]))
        g_string_append_printf(out, ",%s", *spacing ? "" : " ");
    g_string_append(out, spacing);
    if (key) {
        write_string(out, key);
        g_string_append(out, ": ");
    }
}

static void append_finding_json(GString *out, const Finding *finding)
{
    g_string_append_printf(out, "{\"kind\": \"%s\", \"group\": ", finding_key(finding->kind));
    write_string(out, finding->group);
    g_string_append_printf(out,
                           ", \"agent\": %d, \"time\": %s,\n     \"message\": ", finding->agent,
                           number_text(finding->time).text);
    write_string(out, finding->message);
    g_string_append(out, ",\n     \"fix\": {");
    for (guint i = 0; i < finding->fix->len; i++) {
        const Change *change = &g_array_index(finding->fix, Change, i);
        append_key(out, "", change->setting);
        double number;
        if (number_parse(change->value, &number, NULL) || g_str_equal(change->value, "true") ||
            g_str_equal(change->value, "false"))
            g_string_append(out, change->value);
        else
            write_string(out, change->value);
    }
    g_string_append(out, "}}");
}

// These return false where they have nothing to write.
typedef bool WriteEntry(GString *out, const Report *report, int group, Metric metric);

static bool write_value(GString *out, const Report *report, int group, Metric metric)
{
    write_number(out, meter_value(report->meter, group, 0, metric));
    return true;
}

static bool write_measured_target(GString *out, const Report *report, int group, Metric metric)
{
    const Target *target = metric_target(report->scene, group, metric);
    if (target)
        write_setting(out, &(Setting){.kind = SETTING_TARGET}, target);
    return target;
}

static bool write_reason(GString *out, const Report *report, int group, Metric metric)
{
    const char *reason = meter_why_null(report->meter, group, 0, metric);
    if (reason)
        write_string(out, reason);
    return reason;
}

// An object of groups, each an object of metrics. A group with no entries is left out.
static void append_by_group(GString *out, const char *key, const Report *report, WriteEntry *write)
{
    append_key(out, "\n  ", key);
    g_string_append_c(out, '{');
    for (int group = 0; group < report->scene->n_groups; group++) {
        g_autoptr(GString) entries = g_string_new("{");
        for (Metric metric = 0; metric < N_RUN_METRICS; metric++) {
            g_autoptr(GString) entry = g_string_new(NULL);
            const char *name = metric_key(report->scene, group, metric);
            if (!name || !write(entry, report, group, metric))
                continue;
            append_key(entries, "\n      ", name);
            g_string_append(entries, entry->str);
        }
        if (entries->len > 1) {
            append_key(out, "\n    ", report->scene->groups[group].name);
            g_string_append_printf(out, "%s\n    }", entries->str);
        }
    }
    g_string_append(out, g_str_has_suffix(out->str, "{") ? "}" : "\n  }");
}

void report_append_json(GString *out, const Report *report)
{
    g_string_append_c(out, '{');
    append_by_group(out, "groups", report, write_value);
    append_by_group(out, "targets", report, write_measured_target);
    append_by_group(out, "unmeasured", report, write_reason);
    g_string_append(out, ",\n  \"expectations\": [");
    for (guint i = 0; i < report->goals->len; i++) {
        Goal goal = g_array_index(report->goals, Goal, i);
        g_autofree char *text = goal_text(report->scene, goal);
        append_key(out, "\n    ", NULL);
        g_string_append(out, "{\"expect\": ");
        write_string(out, text);
        g_string_append(out, ", \"value\": ");
        write_number(out, value_for(report, goal));
        write_switch(g_string_append(out, ", \"met\": "),
                     goal_is_met(goal, value_for(report, goal)));
        g_string_append_c(out, '}');
    }
    if (report->findings) {
        write_switch(g_string_append(out, "],\n  \"findings_complete\": "),
                     !report->findings->is_partial);
        g_string_append(out, ",\n  \"findings\": [");
        for (guint i = 0; i < report->findings->list->len; i++) {
            append_key(out, "\n    ", NULL);
            append_finding_json(out, report->findings->list->pdata[i]);
        }
    }
    g_string_append(out, "]\n}\n");
}

static void append_group_table(GString *out, const Report *report, int group)
{
    const Scene *scene = report->scene;
    g_autoptr(GPtrArray) table = table_new();
    g_string_append_printf(out, "%s\n", scene->groups[group].name);
    for (Metric metric = 0; metric < N_RUN_METRICS; metric++) {
        if (!metric_applies(scene, group, metric))
            continue;
        g_autofree char *key = g_strconcat("  ", metric_key(scene, group, metric), NULL);
        g_autofree char *label = metric_label(scene, group, metric);
        const char *reason = meter_why_null(report->meter, group, 0, metric);
        Figure figure = figure_of_run(meter_value(report->meter, group, 0, metric), metric,
                                      scene->units, report->seconds);
        table_add(table, key, reason ? "–" : figure.text,
                  reason                                ? reason
                  : metric_target(scene, group, metric) ? label
                                                        : "",
                  NULL);
    }
    table_append(out, table);
    g_string_append_c(out, '\n');
}

static void append_finding_text(GString *out, const Finding *finding)
{
    g_string_append_printf(out, _("%s: %s, at %s s\n"), finding->group,
                           finding_title(finding->kind), figure_plain(finding->time).text);
    g_string_append_printf(out, "  %s\n  %s", finding->message,
                           finding->fix->len ? _("Fix:") : _("No change that was tried cures it."));
    for (guint i = 0; i < finding->fix->len; i++) {
        const Change *change = &g_array_index(finding->fix, Change, i);
        g_autofree char *assignment = g_strconcat(change->setting, "=", change->value, NULL);
        g_autofree char *quoted = g_shell_quote(assignment);
        g_string_append_printf(out, " --set %s", quoted);
    }
    g_string_append_c(out, '\n');
}

void report_append_text(GString *out, const Report *report)
{
    for (int group = 0; group < report->scene->n_groups; group++)
        append_group_table(out, report, group);
    const Findings *findings = report->findings;
    for (guint i = 0; findings && i < findings->list->len; i++)
        append_finding_text(out, findings->list->pdata[i]);
    if (findings && findings->is_partial)
        g_string_append_printf(out, "%s\n", _("The scene is too large to look for every finding."));
    else if (findings && findings->list->len == 0)
        g_string_append_printf(out, "%s\n", _("No findings."));
}

// It prints all the digits: rounded, a value that fails may look like one that passes.
ExitStatus report_check_goals(const Report *report)
{
    ExitStatus status = EXIT_DONE;
    for (guint i = 0; i < report->goals->len; i++) {
        Goal goal = g_array_index(report->goals, Goal, i);
        double value = value_for(report, goal);
        if (goal_is_met(goal, value))
            continue;
        g_autofree char *text = goal_text(report->scene, goal);
        const char *reason = meter_why_null(report->meter, goal.group, 0, goal.metric);
        if (reason)
            g_printerr(_("Expected %s, but it is null: %s.\n"), text, reason);
        else
            g_printerr(_("Expected %s, but it is %s.\n"), text,
                       isnan(value) ? "null" : number_text(value).text);
        status = EXIT_NOT_MET;
    }
    return status;
}
