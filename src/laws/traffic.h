// Avoiding other agents: sidestep those on a collision course, go round those who stand, and rest
// behind those who have arrived. A term per neighbor builds up the traffic, which starts as zeros.
#pragma once

#include "laws/flocking.h"
#include "laws/velocity-limits.h"

typedef struct {
    Limits limits;
    Vec2 sidestep;
    float threats;    // How many the sidestep is for.
    Vec2 push;        // From those that are within the clearance, or bearing down on the agent.
    float coincident; // How many are at the very same spot.
    float company;    // How many are in sight.
    float standing;   // The area taken up by those that stand.
    Vec2 standing_at; // The same, each along its direction.
} Traffic;

// It starts as all zeros.
typedef struct {
    Vec2 sidestep; // Smoothed.
    float detour;  // The turns by which it bears left of its intent, to get round those who stand.
    float stall;   // Grows while it gets nowhere. It is negative while the detour is to the left.
    float arrival; // From 1 on, it has come as near to its goal as the crowd there lets it.
} TrafficMemory;

// The widest detour, in turns. It is a little past sideways, which backs out of a jam.
static const float WIDEST_DETOUR = 0.27f;

// The gap within which a neighbor is watched: what the faster covers in half the look-ahead, or
// more if the body is slow to step aside or to stop.
LAW float avoid_agents_reach(Agent agent, float other_max_speed, float look_ahead, float clearance)
{
    float sidestep_time = sqrtf(2.0f * (agent.radius + clearance) / braking_of(agent));
    float needed = least(1.9f * (sidestep_time + agent.response_time), 2.0f * look_ahead);
    float ahead = most(0.5f * look_ahead, needed) * most(agent.max_speed, other_max_speed);
    return most(ahead, 2.0f * braking_distance(agent)) + clearance;
}

// The same between their centers.
LAW float avoid_agents_range(Agent agent, float other_max_speed, float other_radius,
                             float look_ahead, float clearance)
{
    return agent.radius + other_radius +
           avoid_agents_reach(agent, other_max_speed, look_ahead, clearance);
}

// How far to its right a neighbor may be, in berths, and still be passed on the right. That is
// far for one that comes the other way, which makes lanes, and less where the faster of the two can
// cross in front. Both come to the same answer.
LAW float right_of_way(Agent agent, Other neighbor, float per_speed, float oncoming)
{
    Vec2 closing = sub(agent.velocity, neighbor.velocity);
    float crossing = cross(closing, agent.velocity) * agent.up * per_speed * per_speed;
    float faster = dot(closing, add(agent.velocity, neighbor.velocity)) * per_speed * per_speed;
    return 0.2f + 1.2f * oncoming * oncoming - least(most(2.0f * crossing * faster, -0.3f), 0.7f);
}

// The velocities at which the agent can still stop short of a neighbor by `margin`, if that one
// stops too. Each counts on more than half of the gap, since each keeps braking in reserve.
LAW HalfPlane clear_of_agent(Agent agent, Other neighbor, Vec2 course, float closing, float margin)
{
    float touching = agent.radius + neighbor.radius;
    float ahead =
        least(advance_to(course, neighbor.offset, touching + 1.5f * margin), 0.15f * closing);
    Vec2 normal = unit(sub(neighbor.offset, scale(course, ahead)));
    float gap = dot(normal, neighbor.offset) - touching - margin;
    float room = 0.7f * most(gap, 0.0f);
    float receding = dot(neighbor.velocity, normal);
    float lead = 0.8f * most(receding, 0.0f);
    float speed =
        least(room * closing_rate(agent) + lead, sqrtf(braking_of(agent) * room + lead * lead));
    float following = saturate(1.0f + gap * (2.0f / most(margin, TINY)));
    return (HalfPlane){normal, most(speed + 0.5f * least(receding, 0.0f), 0.0f) * following};
}

// The room that it likes between bodies. With none, rounding alone would make them touch.
LAW float elbow_room(Agent agent, float clearance)
{
    return most(clearance, 0.15f * agent.radius + TINY);
}

