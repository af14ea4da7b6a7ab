#include "draw/picture.h"

#include "draw/raster.h"

static const double LONGEST_TRAIL = 20; // Seconds.
static const double THUMBNAIL_SECONDS = 2.5;
static const double THUMBNAIL_AGENT_STEPS = 4e5;

static Box action_bounds(const Frame *frame)
{
    Box box = frame_bounds(frame);
    for (int t = 0; t < trails_count(frame->trails); t++) {
        const Trail *trail = trails_get(frame->trails, t);
        for (int i = 0; i < trail->count; i++)
            if (!isnan(trail->points[i].x))
                box_include(&box, trail->points[i], 0);
    }
    return box;
}

static void include_within(Box *box, Box limit, Point center, double radius)
{
    if (box_contains(box_grown(limit, -radius), center))
        box_include(box, center, radius);
}

// Grows a box by an agent's overlays, leaving out those that would dwarf it.
static void include_overlays(Box *box, const Frame *frame, const AgentDetail *detail,
                             double seconds)
{
    const Preset *preset = &frame->scene->groups[detail->id.group].preset;
    const Agents *agents = &frame->groups[detail->id.group];
    const Contribution *contributions = detail->contributions;
    Point at = {agents->x[0], agents->y[0]};
    Box limit = box_grown(*box, point_length(box_size(*box)) / 4);
    include_within(box, limit, point_along(at, (Point){agents->vx[0], agents->vy[0]}, seconds), 0);
    include_within(box, limit, point_along(at, detail->decision.desired, seconds), 0);
    for (int b = 0; b < preset->n_behaviors; b++) {
        const Behavior *behavior = &preset->behaviors[b];
        if (contributions[b].has_aim)
            include_within(box, limit, contributions[b].aim, behavior->slowing_radius);
        if (contributions[b].has_target)
            include_within(box, limit, contributions[b].target, behavior->panic_radius);
    }
}

static void fit_action(View *view, const Frame *frame, bool has_legend)
{
    double margin = has_legend ? fmin(52, view->height / 10.0) : 16;
    Box box = action_bounds(frame);
    view_fit(view, box, margin);
    for (int i = 0; i < frame->n_details && has_legend; i++)
        if (frame->details[i].id.agent == 0)
            include_overlays(&box, frame, &frame->details[i], arrow_seconds(frame->scene, view));
    view_fit(view, box, margin);
}

void paint_still(cairo_t *cr, int width, int height, gpointer data)
{
    const Still *still = data;
    AgentId chosen = {still->chosen_group, 0};
    g_autoptr(World) world = world_new(still->scene);
    g_autoptr(Trails) trails =
        trails_new(fmin((double)still->steps / still->scene->rate, LONGEST_TRAIL));
    world_set_threads(world, still->threads);
    trails_record(trails, world, chosen);
    for (gint64 step = 0; step < still->steps; step++) {
        world_step(world, NULL);
        trails_record(trails, world, chosen);
    }

    View view = {.y_up = still->scene->units == UNITS_METERS, width, height, still->dark};
    g_autoptr(Frame) frame = frame_new(world, trails, chosen);
    fit_action(&view, frame, still->overlays & OVERLAY_BIT(OVERLAY_LEGEND));
    ShownFrame shown = {frame, 1, still->overlays};
    g_autoptr(Painter) painter = painter_new();
    painter_paint(painter, cr, &view, &shown);
}

cairo_surface_t *scene_thumbnail(const Scene *scene, int width, int height, bool dark)
{
    // Painted larger and shrunk, so that lines and darts are in proportion.
    const int painted_width = 380;
    double scale = (double)width / painted_width;
    double steps = fmin(THUMBNAIL_SECONDS * scene->rate,
                        THUMBNAIL_AGENT_STEPS / MAX(scene_count_agents(scene), 1));
    Overlays hidden =
        OVERLAY_BIT(OVERLAY_NAMES) | OVERLAY_BIT(OVERLAY_LEGEND) | OVERLAY_BIT(OVERLAY_GRID);
    Still still = {scene, (gint64)steps, 1, -1, DEFAULT_OVERLAYS & ~hidden, dark};

    cairo_surface_t *image = image_new(width, height, 1);
    cairo_surface_set_device_scale(image, scale, scale);
    cairo_t *cr = cairo_create(image);
    paint_still(cr, (int)ceil(width / scale), (int)ceil(height / scale), &still);
    cairo_destroy(cr);
    cairo_surface_set_device_scale(image, 1, 1);
    return image;
}
