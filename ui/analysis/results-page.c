#include "analysis/results-page.h"

#include <glib/gi18n.h>

#include "analysis/finding-list.h"
#include "common/widgets.h"
#include "lab/differences.h"

enum { COLUMN_NAME, COLUMN_LIVE, COLUMN_RUN, COLUMN_PINNED, N_COLUMNS };
enum { HEADINGS = N_RUN_METRICS, MOST_DIFFERENCES = 40 };

struct _SlResultsPage {
    AdwBin parent;
    SlSession *session;
    SlReport *report;
    AdwBin *findings;
    GtkWidget *metrics, *comparison;
    GtkLabel *metrics_title, *differences;
    GtkGrid *table;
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
    const Meter *meter = sl_session_get_meter(self->session);
    for (Metric metric = 0; group >= 0 && metric < N_RUN_METRICS; metric++) {
        Figure run = sl_report_get_figure(self->report, group, metric, false);
        Figure pinned = sl_report_get_figure(self->report, group, metric, true);
        if (meter)
            set_cell(self, metric, COLUMN_LIVE,
                     figure_of(meter_value(meter, group, 0, metric), metric_info(metric)->quantity,
                               sl_session_get_scene(self->session)->units)
                         .text);
        set_cell(self, metric, COLUMN_RUN, run.text);
        set_cell(self, metric, COLUMN_PINNED, pinned.text);
        widget_set_css_class(self->cells[metric][COLUMN_RUN], "differs",
                             sl_session_get_pinned(self->session) &&
                                 !g_str_equal(run.text, pinned.text));
    }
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
    g_autofree char *run =
        g_strdup_printf(_("In %s s"), figure_plain(sl_report_get_seconds(self->report)).text);
    set_cell(self, HEADINGS, COLUMN_RUN, run);
    for (int row = 0; row <= HEADINGS; row++)
        for (int column = 0; column < N_COLUMNS; column++)
            gtk_widget_set_visible(self->cells[row][column],
                                   (column != COLUMN_PINNED || pinned) &&
                                       (row == HEADINGS || metric_applies(scene, group, row)));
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
}

// Inscriptions keep their size, so that a changing number lays nothing out afresh.
static void add_row(SlResultsPage *self, int row, const char *const texts[N_COLUMNS],
                    const char *const tooltips[N_COLUMNS])
{
    for (int column = 0; column < N_COLUMNS; column++) {
        bool is_name = column == COLUMN_NAME;
        GtkWidget *cell = self->cells[row][column] = g_object_new(
            GTK_TYPE_INSCRIPTION, "text", texts[column], "tooltip-text", tooltips[column], "xalign",
            is_name ? 0.0 : 1.0, "width-request", is_name ? 116 : 66, "hexpand", !is_name,
            "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
        gtk_widget_add_css_class(cell, row == HEADINGS ? "dim-label" : "numeric");
        gtk_grid_attach(self->table, cell, column, row == HEADINGS ? 0 : row + 1, 1, 1);
    }
}

static void sl_results_page_init(SlResultsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_row(self, HEADINGS, (const char *[]){"", _("Live"), "", _("Pinned")},
            (const char *[]){NULL, _("The run on the canvas, up to this moment"),
                             _("A whole run from the start, with these settings"),
                             _("The same run with the pinned settings")});
    for (Metric metric = 0; metric < N_RUN_METRICS; metric++)
        add_row(self, metric, (const char *[N_COLUMNS]){_(metric_info(metric)->label)},
                (const char *[N_COLUMNS]){_(metric_info(metric)->help)});
}
