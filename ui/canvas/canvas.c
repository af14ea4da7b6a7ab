#include "canvas/canvas.h"

#include <glib/gi18n.h>

#include "canvas/tool-icon.h"
#include "canvas/viewport.h"
#include "common/preferences.h"
#include "common/widgets.h"
#include "draw/image-file.h"

static const double ZOOM_PER_KEY = 1.4;
static const double LONGEST_CLIP_SIDE = 800; // Pixels.
static const double LAGGING = 0.93;          // Of the speed that was asked for.

struct _SlCanvas {
    AdwBin parent;
    SlPlayer *player;
    Overlays overlays;
    SlViewport *viewport;

    GtkOverlay *layers;
    GtkToggleButton *play_mode, *edit_mode;
    GtkWidget *tools;
    GtkWidget *hint;
    GtkWidget *lag;
    GMenu *overlay_menu;
};

static const struct {
    const char *key, *name;
} TOOLS[N_TOOLS] = {
    [TOOL_PLAY] = {"1"},
    [TOOL_MOVE] = {"2", N_("Move and Reshape")},
    [TOOL_GROUP] = {"3", N_("Place Group")},
    [TOOL_AGENT] = {"4", N_("Place Agent")},
    [TOOL_CIRCLE] = {"5", N_("Draw Circle")},
    [TOOL_WALL] = {"6", N_("Draw Wall")},
    [TOOL_BOX] = {"B", N_("Draw Box")},
    [TOOL_POLYGON] = {"P", N_("Draw Polygon")},
    [TOOL_PATH] = {"7", N_("Draw Path")},
    [TOOL_ERASE] = {"8", N_("Erase")},
};

static guint paint_signal;

G_DEFINE_FINAL_TYPE(SlCanvas, sl_canvas, ADW_TYPE_BIN)

static void on_paint(SlCanvas *self, cairo_t *cr, const View *view, GArray *taken)
{
    g_signal_emit(self, paint_signal, 0, cr, view, taken);
}

static Tool current_tool(SlCanvas *self)
{
    int tool = TOOL_PLAY;
    g_object_get(self->viewport, "tool", &tool, NULL);
    return tool;
}

static void on_tool_changed(SlCanvas *self)
{
    bool edits = current_tool(self) != TOOL_PLAY;
    gtk_toggle_button_set_active(edits ? self->edit_mode : self->play_mode, true);
    gtk_widget_set_visible(self->tools, edits);
    widget_set_css_class(self, "editing", edits);
}

static void on_mode_toggled(SlCanvas *self)
{
    bool edits = gtk_toggle_button_get_active(self->edit_mode);
    if (self->viewport && edits != (current_tool(self) != TOOL_PLAY))
        g_object_set(self->viewport, "tool", edits ? TOOL_MOVE : TOOL_PLAY, NULL);
}

static void on_speed_measured(SlCanvas *self)
{
    double speed = 1;
    double achieved = 1;
    g_object_get(self->player, "speed", &speed, "achieved-speed", &achieved, NULL);
    g_autofree char *text = g_strdup_printf(_("Slowed to %.2g×"), achieved);
    gtk_label_set_text(GTK_LABEL(self->lag), text);
    gtk_widget_set_visible(self->lag, achieved < LAGGING * speed);
}

static void on_overlay_toggled(GSimpleAction *action, GVariant *state, gpointer data)
{
    SlCanvas *self = data;
    const char *key = g_action_get_name(G_ACTION(action));
    for (Overlay overlay = 0; overlay < N_OVERLAYS; overlay++) {
        if (g_str_equal(overlay_info(overlay)->key, key)) {
            self->overlays &= ~OVERLAY_BIT(overlay);
            self->overlays |= g_variant_get_boolean(state) ? OVERLAY_BIT(overlay) : 0;
        }
    }
    g_simple_action_set_state(action, state);
    preference_set_flag("canvas", key, g_variant_get_boolean(state));
    sl_viewport_set_overlays(self->viewport, self->overlays);
    g_signal_emit_by_name(self, "overlays-changed");
}

