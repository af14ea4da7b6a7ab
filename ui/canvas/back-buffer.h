// The images that the viewport paints into. GTK holds one while the other is painted.
#pragma once

#include <gtk/gtk.h>

#include "draw/view.h"

/// Starts as all zeros.
typedef struct {
    cairo_surface_t *images[2]; ///< The first is newer.
} BackBuffer;

void back_buffer_clear(BackBuffer *buffer);

/// Starts the next picture. Destroy the context before it is shown.
cairo_t *back_buffer_begin(BackBuffer *buffer, const View *view, int scale);

void back_buffer_show(BackBuffer *buffer, GtkWidget *widget, GtkSnapshot *snapshot);

/// Shares the image's pixels, and keeps a reference to it.
GdkTexture *texture_from_image(cairo_surface_t *image);
