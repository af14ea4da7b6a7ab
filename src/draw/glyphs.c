#include "draw/glyphs.h"

#include <glib.h>

// Radii in pixels.
static const double SMALLEST_GLYPH = 8;
static const double LARGEST_DART = 48;
static const double SMALLEST_DISC = 7;
static const double SMALLEST_OUTLINED = 4;

double glyph_radius(const View *view, double radius)
{
    return fmax(radius * view->zoom, SMALLEST_GLYPH);
}

static bool is_near_screen(const View *view, Point at)
{
    return box_contains(view_bounds(view, LARGEST_DART), at);
}

static void trace_polygon(cairo_t *cr, Point at, Point direction, double size, const Point *corners,
                          int count)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < count; i++) {
        Point p = point_in_frame(at, direction, corners[i].x * size, corners[i].y * size);
        cairo_line_to(cr, p.x, p.y);
    }
    cairo_close_path(cr);
}

static void trace_dart(cairo_t *cr, const View *view, Pose pose, double size)
{
    static const Point corners[] = {{1, 0}, {-0.72, 0.66}, {-0.38, 0}, {-0.72, -0.66}};
    Point facing = point_length(pose.facing) > 0 ? point_unit(pose.facing) : (Point){1, 0};
    trace_polygon(cr, view_to_screen(view, pose.at), view_orient(view, facing),
                  fmin(size, LARGEST_DART), corners, G_N_ELEMENTS(corners));
}

void draw_agent_sized(cairo_t *cr, const View *view, Pose pose, double size, Color color)
{
    if (pose.radius * view->zoom >= SMALLEST_DISC)
        draw_disc(cr, view, pose.at, pose.radius, color, 0.2);
    if (!is_near_screen(view, pose.at))
        return;
    if (size >= SMALLEST_OUTLINED) {
        trace_dart(cr, view, pose, size);
        stroke_path(cr, (Stroke){theme_colors(view->dark)->paper, 0.85, 2});
    }
    trace_dart(cr, view, pose, size);
    set_color(cr, color, 1);
    cairo_fill(cr);
}

void draw_agent(cairo_t *cr, const View *view, Pose pose, Color color)
{
    draw_agent_sized(cr, view, pose, glyph_radius(view, pose.radius), color);
}

bool draw_ghost(cairo_t *cr, const View *view, Pose pose, Color color, double alpha)
{
    if (!is_near_screen(view, pose.at))
        return false;
    trace_dart(cr, view, pose, glyph_radius(view, pose.radius));
    set_color(cr, color, 0.55 * alpha);
    cairo_fill(cr);
    return box_contains(view_bounds(view, 0), pose.at);
}

bool draw_hollow_dart(cairo_t *cr, const View *view, Pose pose, Color color, double alpha)
{
    if (!is_near_screen(view, pose.at))
        return false;
    trace_dart(cr, view, pose, 0.92 * glyph_radius(view, pose.radius));
    set_color(cr, color, 0.14 * alpha);
    cairo_fill_preserve(cr);
    stroke_path(cr, (Stroke){color, alpha, 1.4});
    return box_contains(view_bounds(view, 0), pose.at);
}

static void trace_spokes(cairo_t *cr, Point at, Point direction, double inner, double outer)
{
    for (int i = 0; i < 4; i++) {
        Point from = point_along(at, direction, inner);
        Point to = point_along(at, direction, outer);
        cairo_move_to(cr, from.x, from.y);
        cairo_line_to(cr, to.x, to.y);
        direction = (Point){-direction.y, direction.x};
    }
}

static void trace_small_circle(cairo_t *cr, Point at, double radius)
{
    cairo_new_sub_path(cr);
    cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
}

void draw_burst(cairo_t *cr, const View *view, Point at, double inner, double outer, Stroke stroke)
{
    if (!box_contains(view_bounds(view, outer), at))
        return;
    trace_spokes(cr, view_to_screen(view, at), (Point){1, 0}, inner, outer);
    trace_spokes(cr, view_to_screen(view, at), (Point){G_SQRT2 / 2, G_SQRT2 / 2}, inner, outer);
    stroke_path(cr, stroke);
}

bool draw_pin(cairo_t *cr, const View *view, Point at, Pin pin, Color color, double alpha)
{
    static const Point diamond[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const Point house[] = {{0, -1.1}, {0.9, -0.2}, {0.9, 0.9}, {-0.9, 0.9}, {-0.9, -0.2}};
    static const Point eye[] = {{-1, 0}, {-0.4, -0.55}, {0.4, -0.55},
                                {1, 0},  {0.4, 0.55},   {-0.4, 0.55}};
    if (!box_contains(view_bounds(view, 8), at))
        return false;
    Point p = view_to_screen(view, at);
    Stroke stroke = {color, alpha, 1.6};
    switch (pin) {
    case PIN_DOT:
        trace_small_circle(cr, p, 3.2);
        set_color(cr, color, alpha);
        cairo_fill(cr);
        return true;
    case PIN_RING:
        trace_small_circle(cr, p, 4.5);
        set_color(cr, theme_colors(view->dark)->paper, alpha);
        cairo_fill_preserve(cr);
        break;
    case PIN_CROSS:
        trace_spokes(cr, p, (Point){G_SQRT2 / 2, G_SQRT2 / 2}, 0, 5.5);
        stroke.width = 2;
        break;
    case PIN_DIAMOND:
        trace_polygon(cr, p, (Point){1, 0}, 6, diamond, G_N_ELEMENTS(diamond));
        break;
    case PIN_BURST:
        draw_burst(cr, view, at, 3.5, 7, stroke);
        return true;
    case PIN_EYE:
        trace_polygon(cr, p, (Point){1, 0}, 8, eye, G_N_ELEMENTS(eye));
        trace_small_circle(cr, p, 1.3);
        break;
    case PIN_HOUSE:
        trace_polygon(cr, p, (Point){1, 0}, 5.5, house, G_N_ELEMENTS(house));
        break;
    case PIN_TARGET:
        trace_small_circle(cr, p, 7);
        trace_spokes(cr, p, (Point){1, 0}, 3.5, 11);
        stroke.width = 1.8;
        break;
    }
    stroke_path(cr, stroke);
    return true;
}
