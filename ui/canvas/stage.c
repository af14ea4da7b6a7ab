#include <adwaita.h>
#include <glib/gi18n.h>

#include "canvas/handles.h"
#include "canvas/hints.h"
#include "canvas/stage-private.h"
#include "common/widgets.h"

static const double FIT_MARGIN = 54; // Pixels: room for the tools above and the legend below.

enum { PROP_TOOL = 1, PROP_HINT, N_PROPS };

static GParamSpec *properties[N_PROPS];
static guint paint_signal;

G_DEFINE_FINAL_TYPE(SlStage, sl_stage, GTK_TYPE_WIDGET)

void stage_refresh(GtkWidget *stage)
{
    SlStage *self = SL_STAGE(stage);
    editor_update_hover(&self->editor);
    const char *cursor = editor_cursor(&self->editor);
    GdkCursor *shown = gtk_widget_get_cursor(stage);
    if (!shown || !g_str_equal(gdk_cursor_get_name(shown), cursor))
        gtk_widget_set_cursor_from_name(stage, cursor);
    g_autofree char *hint = editor_hint(&self->editor);
    if (g_strcmp0(hint, self->hint) != 0) {
        g_free(self->hint);
        self->hint = g_steal_pointer(&hint);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_HINT]);
    }
    gtk_widget_queue_draw(stage);
}

static void refit(SlStage *self)
{
    view_fit(&self->view, self->framed, FIT_MARGIN);
    self->fitted = self->view;
}

static bool is_fitted(const SlStage *self)
{
    return self->view.zoom == self->fitted.zoom &&
           point_equal(self->view.center, self->fitted.center);
}

