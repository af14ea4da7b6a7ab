#include "search/compare.h"

#include <glib/gi18n.h>

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/search-options.h"
#include "cli/table.h"
#include "scene/text.h"
#include "scene/values.h"
#include "search/report.h"

static void append_json(GString *out, const Comparison *comparison)
{
    const Scene *scene = comparison->experiment.scene;
    int group = comparison->group;
    write_string(g_string_append(out, "{\n  \"group\": "), scene->groups[group].name);
    append_driver_json(out, scene);
    g_string_append(out, ",\n  \"variants\": {");
    for (int i = 0; i < comparison->count; i++) {
        write_string(g_string_append(out, i ? ",\n    " : "\n    "),
                     scene->groups[group].preset.variants[i]);
        append_group_json(g_string_append(out, ": "), scene, comparison->trials[i], group);
    }
    g_string_append(out, "\n  }\n}\n");
}

static void append_table(GString *out, const Comparison *comparison)
{
    g_autofree char *size = trials_size_text(comparison->trials[0], comparison->experiment);
    g_string_append_printf(out, "%s\n", size);
    append_driver_line(out, comparison->experiment.scene);
    int n_metrics = 0;
    g_autoptr(GPtrArray) rows = comparison_rows(comparison, &n_metrics);
    g_autoptr(GPtrArray) table = table_new();
    for (int row = 0; row < (int)rows->len; row++) {
        if (row == 0 || row == n_metrics + 1)
            table_add(table, "", NULL);
        table_add_cells(table, rows->pdata[row]);
    }
    table_append(out, table);
}

static bool find_group(const Scene *scene, const char *name, int *group, GError **error)
{
    *group = scene_find_varied_group(scene, -1);
    if (name && !group_parse(scene, name, group, error))
        return false;
    return (*group >= 0 && scene->groups[*group].preset.n_variants > 0) ||
           input_fail(error, _("There are no variants to compare. Add them in the window, or with "
                               "tune --variant NAME -o FILE."));
}

ExitStatus command_compare(int argc, char **argv, GError **error)
{
    g_autofree char *count = NULL, *name = NULL;
    gboolean json = false;
    const GOptionEntry entries[] = {
        {"group", 0, 0, G_OPTION_ARG_STRING, &name,
         N_("Whose variants (default: the first group that has any)"), N_("NAME")},
        {"count", 0, 0, G_OPTION_ARG_STRING, &count, N_("Trials for each (default: 400)"), "N"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON instead of a table")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(Request) request = {0};
    Experiment experiment;
    int group = 0;
    if (!request_parse(&request, argc, argv,
                       _("Tries each of a group's variants in its own copy of the scene, and "
                         "prints them side by side."),
                       entries, error) ||
        !find_group(request.scene, name, &group, error) ||
        !option_experiment(&request, count, DEFAULT_TRIALS, &experiment, error))
        return EXIT_BAD_INPUT;
    SearchControl control = {request.threads};
    ProgressBar *progress = progress_start(&control, _("Trials"));
    g_autoptr(Comparison) comparison = comparison_run(experiment, group, &control, error);
    progress_end(progress);
    if (!comparison)
        return EXIT_BAD_INPUT;
    g_autoptr(GString) out = g_string_new(NULL);
    (json ? append_json : append_table)(out, comparison);
    return output_drain(out, error) ? EXIT_DONE : EXIT_BAD_INPUT;
}
