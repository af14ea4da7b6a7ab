// Each behavior's own drawing: the places and distances that it steers by.
#include "draw/painting.h"
#include "scene/settings.h"

static const double SMALLEST_RING = 4; // Pixels in radius.

// One behavior of one agent, with its places moved to where the picture shows things.
typedef struct {
    Painting *painting;
    const ShownAgent *agent;
    int index;
    const Behavior *behavior;
    Contribution contribution;
    Pose target; // With the radius and heading of a target that is an agent.
    double alpha;
} Guide;

// Moves a place that belongs to a target back along that target's last step.
static Pose shown_target(const Guide *guide, int which, Point seen)
{
    AgentId id = guide->agent->detail->targets[guide->index][which];
    if (id.group < 0)
        return (Pose){seen};
    const Agents *agents = &guide->painting->frame->groups[id.group].agents;
    Pose pose = shown_pose(guide->painting->shown, id);
    pose.at =
        point_add(pose.at, point_sub(seen, (Point){agents->x[id.agent], agents->y[id.agent]}));
    return pose;
}

static void follow_target(Guide *guide)
{
    Contribution *contribution = &guide->contribution;
    if (!contribution->has_target || contribution->search_seconds > 0 ||
        behavior_watches_neighbors(guide->behavior))
        return;
    guide->target = shown_target(guide, 0, contribution->target);
    contribution->aim =
        point_add(contribution->aim, point_sub(guide->target.at, contribution->target));
    contribution->target = guide->target.at;
}

static bool is_chosen(const Guide *guide)
{
    return same_agent(guide->agent->id, guide->painting->frame->chosen);
}

static bool ring_is_drawn(const Painting *painting, Point center, double radius)
{
    for (guint i = 0; i < painting->rings->len; i++) {
        const Ring *ring = &g_array_index(painting->rings, Ring, i);
        if (ring->radius == radius &&
            point_distance(ring->center, center) * painting->view->zoom < 1)
            return true;
    }
    return false;
}

static void paint_ring(const Guide *guide, Mark mark, const char *key, Point center, double radius)
{
    Painting *painting = guide->painting;
    const ShownAgent *agent = guide->agent;
    if (!mark_is_on(painting, mark) || radius * painting->view->zoom < SMALLEST_RING ||
        ring_is_drawn(painting, center, radius) ||
        !draw_ring(
            painting->cr, painting->view, center, radius,
            mark_stroke(mark, agent->color, (mark == MARK_SIGHT ? 0.25 : 0.8) * guide->alpha)))
        return;
    if (is_chosen(guide) && mark != MARK_SIGHT)
        draw_disc(painting->cr, painting->view, center, radius, agent->color, 0.05);
    Ring ring = {agent->id.group, guide->index, key, center, radius};
    g_array_append_val(painting->rings, ring);
}

static void paint_link(const Guide *guide, Point from, Point to)
{
    draw_line(guide->painting->cr, guide->painting->view, from, to,
              (Stroke){guide->agent->color, 0.8 * guide->alpha, 1.5, DASH_DOTS});
}

// Marks the behavior's aim, and joins it to a place.
static void paint_aim(const Guide *guide, Mark mark, Point from)
{
    Painting *painting = guide->painting;
    if (!guide->contribution.has_aim || !mark_is_on(painting, mark))
        return;
    paint_link(guide, from, guide->contribution.aim);
    draw_pin(painting->cr, painting->view, guide->contribution.aim, mark_info(mark)->pin,
             guide->agent->color, guide->alpha);
}

static void paint_prediction(const Guide *guide)
{
    Painting *painting = guide->painting;
    Pose predicted = guide->target;
    predicted.at = guide->contribution.aim;
    if (!guide->contribution.has_aim || guide->contribution.is_unseen ||
        (guide->contribution.urgency <= 0 && !guide->agent->is_of_chosen_group) ||
        point_distance(predicted.at, guide->target.at) * painting->view->zoom < 2)
        return;
    paint_link(guide, guide->target.at, predicted.at);
    if (draw_hollow_dart(painting->cr, painting->view, predicted, guide->agent->color,
                         guide->alpha))
        keep_labels_off(painting, predicted.at, glyph_radius(painting->view, 0));
}

