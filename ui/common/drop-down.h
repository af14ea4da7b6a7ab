// A GtkDropDown that follows the document, and tells only of what the user picks.
#pragma once

#include <gtk/gtk.h>

typedef void (*DropDownPicked)(gpointer data, int index);

/// `name` is its accessible name, and `width` the most letters that its button shows.
GtkDropDown *drop_down_new(const char *name, int width, DropDownPicked picked, gpointer data);

/// `labels` ends with NULL. What follows a line break in one explains it, in the open list.
void drop_down_show(GtkDropDown *drop_down, const char *const *labels, int selected);
