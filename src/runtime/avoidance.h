// Avoiding obstacles with the level's grids, and the one solve that ends all avoidance.
#pragma once

#include "laws/obstacles.h"
#include "runtime/blending.h"

LAW bool is_avoidance(const Behavior *behavior)
{
    return has_bit(behavior->roles, ROLE_AVOIDS_OBSTACLES) ||
           has_bit(behavior->roles, ROLE_AVOIDS_AGENTS);
}

ROUTINE void start_limits(Batch *batch)
{
    RESERVE(batch->limits, batch->count);
    RESERVE(batch->is_limited, batch->count);
    for (int i = 0; i < (batch->has_limits ? 0 : batch->count); i++) {
        batch->is_limited[i] = false;
    }
    batch->has_limits = true;
}

LAW void put_limits(Batch *batch, int i, Limits limits)
{
    batch->limits[i] = batch->is_limited[i] ? merge_limits(batch->limits[i], limits) : limits;
    batch->is_limited[i] = true;
}

ROUTINE void keep_all_clear(Batch *batch, const Agents *agents, const Members *own)
{
    for (int i = 0; i < (batch->has_blend ? 0 : batch->count); i++) {
        batch->blends[i] = empty_blend();
    }
    batch->has_blend = true;
    batch->has_limits = false;
    for (int i = 0; i < batch->count; i++) {
        if (batch->is_limited[i]) {
            Agent agent = varied(agent_at(batch, agents, own, i), factor_at(batch, agents, i));
            batch->blends[i] = keep_clear(batch->blends[i], batch->limits[i], agent);
        }
    }
}

// Takes a feeler past the capsules of a cell. Most lie wholly to one side, behind or beyond it.
ROUTINE Feeler feel_along(Feeler feeler, const CapsuleGrid *grid, int cell, Point position,
                          float radius, float clearance)
{
    Vec2 direction = feeler.direction;
    for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
        Barrier barrier = barrier_of(grid->capsules[grid->entries[k]], position, radius);
        float reach = barrier.radius + clearance;
        float from_aside = cross(direction, barrier.from);
        float to_aside = cross(direction, barrier.to);
        if (least(from_aside, to_aside) < reach && most(from_aside, to_aside) > -reach) {
            float from_ahead = dot(direction, barrier.from);
            float to_ahead = dot(direction, barrier.to);
            if (most(from_ahead, to_ahead) > 0.0f &&
                least(from_ahead, to_ahead) < feeler.distance + reach) {
                feeler = feel(feeler, barrier, clearance);
            }
        }
    }
    return feeler;
}

ROUTINE bool avoids_agents(const Preset *preset)
{
    bool avoids = false;
    for (int i = 0; i < preset->behavior_count; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        avoids = avoids || (behavior->enabled && has_bit(behavior->roles, ROLE_AVOIDS_AGENTS));
    }
    return avoids;
}

// Only one that is off its course, or that may have to dodge others, needs these limits.
ROUTINE void limit_by_walls(Batch *batch, const Preset *preset, const Agents *agents,
                            const Members *own, const Behavior *behavior, const CapsuleGrid *grid)
{
    start_limits(batch);
    bool trusts_routes = batch->has_routed && behavior->route && !avoids_agents(preset);
    for (int i = 0; i < batch->count; i++) {
        if (trusts_routes &&
            keeps_to_course(batch->courses[i], intent_at(batch, i), own->velocities[i])) {
            continue;
        }
        Point position = own->positions[i];
        int cell = capsule_grid_cell(grid, position);
        if (grid->starts[cell] == grid->starts[cell + 1] || !acts(agents, behavior, i)) {
            continue;
        }
        Agent agent = varied(agent_at(batch, agents, own, i), factor_at(batch, agents, i));
        float reach = wall_limits_reach(agent, behavior->clearance);
        for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
            Capsule capsule = grid->capsules[grid->entries[k]];
            Barrier barrier = barrier_of(capsule, position, agent.radius);
            if (length(nearest_on_segment(barrier.from, barrier.to)) <
                reach + (float)capsule.radius) {
                Limits limits = batch->is_limited[i] ? batch->limits[i] : no_limits();
                batch->limits[i] = add_wall_limit(limits, agent, barrier, behavior->clearance);
                batch->is_limited[i] = true;
            }
        }
    }
}

// Feelers would turn an agent away from the doors that its route goes through, so they only serve
// what is not routed. False if nobody has to turn.
ROUTINE bool steer_avoid_obstacles(WorldView *world, const Preset *preset, Agents *agents,
                                   const Members *own, const Behavior *behavior)
{
    Batch *batch = &world->batch;
    if (world->level.count == 0) {
        return false;
    }
    float clearance = behavior->clearance;
    Agent fastest = varied(batch->body, 1.0f + preset->variation);
    if (behavior->weight > 0.0f) {
        double margin = (double)wall_limits_reach(fastest, clearance);
        limit_by_walls(batch, preset, agents, own, behavior,
                       grid_with_margin(&world->level, margin));
    }
    bool is_any_blocked = false;
    for (int i = 0; i < batch->count; i++) {
        float unrouted = batch->has_routed && behavior->route ? 1.0f - batch->routed[i] : 1.0f;
        batch->desires[i].urgency = 0.0f;
        if (unrouted <= 0.0f || !acts(agents, behavior, i)) {
            continue;
        }
        float margin = avoid_obstacles_reach(fastest, behavior->look_ahead, clearance);
        const CapsuleGrid *grid =
            grid_with_margin(&world->level, (double)(margin + fastest.radius));
        float factor = factor_at(batch, agents, i);
        Agent agent = varied(agent_at(batch, agents, own, i), factor);
        Point position = own->positions[i];
        int cell = capsule_grid_cell(grid, position);
        Blend intent = intent_at(batch, i);
        Feeler ahead = feeler_ahead(agent, intent, behavior->look_ahead, clearance);
        ahead = feel_along(ahead, grid, cell, position, agent.radius, clearance);
        if (is_barrier(ahead.block)) {
            Feeler left = feeler_past(ahead, agent, clearance, agent.up);
            Feeler right = feeler_past(ahead, agent, clearance, -agent.up);
            left = feel_along(left, grid, cell, position, agent.radius, clearance);
            right = feel_along(right, grid, cell, position, agent.radius, clearance);
            float speed = speed_of(batch->body, behavior) * factor;
            Desire desire = detour(agent, intent, ahead, left, right, speed, clearance);
            desire.urgency *= unrouted;
            batch->desires[i] = desire;
            is_any_blocked = true;
        }
    }
    return is_any_blocked;
}
