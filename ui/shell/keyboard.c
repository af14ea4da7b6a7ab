#include "shell/keyboard.h"

#include <stdbool.h>

#include "panel/number-entry.h"
#include "shell/shortcuts.h"

/// Set on a window while its focus is where the keyboard, not the pointer, put it.
#define FOCUS_BY_KEYBOARD "focus-by-keyboard"

static bool is_text(GtkWidget *widget)
{
    return GTK_IS_EDITABLE(widget) || GTK_IS_TEXT_VIEW(widget);
}

void typing_apply(GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    GtkWidget *entry = focus ? gtk_widget_get_parent(focus) : NULL;
    if (SL_IS_NUMBER_ENTRY(entry))
        g_signal_emit_by_name(entry, "activate");
}

void typing_finish(GtkWindow *window)
{
    if (is_text(gtk_window_get_focus(window)))
        gtk_window_set_focus(window, NULL);
}

// When a submenu closes its menu, GTK 4.8 moves the focus into that hidden menu, where keys are
// lost.
static void rescue_focus(const Workbench *workbench)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(workbench->window));
    GtkNative *native = focus ? gtk_widget_get_native(focus) : NULL;
    if (GTK_IS_POPOVER(native) && !gtk_widget_get_visible(GTK_WIDGET(native)))
        gtk_widget_grab_focus(GTK_WIDGET(workbench->canvas));
}

static gboolean on_event(GtkEventController *controller, GdkEvent *event, gpointer data)
{
    const Workbench *workbench = data;
    GtkWindow *window = GTK_WINDOW(workbench->window);
    GdkEventType type = gdk_event_get_event_type(event);
    if ((type != GDK_BUTTON_PRESS && type != GDK_TOUCH_BEGIN) ||
        gdk_event_get_surface(event) != gtk_native_get_surface(GTK_NATIVE(window)))
        return GDK_EVENT_PROPAGATE;
    g_object_set_data(G_OBJECT(window), FOCUS_BY_KEYBOARD, NULL);

    double x = 0, y = 0, left = 0, top = 0;
    gdk_event_get_position(event, &x, &y);
    gtk_native_get_surface_transform(GTK_NATIVE(window), &left, &top);
    if (!is_text(gtk_widget_pick(GTK_WIDGET(window), x - left, y - top, GTK_PICK_DEFAULT)))
        typing_finish(window);
    return GDK_EVENT_PROPAGATE;
}

static bool focus_first_slider(GtkWidget *widget)
{
    if (GTK_IS_SCALE(widget))
        return gtk_widget_grab_focus(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_get_mapped(child) && focus_first_slider(child))
            return true;
    return false;
}

static bool canvas_has_focus(const Workbench *workbench)
{
    return gtk_widget_get_state_flags(GTK_WIDGET(workbench->canvas)) & GTK_STATE_FLAG_FOCUS_WITHIN;
}

void keyboard_switch_focus(const Workbench *workbench)
{
    GtkWidget *panel = GTK_WIDGET(workbench->side_pages);
    bool to_panel = canvas_has_focus(workbench);
    g_object_set_data(G_OBJECT(workbench->window), FOCUS_BY_KEYBOARD, GINT_TO_POINTER(to_panel));
    if (!to_panel)
        gtk_widget_grab_focus(GTK_WIDGET(workbench->canvas));
    else if (!focus_first_slider(panel))
        gtk_widget_child_focus(panel, GTK_DIR_TAB_FORWARD);
}

static bool is_arrow(guint keyval)
{
    return keyval >= GDK_KEY_Left && keyval <= GDK_KEY_Down;
}

// A control that Tab led to takes Space and the arrows. One that was merely clicked last does not.
static gboolean on_key(GtkEventControllerKey *controller, guint keyval, guint keycode,
                       GdkModifierType modifiers, gpointer data)
{
    const Workbench *workbench = data;
    GtkWidget *window = GTK_WIDGET(workbench->window);
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
    bool by_keyboard = focus && g_object_get_data(G_OBJECT(window), FOCUS_BY_KEYBOARD);
    if (keyval == GDK_KEY_Tab || keyval == GDK_KEY_ISO_Left_Tab)
        g_object_set_data(G_OBJECT(window), FOCUS_BY_KEYBOARD, window);
    if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) || is_text(focus) ||
        (focus && GTK_IS_POPOVER(gtk_widget_get_native(focus))))
        return GDK_EVENT_PROPAGATE;

    if (keyval == GDK_KEY_Tab && !by_keyboard && canvas_has_focus(workbench)) {
        keyboard_switch_focus(workbench);
        return GDK_EVENT_STOP;
    }
    // A chart's cursor is moved from where it was clicked.
    if (is_arrow(keyval) && !by_keyboard && !GTK_IS_DRAWING_AREA(focus)) {
        gtk_widget_grab_focus(GTK_WIDGET(workbench->canvas));
        gtk_event_controller_key_forward(controller, gtk_window_get_focus(GTK_WINDOW(window)));
        return GDK_EVENT_STOP;
    }
    if (keyval == GDK_KEY_space && by_keyboard &&
        gtk_widget_class_get_activate_signal(GTK_WIDGET_GET_CLASS(focus)))
        return GDK_EVENT_PROPAGATE;
    const char *action = shortcuts_find_single_key(keyval);
    return action && gtk_widget_activate_action(window, action, NULL);
}

// GTK stops the release of a key whose press was stopped, and the canvas would hold it for ever.
static void on_key_released(GtkEventControllerKey *controller, guint keyval, guint keycode,
                            GdkModifierType modifiers, gpointer data)
{
    const Workbench *workbench = data;
    if (is_arrow(keyval) && canvas_has_focus(workbench))
        gtk_event_controller_key_forward(controller,
                                         gtk_window_get_focus(GTK_WINDOW(workbench->window)));
}

static void capture(const Workbench *workbench, GtkEventController *controller, const char *signal,
                    GCallback handler)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect(controller, signal, handler, (gpointer)workbench);
    gtk_widget_add_controller(GTK_WIDGET(workbench->window), controller);
}

void keyboard_attach(const Workbench *workbench)
{
    shortcuts_attach(GTK_WINDOW(workbench->window));
    capture(workbench, gtk_event_controller_legacy_new(), "event", G_CALLBACK(on_event));
    GtkEventController *keys = gtk_event_controller_key_new();
    capture(workbench, keys, "key-pressed", G_CALLBACK(on_key));
    g_signal_connect(keys, "key-released", G_CALLBACK(on_key_released), (gpointer)workbench);
    g_signal_connect_swapped(workbench->window, "notify::focus-widget", G_CALLBACK(rescue_focus),
                             (gpointer)workbench);
}
