#include "common/widgets.h"

#include <adwaita.h>

void widget_set_name(gpointer widget, const char *name)
{
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    gtk_accessible_reset_relation(widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    if (GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget))
        widget_set_name(gtk_widget_get_first_child(widget), name);
}

void widget_name_from_tooltips(gpointer widget)
{
    const char *tooltip = gtk_widget_get_tooltip_text(widget);
    if (tooltip && (GTK_IS_MENU_BUTTON(widget) || GTK_IS_BUTTON(widget)))
        widget_set_name(widget, tooltip);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        widget_name_from_tooltips(child);
}

GtkWidget *icon_button_new(const char *icon, const char *name)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_tooltip_text(button, name);
    widget_set_name(button, name);
    return button;
}

gpointer widget_add_controller(gpointer widget, gpointer controller)
{
    gtk_widget_add_controller(widget, controller);
    g_signal_connect_object(widget, "unmap", G_CALLBACK(gtk_event_controller_reset), controller,
                            G_CONNECT_SWAPPED);
    return controller;
}

void widget_ignore_wheel(gpointer widget)
{
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
            gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller),
                                                       GTK_PHASE_NONE);
    }
}

void widget_set_css_class(gpointer widget, const char *css_class, gboolean present)
{
    if (present)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

void style_add_resource(const char *path)
{
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_resource(provider, path);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                               GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

bool style_is_dark(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

void widget_redraw_with_style(gpointer widget)
{
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}

void box_clear(GtkBox *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

void string_list_update(GtkStringList *list, const char *const *strings)
{
    guint count = g_list_model_get_n_items(G_LIST_MODEL(list)), i = 0;
    for (; i < count && strings[i]; i++)
        if (!g_str_equal(gtk_string_list_get_string(list, i), strings[i]))
            gtk_string_list_splice(list, i, 1, (const char *[]){strings[i], NULL});
    gtk_string_list_splice(list, i, count - i, strings + i);
}

typedef struct {
    GtkWidget *box;
    BoxChildNew child_new;
    gpointer data;
} BoxBinding;

static void on_items_changed(BoxBinding *binding, guint position, guint removed, guint added)
{
    GtkWidget *previous = NULL, *next = gtk_widget_get_first_child(binding->box);
    for (guint i = 0; i < position + removed; i++) {
        GtkWidget *child = next;
        next = gtk_widget_get_next_sibling(child);
        if (i < position)
            previous = child;
        else
            gtk_box_remove(GTK_BOX(binding->box), child);
    }
    for (guint i = position; i < position + added; i++) {
        GtkWidget *child = binding->child_new((int)i, binding->data);
        gtk_box_insert_child_after(GTK_BOX(binding->box), child, previous);
        previous = child;
    }
}

GtkStringList *box_bind_strings(GtkBox *box, BoxChildNew child_new, gpointer data)
{
    GtkStringList *list = gtk_string_list_new(NULL);
    BoxBinding *binding = g_new(BoxBinding, 1);
    *binding = (BoxBinding){GTK_WIDGET(box), child_new, data};
    g_object_set_data_full(G_OBJECT(list), "binding", binding, g_free);
    g_object_set_data_full(G_OBJECT(box), "strings", list, g_object_unref);
    g_signal_connect_swapped(list, "items-changed", G_CALLBACK(on_items_changed), binding);
    return list;
}

void entry_make_numeric(gpointer entry, int width)
{
    g_object_set(entry, "width-chars", width, "max-width-chars", width, "xalign", 1.0F, "valign",
                 GTK_ALIGN_CENTER, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
    gtk_widget_add_css_class(entry, "numeric");
}

void menu_append_text(GMenu *menu, const char *text, const char *action, GVariant *target)
{
    g_autoptr(GString) label = g_string_new(text);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

gboolean label_update(GtkLabel *label, const char *text)
{
    if (g_str_equal(gtk_label_get_text(label), text))
        return FALSE;
    gtk_label_set_text(label, text);
    return TRUE;
}

GtkWidget *paragraph_new(const char *text, const char *css_classes)
{
    g_auto(GStrv) classes = g_strsplit(css_classes, " ", -1);
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "css-classes", classes, NULL);
}

GtkWidget *name_label_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "hexpand", TRUE, "ellipsize",
                        PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
}

void window_close_on_escape(GtkWindow *window)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
}
