#include "finder/page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "common/widgets.h"
#include "finder/defaults.h"
#include "finder/form.h"
#include "finder/views.h"
#include "scene/text.h"

enum { POLL_MILLISECONDS = 50, DEFAULT_SECONDS = 10, LONGEST_SECONDS = 1000000 };

// Trials of up to this many agent-steps run without being asked for.
static const double INSTANT_WORK = 1e7;

struct _SlFinderPage {
    AdwBin parent;
    Desk desk;
    Study *running;
    SlFinderView *runner; ///< The view that it is for.
    guint poll, greeting;
    GtkWidget *filled, *empty;
    GtkStack *views;
    GtkEntry *count, *seconds;
    GtkButton *button;
    GtkProgressBar *progress;
    GtkLabel *complaint;
};

G_DEFINE_FINAL_TYPE(SlFinderPage, sl_finder_page, ADW_TYPE_BIN)

static SlFinderView *visible_view(SlFinderPage *self)
{
    return SL_FINDER_VIEW(gtk_stack_get_visible_child(self->views));
}

static const Scene *scene_of(SlFinderPage *self)
{
    return sl_document_get_scene(self->desk.workbench->document);
}

static void complain(SlFinderPage *self, const GError *error)
{
    gtk_label_set_text(self->complaint, error ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->complaint), error != NULL);
}

// One button starts and cancels, so that the keyboard stays on it.
static void show_button(SlFinderPage *self)
{
    const char *verb = view_kind(visible_view(self))->verb;
    gtk_button_set_label(self->button, self->running ? _("Cancel") : _(verb));
    widget_set_name(self->button, gtk_button_get_label(self->button));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->button),
                                   self->running ? "finder.cancel" : "finder.run");
    widget_set_css_class(self->button, "suggested-action", !self->running);
    gtk_progress_bar_set_fraction(self->progress, 0);
    gtk_widget_set_opacity(GTK_WIDGET(self->progress), self->running ? 1 : 0);
}

static void drop_study(SlFinderPage *self)
{
    if (self->running && !self->running->is_finished)
        self->running->job.canceled = true;
    g_clear_pointer(&self->running, study_unref);
    g_clear_handle_id(&self->poll, g_source_remove);
}

static void stop(SlFinderPage *self)
{
    drop_study(self);
    show_button(self);
}

static gboolean poll_study(gpointer data)
{
    SlFinderPage *self = data;
    Study *study = self->running;
    bool is_finished = study->is_finished;
    if (is_finished ? !study->error : view_kind(self->runner)->shows_unfinished)
        sl_finder_view_set_study(self->runner, study);
    gtk_progress_bar_set_fraction(self->progress, job_fraction(&study->job));
    if (is_finished) {
        complain(self, study->error);
        stop(self);
    }
    return G_SOURCE_CONTINUE;
}

static Study *read_study(SlFinderPage *self, GError **error)
{
    double count = 0, seconds = 0;
    if (!form_entry_read(self->count, "", true, &count, error) ||
        !form_entry_read(self->seconds, "s", false, &seconds, error))
        return NULL;
    if (count < 1 || count != floor(count))
        input_fail(error, _("The number of trials is a whole number, from 1 up."));
    if (*error || !size_check(count, MAX_TRIALS, _("trials"), error)) {
        form_entry_blame(self->count);
        return NULL;
    }
    if (seconds < 0)
        input_fail(error, _("A run cannot last less than 0 seconds."));
    if (*error || !size_check(seconds, LONGEST_SECONDS, _("seconds"), error)) {
        form_entry_blame(self->seconds);
        return NULL;
    }
    return study_new(desk_scene(&self->desk), llround(seconds * scene_of(self)->rate), (int)count);
}

static void run(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlFinderPage *self = SL_FINDER_PAGE(widget);
    SlFinderView *view = visible_view(self);
    g_autoptr(GError) error = NULL;
    g_autoptr(Study) study = read_study(self, &error);
    if (study && sl_finder_view_plan(view, study, &error)) {
        drop_study(self);
        self->running = study_ref(study);
        self->runner = view;
        self->poll = g_timeout_add(POLL_MILLISECONDS, poll_study, self);
        study_start(study);
        show_button(self);
    }
    complain(self, error);
}

