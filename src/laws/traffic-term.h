// What avoid_agents makes of each neighbor. The term builds up the traffic, which starts as zeros.
// It comes in stages, so that the simulator can give each a short loop of its own.
#pragma once

#include "laws/velocity-limits.h"

// From those on a collision course.
typedef struct {
    Vec2 sidestep;
    float count; // How many the sidestep is for.
} Threats;

// From all that are in sight.
typedef struct {
    Vec2 push;        // From those that are within the clearance, or bearing down on the agent.
    float coincident; // How many are at the very same spot.
    float count;
    float standing;   // The area taken up by those that stand.
    Vec2 standing_at; // The same, each along its direction.
} Company;

typedef struct {
    Limits limits;
    Threats threats;
    Company company;
} Traffic;

// How the agent moves relative to a neighbor.
typedef struct {
    float distance;
    float seen; // From 1 to 0 at the edge of its reach.
    float closing_speed;
    float per_speed;
    Vec2 course;
} Encounter;

// What keeps the agent off a neighbor.
typedef struct {
    Vec2 limit;         // An entry for its limits.
    float bearing_down; // The push from a neighbor that comes on too fast.
} Guard;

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

// The room that it likes between bodies. With none, rounding alone would make them touch.
LAW float elbow_room(Agent agent, float clearance)
{
    return most(clearance, 0.15f * agent.radius + TINY);
}

LAW Encounter encounter_with(Agent agent, Other neighbor, float look_ahead, float clearance)
{
    float distance = length(neighbor.offset);
    float reach = avoid_agents_reach(agent, neighbor.max_speed, look_ahead, clearance);
    float range = agent.radius + neighbor.radius + reach;
    float seen = saturate((range - distance) * (4.0f / most(reach, TINY)));
    Vec2 closing = sub(agent.velocity, neighbor.velocity);
    float speed = length(closing);
    float per_speed = 1.0f / most(speed, 1e-6f);
    return (Encounter){distance, seen, speed, per_speed, scale(closing, per_speed)};
}

// How far to its right a neighbor may be, in berths, and still be passed on the right. That is
// far for one that comes the other way, which makes lanes, and less where the faster of the two can
// cross in front. Both come to the same answer.
LAW float right_of_way(Agent agent, Encounter encounter, float oncoming)
{
    float crossing = cross(encounter.course, agent.velocity) * encounter.per_speed;
    float faster = 2.0f * dot(encounter.course, agent.velocity) * encounter.per_speed - 1.0f;
    float in_front = least(most(2.0f * agent.up * crossing * faster, -0.3f), 0.7f);
    return 0.2f + 1.2f * oncoming * oncoming - in_front;
}

LAW Threats add_threat(Threats threats, Agent agent, Other neighbor, Encounter encounter,
                       float look_ahead, float clearance)
{
    float per_speed = encounter.per_speed;
    float due = dot(encounter.course, neighbor.offset) * per_speed;
    float miss = cross(encounter.course, neighbor.offset) * agent.up;
    float berth = agent.radius + neighbor.radius + 2.0f * clearance;
    float oncoming =
        saturate(-4.0f * per_speed * per_speed * dot(agent.velocity, neighbor.velocity));
    float side = miss > -berth * right_of_way(agent, encounter, oncoming) ? -1.0f : 1.0f;
    float soon = saturate(least(due * 10.0f, (look_ahead - due) * (2.0f / most(look_ahead, TINY))));
    float brisk = least(encounter.closing_speed * (2.0f / most(agent.max_speed, TINY)), 1.0f);
    float shortfall = most(berth + miss * side, 0.0f) * (soon * brisk * encounter.seen);
    float threat = shortfall * (1.0f / most(berth, TINY));
    float speed = shortfall * (1.0f / most(due, closing_time(agent)));
    // One that is in the wrong lane also drops back, to fall in behind those in the right one.
    float dropping_back = 1.5f * oncoming * saturate(threat - 0.5f);
    Vec2 sidestep = in_frame(scale(encounter.course, speed), -dropping_back, side * agent.up);
    return (Threats){add(threats.sidestep, sidestep), threats.count + threat};
}

