// Each behavior's own drawing: the places and distances that it steers by.
#include "draw/frame.h"

enum { MOST_SEARCHED = 20000 }; // Agents.

static const double SMALLEST_RING = 4; // Pixels in radius.

// One behavior of one actor, with its places moved to where the picture shows things.
typedef struct {
    Frame *frame;
    const Actor *actor;
    int index;
    const Behavior *behavior;
    Contribution contribution;
    Pose target; // With the radius and heading of a target that is an agent.
    double alpha;
} Guide;

// An agent that reacts late has only sought the nearest as things were. To seek it as they are
// takes a search for its whole group.
static bool is_quickly_found(const Guide *guide, int target_group)
{
    const Group *groups = guide->frame->scene->groups;
    int targets = groups[target_group].count;
    return guide->actor->preset->body.reaction_time == 0 || targets <= 1 ||
           targets + groups[guide->actor->id.group].count <= MOST_SEARCHED;
}

// Moves a place that belongs to a target back along that target's last step.
static Pose shown_target(const Guide *guide, const Target *target, Point seen)
{
    const Shot *shot = guide->frame->shot;
    AgentId id = {-1, -1};
    if (target->kind == TARGET_GROUP)
        id.group = scene_find_group(guide->frame->scene, target->group);
    if (id.group >= 0 && is_quickly_found(guide, id.group))
        world_find_nearest(shot->world, guide->actor->id.group, guide->actor->id.agent, 1, id.group,
                           &id.agent);
    if (id.agent < 0)
        return (Pose){seen};
    const Agents *agents = world_agents(shot->world, id.group);
    Pose pose = shot_pose(shot, id);
    pose.at =
        point_add(pose.at, point_sub(seen, (Point){agents->x[id.agent], agents->y[id.agent]}));
    return pose;
}

static void follow_target(Guide *guide)
{
    Contribution *contribution = &guide->contribution;
    if (!contribution->has_target || behavior_watches_neighbors(guide->behavior))
        return;
    guide->target = shown_target(guide, &guide->behavior->target, contribution->target);
    contribution->aim =
        point_add(contribution->aim, point_sub(guide->target.at, contribution->target));
    contribution->target = guide->target.at;
}

static bool ring_is_drawn(const Frame *frame, Point center, double radius)
{
    for (guint i = 0; i < frame->rings->len; i++) {
        const Ring *ring = &g_array_index(frame->rings, Ring, i);
        if (ring->radius == radius && point_distance(ring->center, center) * frame->view->zoom < 1)
            return true;
    }
    return false;
}

static void paint_ring(const Guide *guide, Mark mark, const char *key, Point center, double radius)
{
    Frame *frame = guide->frame;
    const Actor *actor = guide->actor;
    if (!mark_is_on(frame, mark) || radius * frame->view->zoom < SMALLEST_RING ||
        ring_is_drawn(frame, center, radius))
        return;
    if (!draw_ring(frame->cr, frame->view, center, radius,
                   mark_stroke(mark, actor->color, 0.8 * guide->alpha)))
        return;
    if (same_agent(actor->id, frame->shot->chosen) || mark == MARK_SLOWING)
        draw_disc(frame->cr, frame->view, center, radius, actor->color, 0.05 * guide->alpha);
    mark_seen(frame, mark, actor->color);
    Ring ring = {actor->id.group, guide->index, key, center, radius};
    g_array_append_val(frame->rings, ring);
}

static void paint_link(const Guide *guide, Point from, Point to)
{
    draw_line(guide->frame->cr, guide->frame->view, from, to,
              (Stroke){guide->actor->color, 0.8 * guide->alpha, 1.5, DASH_DOTS});
}

// Marks the behavior's aim, and joins it to a place.
static void paint_aim(const Guide *guide, Mark mark, Point from)
{
    Frame *frame = guide->frame;
    if (!guide->contribution.has_aim || !mark_is_on(frame, mark))
        return;
    Color color = guide->actor->color;
    paint_link(guide, from, guide->contribution.aim);
    if (draw_pin(frame->cr, frame->view, guide->contribution.aim, mark_pin(mark), color,
                 guide->alpha))
        mark_seen(frame, mark, color);
}

static void paint_prediction(const Guide *guide)
{
    Frame *frame = guide->frame;
    Pose ghost = guide->target;
    ghost.at = guide->contribution.aim;
    if (!guide->contribution.has_aim || !mark_is_on(frame, MARK_PREDICTION) ||
        point_distance(ghost.at, guide->target.at) * frame->view->zoom < 2)
        return;
    paint_link(guide, guide->target.at, ghost.at);
    if (draw_ghost(frame->cr, frame->view, ghost, guide->actor->color, guide->alpha)) {
        mark_seen(frame, MARK_PREDICTION, guide->actor->color);
        frame_keep_clear(frame, ghost.at, glyph_radius(frame->view, 0));
    }
}

