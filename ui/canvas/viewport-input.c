// Hands the viewport's events to the editor, the keys and the view.
#include "canvas/context-menu.h"
#include "canvas/viewport-private.h"
#include "common/widgets.h"

enum { LINGER_MILLISECONDS = 200 };

static const double ZOOM_PER_NOTCH = 1.2;
static const double PIXELS_PER_NOTCH = 30; // Of a touchpad's scrolling.
static const double PAN_PER_KEY = 60;      // Pixels.
static const double NEW_BOX_SIDE = 56;     // Pixels.

static PointerEvent event_of(gpointer controller, double x, double y)
{
    return (PointerEvent){{x, y},
                          gtk_event_controller_get_current_event_time(controller) / 1000.0,
                          gtk_event_controller_get_current_event_state(controller)};
}

static void on_linger(gpointer data)
{
    SlViewport *self = data;
    self->linger = 0;
    editor_linger(&self->editor, self->pressed_stamp + LINGER_MILLISECONDS / 1000.0);
}

static void on_drag_begin(SlViewport *self, double x, double y, GtkGestureSingle *gesture)
{
    PointerEvent event = event_of(gesture, x, y);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    keys_stop_dragging(self->keys);
    self->editor.has_key_cursor = false;
    if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_PRIMARY)
        editor_press(&self->editor, event);
    else
        editor_begin_pan(&self->editor, event);
    self->is_secondary_press =
        gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY;
    self->pressed_stamp = event.stamp;
    g_clear_handle_id(&self->linger, g_source_remove);
    self->linger = g_timeout_add_once(LINGER_MILLISECONDS, on_linger, self);
    viewport_refresh(GTK_WIDGET(self));
}

static void on_drag_update(SlViewport *self, double dx, double dy, GtkGestureDrag *gesture)
{
    Point start = {0, 0};
    gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y);
    editor_drag(&self->editor, event_of(gesture, start.x + dx, start.y + dy));
    viewport_refresh(GTK_WIDGET(self));
}