static void add_overlays(SlCanvas *self)
{
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GMenu) section = NULL;
    for (Overlay overlay = 0; overlay < N_OVERLAYS; overlay++) {
        const OverlayInfo *info = overlay_info(overlay);
        bool on = preference_get_flag("canvas", info->key, DEFAULT_OVERLAYS & OVERLAY_BIT(overlay));
        self->overlays |= on ? OVERLAY_BIT(overlay) : 0;

        g_autoptr(GSimpleAction) action =
            g_simple_action_new_stateful(info->key, NULL, g_variant_new_boolean(on));
        g_signal_connect_object(action, "change-state", G_CALLBACK(on_overlay_toggled), self, 0);
        g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));

        if (!section || overlay == OVERLAY_SLOWING || overlay == OVERLAY_TRAILS) {
            g_clear_object(&section);
            section = g_menu_new();
            g_menu_append_section(self->overlay_menu, NULL, G_MENU_MODEL(section));
        }
        g_autofree char *name = g_strconcat("overlay.", info->key, NULL);
        g_menu_append(section, _(info->label), name);
    }
    gtk_widget_insert_action_group(GTK_WIDGET(self), "overlay", G_ACTION_GROUP(actions));
    sl_viewport_set_overlays(self->viewport, self->overlays);
}

static void add_tools(SlCanvas *self)
{
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GPropertyAction) action = g_property_action_new("tool", self->viewport, "tool");
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "tools", G_ACTION_GROUP(actions));
    for (Tool tool = TOOL_MOVE; tool < N_TOOLS; tool++) {
        g_autofree char *tooltip = g_strdup_printf("%s (%s)", _(TOOLS[tool].name), TOOLS[tool].key);
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", tool_icon_new(tool), "has-frame", false,
                         "focus-on-click", false, "tooltip-text", tooltip, NULL);
        gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", tool);
        gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "tools.tool");
        widget_set_name(button, _(TOOLS[tool].name));
        gtk_box_append(GTK_BOX(self->tools), button);
    }
}

static GtkShortcut *shortcut_new(const char *keys, const char *action)
{
    return gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), gtk_named_action_new(action));
}

// They work wherever the focus is, unless a text field takes the key first.
static void add_shortcuts(SlCanvas *self)
{
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());
    gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_shortcut_controller_add_shortcut(keys, shortcut_new("0|KP_0|<Control>0", "canvas.fit"));
    gtk_shortcut_controller_add_shortcut(
        keys, shortcut_new("plus|equal|KP_Add|<Control>plus|<Control>equal", "canvas.zoom-in"));
    gtk_shortcut_controller_add_shortcut(
        keys, shortcut_new("minus|KP_Subtract|<Control>minus", "canvas.zoom-out"));
    for (int tool = 0; tool < N_TOOLS; tool++) {
        GtkShortcut *shortcut = shortcut_new(TOOLS[tool].key, "canvas.use-tool");
        gtk_shortcut_set_arguments(shortcut, g_variant_new_int32(tool));
        gtk_shortcut_controller_add_shortcut(keys, shortcut);
    }
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(keys));
}

GtkWidget *sl_canvas_new(SlPlayer *player)
{
    SlCanvas *self = g_object_new(SL_TYPE_CANVAS, NULL);
    self->player = player;
    self->viewport = sl_viewport_new(player);
    gtk_overlay_set_child(self->layers, GTK_WIDGET(self->viewport));
    g_object_bind_property(self->viewport, "hint", self->hint, "label", G_BINDING_SYNC_CREATE);
    g_signal_connect_swapped(self->viewport, "paint", G_CALLBACK(on_paint), self);
    g_signal_connect_swapped(self->viewport, "notify::tool", G_CALLBACK(on_tool_changed), self);
    g_signal_connect_object(player, "notify::achieved-speed", G_CALLBACK(on_speed_measured), self,
                            G_CONNECT_SWAPPED);
    add_overlays(self);
    add_tools(self);
    add_shortcuts(self);
    on_tool_changed(self);
    return GTK_WIDGET(self);
}

void sl_canvas_redraw(SlCanvas *self)
{
    if (self->viewport)
        gtk_widget_queue_draw(GTK_WIDGET(self->viewport));
}

