#include "analysis/results-page.h"

#include <glib/gi18n.h>

#include "analysis/finding-list.h"
#include "common/drop-down.h"
#include "common/widgets.h"
#include "lab/differences.h"

// From COLUMN_RUNS on: each variant, or else the present settings; and then the pinned ones.
enum { COLUMN_NAME, COLUMN_LIVE, COLUMN_RUNS, N_COLUMNS = COLUMN_RUNS + MAX_VARIANTS + 1 };
enum { HEADINGS = N_RUN_METRICS, MOST_DIFFERENCES = 40 };

struct _SlResultsPage {
    AdwBin parent;
    SlSession *session;
    SlReport *report;
    AdwBin *findings;
    GtkWidget *metrics, *comparison;
    GtkLabel *metrics_title, *differences;
    GtkGrid *table;
    GtkBox *target_line;
    GtkDropDown *target;
    int n_runs, runs[N_COLUMNS]; ///< Which of the report's runs each of those columns shows.
    GtkWidget *cells[N_RUN_METRICS + 1][N_COLUMNS];
};

G_DEFINE_FINAL_TYPE(SlResultsPage, sl_results_page, ADW_TYPE_BIN)

static void set_cell(SlResultsPage *self, int row, int column, const char *text)
{
    gtk_inscription_set_text(GTK_INSCRIPTION(self->cells[row][column]), text);
}

// -1 while nothing is to be shown.
static int shown_group(SlResultsPage *self)
{
    bool is_shown = gtk_widget_get_mapped(GTK_WIDGET(self)) && sl_session_is_open(self->session);
    return is_shown ? sl_session_get_chosen(self->session).group : -1;
}

static void show_values(SlResultsPage *self)
{
    int group = shown_group(self);
    const Scene *scene = sl_session_get_scene(self->session);
    const Meter *meter = sl_session_get_meter(self->session);
    MetricMask shown = group < 0 ? 0 : metrics_that_apply(scene, group);
    for (Metric metric = 0; metric < N_RUN_METRICS; metric++) {
        if (!(shown & METRIC_BIT(metric)))
            continue;
        if (meter)
            set_cell(self, metric, COLUMN_LIVE,
                     figure_of(meter_value(meter, group, 0, metric), metric_info(metric)->quantity,
                               scene->units)
                         .text);
        bool differs = sl_session_get_pinned(self->session) &&
                       !g_str_equal(sl_report_get_figure(self->report, group, metric, 0).text,
                                    sl_report_get_figure(self->report, group, metric, 1).text);
        for (int i = 0; i < self->n_runs; i++) {
            set_cell(self, metric, COLUMN_RUNS + i,
                     sl_report_get_figure(self->report, group, metric, self->runs[i]).text);
            widget_set_css_class(self->cells[metric][COLUMN_RUNS + i], "differs",
                                 differs && self->runs[i] == 0);
        }
    }
}

static void add_run(SlResultsPage *self, int run, const char *heading, const char *help)
{
    set_cell(self, HEADINGS, COLUMN_RUNS + self->n_runs, heading);
    gtk_widget_set_tooltip_text(self->cells[HEADINGS][COLUMN_RUNS + self->n_runs], help);
    self->runs[self->n_runs++] = run;
}

static void list_runs(SlResultsPage *self)
{
    const Scene *scene = sl_session_get_scene(self->session);
    int varied = sl_session_get_varied_group(self->session);
    bool has_pin = sl_session_get_pinned(self->session);
    Figure seconds = figure_plain(sl_report_get_seconds(self->report));
    g_autofree char *heading = g_strdup_printf(_("In %s s"), seconds.text);
    g_autofree char *help = g_strdup_printf(_("A whole run of %s s from the start"), seconds.text);
    self->n_runs = 0;
    set_cell(self, HEADINGS, COLUMN_NAME, varied < 0 ? "" : heading);
    if (varied < 0)
        add_run(self, 0, heading, help);
    const Preset *preset = varied < 0 ? NULL : &scene->groups[varied].preset;
    for (int i = 0, ghost = 1 + has_pin; preset && i < preset->n_variants; i++)
        add_run(self, i == preset->variant ? 0 : ghost++, preset->variants[i], help);
    if (has_pin)
        add_run(self, 1, _("Pinned"), _("The same run with the pinned settings"));
}

// The choices are none, each group, and home.
static Target target_at(const Scene *scene, int index)
{
    if (index > 0 && index <= scene->n_groups)
        return (Target){TARGET_GROUP, scene->groups[index - 1].name};
    return (Target){index ? TARGET_HOME : TARGET_NONE};
}

static void show_target(SlResultsPage *self, const Scene *scene, int group)
{
    const Target *own = &scene->groups[group].measure_to;
    const Target *measured = metric_target(scene, group, METRIC_FINAL_DISTANCE);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = measured && own->kind == TARGET_NONE ? target_text(measured) : NULL;
    g_ptr_array_add(labels,
                    name ? g_strdup_printf(_("%s (automatic)"), name) : g_strdup(_("Automatic")));
    int chosen = own->kind == TARGET_POINT ? scene->n_groups + 2 : 0;
    for (int i = 1; i <= scene->n_groups + 1; i++) {
        Target target = target_at(scene, i);
        g_ptr_array_add(labels, target_text(&target));
        chosen = target.kind == own->kind && target.group == own->group ? i : chosen;
    }
    if (own->kind == TARGET_POINT)
        g_ptr_array_add(labels, target_text(own));
    g_ptr_array_add(labels, NULL);
    drop_down_show(self->target, (const char **)labels->pdata, chosen);
}

