#include "finder/page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "common/background-task.h"
#include "common/drop-down.h"
#include "common/widgets.h"
#include "finder/defaults.h"
#include "finder/form.h"
#include "finder/views.h"
#include "scene/text.h"

enum { DEFAULT_SECONDS = 10, LONGEST_SECONDS = 1000000 };

// Trials of up to this many agent-steps run without being asked for.
static const double INSTANT_WORK = 1e7;

struct _SlFinderPage {
    AdwBin parent;
    FinderContext context;
    BackgroundTask task;
    Search *running;      ///< The task holds the reference.
    SlFinderView *runner; ///< The view that it is for.
    guint greeting;
    GtkWidget *filled, *empty;
    GtkBox *driver_line;
    GtkLabel *player_name;
    GtkDropDown *driver;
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
    return sl_document_get_scene(self->context.workbench->document);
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

static void drop_search(SlFinderPage *self)
{
    background_task_cancel(&self->task);
    self->running = NULL;
}

static void stop(SlFinderPage *self)
{
    drop_search(self);
    show_button(self);
}

static gpointer prepare(gpointer owner)
{
    return search_ref(SL_FINDER_PAGE(owner)->running);
}

static void show_progress(gpointer owner, gpointer data)
{
    SlFinderPage *self = owner;
    if (view_kind(self->runner)->shows_unfinished)
        sl_finder_view_set_search(self->runner, data);
    gtk_progress_bar_set_fraction(self->progress, search_fraction(&self->running->control));
}

static void finish(gpointer owner, gpointer data)
{
    SlFinderPage *self = owner;
    g_autoptr(Search) search = data;
    if (!search->error)
        sl_finder_view_set_search(self->runner, search);
    complain(self, search->error);
    stop(self);
}

static Search *read_search(SlFinderPage *self, GError **error)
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
    return search_new(context_scene(&self->context), llround(seconds * scene_of(self)->rate),
                      (int)count);
}

static void run(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlFinderPage *self = SL_FINDER_PAGE(widget);
    SlFinderView *view = visible_view(self);
    g_autoptr(GError) error = NULL;
    g_autoptr(Search) search = read_search(self, &error);
    if (search && sl_finder_view_plan(view, search, &error)) {
        drop_search(self);
        self->running = search;
        self->runner = view;
        background_task_request(&self->task);
        show_button(self);
    }
    complain(self, error);
}

static void cancel(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlFinderPage *self = SL_FINDER_PAGE(widget);
    if (!self->running)
        return;
    g_autoptr(Search) search = search_ref(self->running);
    stop(self);
    if (search == view_search(self->runner))
        sl_finder_view_set_search(self->runner, search);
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
        view_search(view))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Search) search = read_search(self, &error);
    if (search && !player_is_idle(search->scene) &&
        experiment_work(search->problem.experiment) <= INSTANT_WORK)
        run(GTK_WIDGET(self), NULL, NULL);
}

static void show_driver(SlFinderPage *self)
{
    const Scene *scene = scene_of(self);
    int player = scene_find_player(scene);
    gtk_widget_set_visible(GTK_WIDGET(self->driver_line), player >= 0);
    if (player < 0)
        return;
    Driver driver = self->context.driver;
    driver = driver == DRIVER_TAKE && !scene->take ? DRIVER_BEHAVIORS : driver;
    g_autofree char *name = g_strdup_printf(_("%s is driven by"), scene->groups[player].name);
    label_update(self->player_name, name);
    g_autofree const char **labels = g_new0(const char *, count_drivers() + 1);
    for (int i = 0; i < count_drivers(); i++)
        labels[i] = driver_label(i);
    drop_down_show(self->driver, labels + !scene->take, (int)driver - !scene->take);
}

static void set_driver(SlFinderPage *self, int driver)
{
    self->context.driver = driver;
    show_driver(self);
    complain(self, NULL);
    sl_finder_view_catch_up(visible_view(self));
    if (SL_IS_TRIALS_VIEW(visible_view(self)))
        run(GTK_WIDGET(self), NULL, NULL);
}

static void on_driver_picked(gpointer self, int index)
{
    set_driver(self, index + !scene_of(self)->take);
}

static void use_stand_in(GtkWidget *widget, const char *action, GVariant *parameter)
{
    Driver dodger;
    if (driver_parse("dodger", &dodger, NULL))
        set_driver(SL_FINDER_PAGE(widget), (int)dodger);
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
    show_driver(self);
    gtk_widget_set_visible(self->filled, scene->n_groups > 0);
    gtk_widget_set_visible(self->empty, scene->n_groups == 0);
}

static void on_loaded(SlFinderPage *self)
{
    drop_search(self);
    self->context.trial_seed = -1;
    self->context.driver = DRIVER_TAKE;
    g_clear_pointer(&self->context.last_sweep, search_unref);
    form_entry_set(self->count, likely_trials(scene_of(self)));
    form_entry_set(self->seconds, DEFAULT_SECONDS);
    on_view_shown(self);
}

// A closed window may linger, but its search must not.
static void unrealize(GtkWidget *widget)
{
    SlFinderPage *self = SL_FINDER_PAGE(widget);
    drop_search(self);
    g_clear_pointer(&self->context.last_sweep, search_unref);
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
    gtk_widget_class_install_action(widget_class, "finder.use-stand-in", NULL, use_stand_in);
    gtk_widget_class_install_action(widget_class, "view.touch", NULL, touch);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "finder.cancel", NULL);

    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/finder/page.ui");
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, filled);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, empty);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, views);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, driver_line);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, player_name);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, count);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, seconds);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, button);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, progress);
    gtk_widget_class_bind_template_child(widget_class, SlFinderPage, complaint);
}

static void sl_finder_page_init(SlFinderPage *self)
{
    static const BackgroundTaskType SEARCHING = {prepare, search_work, finish, search_unref,
                                                 show_progress};
    self->task = (BackgroundTask){&SEARCHING, self};
    gtk_widget_init_template(GTK_WIDGET(self));
    self->driver = drop_down_new(_("What Drives the Player"), 18, on_driver_picked, self);
    gtk_box_append(self->driver_line, GTK_WIDGET(self->driver));
    form_entry_set_up(self->count, _("Number of trials"), 5);
    form_entry_set_up(self->seconds, _("Seconds in a trial"), 3);
    widget_set_name(self->progress, _("Progress"));
}

static void add_view(SlFinderPage *self, GType type, const char *title)
{
    GtkWidget *view = sl_finder_view_new(type, &self->context);
    gtk_stack_add_titled(self->views, view, g_type_name(type), title);
    g_signal_connect_swapped(view, "map", G_CALLBACK(on_view_shown), self);
}

GtkWidget *sl_finder_page_new(const Workbench *workbench)
{
    SlFinderPage *self = g_object_new(SL_TYPE_FINDER_PAGE, NULL);
    self->context.workbench = workbench;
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