LAW Traffic avoid_agents_term(Traffic tally, Agent agent, Other neighbor, float look_ahead,
                              float clearance)
{
    float touching = agent.radius + neighbor.radius;
    float distance = length(neighbor.offset);
    float gap = distance - touching;
    float reach = avoid_agents_reach(agent, neighbor.max_speed, look_ahead, clearance);
    float seen = saturate((reach - gap) * (4.0f / most(reach, TINY)));
    float per_max_speed = 1.0f / most(agent.max_speed, TINY);

    Vec2 closing = sub(agent.velocity, neighbor.velocity);
    float closing_pace = length(closing);
    float per_speed = 1.0f / most(closing_pace, 1e-6f);
    Vec2 course = scale(closing, per_speed);
    float due = dot(course, neighbor.offset) * per_speed;
    float miss = cross(course, neighbor.offset) * agent.up;
    float berth = touching + 2.0f * clearance;
    float oncoming =
        saturate(-4.0f * dot(agent.velocity, neighbor.velocity) * per_speed * per_speed);
    float side = miss > -berth * right_of_way(agent, neighbor, per_speed, oncoming) ? -1.0f : 1.0f;
    float soon = saturate(least(due * 10.0f, (look_ahead - due) * (2.0f / most(look_ahead, TINY))));
    float brisk = saturate(closing_pace * 2.0f * per_max_speed);
    float shortfall = most(berth + miss * side, 0.0f) * soon * brisk * seen;
    float threat = shortfall * (1.0f / most(berth, TINY));
    float sidestep = shortfall / most(due, closing_time(agent));
    // One that is in the wrong lane also drops back, to fall in behind those in the right one.
    float dropping_back = 1.5f * oncoming * saturate(threat - 0.5f);

    float room = elbow_room(agent, clearance);
    HalfPlane allowed = clear_of_agent(agent, neighbor, course, closing_pace, 0.2f * room);
    Vec2 toward = scale(neighbor.offset, 1.0f / most(distance, TINY));
    float crowding = most(1.0f - gap * (1.0f / room), 0.0f);
    float bearing_down =
        -dot(neighbor.velocity, allowed.normal) -
        safe_speed(agent, 0.7f * (dot(allowed.normal, neighbor.offset) - touching - 0.2f * room));
    float push = 0.8f * agent.max_speed * least(crowding * crowding, 2.0f) +
                 2.0f * most(bearing_down, 0.0f) * seen;

    float spacing = 2.0f * neighbor.radius + room;
    float stirring = dot(neighbor.velocity, neighbor.velocity) * (per_max_speed * per_max_speed);
    float stillness = saturate(1.125f - 22.5f * stirring);
    float area = spacing * spacing * stillness * seen;
    return (Traffic){
        add_limit(tally.limits, agent, allowed, seen),
        add(tally.sidestep, scale(in_frame(course, -dropping_back, side * agent.up), sidestep)),
        tally.threats + threat,
        sub(tally.push, scale(toward, push)),
        tally.coincident + (distance < least(TINY, touching + clearance) ? 1.0f : 0.0f),
        tally.company + seen,
        tally.standing + area,
        add(tally.standing_at, scale(toward, area)),
    };
}

