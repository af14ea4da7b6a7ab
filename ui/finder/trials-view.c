#include <glib/gi18n.h>

#include "common/option-button.h"
#include "common/widgets.h"
#include "finder/chart-area.h"
#include "finder/follow.h"
#include "finder/metric-list.h"
#include "finder/views.h"
#include "plot/histogram.h"

struct _SlTrialsView {
    SlFinderView parent;
    int chosen_group; ///< The document's, when it was last looked at.
    int group;        ///< In the study's scene.
    Histogram *histogram;
    Chart chart;
    int cursor; ///< A rank, or -1.
    GtkWidget *results, *rate_box;
    GtkBox *summary;
    GtkLabel *rate, *interval, *size, *readout;
    SlOptionButton *group_button;
    SlChartArea *area;
    SlMetricList *metrics;
};

G_DEFINE_FINAL_TYPE(SlTrialsView, sl_trials_view, SL_TYPE_FINDER_VIEW)

// The rank of the trial whose seed the scene has, or -1.
static int playing_rank(SlTrialsView *self)
{
    int seed = sl_document_get_scene(view_document(self))->seed;
    for (int rank = 0; rank < self->histogram->count; rank++)
        if (seed_of_trial(view_study(self)->scene, self->histogram->trials[rank]) == seed)
            return rank;
    return -1;
}

static char *readout_text(SlTrialsView *self)
{
    const Study *study = view_study(self);
    int playing = playing_rank(self), rank = self->cursor >= 0 ? self->cursor : playing;
    if (rank < 0)
        return g_strdup(_("Click a bar to play one of its trials."));
    int trial = self->histogram->trials[rank];
    Metric metric = self->histogram->subject.metric;
    double value = trials_value(study->trials, self->group, metric, trial);
    const char *hint = _("Click, or press Enter, to play it.");
    if (rank == playing && sl_finder_view_is_stale(SL_FINDER_VIEW(self)))
        hint = _("This seed is on the canvas, in the scene as it is now.");
    else if (self->cursor < 0)
        hint = _("This trial is on the canvas. Click a bar to play another.");
    else if (rank == playing)
        hint = _("This trial is on the canvas.");
    return g_strdup_printf(_("Seed %d · %s: %s\n%s"), seed_of_trial(study->scene, trial),
                           _(metric_info(metric)->label),
                           figure_of_metric(value, metric, study->scene->units).text, hint);
}

static void set_cursor(SlTrialsView *self, int rank)
{
    self->cursor = rank;
    g_autofree char *text = readout_text(self);
    sl_chart_area_update(self->area, self->readout, text);
}

static void show_histogram(SlTrialsView *self)
{
    g_clear_pointer(&self->histogram, histogram_free);
    Subject subject = {self->group, sl_metric_list_get_selected(self->metrics)};
    self->histogram = histogram_new(view_study(self)->trials, subject);
    set_cursor(self, -1);
}

static void show_rate(SlTrialsView *self)
{
    const Trials *trials = view_study(self)->trials;
    double rate = trials_summary(trials, self->group, METRIC_CATCH_RATE);
    gtk_widget_set_visible(self->rate_box, !isnan(rate));
    Interval interval =
        trials_interval(trials, self->group, METRIC_CATCH_RATE, Z_95, trials->count);
    g_autofree char *span = span_text(interval.low, interval.high, METRIC_CATCH_RATE, UNITS_METERS);
    g_autofree char *text = g_strdup_printf(_("95%% interval: %s"), span);
    gtk_label_set_text(self->rate, figure_of_metric(rate, METRIC_CATCH_RATE, UNITS_METERS).text);
    gtk_label_set_text(self->interval, scene_is_random(view_study(self)->scene)
                                           ? text
                                           : _("The same in every trial"));
}

static void show_group(SlTrialsView *self, Subject subject)
{
    const Study *study = view_study(self);
    self->group = subject.group;
    sl_option_button_show(self->group_button, self->group, study->scene->groups[self->group].name);
    show_rate(self);
    sl_metric_list_show(self->metrics, study->scene, study->trials, subject);
    show_histogram(self);
}

static void show_size(SlTrialsView *self)
{
    Experiment experiment = view_study(self)->wish.experiment;
    g_autofree char *count = count_text((double)experiment.count);
    double seconds = (double)experiment.steps / experiment.scene->rate;
    g_autofree char *text =
        g_strdup_printf(ngettext("%s trial of %s s, from seed %d",
                                 "%s trials of %s s, from seed %d", experiment.count),
                        count, figure_plain(seconds).text, experiment.scene->seed);
    gtk_label_set_text(self->size, text);
}

