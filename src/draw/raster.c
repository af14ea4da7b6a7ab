#include "draw/raster.h"

// The device scale of an image inside a vector picture.
static const double EMBEDDED_SCALE = 2;

// Lines of one pixel that cover the picture so many times leave few edges to smooth.
static const double MOST_SMOOTH_COVER = 1.5;

bool draws_pixels(cairo_t *cr)
{
    return cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_IMAGE;
}

double device_scale(cairo_t *cr)
{
    double across = 1;
    double down = 1;
    cairo_surface_get_device_scale(cairo_get_target(cr), &across, &down);
    return across;
}

cairo_surface_t *image_new(int width, int height, double scale)
{
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)ceil(width * scale), (int)ceil(height * scale));
    cairo_surface_set_device_scale(image, scale, scale);
    return image;
}

Raster raster_begin(cairo_t *cr, const View *view)
{
    Raster raster = {.cr = cr};
    if (draws_pixels(cr)) {
        raster.scale = device_scale(cr);
        raster.surface = cairo_surface_reference(cairo_get_target(cr));
    } else {
        raster.scale = MAX(view->width, view->height) <= 2048 ? EMBEDDED_SCALE : 1;
        raster.surface = image_new(view->width, view->height, raster.scale);
    }
    cairo_surface_flush(raster.surface);
    raster.pixels = (guint32 *)cairo_image_surface_get_data(raster.surface);
    raster.width = cairo_image_surface_get_width(raster.surface);
    raster.height = cairo_image_surface_get_height(raster.surface);
    raster.stride = cairo_image_surface_get_stride(raster.surface) / (int)sizeof(guint32);
    return raster;
}

void raster_end(Raster *raster)
{
    cairo_surface_mark_dirty(raster->surface);
    if (!draws_pixels(raster->cr)) {
        cairo_set_source_surface(raster->cr, raster->surface, 0, 0);
        cairo_paint(raster->cr);
    }
    cairo_surface_destroy(raster->surface);
}

guint32 raster_color(Color color)
{
    return 0xff000000 | (guint32)lround(color.red * 255) << 16 |
           (guint32)lround(color.green * 255) << 8 | (guint32)lround(color.blue * 255);
}

// A line as steps along its longer axis. Places across that axis are in 16.16 fixed point.
typedef struct {
    int first, end;          // Along it.
    int middle;              // Across it, at the first step.
    int rise;                // With each step.
    int limit;               // The far edge of the picture.
    ptrdiff_t along, across; // Between neighboring pixels.
} Walk;

static bool plan_walk(const Raster *raster, Segment line, Walk *walk)
{
    Point from = point_scale(line.from, raster->scale);
    Point to = point_scale(line.to, raster->scale);
    if (!box_clip((Box){{0, 0}, {raster->width, raster->height}}, &from, &to))
        return false;
    bool steep = fabs(to.y - from.y) > fabs(to.x - from.x);
    Point a = steep ? (Point){from.y, from.x} : from;
    Point b = steep ? (Point){to.y, to.x} : to;
    int first = (int)(MIN(a.x, b.x) + 0.5);
    int end = (int)(MAX(a.x, b.x) + 0.5);
    if (first == end)
        return false;
    double slope = (b.y - a.y) / (b.x - a.x);
    *walk = (Walk){
        .first = first,
        .end = end,
        .middle = (int)((a.y + (first + 0.5 - a.x) * slope) * 65536),
        .rise = (int)(slope * 65536),
        .limit = (steep ? raster->width : raster->height) << 16,
        .along = steep ? raster->stride : 1,
        .across = steep ? 1 : raster->stride,
    };
    return true;
}

// At each step it covers a run across the line.
void raster_line(const Raster *raster, Point from, Point to, double width, guint32 color, int alpha)
{
    Walk walk;
    if (!plan_walk(raster, (Segment){from, to}, &walk))
        return;
    int run = (int)(width * raster->scale * point_length((Point){65536, walk.rise}));
    for (int i = walk.first, low = walk.middle - run / 2; i < walk.end; i++, low += walk.rise) {
        int high = MIN(low + run, walk.limit);
        for (int at = MAX(low, 0); at < high;) {
            int next = MIN((at | 0xffff) + 1, high);
            guint32 *pixel = raster->pixels + i * walk.along + (at >> 16) * walk.across;
            *pixel = raster_mix(*pixel, color, (guint32)((next - at) * alpha) >> 16);
            at = next;
        }
    }
}

static void plot_hairline(const Raster *raster, Segment line, guint32 color)
{
    Walk walk;
    if (!plan_walk(raster, line, &walk))
        return;
    guint32 *pixels = raster->pixels;
    for (int i = walk.first, at = walk.middle; i < walk.end; i++, at += walk.rise)
        if ((guint)at < (guint)walk.limit)
            pixels[i * walk.along + (at >> 16) * walk.across] = color;
}

