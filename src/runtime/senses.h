// What a law is given: the agent itself, its targets and its neighbors.
#pragma once

#include "runtime/world.h"

static const float SHARED_RANGES = 3.0f;

LAW float factor_at(const Batch *batch, const Agents *agents, int i)
{
    float variation = batch->variation;
    return variation > 0.0f
               ? variation_factor(agents->characters[agents->slots[i]].variation, variation)
               : 1.0f;
}

LAW Agent body_of(const Batch *batch, const Preset *preset)
{
    Agent body = (Agent){0};
    body.max_speed = preset->max_speed;
    body.max_acceleration = preset->max_acceleration;
    body.response_time = preset->response_time;
    body.radius = preset->radius;
    body.max_turn_rate = preset->max_turn_rate;
    body.response = batch->response;
    body.dt = (float)batch->dt;
    body.up = preset->up;
    return body;
}

// One that can turn at any rate, and so needs no heading.
LAW Agent plain_agent(const Batch *batch, const Preset *preset, const Members *own, int i)
{
    Agent agent = body_of(batch, preset);
    agent.max_turn_rate = 0.0f;
    agent.velocity = own->velocities[i];
    return agent;
}

// With the body that all of its group have.
LAW Agent agent_at(const Batch *batch, const Agents *agents, const Members *own, int i)
{
    Character character = agents->characters[agents->slots[i]];
    Agent agent = batch->body;
    agent.velocity = own->velocities[i];
    Vec2 at_rest = facing_after(character.last_motion, own->headings[i]);
    agent.heading = unit(facing_after(at_rest, agent.velocity));
    agent.id = character.number;
    return agent;
}

LAW Agent varied(Agent agent, float factor)
{
    agent.max_speed *= factor;
    return agent;
}

LAW float speed_of(Agent body, const Behavior *behavior)
{
    return behavior->coefficient < 0.0f ? body.max_speed : behavior->coefficient;
}

LAW bool acts(const Agents *agents, const Behavior *behavior, int i)
{
    return behavior->states == 0 ||
           has_bit(behavior->states, agents->characters[agents->slots[i]].state);
}

ROUTINE Vec2 across_edges(const Batch *batch, Vec2 offset)
{
    return shortest_offset(offset, batch->period);
}

LAW Vec2 sensed_offset(const Batch *batch, Point place, Point position)
{
    Vec2 offset = offset_to(place, position);
    return batch->is_wrapped ? across_edges(batch, offset) : offset;
}

LAW Other seen_from(Sensed item, Point position)
{
    return (Other){offset_to(item.position, position), item.velocity, item.heading, item.max_speed,
                   item.radius};
}

LAW Other target_at(const Batch *batch, const Targets *targets, int i, Point position)
{
    Other target = seen_from(targets->items[i * targets->stride], position);
    target.offset = targets->is_wrapped ? across_edges(batch, target.offset) : target.offset;
    return target;
}

LAW Sensed sensed_member(const Members *group, int member)
{
    Vec2 velocity = group->velocities[member];
    return (Sensed){group->positions[member], velocity,
                    facing_after(velocity, group->headings[member]), group->max_speeds[member],
                    group->radii[member]};
}

LAW Sensed sensed_place(Point place)
{
    return (Sensed){place, vec2(0.0f, 0.0f), vec2(1.0f, 0.0f), 0.0f, 0.0f};
}

ROUTINE Members *watched_group(WorldView *world, const Agents *agents, Text name)
{
    int index = find_group(world, agents->alias_count > 0 ? alias_of(agents, name) : name);
    return index < 0 ? &world->nobody : &world->groups[index];
}

ROUTINE int own_group_size(WorldView *world, const Preset *preset, const Agents *agents)
{
    int shown = watched_group(world, agents, preset->group)->count;
    return shown > agents->count ? shown : agents->count;
}