static void show(SlFinderView *view, bool is_new)
{
    SlTrialsView *self = SL_TRIALS_VIEW(view);
    const Scene *scene = view_study(self)->scene;
    int chosen = sl_document_get_chosen_group(view_document(self)), group = chosen;
    bool follows = chosen != self->chosen_group &&
                   group_follow(sl_document_get_scene(view_document(self)), scene, &group);
    self->chosen_group = chosen;
    show_size(self);
    if (follows)
        show_group(self, subject_default(scene, group));
    else if (is_new)
        show_group(self, (Subject){MIN(self->group, scene->n_groups - 1),
                                   sl_metric_list_get_selected(self->metrics)});
    else
        set_cursor(self, self->cursor);
}

static void list_groups(SlTrialsView *self, GMenu *menu)
{
    const Scene *scene = view_study(self)->scene;
    for (int group = 0; group < scene->n_groups; group++)
        options_append(menu, scene->groups[group].name, group);
}

static void on_group_picked(SlTrialsView *self, int group)
{
    if (view_study(self) && group < view_study(self)->scene->n_groups)
        show_group(self, (Subject){group, sl_metric_list_get_selected(self->metrics)});
}

static void on_paint(SlTrialsView *self, cairo_t *cr, const Box *bounds)
{
    self->chart = histogram_paint(self->histogram, view_study(self)->scene, self->cursor,
                                  playing_rank(self), cr, *bounds, style_is_dark());
}

static void on_pointed(SlTrialsView *self, const Point *pixel)
{
    if (view_study(self))
        set_cursor(self, pixel ? histogram_rank_at(self->histogram, &self->chart, *pixel) : -1);
}

// Up and down go by trial, and left and right by bar.
static void on_stepped(SlTrialsView *self, int across, int up)
{
    const Histogram *histogram = self->histogram;
    int rank = self->cursor >= 0 ? self->cursor : MAX(playing_rank(self), 0);
    int bin = histogram_bin_of(histogram, rank);
    if (across)
        rank = across > 0 ? histogram->starts[bin + 1] : histogram->starts[bin] - 1;
    set_cursor(self, CLAMP(rank + up, 0, histogram->count - 1));
}

static void on_chosen(SlTrialsView *self)
{
    if (self->cursor < 0)
        return;
    Desk *desk = sl_finder_view_get_desk(SL_FINDER_VIEW(self));
    Scene *scene = desk_scene(desk);
    desk->own_seed = scene->seed;
    desk->trial_seed =
        seed_of_trial(view_study(self)->scene, self->histogram->trials[self->cursor]);
    scene->seed = desk->trial_seed;
    sl_document_edit_in_run(view_document(self), scene, NULL, self);
    sl_finder_view_play(SL_FINDER_VIEW(self));
}

static bool work(Study *study, GError **error)
{
    study->trials = trials_run(study->wish.experiment, &study->job, error);
    return study->trials;
}

static bool plan(SlFinderView *view, Study *study, GError **error)
{
    study->work = work;
    return experiment_check(study->wish.experiment, 1, error);
}

static void reset(SlFinderView *view, int group)
{
    SL_TRIALS_VIEW(view)->chosen_group = -1;
}

static void follow(SlFinderView *view, const Scene *before) {}

static bool review(SlFinderView *view)
{
    return true;
}

static void finalize(GObject *object)
{
    g_clear_pointer(&SL_TRIALS_VIEW(object)->histogram, histogram_free);
    G_OBJECT_CLASS(sl_trials_view_parent_class)->finalize(object);
}

static const ViewKind KIND = {
    .verb = N_("Run Trials"),
    .introduction = N_("Run the scene with many seeds, to see how often a chase ends in "
                       "a catch, and how much the runs differ."),
    .reset = reset,
    .follow = follow,
    .review = review,
    .plan = plan,
    .show = show,
};

static void sl_trials_view_class_init(SlTrialsViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    SL_FINDER_VIEW_CLASS(class)->kind = &KIND;

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    g_type_ensure(SL_TYPE_CHART_AREA);
    g_type_ensure(SL_TYPE_METRIC_LIST);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/app/steerlab/finder/trials-view.ui");
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, results);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, summary);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, size);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, rate_box);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, rate);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, interval);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, area);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, readout);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, metrics);
    gtk_widget_class_bind_template_callback(widget_class, on_paint);
    gtk_widget_class_bind_template_callback(widget_class, on_pointed);
    gtk_widget_class_bind_template_callback(widget_class, on_stepped);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, show_histogram);
}

static void sl_trials_view_init(SlTrialsView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    sl_finder_view_set_results(SL_FINDER_VIEW(self), self->results);
    gtk_widget_set_visible(GTK_WIDGET(sl_finder_view_get_form(SL_FINDER_VIEW(self))), FALSE);
    self->group_button = sl_option_button_new(_("Group Shown"), 12);
    g_signal_connect_swapped(self->group_button, "list", G_CALLBACK(list_groups), self);
    g_signal_connect_swapped(self->group_button, "picked", G_CALLBACK(on_group_picked), self);
    gtk_box_prepend(self->summary, GTK_WIDGET(self->group_button));
}