// The classic picture of wander: a circle ahead, with a point on its rim for the course.
static void paint_wander(const Guide *guide)
{
    const View *view = guide->painting->view;
    const ShownAgent *agent = guide->agent;
    double radius = 1.1 * glyph_radius(view, 0) / view->zoom + agent->pose.radius / 2;
    double ahead = glyph_radius(view, agent->pose.radius) / view->zoom + 2 * radius;
    Point center = point_along(agent->pose.at, point_unit(agent->pose.facing), ahead);
    Point course = point_along(center, point_unit(guide->contribution.desired), radius);
    draw_ring(guide->painting->cr, view, center, radius,
              mark_stroke(MARK_WANDER, agent->color, 0.7 * guide->alpha));
    draw_pin(guide->painting->cr, view, course, PIN_DOT, agent->color, guide->alpha);
}

// The lane that the body sweeps within its look-ahead, and what it would run into.
static void paint_feelers(const Guide *guide)
{
    Painting *painting = guide->painting;
    const ShownAgent *agent = guide->agent;
    Point direction = point_unit(agent->velocity);
    double reach = point_length(agent->velocity) * guide->behavior->look_ahead;
    for (int side = -1; side <= 1 && reach * painting->view->zoom > SMALLEST_RING; side += 2) {
        double aside = side * agent->pose.radius;
        draw_line(painting->cr, painting->view, point_in_frame(agent->pose.at, direction, 0, aside),
                  point_in_frame(agent->pose.at, direction, reach, aside),
                  mark_stroke(MARK_FEELER, agent->color, 0.45 * guide->alpha));
    }
    paint_aim(guide, MARK_BLOCK, agent->pose.at);
}

static void paint_neighborhood(const Guide *guide)
{
    paint_ring(guide, MARK_NEIGHBORHOOD, "radius", guide->agent->pose.at, guide->behavior->radius);
}

static void paint_center(const Guide *guide)
{
    Guide lagging = *guide;
    lagging.contribution.aim = point_add(guide->contribution.aim, guide->agent->lag);
    paint_aim(&lagging, MARK_CENTER, guide->agent->pose.at);
    paint_neighborhood(guide);
}

static void paint_path_point(const Guide *guide)
{
    if (guide->contribution.share > 0)
        paint_aim(guide, MARK_PATH_POINT, guide->agent->pose.at);
}

static void paint_slot(const Guide *guide)
{
    paint_aim(guide, MARK_SLOT, guide->contribution.target);
}

static void paint_midpoint(const Guide *guide)
{
    const Contribution *contribution = &guide->contribution;
    paint_aim(guide, MARK_MIDPOINT, contribution->target);
    if (contribution->has_aim)
        paint_link(guide, shown_target(guide, 1, contribution->other).at, contribution->aim);
}

static void paint_hiding_place(const Guide *guide)
{
    paint_aim(guide, MARK_HIDING_PLACE, guide->contribution.target);
}

static void paint_range(const Guide *guide)
{
    if (guide->contribution.has_target)
        paint_ring(guide, MARK_RANGE, "distance", guide->contribution.target,
                   guide->behavior->distance);
}

// The lane that it will sweep in the next second.
static void paint_dash(const Guide *guide)
{
    const ShownAgent *agent = guide->agent;
    Stroke stroke = mark_stroke(MARK_DASH, agent->color, 0.25 * guide->alpha);
    stroke.width = fmin(2 * glyph_radius(guide->painting->view, agent->pose.radius), 96);
    draw_line(guide->painting->cr, guide->painting->view, agent->pose.at,
              point_add(agent->pose.at, guide->contribution.desired), stroke);
}

