#pragma once

#include <gtk/gtk.h>

/// Shows the tutorial in a small window, so that its steps can be followed in the one behind.
void help_show(GtkWindow *window);