void raster_lines(const Raster *raster, const Segment *lines, int count, double width,
                  guint32 color, int alpha)
{
    double length = 0;
    for (int i = 0; i < count; i++)
        length += point_distance(lines[i].from, lines[i].to) * raster->scale;
    bool is_smooth = length < MOST_SMOOTH_COVER * raster->width * raster->height;
    for (int i = 0; i < count; i++) {
        if (is_smooth)
            raster_line(raster, lines[i].from, lines[i].to, width, color, alpha);
        else
            plot_hairline(raster, lines[i], color);
    }
}

// Notes that a row's cover changes by `change` from x on.
static void add_edge(float *row, int width, double x, float change)
{
    double inside = CLAMP(x, 0, width);
    int pixel = (int)inside;
    float past = (float)(inside - pixel);
    row[pixel] += change * (1 - past);
    row[pixel + 1] += change * past;
}

static void fill_covered(const Raster *raster, const float *changes, guint32 color)
{
    for (int y = 0; y < raster->height; y++) {
        const float *row = changes + (ptrdiff_t)y * (raster->width + 2);
        float cover = 0;
        for (int x = 0; x < raster->width; x++) {
            cover += row[x];
            if (fabsf(cover) > 0.01F)
                raster_tint(raster, x, y, color, (int)(MIN(fabsf(cover), 1) * 256));
        }
    }
}

// The widest part of a slice that is known to be covered.
typedef struct {
    double left, right;
} Stretch;

static void widen(Stretch *known, Stretch added)
{
    if (added.left <= known->right && added.right >= known->left)
        *known = (Stretch){MIN(added.left, known->left), MAX(added.right, known->right)};
    else if (added.right - added.left > known->right - known->left)
        *known = added;
}

// `covered` has a stretch for each slice, of which each row of pixels has `slices`.
static inline void add_disc(const Raster *raster, float *changes, Stretch *covered, int slices,
                            Point center, double radius)
{
    int first = (int)CLAMP((center.y - radius) * slices, 0, raster->height * slices);
    int end = (int)CLAMP((center.y + radius) * slices + 1, 0, raster->height * slices);
    for (int slice = first; slice < end; slice++) {
        if (center.x - radius >= covered[slice].left && center.x + radius <= covered[slice].right)
            continue;
        double rise = (slice + 0.5) / slices - center.y;
        double half = sqrt(MAX(radius * radius - rise * rise, 0));
        Stretch stretch = {center.x - half, center.x + half};
        float *row = changes + (ptrdiff_t)(slice / slices) * (raster->width + 2);
        add_edge(row, raster->width, stretch.left, 1.0F / (float)slices);
        add_edge(row, raster->width, stretch.right, -1.0F / (float)slices);
        widen(&covered[slice], stretch);
    }
}

void raster_discs(const Raster *raster, const Capsule *discs, int count, guint32 color)
{
    enum { FINE = 4, LARGEST_FINE = 48 }; // Slices a row, for a disc of up to so many pixels.
    g_autofree float *changes = g_new0(float, (gsize)(raster->width + 2) * raster->height);
    g_autofree Stretch *rows = g_new0(Stretch, raster->height);
    g_autofree Stretch *slices = g_new0(Stretch, (gsize)FINE * raster->height);
    for (int i = 0; i < count; i++) {
        Point center = point_scale(discs[i].from, raster->scale);
        double radius = discs[i].radius * raster->scale;
        if (radius < LARGEST_FINE)
            add_disc(raster, changes, slices, FINE, center, radius);
        else
            add_disc(raster, changes, rows, 1, center, radius);
    }
    fill_covered(raster, changes, color);
}

void raster_polygons(const Raster *raster, const Segment *edges, int count, guint32 color)
{
    g_autofree float *changes = g_new0(float, (gsize)(raster->width + 2) * raster->height);
    for (int i = 0; i < count; i++) {
        Point from = point_scale(edges[i].from, raster->scale);
        Point to = point_scale(edges[i].to, raster->scale);
        double top = MAX(MIN(from.y, to.y), 0), bottom = MIN(MAX(from.y, to.y), raster->height);
        if (!(top < bottom))
            continue;
        double slope = (to.x - from.x) / (to.y - from.y), sign = to.y > from.y ? 1 : -1;
        for (int y = (int)top; y < bottom; y++) {
            double upper = MAX(top, y), lower = MIN(bottom, y + 1);
            add_edge(changes + (ptrdiff_t)y * (raster->width + 2), raster->width,
                     from.x + ((upper + lower) / 2 - from.y) * slope,
                     (float)(sign * (lower - upper)));
        }
    }
    fill_covered(raster, changes, color);
}

static void stamp_row(guint32 *restrict under, const guint32 *restrict over, int count)
{
    for (int i = 0; i < count; i++)
        under[i] = over[i] + raster_mix(under[i], 0, over[i] >> 24);
}

void raster_stamp(const Raster *raster, int left, int top, const guint32 *pixels, int size)
{
    int first = MAX(-left, 0);
    int count = MIN(size, raster->width - left) - first;
    int end = MIN(size, raster->height - top);
    for (int y = MAX(-top, 0); y < end && count > 0; y++)
        stamp_row(raster->pixels + (ptrdiff_t)(top + y) * raster->stride + left + first,
                  pixels + (ptrdiff_t)y * size + first, count);
}