static const struct {
    void (*paint)(const Guide *guide);
    Mark mark;
    Marks more_marks;
    bool needs_choice; // What surrounds an agent would bury the picture if every agent had it.
} DRAWINGS[N_DRAWINGS] = {
    [DRAWING_PREDICTION] = {paint_prediction, MARK_PREDICTION},
    [DRAWING_WANDER] = {paint_wander, MARK_WANDER, 0, true},
    [DRAWING_PATH_POINT] = {paint_path_point, MARK_PATH_POINT, 0, true},
    [DRAWING_NEIGHBORHOOD] = {paint_neighborhood, MARK_NEIGHBORHOOD, 0, true},
    [DRAWING_CENTER] = {paint_center, MARK_CENTER, MARK_BIT(MARK_NEIGHBORHOOD), true},
    [DRAWING_FEELERS] = {paint_feelers, MARK_FEELER, MARK_BIT(MARK_BLOCK), true},
    [DRAWING_SLOT] = {paint_slot, MARK_SLOT},
    [DRAWING_MIDPOINT] = {paint_midpoint, MARK_MIDPOINT},
    [DRAWING_HIDING_PLACE] = {paint_hiding_place, MARK_HIDING_PLACE},
    [DRAWING_RANGE] = {paint_range, MARK_RANGE},
    [DRAWING_DASH] = {paint_dash, MARK_DASH},
};

static bool has_drawing(Drawing drawing, bool is_chosen)
{
    return DRAWINGS[drawing].paint && (is_chosen || !DRAWINGS[drawing].needs_choice);
}

static double slowing_radius(const Behavior *behavior)
{
    return behavior_has_role(behavior, ROLE_CHASES) ? behavior->slowing_radius : 0;
}

// They belong to the target, and so are the same for a whole crowd.
static void paint_target_rings(const Guide *guide)
{
    const Behavior *behavior = guide->behavior;
    const Contribution *contribution = &guide->contribution;
    bool predicts = behavior_has_role(behavior, ROLE_PREDICTS);
    Point goal = predicts ? contribution->aim : contribution->target;
    if (!predicts || !guide->agent->detail->represents_crowd)
        paint_ring(guide, MARK_SLOWING, "slowing_radius", goal, slowing_radius(behavior));
    paint_ring(guide, MARK_STOP, "stop_radius", goal, behavior->stop_radius);
    paint_ring(guide, MARK_PANIC, "panic_radius", contribution->target, behavior->panic_radius);
}

static void paint_guide(Guide *guide)
{
    const ShownAgent *agent = guide->agent;
    Drawing drawing = behavior_info(guide->behavior->type)->drawing;
    follow_target(guide);
    if (guide->contribution.has_target &&
        (!guide->contribution.is_unseen || guide->contribution.search_seconds > 0))
        paint_target_rings(guide);
    if (agent->detail->represents_crowd)
        return;
    if (is_chosen(guide))
        paint_ring(guide, MARK_SIGHT, "sight_radius", agent->pose.at,
                   guide->behavior->sight_radius);
    if (agent->detail->has_home && is_chosen(guide))
        paint_ring(guide, MARK_ROAM, "roam_radius", agent->detail->home,
                   guide->behavior->roam_radius);
    if (guide->contribution.search_seconds > 0 && mark_is_on(guide->painting, MARK_LAST_SEEN)) {
        draw_pin(guide->painting->cr, guide->painting->view, guide->contribution.target, PIN_EYE,
                 agent->color, guide->alpha);
        keep_labels_off(guide->painting, guide->contribution.target, 8);
    }
    if (has_drawing(drawing, is_chosen(guide)) &&
        mark_is_on(guide->painting, DRAWINGS[drawing].mark))
        DRAWINGS[drawing].paint(guide);
}

void paint_sights(Painting *painting)
{
    for (int i = 0; i < painting->n_agents && mark_is_on(painting, MARK_SIGHT); i++) {
        const ShownAgent *agent = &painting->agents[i];
        bool is_chosen = same_agent(agent->id, painting->frame->chosen);
        bool is_cone = agent->preset->body.view_angle < 360;
        // Many full circles would bury the picture, but cones say where it is safe.
        if (!agent->detail->sight ||
            !(is_chosen || is_cone || painting->frame->groups[agent->id.group].agents.count == 1))
            continue;
        g_autoptr(GArray) outline = g_array_copy(agent->detail->sight);
        if (is_cone)
            g_array_append_val(g_array_prepend_val(outline, agent->pose.at), agent->pose.at);
        const Point *points = (const Point *)outline->data;
        if (is_chosen || is_cone)
            draw_polygon(painting->cr, painting->view, points, (int)outline->len, agent->color,
                         is_chosen && is_cone ? 0.11 : 0.06);
        draw_polyline(painting->cr, painting->view, points, (int)outline->len,
                      mark_stroke(MARK_SIGHT, agent->color, is_chosen ? 0.7 : 0.7 * QUIET_ALPHA));
    }
}

