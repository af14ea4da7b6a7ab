#include "finder/view.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "search/report.h"

typedef struct {
    Desk *desk;
    Study *study;
    Scene *known;     ///< As the form last saw it; NULL where it must be filled in afresh.
    int known_group;  ///< That the form was filled in for.
    int form_version; ///< Counts the edits that call for a new study.
    bool is_touched, is_stale;
    int frames_to_scroll;
    GtkScrollable *viewport;
    GtkBox *form;
    AdwBin *results;
    GtkLabel *introduction, *stale_notice;
    GtkWidget *same_notice;
} SlFinderViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(SlFinderView, sl_finder_view, ADW_TYPE_BIN)

#define PRIVATE(self) ((SlFinderViewPrivate *)sl_finder_view_get_instance_private(self))

Scene *desk_scene(const Desk *desk)
{
    Scene *scene = scene_copy(sl_document_get_scene(desk->workbench->document));
    if (scene->seed == desk->trial_seed)
        scene->seed = desk->own_seed;
    return scene;
}

static void show_state(SlFinderView *self, bool is_new)
{
    SlFinderViewPrivate *own = PRIVATE(self);
    const ViewKind *kind = view_kind(self);
    g_autoptr(Scene) scene = desk_scene(own->desk);
    bool scene_differs = own->study && !study_holds_for(own->study, scene);
    own->is_stale = scene_differs || (own->study && own->study->form_version != own->form_version);
    label_update(own->stale_notice, scene_differs ? _("Out of date: the scene has changed since.")
                                                  : _("Out of date: the form has changed since."));
    bool needs_chance = kind->review(self);
    gtk_widget_set_visible(own->same_notice, needs_chance && !scene_is_random(scene));
    gtk_widget_set_visible(GTK_WIDGET(own->stale_notice), own->is_stale);
    gtk_widget_set_visible(GTK_WIDGET(own->introduction), !own->study);
    gtk_widget_set_visible(GTK_WIDGET(own->results), own->study != NULL);
    gtk_widget_set_opacity(GTK_WIDGET(own->results), own->is_stale ? 0.55 : 1);
    if (own->study)
        kind->show(self, is_new);
}

static void forget(SlFinderView *self)
{
    g_clear_pointer(&PRIVATE(self)->known, scene_free);
    g_clear_pointer(&PRIVATE(self)->study, study_unref);
}

// A view out of sight catches up when it is next shown, so that it never slows a slider.
static void catch_up(SlFinderView *self)
{
    SlFinderViewPrivate *own = PRIVATE(self);
    const Scene *scene = sl_document_get_scene(view_document(self));
    int group = sl_document_get_chosen_group(view_document(self));
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || group < 0)
        return;
    if (own->known && own->known->units != scene->units)
        forget(self);

    // Until the user has had a hand in it, the form goes with the chosen group.
    bool is_outdated = own->known && (group != own->known_group ||
                                      scene_is_random(scene) != scene_is_random(own->known));
    if (!own->known || (is_outdated && !own->is_touched && !own->study)) {
        view_kind(self)->reset(self, group);
        own->known_group = group;
        own->is_touched = false;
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
    if (!own->is_touched && !own->study)
        forget(SL_FINDER_VIEW(widget));
    catch_up(SL_FINDER_VIEW(widget));
}

void sl_finder_view_refresh(SlFinderView *self)
{
    PRIVATE(self)->is_touched = true;
    show_state(self, false);
}

void sl_finder_view_outdate(SlFinderView *self)
{
    PRIVATE(self)->form_version++;
    if (PRIVATE(self)->study)
        catch_up(self);
}

static void touch(GtkWidget *widget, const char *action, GVariant *parameter)
{
    PRIVATE(SL_FINDER_VIEW(widget))->form_version++;
    sl_finder_view_refresh(SL_FINDER_VIEW(widget));
}

bool sl_finder_view_plan(SlFinderView *self, Study *study, GError **error)
{
    PRIVATE(self)->is_touched = true;
    study->form_version = PRIVATE(self)->form_version;
    return view_kind(self)->plan(self, study, error);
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
    SlPlayer *player = PRIVATE(self)->desk->workbench->player;
    bool has_take = sl_document_get_scene(view_document(self))->take;
    g_object_set(player, "plays-take", has_take, "playing", TRUE, NULL);
    sl_player_restart(player);
}

void sl_finder_view_apply(SlFinderView *self, const double *values)
{
    SlDocument *document = view_document(self);
    Scene *scene = scene_copy(sl_document_get_scene(document));
    g_autoptr(GError) error = NULL;
    study_apply(PRIVATE(self)->study, values, scene, &error);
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

Desk *sl_finder_view_get_desk(SlFinderView *self)
{
    return PRIVATE(self)->desk;
}

const ViewKind *view_kind(gpointer view)
{
    return SL_FINDER_VIEW_GET_CLASS(view)->kind;
}

SlDocument *view_document(gpointer view)
{
    return PRIVATE(view)->desk->workbench->document;
}

bool sl_finder_view_is_stale(SlFinderView *self)
{
    return PRIVATE(self)->is_stale;
}

Study *view_study(gpointer view)
{
    return PRIVATE(view)->study;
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

void sl_finder_view_set_study(SlFinderView *self, Study *study)
{
    g_autoptr(Study) former = PRIVATE(self)->study;
    PRIVATE(self)->study = study_ref(study);
    show_state(self, study != former);
    if (study != former && PRIVATE(self)->frames_to_scroll == 0) {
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
    gtk_widget_class_bind_template_child_private(widget_class, SlFinderView, stale_notice);
}

static void sl_finder_view_init(SlFinderView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *sl_finder_view_new(GType type, Desk *desk)
{
    SlFinderView *self = g_object_new(type, NULL);
    PRIVATE(self)->desk = desk;
    gtk_label_set_text(PRIVATE(self)->introduction, _(view_kind(self)->introduction));
    SlDocument *document = desk->workbench->document;
    g_signal_connect_object(document, "loaded", G_CALLBACK(forget), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(catch_up), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "notify::chosen-group", G_CALLBACK(catch_up), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
