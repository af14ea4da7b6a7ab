// What the editor draws over the world: starts, knobs, the path being drawn, and highlights.
#pragma once

#include "canvas/editor.h"

/// Its labels keep off the `taken` boxes.
void paint_handles(cairo_t *cr, const Editor *editor, GArray *taken);
