#include "panel/picker.h"

#include <adwaita.h>

#include "common/widgets.h"

typedef struct {
    PickerFill fill;
} Picker;

static void build_popover(GtkMenuButton *button, gpointer data)
{
    GtkWidget *items = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    ((Picker *)data)->fill(GTK_BOX(items));
    GtkWidget *scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "child", items, "hscrollbar-policy", GTK_POLICY_NEVER,
        "propagate-natural-height", TRUE, "max-content-height", 520, NULL);
    gtk_viewport_set_scroll_to_focus(GTK_VIEWPORT(gtk_widget_get_parent(items)), TRUE);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
    gtk_widget_add_css_class(popover, "picker");
    gtk_menu_button_set_popover(button, popover);
}

void picker_attach(GtkMenuButton *button, PickerFill fill)
{
    Picker *picker = g_new(Picker, 1);
    picker->fill = fill;
    gtk_menu_button_set_create_popup_func(button, build_popover, picker, g_free);
}

void picker_add_heading(GtkBox *picker, const char *heading)
{
    gtk_box_append(picker, paragraph_new(heading, "heading dim-label"));
}

static void close_popover(GtkWidget *item)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_native(item)));
}

void picker_add_item(GtkBox *picker, const char *title, const char *description, const char *action,
                     GVariant *target)
{
    GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(lines), paragraph_new(title, ""));
    GtkWidget *help = paragraph_new(description, "caption dim-label");
    gtk_label_set_width_chars(GTK_LABEL(help), 42);
    gtk_box_append(GTK_BOX(lines), help);
    GtkWidget *item = g_object_new(GTK_TYPE_BUTTON, "child", lines, "has-frame", FALSE, NULL);
    widget_set_name(item, title);
    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(item), target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(item), action);
    g_signal_connect(item, "clicked", G_CALLBACK(close_popover), NULL);

    GtkWidget *row = gtk_widget_get_last_child(GTK_WIDGET(picker));
    if (!GTK_IS_BOX(row) || !ADW_IS_BIN(gtk_widget_get_last_child(row))) {
        row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
        gtk_box_append(GTK_BOX(row), item);
        gtk_box_append(GTK_BOX(row), adw_bin_new()); // Keeps the place of the next item.
        gtk_box_append(picker, row);
        return;
    }
    gtk_box_remove(GTK_BOX(row), gtk_widget_get_last_child(row));
    gtk_box_append(GTK_BOX(row), item);
}