// The part of the intended speed that the neighbors leave open, straight ahead.
LAW float openness(Traffic tally, Agent agent, Blend intent)
{
    float speed = length(intent.velocity);
    return saturate(speed_along(tally.limits, agent, unit(intent.velocity)) / most(speed, TINY));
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

// The area that the rest of the agent's group takes up when it stands.
LAW float group_area(Agent agent, int group_size, float clearance)
{
    float spacing = 2.0f * agent.radius + elbow_room(agent, clearance);
    return spacing * spacing * most((float)group_size - 1.0f, 0.0f);
}

// 1 where the agent's own group could reach all the way from it to its goal, and 0 well beyond.
LAW float within_group(Blend intent, float area)
{
    return saturate(4.0f - 2.0f * least(intent.distance, 1e9f) / most(sqrtf(area), TINY));
}

// Whether those who stand between the agent and its goal fill that space: above 0 if they do. Its
// own group may fill more than it can see. One that has been stalled is content with less, since
// walls may take up the rest.
LAW float goal_crowding(Traffic tally, Agent agent, Blend intent, float content, float area,
                        float look_ahead, float clearance)
{
    float spacing = 2.0f * agent.radius + elbow_room(agent, clearance);
    float sight = 0.87f * avoid_agents_reach(agent, agent.max_speed, look_ahead, clearance) +
                  2.0f * agent.radius;
    float distance = least(intent.distance, 1e9f);
    float span = most(distance - 0.5f * spacing, 0.36f * spacing);
    float fill = 0.7f - 0.5f * content;

    float in_sight = least(1.3f * sight * sight * (0.9f - 0.65f * content), 1.5f * fill * area);
    float in_group = within_group(intent, area * (0.22f + 0.78f * content));
    float needed = least(3.14f * span * span * fill,
                         in_group > 0.0f ? in_sight / most(in_group, 1e-3f) : UNLIMITED);
    // Those to one side only count for little, or the two sides of a door would wait for each
    // other.
    Vec2 direction = unit(intent.velocity);
    float ahead =
        0.5f * tally.standing + 0.8f * (dot(tally.standing_at, direction) -
                                        0.6f * fabsf(cross(tally.standing_at, direction)));
    return ahead / most(needed, TINY) - 1.0f;
}

LAW float restfulness(float arrival)
{
    return saturate(4.0f * arrival - 3.0f);
}

LAW TrafficMemory avoid_agents_memory(TrafficMemory memory, Traffic tally, Agent agent,
                                      Blend intent, int group_size, float look_ahead,
                                      float clearance)
{
    float speed = length(intent.velocity);
    float open = openness(tally, agent, intent);
    // Time is counted in bodies passed, so that it suits any size and speed.
    float strides = least(speed * agent.dt / (agent.radius + elbow_room(agent, clearance)), 1.0f);
    Vec2 direction = unit(intent.velocity);
    Vec2 progress =
        scale(vec2(dot(direction, agent.velocity), cross(direction, agent.velocity) * agent.up),
              1.0f / most(speed, 1e-6f));
    float stall = is_zero(intent.velocity)
                      ? 0.0f
                      : next_stall(memory.stall, progress, tally.company, strides);

    float content = saturate(most(memory.arrival, fabsf(stall)));
    float area = group_area(agent, group_size, clearance);
    float crowding = goal_crowding(tally, agent, intent, content, area, look_ahead, clearance);
    float gain = least(most(4.0f * crowding, -1.0f), saturate(2.0f - 3.0f * open));
    // Strangers on its goal may only be passing, so it tries for longer.
    float readiness = gain > 0.0f ? 0.25f + 1.75f * within_group(intent, area) : 2.0f;
    float arrival = least(most(memory.arrival + readiness * gain * agent.dt, 0.0f), 1.5f);

    float blocked = saturate(1.0f - 3.0f * open);
    float getting_round = saturate(dot(progress, direction_at(memory.detour)));
    float widening = blocked * (2.0f - 3.0f * getting_round) - 1.0f;
    float side = stall < 0.0f ? 1.0f : -1.0f;
    float width = memory.detour * side + strides * widening * (widening > 0.0f ? 0.04f : 0.08f);
    // The longer it is stalled, the further it backs out, which frees two that are wedged in a
    // door.
    float widest = WIDEST_DETOUR + 0.5f * most(fabsf(stall) - 1.0f, 0.0f);
    width = least(most(width, 0.0f), widest * (1.0f - restfulness(arrival)));

    // A body that responds at once would shiver, unless its sidestep lags instead.
    float response = least(agent.dt / most(0.2f - agent.response_time, 1e-3f), 1.0f);
    Vec2 sidestep =
        mix(memory.sidestep, scale(tally.sidestep, 1.0f / most(tally.threats, 1.0f)), response);
    sidestep = pick(length(sidestep) < 1e-6f * agent.max_speed, vec2(0.0f, 0.0f), sidestep);
    return (TrafficMemory){sidestep, width * side, stall, arrival};
}

// Where the agent would go if nobody pushed it. One that has arrived only closes up.
LAW Vec2 way_through(TrafficMemory memory, Traffic tally, Agent agent, Blend intent, float speed,
                     float clearance)
{
    float intended_speed = length(intent.velocity);
    float open_speed = speed_along(tally.limits, agent, unit(intent.velocity));
    // Held up, everyone edges to one side at once, which turns a deadlock into a roundabout.
    float edging = 0.06f * saturate(1.0f - open_speed / most(intended_speed, TINY));
    Vec2 turn = direction_at((memory.detour + (memory.stall < 0.0f ? edging : -edging)) * agent.up);
    Vec2 sidestep = limit(scale(memory.sidestep, 2.2f), speed);
    Vec2 going = limit(add(in_frame(intent.velocity, turn.x, turn.y), sidestep),
                       most(agent.max_speed, intended_speed));
    float closing_up =
        most(open_speed - 1.5f * safe_speed(agent, elbow_room(agent, clearance)), 0.0f);
    return mix(going, limit(intent.velocity, closing_up), restfulness(memory.arrival));
}

// The limits of the traffic are left to keep_clear().
LAW Desire avoid_agents(TrafficMemory memory, Traffic tally, Agent agent, Blend intent, float speed,
                        float clearance, int pattern)
{
    Vec2 push = limit(tally.push, 2.0f * agent.max_speed);
    Vec2 apart = parting(agent, pattern, speed * least(tally.coincident, 1.0f));
    Vec2 wanted =
        add(way_through(memory, tally, agent, intent, speed, clearance), add(push, apart));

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
