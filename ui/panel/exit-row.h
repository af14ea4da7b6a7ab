// One of the chosen group's exits, as a sentence: "When it sees player within 8 m, go to chase".
#pragma once

#include <gtk/gtk.h>

#include "document/document.h"

#define SL_TYPE_EXIT_ROW (sl_exit_row_get_type())
G_DECLARE_FINAL_TYPE(SlExitRow, sl_exit_row, SL, EXIT_ROW, GtkBox)

GtkWidget *sl_exit_row_new(SlDocument *document, int exit);

/// Shows whichever exit now has its index.
void sl_exit_row_refresh(SlExitRow *self);
