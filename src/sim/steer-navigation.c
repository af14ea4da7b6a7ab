// Sight and routes, as stages before and after a behavior's law. Listed agents work on copies.
#include "sim/navigation.h"

DEFINE_COLUMNS(RouteLeg, route_leg)

static Point position_at(const Block *block, int i)
{
    return (Point){block->agents.x[i], block->agents.y[i]};
}

void block_clear_routes(Block *block)
{
    const int count = block->agents.count;
    EACH (i, count) {
        block->routed[i] = block->on_course[i] = 0;
        put_vec2(block->courses + i, BLOCK, vec2(0, 0));
    }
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

LAW Agent varied_agent(const Block *block, const Agents *agents, Agent body, int i)
{
    return agent_at(varied_body(body, block, i), agents, i);
}

// The stages of follow_route(): each agent reads its own route, and steering is one vector loop.
WIDE(void, follow_routes, (Block *, block), (const Task *, task))
{
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    const Tuning tuning = task->tuning;
    const bool goes_to_target = is_routed_to_target(task);
    Route *routes = task->navigation->routes, spare;
    float legs[PARTS(RouteLeg) * BLOCK];
    int has_passed[BLOCK];
    for (int i = 0; i < agents.count; i++) {
        Route *route = block->listed ? memcpy(&spare, &routes[block->listed[i]], sizeof spare)
                                     : &routes[block->first + i];
        Desire desire = desire_at(block->desires + i, BLOCK);
        Vec2 target = vec2(block->targets[0].x[i], block->targets[0].y[i]);
        put_route_leg(legs + i, BLOCK,
                      next_route_leg(route, desire, varied_body(body, block, i),
                                     position_at(block, i), goes_to_target ? target : desire.aim));
    }
    EACH (i, agents.count) {
        Agent agent = varied_agent(block, &agents, body, i);
        RouteLeg leg = route_leg_at(legs + i, BLOCK);
        Desire desire = desire_at(block->desires + i, BLOCK);
        has_passed[i] = has_passed_waypoint(leg, agent);
        block->routed[i] = most(block->routed[i], desire.urgency);
        desire = follow_route_leg(leg, desire, agent, varied_tuning(tuning, block, i).speed,
                                  tuning.slowing_radius);
        put_desire(block->desires + i, BLOCK, desire);
        put_vec2(block->courses + i, BLOCK,
                 pick(desire.urgency > 0, route_course(leg.mode, desire),
                      vec2_at(block->courses + i, BLOCK)));
    }
    for (int i = 0; !block->listed && i < agents.count; i++) {
        Route *route = &routes[block->first + i];
        route->countdown = has_passed[i] ? 0 : route->countdown;
        task->navigation->needs[block->first + i] |=
            (is_route_due(route) ? ROUTE_IS_DUE : 0) |
            (is_route_settled(route) ? 0 : ROUTE_IS_UNSETTLED);
    }
}

// Feelers would turn an agent away from the doors that its route goes through. Wall limits are
// needed only by one that is off its course, or that may have to dodge others.
WIDE(void, relieve_avoidance, (Block *, block), (bool, avoids_agents))
{
    const Agents agents = block->agents;
    EACH (i, agents.count) {
        Desire desire = desire_at(block->desires + i, BLOCK);
        desire.urgency *= 1 - block->routed[i];
        put_desire(block->desires + i, BLOCK, desire);
        bool keeps =
            keeps_to_course(vec2_at(block->courses + i, BLOCK), blend_at(block->blend + i, BLOCK),
                            vec2(agents.vx[i], agents.vy[i]));
        block->on_course[i] = (keeps & !avoids_agents) ? 1 : 0;
    }
}

static bool avoids_agents(const Plan *plan)
{
    for (int i = 0; i < plan->n_tasks; i++)
        if (behavior_has_role(plan->tasks[i].behavior, ROLE_AVOIDS_AGENTS))
            return true;
    return false;
}

void block_navigate(Block *block, const Task *task)
{
    const NavigationMemory *memory = task->navigation;
    if (task->behavior->route && block->state->navigation)
        relieve_avoidance(block, avoids_agents(&block->state->plan));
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
