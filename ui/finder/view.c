#include "finder/view.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "search/report.h"

typedef struct {
    FinderContext *context;
    Search *search;
    Scene *known;     ///< As the form last saw it; NULL where it must be filled in afresh.
    int known_group;  ///< That the form was filled in for.
    int form_version; ///< Counts the edits that call for a new search.
    bool is_touched, is_stale, was_random;
    int frames_to_scroll;
    GtkScrollable *viewport;
    GtkBox *form;
    AdwBin *results;
    GtkLabel *introduction, *stale_notice, *same_text;
    GtkButton *same_button;
    GtkWidget *same_notice;
} SlFinderViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(SlFinderView, sl_finder_view, ADW_TYPE_BIN)

#define PRIVATE(self) ((SlFinderViewPrivate *)sl_finder_view_get_instance_private(self))

Scene *context_scene(const FinderContext *context)
{
    Scene *scene = scene_copy(sl_document_get_scene(context->workbench->document));
    if (scene->seed == context->trial_seed)
        scene->seed = context->own_seed;
    scene_set_driver(scene, context->driver, NULL);
    return scene;
}

Subject view_default_subject(gpointer view, int group)
{
    g_autoptr(Scene) scene = context_scene(PRIVATE(view)->context);
    return subject_default(scene, group);
}

// Says why trials would tell nothing, with the one click that mends it.
static void show_notice(SlFinderViewPrivate *own, const Scene *scene, bool needs_chance)
{
    bool is_idle = player_is_idle(scene);
    bool wants_stand_in = is_idle || (scene->take && scene_find_player(scene) >= 0);
    const Search *search = own->is_stale ? NULL : own->search;
    bool came_out_alike =
        search && search->trials && search->trials->count < search->problem.experiment.count;
    gtk_widget_set_visible(own->same_notice, is_idle || came_out_alike ||
                                                 (needs_chance && !trials_can_differ(scene)));
    const char *text = _("Nothing in this scene is random, so every trial is the same.");
    if (wants_stand_in)
        text = is_idle ? _("The player waits for the keys, so in trials it would never move.")
                       : _("With the take, every trial is the same run.");
    label_update(own->same_text, text);
    gtk_button_set_label(own->same_button,
                         wants_stand_in ? _("Use a Stand-In") : _("Scatter Starts"));
    widget_set_name(own->same_button, gtk_button_get_label(own->same_button));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(own->same_button),
                                   wants_stand_in ? "finder.use-stand-in" : "view.scatter");
}

static void show_state(SlFinderView *self, bool is_new)
{
    SlFinderViewPrivate *own = PRIVATE(self);
    const ViewKind *kind = view_kind(self);
    g_autoptr(Scene) scene = context_scene(own->context);
    bool scene_differs = own->search && !search_holds_for(own->search, scene);
    own->is_stale =
        scene_differs || (own->search && own->search->form_version != own->form_version);
    label_update(own->stale_notice, scene_differs ? _("Out of date: the scene has changed since.")
                                                  : _("Out of date: the form has changed since."));
    show_notice(own, scene, kind->review(self));
    gtk_widget_set_visible(GTK_WIDGET(own->stale_notice), own->is_stale);
    gtk_widget_set_visible(GTK_WIDGET(own->introduction), !own->search);
    gtk_widget_set_visible(GTK_WIDGET(own->results), own->search != NULL);
    gtk_widget_set_opacity(GTK_WIDGET(own->results), own->is_stale ? 0.55 : 1);
    if (own->search)
        kind->show(self, is_new);
}

static void forget(SlFinderView *self)
{
    g_clear_pointer(&PRIVATE(self)->known, scene_free);
    g_clear_pointer(&PRIVATE(self)->search, search_unref);
}

// A view out of sight catches up when it is next shown, so that it never slows a slider.
void sl_finder_view_catch_up(SlFinderView *self)
{
    SlFinderViewPrivate *own = PRIVATE(self);
    const Scene *scene = sl_document_get_scene(view_document(self));
    int group = sl_document_get_chosen_group(view_document(self));
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || group < 0)
        return;
    if (own->known && own->known->units != scene->units)
        forget(self);

    // Until the user has had a hand in it, the form goes with the chosen group.
    g_autoptr(Scene) driven = context_scene(own->context);
    bool is_outdated = group != own->known_group || trials_can_differ(driven) != own->was_random;
    own->was_random = trials_can_differ(driven);
    if (!own->known || (is_outdated && !own->is_touched && !own->search)) {
        own->known_group = group;
        own->is_touched = false;
        view_kind(self)->reset(self, group);
    } else {
        view_kind(self)->follow(self, own->known);
    }
    g_clear_pointer(&own->known, scene_free);
    own->known = scene_copy(scene);
    show_state(self, false);
}

static void map(GtkWidget *widget)
{
    SlFinderViewPrivate *own = PRIVATE(SL_FINDER_VIEW(widget));
    GTK_WIDGET_CLASS(sl_finder_view_parent_class)->map(widget);
    if (!own->is_touched && !own->search)
        forget(SL_FINDER_VIEW(widget));
    sl_finder_view_catch_up(SL_FINDER_VIEW(widget));
}

