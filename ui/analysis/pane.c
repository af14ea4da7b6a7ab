#include "analysis/pane.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "analysis/plot-area.h"
#include "common/widgets.h"

struct _SlPane {
    GtkBox parent;
    SlSession *session;
    SlReport *report;
    GtkWidget *record, *findings, *go_back;
    GtkRange *scrubber;
    AdwBin *plots;
    GtkLabel *summary, *findings_label;
    bool is_refreshing;
};

G_DEFINE_FINAL_TYPE(SlPane, sl_pane, GTK_TYPE_BOX)

static void on_scrubbed(SlPane *self)
{
    if (!self->is_refreshing && sl_session_is_open(self->session))
        sl_session_seek(self->session, gtk_range_get_value(self->scrubber));
}

// The scale grows ten seconds at a time, so that its handle is seen to move.
static void show_time(SlPane *self)
{
    Trace trace = sl_session_get_trace(self->session, false);
    if (trace.count == 0)
        return;
    double step = 1.0 / trace.rate;
    double first = (double)sl_session_get_first_step(self->session) * step;
    double last = (double)(trace.first + trace.count - 1) * step;
    double now = sl_player_get_time(sl_session_get_player(self->session));
    self->is_refreshing = true;
    gtk_range_set_fill_level(self->scrubber, last);
    gtk_adjustment_configure(gtk_range_get_adjustment(self->scrubber), now, first,
                             first + 10 * fmax(ceil((last - first) / 10), 1), step, 1, 0);
    self->is_refreshing = false;
}

static void append_result(SlPane *self, GString *text, int group, Metric metric)
{
    Figure now = sl_report_get_figure(self->report, group, metric, 0);
    Figure before = sl_report_get_figure(self->report, group, metric, 1);
    g_autofree char *label = metric_label(sl_session_get_scene(self->session), group, metric);
    g_autofree char *result = g_markup_printf_escaped("%s <b>%s</b>", label, now.text);
    g_string_append_printf(text, "%s%s", text->len ? "  ·  " : "", result);
    if (sl_session_get_pinned(self->session) && !g_str_equal(now.text, before.text)) {
        g_autofree char *was = g_markup_printf_escaped(_("(was %s)"), before.text);
        g_string_append_printf(text, " %s", was);
    }
}

static char *summary_markup(SlPane *self, int group)
{
    static const Metric OF_ARRIVAL[] = {METRIC_OVERSHOOT, METRIC_SETTLE_TIME, METRIC_CATCH_TIME};
    static const Metric OF_CHASE[] = {METRIC_CATCH_TIME, METRIC_CLOSEST_APPROACH,
                                      METRIC_TURN_RADIUS};
    static const Metric OF_OTHERS[] = {METRIC_COLLISIONS, METRIC_CLOSEST_APPROACH,
                                       METRIC_TOP_SPEED};
    const Scene *scene = sl_session_get_scene(self->session);
    const Metric *metrics = metric_applies(scene, group, METRIC_CATCH_TIME) ? OF_CHASE : OF_OTHERS;
    // A hunter's way home is not what it is judged by.
    const Target *goal = metric_target(scene, group, METRIC_OVERSHOOT);
    const Target *prey = metric_target(scene, group, METRIC_CATCH_TIME);
    if (goal && (!prey || (prey->kind == goal->kind && prey->group == goal->group)))
        metrics = OF_ARRIVAL;
    g_autoptr(GString) results = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(OF_CHASE); i++)
        if (metric_applies(scene, group, metrics[i]))
            append_result(self, results, group, metrics[i]);
    g_autofree char *span = g_markup_printf_escaped(
        _("First %s s:"), figure_plain(sl_report_get_seconds(self->report)).text);
    return g_strjoin("  ", span, results->str, NULL);
}

static void show_summary(SlPane *self)
{
    int group = sl_session_get_chosen(self->session).group;
    if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->record))) {
        gtk_label_set_text(
            self->summary,
            sl_player_is_recording(sl_session_get_player(self->session))
                ? _("Recording. Drag an agent or a target, or steer with the keys.")
                : _("Get ready to drag an agent or a target, or to steer with the keys."));
    } else if (!sl_session_is_open(self->session) || group < 0) {
        gtk_label_set_text(self->summary, "");
    } else if (!sl_report_can_measure(self->report)) {
        gtk_label_set_text(self->summary, _("The scene is too large to measure ahead."));
    } else {
        g_autofree char *markup = summary_markup(self, group);
        gtk_label_set_markup(self->summary, markup);
    }
    // A narrow window cuts the line short.
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->summary), gtk_label_get_text(self->summary));
}

static void show_findings(SlPane *self)
{
    const Findings *findings = sl_report_get_findings(self->report);
    guint count = findings ? findings->list->len : 0;
    g_autofree char *text = g_strdup_printf(ngettext("%u Finding", "%u Findings", count), count);
    bool is_clean = findings && !findings->is_partial;
    label_update(self->findings_label, count ? text : is_clean ? _("No Findings") : _("Findings"));
    widget_set_css_class(self->findings, "warning", count > 0);
}

static void on_changed(SlPane *self)
{
    gtk_widget_set_visible(self->go_back, sl_session_get_pinned(self->session) != NULL);
    show_time(self);
    show_summary(self);
}

static void on_record_toggled(SlPane *self)
{
    bool is_recording = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->record));
    widget_set_css_class(self->record, "destructive-action", is_recording);
    widget_set_css_class(self->record, "flat", !is_recording);
    show_summary(self);
}

GtkWidget *sl_pane_new(SlSession *session, SlReport *report)
{
    SlPane *self = g_object_new(SL_TYPE_PANE, NULL);
    self->session = session;
    self->report = report;
    adw_bin_set_child(self->plots, sl_plot_area_new(session));
    g_signal_connect_object(session, "advanced", G_CALLBACK(show_time), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(report, "measured", G_CALLBACK(show_summary), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(report, "diagnosed", G_CALLBACK(show_findings), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(sl_session_get_player(session), "notify::recording",
                            G_CALLBACK(show_summary), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->scrubber, "value-changed", G_CALLBACK(on_scrubbed), self);
    g_signal_connect_swapped(self->record, "toggled", G_CALLBACK(on_record_toggled), self);
    return GTK_WIDGET(self);
}

static void sl_pane_class_init(SlPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    style_add_resource("/app/steerlab/analysis/analysis.css");
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/analysis/pane.ui");
    gtk_widget_class_bind_template_child(widget_class, SlPane, record);
    gtk_widget_class_bind_template_child(widget_class, SlPane, findings);
    gtk_widget_class_bind_template_child(widget_class, SlPane, findings_label);
    gtk_widget_class_bind_template_child(widget_class, SlPane, go_back);
    gtk_widget_class_bind_template_child(widget_class, SlPane, scrubber);
    gtk_widget_class_bind_template_child(widget_class, SlPane, plots);
    gtk_widget_class_bind_template_child(widget_class, SlPane, summary);
}

static void sl_pane_init(SlPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_name_from_tooltips(self);
    widget_set_name(self->scrubber, _("Timeline"));
}
