#include "draw/frame.h"

#include "draw/sight.h"
#include "sim/agents.h"

enum { MOST_SEARCHED = 20000 }; // Agents.

static FrameGroup copy_group(const World *world, int index)
{
    const Body *body = &world_scene(world)->groups[index].preset.body;
    FrameGroup group = {agents_copy(world_agents(world, index))};
    int count = group.agents.count;
    if (count <= LARGEST_FACING_GROUP || body->face == FACE_TARGET)
        group.facings = g_new(Point, count);
    for (int i = 0; i < count && group.facings; i++)
        group.facings[i] = world_facing(world, index, i);
    group.states = g_memdup2(world_states(world, index), count * sizeof(int));
    return group;
}

static Frame copy_agents(const World *world)
{
    Frame frame = {scene_copy(world_scene(world)), world_steps(world)};
    frame.groups = g_new(FrameGroup, frame.scene->n_groups);
    for (int group = 0; group < frame.scene->n_groups; group++)
        frame.groups[group] = copy_group(world, group);
    return frame;
}

// An agent that reacts late has only sought the nearest as things were. To seek it as they are
// takes a search for its whole group, which is too slow in a crowd.
static AgentId find_target(World *world, AgentId id, const Target *target)
{
    const Scene *scene = world_scene(world);
    const Group *own = &scene->groups[id.group];
    AgentId found = {target->kind == TARGET_GROUP ? scene_find_group(scene, target->group) : -1,
                     -1};
    int count = found.group < 0 ? 0 : scene->groups[found.group].count;
    if (count == 1 ||
        (count > 1 && (own->preset.body.reaction_time == 0 || count + own->count <= MOST_SEARCHED)))
        world_find_nearest(world, id.group, id.agent, 1, found.group, &found.agent);
    return found.agent < 0 ? NOBODY : found;
}

static void add_detail(Frame *frame, World *world, AgentId id, bool represents_crowd)
{
    const Group *group = &frame->scene->groups[id.group];
    if (frame->n_details == MAX_DETAILS || id.agent >= group->count)
        return;
    AgentDetail *detail = &frame->details[frame->n_details++];
    *detail = (AgentDetail){id, represents_crowd};
    detail->has_home = world_home(world, id.group, id.agent, &detail->home);
    double range = represents_crowd ? 0 : sight_range(&group->preset, frame_state(frame, id));
    if (range > 0)
        detail->sight = sight_outline(world, id.group, id.agent, range);
    world_explain(world, id.group, &id.agent, 1, &detail->decision, detail->contributions);
    for (int b = 0; b < group->preset.n_behaviors; b++) {
        const Behavior *behavior = &group->preset.behaviors[b];
        bool has_target = behavior->enabled && !behavior_watches_neighbors(behavior);
        detail->targets[b][0] = has_target ? find_target(world, id, &behavior->target) : NOBODY;
        detail->targets[b][1] = has_target ? find_target(world, id, &behavior->other) : NOBODY;
        if (same_agent(id, frame->chosen) && detail->contributions[b].takes_routes &&
            !detail->route)
            detail->route = world_route(world, id.group, id.agent, b);
    }
}

static void add_details(Frame *frame, World *world)
{
    AgentId chosen = frame->chosen;
    int n_groups = frame->scene->n_groups;
    frame->details = g_new(AgentDetail, MAX_DETAILS);
    if (chosen.group >= 0)
        add_detail(frame, world, chosen, false);
    for (int i = 0; i < n_groups; i++) {
        int group = (MAX(chosen.group, 0) + i) % n_groups;
        int count = frame->scene->groups[group].count;
        if (count > LARGEST_DETAILED_GROUP) {
            if (group != chosen.group)
                add_detail(frame, world, (AgentId){group, 0}, true);
            continue;
        }
        for (AgentId id = {group, 0}; id.agent < count; id.agent++)
            if (!same_agent(id, chosen))
                add_detail(frame, world, id, false);
    }
}

Frame *frame_new(World *world, const Trails *trails, AgentId chosen)
{
    Frame *frame = g_new(Frame, 1);
    *frame = copy_agents(world);
    frame->chosen = chosen;
    frame->trails = trails ? trails_copy(trails) : NULL;
    add_details(frame, world);
    return frame;
}

void frame_add_ghost(Frame *frame, const char *name, const World *world)
{
    frame->ghosts = g_renew(Frame, frame->ghosts, frame->n_ghosts + 1);
    frame->ghosts[frame->n_ghosts] = copy_agents(world);
    frame->ghosts[frame->n_ghosts++].name = name;
}

static void free_agents(Frame *frame)
{
    for (int group = 0; group < frame->scene->n_groups; group++) {
        agents_free(&frame->groups[group].agents);
        g_free(frame->groups[group].facings);
        g_free(frame->groups[group].states);
    }
    g_free(frame->groups);
    scene_free(frame->scene);
}

void frame_free(Frame *frame)
{
    if (!frame)
        return;
    for (int i = 0; i < frame->n_ghosts; i++)
        free_agents(&frame->ghosts[i]);
    g_free(frame->ghosts);
    for (int i = 0; i < frame->n_details; i++) {
        g_clear_pointer(&frame->details[i].sight, g_array_unref);
        g_clear_pointer(&frame->details[i].route, g_array_unref);
    }
    g_free(frame->details);
    g_clear_pointer(&frame->trails, trails_free);
    free_agents(frame);
    g_free(frame);
}

bool frame_matches(const Frame *frame, const Scene *scene)
{
    if (frame->scene->n_groups != scene->n_groups || frame->scene->units != scene->units)
        return false;
    for (int g = 0; g < scene->n_groups; g++) {
        const Group *shown = &frame->scene->groups[g], *group = &scene->groups[g];
        if (shown->name != group->name || shown->count != group->count ||
            shown->preset.n_states != group->preset.n_states ||
            shown->preset.n_behaviors != group->preset.n_behaviors)
            return false;
        for (int b = 0; b < group->preset.n_behaviors; b++)
            if (shown->preset.behaviors[b].type != group->preset.behaviors[b].type)
                return false;
    }
    return true;
}

static void include_target(Box *box, const Behavior *behavior, const Target *target)
{
    if (behavior->enabled && target->kind == TARGET_POINT)
        box_include(box, target->point, 0);
}

static Box content_bounds(const Frame *frame)
{
    const Scene *scene = frame->scene;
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
        const Agents *agents = &frame->groups[g].agents;
        for (int i = 0; i < agents->count; i++)
            box_include(&box, (Point){agents->x[i], agents->y[i]}, preset->body.radius);
        for (int b = 0; b < preset->n_behaviors; b++) {
            include_target(&box, &preset->behaviors[b], &preset->behaviors[b].target);
            include_target(&box, &preset->behaviors[b], &preset->behaviors[b].other);
        }
    }
    return box;
}

Box frame_bounds(const Frame *frame)
{
    const Scene *scene = frame->scene;
    Box content = content_bounds(frame);
    Point origin = scene->center;
    if (content.min.x > content.max.x)
        return box_around(origin, scene->size);
    // Open edges mean nothing to a scene that plays far outside them.
    double distance = point_distance(box_clamp(content, origin), origin);
    bool is_remote = scene->edges == EDGES_OPEN && distance > 10 * point_length(scene->size);
    Box box = box_around(is_remote ? box_center(content) : origin, scene->size);
    box_include(&box, content.min, 0);
    box_include(&box, content.max, 0);
    return box;
}
