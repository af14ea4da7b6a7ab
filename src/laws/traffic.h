// Avoiding other agents: sidestep those on a collision course, go round those who stand, and rest
// behind those who have arrived.
#pragma once

#include "laws/flocking.h"
#include "laws/traffic-term.h"

// It starts as all zeros.
typedef struct {
    Vec2 sidestep; // Smoothed.
    float detour;  // The turns by which it bears left of its intent, to get round those who stand.
    float stall;   // Grows while it gets nowhere. It is negative while the detour is to the left.
    float arrival; // From 1 on, it has come as near to its goal as the crowd there lets it.
} TrafficMemory;

// The widest detour, in turns. It is a little past sideways, which backs out of a jam.
static const float WIDEST_DETOUR = 0.27f;

// The speed that the neighbors leave open, straight along the intent.
LAW float open_speed_of(Traffic tally, Agent agent, Blend intent)
{
    return speed_along(tally.limits, agent, unit(intent.velocity));
}

// Standing still adds to a stall, and headway takes from it. When it passes 1.4, the detour changes
// sides. That takes far longer in company, where a jam clears sooner if all keep to the right.
LAW float next_stall(float stall, Vec2 progress, float company, float strides)
{
    float size = fabsf(stall);
    bool is_long = size > 1.0f;
    float rise = most(1.0f - 4.0f * fabsf(progress.y), is_long ? -3.0f : 0.0f) - 4.0f * progress.x;
    float in_company = least(1.0f + 0.5f * company * company * company, 40.0f);
    float patience = is_long && stall > 0.0f ? in_company : 1.0f + 0.3f * least(company, 10.0f);
    size = most(size + 0.12f * strides * least(rise, rise / patience), 0.0f);
    float side = stall < 0.0f ? -1.0f : 1.0f;
    return size > 1.4f ? -0.9f * side : size * side;
}

// Between the centers of two like it that stand side by side.
LAW float spacing_of(Agent agent, float clearance)
{
    return 2.0f * agent.radius + elbow_room(agent, clearance);
}

// The area that the rest of the agent's group takes up when it stands.
LAW float group_area(Agent agent, int group_size, float clearance)
{
    float spacing = spacing_of(agent, clearance);
    return spacing * spacing * most((float)group_size - 1.0f, 0.0f);
}

// 1 where the agent's own group could reach all the way from it to its goal, and 0 well beyond.
LAW float within_group(Blend intent, float area)
{
    return saturate(4.0f - 2.0f * least(intent.distance, 1e9f) / most(sqrtf(area), TINY));
}

// 1 where all that stand are straight ahead, as when walls have drawn the group out into a column.
LAW float in_column(Company company, Blend intent)
{
    float straight_ahead = dot(company.standing_at, unit(intent.velocity));
    return saturate(10.0f * straight_ahead / most(company.standing, TINY) - 8.2f);
}

// Whether those who stand between the agent and its goal fill that space: above 0 if they do. Its
// own group may fill more than it can see. One that has been stalled is content with less, since
// walls may take up the rest.
LAW float goal_crowding(Traffic tally, Agent agent, Blend intent, float content, float area,
                        float look_ahead, float clearance)
{
    float spacing = spacing_of(agent, clearance);
    float sight = 0.87f * avoid_agents_reach(agent, agent.max_speed, look_ahead, clearance) +
                  2.0f * agent.radius;
    float distance = least(intent.distance, 1e9f);
    float span = most(distance - 0.5f * spacing, 0.36f * spacing);
    float fill = 0.7f - 0.5f * content;

    float in_sight = least(1.3f * sight * sight * (0.9f - 0.65f * content), 1.5f * fill * area);
    float in_group = within_group(
        intent, area * (0.22f + (0.78f + 1.5f * in_column(tally.company, intent)) * content));
    float needed = least(3.14f * span * span * fill,
                         in_group > 0.0f ? in_sight / most(in_group, 1e-3f) : UNLIMITED);
    // Those to one side only count for little, or the two sides of a door would wait for each
    // other.
    Vec2 direction = unit(intent.velocity);
    float straight_ahead = dot(tally.company.standing_at, direction);
    float aside = fabsf(cross(tally.company.standing_at, direction));
    float ahead = 0.5f * tally.company.standing + 0.8f * (straight_ahead - 0.6f * aside);
    return ahead / most(needed, TINY) - 1.0f;
}

// 0 beyond so many bodies from its goal, and 1 from one body nearer.
LAW float near_goal(Agent agent, Blend intent, float clearance, float bodies)
{
    return saturate(bodies - intent.distance * (1.0f / spacing_of(agent, clearance)));
}

LAW float restfulness(float arrival)
{
    return saturate(4.0f * arrival - 3.0f);
}

