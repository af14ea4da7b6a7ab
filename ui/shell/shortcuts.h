// One table of shortcuts, which both binds the keys and fills the window that lists them.
#pragma once

#include <gtk/gtk.h>

/// Binds the shortcuts that work everywhere, even while typing.
void shortcuts_set_accelerators(GtkApplication *application);

/// Adds those shortcuts that the focused widget may take for itself.
void shortcuts_attach(GtkWindow *window);

/// The action of a key that is pressed alone, or NULL.
const char *shortcuts_find_single_key(guint keyval);

void shortcuts_show(GtkWindow *parent);
