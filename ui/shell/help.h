#pragma once

#include <gtk/gtk.h>

/// Opens the tutorial with the desktop's program for Markdown.
void help_show(GtkWindow *window);
