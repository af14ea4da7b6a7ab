#include <adwaita.h>
#include <glib/gi18n.h>

#include "canvas/handles.h"
#include "canvas/hints.h"
#include "canvas/viewport-private.h"
#include "common/widgets.h"

enum { PROP_TOOL = 1, PROP_HINT, N_PROPS };

static GParamSpec *properties[N_PROPS];
static guint paint_signal;

G_DEFINE_FINAL_TYPE(SlViewport, sl_viewport, GTK_TYPE_WIDGET)

void viewport_refresh(GtkWidget *viewport)
{
    SlViewport *self = SL_VIEWPORT(viewport);
    editor_update_hover(&self->editor);
    const char *cursor = editor_cursor(&self->editor);
    GdkCursor *shown = gtk_widget_get_cursor(viewport);
    if (!shown || !g_str_equal(gdk_cursor_get_name(shown), cursor))
        gtk_widget_set_cursor_from_name(viewport, cursor);
    g_autofree char *hint = editor_hint(&self->editor);
    if (g_strcmp0(hint, self->hint) != 0) {
        g_free(self->hint);
        self->hint = g_steal_pointer(&hint);
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_HINT]);
    }
    gtk_widget_queue_draw(viewport);
}

static void refit(SlViewport *self)
{
    view_fit(&self->view, self->framed, legend_margin(&self->view));
    self->fitted = self->view;
}

static bool is_fitted(const SlViewport *self)
{
    return self->view.zoom == self->fitted.zoom &&
           point_equal(self->view.center, self->fitted.center);
}

