#include "search/compare.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/edit.h"
#include "scene/variants.h"
#include "search/report.h"

int scene_find_varied_group(const Scene *scene, int preferred)
{
    if (preferred >= 0 && scene->groups[preferred].preset.n_variants > 0)
        return preferred;
    for (int group = 0; group < scene->n_groups; group++)
        if (scene->groups[group].preset.n_variants > 0)
            return group;
    return -1;
}

Scene *scene_with_variant(const Scene *scene, int group, int variant, GError **error)
{
    g_autoptr(Scene) copy = scene_copy(scene);
    return scene_use_variant(copy, group, variant, error) ? g_steal_pointer(&copy) : NULL;
}

Comparison *comparison_run(Experiment experiment, int group, SearchControl *control, GError **error)
{
    int count = experiment.scene->groups[group].preset.n_variants;
    g_autoptr(Comparison) comparison = g_new(Comparison, 1);
    *comparison = (Comparison){experiment, group};
    search_expect(control, experiment, count);
    for (; comparison->count < count; comparison->count++) {
        g_autoptr(Scene) scene =
            scene_with_variant(experiment.scene, group, comparison->count, error);
        Experiment own = {scene, experiment.steps, experiment.count};
        if (!scene || !experiment_check(own, count, error))
            return NULL;
        comparison->trials[comparison->count] =
            trials_run_part(own, ALL_METRICS, control->threads, control);
        if (!search_goes_on(control, error))
            return NULL;
    }
    return g_steal_pointer(&comparison);
}

void comparison_free(Comparison *comparison)
{
    for (int i = 0; i < MAX_VARIANTS; i++)
        g_clear_pointer(&comparison->trials[i], trials_free);
    g_free(comparison);
}

// Takes the label, and returns the cells after it.
static char **add_row(GPtrArray *rows, char *label)
{
    char **row = g_new0(char *, MAX_VARIANTS + 2);
    row[0] = label;
    g_ptr_array_add(rows, row);
    return row + 1;
}

static void add_rate(GPtrArray *rows, const Comparison *comparison)
{
    int group = comparison->group;
    char **rates =
        add_row(rows, metric_label(comparison->experiment.scene, group, METRIC_CATCH_RATE));
    char **spans = add_row(rows, g_strdup(_("95% interval")));
    for (int i = 0; i < comparison->count; i++) {
        const Trials *trials = comparison->trials[i];
        double rate = trials_summary(trials, group, METRIC_CATCH_RATE);
        Interval interval = trials_interval(trials, group, METRIC_CATCH_RATE, Z_95, trials->count);
        bool differ = trials_differ(trials, group);
        Figure figure = figure_of_experiment(rate, METRIC_CATCH_RATE, comparison->experiment);
        rates[i] = g_strdup(differ ? figure.text : rate > 0 ? _("caught") : _("missed"));
        spans[i] = differ ? g_strdup_printf("%.0f–%.0f%%", 100 * interval.low, 100 * interval.high)
                          : g_strdup(_("one run"));
    }
}

static void add_metric(GPtrArray *rows, const Comparison *comparison, Metric metric)
{
    int group = comparison->group;
    char **cells = add_row(rows, metric_label(comparison->experiment.scene, group, metric));
    for (int i = 0; i < comparison->count; i++) {
        double median = trials_summary(comparison->trials[i], group, metric);
        cells[i] = g_strdup(figure_of_experiment(median, metric, comparison->experiment).text);
    }
}

static void add_settings(GPtrArray *rows, const Comparison *comparison)
{
    const Scene *scene = comparison->experiment.scene;
    const Preset *preset = &scene->groups[comparison->group].preset;
    g_autofree VariantTable *table = g_new(VariantTable, 1);
    preset_get_variants(preset, table);
    for (int row = 0; row < table->count; row++) {
        bool differs = false;
        for (int i = 1; i < comparison->count; i++)
            differs |= variant_differs(table, row, i);
        if (!differs)
            continue;
        Address address = {comparison->group, table->rows[row].owner, table->rows[row].setting};
        g_autofree char *owner = owner_label(preset, address.owner);
        char **cells = add_row(rows, g_strjoin(" › ", owner, _(address.setting->label), NULL));
        for (int i = 0; i < comparison->count; i++) {
            double value = table->rows[row].values[i];
            Figure figure = figure_of_setting(value, address, scene->units);
            cells[i] = g_strdup(isnan(value) ? _("top speed") : figure.text);
        }
    }
}

GPtrArray *comparison_rows(const Comparison *comparison, int *n_metrics)
{
    const Scene *scene = comparison->experiment.scene;
    const Group *group = &scene->groups[comparison->group];
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    char **names = add_row(rows, g_strdup(group->name));
    for (int i = 0; i < comparison->count; i++)
        names[i] = g_strdup(group->preset.variants[i]);
    if (metric_applies(scene, comparison->group, METRIC_CATCH_RATE))
        add_rate(rows, comparison);
    for (Metric metric = 0; metric < N_RUN_METRICS; metric++)
        if (metric_applies(scene, comparison->group, metric))
            add_metric(rows, comparison, metric);
    *n_metrics = (int)rows->len - 1;
    add_settings(rows, comparison);
    return rows;
}

bool ranges_variant_group(const Ranges *ranges, int *group, GError **error)
{
    *group = ranges->items[0].address.group;
    for (int i = 0; i < ranges->count; i++)
        if (ranges->items[i].address.group != *group ||
            ranges->items[i].address.owner == OWNER_GROUP)
            return input_fail(error, _("A variant holds the numbers of one group's body, behaviors "
                                       "and exits, and no others."));
    return true;
}

bool scene_fill_variant(Scene *scene, int group, const char *name, const Scene *tuned,
                        GError **error)
{
    const Preset *source = &tuned->groups[group].preset;
    Preset *preset = &scene->groups[group].preset;
    // A group without variants is its own "normal".
    if (preset->n_variants == 0 && g_str_equal(name, "normal")) {
        *preset = *source;
        return true;
    }
    int variant = preset_find_variant(preset, name);
    if (variant < 0 && (variant = scene_add_variant(scene, group, name, error)) < 0)
        return false;
    g_autofree VariantTable *table = g_new(VariantTable, 1);
    preset_get_variants(preset, table);
    for (int row = 0; row < table->count; row++)
        table->rows[row].values[variant] =
            setting_get(table->rows[row].setting, preset_owner(source, table->rows[row].owner));
    return preset_set_variants(preset, table, variant, error) && scene_check(scene, error);
}
