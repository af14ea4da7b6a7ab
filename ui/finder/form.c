#include "finder/form.h"

#include "common/typed-number.h"
#include "common/widgets.h"

void form_touch(gpointer widget)
{
    gtk_widget_activate_action(widget, "view.touch", NULL);
}

static void on_typed(GtkWidget *entry)
{
    gtk_widget_remove_css_class(entry, "error");
    form_touch(entry);
}

static void on_enter(GtkWidget *entry)
{
    gtk_widget_activate_action(entry, "finder.run", NULL);
}

void form_entry_set_up(GtkEntry *entry, const char *name, int width)
{
    entry_make_numeric(entry, width);
    widget_set_name(entry, name);
    g_signal_connect(entry, "changed", G_CALLBACK(on_typed), NULL);
    g_signal_connect(entry, "activate", G_CALLBACK(on_enter), NULL);
}

GtkEntry *form_entry_new(const char *name)
{
    GtkEntry *entry = GTK_ENTRY(gtk_entry_new());
    form_entry_set_up(entry, name, 5);
    return entry;
}

void form_entry_set(GtkEntry *entry, double value)
{
    gtk_editable_set_text(GTK_EDITABLE(entry), typed_number_format(value).text);
}

bool form_entry_blame(GtkEntry *entry)
{
    gtk_widget_add_css_class(GTK_WIDGET(entry), "error");
    gtk_widget_grab_focus(GTK_WIDGET(entry));
    return false;
}

bool form_entry_read(GtkEntry *entry, const char *unit, bool is_whole, double *value,
                     GError **error)
{
    const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
    return typed_number_parse(text, unit, is_whole, value, error) || form_entry_blame(entry);
}

static GtkWidget *add_button_of(GtkBox *rows)
{
    return gtk_widget_get_last_child(gtk_widget_get_prev_sibling(GTK_WIDGET(rows)));
}

static void remove_row(GtkWidget *row)
{
    GtkWidget *rows = gtk_widget_get_parent(row);
    gtk_box_remove(GTK_BOX(rows), row);
    form_touch(rows);
    gtk_widget_grab_focus(add_button_of(GTK_BOX(rows)));
}

GtkBox *form_row_fill(gpointer row, gpointer picker, const char *remove_name)
{
    GtkWidget *first = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *remove = icon_button_new("window-close-symbolic", remove_name);
    gtk_widget_add_css_class(remove, "remove");
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(remove_row), row);
    g_signal_connect(picker, "picked", G_CALLBACK(form_touch), NULL);
    gtk_box_append(GTK_BOX(first), picker);
    gtk_box_append(GTK_BOX(first), remove);

    GtkWidget *second = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    g_object_set(row, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    gtk_box_append(row, first);
    gtk_box_append(row, second);
    return GTK_BOX(second);
}

GtkLabel *form_add_word(GtkBox *line, const char *text)
{
    GtkWidget *word = gtk_label_new(text);
    gtk_widget_add_css_class(word, "dim-label");
    gtk_box_append(line, word);
    return GTK_LABEL(word);
}

GtkBox *form_add_section(GtkBox *form, const char *heading, const char *add_name,
                         const char *action)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    GtkWidget *title = paragraph_new(heading, "heading");
    GtkWidget *add = icon_button_new("list-add-symbolic", add_name);
    gtk_widget_set_hexpand(title, TRUE);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(add), action);
    gtk_widget_add_css_class(bar, "section");
    gtk_box_append(GTK_BOX(bar), title);
    gtk_box_append(GTK_BOX(bar), add);

    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_set_css_classes(rows, (const char *[]){"card", "form-rows", "vertical", NULL});
    gtk_box_append(form, bar);
    gtk_box_append(form, rows);
    return GTK_BOX(rows);
}

void form_limit_rows(GtkBox *rows, int most)
{
    int count = 0;
    for (GtkWidget *row = first_row(rows); row; row = next_row(row))
        count++;
    gtk_widget_set_visible(add_button_of(rows), count < most);
}

void form_enter_last_row(GtkBox *rows)
{
    gtk_widget_child_focus(gtk_widget_get_last_child(GTK_WIDGET(rows)), GTK_DIR_TAB_FORWARD);
    form_touch(rows);
}