static void on_target_picked(gpointer data, int index)
{
    SlResultsPage *self = data;
    Scene *scene = scene_copy(sl_session_get_scene(self->session));
    int group = sl_session_get_chosen(self->session).group;
    if (group >= 0 && index <= scene->n_groups + 1)
        scene->groups[group].measure_to = target_at(scene, index);
    sl_document_edit(sl_session_get_document(self->session), scene, NULL);
}

static void show_differences(SlResultsPage *self, const Scene *pinned)
{
    g_autoptr(GPtrArray) differences =
        scene_differences(pinned, sl_session_get_scene(self->session));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(differences->len, MOST_DIFFERENCES); i++) {
        const Difference *difference = differences->pdata[i];
        g_autofree char *line =
            g_markup_printf_escaped("%s › %s: %s → <b>%s</b>", difference->group, difference->label,
                                    difference->before, difference->after);
        g_string_append_printf(text, "%s%s", i ? "\n" : "", line);
    }
    if (differences->len > MOST_DIFFERENCES)
        g_string_append(text, "\n…");
    if (differences->len > 0)
        gtk_label_set_markup(self->differences, text->str);
    else
        gtk_label_set_text(
            self->differences,
            _("Nothing differs yet. Change a setting, and a ghost keeps to the pinned ones."));
}

static void refresh(SlResultsPage *self)
{
    const Scene *scene = sl_session_get_scene(self->session);
    const Scene *pinned = sl_session_get_pinned(self->session);
    int group = shown_group(self);
    gtk_widget_set_visible(self->metrics, group >= 0);
    gtk_widget_set_visible(self->comparison, pinned != NULL);
    if (pinned)
        show_differences(self, pinned);
    if (group < 0)
        return;
    g_autofree char *title = g_strdup_printf(_("Metrics of %s"), scene->groups[group].name);
    label_update(self->metrics_title, title);
    show_target(self, scene, group);
    list_runs(self);
    MetricMask applies = metrics_that_apply(scene, group);
    for (int row = 0; row <= HEADINGS; row++) {
        bool is_shown = row == HEADINGS || applies & METRIC_BIT(row);
        for (int column = 0; column < N_COLUMNS; column++)
            gtk_widget_set_visible(self->cells[row][column],
                                   is_shown && column < COLUMN_RUNS + self->n_runs &&
                                       (column != COLUMN_LIVE || self->n_runs <= 2));
        if (!is_shown || row == HEADINGS)
            continue;
        // The target is named once, above the table.
        const MetricInfo *info = metric_info(row);
        g_autofree char *label = metric_label(scene, group, row);
        g_autofree char *help = g_strdup_printf("%s\n%s", label, _(info->help));
        set_cell(self, row, COLUMN_NAME, metric_target(scene, group, row) ? _(info->label) : label);
        gtk_widget_set_tooltip_text(self->cells[row][COLUMN_NAME], help);
    }
    show_values(self);
}

GtkWidget *sl_results_page_new(SlSession *session, SlReport *report)
{
    SlResultsPage *self = g_object_new(SL_TYPE_RESULTS_PAGE, NULL);
    self->session = session;
    self->report = report;
    adw_bin_set_child(self->findings, sl_finding_list_new(session, report));
    g_signal_connect_object(session, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "advanced", G_CALLBACK(show_values), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(report, "measured", G_CALLBACK(show_values), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}

static void sl_results_page_class_init(SlResultsPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/app/steerlab/analysis/results-page.ui");
    gtk_widget_class_bind_template_child(widget_class, SlResultsPage, findings);
    gtk_widget_class_bind_template_child(widget_class, SlResultsPage, metrics);
    gtk_widget_class_bind_template_child(widget_class, SlResultsPage, comparison);
    gtk_widget_class_bind_template_child(widget_class, SlResultsPage, metrics_title);
    gtk_widget_class_bind_template_child(widget_class, SlResultsPage, differences);
    gtk_widget_class_bind_template_child(widget_class, SlResultsPage, table);
    gtk_widget_class_bind_template_child(widget_class, SlResultsPage, target_line);
}

// Inscriptions keep their size, so that a changing number lays nothing out afresh.
static void add_row(SlResultsPage *self, int row)
{
    for (int column = 0; column < N_COLUMNS; column++) {
        bool is_name = column == COLUMN_NAME;
        GtkWidget *cell = self->cells[row][column] =
            g_object_new(GTK_TYPE_INSCRIPTION, "xalign", is_name ? 0.0 : 1.0, "width-request",
                         is_name ? 108 : 72, "hexpand", is_name, "text-overflow",
                         GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
        gtk_widget_add_css_class(cell, row == HEADINGS ? "dim-label" : "numeric");
        gtk_grid_attach(self->table, cell, column, row == HEADINGS ? 0 : row + 1, 1, 1);
    }
}

static void sl_results_page_init(SlResultsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (int row = 0; row <= HEADINGS; row++)
        add_row(self, row);
    set_cell(self, HEADINGS, COLUMN_LIVE, _("Live"));
    gtk_widget_set_tooltip_text(self->cells[HEADINGS][COLUMN_LIVE],
                                _("The run on the canvas, up to this moment"));
    self->target = drop_down_new(_("Measured To"), 22, on_target_picked, self);
    gtk_box_append(self->target_line, GTK_WIDGET(self->target));
}
