#include "draw/obstacles.h"

#include "draw/raster.h"

// In the picture. Beyond these, obstacles are plotted straight into the pixels.
enum { MOST_OUTLINED_OBSTACLES = 200, MOST_OUTLINED_POINTS = 1000 };

// Pixels.
static const double SMALLEST_CIRCLE = 1.5;
static const double SHORTEST_RIMMED_EDGE = 12; // On average. Rims would bury finer detail.

static double shown_radius(const View *view, double radius)
{
    return fmax(radius, SMALLEST_CIRCLE / view->zoom);
}

static void outline_circle(cairo_t *cr, const View *view, const Obstacle *circle, Stroke stroke)
{
    draw_ring(cr, view, circle->from, shown_radius(view, circle->radius), stroke);
}

static void fill_circle(cairo_t *cr, const View *view, const Obstacle *circle, Color color)
{
    draw_disc(cr, view, circle->from, shown_radius(view, circle->radius), color, 1);
}

static void outline_wall(cairo_t *cr, const View *view, const Obstacle *wall, Stroke stroke)
{
    stroke.width += WALL_WIDTH / 2;
    draw_line(cr, view, wall->from, wall->to, stroke);
}

static void outline_polygon(cairo_t *cr, const View *view, const Obstacle *polygon, Stroke stroke)
{
    draw_path(cr, view, &(Path){.points = polygon->outline, .loop = true}, stroke);
}

static void fill_polygon(cairo_t *cr, const View *view, const Obstacle *polygon, Color color)
{
    draw_polygon(cr, view, polygon->outline->points, polygon->outline->count, color, 1);
}

const ObstacleDrawing *obstacle_drawing(const Obstacle *obstacle)
{
    static const ObstacleDrawing drawings[N_OBSTACLE_KINDS] = {
        [OBSTACLE_CIRCLE] = {outline_circle, fill_circle, .has_rim = true},
        [OBSTACLE_WALL] = {outline_wall, .has_corners = true},
        [OBSTACLE_POLYGON] = {outline_polygon, fill_polygon, .has_corners = true,
                              .is_closed = true},
    };
    return &drawings[obstacle->kind];
}

Color wall_color(const Theme *theme)
{
    return color_mix(theme->stone, theme->pencil, 0.6);
}

static void plot_capsules(cairo_t *cr, const View *view, const Solids *solids)
{
    const Theme *theme = theme_colors(view->dark);
    g_autoptr(GArray) discs = g_array_new(false, false, sizeof(Capsule));
    g_autofree Segment *walls = g_new(Segment, solids->n_of_obstacles);
    g_autofree Segment *edges = g_new(Segment, solids->n_of_obstacles);
    int n_walls = 0, n_edges = 0;
    double edge_lengths = 0;
    Box near = box_grown(view_screen(view), 2);
    for (int i = 0; i < solids->n_of_obstacles; i++) {
        const Capsule *capsule = &solids->capsules[i];
        Segment line = {view_to_screen(view, capsule->from), view_to_screen(view, capsule->to)};
        double radius = shown_radius(view, capsule->radius) * view->zoom;
        if (capsule->side) {
            // An edge to the left of the picture still says what is inside.
            if (MAX(line.from.y, line.to.y) < near.min.y ||
                MIN(line.from.y, line.to.y) > near.max.y ||
                MIN(line.from.x, line.to.x) > near.max.x)
                continue;
            edges[n_edges++] = line;
            edge_lengths += point_distance(line.from, line.to);
        } else if (capsule->radius > 0) {
            if (box_contains(box_grown(near, radius), line.from))
                g_array_append_vals(discs, &(Capsule){line.from, line.to, radius}, 1);
        } else if (box_clip(near, &line.from, &line.to)) {
            walls[n_walls++] = line;
        }
    }
    bool has_rims = edge_lengths > SHORTEST_RIMMED_EDGE * n_edges;
    guint32 rim = raster_color(wall_color(theme));
    guint32 middling = raster_color(color_mix(theme->stone, wall_color(theme), 0.5));
    Raster raster = raster_begin(cr, view);
    if (has_rims)
        raster_lines(&raster, edges, n_edges, 2, rim, 256);
    if (n_edges > 0)
        raster_polygons(&raster, edges, n_edges, has_rims ? raster_color(theme->stone) : middling);
    raster_lines(&raster, walls, n_walls, 1.5, middling, 256);
    if (discs->len > 0)
        raster_discs(&raster, (Capsule *)discs->data, (int)discs->len, middling);
    raster_end(&raster);
}

// Every outline lies under every fill, so that obstacles that touch read as one.
void draw_obstacles(cairo_t *cr, const View *view, const Solids *solids)
{
    const Theme *theme = theme_colors(view->dark);
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    Box near = view_bounds(view, WALL_WIDTH);
    for (int i = 0, points = 0; i < solids->n_obstacles; i++) {
        if (!box_overlaps(obstacle_box(&solids->obstacles[i], 0), near))
            continue;
        int count = 0;
        obstacle_points(&solids->obstacles[i], &count);
        points += count;
        g_ptr_array_add(shown, &solids->obstacles[i]);
        if ((shown->len > MOST_OUTLINED_OBSTACLES || points > MOST_OUTLINED_POINTS) &&
            draws_pixels(cr)) {
            plot_capsules(cr, view, solids);
            return;
        }
    }
    for (guint i = 0; i < shown->len; i++)
        obstacle_drawing(shown->pdata[i])
            ->outline(cr, view, shown->pdata[i], (Stroke){wall_color(theme), 1, 2});
    for (guint i = 0; i < shown->len; i++)
        if (obstacle_drawing(shown->pdata[i])->fill)
            obstacle_drawing(shown->pdata[i])->fill(cr, view, shown->pdata[i], theme->stone);
}