static void cancel(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlFinderPage *self = SL_FINDER_PAGE(widget);
    if (!self->running)
        return;
    g_autoptr(Study) study = study_ref(self->running);
    stop(self);
    if (study == view_study(self->runner))
        sl_finder_view_set_study(self->runner, study);
}

// The count and the length of trials are part of every view's form.
static void touch(GtkWidget *widget, const char *action, GVariant *parameter)
{
    for (GtkWidget *view = gtk_widget_get_first_child(GTK_WIDGET(SL_FINDER_PAGE(widget)->views));
         view; view = gtk_widget_get_next_sibling(view))
        sl_finder_view_outdate(SL_FINDER_VIEW(view));
}

// An empty Trials view says nothing, so it fills itself where that takes only a moment.
static void greet(gpointer data)
{
    SlFinderPage *self = data;
    SlFinderView *view = visible_view(self);
    self->greeting = 0;
    if (!gtk_widget_get_mapped(GTK_WIDGET(view)) || !SL_IS_TRIALS_VIEW(view) || self->running ||
        view_study(view))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Study) study = read_study(self, &error);
    if (study && experiment_work(study->wish.experiment) <= INSTANT_WORK)
        run(GTK_WIDGET(self), NULL, NULL);
}

static void on_view_shown(SlFinderPage *self)
{
    complain(self, NULL);
    show_button(self);
    if (!self->greeting)
        self->greeting = g_idle_add_once(greet, self);
}

static void on_changed(SlFinderPage *self)
{
    const Scene *scene = scene_of(self);
    if (self->running && (self->running->scene->units != scene->units || scene->n_groups == 0))
        stop(self);
    gtk_widget_set_visible(self->filled, scene->n_groups > 0);
    gtk_widget_set_visible(self->empty, scene->n_groups == 0);
}

static void on_loaded(SlFinderPage *self)
{
    drop_study(self);
    self->desk.trial_seed = -1;
    form_entry_set(self->count, likely_trials(scene_of(self)));
    form_entry_set(self->seconds, DEFAULT_SECONDS);
    on_view_shown(self);
}

// A closed window may linger, but its study must not.
static void unrealize(GtkWidget *widget)
{
    SlFinderPage *self = SL_FINDER_PAGE(widget);
    drop_study(self);
    g_clear_handle_id(&self->greeting, g_source_remove);
    GTK_WIDGET_CLASS(sl_finder_page_parent_class)->unrealize(widget);
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(SL_FINDER_PAGE(widget)->button));
}

static void sl_finder_page_class_init(SlFinderPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->unrealize = unrealize;
    widget_class->grab_focus = grab_focus;
    style_add_resource("/app/steerlab/finder/finder.css");
    gtk_widget_class_install_action(widget_class, "finder.run", NULL, run);
    gtk_widget_class_install_action(widget_class, "finder.cancel", NULL, cancel);
    gtk_widget_class_install_action(widget_class, "view.touch", NULL, touch);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "finder.cancel", NULL);

    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/finder/page.ui");
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, filled);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, empty);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, views);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, count);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, seconds);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, button);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, progress);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, complaint);
}

static void sl_finder_page_init(SlFinderPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    form_entry_set_up(self->count, _("Number of trials"), 5);
    form_entry_set_up(self->seconds, _("Seconds in a trial"), 3);
    widget_set_name(self->progress, _("Progress"));
}

static void add_view(SlFinderPage *self, GType type, const char *title)
{
    GtkWidget *view = sl_finder_view_new(type, &self->desk);
    gtk_stack_add_titled(self->views, view, g_type_name(type), title);
    g_signal_connect_swapped(view, "map", G_CALLBACK(on_view_shown), self);
}

GtkWidget *sl_finder_page_new(const Workbench *workbench)
{
    SlFinderPage *self = g_object_new(SL_TYPE_FINDER_PAGE, NULL);
    self->desk.workbench = workbench;
    add_view(self, SL_TYPE_TRIALS_VIEW, _("Trials"));
    add_view(self, SL_TYPE_SWEEP_VIEW, _("Sweep"));
    add_view(self, SL_TYPE_TUNE_VIEW, _("Tune"));
    SlDocument *document = workbench->document;
    g_signal_connect_object(document, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    on_loaded(self);
    on_changed(self);
    return GTK_WIDGET(self);
}
