// A scene's window: the side panel, the canvas and the transport.
#pragma once

#include "shell/storage.h"
#include "workbench/workbench.h"

#define SL_TYPE_WINDOW (sl_window_get_type())
G_DECLARE_FINAL_TYPE(SlWindow, sl_window, SL, WINDOW, AdwApplicationWindow)

/// Starts with the first built-in scene, running.
SlWindow *sl_window_new(GtkApplication *application);

/// Shows one more window of the same program.
SlWindow *sl_window_open_another(SlWindow *self);

Workbench *sl_window_get_workbench(SlWindow *self);
SlStorage *sl_window_get_storage(SlWindow *self);

/// Opens a scene, or imports a level into the one that is open.
void sl_window_open(SlWindow *self, GFile *file);
