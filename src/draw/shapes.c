#include "draw/shapes.h"

#include "draw/raster.h"

// Lengths on the screen, in pixels.
static const double CLIP_MARGIN = 16;
static const double FINEST_DETAIL = 1.5;
static const double SHORTEST_ARROW = 5;
static const double LONGEST_STROKED = 30e3; // Cairo slows down on a line that crosses itself.
static const double LONGEST_PLOTTED = 4e6;  // Enough to cover a screen several times.

void stroke_path(cairo_t *cr, Stroke stroke)
{
    static const struct {
        int count;
        double lengths[4];
    } dashes[] = {
        [DASH_NONE] = {0},
        [DASH_LONG] = {2, {6, 5}},
        [DASH_DOTS] = {2, {0.5, 4.5}},
        [DASH_MIXED] = {4, {10, 5, 0.5, 5}},
    };
    cairo_save(cr);
    set_color(cr, stroke.color, stroke.alpha);
    cairo_set_line_width(cr, stroke.width);
    cairo_set_line_cap(cr, stroke.has_flat_ends ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_dash(cr, dashes[stroke.dash].lengths, dashes[stroke.dash].count, 0);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static bool clip_to_screen(const View *view, Point *from, Point *to)
{
    return box_clip(box_grown(view_screen(view), CLIP_MARGIN), from, to);
}

static bool draw_screen_line(cairo_t *cr, const View *view, Point from, Point to, Stroke stroke)
{
    if (!clip_to_screen(view, &from, &to))
        return false;
    cairo_move_to(cr, from.x, from.y);
    cairo_line_to(cr, to.x, to.y);
    stroke_path(cr, stroke);
    return true;
}

bool draw_line(cairo_t *cr, const View *view, Point from, Point to, Stroke stroke)
{
    return draw_screen_line(cr, view, view_to_screen(view, from), view_to_screen(view, to), stroke);
}

// Collects what shows of a polyline, without detail too fine to see. Returns its length.
static double collect_segments(const View *view, const Point *points, int count, GArray *segments)
{
    double length = 0;
    Point last = {NAN, NAN};
    for (int i = 0; i < count; i++) {
        Segment segment = {last, view_to_screen(view, points[i])};
        if (i < count - 1 && point_distance(segment.from, segment.to) < FINEST_DETAIL)
            continue;
        last = segment.to;
        if (clip_to_screen(view, &segment.from, &segment.to)) {
            g_array_append_val(segments, segment);
            length += point_distance(segment.from, segment.to);
        }
    }
    return length;
}

static void plot_segments(cairo_t *cr, const View *view, GArray *segments, guint every,
                          Stroke stroke)
{
    Segment *lines = (Segment *)segments->data;
    int count = 0;
    for (guint i = 0; i < segments->len; i += every)
        lines[count++] = lines[i];
    Raster raster = raster_begin(cr, view);
    raster_lines(&raster, lines, count, 1, raster_color(stroke.color), (int)(stroke.alpha * 200));
    raster_end(&raster);
}

void draw_polyline(cairo_t *cr, const View *view, const Point *points, int count, Stroke stroke)
{
    g_autoptr(GArray) segments = g_array_new(false, false, sizeof(Segment));
    double length = collect_segments(view, points, count, segments);
    if (length > LONGEST_STROKED && draws_pixels(cr)) {
        plot_segments(cr, view, segments, (guint)ceil(length / LONGEST_PLOTTED), stroke);
        return;
    }
    for (guint i = 0; i < segments->len; i++) {
        const Segment *segment = &g_array_index(segments, Segment, i);
        if (i == 0 || !point_equal(segment[-1].to, segment->from))
            cairo_move_to(cr, segment->from.x, segment->from.y);
        cairo_line_to(cr, segment->to.x, segment->to.y);
    }
    stroke_path(cr, stroke);
}

void draw_path(cairo_t *cr, const View *view, const Path *path, Stroke stroke)
{
    const Point *points = path->points->points;
    int count = path->points->count;
    draw_polyline(cr, view, points, count, stroke);
    if (path_legs(path) == count)
        draw_line(cr, view, points[count - 1], points[0], stroke);
}

static void draw_arrowhead(cairo_t *cr, Point tip, Point direction, double size, Stroke stroke)
{
    Point left = point_in_frame(tip, direction, -size, 0.45 * size);
    Point right = point_in_frame(tip, direction, -size, -0.45 * size);
    cairo_move_to(cr, left.x, left.y);
    cairo_line_to(cr, tip.x, tip.y);
    cairo_line_to(cr, right.x, right.y);
    if (stroke.dash == DASH_NONE) {
        set_color(cr, stroke.color, stroke.alpha);
        cairo_fill(cr);
    } else {
        stroke.dash = DASH_NONE;
        stroke_path(cr, stroke);
    }
}

bool draw_arrow(cairo_t *cr, const View *view, Point from, Point to, Stroke stroke)
{
    Point tail = view_to_screen(view, from);
    Point tip = view_to_screen(view, to);
    double length = point_distance(tail, tip);
    if (!(length >= SHORTEST_ARROW))
        return false;
    Point direction = point_unit(point_sub(tip, tail));
    double head = fmin(5 + 2 * stroke.width, 0.7 * length);
    if (box_contains(box_grown(view_screen(view), CLIP_MARGIN), tip))
        draw_arrowhead(cr, tip, direction, head, stroke);
    Point neck = point_along(tip, direction, stroke.dash == DASH_NONE ? -head : 0);
    return draw_screen_line(cr, view, tail, neck, stroke);
}

typedef enum { CIRCLE_AWAY, CIRCLE_AROUND, CIRCLE_TRACED } Tracing;

// Of a circle much larger than the screen, only the arc that crosses the screen is traced, with a
// band behind it for filling. All of it would overflow cairo's coordinates, or take for ever to
// dash.
static void trace_huge_circle(cairo_t *cr, Box screen, Point center, double radius, bool filled)
{
    enum { SEGMENTS = 64 };
    double reach = point_length(box_size(screen)) / 2;
    Point outward = point_unit(point_sub(box_center(screen), center));
    double half_angle = 1.1 * asin(reach / point_distance(box_center(screen), center));
    for (int i = 0; i <= SEGMENTS; i++) {
        double angle = half_angle * (2.0 * i / SEGMENTS - 1);
        Point p = point_in_frame(center, outward, radius * cos(angle), radius * sin(angle));
        cairo_line_to(cr, p.x, p.y);
    }
    for (int side = 1; filled && side >= -1; side -= 2) {
        Point p = point_in_frame(center, outward, radius - 3 * reach, side * radius * half_angle);
        cairo_line_to(cr, p.x, p.y);
    }
}

static Tracing trace_circle(cairo_t *cr, const View *view, Point place, double size, bool filled)
{
    Box screen = box_grown(view_screen(view), 2);
    Point center = view_to_screen(view, place);
    double radius = size * view->zoom;
    Point farthest = {fmax(center.x - screen.min.x, screen.max.x - center.x),
                      fmax(center.y - screen.min.y, screen.max.y - center.y)};
    if (!(radius > 0 && point_distance(box_clamp(screen, center), center) < radius))
        return CIRCLE_AWAY;
    if (point_length(farthest) < radius)
        return CIRCLE_AROUND;
    cairo_new_path(cr);
    if (radius > 1.5 * point_length(box_size(screen)))
        trace_huge_circle(cr, screen, center, radius, filled);
    else
        cairo_arc(cr, center.x, center.y, radius, 0, 2 * G_PI);
    return CIRCLE_TRACED;
}

bool draw_ring(cairo_t *cr, const View *view, Point center, double radius, Stroke stroke)
{
    if (trace_circle(cr, view, center, radius, false) != CIRCLE_TRACED)
        return false;
    stroke_path(cr, stroke);
    return true;
}

void draw_disc(cairo_t *cr, const View *view, Point center, double radius, Color color,
               double alpha)
{
    Tracing tracing = trace_circle(cr, view, center, radius, true);
    set_color(cr, color, alpha);
    if (tracing == CIRCLE_AROUND)
        cairo_paint(cr);
    else if (tracing == CIRCLE_TRACED)
        cairo_fill(cr);
}

// An edge's parts beyond the picture are laid along its border, which leaves the inside as it is
// and keeps to coordinates that cairo can take.
void draw_polygon(cairo_t *cr, const View *view, const Point *points, int count, Color color,
                  double alpha)
{
    Box near = box_grown(view_screen(view), CLIP_MARGIN);
    cairo_new_path(cr);
    for (int i = 0; i < count; i++) {
        Point from = view_to_screen(view, points[i]);
        Point along = point_sub(view_to_screen(view, points[(i + 1) % count]), from);
        double crossings[] = {(near.min.x - from.x) / along.x, (near.max.x - from.x) / along.x,
                              (near.min.y - from.y) / along.y, (near.max.y - from.y) / along.y};
        double part = 0;
        while (part < 1) {
            double next = 1;
            Point p = box_clamp(near, point_along(from, along, part));
            cairo_line_to(cr, p.x, p.y);
            for (size_t side = 0; side < G_N_ELEMENTS(crossings); side++)
                next = crossings[side] > part ? fmin(next, crossings[side]) : next;
            part = next;
        }
    }
    set_color(cr, color, alpha);
    cairo_fill(cr);
}

void trace_rounded_box(cairo_t *cr, Box box, double radius)
{
    Box inner = box_grown(box, -radius);
    cairo_new_sub_path(cr);
    cairo_arc(cr, inner.max.x, inner.max.y, radius, 0, G_PI_2);
    cairo_arc(cr, inner.min.x, inner.max.y, radius, G_PI_2, G_PI);
    cairo_arc(cr, inner.min.x, inner.min.y, radius, G_PI, 3 * G_PI_2);
    cairo_arc(cr, inner.max.x, inner.min.y, radius, 3 * G_PI_2, 2 * G_PI);
    cairo_close_path(cr);
}
