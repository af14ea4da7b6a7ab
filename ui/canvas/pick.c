#include "canvas/pick.h"

#include "draw/obstacles.h"

// Pixels.
static const double KNOB_REACH = 9;
static const double LINE_REACH = 5;
static const double TARGET_REACH = 13;
static const double BODY_MARGIN = 5;
static const double SMALLEST_IN_CROWD = 3;
static const double MOST_LAG = 20;

static const double HAND_LAG = 0.15; // Seconds by which a press trails a moving agent.

enum { LARGEST_SPARSE_GROUP = 500 };

typedef enum {
    RANK_NONE,
    RANK_AREA,
    RANK_RING,
    RANK_LINE,
    RANK_LEG,
    RANK_BODY,
    RANK_TARGETED,
    RANK_TARGETED_BY_CHOSEN,
    RANK_KNOB,
} PickOrder;

typedef struct {
    const ShownFrame *shown;
    const Scene *scene;
    const View *view;
    Point pointer; // In the world.
    Item best;
    PickOrder rank;
    double distance;
} Picking;

// Offers an item that is hit within `reach` pixels of its `at`. The first wins a tie.
static void offer(Picking *picking, Item item, PickOrder rank, double reach)
{
    double distance = point_distance(item.at, picking->pointer) * picking->view->zoom;
    if (distance <= reach &&
        (rank > picking->rank || (rank == picking->rank && distance < picking->distance))) {
        picking->best = item;
        picking->rank = rank;
        picking->distance = distance;
    }
}

static bool targets_group(const Preset *preset, const char *name)
{
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled && !behavior_watches_neighbors(b) &&
            ((b->target.kind == TARGET_GROUP && b->target.group == name) ||
             (b->other.kind == TARGET_GROUP && b->other.group == name)))
            return true;
    return false;
}

static PickOrder group_rank(const Picking *picking, int group)
{
    const Scene *scene = picking->scene;
    PickOrder rank = RANK_BODY;
    for (int other = 0; other < scene->n_groups; other++) {
        if (other == group ||
            !targets_group(&scene->groups[other].preset, scene->groups[group].name))
            continue;
        if (other == picking->shown->frame->chosen.group)
            return RANK_TARGETED_BY_CHOSEN;
        rank = RANK_TARGETED;
    }
    return rank;
}

static Item agent_item(const ShownFrame *shown, AgentId id)
{
    return (Item){ITEM_AGENT, id.group, id.agent, .at = shown_pose(shown, id).at};
}

static double agent_reach(const Picking *picking, int group)
{
    return glyph_radius(picking->view, picking->scene->groups[group].preset.body.radius) +
           BODY_MARGIN;
}

static void offer_agents(Picking *picking, int group, bool dots)
{
    const Agents *agents = &picking->shown->frame->groups[group].agents;
    const Body *body = &picking->scene->groups[group].preset.body;
    double zoom = picking->view->zoom;
    double reach = agent_reach(picking, group);
    PickOrder rank = group_rank(picking, group);
    AgentId chosen = picking->shown->frame->chosen;
    if (chosen.group == group && chosen.agent < agents->count)
        offer(picking, agent_item(picking->shown, chosen), rank, reach);
    if (agents->count > LARGEST_SPARSE_GROUP && !dots) {
        reach = body->radius * zoom;
        if (reach < SMALLEST_IN_CROWD)
            return;
    }
    double most_lag = agents->count <= LARGEST_DETAILED_GROUP ? MOST_LAG : 0;
    double near = (reach + most_lag) / zoom + body->max_speed / picking->scene->rate;
    for (int i = 0; i < agents->count; i++)
        if (fabs(agents->x[i] - picking->pointer.x) <= near &&
            fabs(agents->y[i] - picking->pointer.y) <= near)
            offer(picking, agent_item(picking->shown, (AgentId){group, i}), rank,
                  reach + fmin(HAND_LAG * hypotf(agents->vx[i], agents->vy[i]) * zoom, most_lag));
}

// A take may have moved the points, in the world.
static void offer_targets(Picking *picking, int group)
{
    const Scene *shown = picking->shown ? picking->shown->frame->scene : picking->scene;
    const Preset *preset = &shown->groups[group].preset;
    for (int i = 0; i < 2 * preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i / 2];
        const Target *target = i % 2 ? &behavior->other : &behavior->target;
        if (behavior->enabled && target->kind == TARGET_POINT)
            offer(picking,
                  (Item){ITEM_TARGET, group, i / 2, i % 2 ? "other" : "target", target->point},
                  RANK_KNOB, TARGET_REACH);
    }
}

static Point on_circle(Point center, double radius, Point toward)
{
    return point_along(center, point_unit(point_sub(toward, center)), radius);
}

static void offer_rings(Picking *picking, const Painter *painter)
{
    int count = 0;
    const Ring *rings = painter_rings(painter, &count);
    for (int i = 0; i < count; i++) {
        Item item = {ITEM_RING,
                     rings[i].group,
                     rings[i].behavior,
                     rings[i].key,
                     on_circle(rings[i].center, rings[i].radius, picking->pointer),
                     rings[i].center};
        offer(picking, item, RANK_RING, LINE_REACH);
    }
}