static void paint_home_and_route(Painting *painting, const ShownAgent *agent)
{
    const AgentDetail *detail = agent->detail;
    if (detail->has_home && agent->is_of_chosen_group && mark_is_on(painting, MARK_HOME))
        draw_pin(painting->cr, painting->view, detail->home, PIN_HOUSE, agent->color, 0.9);
    if (detail->route && mark_is_on(painting, MARK_ROUTE))
        draw_polyline(painting->cr, painting->view, (const Point *)detail->route->data,
                      (int)detail->route->len, mark_stroke(MARK_ROUTE, agent->color, 0.7));
}

void paint_guides(Painting *painting)
{
    for (int i = 0; i < painting->n_agents; i++) {
        const ShownAgent *agent = &painting->agents[i];
        paint_home_and_route(painting, agent);
        for (int b = 0; b < agent->preset->n_behaviors; b++) {
            Guide guide = {painting,
                           agent,
                           b,
                           &agent->preset->behaviors[b],
                           agent->detail->contributions[b],
                           .alpha = agent->is_of_chosen_group ? 1 : QUIET_ALPHA};
            if (behavior_acts_in(guide.behavior, frame_state(painting->frame, agent->id)))
                paint_guide(&guide);
        }
    }
}

Marks behavior_marks(const Painting *painting, const Behavior *behavior, bool is_of_chosen_group)
{
    Drawing drawing = behavior_info(behavior->type)->drawing;
    Marks marks = 0;
    if (has_drawing(drawing, is_of_chosen_group))
        marks = MARK_BIT(DRAWINGS[drawing].mark) | DRAWINGS[drawing].more_marks;
    marks |= slowing_radius(behavior) > 0 ? MARK_BIT(MARK_SLOWING) : 0;
    marks |=
        behavior->stop_radius * painting->view->zoom >= SMALLEST_RING ? MARK_BIT(MARK_STOP) : 0;
    marks |= behavior->panic_radius > 0 ? MARK_BIT(MARK_PANIC) : 0;
    marks |= behavior->sight_radius > 0 && behavior->search_time > 0 ? MARK_BIT(MARK_LAST_SEEN) : 0;
    if (is_of_chosen_group) {
        marks |= behavior->roam_radius > 0 ? MARK_BIT(MARK_ROAM) | MARK_BIT(MARK_HOME) : 0;
        marks |= behavior->target.kind == TARGET_HOME ? MARK_BIT(MARK_HOME) : 0;
        marks |= behavior->route && painting->scene->n_obstacles > 0 ? MARK_BIT(MARK_ROUTE) : 0;
    }
    if (behavior->target.kind == TARGET_POINT || behavior->other.kind == TARGET_POINT)
        marks |= MARK_BIT(MARK_TARGET);
    return behavior->enabled ? marks : 0;
}

static void paint_target_point(Painting *painting, int group, const Target *target)
{
    Color color = group_color(group, painting->view->dark);
    if (target->kind == TARGET_POINT &&
        draw_pin(painting->cr, painting->view, target->point, PIN_TARGET, color, 1))
        keep_labels_off(painting, target->point, 10);
}

// The chosen group's come last, and so lie on top.
void paint_target_points(Painting *painting)
{
    int n_groups = painting->scene->n_groups;
    for (int i = 1; i <= n_groups; i++) {
        int group = (painting->frame->chosen.group + i) % n_groups;
        const Preset *preset = &painting->scene->groups[group].preset;
        for (int b = 0; b < preset->n_behaviors; b++) {
            if (preset->behaviors[b].enabled) {
                paint_target_point(painting, group, &preset->behaviors[b].target);
                paint_target_point(painting, group, &preset->behaviors[b].other);
            }
        }
    }
}