ROUTINE int nearest_of_all(const Batch *batch, const Members *seen, Point position, int itself)
{
    int nearest = 0;
    float shortest = UNLIMITED * UNLIMITED;
    for (int member = 0; member < seen->count; member++) {
        Vec2 offset = sensed_offset(batch, seen->positions[member], position);
        if (dot(offset, offset) < shortest && member != itself) {
            shortest = dot(offset, offset);
            nearest = member;
        }
    }
    return nearest;
}

// The same member, which is the first of those that are equally near.
ROUTINE int nearest_in_tree(const Batch *batch, BoxTree *tree, Point position, int itself)
{
    int nearest = 0;
    float shortest = UNLIMITED * UNLIMITED;
    start_search(tree);
    int leaf = next_leaf(tree, position, batch->period, UNLIMITED);
    while (leaf > 0) {
        for (int k = tree->nodes[leaf].first; k < tree->nodes[leaf].end; k++) {
            Vec2 offset = sensed_offset(batch, tree->items[k].place, position);
            float squared = dot(offset, offset);
            int member = tree->items[k].index;
            if (squared <= shortest && (squared < shortest || member < nearest) &&
                member != itself) {
                shortest = squared;
                nearest = member;
            }
        }
        leaf = next_leaf(tree, position, batch->period, sqrtf(shortest));
    }
    return nearest;
}

ROUTINE void sense_nearest(Targets *targets, const Batch *batch, const Members *own, Members *seen,
                           int own_first)
{
    bool has_tree = has_tree_for(seen, batch->count);
    for (int i = 0; i < batch->count; i++) {
        int itself = own_first < 0 ? -1 : own_first + i;
        int nearest = has_tree ? nearest_in_tree(batch, &seen->tree, own->positions[i], itself)
                               : nearest_of_all(batch, seen, own->positions[i], itself);
        targets->items[i] = sensed_member(seen, nearest);
    }
}

// Finds a point, each agent's home, or the member of a group that was nearest a delay ago. False
// if there is nobody to target.
ROUTINE bool sense_target(Targets *targets, WorldView *world, const Preset *preset, Agents *agents,
                          const Members *own, const Target *target, float delay)
{
    const Batch *batch = &world->batch;
    RESERVE(targets->items, batch->count);
    targets->stride = 0;
    targets->is_wrapped = batch->is_wrapped;
    if (target->is_point) {
        // A point beyond a wrapped edge can never be reached, and so means "keep going that way".
        Point out = point_sub(target->point, world->level.center);
        targets->is_wrapped = batch->is_wrapped && fabs(out.x) <= 0.5 * world->level.size.x &&
                              fabs(out.y) <= 0.5 * world->level.size.y;
        targets->items[0] = sensed_place(target->point);
        return true;
    }
    if (target->is_home) {
        targets->stride = 1;
        for (int i = 0; i < batch->count; i++) {
            targets->items[i] = sensed_place(agents->characters[agents->slots[i]].home);
        }
        return true;
    }
    Members *seen = watched_group(world, agents, target->group);
    if (delay > 0.0f) {
        seen = remembered_group(agents, seen, target->group, (double)delay);
    }
    int own_first = same_text(target->group, preset->group) ? batch->own_first : -1;
    if (seen->count <= (own_first < 0 ? 0 : 1)) {
        return false;
    }
    if (seen->count == 1) {
        targets->items[0] = sensed_member(seen, 0);
    } else {
        targets->stride = 1;
        sense_nearest(targets, batch, own, seen, own_first);
    }
    return true;
}

// Gives each agent an item of its own, to change.
ROUTINE void separate_targets(Targets *targets, int count)
{
    for (int i = 1; i < (targets->stride == 0 ? count : 0); i++) {
        targets->items[i] = targets->items[0];
    }
    targets->stride = 1;
}

// A target at rest is taken to face the way that it was last seen moving.
ROUTINE void sense_headings(Targets *targets, const Agents *agents, Memory *memory)
{
    separate_targets(targets, agents->count);
    RESERVE(memory->headings, agents->slot_count);
    for (int i = 0; i < agents->count; i++) {
        Vec2 former = facing_after(vec2(1.0f, 0.0f), memory->headings[agents->slots[i]]);
        Vec2 heading = unit(facing_after(former, targets->items[i].heading));
        memory->headings[agents->slots[i]] = heading;
        targets->items[i].heading = heading;
    }
}

