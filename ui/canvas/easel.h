// Holds the stage's last picture, and shows it from any view until the next one is painted.
#pragma once

#include <gtk/gtk.h>

#include "draw/view.h"

/// Starts as all zeros.
typedef struct {
    cairo_surface_t *images[2]; ///< GTK holds one while the other is painted. The first is newer.
    GdkTexture *texture;        ///< Of the first, once it has been shown.
    View view;                  ///< That it was painted from.
} Easel;

/// Forgets the picture.
void easel_clear(Easel *easel);

/// Starts the next picture. Destroy the context before it is shown.
cairo_t *easel_begin(Easel *easel, const View *view, int scale);

void easel_show(Easel *easel, GtkWidget *widget, GtkSnapshot *snapshot, const View *view);

/// Shares the image's pixels, and keeps a reference to it.
GdkTexture *texture_from_image(cairo_surface_t *image);
