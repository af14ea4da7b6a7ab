// Sight and routes, as stages before and after a behavior's law. Listed agents work on copies.
#include "sim/navigation.h"

static Point position_at(const Block *block, int i)
{
    return (Point){block->agents.x[i], block->agents.y[i]};
}

void block_look(Block *block, const Task *task)
{
    if (!task->navigation || !task->navigation->sightings)
        return;
    const SightGrid *sight = block->world->sight;
    const Vec2 period = sight_period(sight);
    TargetColumns *targets = &block->targets[0];
    for (int i = 0; i < block->agents.count; i++) {
        Sighting *memory = &task->navigation->sightings[block_agent(block, i)];
        Agent agent = agent_at(block->state->plan.body, &block->agents, i);
        Other target = target_at(block->target_bodies[0], targets, i);
        Sighting sighting =
            look_for(*memory, &sight->grid, agent, position_at(block, i), period, target.offset,
                     is_in_view(target.offset, vec2_at(block->facing + i, BLOCK),
                                block->state->plan.view_cosine),
                     task->tuning.sight_radius, (float)task->behavior->search_time);
        if (!block->listed)
            *memory = sighting;
        block->sightings[i] = sighting;
        target = known_target(sighting, target, position_at(block, i), period);
        targets->x[i] = target.offset.x;
        targets->y[i] = target.offset.y;
        targets->vx[i] = target.velocity.x;
        targets->vy[i] = target.velocity.y;
    }
}

// A predicted place may be beyond a wall, and a point on a path or a ring moves with the agent.
static bool is_routed_to_target(const Task *task)
{
    return behavior_has_role(task->behavior, ROLE_PREDICTS | ROLE_PATROLS | ROLE_KEEPS_RANGE);
}

Vec2 block_destination(const Block *block, const Task *task, int i)
{
    return is_routed_to_target(task) ? vec2(block->targets[0].x[i], block->targets[0].y[i])
                                     : desire_at(block->desires + i, BLOCK).aim;
}

static void follow_routes(Block *block, const Task *task)
{
    const bool goes_to_target = is_routed_to_target(task);
    Route spare;
    for (int i = 0; i < block->agents.count; i++) {
        int index = block_agent(block, i);
        Route *route = &task->navigation->routes[index];
        if (block->listed)
            route = memcpy(&spare, route, sizeof spare);
        Tuning tuning = varied_tuning(task->tuning, block, i);
        Desire desire = desire_at(block->desires + i, BLOCK);
        Vec2 target = vec2(block->targets[0].x[i], block->targets[0].y[i]);
        desire = follow_route(
            route, desire,
            agent_at(varied_body(block->state->plan.body, block, i), &block->agents, i),
            position_at(block, i), goes_to_target ? target : desire.aim, tuning.speed,
            tuning.slowing_radius);
        put_desire(block->desires + i, BLOCK, desire);
        block->routed[i] = most(block->routed[i], desire.urgency);
        if (!block->listed)
            task->navigation->needs[index] |= (is_route_due(route) ? ROUTE_IS_DUE : 0) |
                                              (is_route_settled(route) ? 0 : ROUTE_IS_UNSETTLED);
    }
}

void block_navigate(Block *block, const Task *task)
{
    const NavigationMemory *memory = task->navigation;
    // Feelers would turn an agent away from the doors that its route goes through.
    for (int i = 0; task->behavior->route && block->state->navigation && i < block->agents.count;
         i++) {
        Desire desire = desire_at(block->desires + i, BLOCK);
        desire.urgency *= 1 - block->routed[i];
        put_desire(block->desires + i, BLOCK, desire);
    }
    if (!memory)
        return;
    if (!block->listed)
        memset(memory->needs + block->first, 0, block->agents.count);
    for (int i = 0; memory->sightings && i < block->agents.count; i++) {
        Sighting sighting = block->sightings[i];
        if (block_acts(block, task, i))
            put_desire(block->desires + i, BLOCK,
                       if_known(sighting, desire_at(block->desires + i, BLOCK)));
        if (!block->listed && sighting.search_steps > 0)
            memory->needs[block->first + i] = ROUTE_IS_UNSETTLED;
    }
    if (memory->routes)
        follow_routes(block, task);
}