LAW TrafficMemory next_traffic_memory(TrafficMemory memory, Traffic tally, Agent agent,
                                      Blend intent, float open_speed, int group_size,
                                      float look_ahead, float clearance)
{
    float speed = length(intent.velocity);
    Vec2 direction = unit(intent.velocity);
    // Near its goal it asks for little, so pushes can hold it back where the limits would let it
    // on.
    float unpushed_speed =
        speed + dot(tally.company.push, direction) * near_goal(agent, intent, clearance, 3.0f);
    float open = saturate(least(open_speed, unpushed_speed) / most(speed, TINY));
    // Time is counted in bodies passed, so that it suits any size and speed. One that turns slowly
    // needs longer to try each way.
    float passed = speed * agent.dt / (agent.radius + elbow_room(agent, clearance));
    float turned = agent.max_turn_rate > 0.0f ? 0.02f * agent.max_turn_rate * agent.dt : 1.0f;
    float strides = least(passed, least(turned, 1.0f));
    Vec2 progress =
        scale(vec2(dot(direction, agent.velocity), cross(direction, agent.velocity) * agent.up),
              1.0f / most(speed, 1e-6f));
    float stall = is_zero(intent.velocity)
                      ? 0.0f
                      : next_stall(memory.stall, progress, tally.company.count, strides);

    float content = saturate(most(memory.arrival, fabsf(stall)));
    float area = group_area(agent, group_size, clearance);
    float crowding = goal_crowding(tally, agent, intent, content, area, look_ahead, clearance);
    float gain = least(most(4.0f * crowding, -1.0f), saturate(2.0f - 3.0f * open));
    // It tries for longer where its group would not reach as a disc, which keeps the crowd round.
    // Strangers on its goal may only be passing.
    float extent = area * (0.22f + 2.0f * in_column(tally.company, intent));
    float readiness = gain > 0.0f ? 0.25f + 1.75f * within_group(intent, extent) : 2.0f;
    float arrival = least(most(memory.arrival + readiness * gain * agent.dt, 0.0f), 1.5f);

    float blocked = saturate(1.0f - 3.0f * open);
    float getting_round = saturate(dot(progress, direction_at(memory.detour)));
    float widening = blocked * (2.0f - 3.0f * getting_round) - 1.0f;
    float side = stall < 0.0f ? 1.0f : -1.0f;
    float width = memory.detour * side + strides * widening * (widening > 0.0f ? 0.04f : 0.08f);
    // The longer it is stalled, the further it backs out, which frees two that are wedged in a
    // door. It does so slowly, or a whole file would back down a corridor.
    float backing = saturate(-progress.x - 0.2f);
    float widest = WIDEST_DETOUR + 0.5f * most(fabsf(stall) - 1.0f, 0.0f) - 0.25f * backing;
    width = least(most(width, 0.0f), widest * (1.0f - restfulness(arrival)));

    // A body that responds at once would shiver, unless its sidestep lags instead.
    float response = least(agent.dt / most(0.2f - agent.response_time, 1e-3f), 1.0f);
    Vec2 sidestep =
        mix(memory.sidestep, scale(tally.threats.sidestep, 1.0f / most(tally.threats.count, 1.0f)),
            response);
    sidestep = pick(length(sidestep) < 1e-6f * agent.max_speed, vec2(0.0f, 0.0f), sidestep);
    return (TrafficMemory){sidestep, width * side, stall, arrival};
}

LAW TrafficMemory avoid_agents_memory(TrafficMemory memory, Traffic tally, Agent agent,
                                      Blend intent, int group_size, float look_ahead,
                                      float clearance)
{
    return next_traffic_memory(memory, tally, agent, intent, open_speed_of(tally, agent, intent),
                               group_size, look_ahead, clearance);
}

// Where the agent would go if nobody pushed it. One that has arrived only closes up.
LAW Vec2 way_through(TrafficMemory memory, Agent agent, Blend intent, float open_speed, float speed,
                     float clearance)
{
    float intended_speed = length(intent.velocity);
    // Held up, everyone edges to one side at once, which turns a deadlock into a roundabout.
    float edging = 0.06f * saturate(1.0f - open_speed / most(intended_speed, TINY));
    Vec2 turn = direction_at((memory.detour + (memory.stall < 0.0f ? edging : -edging)) * agent.up);
    // Its last steps are calmer, or a few with one goal would dodge each other round it for ever.
    float homing = least(intended_speed * (20.0f / most(agent.max_speed, TINY)),
                         near_goal(agent, intent, clearance, 2.0f));
    Vec2 sidestep = limit(scale(memory.sidestep, 2.2f - 1.2f * homing), speed);
    Vec2 going = limit(add(in_frame(intent.velocity, turn.x, turn.y), sidestep),
                       most(agent.max_speed, intended_speed));
    float closing_up =
        most(open_speed - 1.2f * safe_speed(agent, elbow_room(agent, clearance)), 0.0f);
    return mix(going, limit(intent.velocity, closing_up), restfulness(memory.arrival));
}

// Goes a way, and yields to the company.
LAW Desire give_way(TrafficMemory memory, Company company, Agent agent, Blend intent, Vec2 way,
                    float speed, int pattern)
{
    Vec2 push = limit(company.push, 2.0f * agent.max_speed);
    Vec2 apart = parting(agent, pattern, speed * least(company.coincident, 1.0f));
    Vec2 wanted = add(way, add(push, apart));

    // Like friction, it holds an agent against what little is left where pushes balance.
    float pressure = length(push);
    float grip = agent.max_speed * (0.03f + 0.06f * restfulness(memory.arrival));
    wanted = sub(wanted, limit(wanted, least(grip, 4.0f * pressure)));
    wanted = pick(length(wanted) < least(0.03f * grip, pressure), vec2(0.0f, 0.0f), wanted);

    // A body with a turn rate turns before it gives way, or it would circle for ever.
    float caution =
        most(intent.caution, saturate(pressure * (100.0f / most(agent.max_speed, TINY))));
    float speed_limit = intent.speed_limit + pressure + length(apart);
    Blend yielding =
        (Blend){intent.velocity, intent.share, intent.distance, speed_limit, intent.haste, caution};
    return amend(agent, yielding, wanted, vec2(0.0f, 0.0f));
}

// The limits of the traffic are left to keep_clear().
LAW Desire avoid_agents(TrafficMemory memory, Traffic tally, Agent agent, Blend intent, float speed,
                        float clearance, int pattern)
{
    Vec2 way =
        way_through(memory, agent, intent, open_speed_of(tally, agent, intent), speed, clearance);
    return give_way(memory, tally.company, agent, intent, way, speed, pattern);
}