void sl_viewport_fit(SlViewport *self)
{
    const Frame *frame = sl_player_get_shown(self->player).frame;
    self->wants_fit = !frame;
    if (!frame)
        return;
    self->framed = frame_bounds(frame);
    self->world_size = frame->scene->size;
    self->view.y_up = frame->scene->units == UNITS_METERS;
    refit(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void sl_viewport_zoom(SlViewport *self, double factor)
{
    view_zoom_at(&self->view, box_center(view_screen(&self->view)), factor);
    viewport_refresh(GTK_WIDGET(self));
}

void sl_viewport_set_overlays(SlViewport *self, Overlays overlays)
{
    self->overlays = overlays;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_loaded(SlViewport *self)
{
    painter_forget_rings(self->painter);
    editor_follow_document(&self->editor, true);
    keys_release_all(self->keys);
    self->is_empty = sl_document_get_scene(self->editor.document)->n_groups == 0;
    g_object_set(self, "tool", self->is_empty ? TOOL_GROUP : TOOL_PLAY, NULL);
    sl_viewport_fit(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void on_changed(SlViewport *self)
{
    const Scene *scene = sl_document_get_scene(self->editor.document);
    if (self->editor.drag.kind != DRAG_EDIT || !self->editor.is_editing)
        painter_forget_rings(self->painter);
    editor_follow_document(&self->editor, self->view.y_up != (scene->units == UNITS_METERS));
    // The first group came from elsewhere, so the next drag is meant to move it.
    if (self->is_empty && scene->n_groups > 0 && !self->editor.is_editing &&
        self->editor.tool == TOOL_GROUP)
        g_object_set(self, "tool", TOOL_MOVE, NULL);
    self->is_empty = scene->n_groups == 0;
    viewport_refresh(GTK_WIDGET(self));
}

static void on_returned(SlViewport *self)
{
    const Scene *scene = sl_player_get_shown(self->player).frame->scene;
    if (self->wants_fit || self->view.y_up != (scene->units == UNITS_METERS) ||
        (is_fitted(self) && !point_equal(scene->size, self->world_size)))
        sl_viewport_fit(self);
}

// Returns whether there is a frame.
static bool paint_world(SlViewport *self, cairo_t *cr, bool is_faint)
{
    const Scene *scene = sl_document_get_scene(self->editor.document);
    ShownFrame shown = sl_player_get_shown(self->player);
    if (!shown.frame) {
        set_color(cr, theme_colors(self->view.dark)->outside, 1);
        cairo_paint(cr);
        return false;
    }
    shown.overlays = self->overlays;
    shown.level = scene->units == shown.frame->scene->units ? scene : NULL;
    shown.is_faint = is_faint;
    shown.marks_strays = true;
    painter_paint(self->painter, cr, &self->view, &shown);
    if (!frame_matches(shown.frame, scene))
        painter_forget_rings(self->painter);
    cairo_save(cr);
    g_signal_emit(self, paint_signal, 0, cr, &self->view, painter_taken(self->painter));
    cairo_restore(cr);
    return true;
}

void sl_viewport_paint_world(cairo_t *cr, int width, int height, gpointer viewport)
{
    paint_world(viewport, cr, false);
}

const View *sl_viewport_get_view(SlViewport *self)
{
    return &self->view;
}

static void on_style_changed(SlViewport *self)
{
    self->view.dark = style_is_dark();
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    SlViewport *self = SL_VIEWPORT(widget);
    if (self->view.width <= 0 || self->view.height <= 0)
        return;
    cairo_t *cr =
        back_buffer_begin(&self->buffer, &self->view, gtk_widget_get_scale_factor(widget));
    if (paint_world(self, cr, self->editor.tool != TOOL_PLAY))
        paint_handles(cr, &self->editor, painter_taken(self->painter));
    cairo_destroy(cr);
    back_buffer_show(&self->buffer, widget, snapshot);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    SlViewport *self = SL_VIEWPORT(widget);
    self->view.width = width;
    self->view.height = height;
    if (is_fitted(self))
        refit(self);
    if (self->menu)
        gtk_popover_present(GTK_POPOVER(self->menu));
}

static void root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(sl_viewport_parent_class)->root(widget);
    viewport_watch_window(SL_VIEWPORT(widget));
}

static void unroot(GtkWidget *widget)
{
    viewport_leave_window(SL_VIEWPORT(widget));
    GTK_WIDGET_CLASS(sl_viewport_parent_class)->unroot(widget);
}

static void watch(SlViewport *self, gpointer object, const char *signal, GCallback callback)
{
    g_signal_connect_object(object, signal, callback, self, G_CONNECT_SWAPPED);
}

SlViewport *sl_viewport_new(SlPlayer *player)
{
    SlViewport *self = g_object_new(SL_TYPE_VIEWPORT, "focusable", true, NULL);
    widget_set_name(self, _("Canvas"));
    self->player = g_object_ref(player);
    self->painter = painter_new();
    self->view.zoom = self->fitted.zoom = 1;
    editor_init(&self->editor, player, &self->view, self->painter);
    self->keys = keys_new(&self->editor, GTK_WIDGET(self), viewport_refresh);
    viewport_add_input(self);
    watch(self, player, "returned", G_CALLBACK(on_returned));
    watch(self, player, "moved", G_CALLBACK(viewport_refresh));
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
    SlViewport *self = SL_VIEWPORT(object);
    if (id == PROP_TOOL)
        g_value_set_int(value, (int)self->editor.tool);
    else
        g_value_set_string(value, self->hint);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    SlViewport *self = SL_VIEWPORT(object);
    keys_release_all(self->keys);
    editor_set_tool(&self->editor, g_value_get_int(value));
    viewport_refresh(GTK_WIDGET(self));
}

static void dispose(GObject *object)
{
    SlViewport *self = SL_VIEWPORT(object);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    if (self->player) {
        g_signal_handlers_disconnect_by_data(self->player, self);
        g_signal_handlers_disconnect_by_data(self->editor.document, self);
        g_clear_handle_id(&self->linger, g_source_remove);
        keys_free(self->keys);
        editor_clear(&self->editor);
        sl_player_set_widget(self->player, NULL);
        g_clear_object(&self->player);
    }
    G_OBJECT_CLASS(sl_viewport_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    SlViewport *self = SL_VIEWPORT(object);
    painter_free(self->painter);
    back_buffer_clear(&self->buffer);
    g_free(self->hint);
    G_OBJECT_CLASS(sl_viewport_parent_class)->finalize(object);
}

static void sl_viewport_class_init(SlViewportClass *class)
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
    gtk_widget_class_set_css_name(widget_class, "worldview");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);

    properties[PROP_TOOL] = g_param_spec_int("tool", NULL, NULL, 0, N_TOOLS - 1, TOOL_PLAY,
                                             G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
    properties[PROP_HINT] =
        g_param_spec_string("hint", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_properties(object_class, N_PROPS, properties);
    paint_signal = g_signal_new("paint", SL_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void sl_viewport_init(SlViewport *self) {}
