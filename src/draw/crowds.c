// The levels of detail: cairo's shapes for a few agents, sprites for thousands, dots beyond.
#include "draw/painting.h"

// Agents in the picture.
enum {
    MOST_SHAPES = 48,
    MOST_VECTOR_SHAPES = 3000,
    MOST_ARROWS = 2500,
    MOST_SPRITES = 40000,
    MOST_SOFT_DOTS = 300000,
};

// Pixels.
static const double SMALLEST_DART = 2;
static const double LARGEST_SPRITE = 48;
static const double SHORTEST_ARROW = 5;

// One group, as it is shown.
typedef struct {
    int group;
    const Agents *agents;
    const FrameGroup *members;
    View view;
    double lag;     // Seconds.
    Box bounds;     // An agent outside it is not in the picture.
    double radius;  // Of a body, in the world.
    double size;    // Of a dart, in pixels.
    double spacing; // Pixels between evenly spread agents.
    double arrows;  // The seconds that an arrow spans.
    Color color;
    int skipped; // An agent that is drawn with overlays, or -1.
} Crowd;

static Point crowd_place(const Crowd *crowd, int i)
{
    const Agents *agents = crowd->agents;
    return (Point){agents->x[i] - agents->vx[i] * crowd->lag,
                   agents->y[i] - agents->vy[i] * crowd->lag};
}

static bool crowd_shows(const Crowd *crowd, int i)
{
    return box_contains(crowd->bounds, crowd_place(crowd, i)) && i != crowd->skipped;
}

// Exact for a small crowd; from an even sample of a large one.
static int count_shown(const Crowd *crowd)
{
    int every = 1 + crowd->agents->count / 20000;
    int shown = 0;
    for (int i = 0; i < crowd->agents->count; i += every)
        shown += crowd_shows(crowd, i);
    return shown * every;
}

// These arrows are short, so they start at the dart's nose.
static bool find_arrow(const Crowd *crowd, int i, Point *from, Point *to)
{
    if (!crowd_shows(crowd, i))
        return false;
    Point velocity = {crowd->agents->vx[i], crowd->agents->vy[i]};
    *from =
        point_along(crowd_place(crowd, i), point_unit(velocity), crowd->size / crowd->view.zoom);
    *to = point_along(*from, velocity, crowd->arrows);
    return point_distance(*from, *to) * crowd->view.zoom >= SHORTEST_ARROW;
}

static void draw_arrows(cairo_t *cr, const Crowd *crowd)
{
    Point from;
    Point to;
    for (int i = 0; i < crowd->agents->count; i++)
        if (find_arrow(crowd, i, &from, &to))
            draw_arrow(cr, &crowd->view, from, to, (Stroke){crowd->color, 0.55, 1.1});
}

static void plot_arrows(const Raster *raster, const Crowd *crowd)
{
    guint32 color = raster_color(crowd->color);
    Point from;
    Point to;
    for (int i = 0; i < crowd->agents->count; i++) {
        if (!find_arrow(crowd, i, &from, &to))
            continue;
        Point tail = view_to_screen(&crowd->view, from);
        Point tip = view_to_screen(&crowd->view, to);
        Point direction = point_unit(point_sub(tip, tail));
        raster_line(raster, tail, tip, 1.1, color, 140);
        raster_line(raster, point_in_frame(tip, direction, -4.5, 2.6), tip, 1.1, color, 140);
        raster_line(raster, point_in_frame(tip, direction, -4.5, -2.6), tip, 1.1, color, 140);
    }
}

static void draw_shapes(cairo_t *cr, const Crowd *crowd)
{
    for (int i = 0; i < crowd->agents->count; i++)
        if (crowd_shows(crowd, i))
            draw_agent_sized(
                cr, &crowd->view,
                (Pose){crowd_place(crowd, i), frame_facing(crowd->members, i), crowd->radius},
                crowd->size, crowd->color);
}

static void stamp_sprites(const Raster *raster, const Crowd *crowd, SpriteSheet *sheet)
{
    for (int i = 0; i < crowd->agents->count; i++)
        if (crowd_shows(crowd, i))
            sprite_stamp(sheet, raster, view_to_screen(&crowd->view, crowd_place(crowd, i)),
                         view_orient(&crowd->view, frame_facing(crowd->members, i)));
}