bool sl_canvas_shows(SlCanvas *self, Overlay overlay)
{
    return self->overlays & OVERLAY_BIT(overlay);
}

bool sl_canvas_save_picture(SlCanvas *self, GFile *file, GError **error)
{
    const View *view = sl_viewport_get_view(self->viewport);
    return picture_save(file, view->width, view->height, sl_viewport_paint_world, self->viewport,
                        error);
}

ShownRun sl_canvas_get_run(SlCanvas *self, double seconds, int *width, int *height)
{
    const View *view = sl_viewport_get_view(self->viewport);
    const Scene *scene = sl_document_get_scene(sl_player_get_document(self->player));
    double scale = fmin(LONGEST_CLIP_SIDE / MAX(view->width, view->height), 1);
    *width = MAX((int)lround(view->width * scale), MIN_PICTURE_SIDE);
    *height = MAX((int)lround(view->height * scale), MIN_PICTURE_SIDE);
    return (ShownRun){
        .scene = scene,
        .steps = llround(seconds * scene->rate),
        .threads = 1,
        .chosen_group = sl_player_get_chosen(self->player).group,
        .overlays = self->overlays,
        .dark = view->dark,
        .area = view_bounds(view, 0),
    };
}

static void fit(GtkWidget *widget, const char *action, GVariant *parameter)
{
    sl_viewport_fit(SL_CANVAS(widget)->viewport);
}

static void zoom(GtkWidget *widget, const char *action, GVariant *parameter)
{
    bool is_in = g_str_equal(action, "canvas.zoom-in");
    sl_viewport_zoom(SL_CANVAS(widget)->viewport, is_in ? ZOOM_PER_KEY : 1 / ZOOM_PER_KEY);
}

static void use_tool(GtkWidget *widget, const char *action, GVariant *tool)
{
    g_object_set(SL_CANVAS(widget)->viewport, "tool", g_variant_get_int32(tool), NULL);
    gtk_widget_grab_focus(widget);
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(SL_CANVAS(widget)->viewport));
}

static void dispose(GObject *object)
{
    SlCanvas *self = SL_CANVAS(object);
    if (self->viewport) {
        g_signal_handlers_disconnect_by_data(self->player, self);
        g_signal_handlers_disconnect_by_data(self->viewport, self);
        gtk_widget_insert_action_group(GTK_WIDGET(self), "tools", NULL);
    }
    self->viewport = NULL;
    G_OBJECT_CLASS(sl_canvas_parent_class)->dispose(object);
}

static void sl_canvas_class_init(SlCanvasClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    widget_class->grab_focus = grab_focus;
    paint_signal = g_signal_new("paint", SL_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 3, G_TYPE_POINTER, G_TYPE_POINTER, G_TYPE_POINTER);
    g_signal_new("overlays-changed", SL_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    gtk_widget_class_install_action(widget_class, "canvas.fit", NULL, fit);
    gtk_widget_class_install_action(widget_class, "canvas.zoom-in", NULL, zoom);
    gtk_widget_class_install_action(widget_class, "canvas.zoom-out", NULL, zoom);
    gtk_widget_class_install_action(widget_class, "canvas.use-tool", "i", use_tool);

    style_add_resource("/app/steerlab/canvas/canvas.css");
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/canvas/canvas.ui");
    gtk_widget_class_bind_template_child(widget_class, SlCanvas, layers);
    gtk_widget_class_bind_template_child(widget_class, SlCanvas, play_mode);
    gtk_widget_class_bind_template_child(widget_class, SlCanvas, edit_mode);
    gtk_widget_class_bind_template_child(widget_class, SlCanvas, tools);
    gtk_widget_class_bind_template_child(widget_class, SlCanvas, hint);
    gtk_widget_class_bind_template_child(widget_class, SlCanvas, lag);
    gtk_widget_class_bind_template_child(widget_class, SlCanvas, overlay_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_mode_toggled);
}

static void sl_canvas_init(SlCanvas *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_name_from_tooltips(self);
    widget_set_name(self->play_mode, _("Play Mode"));
    widget_set_name(self->edit_mode, _("Edit Mode"));
}
