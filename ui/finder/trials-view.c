#include <glib/gi18n.h>

#include "common/drop-down.h"
#include "common/message.h"
#include "common/widgets.h"
#include "finder/chart-area.h"
#include "finder/follow.h"
#include "finder/item-picker.h"
#include "finder/metric-list.h"
#include "finder/views.h"
#include "plot/histogram.h"
#include "scene/edit.h"

// Of the rows of metrics, for variants. The list below has them all, for the one in use.
enum { MOST_COMPARED = 4 };

struct _SlTrialsView {
    SlFinderView parent;
    int chosen_group; ///< The document's, when it was last looked at.
    int group;        ///< In the search's scene.
    Histogram *histogram;
    Chart chart;
    int cursor; ///< A rank, or -1.
    GtkWidget *results, *rate_box;
    GtkBox *summary;
    GtkScrolledWindow *variants;
    GtkLabel *rate_title, *rate, *interval, *size, *readout;
    GtkDropDown *group_button;
    SlChartArea *area;
    SlMetricList *metrics;
};

G_DEFINE_FINAL_TYPE(SlTrialsView, sl_trials_view, SL_TYPE_FINDER_VIEW)

// The rank of the trial whose seed the scene has, or -1.
static int playing_rank(SlTrialsView *self)
{
    int seed = sl_document_get_scene(view_document(self))->seed;
    for (int rank = 0; rank < self->histogram->count; rank++)
        if (seed_of_trial(view_search(self)->scene, self->histogram->trials[rank]) == seed)
            return rank;
    return -1;
}

static char *readout_text(SlTrialsView *self)
{
    const Search *search = view_search(self);
    int playing = playing_rank(self), rank = self->cursor >= 0 ? self->cursor : playing;
    if (rank < 0)
        return g_strdup(_("Click a bar to play one of its trials."));
    int trial = self->histogram->trials[rank];
    Metric metric = self->histogram->subject.metric;
    double value = trials_value(search->trials, self->group, metric, trial);
    const char *hint = _("Click, or press Enter, to play it.");
    if (rank == playing && sl_finder_view_is_stale(SL_FINDER_VIEW(self)))
        hint = _("This seed is on the canvas, in the scene as it is now.");
    else if (self->cursor < 0)
        hint = _("This trial is on the canvas. Click a bar to play another.");
    else if (rank == playing)
        hint = _("This trial is on the canvas.");
    return g_strdup_printf(_("Seed %d · %s: %s\n%s"), seed_of_trial(search->scene, trial),
                           _(metric_info(metric)->label),
                           figure_of_experiment(value, metric, search->problem.experiment).text,
                           hint);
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
    self->histogram = histogram_new(view_search(self)->trials, subject);
    set_cursor(self, -1);
}

static void show_rate(SlTrialsView *self)
{
    const Trials *trials = view_search(self)->trials;
    Experiment experiment = view_search(self)->problem.experiment;
    double rate = trials_summary(trials, self->group, METRIC_CATCH_RATE);
    gtk_widget_set_visible(self->rate_box, !isnan(rate));
    // One run has a catch or none, not a rate.
    bool differ = trials_differ(trials, self->group);
    Metric metric = differ ? METRIC_CATCH_RATE : METRIC_CATCH_TIME;
    g_autofree char *title = metric_label(experiment.scene, self->group, metric);
    Interval interval =
        trials_interval(trials, self->group, METRIC_CATCH_RATE, Z_95, trials->count);
    g_autofree char *span = span_text(interval.low, interval.high, METRIC_CATCH_RATE, experiment);
    g_autofree char *text = g_strdup_printf(_("95%% interval: %s"), span);
    gtk_label_set_text(self->rate_title, title);
    gtk_label_set_text(
        self->rate,
        figure_of_experiment(trials_summary(trials, self->group, metric), metric, experiment).text);
    gtk_label_set_text(self->interval, differ ? text : _("One run, so there is no rate"));
    gtk_widget_set_visible(GTK_WIDGET(self->area), differ);
    gtk_widget_set_visible(GTK_WIDGET(self->readout), differ);
}

static void show_group(SlTrialsView *self, Subject subject)
{
    const Search *search = view_search(self);
    self->group = subject.group;
    g_autofree const char **names = group_names(search->scene);
    drop_down_show(self->group_button, names, self->group);
    show_rate(self);
    sl_metric_list_show(self->metrics, search->problem.experiment, search->trials, subject);
    show_histogram(self);
}

static void show_size(SlTrialsView *self)
{
    const Search *search = view_search(self);
    g_autofree char *text = trials_size_text(search->trials, search->problem.experiment);
    const Comparison *comparison = search->comparison;
    const Preset *varied = comparison ? &search->scene->groups[comparison->group].preset : NULL;
    g_autofree char *named =
        varied ? g_strdup_printf("%s: %s", varied->variants[varied->variant], text) : NULL;
    gtk_label_set_text(self->size, named ? named : text);
}