// A soft dot is shared among four device pixels, so that it glides instead of hopping.
static void plot_dots(Raster raster, Crowd crowd, int alpha, bool soft)
{
    guint32 color = raster_color(crowd.color);
    Box inside = {{1, 1}, {raster.width - 1, raster.height - 1}};
    for (int i = 0; i < crowd.agents->count; i++) {
        Point p = point_scale(view_to_screen(&crowd.view, crowd_place(&crowd, i)), raster.scale);
        if (!box_contains(inside, p))
            continue;
        if (!soft) {
            raster_tint(&raster, (int)p.x, (int)p.y, color, alpha);
            continue;
        }
        int x = (int)(p.x * 256) - 128;
        int y = (int)(p.y * 256) - 128;
        for (int corner = 0; corner < 4; corner++) {
            int across = corner & 1 ? x & 255 : 256 - (x & 255);
            int down = corner & 2 ? y & 255 : 256 - (y & 255);
            raster_tint(&raster, (x >> 8) + (corner & 1), (y >> 8) + (corner >> 1), color,
                        MIN(across * down * alpha >> 16, 256));
        }
    }
}

// The pixels between neighbors, were all agents spread evenly over the world.
static double even_spacing(const Painting *painting)
{
    Point size = painting->scene->size;
    return painting->view->zoom *
           sqrt(size.x * size.y / MAX(scene_count_agents(painting->scene), 1));
}

// False when every agent of the group has overlays.
static bool find_crowd(const Painting *painting, int group, Crowd *crowd)
{
    const View *view = painting->view;
    const Body *body = &painting->scene->groups[group].preset.body;
    double spacing = even_spacing(painting);
    // Flocks bunch up, so darts grow more slowly than the room between them.
    double size =
        fmax(body->radius * view->zoom, fmin(0.7 * pow(spacing, 0.7), glyph_radius(view, 0)));
    double longest_arrow = 0.6 * spacing;
    *crowd = (Crowd){
        .group = group,
        .agents = &painting->frame->groups[group].agents,
        .members = &painting->frame->groups[group],
        .view = *view,
        .lag = shown_lag(painting->shown),
        .bounds = view_bounds(view, size + 1),
        .radius = body->radius,
        .size = size,
        .spacing = spacing,
        .arrows = fmin(painting->arrow_seconds, longest_arrow / (body->max_speed * view->zoom)),
        .color = group_color(group, view->dark),
        .skipped = -1,
    };
    int detailed = 0;
    for (int i = 0; i < painting->n_agents; i++) {
        if (painting->agents[i].id.group == group &&
            !painting->agents[i].detail->represents_crowd) {
            crowd->skipped = painting->agents[i].id.agent;
            detailed++;
        }
    }
    return detailed < crowd->agents->count;
}

static void plot_crowd(const Raster *raster, Crowd *crowd, Sprites *sprites, int shown, bool arrows)
{
    // Darts shrink when they are piled up, so that they cover the screen only a few times over.
    double room = (double)crowd->view.width * crowd->view.height / shown;
    crowd->size = fmin(crowd->size, fmin(0.75 * sqrt(room), LARGEST_SPRITE));
    if (shown > MOST_SPRITES || crowd->size < SMALLEST_DART) {
        // Together, dots cover at most about half of the world, so that its density shows.
        double area = fmin(1.6 * crowd->size * crowd->size, 0.55 * crowd->spacing * crowd->spacing);
        double cover = fmax(area, 0.2) * raster->scale * raster->scale;
        bool soft = shown <= MOST_SOFT_DOTS;
        plot_dots(*raster, *crowd, (int)(256 * fmin(cover, soft ? 4 : 1)), soft);
        return;
    }
    if (arrows && shown <= MOST_ARROWS)
        plot_arrows(raster, crowd);
    stamp_sprites(raster, crowd,
                  sprites_get_sheet(sprites, &crowd->view, raster->scale, crowd->group, crowd->size,
                                    crowd->size == crowd->radius * crowd->view.zoom));
}

void paint_crowds(Painting *painting, Sprites *sprites)
{
    g_autofree Crowd *crowds = g_new(Crowd, painting->scene->n_groups);
    int n_crowds = 0;
    int shown = 0;
    for (int group = 0; group < painting->scene->n_groups; group++)
        if (find_crowd(painting, group, &crowds[n_crowds]))
            shown += count_shown(&crowds[n_crowds++]);

    if (n_crowds == 0)
        return;
    bool arrows = overlay_is_on(painting, OVERLAY_VELOCITY);
    if (shown <= (draws_pixels(painting->cr) ? MOST_SHAPES : MOST_VECTOR_SHAPES)) {
        for (Crowd *crowd = crowds; crowd < crowds + n_crowds; crowd++) {
            if (arrows)
                draw_arrows(painting->cr, crowd);
            crowd->size = fmax(crowd->size, SMALLEST_DART);
            draw_shapes(painting->cr, crowd);
        }
        return;
    }
    Raster raster = raster_begin(painting->cr, painting->view);
    for (Crowd *crowd = crowds; crowd < crowds + n_crowds; crowd++)
        plot_crowd(&raster, crowd, sprites, shown, arrows);
    raster_end(&raster);
}