// The gap at which it stops.
LAW float stopping_gap(Agent agent, float clearance)
{
    return 0.2f * elbow_room(agent, clearance);
}

// The way that the limit for a neighbor faces: toward it, from a little further along the course.
LAW Vec2 guard_normal(Agent agent, Other neighbor, Encounter encounter, float clearance)
{
    float radius = agent.radius + neighbor.radius + 1.5f * stopping_gap(agent, clearance);
    float ahead = least(advance_to(encounter.course, neighbor.offset, radius),
                        0.15f * encounter.closing_speed);
    return unit(sub(neighbor.offset, scale(encounter.course, ahead)));
}

// Allows the velocities at which the agent can still stop short of a neighbor, if that one stops
// too. Each counts on more than half of the gap, since each keeps braking in reserve.
LAW Guard guard_against(Agent agent, Other neighbor, Vec2 normal, float seen, float clearance)
{
    float margin = stopping_gap(agent, clearance);
    float touching = agent.radius + neighbor.radius;
    float distance = dot(normal, neighbor.offset);
    float gap = distance - (touching + margin);
    float room = 0.7f * most(gap, 0.0f);
    float receding = dot(neighbor.velocity, normal);
    float lead = 0.8f * most(receding, 0.0f);
    float speed =
        least(room * closing_rate(agent) + lead, sqrtf(braking_of(agent) * room + lead * lead));
    float following = saturate(1.0f + gap * (2.0f / most(margin, TINY)));
    // Of those that allow no speed at all, the nearest must be the tightest, or rounding would
    // choose.
    float tie_break = 0.002f * agent.max_speed * touching / (distance + (touching + TINY));
    float allowed = most(speed + 0.5f * least(receding, 0.0f), 0.0f) * following - tie_break;
    // It asks for twice the excess at first. Once away, that would feed a whirl in which each
    // drives the next.
    float retreat = most(-dot(agent.velocity, normal), 0.0f);
    return (Guard){entry_of((HalfPlane){normal, allowed}, agent, seen),
                   most(-2.0f * (receding + speed) - retreat, 0.0f)};
}

LAW Company add_company(Company company, Agent agent, Other neighbor, Encounter encounter,
                        float bearing_down, float clearance)
{
    float touching = agent.radius + neighbor.radius;
    float room = elbow_room(agent, clearance);
    Vec2 toward = scale(neighbor.offset, 1.0f / most(encounter.distance, TINY));
    float crowding = most((touching + room - encounter.distance) * (1.0f / room), 0.0f);
    float push =
        0.8f * agent.max_speed * least(crowding * crowding, 2.0f) + bearing_down * encounter.seen;

    float spacing = 2.0f * neighbor.radius + room;
    float per_max_speed = 1.0f / most(agent.max_speed, TINY);
    float stirring = dot(neighbor.velocity, neighbor.velocity);
    float stillness = saturate(1.125f - stirring * (22.5f * per_max_speed * per_max_speed));
    float area = spacing * spacing * stillness * encounter.seen;
    return (Company){
        sub(company.push, scale(toward, push)),
        company.coincident + (encounter.distance < least(TINY, touching + clearance) ? 1.0f : 0.0f),
        company.count + encounter.seen,
        company.standing + area,
        add(company.standing_at, scale(toward, area)),
    };
}

LAW Traffic avoid_agents_term(Traffic tally, Agent agent, Other neighbor, float look_ahead,
                              float clearance)
{
    Encounter encounter = encounter_with(agent, neighbor, look_ahead, clearance);
    Vec2 normal = guard_normal(agent, neighbor, encounter, clearance);
    Guard guard = guard_against(agent, neighbor, normal, encounter.seen, clearance);
    return (Traffic){
        add_limit(tally.limits, agent, guard.limit),
        add_threat(tally.threats, agent, neighbor, encounter, look_ahead, clearance),
        add_company(tally.company, agent, neighbor, encounter, guard.bearing_down, clearance),
    };
}
