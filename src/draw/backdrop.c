#include "draw/obstacles.h"
#include "draw/painting.h"
#include "draw/raster.h"

enum { MOST_SHOWN_WAYPOINTS = 200 };

// Pixels.
static const double SMALLEST_SQUARE = 44;

struct Backdrop {
    cairo_surface_t *image;
    double scale;
    View view;
    bool has_grid;
    Scene *scene;
    Solids *solids;
};

Backdrop *backdrop_new(void)
{
    return g_new0(Backdrop, 1);
}

void backdrop_free(Backdrop *backdrop)
{
    g_clear_pointer(&backdrop->image, cairo_surface_destroy);
    g_clear_pointer(&backdrop->scene, scene_free);
    g_clear_pointer(&backdrop->solids, solids_unref);
    g_free(backdrop);
}

double grid_spacing(const View *view)
{
    return round_size_above(SMALLEST_SQUARE / view->zoom);
}

// The world's edges on the screen, on whole pixels, and no farther off it than cairo can take.
static Box edges_on_screen(const Scene *scene, const View *view)
{
    Box near = box_grown(view_screen(view), 2 * WALL_WIDTH);
    Box box = box_around(view_to_screen(view, scene->center), point_scale(scene->size, view->zoom));
    return (Box){box_clamp(near, (Point){round(box.min.x), round(box.min.y)}),
                 box_clamp(near, (Point){round(box.max.x), round(box.max.y)})};
}

static void trace_box(cairo_t *cr, Box box)
{
    cairo_rectangle(cr, box.min.x, box.min.y, box_size(box).x, box_size(box).y);
}

static void paint_grid(cairo_t *cr, const View *view, const Theme *theme)
{
    double spacing = grid_spacing(view);
    Point first = view_bounds(view, 0).min;
    int lines = (int)(MAX(view->width, view->height) / SMALLEST_SQUARE) + 1;
    for (int i = 0; i <= lines; i++) {
        Point place = {(ceil(first.x / spacing) + i) * spacing,
                       (ceil(first.y / spacing) + i) * spacing};
        Point pixel = view_to_screen(view, place);
        set_color(cr, theme->ink, place.x == 0 ? 0.11 : 0.05);
        cairo_rectangle(cr, floor(pixel.x), 0, 1, view->height);
        cairo_fill(cr);
        set_color(cr, theme->ink, place.y == 0 ? 0.11 : 0.05);
        cairo_rectangle(cr, 0, floor(pixel.y), view->width, 1);
        cairo_fill(cr);
    }
}

static void paint_edges(cairo_t *cr, const Scene *scene, Box edges, const Theme *theme)
{
    Stroke strokes[] = {
        [EDGES_OPEN] = {theme->pencil, 0.18, 1},
        [EDGES_WRAP] = {theme->pencil, 0.55, 1, DASH_LONG},
        [EDGES_WALLS] = {wall_color(theme), 1, WALL_WIDTH},
    };
    trace_box(cr, box_grown(edges, strokes[scene->edges].width / 2));
    stroke_path(cr, strokes[scene->edges]);
}

// A chevron in the middle of a leg says which way the path runs.
static void paint_direction(cairo_t *cr, const View *view, Segment leg, Stroke stroke)
{
    if (point_distance(leg.from, leg.to) * view->zoom < 60)
        return;
    Point direction = point_unit(point_sub(leg.to, leg.from));
    Point middle = segment_middle(leg);
    double size = 4 / view->zoom;
    Point chevron[] = {point_in_frame(middle, direction, -size, size), middle,
                       point_in_frame(middle, direction, -size, -size)};
    draw_polyline(cr, view, chevron, G_N_ELEMENTS(chevron), stroke);
}

static void paint_path(cairo_t *cr, const View *view, const Path *path, bool has_waypoints)
{
    const Theme *theme = theme_colors(view->dark);
    Stroke stroke = {color_mix(theme->paper, theme->pencil, 0.4), 1, 1.5};
    draw_path(cr, view, path, stroke);
    for (int i = 0; i < path->points->count && has_waypoints; i++) {
        if (i < path_legs(path))
            paint_direction(cr, view, path_leg(path, i), stroke);
        draw_pin(cr, view, path->points->points[i], PIN_DOT, stroke.color, 1);
    }
}

static void paint_level(cairo_t *cr, const Painting *painting, const Solids *solids)
{
    const Scene *scene = painting->level;
    Box edges = edges_on_screen(scene, painting->view);
    set_color(cr, painting->theme->outside, 1);
    cairo_paint(cr);
    set_color(cr, painting->theme->paper, 1);
    trace_box(cr, edges);
    cairo_fill(cr);
    if (overlay_is_on(painting, OVERLAY_GRID))
        paint_grid(cr, painting->view, painting->theme);
    paint_edges(cr, scene, edges, painting->theme);
    for (int i = 0; i < scene->n_paths; i++) {
        const Path *path = &scene->paths[i];
        paint_path(cr, painting->view, path,
                   path->points->count <= MOST_SHOWN_WAYPOINTS / (1 + scene->n_paths / 16));
    }
    draw_obstacles(cr, painting->view, solids);
}

static bool same_level(const Scene *a, const Scene *b)
{
    if (!point_equal(a->size, b->size) || !point_equal(a->center, b->center) ||
        a->edges != b->edges || a->n_obstacles != b->n_obstacles || a->n_paths != b->n_paths)
        return false;
    for (int i = 0; i < a->n_paths; i++)
        if (a->paths[i].points != b->paths[i].points || a->paths[i].loop != b->paths[i].loop)
            return false;
    for (int i = 0; i < a->n_obstacles; i++)
        if (!obstacle_equal(&a->obstacles[i], &b->obstacles[i]))
            return false;
    return true;
}

// Returns whether it differs from the last.
static bool take_level(Backdrop *backdrop, const Scene *level)
{
    if (backdrop->scene && same_level(backdrop->scene, level))
        return false;
    g_clear_pointer(&backdrop->scene, scene_free);
    backdrop->scene = scene_copy(level);
    g_autoptr(Solids) known = backdrop->solids;
    backdrop->solids = solids_for(level, known);
    return true;
}

static void refresh(Backdrop *backdrop, const Painting *painting, bool is_new)
{
    const View *view = painting->view;
    double scale = device_scale(painting->cr);
    bool has_grid = overlay_is_on(painting, OVERLAY_GRID);
    if (backdrop->scale != scale || backdrop->view.width != view->width ||
        backdrop->view.height != view->height) {
        g_clear_pointer(&backdrop->image, cairo_surface_destroy);
        backdrop->image = image_new(view->width, view->height, scale);
    } else if (view_equal(&backdrop->view, view) && backdrop->has_grid == has_grid && !is_new) {
        return;
    }
    *backdrop =
        (Backdrop){backdrop->image, scale, *view, has_grid, backdrop->scene, backdrop->solids};
    cairo_t *cr = cairo_create(backdrop->image);
    paint_level(cr, painting, backdrop->solids);
    cairo_destroy(cr);
}

void paint_backdrop(Painting *painting, Backdrop *backdrop, double alpha)
{
    cairo_t *cr = painting->cr;
    bool is_new = take_level(backdrop, painting->level);
    if (!draws_pixels(cr)) {
        paint_level(cr, painting, backdrop->solids);
        return;
    }
    refresh(backdrop, painting, is_new);
    cairo_save(cr);
    cairo_set_operator(cr, alpha < 1 ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_SOURCE);
    cairo_set_source_surface(cr, backdrop->image, 0, 0);
    cairo_paint_with_alpha(cr, alpha);
    cairo_restore(cr);
}
