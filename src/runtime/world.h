// What agents see of the game, and the room that a step works in.
#pragma once

#include "laws/flocking.h"
#include "laws/velocity-limits.h"
#include "routes/body-contacts.h"
#include "runtime/agents.h"
#include "runtime/level.h"

typedef struct {
    Name name;
    Point *points;
    int count;
    bool loop;
} Polyline;

typedef struct {
    Point position;
    Vec2 velocity;
    Vec2 heading;
    float max_speed;
    float radius;
} Sensed;

typedef struct {
    Sensed *items;
    bool is_wrapped; // They are sensed across the world's edges.
    int stride;      // 1, or 0 where all agents have the first item.
} Targets;

// The agents that are being stepped, and what is worked out for them along the way.
typedef struct {
    int count;
    int own_first; // Where they start among the members of their own group, or -1.
    Agent body;
    float response;
    float response_time; // What that was worked out for.
    double dt;
    float variation;
    float reaction_time;
    float view_cosine;
    float y_sign; // From the game's y to the scene's.
    bool is_wrapped;
    Vec2 period;
    bool is_detailed; // Some law asks for more than a velocity and an urgency.
    Targets target;
    Targets other;
    Desire *desires;
    Vec2 *pulls; // The desired velocities of plain chasers.
    Blend *tiers;
    bool has_tier;
    Blend *blends;
    bool has_blend;
    float *routed; // The greatest urgency so far of the behaviors that take routes.
    Vec2 *courses; // What the last of those asks for on its way to a waypoint, or zero.
    bool has_routed;
    Limits *limits; // On the velocity, from walls and agents.
    bool *is_limited;
    bool has_limits;
    Vec2 *faced; // The offset of the target that it faces.
    int *faced_behaviors;
    int *next_states;

    NeighborLists neighbors;
    Tally *tallies;    // Where they are added up pair by pair.
    Name listed_group; // What the lists were made for, on this step.
    float listed_range;
} Batch;

typedef struct {
    Members *groups;
    int group_count;
    Polyline *paths;
    int path_count;
    Level level;
    Vec2 input;

    Members lone;        // The agent that is stepped by itself.
    Members lone_target; // All that it is shown, if it is a plain chaser.
    Members nobody;
    Members everybody;
    Batch batch;
    BodyContacts contacts;
} WorldView;

ROUTINE int find_group(const WorldView *world, Text name)
{
    for (int i = 0; i < world->group_count; i++) {
        if (same_text(world->groups[i].name, name)) {
            return i;
        }
    }
    return -1;
}

// Finds or adds a group, and makes room for its members. An empty group's place is used again.
ROUTINE Members *open_group(WorldView *world, Text name, int count)
{
    int index = find_group(world, name);
    if (index < 0) {
        index = 0;
        while (index < world->group_count && world->groups[index].count > 0) {
            index += 1;
        }
        world->group_count += index == world->group_count ? 1 : 0;
        RESERVE(world->groups, world->group_count);
        world->groups[index].name = name;
        world->groups[index].is_private = false;
    }
    resize_group(&world->groups[index], count);
    return &world->groups[index];
}

ROUTINE int find_path(const WorldView *world, Text name)
{
    for (int i = 0; i < world->path_count; i++) {
        if (same_text(world->paths[i].name, name)) {
            return i;
        }
    }
    return -1;
}

// Finds or adds a path, and makes room for its points.
ROUTINE Polyline *open_path(WorldView *world, Text name, int count, bool loop)
{
    int index = find_path(world, name);
    if (index < 0) {
        index = world->path_count;
        world->path_count += 1;
        RESERVE(world->paths, world->path_count);
        world->paths[index].name = name;
    }
    Polyline *path = &world->paths[index];
    RESERVE(path->points, count);
    path->count = count;
    path->loop = loop;
    return path;
}

LAW bool watches_neighbors(const Behavior *behavior)
{
    return has_bit(behavior->roles, ROLE_SPACES) || has_bit(behavior->roles, ROLE_FLOCKS) ||
           has_bit(behavior->roles, ROLE_SURROUNDS) || has_bit(behavior->roles, ROLE_AVOIDS_AGENTS);
}

ROUTINE bool watches_everybody(const Preset *preset)
{
    bool watches = false;
    for (int i = 0; i < preset->behavior_count; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        watches = watches || (behavior->enabled && has_bit(behavior->roles, ROLE_AVOIDS_AGENTS) &&
                              same_text(behavior->target.group, ""));
    }
    return watches;
}

LAW int watched_count(const Preset *preset)
{
    return 3 * preset->behavior_count + preset->exit_count;
}

// The names of the groups that a preset reads, with repeats and empty ones among them.
ROUTINE Text watched_name(const Preset *preset, int index)
{
    if (index >= 3 * preset->behavior_count) {
        return preset->exits[index - 3 * preset->behavior_count].target.group;
    }
    const Behavior *behavior = &preset->behaviors[index / 3];
    if (!behavior->enabled || index % 3 == 2) {
        return behavior->enabled && watches_neighbors(behavior) ? preset->group : "";
    }
    return index % 3 == 0 ? behavior->target.group : behavior->other.group;
}

ROUTINE bool watches(const Preset *preset, Text name)
{
    for (int i = 0; i < watched_count(preset); i++) {
        if (same_text(watched_name(preset, i), name)) {
            return true;
        }
    }
    return watches_everybody(preset);
}

ROUTINE bool follows_paths(const Preset *preset)
{
    bool follows = false;
    for (int i = 0; i < preset->behavior_count; i++) {
        follows = follows || !same_text(preset->behaviors[i].path, "");
    }
    return follows;
}
