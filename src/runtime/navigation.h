// Sight and routes, as stages before and after a behavior's law.
#pragma once

#include "laws/path.h"
#include "runtime/blending.h"

// Replaces a target that it does not see with what it knows of it.
ROUTINE void look_for_targets(WorldView *world, const Agents *agents, const Members *own,
                              const Behavior *behavior, Memory *memory)
{
    Batch *batch = &world->batch;
    const CapsuleGrid *grid = sight_grid(&world->level);
    separate_targets(&batch->target, batch->count);
    RESERVE(memory->sightings, agents->slot_count);
    for (int i = 0; i < batch->count; i++) {
        int slot = agents->slots[i];
        Point position = own->positions[i];
        Other target = target_at(batch, &batch->target, i, position);
        bool in_view =
            is_in_view(target.offset, agents->characters[slot].facing, batch->view_cosine);
        Sighting sighting = look_for(memory->sightings[slot], grid, agent_at(batch, agents, own, i),
                                     position, batch->period, target.offset, in_view,
                                     behavior->sight_radius, behavior->search_time);
        memory->sightings[slot] = sighting;
        if (sighting.search_steps > 0) {
            target = known_target(sighting, target, position, batch->period);
            batch->target.items[i].position = place_at(position, target.offset);
            batch->target.items[i].velocity = target.velocity;
        }
    }
}

ROUTINE void keep_known_desires(Batch *batch, const Agents *agents, const Behavior *behavior,
                                const Memory *memory)
{
    for (int i = 0; i < batch->count; i++) {
        if (acts(agents, behavior, i)) {
            Sighting sighting = memory->sightings[agents->slots[i]];
            batch->desires[i].urgency = if_known(sighting, batch->desires[i]).urgency;
        }
    }
}

// A route along a path leads to the next waypoint.
LAW Point follow_path_destination(int memory, const Point *points, int point_count, bool loop)
{
    return points[waypoint_index(memory, point_count, loop)];
}

LAW bool goes_to_a_place(const Behavior *behavior)
{
    int roles = behavior->roles;
    return (has_bit(roles, ROLE_CHASES) || has_bit(roles, ROLE_KEEPS_PLACE) ||
            has_bit(roles, ROLE_PATROLS)) &&
           !has_bit(roles, ROLE_DASHES);
}

// The index of the behavior that turns routes on, or -1.
ROUTINE int routing_behavior(const Preset *preset)
{
    for (int i = 0; i < preset->behavior_count; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if (behavior->route && behavior->enabled && behavior->weight > 0.0f) {
            return i;
        }
    }
    return -1;
}

LAW Vec2 mirror(Vec2 vector, float y_sign)
{
    return vec2(vector.x, vector.y * y_sign);
}

LAW Agent mirror_agent(Agent agent, float y_sign)
{
    agent.velocity = mirror(agent.velocity, y_sign);
    agent.heading = mirror(agent.heading, y_sign);
    agent.up *= y_sign;
    return agent;
}

LAW Desire mirror_desire(Desire desire, float y_sign)
{
    desire.velocity = mirror(desire.velocity, y_sign);
    desire.aim = mirror(desire.aim, y_sign);
    return desire;
}

// Does the searching that the last step asked for. A router's step is over when some agents come
// to it for the second time.
ROUTINE void update_routes(WorldView *world, const Preset *preset, Agents *agents,
                           const Members *own, float clearance)
{
    float y_sign = preset->y_sign;
    SharedRouter *shared =
        find_router(&world->level, preset->group, (double)preset->radius, y_sign);
    Router *router = &shared->router;
    const Roadmap *map = &world->level.roadmaps[shared->roadmap];
    bool is_new = agents->router_serial != shared->serial;
    if (!is_new && agents->router_step == router->step) {
        router_tick(router, shared->agent_count, (double)world->batch.body.dt);
        shared->agent_count = 0;
    }
    agents->router_serial = shared->serial;
    agents->router_step = router->step;
    shared->agent_count += agents->count;
    for (int m = 0; m < agents->memory_count; m++) {
        Memory *memory = &agents->memories[m];
        int room = CAPACITY(memory->routes);
        for (int i = 0; i < (room > 0 ? agents->count : 0); i++) {
            if (agents->slots[i] >= room) {
                continue;
            }
            Route *route = &memory->routes[agents->slots[i]];
            if (is_new) {
                forget_route(route);
            } else if (is_route_due(route)) {
                Agent agent = mirror_agent(agent_at(&world->batch, agents, own, i), y_sign);
                route_update(route, router, map, agent, mirror_point(own->positions[i], y_sign),
                             clearance);
            }
        }
    }
}

// A predicted place may be beyond a wall, and a point on a path or a ring moves with the agent, so
// the routes of those lead to the target itself.
ROUTINE void follow_routes(Batch *batch, const Agents *agents, const Members *own,
                           const Behavior *behavior, Memory *memory, bool has_roadmap)
{
    bool goes_to_target = has_bit(behavior->roles, ROLE_PREDICTS) ||
                          has_bit(behavior->roles, ROLE_PATROLS) ||
                          has_bit(behavior->roles, ROLE_KEEPS_RANGE);
    float y_sign = batch->y_sign;
    RESERVE(memory->routes, has_roadmap ? agents->slot_count : 0);
    for (int i = 0; i < batch->count; i++) {
        int slot = agents->slots[i];
        Point position = own->positions[i];
        float factor = factor_at(batch, agents, i);
        float speed = speed_of(batch->body, behavior) * factor;
        Desire desire = batch->desires[i];
        Vec2 course = vec2(0.0f, 0.0f);
        float urgency = desire.urgency;
        if (agents->has_waypoints && agents->characters[slot].has_waypoint) {
            Vec2 next = offset_to(agents->characters[slot].waypoint, position);
            batch->desires[i] = head_for(desire, next, speed);
        } else if (has_roadmap) {
            Route *route = &memory->routes[slot];
            Agent agent = varied(agent_at(batch, agents, own, i), factor);
            Vec2 destination =
                goes_to_target ? target_at(batch, &batch->target, i, position).offset : desire.aim;
            desire = follow_route(route, mirror_desire(desire, y_sign), mirror_agent(agent, y_sign),
                                  mirror_point(position, y_sign), mirror(destination, y_sign),
                                  speed, behavior->slowing_radius);
            desire = mirror_desire(desire, y_sign);
            batch->desires[i] = desire;
            course = route_course((float)route->mode, desire);
        } else {
            urgency = 0.0f;
        }
        batch->routed[i] = batch->has_routed ? most(batch->routed[i], urgency) : urgency;
        if (urgency > 0.0f || !batch->has_routed) {
            batch->courses[i] = course;
        }
    }
    batch->has_routed = true;
}
