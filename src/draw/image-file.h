// Pictures as .png and .svg files.
#pragma once

#include <cairo.h>
#include <gio/gio.h>
#include <stdbool.h>

enum { MIN_PICTURE_SIDE = 16, MAX_PICTURE_SIDE = 8192 };

typedef void (*PaintFunction)(cairo_t *cr, int width, int height, gpointer data);

/// Reads a size such as 1280x800.
bool picture_size_parse(const char *text, int *width, int *height, GError **error);

/// `extension` is in lower case, with its dot.
bool file_ends_in(GFile *file, const char *extension);

/// Refuses a size past the limits, and a name that ends in neither .png nor .svg. Call it before
/// long work; picture_save() checks the same.
bool picture_check(GFile *file, int width, int height, GError **error);

/// Writes what `paint` draws, in the format that the name ends in. After a failure, an old file is
/// whole.
bool picture_save(GFile *file, int width, int height, PaintFunction paint, gpointer data,
                  GError **error);
