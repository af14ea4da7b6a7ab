// The picture itself, and the pointer and keys on it.
//
// Signal: "paint" (cairo_t *, const View *, GArray *). Properties: "tool", "hint" (read only).
#pragma once

#include "canvas/editor.h"

#define SL_TYPE_STAGE (sl_stage_get_type())
G_DECLARE_FINAL_TYPE(SlStage, sl_stage, SL, STAGE, GtkWidget)

SlStage *sl_stage_new(SlPlayer *player);
void sl_stage_set_overlays(SlStage *self, Overlays overlays);

/// Shows the whole world and everything outside it, and keeps doing so when resized.
void sl_stage_fit(SlStage *self);

/// Zooms about the middle of the picture.
void sl_stage_zoom(SlStage *self, double factor);