// The classic picture of wander: a circle ahead, with a point on its rim for the course.
static void paint_wander(const Guide *guide)
{
    Frame *frame = guide->frame;
    const Actor *actor = guide->actor;
    if (!mark_is_on(frame, MARK_WANDER))
        return;
    double radius = 1.1 * glyph_radius(frame->view, 0) / frame->view->zoom + actor->pose.radius / 2;
    double ahead = glyph_radius(frame->view, actor->pose.radius) / frame->view->zoom + 2 * radius;
    Point center = point_along(actor->pose.at, point_unit(actor->pose.facing), ahead);
    Point course = point_along(center, point_unit(guide->contribution.desired), radius);
    if (draw_ring(frame->cr, frame->view, center, radius,
                  mark_stroke(MARK_WANDER, actor->color, 0.7 * guide->alpha)))
        mark_seen(frame, MARK_WANDER, actor->color);
    draw_pin(frame->cr, frame->view, course, PIN_DOT, actor->color, guide->alpha);
}

// The lane that the body sweeps within its look-ahead, and what it would run into.
static void paint_feelers(const Guide *guide)
{
    Frame *frame = guide->frame;
    const Actor *actor = guide->actor;
    if (!mark_is_on(frame, MARK_FEELER))
        return;
    Point direction = point_unit(actor->velocity);
    double reach = point_length(actor->velocity) * guide->behavior->look_ahead;
    for (int side = -1; side <= 1 && reach * frame->view->zoom > SMALLEST_RING; side += 2) {
        double aside = side * actor->pose.radius;
        if (draw_line(frame->cr, frame->view, point_in_frame(actor->pose.at, direction, 0, aside),
                      point_in_frame(actor->pose.at, direction, reach, aside),
                      mark_stroke(MARK_FEELER, actor->color, 0.45 * guide->alpha)))
            mark_seen(frame, MARK_FEELER, actor->color);
    }
    paint_aim(guide, MARK_BLOCK, actor->pose.at);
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
    Point at = guide->actor->pose.at;
    switch (guide->behavior->type) {
    case BEHAVIOR_WANDER:
        paint_wander(guide);
        break;
    case BEHAVIOR_COHESION:
        guide->contribution.aim = point_add(guide->contribution.aim, guide->actor->lag);
        paint_aim(guide, MARK_CENTER, at);
        G_GNUC_FALLTHROUGH;
    case BEHAVIOR_SEPARATION:
    case BEHAVIOR_ALIGNMENT:
        if (same_agent(guide->actor->id, guide->frame->shot->chosen))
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
    Point at = guide->actor->pose.at;
    paint_ring(guide, MARK_SIGHT, "sight_radius", at, behavior->sight_radius);
    switch (behavior->type) {
    case BEHAVIOR_PURSUIT:
    case BEHAVIOR_EVADE:
        if (contribution->urgency > 0 || guide->actor->is_stressed)
            paint_prediction(guide);
        if (contribution->has_aim)
            paint_ring(guide, MARK_SLOWING, "slowing_radius", contribution->aim,
                       behavior->slowing_radius);
        break;
    case BEHAVIOR_FOLLOW_PATH:
        if (contribution->share > 0 && guide->actor->is_stressed)
            paint_aim(guide, MARK_PATH_POINT, at);
        break;
    case BEHAVIOR_OFFSET_PURSUIT:
        paint_aim(guide, MARK_SLOT, contribution->target);
        break;
    case BEHAVIOR_INTERPOSE:
        paint_aim(guide, MARK_MIDPOINT, contribution->target);
        if (contribution->has_aim && mark_is_on(guide->frame, MARK_MIDPOINT))
            paint_link(guide, shown_target(guide, &behavior->other, contribution->other).at,
                       contribution->aim);
        break;
    case BEHAVIOR_HIDE:
        paint_aim(guide, MARK_HIDING_PLACE, contribution->target);
        break;
    default:
        break;
    }
}

void paint_guides(Frame *frame)
{
    for (const Actor *actor = frame->actors; actor < frame->actors + frame->n_actors; actor++) {
        for (int b = 0; b < actor->preset->n_behaviors; b++) {
            Guide guide = {frame, actor, b, &actor->preset->behaviors[b], actor->contributions[b]};
            if (!guide.behavior->enabled)
                continue;
            guide.alpha = actor->is_stressed ? 1 : 0.55;
            follow_target(&guide);
            paint_target_rings(&guide);
            if (!actor->is_stand_in)
                paint_aims(&guide);
            if (actor->is_stressed)
                paint_senses(&guide);
        }
    }
}

static void paint_target_point(Frame *frame, int group, const Target *target)
{
    Color color = group_color(group, frame->view->dark);
    if (target->kind == TARGET_POINT &&
        draw_pin(frame->cr, frame->view, target->point, PIN_TARGET, color, 1)) {
        mark_seen(frame, MARK_TARGET, color);
        frame_keep_clear(frame, target->point, 10);
    }
}

// The chosen group's come last, and so lie on top.
void paint_target_points(Frame *frame)
{
    int n_groups = frame->scene->n_groups;
    for (int i = 1; i <= n_groups; i++) {
        int group = (frame->shot->chosen.group + i) % n_groups;
        const Preset *preset = &frame->scene->groups[group].preset;
        for (int b = 0; b < preset->n_behaviors; b++) {
            if (preset->behaviors[b].enabled) {
                paint_target_point(frame, group, &preset->behaviors[b].target);
                paint_target_point(frame, group, &preset->behaviors[b].other);
            }
        }
    }
}
