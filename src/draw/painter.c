#include "draw/painter.h"

#include "draw/frame.h"
#include "draw/sprites.h"

static const double SHARES_STRETCH = 1.5; // More arrows need more room.

struct Painter {
    Backdrop *backdrop;
    Sprites *sprites;
    GArray *rings, *taken;
    Actor actors[MAX_ACTORS];
    Sighting sightings[N_MARKS];
    int name_sides[MAX_GROUPS];
};

Painter *painter_new(void)
{
    Painter *painter = g_new0(Painter, 1);
    painter->backdrop = backdrop_new();
    painter->sprites = sprites_new();
    painter->rings = g_array_new(false, false, sizeof(Ring));
    painter->taken = g_array_new(false, false, sizeof(Box));
    return painter;
}

void painter_free(Painter *painter)
{
    backdrop_free(painter->backdrop);
    sprites_free(painter->sprites);
    g_array_unref(painter->rings);
    g_array_unref(painter->taken);
    g_free(painter);
}

const Ring *painter_rings(const Painter *painter, int *count)
{
    *count = (int)painter->rings->len;
    return (const Ring *)painter->rings->data;
}

GArray *painter_taken(Painter *painter)
{
    return painter->taken;
}

void painter_forget_rings(Painter *painter)
{
    g_array_set_size(painter->rings, 0);
}

void frame_keep_clear(Frame *frame, Point at, double radius)
{
    Box box = box_around(view_to_screen(frame->view, at), (Point){2 * radius, 2 * radius});
    g_array_append_val(frame->taken, box);
}

// The chosen agent comes last, on top, with a ring around it.
static void paint_actors(Frame *frame)
{
    const View *view = frame->view;
    for (int i = frame->n_actors - 1; i >= 0; i--) {
        const Actor *actor = &frame->actors[i];
        if (actor->is_stand_in)
            continue;
        double size = glyph_radius(view, actor->pose.radius);
        if (same_agent(actor->id, frame->shot->chosen)) {
            double halo = (size + 3) / view->zoom;
            draw_ring(frame->cr, view, actor->pose.at, halo, (Stroke){actor->color, 1, 1.6});
        }
        draw_agent(frame->cr, view, actor->pose, actor->color);
        frame_keep_clear(frame, actor->pose.at, 0.8 * fmin(size, 48));
    }
}

// Labels then keep off the groups' starts, rather than off the running agents.
static void fade_agents(Frame *frame, Backdrop *backdrop)
{
    paint_backdrop(frame, backdrop, 0.55);
    g_array_set_size(frame->taken, 0);
    for (int g = 0; g < frame->scene->n_groups; g++) {
        const Group *group = &frame->scene->groups[g];
        if (group->at && group->count > 0)
            frame_keep_clear(frame, group->at->points[0],
                             glyph_radius(frame->view, group->preset.body.radius));
    }
}

void painter_paint(Painter *painter, cairo_t *cr, const View *view, const Shot *shot)
{
    const Scene *scene = world_scene(shot->world);
    bool shows_shares = (shot->overlays & OVERLAY_BIT(OVERLAY_SHARES)) && !shot->is_faint;
    Frame frame = {
        .cr = cr,
        .view = view,
        .theme = theme_colors(view->dark),
        .shot = shot,
        .scene = scene,
        .arrow_seconds = arrow_seconds(scene, view) * (shows_shares ? SHARES_STRETCH : 1),
        .actors = painter->actors,
        .rings = g_array_set_size(painter->rings, 0),
        .taken = g_array_set_size(painter->taken, 0),
        .sightings = painter->sightings,
    };
    for (Mark mark = 0; mark < N_MARKS; mark++)
        painter->sightings[mark].is_current = false;
    cast_actors(&frame);

    cairo_save(cr);
    paint_backdrop(&frame, painter->backdrop, 1);
    paint_trails(&frame);
    paint_crowds(&frame, painter->sprites);
    paint_guides(&frame);
    paint_vectors(&frame);
    paint_actors(&frame);
    if (shot->is_faint)
        fade_agents(&frame, painter->backdrop);
    paint_target_points(&frame);
    paint_legend(&frame);
    if (!shot->is_faint) {
        paint_names(&frame, painter->name_sides);
        paint_shares(&frame);
    }
    paint_path_names(&frame);
    cairo_restore(cr);
}

static void include_target(Box *box, const Behavior *behavior, const Target *target)
{
    if (behavior->enabled && target->kind == TARGET_POINT)
        box_include(box, target->point, 0);
}

static Box content_bounds(const World *world)
{
    const Scene *scene = world_scene(world);
    Box box = EMPTY_BOX;
    for (int i = 0; i < scene->n_obstacles; i++) {
        // A huge circle is usually a curved wall, of which only the near side matters.
        const Obstacle *obstacle = &scene->obstacles[i];
        if (obstacle->radius < point_length(scene->size))
            box = box_union(box, obstacle_box(obstacle, 0));
    }
    for (int p = 0; p < scene->n_paths; p++)
        for (int i = 0; i < scene->paths[p].points->count; i++)
            box_include(&box, scene->paths[p].points->points[i], 0);
    for (int g = 0; g < scene->n_groups; g++) {
        const Preset *preset = &scene->groups[g].preset;
        const Agents *agents = world_agents(world, g);
        for (int i = 0; i < agents->count; i++)
            box_include(&box, (Point){agents->x[i], agents->y[i]}, preset->body.radius);
        for (int b = 0; b < preset->n_behaviors; b++) {
            include_target(&box, &preset->behaviors[b], &preset->behaviors[b].target);
            include_target(&box, &preset->behaviors[b], &preset->behaviors[b].other);
        }
    }
    return box;
}

Box world_bounds(const World *world)
{
    const Scene *scene = world_scene(world);
    Box content = content_bounds(world);
    Point origin = {0, 0};
    if (content.min.x > content.max.x)
        return box_around(origin, scene->size);
    // Open edges mean nothing to a scene that plays far outside them.
    double distance = point_length(box_clamp(content, origin));
    bool is_remote = scene->edges == EDGES_OPEN && distance > 10 * point_length(scene->size);
    Box box = box_around(is_remote ? box_center(content) : origin, scene->size);
    box_include(&box, content.min, 0);
    box_include(&box, content.max, 0);
    return box;
}
