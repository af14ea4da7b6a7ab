// The pieces that the forms are made of. Each tells its view of any change, by the action
// "view.touch", and Enter in an entry activates "finder.run".
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

void form_touch(gpointer widget);

/// Makes an entry one for a number of `width` digits, which is read only when a search starts.
void form_entry_set_up(GtkEntry *entry, const char *name, int width);
GtkEntry *form_entry_new(const char *name);
void form_entry_set(GtkEntry *entry, double value);

/// On bad text, it points out the entry.
bool form_entry_read(GtkEntry *entry, const char *unit, bool is_whole, double *value,
                     GError **error);

/// Marks an entry as wrong, until its text changes, and gives it the keyboard. Returns false.
bool form_entry_blame(GtkEntry *entry);

/// Fills in a row, which is a box: `picker` and a button that removes the row, over a second line.
/// Returns that line.
GtkBox *form_row_fill(gpointer row, gpointer picker, const char *remove_name);

/// Adds dim text to a line.
GtkLabel *form_add_word(GtkBox *line, const char *text);

/// A heading with a button that activates `action`, over a card of rows. Returns the card.
GtkBox *form_add_section(GtkBox *form, const char *heading, const char *add_name,
                         const char *action);

/// Hides a section's button once it has this many rows.
void form_limit_rows(GtkBox *rows, int most);

/// Call after the user has added a row.
void form_enter_last_row(GtkBox *rows);

static inline GtkWidget *first_row(GtkBox *rows)
{
    return gtk_widget_get_first_child(GTK_WIDGET(rows));
}

static inline GtkWidget *next_row(GtkWidget *row)
{
    return gtk_widget_get_next_sibling(row);
}
