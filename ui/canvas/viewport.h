// The picture itself, and the pointer and keys on it.
//
// Signal: "paint" (cairo_t *, const View *, GArray *). Properties: "tool", "hint" (read only).
#pragma once

#include "canvas/editor.h"

#define SL_TYPE_VIEWPORT (sl_viewport_get_type())
G_DECLARE_FINAL_TYPE(SlViewport, sl_viewport, SL, VIEWPORT, GtkWidget)

SlViewport *sl_viewport_new(SlPlayer *player);
void sl_viewport_set_overlays(SlViewport *self, Overlays overlays);

const View *sl_viewport_get_view(SlViewport *self);

/// Paints the world and what "paint" adds, without the editor's handles. It is a PaintFunction.
void sl_viewport_paint_world(cairo_t *cr, int width, int height, gpointer viewport);

/// Shows the whole world and everything outside it, and keeps doing so when resized.
void sl_viewport_fit(SlViewport *self);

/// Zooms about the middle of the picture.
void sl_viewport_zoom(SlViewport *self, double factor);
