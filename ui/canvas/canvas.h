// The picture of the world, with its tools, its legend and the menu of overlays.
//
// Signals: "paint" (cairo_t *, const View *, GArray *taken) lets others draw over the world, and
// place_label() their labels; "overlays-changed".
#pragma once

#include <adwaita.h>

#include "canvas/player.h"
#include "draw/picture.h"

#define SL_TYPE_CANVAS (sl_canvas_get_type())
G_DECLARE_FINAL_TYPE(SlCanvas, sl_canvas, SL, CANVAS, AdwBin)

GtkWidget *sl_canvas_new(SlPlayer *player);

/// Asks for a new picture, when something that "paint" draws has changed.
void sl_canvas_redraw(SlCanvas *self);

bool sl_canvas_shows(SlCanvas *self, Overlay overlay);

/// Writes what the canvas shows, without its tools, to a .png or .svg file of its size.
bool sl_canvas_save_picture(SlCanvas *self, GFile *file, GError **error);

/// A run of so many seconds as the canvas would show it, with a size for its clip. It borrows the
/// document's scene.
ShownRun sl_canvas_get_run(SlCanvas *self, double seconds, int *width, int *height);
