// Each behavior's own drawing: the places and distances that it steers by.
#include "draw/painting.h"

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
    const Agents *agents = &guide->painting->frame->groups[id.group];
    Pose pose = shown_pose(guide->painting->shown, id);
    pose.at =
        point_add(pose.at, point_sub(seen, (Point){agents->x[id.agent], agents->y[id.agent]}));
    return pose;
}

static void follow_target(Guide *guide)
{
    Contribution *contribution = &guide->contribution;
    if (!contribution->has_target || behavior_watches_neighbors(guide->behavior))
        return;
    guide->target = shown_target(guide, 0, contribution->target);
    contribution->aim =
        point_add(contribution->aim, point_sub(guide->target.at, contribution->target));
    contribution->target = guide->target.at;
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
        ring_is_drawn(painting, center, radius))
        return;
    if (!draw_ring(painting->cr, painting->view, center, radius,
                   mark_stroke(mark, agent->color, 0.8 * guide->alpha)))
        return;
    if (same_agent(agent->id, painting->frame->chosen) || mark == MARK_SLOWING)
        draw_disc(painting->cr, painting->view, center, radius, agent->color, 0.05 * guide->alpha);
    mark_seen(painting, mark, agent->color);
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
    Color color = guide->agent->color;
    paint_link(guide, from, guide->contribution.aim);
    if (draw_pin(painting->cr, painting->view, guide->contribution.aim, mark_pin(mark), color,
                 guide->alpha))
        mark_seen(painting, mark, color);
}

static void paint_prediction(const Guide *guide)
{
    Painting *painting = guide->painting;
    Pose ghost = guide->target;
    ghost.at = guide->contribution.aim;
    if (!guide->contribution.has_aim || !mark_is_on(painting, MARK_PREDICTION) ||
        point_distance(ghost.at, guide->target.at) * painting->view->zoom < 2)
        return;
    paint_link(guide, guide->target.at, ghost.at);
    if (draw_ghost(painting->cr, painting->view, ghost, guide->agent->color, guide->alpha)) {
        mark_seen(painting, MARK_PREDICTION, guide->agent->color);
        keep_labels_off(painting, ghost.at, glyph_radius(painting->view, 0));
    }
}

// The classic picture of wander: a circle ahead, with a point on its rim for the course.
static void paint_wander(const Guide *guide)
{
    Painting *painting = guide->painting;
    const ShownAgent *agent = guide->agent;
    if (!mark_is_on(painting, MARK_WANDER))
        return;
    double radius =
        1.1 * glyph_radius(painting->view, 0) / painting->view->zoom + agent->pose.radius / 2;
    double ahead =
        glyph_radius(painting->view, agent->pose.radius) / painting->view->zoom + 2 * radius;
    Point center = point_along(agent->pose.at, point_unit(agent->pose.facing), ahead);
    Point course = point_along(center, point_unit(guide->contribution.desired), radius);
    if (draw_ring(painting->cr, painting->view, center, radius,
                  mark_stroke(MARK_WANDER, agent->color, 0.7 * guide->alpha)))
        mark_seen(painting, MARK_WANDER, agent->color);
    draw_pin(painting->cr, painting->view, course, PIN_DOT, agent->color, guide->alpha);
}

// The lane that the body sweeps within its look-ahead, and what it would run into.
static void paint_feelers(const Guide *guide)
{
    Painting *painting = guide->painting;
    const ShownAgent *agent = guide->agent;
    if (!mark_is_on(painting, MARK_FEELER))
        return;
    Point direction = point_unit(agent->velocity);
    double reach = point_length(agent->velocity) * guide->behavior->look_ahead;
    for (int side = -1; side <= 1 && reach * painting->view->zoom > SMALLEST_RING; side += 2) {
        double aside = side * agent->pose.radius;
        if (draw_line(painting->cr, painting->view,
                      point_in_frame(agent->pose.at, direction, 0, aside),
                      point_in_frame(agent->pose.at, direction, reach, aside),
                      mark_stroke(MARK_FEELER, agent->color, 0.45 * guide->alpha)))
            mark_seen(painting, MARK_FEELER, agent->color);
    }
    paint_aim(guide, MARK_BLOCK, agent->pose.at);
}