// A row's label has a line of its own, which leaves the whole width to the variants.
static void show_variants(SlTrialsView *self)
{
    const Comparison *comparison = view_search(self)->comparison;
    gtk_widget_set_visible(GTK_WIDGET(self->variants), comparison != NULL);
    if (!comparison)
        return;
    int n_metrics = 0;
    g_autoptr(GPtrArray) rows = comparison_rows(comparison, &n_metrics);
    GtkGrid *grid =
        g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 8, NULL);
    widget_set_name(grid, _("Variants compared"));
    for (int row = 0, line = 0; row < (int)rows->len; row++) {
        if (row > MOST_COMPARED && row <= n_metrics)
            continue;
        char **cells = rows->pdata[row];
        g_autofree char *title = g_strdup_printf(row ? "%s" : _("Variants of %s"), cells[0]);
        GtkWidget *label = paragraph_new(title, row ? "caption dim-label row-title" : "heading");
        gtk_grid_attach(grid, label, 0, line++, comparison->count, 1);
        for (int i = 0; i < comparison->count; i++) {
            GtkWidget *cell = paragraph_new(cells[i + 1], row ? "numeric" : "heading accent");
            // Wrapping would make the card as tall as it is at its narrowest.
            g_object_set(cell, "wrap", row == 0, NULL);
            gtk_label_set_width_chars(GTK_LABEL(cell), 7);
            gtk_grid_attach(grid, cell, i, line, 1, 1);
        }
        line++;
    }
    gtk_scrolled_window_set_child(self->variants, GTK_WIDGET(grid));
}

static void show(SlFinderView *view, bool is_new)
{
    SlTrialsView *self = SL_TRIALS_VIEW(view);
    const Scene *scene = view_search(self)->scene;
    int chosen = sl_document_get_chosen_group(view_document(self)), group = chosen;
    bool follows = chosen != self->chosen_group &&
                   group_follow(sl_document_get_scene(view_document(self)), scene, &group);
    self->chosen_group = chosen;
    show_size(self);
    if (is_new)
        show_variants(self);
    if (follows)
        show_group(self, subject_default(scene, group));
    else if (is_new)
        show_group(self, (Subject){MIN(self->group, scene->n_groups - 1),
                                   sl_metric_list_get_selected(self->metrics)});
    else
        set_cursor(self, self->cursor);
}

static void on_group_picked(gpointer data, int group)
{
    SlTrialsView *self = data;
    if (view_search(self) && group < view_search(self)->scene->n_groups)
        show_group(self, (Subject){group, sl_metric_list_get_selected(self->metrics)});
}

static void on_paint(SlTrialsView *self, cairo_t *cr, const Box *bounds)
{
    self->chart = histogram_paint(self->histogram, view_search(self)->problem.experiment,
                                  self->cursor, playing_rank(self), cr, *bounds, style_is_dark());
}

static void on_pointed(SlTrialsView *self, const Point *pixel)
{
    if (view_search(self))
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
    FinderContext *context = sl_finder_view_get_context(SL_FINDER_VIEW(self));
    const Scene *own = sl_document_get_scene(view_document(self));
    Scene *scene = context_scene(context);
    // A stand-in has to be in the scene to be seen, but the take need not go.
    scene_set_take(scene, own->take);
    int player = scene_find_player(own);
    if (player >= 0 && !preset_equal(&own->groups[player].preset, &scene->groups[player].preset)) {
        AdwToast *toast =
            message_toast(context->workbench->toasts, _("%s now has the stand-in's behaviors"),
                          own->groups[player].name);
        g_object_set(toast, "button-label", _("Undo"), "action-name", "win.undo", NULL);
    }
    context->own_seed = scene->seed;
    context->trial_seed =
        seed_of_trial(view_search(self)->scene, self->histogram->trials[self->cursor]);
    scene->seed = context->trial_seed;
    sl_document_edit_in_run(view_document(self), scene, NULL, self);
    sl_finder_view_play(SL_FINDER_VIEW(self));
}

static bool work(Search *search, GError **error)
{
    search->trials = trials_run(search->problem.experiment, &search->control, error);
    if (!search->trials || search->varied_group < 0)
        return search->trials;
    search->comparison =
        comparison_run(search->problem.experiment, search->varied_group, &search->control, error);
    return search->comparison;
}

static bool plan(SlFinderView *view, Search *search, GError **error)
{
    search->work = work;
    search->varied_group =
        scene_find_varied_group(search->scene, sl_document_get_chosen_group(view_document(view)));
    return experiment_check(search->problem.experiment, 1, error);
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
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, variants);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, size);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, rate_box);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, rate);
    gtk_widget_class_bind_template_child(widget_class, SlTrialsView, rate_title);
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
    self->group_button = drop_down_new(_("Group Shown"), 12, on_group_picked, self);
    gtk_box_prepend(self->summary, GTK_WIDGET(self->group_button));
}