static void show_menu(SlViewport *self)
{
    g_autoptr(GMenuModel) model = context_menu_new(&self->editor);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    self->menu =
        g_object_new(GTK_TYPE_POPOVER_MENU, "has-arrow", false, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), model);
    gtk_popover_set_pointing_to(
        GTK_POPOVER(self->menu),
        &(GdkRectangle){(int)self->editor.pointer.x, (int)self->editor.pointer.y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void on_drag_end(SlViewport *self)
{
    g_clear_handle_id(&self->linger, g_source_remove);
    if (!self->player)
        return;
    bool wants_menu = self->is_secondary_press && self->editor.drag.kind == DRAG_PAN &&
                      !self->editor.drag.has_moved;
    editor_release(&self->editor);
    if (wants_menu)
        show_menu(self);
    viewport_refresh(GTK_WIDGET(self));
}

// A pointer that only crosses the ground changes nothing in the picture.
static void on_motion(SlViewport *self, double x, double y)
{
    Editor *editor = &self->editor;
    // GTK reports a mouse at rest whenever the layout changes.
    bool is_at_rest = point_equal(self->mouse, (Point){x, y});
    self->mouse = (Point){x, y};
    if (!self->player || editor->drag.kind != DRAG_NONE || (is_at_rest && editor->has_key_cursor))
        return;
    Item before = editor->hovered;
    bool had_key_cursor = editor->has_key_cursor;
    editor->has_key_cursor = false;
    editor->pointer = (Point){x, y};
    editor_update_hover(editor);
    if (!same_item(before, editor->hovered) || before.kind == ITEM_RING ||
        before.kind == ITEM_RIM || editor->draft->len > 0 || had_key_cursor ||
        (editor->tool > TOOL_MOVE && editor_snaps(editor)))
        viewport_refresh(GTK_WIDGET(self));
}

static void on_leave(SlViewport *self)
{
    on_motion(self, NAN, NAN);
}

static gboolean on_scroll(SlViewport *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
    bool is_wheel = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL;
    Point about = self->editor.pointer;
    if (isnan(about.x))
        about = box_center(view_screen(&self->view));
    view_zoom_at(&self->view, about, pow(ZOOM_PER_NOTCH, is_wheel ? -dy : -dy / PIXELS_PER_NOTCH));
    viewport_refresh(GTK_WIDGET(self));
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(SlViewport *self)
{
    self->pinch = 1;
    if (self->editor.drag.kind != DRAG_NONE)
        editor_cancel(&self->editor);
}

static void on_pinch(SlViewport *self, double scale, GtkGesture *gesture)
{
    Point about = {0, 0};
    if (scale <= 0 || !gtk_gesture_get_bounding_box_center(gesture, &about.x, &about.y))
        return;
    view_zoom_at(&self->view, about, scale / self->pinch);
    self->pinch = scale;
    viewport_refresh(GTK_WIDGET(self));
}

static bool is_letter(guint keyval)
{
    return g_unichar_isalpha(gdk_keyval_to_unicode(keyval));
}

// With nothing to cancel, Escape steps back from a tool to Move, and from there to Play.
static bool escape(SlViewport *self)
{
    Tool tool = self->editor.tool;
    if (editor_cancel(&self->editor))
        return true;
    if (tool != TOOL_PLAY)
        g_object_set(self, "tool", tool == TOOL_MOVE ? TOOL_PLAY : TOOL_MOVE, NULL);
    return tool != TOOL_PLAY;
}

static bool select_all(SlViewport *self)
{
    g_object_set(self, "tool", TOOL_MOVE, NULL);
    return editor_select_all(&self->editor);
}

static bool show_menu_by_key(SlViewport *self)
{
    Editor *editor = &self->editor;
    if (editor->drag.kind != DRAG_NONE)
        return false;
    if (editor->selection->len > 0)
        editor->pointer = view_to_screen(&self->view, editor_selected(editor).at);
    if (!box_contains(view_screen(&self->view), editor->pointer))
        editor->pointer = box_center(view_screen(&self->view));
    show_menu(self);
    return true;
}

static bool run_key(SlViewport *self, guint keyval, GdkModifierType modifiers)
{
    Point direction = key_direction(keyval);
    switch (keyval) {
    case GDK_KEY_Escape:
        return escape(self);
    case GDK_KEY_Delete:
    case GDK_KEY_KP_Delete:
    case GDK_KEY_BackSpace:
        return editor_delete(&self->editor);
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
        return keys_confirm(self->keys);
    case GDK_KEY_n:
    case GDK_KEY_N:
        return editor_select_next(&self->editor, modifiers & GDK_SHIFT_MASK ? -1 : 1);
    case GDK_KEY_a:
        return (modifiers & GDK_CONTROL_MASK) && self->editor.tool != TOOL_PLAY && select_all(self);
    case GDK_KEY_d:
        return (modifiers & GDK_CONTROL_MASK) && editor_duplicate(&self->editor);
    case GDK_KEY_F10:
    case GDK_KEY_Menu:
        return (keyval == GDK_KEY_Menu || (modifiers & GDK_SHIFT_MASK)) && show_menu_by_key(self);
    default:
        if (!(modifiers & GDK_CONTROL_MASK) || is_letter(keyval) || point_length(direction) == 0)
            return false;
        self->view.center = point_along(self->view.center, view_orient(&self->view, direction),
                                        PAN_PER_KEY / self->view.zoom);
        return true;
    }
}

static gboolean on_key_pressed(SlViewport *self, guint keyval, guint keycode,
                               GdkModifierType modifiers)
{
    if (keys_press(self->keys, keyval, keycode, modifiers))
        return GDK_EVENT_STOP;
    if (!run_key(self, keyval, modifiers))
        return GDK_EVENT_PROPAGATE;
    viewport_refresh(GTK_WIDGET(self));
    return GDK_EVENT_STOP;
}

static gboolean on_window_key_pressed(SlViewport *self, guint keyval, guint keycode,
                                      GdkModifierType modifiers)
{
    return is_letter(keyval) && keys_press(self->keys, keyval, keycode, modifiers);
}

static void on_key_released(SlViewport *self, guint keyval, guint keycode)
{
    keys_release(self->keys, keycode);
}

static void on_focus_moved(SlViewport *self)
{
    keys_release_all(self->keys);
}

// Only a text field or a menu could keep a release from reaching the window.
static void on_focus_widget(SlViewport *self, GParamSpec *spec, GtkRoot *window)
{
    GtkWidget *focus = gtk_root_get_focus(window);
    if (!focus || GTK_IS_EDITABLE(focus) || gtk_widget_get_native(focus) != GTK_NATIVE(window))
        keys_release_all(self->keys);
}

static void on_duplicate(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_object_set(self, "tool", TOOL_MOVE, NULL);
    editor_duplicate(&SL_VIEWPORT(self)->editor);
    viewport_refresh(self);
}

static void on_delete(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    editor_delete(&SL_VIEWPORT(self)->editor);
}

static void on_select_all(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    select_all(self);
    viewport_refresh(self);
}

// As a click with a tool would, or a short drag for a box. The present tool stays.
static void on_place(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    Editor *editor = &SL_VIEWPORT(self)->editor;
    Tool before = editor->tool;
    int tool = 0;
    Point at;
    g_variant_get(parameter, "(idd)", &tool, &at.x, &at.y);
    editor_set_tool(editor, tool);
    editor_press(editor, (PointerEvent){at});
    if (tool == TOOL_BOX)
        editor_drag(editor, (PointerEvent){point_add(at, (Point){NEW_BOX_SIDE, NEW_BOX_SIDE})});
    editor_release(editor);
    editor_set_tool(editor, before);
    viewport_refresh(self);
}

void viewport_add_input(SlViewport *self)
{
    static const GActionEntry entries[] = {
        {"duplicate", on_duplicate},
        {"delete", on_delete},
        {"select-all", on_select_all},
        {"place", on_place, "(idd)"},
    };
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "viewport", G_ACTION_GROUP(actions));

    GtkGestureSingle *drag = widget_add_controller(self, gtk_gesture_drag_new());
    gtk_gesture_single_set_button(drag, 0);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);

    GtkEventController *motion = widget_add_controller(self, gtk_event_controller_motion_new());
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);

    GtkEventController *scroll = widget_add_controller(
        self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL));
    g_signal_connect_swapped(scroll, "scroll", G_CALLBACK(on_scroll), self);

    GtkGesture *pinch = widget_add_controller(self, gtk_gesture_zoom_new());
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);

    GtkEventController *keys = widget_add_controller(self, gtk_event_controller_key_new());
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
}

void viewport_watch_window(SlViewport *self)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
    self->window_keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(self->window_keys, "key-pressed", G_CALLBACK(on_window_key_pressed),
                             self);
    g_signal_connect_swapped(self->window_keys, "key-released", G_CALLBACK(on_key_released), self);
    gtk_widget_add_controller(window, self->window_keys);
    g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_focus_moved), self);
    g_signal_connect_swapped(window, "notify::focus-widget", G_CALLBACK(on_focus_widget), self);
}

void viewport_leave_window(SlViewport *self)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self)));
    g_signal_handlers_disconnect_by_data(window, self);
    gtk_widget_remove_controller(window, self->window_keys);
}
