// Drawing straight into pixels, for things too many to hand to cairo one by one.
// Points and sizes are in logical pixels.
#pragma once

#include <glib.h>

#include "draw/palette.h"
#include "draw/view.h"

typedef struct {
    cairo_t *cr;
    cairo_surface_t *surface;
    guint32 *pixels;
    int width, height, stride; ///< In device pixels.
    double scale;              ///< Device pixels per logical pixel.
} Raster;

/// False when `cr` makes a vector picture, such as SVG.
bool draws_pixels(cairo_t *cr);

/// Device pixels per logical pixel.
double device_scale(cairo_t *cr);

/// An image of so many logical pixels, at a device scale.
cairo_surface_t *image_new(int width, int height, double scale);

/// Opens the pixels under `cr`, which has no transform. A vector picture gets an image laid over
/// it. Draw nothing through `cr` until raster_end().
Raster raster_begin(cairo_t *cr, const View *view);
void raster_end(Raster *raster);

/// A color as the functions below take it. Their `alpha` is from 0 to 256.
guint32 raster_color(Color color);

/// Leaves out its last pixel, so that lines joined end to end have no darker joints.
void raster_line(const Raster *raster, Point from, Point to, double width, guint32 color,
                 int alpha);

/// Lines that bury each other are drawn thin, hard and opaque, which is several times quicker.
void raster_lines(const Raster *raster, const Segment *lines, int count, double width,
                  guint32 color, int alpha);

/// Fills the union of discs, in time that does not grow with how much they overlap.
void raster_discs(const Raster *raster, const Capsule *discs, int count, guint32 color);

/// Fills polygons that all wind one way, from their edges in any order.
void raster_polygons(const Raster *raster, const Segment *edges, int count, guint32 color);

/// Lays a square of premultiplied pixels over the picture, from a device pixel right and down.
void raster_stamp(const Raster *raster, int left, int top, const guint32 *pixels, int size);

/// Blends red with blue, and alpha with green, in one multiplication each.
static inline guint32 raster_mix(guint32 under, guint32 color, guint32 alpha)
{
    const guint32 lanes = 0x00ff00ff;
    guint32 low = (under & lanes) * (256 - alpha) + (color & lanes) * alpha;
    guint32 high = (under >> 8 & lanes) * (256 - alpha) + (color >> 8 & lanes) * alpha;
    return (low >> 8 & lanes) | (high & ~lanes);
}

/// Tints one device pixel, if it is in the picture.
static inline void raster_tint(const Raster *raster, int x, int y, guint32 color, int alpha)
{
    if ((guint)x < (guint)raster->width && (guint)y < (guint)raster->height) {
        guint32 *pixel = raster->pixels + (ptrdiff_t)y * raster->stride + x;
        *pixel = raster_mix(*pixel, color, alpha);
    }
}