// All groups as one, with the agents' own first.
ROUTINE Members *everybody(WorldView *world, const Preset *preset, const Agents *agents)
{
    Members *all = &world->everybody;
    Text own = alias_of(agents, preset->group);
    all->count = 0;
    append_members(all, watched_group(world, agents, preset->group));
    for (int i = 0; i < world->group_count; i++) {
        const Members *group = &world->groups[i];
        bool is_seen = !group->is_private && same_text(alias_of(agents, group->name), group->name);
        for (int k = 0; k < agents->alias_count; k++) {
            is_seen = is_seen || same_text(agents->aliases[k].other, group->name);
        }
        if (is_seen && !same_text(group->name, own)) {
            append_members(all, group);
        }
    }
    return all;
}

// The group whose members are a behavior's neighbors; empty for all groups.
LAW Text neighbor_group_name(const Preset *preset, const Behavior *behavior)
{
    bool names_one = !same_text(behavior->target.group, "");
    bool is_own = has_bit(behavior->roles, ROLE_SURROUNDS) ||
                  (!names_one && !has_bit(behavior->roles, ROLE_AVOIDS_AGENTS));
    return is_own ? preset->group : behavior->target.group;
}

LAW Members *neighbor_group(WorldView *world, const Preset *preset, const Agents *agents, Text name)
{
    return same_text(name, "") ? everybody(world, preset, agents)
                               : watched_group(world, agents, name);
}

// Flocking behaviors with the same neighbors share one search, while their radii are near enough.
ROUTINE float shared_radius(const Preset *preset, const Behavior *behavior)
{
    float radius = behavior->radius;
    for (int i = 0; i < preset->behavior_count; i++) {
        const Behavior *other = &preset->behaviors[i];
        if (other->radius > radius && other->radius <= SHARED_RANGES * behavior->radius &&
            other->enabled &&
            same_text(neighbor_group_name(preset, other), neighbor_group_name(preset, behavior))) {
            radius = other->radius;
        }
    }
    return radius;
}

// A sum can do with a sample of a crowded cell. Limits need every neighbor, so for them a cell is
// read whole unless it holds more than fit in it side by side.
LAW int cell_sample(const Preset *preset, float range, bool needs_all)
{
    float abreast = range / (2.0f * preset->radius + TINY) + 1.0f;
    float fitting = least(1.2f * abreast * abreast, (float)MAX_CELL_SAMPLE);
    return needs_all ? (int)most(fitting, (float)CELL_SAMPLE) : CELL_SAMPLE;
}

// For an interpreter, a short term costs less than the list that would save it a search.
LAW bool scans_directly(const NeighborGrid *grid)
{
    return is_interpreted() && !grid->is_sampled;
}

// Fills in the batch's lists of neighbors, and returns the grid that they refer to.
ROUTINE const NeighborGrid *sense_neighbors(Batch *batch, const Preset *preset,
                                            const Agents *agents, const Members *own,
                                            Members *group, Text name, float range, bool is_summed,
                                            bool needs_all)
{
    int index = find_grid(group, range, preset->y_sign, cell_sample(preset, range, needs_all));
    const NeighborGrid *grid = &group->grids[index];
    NeighborLists *lists = &batch->neighbors;
    bool is_among = same_text(name, "") || same_text(name, preset->group);
    lists->own_first =
        is_among && batch->own_first + batch->count <= group->count ? batch->own_first : -1;
    bool is_listed = range == batch->listed_range && same_text(name, batch->listed_group);
    if ((is_listed && !needs_all) || (is_summed && scans_directly(grid))) {
        return grid;
    }
    if (grid->is_sampled) {
        list_sampled_neighbors(lists, grid, own, preset->group_number, agents->steps);
    } else {
        list_neighbors(lists, grid, own);
    }
    batch->listed_range = needs_all ? -1.0f : range;
    batch->listed_group = name;
    return grid;
}