void sl_stage_fit(SlStage *self)
{
    const World *world = sl_player_get_world(self->player);
    self->framed = world_bounds(world);
    self->world_size = world_scene(world)->size;
    self->view.y_up = world_scene(world)->units == UNITS_METERS;
    refit(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void sl_stage_zoom(SlStage *self, double factor)
{
    view_zoom_at(&self->view, box_center(view_screen(&self->view)), factor);
    stage_refresh(GTK_WIDGET(self));
}

void sl_stage_set_overlays(SlStage *self, Overlays overlays)
{
    self->overlays = overlays;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_loaded(SlStage *self)
{
    painter_forget_rings(self->painter);
    easel_clear(&self->easel);
    editor_follow_document(&self->editor, true);
    keys_release_all(self->keys);
    bool is_empty = sl_document_get_scene(self->editor.document)->n_groups == 0;
    g_object_set(self, "tool", is_empty ? TOOL_GROUP : TOOL_PLAY, NULL);
    sl_stage_fit(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_changed(SlStage *self)
{
    const Scene *scene = sl_document_get_scene(self->editor.document);
    if (self->editor.drag.kind != DRAG_EDIT || !self->editor.is_editing)
        painter_forget_rings(self->painter);
    editor_follow_document(&self->editor, false);
    bool changed_units = self->view.y_up != (scene->units == UNITS_METERS);
    if (changed_units)
        editor_follow_document(&self->editor, true);
    if (changed_units || (is_fitted(self) && !point_equal(scene->size, self->world_size)))
        sl_stage_fit(self);
    stage_refresh(GTK_WIDGET(self));
}

static void paint(SlStage *self)
{
    if (self->view.width <= 0 || self->view.height <= 0)
        return;
    Shot shot = sl_player_get_shot(self->player);
    shot.overlays = self->overlays;
    shot.is_faint = self->editor.tool != TOOL_PLAY;
    shot.marks_strays = true;
    cairo_t *cr =
        easel_begin(&self->easel, &self->view, gtk_widget_get_scale_factor(GTK_WIDGET(self)));
    painter_paint(self->painter, cr, &self->view, &shot);
    cairo_save(cr);
    g_signal_emit(self, paint_signal, 0, cr, &self->view, painter_taken(self->painter));
    cairo_restore(cr);
    paint_handles(cr, &self->editor, painter_taken(self->painter));
    cairo_destroy(cr);
}

static void on_returned(SlStage *self)
{
    editor_update_hover(&self->editor);
    paint(self);
}

static void on_style_changed(SlStage *self)
{
    self->view.dark = style_is_dark();
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    SlStage *self = SL_STAGE(widget);
    if (!sl_player_is_busy(self->player))
        paint(self);
    easel_show(&self->easel, widget, snapshot, &self->view);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    SlStage *self = SL_STAGE(widget);
    self->view.width = width;
    self->view.height = height;
    if (is_fitted(self))
        refit(self);
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(sl_stage_parent_class)->root(widget);
    stage_watch_window(SL_STAGE(widget));
}

static void unroot(GtkWidget *widget)
{
    stage_leave_window(SL_STAGE(widget));
    GTK_WIDGET_CLASS(sl_stage_parent_class)->unroot(widget);
}

static void watch(SlStage *self, gpointer object, const char *signal, GCallback callback)
{
    g_signal_connect_object(object, signal, callback, self, G_CONNECT_SWAPPED);
}

SlStage *sl_stage_new(SlPlayer *player)
{
    SlStage *self = g_object_new(SL_TYPE_STAGE, "focusable", true, NULL);
    widget_set_name(self, _("Canvas"));
    self->player = g_object_ref(player);
    self->painter = painter_new();
    editor_init(&self->editor, player, &self->view, self->painter);
    self->keys = keys_new(&self->editor, GTK_WIDGET(self), stage_refresh);
    stage_add_input(self);
    watch(self, player, "returned", G_CALLBACK(on_returned));
    watch(self, player, "moved", G_CALLBACK(stage_refresh));
    watch(self, self->editor.document, "loaded", G_CALLBACK(on_loaded));
    watch(self, self->editor.document, "changed", G_CALLBACK(on_changed));
    watch(self, adw_style_manager_get_default(), "notify::dark", G_CALLBACK(on_style_changed));
    on_style_changed(self);
    sl_player_set_widget(player, GTK_WIDGET(self));
    on_loaded(self);
    return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    SlStage *self = SL_STAGE(object);
    if (id == PROP_TOOL)
        g_value_set_int(value, (int)self->editor.tool);
    else
        g_value_set_string(value, self->hint);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    SlStage *self = SL_STAGE(object);
    keys_release_all(self->keys);
    editor_set_tool(&self->editor, g_value_get_int(value));
    stage_refresh(GTK_WIDGET(self));
}

static void dispose(GObject *object)
{
    SlStage *self = SL_STAGE(object);
    if (self->player) {
        g_signal_handlers_disconnect_by_data(self->player, self);
        g_signal_handlers_disconnect_by_data(self->editor.document, self);
        g_clear_handle_id(&self->linger, g_source_remove);
        keys_free(self->keys);
        editor_clear(&self->editor);
        sl_player_set_widget(self->player, NULL);
        g_clear_object(&self->player);
    }
    G_OBJECT_CLASS(sl_stage_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    SlStage *self = SL_STAGE(object);
    painter_free(self->painter);
    easel_clear(&self->easel);
    g_free(self->hint);
    G_OBJECT_CLASS(sl_stage_parent_class)->finalize(object);
}

static void sl_stage_class_init(SlStageClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->dispose = dispose;
    object_class->finalize = finalize;

    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->snapshot = snapshot;
    widget_class->size_allocate = size_allocate;
    widget_class->root = root;
    widget_class->unroot = unroot;
    gtk_widget_class_set_css_name(widget_class, "stage");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);

    properties[PROP_TOOL] = g_param_spec_int("tool", NULL, NULL, 0, N_TOOLS - 1, TOOL_PLAY,
                                             G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
    properties[PROP_HINT] =
        g_param_spec_string("hint", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_properties(object_class, N_PROPS, properties);
    paint_signal = g_signal_new("paint", SL_TYPE_STAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void sl_stage_init(SlStage *self) {}
