// A looping GIF, made frame by frame from pictures in the canvas's colors.
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

enum { GIF_FRAME_RATE = 25 };

typedef struct Gif Gif;

/// Its palette has the theme's colors, and those of so many groups.
Gif *gif_new(int width, int height, bool dark, int n_groups);
void gif_free(Gif *gif);

/// Takes an opaque image of the GIF's size.
void gif_add_frame(Gif *gif, cairo_surface_t *image);

/// The bytes of the file, which hold until gif_free(); NULL if it could not be made.
const GByteArray *gif_finish(Gif *gif, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gif, gif_free)
