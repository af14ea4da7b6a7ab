// What is drawn over the canvas: the chosen agent's path ahead, and whether ghosts are.
//
// The path shows while Analyze is open, and otherwise for a moment after a setting changes.
#pragma once

#include "analysis/session.h"
#include "canvas/canvas.h"

#define SL_TYPE_PREVIEW (sl_preview_get_type())
G_DECLARE_FINAL_TYPE(SlPreview, sl_preview, SL, PREVIEW, GObject)

SlPreview *sl_preview_new(SlSession *session, SlCanvas *canvas);
