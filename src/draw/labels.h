// Text on a picture. It is never read as markup, and a long line ends in an ellipsis.
#pragma once

#include <pango/pangocairo.h>

#include "draw/palette.h"
#include "draw/view.h"

/// One line in the picture's font. Free it with g_object_unref().
PangoLayout *text_new(cairo_t *cr, const char *text, bool bold);
Point text_size(PangoLayout *text);

/// Shows text with its top left at a screen point.
void text_show(cairo_t *cr, PangoLayout *text, Point corner, Color color);

enum { SIDE_ABOVE, SIDE_BELOW, SIDE_RIGHT, SIDE_LEFT };

/// A label that is yet to find room.
typedef struct {
    const char *text;
    Point anchor;     ///< On the screen.
    double clearance; ///< Pixels to leave around the anchor.
    Color color;
    bool bold;
} Label;

/// Draws a label on a side of its anchor where it overlaps none of the `taken` boxes, and adds its
/// own to them. It tries `side` first, so that a moving label does not flit about.
/// Returns the side, or -1 when there is no room.
int place_label(cairo_t *cr, const View *view, const Label *label, int side, GArray *taken);