static void offer_starts(Picking *picking, int group)
{
    const Group *owner = &picking->scene->groups[group];
    if (!owner->at || owner->count == 0)
        return;
    double reach = glyph_radius(picking->view, owner->preset.body.radius) + 2;
    for (int i = 0; i < owner->count; i++)
        offer(picking, (Item){ITEM_START, group, i, .at = owner->at->points[i]}, RANK_BODY, reach);
    Point knob = velocity_knob(picking->scene, picking->view, group, 0);
    offer(picking, (Item){ITEM_VELOCITY, group, 0, .at = knob}, RANK_KNOB, KNOB_REACH - 2);
}

static void offer_obstacle(Picking *picking, int index)
{
    const Obstacle *obstacle = &picking->scene->obstacles[index];
    const ObstacleDrawing *drawing = obstacle_drawing(obstacle);
    Point pointer = picking->pointer;
    double zoom = picking->view->zoom;
    if (!box_contains(obstacle_box(obstacle, KNOB_REACH / zoom), pointer))
        return;
    if (obstacle_distance(obstacle, pointer) * zoom <= LINE_REACH)
        offer(picking, (Item){ITEM_OBSTACLE, index, .at = pointer},
              drawing->fill ? RANK_AREA : RANK_LINE, 0);
    if (!obstacle_has_knobs(picking->view, obstacle))
        return;
    int count = 0;
    const Point *points = obstacle_points(obstacle, &count);
    if (drawing->has_rim)
        offer(picking,
              (Item){ITEM_RIM, index, 0, NULL, on_circle(*points, obstacle->radius, pointer),
                     *points},
              RANK_LINE, LINE_REACH);
    for (int i = 0; i < count && drawing->has_corners; i++) {
        Segment edge = {points[i], points[(i + 1) % count]};
        offer(picking, (Item){ITEM_CORNER, index, i, .at = points[i]}, RANK_BODY, KNOB_REACH);
        if (drawing->is_closed && leg_has_knob(picking->view, edge))
            offer(picking, (Item){ITEM_EDGE, index, i, .at = segment_middle(edge)}, RANK_LEG,
                  LINE_REACH + 1);
    }
}

static void offer_path(Picking *picking, int index)
{
    const Path *path = &picking->scene->paths[index];
    const Point *points = path->points->points;
    for (int i = 0; i < path->points->count; i++)
        offer(picking, (Item){ITEM_WAYPOINT, index, i, .at = points[i]}, RANK_BODY, KNOB_REACH);
    for (int i = 0; i < path_legs(path); i++) {
        Segment leg = path_leg(path, i);
        offer(picking,
              (Item){ITEM_PATH, index, .at = segment_nearest(leg.from, leg.to, picking->pointer)},
              RANK_LINE, LINE_REACH);
        if (leg_has_knob(picking->view, leg))
            offer(picking, (Item){ITEM_LEG, index, i, .at = segment_middle(leg)}, RANK_LEG,
                  KNOB_REACH);
    }
}

Item pick(const PickContext *context, int chosen_group, Point pixel, PickFlags flags)
{
    const Scene *scene = context->scene;
    bool is_current = context->shown.frame && frame_matches(context->shown.frame, scene);
    Picking picking = {is_current ? &context->shown : NULL, scene, context->view,
                       view_to_world(context->view, pixel)};
    for (int i = 0; i < scene->n_groups; i++) {
        int group = (MAX(chosen_group, 0) + i) % scene->n_groups;
        if (flags & PICK_TARGETS)
            offer_targets(&picking, group);
        if ((flags & PICK_AGENTS) && is_current)
            offer_agents(&picking, group, flags & PICK_DOTS);
        if (flags & PICK_STARTS)
            offer_starts(&picking, group);
    }
    if (flags & PICK_RINGS)
        offer_rings(&picking, context->painter);
    // The latest lies on top.
    for (int i = scene->n_obstacles - 1; i >= 0 && (flags & PICK_LEVEL); i--)
        offer_obstacle(&picking, i);
    for (int i = 0; i < scene->n_paths && (flags & PICK_LEVEL); i++)
        offer_path(&picking, i);
    return picking.best;
}

Item pick_target_of_chosen(const ShownFrame *shown)
{
    const Scene *scene = shown->frame->scene;
    AgentId chosen = shown->frame->chosen;
    if (chosen.group < 0 || scene->groups[chosen.group].count == 0)
        return (Item){0};
    const Preset *preset = &scene->groups[chosen.group].preset;
    for (int b = 0; b < preset->n_behaviors; b++) {
        const Behavior *behavior = &preset->behaviors[b];
        if (!behavior->enabled || behavior_watches_neighbors(behavior))
            continue;
        if (behavior->target.kind == TARGET_POINT)
            return (Item){ITEM_TARGET, chosen.group, b, "target", behavior->target.point};
        AgentId target = shown->frame->details[0].targets[b][0];
        if (target.group >= 0)
            return agent_item(shown, target);
    }
    return agent_item(shown, chosen);
}

Item pick_start_of_chosen(const ShownFrame *shown)
{
    AgentId chosen = shown->frame->chosen;
    const PointList *starts =
        chosen.group < 0 ? NULL : shown->frame->scene->groups[chosen.group].at;
    if (!starts || starts->count == 0)
        return (Item){0};
    return (Item){ITEM_START, chosen.group, chosen.agent, .at = starts->points[chosen.agent]};
}
