// The picture of the world, with its tools, its legend and the menu of overlays.
//
// Signal: "paint" (cairo_t *, const View *, GArray *taken) lets others draw over the world, and
// place_label() their labels.
#pragma once

#include <adwaita.h>

#include "canvas/player.h"

#define SL_TYPE_CANVAS (sl_canvas_get_type())
G_DECLARE_FINAL_TYPE(SlCanvas, sl_canvas, SL, CANVAS, AdwBin)

GtkWidget *sl_canvas_new(SlPlayer *player);

/// Asks for a new picture, when something that "paint" draws has changed.
void sl_canvas_redraw(SlCanvas *self);
