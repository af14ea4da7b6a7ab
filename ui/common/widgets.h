// Small things that many widgets need.
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/// Sets the accessible name, also on the inner button of a menu button or drop-down.
void widget_set_name(gpointer widget, const char *name);

/// Names every control at or below `widget` that has a tooltip after that tooltip.
void widget_name_from_tooltips(gpointer widget);

/// A flat button whose tooltip and accessible name are `name`.
GtkWidget *icon_button_new(const char *icon, const char *name);

/// Adds a controller, and returns it. A press still held when the widget goes out of sight is
/// canceled, since its gesture would keep the widget alive.
gpointer widget_add_controller(gpointer widget, gpointer controller);

/// Lets the mouse wheel scroll what is around a slider, instead of moving it.
void widget_ignore_wheel(gpointer widget);

void widget_set_css_class(gpointer widget, const char *css_class, gboolean present);

/// Adds a style sheet from a resource to the display. Call it once, such as from class_init.
void style_add_resource(const char *path);

bool style_is_dark(void);

/// For a widget that paints its own colors: redraws it when the style turns light or dark.
void widget_redraw_with_style(gpointer widget);

void box_clear(GtkBox *box);

/// Replaces only the strings that differ, so that a view keeps its other rows as they are.
/// `strings` ends with NULL.
void string_list_update(GtkStringList *list, const char *const *strings);

/// Makes the child of a box for a string at some position of its list.
typedef GtkWidget *(*BoxChildNew)(int position, gpointer data);

/// Returns a list, which the box owns, and keeps one child in the box for each of its strings.
/// Unlike a GtkListBox, it puts no row around a child to take the focus and the arrow keys.
GtkStringList *box_bind_strings(GtkBox *box, BoxChildNew child_new, gpointer data);

/// Gives an entry the look of one for a number of `width` digits.
void entry_make_numeric(gpointer entry, int width);

/// Appends an item whose label is a user's text, so that an underscore stays one.
void menu_append_text(GMenu *menu, const char *text, const char *action, GVariant *target);

/// Sets a label's text only if it differs, which spares a new layout. Returns whether it did.
gboolean label_update(GtkLabel *label, const char *text);

/// A label that wraps to whatever width it is given. `css_classes` has spaces between them.
GtkWidget *paragraph_new(const char *text, const char *css_classes);

/// A label of one line that takes the room that is left, and loses its middle if that is too
/// little.
GtkWidget *name_label_new(const char *text);

void window_close_on_escape(GtkWindow *window);