// What belongs to the target, and so is the same for a whole crowd.
static void paint_target_rings(const Guide *guide)
{
    const Behavior *behavior = guide->behavior;
    const Contribution *contribution = &guide->contribution;
    if (!contribution->has_target)
        return;
    if (behavior->type == BEHAVIOR_ARRIVAL) {
        paint_ring(guide, MARK_SLOWING, "slowing_radius", contribution->target,
                   behavior->slowing_radius);
        paint_ring(guide, MARK_STOP, "stop_radius", contribution->target, behavior->stop_radius);
    }
    if (behavior->type == BEHAVIOR_FLEE || behavior->type == BEHAVIOR_EVADE)
        paint_ring(guide, MARK_PANIC, "panic_radius", contribution->target, behavior->panic_radius);
}

// What surrounds the agent would bury the picture if every agent had it.
static void paint_senses(Guide *guide)
{
    Point at = guide->agent->pose.at;
    switch (guide->behavior->type) {
    case BEHAVIOR_WANDER:
        paint_wander(guide);
        break;
    case BEHAVIOR_COHESION:
        guide->contribution.aim = point_add(guide->contribution.aim, guide->agent->lag);
        paint_aim(guide, MARK_CENTER, at);
        G_GNUC_FALLTHROUGH;
    case BEHAVIOR_SEPARATION:
    case BEHAVIOR_ALIGNMENT:
        if (same_agent(guide->agent->id, guide->painting->frame->chosen))
            paint_ring(guide, MARK_NEIGHBORHOOD, "radius", at, guide->behavior->radius);
        break;
    case BEHAVIOR_AVOID_OBSTACLES:
    case BEHAVIOR_AVOID_AGENTS:
        paint_feelers(guide);
        break;
    default:
        break;
    }
}

static void paint_aims(const Guide *guide)
{
    const Behavior *behavior = guide->behavior;
    const Contribution *contribution = &guide->contribution;
    Point at = guide->agent->pose.at;
    paint_ring(guide, MARK_SIGHT, "sight_radius", at, behavior->sight_radius);
    switch (behavior->type) {
    case BEHAVIOR_PURSUIT:
    case BEHAVIOR_EVADE:
        if (contribution->urgency > 0 || guide->agent->is_of_chosen_group)
            paint_prediction(guide);
        if (contribution->has_aim)
            paint_ring(guide, MARK_SLOWING, "slowing_radius", contribution->aim,
                       behavior->slowing_radius);
        break;
    case BEHAVIOR_FOLLOW_PATH:
        if (contribution->share > 0 && guide->agent->is_of_chosen_group)
            paint_aim(guide, MARK_PATH_POINT, at);
        break;
    case BEHAVIOR_OFFSET_PURSUIT:
        paint_aim(guide, MARK_SLOT, contribution->target);
        break;
    case BEHAVIOR_INTERPOSE:
        paint_aim(guide, MARK_MIDPOINT, contribution->target);
        if (contribution->has_aim && mark_is_on(guide->painting, MARK_MIDPOINT))
            paint_link(guide, shown_target(guide, 1, contribution->other).at, contribution->aim);
        break;
    case BEHAVIOR_HIDE:
        paint_aim(guide, MARK_HIDING_PLACE, contribution->target);
        break;
    default:
        break;
    }
}

void paint_guides(Painting *painting)
{
    for (const ShownAgent *agent = painting->agents; agent < painting->agents + painting->n_agents;
         agent++) {
        for (int b = 0; b < agent->preset->n_behaviors; b++) {
            Guide guide = {painting, agent, b, &agent->preset->behaviors[b],
                           agent->detail->contributions[b]};
            if (!guide.behavior->enabled)
                continue;
            guide.alpha = agent->is_of_chosen_group ? 1 : 0.55;
            follow_target(&guide);
            paint_target_rings(&guide);
            if (!agent->detail->represents_crowd)
                paint_aims(&guide);
            if (agent->is_of_chosen_group)
                paint_senses(&guide);
        }
    }
}

static void paint_target_point(Painting *painting, int group, const Target *target)
{
    Color color = group_color(group, painting->view->dark);
    if (target->kind == TARGET_POINT &&
        draw_pin(painting->cr, painting->view, target->point, PIN_TARGET, color, 1)) {
        mark_seen(painting, MARK_TARGET, color);
        keep_labels_off(painting, target->point, 10);
    }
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
