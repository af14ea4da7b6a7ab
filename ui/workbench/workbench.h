// What the window lends to the views that open on request. Everything lives as long as the window.
#pragma once

#include "canvas/canvas.h"

typedef struct {
    AdwApplicationWindow *window; ///< Takes each view's actions.
    SlDocument *document;
    SlPlayer *player;
    SlCanvas *canvas;
    AdwToastOverlay *toasts;
    AdwViewStack *side_pages; ///< Has room for four tabs. One that comes and goes is last.
    AdwBin *bottom;           ///< Under the canvas; hidden at first.
    GtkBox *notices;          ///< Takes bars with the style class "notice", above the canvas.
} Workbench;
