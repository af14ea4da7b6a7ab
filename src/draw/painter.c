#include "draw/painter.h"

#include "draw/painting.h"

static const double SHARES_STRETCH = 1.5; // More arrows need more room.

struct Painter {
    Backdrop *backdrop;
    Sprites *sprites;
    GArray *rings, *taken;
    ShownAgent agents[MAX_DETAILS];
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

static ShownAgent show_agent(const Painting *painting, const AgentDetail *detail)
{
    AgentId id = detail->id;
    const Agents *agents = &painting->frame->groups[id.group].agents;
    Pose pose = shown_pose(painting->shown, id);
    Color color = group_color(id.group, painting->view->dark);
    // One of a crowd has to stand out from the rest of its color.
    if (agents->count > LARGEST_DETAILED_GROUP && !detail->represents_crowd)
        color = color_mix(color, painting->theme->ink, 0.55);
    return (ShownAgent){
        .detail = detail,
        .id = id,
        .preset = &painting->scene->groups[id.group].preset,
        .pose = pose,
        .lag = point_sub(pose.at, (Point){agents->x[id.agent], agents->y[id.agent]}),
        .velocity = {agents->vx[id.agent], agents->vy[id.agent]},
        .color = color,
        .is_of_chosen_group = id.group == painting->frame->chosen.group,
    };
}

// The chosen agent comes last, on top, with a ring around it.
static void paint_agents(Painting *painting)
{
    const View *view = painting->view;
    for (int i = painting->n_agents - 1; i >= 0; i--) {
        const ShownAgent *agent = &painting->agents[i];
        if (agent->detail->represents_crowd)
            continue;
        double size = glyph_radius(view, agent->pose.radius);
        if (same_agent(agent->id, painting->frame->chosen)) {
            double halo = (size + 3) / view->zoom;
            draw_ring(painting->cr, view, agent->pose.at, halo, (Stroke){agent->color, 1, 1.6});
        }
        draw_agent(painting->cr, view, agent->pose, agent->color);
        keep_labels_off(painting, agent->pose.at, 0.8 * fmin(size, 48));
    }
}

// A burst that spreads and fades where each was.
static void paint_catches(Painting *painting)
{
    const Catches *catches = &painting->frame->catches;
    double now = frame_time(painting->frame);
    for (int i = 0; i < catches->n_recent && mark_is_on(painting, MARK_CATCH); i++) {
        const Catch *catch = &catches->recent[i];
        double age = (now - catch->time) / CATCH_SECONDS, inner = 12 + 14 * sqrt(age);
        double alpha = catch->catcher.group == painting->frame->chosen.group ? 1 : 0.5;
        Color color = group_color(catch->catcher.group, painting->view->dark);
        draw_burst(painting->cr, painting->view, catch->at, inner, inner + 10,
                   (Stroke){color, alpha * (1 - age * age), 2.6});
    }
}

// Labels then keep off the groups' starts, rather than off the running agents.
static void fade_agents(Painting *painting, Backdrop *backdrop)
{
    paint_backdrop(painting, backdrop, 0.55);
    g_array_set_size(painting->taken, 0);
    for (int g = 0; g < painting->scene->n_groups; g++) {
        const Group *group = &painting->scene->groups[g];
        if (group->at && group->count > 0)
            keep_labels_off(painting, group->at->points[0],
                            glyph_radius(painting->view, group->preset.body.radius));
    }
}

void painter_paint(Painter *painter, cairo_t *cr, const View *view, const ShownFrame *shown)
{
    const Scene *scene = shown->frame->scene;
    bool shows_shares = (shown->overlays & OVERLAY_BIT(OVERLAY_SHARES)) && !shown->is_faint;
    Painting painting = {
        .cr = cr,
        .view = view,
        .theme = theme_colors(view->dark),
        .shown = shown,
        .frame = shown->frame,
        .scene = scene,
        .level = shown->level ? shown->level : scene,
        .arrow_seconds = arrow_seconds(scene, view) * (shows_shares ? SHARES_STRETCH : 1),
        .agents = painter->agents,
        .n_agents = shown->frame->n_details,
        .rings = g_array_set_size(painter->rings, 0),
        .taken = g_array_set_size(painter->taken, 0),
    };
    for (int i = 0; i < painting.n_agents; i++)
        painter->agents[i] = show_agent(&painting, &shown->frame->details[i]);

    cairo_save(cr);
    paint_backdrop(&painting, painter->backdrop, 1);
    paint_sights(&painting);
    paint_trails(&painting);
    paint_crowds(&painting, painter->sprites);
    paint_guides(&painting);
    paint_vectors(&painting);
    paint_catches(&painting);
    paint_agents(&painting);
    if (shown->is_faint)
        fade_agents(&painting, painter->backdrop);
    paint_target_points(&painting);
    paint_legend(&painting);
    if (!shown->is_faint) {
        paint_states(&painting);
        paint_names(&painting, painter->name_sides);
        paint_shares(&painting);
        paint_ghosts(&painting);
    }
    paint_path_names(&painting);
    cairo_restore(cr);
}