void sl_finder_view_refresh(SlFinderView *self)
{
    PRIVATE(self)->is_touched = true;
    show_state(self, false);
}

void sl_finder_view_outdate(SlFinderView *self)
{
    PRIVATE(self)->form_version++;
    if (PRIVATE(self)->search)
        sl_finder_view_catch_up(self);
}

static void touch(GtkWidget *widget, const char *action, GVariant *parameter)
{
    PRIVATE(SL_FINDER_VIEW(widget))->form_version++;
    sl_finder_view_refresh(SL_FINDER_VIEW(widget));
}

bool sl_finder_view_plan(SlFinderView *self, Search *search, GError **error)
{
    PRIVATE(self)->is_touched = true;
    search->form_version = PRIVATE(self)->form_version;
    return view_kind(self)->plan(self, search, error);
}

static void scatter(GtkWidget *widget, const char *action, GVariant *parameter)
{
    SlDocument *document = view_document(widget);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    for (int group = 0; group < scene->n_groups; group++)
        scene->groups[group].scatter = usual_scatter(scene);
    sl_document_edit(document, scene, NULL);
    sl_finder_view_play(SL_FINDER_VIEW(widget));
    gtk_widget_activate_action(widget, "finder.run", NULL);
}

void sl_finder_view_play(SlFinderView *self)
{
    SlPlayer *player = PRIVATE(self)->context->workbench->player;
    bool has_take = sl_document_get_scene(view_document(self))->take &&
                    PRIVATE(self)->context->driver == DRIVER_TAKE;
    g_object_set(player, "plays-take", has_take, "playing", TRUE, NULL);
    sl_player_restart(player);
}

void sl_finder_view_apply(SlFinderView *self, const double *values)
{
    SlDocument *document = view_document(self);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    g_autoptr(GError) error = NULL;
    search_apply(PRIVATE(self)->search, values, scene, &error);
    sl_document_edit(document, scene, error);
    if (!error)
        sl_finder_view_play(self);
}

GtkBox *sl_finder_view_get_form(SlFinderView *self)
{
    return PRIVATE(self)->form;
}

void sl_finder_view_set_results(SlFinderView *self, GtkWidget *results)
{
    adw_bin_set_child(PRIVATE(self)->results, results);
}

FinderContext *sl_finder_view_get_context(SlFinderView *self)
{
    return PRIVATE(self)->context;
}

const ViewKind *view_kind(gpointer view)
{
    return SL_FINDER_VIEW_GET_CLASS(view)->kind;
}

SlDocument *view_document(gpointer view)
{
    return PRIVATE(view)->context->workbench->document;
}

bool sl_finder_view_is_stale(SlFinderView *self)
{
    return PRIVATE(self)->is_stale;
}

Search *view_search(gpointer view)
{
    return PRIVATE(view)->search;
}

// A long form would hide new results, which have their size only after the next frame.
static gboolean scroll_to_results(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    SlFinderViewPrivate *own = PRIVATE(SL_FINDER_VIEW(widget));
    if (--own->frames_to_scroll > 0)
        return G_SOURCE_CONTINUE;
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(own->viewport),
                             gtk_widget_get_height(GTK_WIDGET(own->form)));
    return G_SOURCE_REMOVE;
}

void sl_finder_view_set_search(SlFinderView *self, Search *search)
{
    g_autoptr(Search) former = PRIVATE(self)->search;
    PRIVATE(self)->search = search_ref(search);
    show_state(self, search != former);
    if (search != former && PRIVATE(self)->frames_to_scroll == 0) {
        PRIVATE(self)->frames_to_scroll = 2;
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_results, NULL, NULL);
    }
}

static void finalize(GObject *object)
{
    forget(SL_FINDER_VIEW(object));
    G_OBJECT_CLASS(sl_finder_view_parent_class)->finalize(object);
}

static void sl_finder_view_class_init(SlFinderViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->map = map;
    gtk_widget_class_install_action(widget_class, "view.touch", NULL, touch);
    gtk_widget_class_install_action(widget_class, "view.scatter", NULL, scatter);
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/finder/view.ui");
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, viewport);
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, form);
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, results);
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, introduction);
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, same_notice);
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, same_text);
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, same_button);
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, stale_notice);
}

static void sl_finder_view_init(SlFinderView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *sl_finder_view_new(GType type, FinderContext *context)
{
    SlFinderView *self = g_object_new(type, NULL);
    PRIVATE(self)->context = context;
    gtk_label_set_text(PRIVATE(self)->introduction, _(view_kind(self)->introduction));
    SlDocument *document = context->workbench->document;
    g_signal_connect_object(document, "loaded", G_CALLBACK(forget), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(sl_finder_view_catch_up), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::chosen-group", G_CALLBACK(sl_finder_view_catch_up),
                            self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
