#include "finder/metric-list.h"

#include <glib/gi18n.h>

#include "common/widgets.h"

enum { N_COLUMNS = 3 };

struct _SlMetricList {
    GtkBox parent;
    GtkListBox *list;
    GtkLabel *cells[N_RUN_METRICS][N_COLUMNS];
    Metric selected;
};

static guint picked_signal;

G_DEFINE_FINAL_TYPE(SlMetricList, sl_metric_list, GTK_TYPE_BOX)

static GtkWidget *line_new(GtkLabel *cells[N_COLUMNS], const char *const texts[N_COLUMNS])
{
    static const int widths[N_COLUMNS] = {0, 72, 104};
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    for (int column = 0; column < N_COLUMNS; column++) {
        cells[column] =
            g_object_new(GTK_TYPE_LABEL, "label", texts[column], "width-request", widths[column],
                         "hexpand", column == 0, "xalign", column == 0 ? 0.0F : 1.0F, "wrap",
                         column == 0, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
        gtk_box_append(GTK_BOX(line), GTK_WIDGET(cells[column]));
    }
    gtk_widget_add_css_class(GTK_WIDGET(cells[2]), "spread");
    return line;
}

static void show_metric(SlMetricList *self, Metric metric, Spread spread, Experiment experiment)
{
    GtkLabel **cells = self->cells[metric];
    g_autofree char *half =
        span_text(spread.low_quartile, spread.high_quartile, metric, experiment);
    g_autofree char *range = span_text(spread.least, spread.greatest, metric, experiment);
    g_autofree char *help =
        g_strdup_printf(_("%s\nRange: %s"), _(metric_info(metric)->help), range);
    gtk_label_set_text(cells[1], figure_of_experiment(spread.median, metric, experiment).text);
    gtk_label_set_text(cells[2], half);
    gtk_widget_set_tooltip_text(GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, metric)),
                                help);
}

void sl_metric_list_show(SlMetricList *self, Experiment experiment, const Trials *trials,
                         Subject subject)
{
    const Scene *scene = experiment.scene;
    bool keeps =
        subject.metric < N_RUN_METRICS && metric_applies(scene, subject.group, subject.metric);
    bool differ = trials_differ(trials, subject.group);
    gtk_widget_set_visible(gtk_widget_get_first_child(GTK_WIDGET(self)), differ);
    self->selected = keeps ? subject.metric : N_RUN_METRICS;
    for (Metric metric = 0; metric < N_RUN_METRICS; metric++) {
        bool applies = metric_applies(scene, subject.group, metric);
        gtk_widget_set_visible(GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, metric)),
                               applies);
        if (!applies)
            continue;
        g_autofree char *label = metric_label(scene, subject.group, metric);
        gtk_label_set_text(self->cells[metric][0], label);
        gtk_widget_set_visible(GTK_WIDGET(self->cells[metric][2]), differ);
        show_metric(self, metric, trials_spread(trials, subject.group, metric), experiment);
        const char *why = trials_why_null(trials, subject.group, metric);
        if (why) {
            gtk_label_set_text(self->cells[metric][1], _("unknown"));
            gtk_label_set_text(self->cells[metric][2], "");
            gtk_widget_set_tooltip_text(
                GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, metric)), why);
        }
        if (self->selected == N_RUN_METRICS)
            self->selected = metric;
    }
    gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, self->selected));
}

Metric sl_metric_list_get_selected(SlMetricList *self)
{
    return self->selected;
}

static void on_selected(SlMetricList *self, GtkListBoxRow *row)
{
    if (!row || gtk_list_box_row_get_index(row) == (int)self->selected)
        return;
    self->selected = gtk_list_box_row_get_index(row);
    g_signal_emit(self, picked_signal, 0);
}

static void sl_metric_list_class_init(SlMetricListClass *class)
{
    picked_signal = g_signal_new("picked", SL_TYPE_METRIC_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void sl_metric_list_init(SlMetricList *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    GtkLabel *titles[N_COLUMNS];
    GtkWidget *heading = line_new(titles, (const char *[]){"", _("Median"), _("Middle half")});
    gtk_widget_set_css_classes(heading,
                               (const char *[]){"metrics-heading", "caption", "dim-label", NULL});
    gtk_box_append(GTK_BOX(self), heading);

    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->list), "metrics");
    widget_set_name(self->list, _("Metrics over trials"));
    for (Metric metric = 0; metric < N_RUN_METRICS; metric++) {
        const char *label = _(metric_info(metric)->label);
        gtk_list_box_append(self->list,
                            line_new(self->cells[metric], (const char *[]){label, "", ""}));
        widget_set_name(gtk_list_box_get_row_at_index(self->list, metric), label);
    }
    g_signal_connect_object(self->list, "row-selected", G_CALLBACK(on_selected), self,
                            G_CONNECT_SWAPPED);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
}
