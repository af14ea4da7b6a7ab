#include "canvas/pick.h"

// Pixels.
static const double KNOB_REACH = 9;
static const double LINE_REACH = 5;
static const double TARGET_REACH = 13;
static const double BODY_MARGIN = 5;
static const double SMALLEST_IN_CROWD = 3;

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
} Rank;

typedef struct {
    const Shot *shot;
    const Scene *scene;
    const View *view;
    Point pointer; // In the world.
    Item best;
    Rank rank;
    double distance;
} Search;

// Offers an item that is hit within `reach` pixels of its `at`. The first wins a tie.
static void offer(Search *search, Item item, Rank rank, double reach)
{
    double distance = point_distance(item.at, search->pointer) * search->view->zoom;
    if (distance <= reach &&
        (rank > search->rank || (rank == search->rank && distance < search->distance))) {
        search->best = item;
        search->rank = rank;
        search->distance = distance;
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

static Rank group_rank(const Search *search, int group)
{
    const Scene *scene = search->scene;
    Rank rank = RANK_BODY;
    for (int other = 0; other < scene->n_groups; other++) {
        if (other == group ||
            !targets_group(&scene->groups[other].preset, scene->groups[group].name))
            continue;
        if (other == search->shot->chosen.group)
            return RANK_TARGETED_BY_CHOSEN;
        rank = RANK_TARGETED;
    }
    return rank;
}

static Item agent_item(const Shot *shot, AgentId id)
{
    return (Item){ITEM_AGENT, id.group, id.agent, .at = shot_pose(shot, id).at};
}

static double agent_reach(const Search *search, int group)
{
    return glyph_radius(search->view, search->scene->groups[group].preset.body.radius) +
           BODY_MARGIN;
}

static void offer_agents(Search *search, int group, bool specks)
{
    const Agents *agents = world_agents(search->shot->world, group);
    const Body *body = &search->scene->groups[group].preset.body;
    double zoom = search->view->zoom;
    double reach = agent_reach(search, group);
    Rank rank = group_rank(search, group);
    AgentId chosen = search->shot->chosen;
    if (chosen.group == group && chosen.agent < agents->count)
        offer(search, agent_item(search->shot, chosen), rank, reach);
    if (agents->count > LARGEST_SPARSE_GROUP && !specks) {
        reach = body->radius * zoom;
        if (reach < SMALLEST_IN_CROWD)
            return;
    }
    double near = reach / zoom + body->max_speed / search->scene->rate;
    for (int i = 0; i < agents->count; i++)
        if (fabs(agents->x[i] - search->pointer.x) <= near &&
            fabs(agents->y[i] - search->pointer.y) <= near)
            offer(search, agent_item(search->shot, (AgentId){group, i}), rank, reach);
}

// A take may have moved the points, in the world.
static void offer_targets(Search *search, int group)
{
    const Scene *shown = search->shot ? world_scene(search->shot->world) : search->scene;
    const Preset *preset = &shown->groups[group].preset;
    for (int i = 0; i < 2 * preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i / 2];
        const Target *target = i % 2 ? &behavior->other : &behavior->target;
        if (behavior->enabled && target->kind == TARGET_POINT)
            offer(search,
                  (Item){ITEM_TARGET, group, i / 2, i % 2 ? "other" : "target", target->point},
                  RANK_KNOB, TARGET_REACH);
    }
}

static Point on_circle(Point center, double radius, Point toward)
{
    return point_along(center, point_unit(point_sub(toward, center)), radius);
}

static void offer_rings(Search *search, const Painter *painter)
{
    int count = 0;
    const Ring *rings = painter_rings(painter, &count);
    for (int i = 0; i < count; i++) {
        Item item = {ITEM_RING,
                     rings[i].group,
                     rings[i].behavior,
                     rings[i].key,
                     on_circle(rings[i].center, rings[i].radius, search->pointer),
                     rings[i].center};
        offer(search, item, RANK_RING, LINE_REACH);
    }
}

static void offer_starts(Search *search, int group)
{
    const Group *owner = &search->scene->groups[group];
    if (!owner->at || owner->count == 0)
        return;
    double reach = glyph_radius(search->view, owner->preset.body.radius) + 2;
    for (int i = 0; i < owner->count; i++)
        offer(search, (Item){ITEM_START, group, i, .at = owner->at->points[i]}, RANK_BODY, reach);
    Point knob = velocity_knob(search->scene, search->view, group, 0);
    offer(search, (Item){ITEM_VELOCITY, group, 0, .at = knob}, RANK_KNOB, KNOB_REACH - 2);
}

static void offer_obstacle(Search *search, int index)
{
    const Obstacle *obstacle = &search->scene->obstacles[index];
    Point center = obstacle->from;
    if (obstacle->kind == OBSTACLE_CIRCLE) {
        if (circle_has_knob(search->view, obstacle))
            offer(search,
                  (Item){ITEM_RIM, index, 0, NULL,
                         on_circle(center, obstacle->radius, search->pointer), center},
                  RANK_LINE, LINE_REACH);
        offer(search, (Item){ITEM_OBSTACLE, index, .at = center}, RANK_AREA,
              obstacle->radius * search->view->zoom + LINE_REACH);
        return;
    }
    Point nearest = segment_nearest(obstacle->from, obstacle->to, search->pointer);
    offer(search, (Item){ITEM_OBSTACLE, index, .at = nearest}, RANK_LINE, LINE_REACH + 1);
    offer(search, (Item){ITEM_WALL_END, index, 0, .at = obstacle->from}, RANK_BODY, KNOB_REACH);
    offer(search, (Item){ITEM_WALL_END, index, 1, .at = obstacle->to}, RANK_BODY, KNOB_REACH);
}

static void offer_path(Search *search, int index)
{
    const Path *path = &search->scene->paths[index];
    const Point *points = path->points->points;
    for (int i = 0; i < path->points->count; i++)
        offer(search, (Item){ITEM_WAYPOINT, index, i, .at = points[i]}, RANK_BODY, KNOB_REACH);
    for (int i = 0; i < path_legs(path); i++) {
        Segment leg = path_leg(path, i);
        offer(search,
              (Item){ITEM_PATH, index, .at = segment_nearest(leg.from, leg.to, search->pointer)},
              RANK_LINE, LINE_REACH);
        if (leg_has_knob(search->view, leg))
            offer(search, (Item){ITEM_LEG, index, i, .at = segment_middle(leg)}, RANK_LEG,
                  KNOB_REACH);
    }
}

static void offer_hovered_agent(Search *search, Item item)
{
    if (item.kind == ITEM_AGENT)
        offer(search, item, RANK_BODY, agent_reach(search, item.index));
}

Item pick(const Scenery *scenery, int chosen_group, Point pixel, PickFlags flags)
{
    const Scene *scene = scenery->scene;
    Search search = {scenery->shot, scene, scenery->view, view_to_world(scenery->view, pixel)};
    for (int i = 0; i < scene->n_groups; i++) {
        int group = (MAX(chosen_group, 0) + i) % scene->n_groups;
        if (flags & PICK_TARGETS)
            offer_targets(&search, group);
        if ((flags & PICK_AGENTS) && scenery->shot)
            offer_agents(&search, group, flags & PICK_SPECKS);
        if (flags & PICK_LAYOUT)
            offer_starts(&search, group);
    }
    if ((flags & PICK_AGENTS) && !scenery->shot)
        offer_hovered_agent(&search, scenery->hovered);
    if (flags & PICK_RINGS)
        offer_rings(&search, scenery->painter);
    for (int i = 0; i < scene->n_obstacles && (flags & PICK_LAYOUT); i++)
        offer_obstacle(&search, i);
    for (int i = 0; i < scene->n_paths && (flags & PICK_LAYOUT); i++)
        offer_path(&search, i);
    return search.best;
}

Item pick_target_of_chosen(const Shot *shot)
{
    const Scene *scene = world_scene(shot->world);
    AgentId chosen = shot->chosen;
    if (chosen.group < 0 || scene->groups[chosen.group].count == 0)
        return (Item){0};
    const Preset *preset = &scene->groups[chosen.group].preset;
    for (int b = 0; b < preset->n_behaviors; b++) {
        const Behavior *behavior = &preset->behaviors[b];
        if (!behavior->enabled || behavior_watches_neighbors(behavior))
            continue;
        if (behavior->target.kind == TARGET_POINT)
            return (Item){ITEM_TARGET, chosen.group, b, "target", behavior->target.point};
        if (behavior->target.kind != TARGET_GROUP)
            continue;
        AgentId target = {scene_find_group(scene, behavior->target.group), -1};
        world_find_nearest(shot->world, chosen.group, chosen.agent, 1, target.group, &target.agent);
        if (target.agent >= 0)
            return agent_item(shot, target);
    }
    return agent_item(shot, chosen);
}

Item pick_start_of_chosen(const Shot *shot)
{
    AgentId chosen = shot->chosen;
    const PointList *starts =
        chosen.group < 0 ? NULL : world_scene(shot->world)->groups[chosen.group].at;
    if (!starts || starts->count == 0)
        return (Item){0};
    return (Item){ITEM_START, chosen.group, chosen.agent, .at = starts->points[chosen.agent]};
}
