// Avoiding other agents: sidestep those on a collision course, and never close on a near one faster
// than the body can stop. A term per neighbor builds up the traffic, which starts as all zeros.
#pragma once

#include "laws/blend.h"
#include "laws/pace.h"
#include "laws/random.h"

// The seconds after which an agent that is held up stops jostling, and waits for a way to open.
static const float PATIENCE = 12.0f;

// A press points at the neighbor that holds the agent back most in one quarter. Its length is how
// far below top speed the agent must stay in that direction.
typedef struct {
    Vec2 sidestep;
    float threats;    // How many the sidestep is for.
    float coincident; // How many are at the very same spot.
    Vec2 recoil;      // From all that are already closing too fast.
    Vec2 east_press;
    Vec2 north_press;
    Vec2 west_press;
    Vec2 south_press;
} Traffic;

// The gap within which a neighbor is watched: what the faster covers in half the look-ahead, or
// more if the body is slow to step aside.
LAW float avoid_agents_reach(Agent agent, float other_max_speed, float look_ahead, float clearance)
{
    float sidestep_time =
        sqrtf(2.0f * (agent.radius + clearance) / most(agent.max_acceleration, TINY));
    float needed = least(2.5f * (sidestep_time + agent.response_time), 2.0f * look_ahead);
    return most(0.5f * look_ahead, needed) * most(agent.max_speed, other_max_speed) + clearance;
}

// The same between their centers.
LAW float avoid_agents_range(Agent agent, float other_max_speed, float other_radius,
                             float look_ahead, float clearance)
{
    return agent.radius + other_radius +
           avoid_agents_reach(agent, other_max_speed, look_ahead, clearance);
}

// The harder of two presses, where the new one counts only in its own quarter.
LAW Vec2 harder_press(Vec2 press, Vec2 new_press, bool is_in_quarter)
{
    float strength = is_in_quarter ? dot(new_press, new_press) : 0.0f;
    return pick(strength > dot(press, press), new_press, press);
}

// 1 to pass a neighbor on the left, -1 on the right. Right is the rule, unless the neighbor is well
// over on that side or the faster of the two can cross in front. Both come to the same answer.
LAW float passing_side(Agent agent, Other neighbor, float miss, float berth)
{
    Vec2 closing = sub(agent.velocity, neighbor.velocity);
    float closing_squared = most(dot(closing, closing), TINY);
    float crossing = cross(closing, agent.velocity) * agent.up;
    float faster = dot(closing, add(agent.velocity, neighbor.velocity));
    float lead = 2.0f * crossing * faster / (closing_squared * closing_squared);
    return miss > berth * (least(most(lead, -0.3f), 0.7f) - 0.2f) ? -1.0f : 1.0f;
}

LAW Traffic avoid_agents_term(Traffic tally, Agent agent, Other neighbor, float look_ahead,
                              float clearance)
{
    float touching = agent.radius + neighbor.radius;
    float distance = length(neighbor.offset);
    float gap = distance - touching;
    float reach = avoid_agents_reach(agent, neighbor.max_speed, look_ahead, clearance);
    float seen = saturate((reach - gap) * (4.0f / most(reach, TINY)));

    Vec2 closing = sub(agent.velocity, neighbor.velocity);
    float per_speed = 1.0f / most(length(closing), TINY);
    Vec2 course = scale(closing, per_speed);
    float due = dot(course, neighbor.offset) * per_speed;
    float miss = cross(course, neighbor.offset) * agent.up;
    float berth = touching + 2.0f * clearance;
    float side = passing_side(agent, neighbor, miss, berth);
    float soon = saturate(least(due * 10.0f, (look_ahead - due) * (2.0f / most(look_ahead, TINY))));
    float brisk = saturate(length(closing) * (3.0f / most(agent.max_speed, TINY)));
    float shortfall = most(berth + miss * side, 0.0f) * soon * brisk * seen;
    float sidestep = shortfall / most(due, closing_time(agent));

    // One that moves off may stop at any moment, so only half of that speed is counted on.
    Vec2 toward = scale(neighbor.offset, 1.0f / most(distance, TINY));
    float receding = dot(neighbor.velocity, toward);
    float safe_closing = closing_speed(agent, 0.75f * (gap - clearance));
    float allowed = least(0.5f * receding, 0.9f * receding) + safe_closing;
    Vec2 press = scale(toward, most(agent.max_speed - allowed, 0.0f) * seen);
    float recoil = most(dot(closing, toward) - safe_closing, 0.0f) * seen;

    // The quarters are askew, so that neighbors in neat rows do not sit on their borders.
    bool is_north_or_east = dot(neighbor.offset, vec2(0.27f, 1.39f * agent.up)) >= 0.0f;
    bool is_south_or_east = dot(neighbor.offset, vec2(1.39f, -0.27f * agent.up)) >= 0.0f;
    return (Traffic){
        add(tally.sidestep, sideways(course, sidestep * side * agent.up)),
        tally.threats + shortfall * (1.0f / most(berth, TINY)),
        tally.coincident + (distance < least(TINY, touching + clearance) ? 1.0f : 0.0f),
        sub(tally.recoil, scale(toward, recoil)),
        harder_press(tally.east_press, press, is_north_or_east && is_south_or_east),
        harder_press(tally.north_press, press, is_north_or_east && !is_south_or_east),
        harder_press(tally.west_press, press, !is_north_or_east && !is_south_or_east),
        harder_press(tally.south_press, press, !is_north_or_east && is_south_or_east),
    };
}

// Takes from a velocity the part that a press does not allow.
LAW Vec2 yield_to(Vec2 velocity, Vec2 press, float max_speed)
{
    float pressure = length(press);
    Vec2 toward = unit(press);
    float excess = most(dot(velocity, toward) - (max_speed - pressure), 0.0f);
    return sub(velocity, scale(toward, least(excess, pressure)));
}

LAW Vec2 yield_to_all(Vec2 velocity, Traffic traffic, float max_speed)
{
    Vec2 yielded = yield_to(velocity, traffic.east_press, max_speed);
    yielded = yield_to(yielded, traffic.west_press, max_speed);
    yielded = yield_to(yielded, traffic.north_press, max_speed);
    return yield_to(yielded, traffic.south_press, max_speed);
}

// The seconds for which the agent has been making little headway toward a goal.
LAW float avoid_agents_memory(float memory, Agent agent, Blend intent)
{
    float headway =
        dot(agent.velocity, intent.velocity) / most(dot(intent.velocity, intent.velocity), TINY);
    float change = intent.distance < UNLIMITED ? 1.0f - 4.0f * saturate(headway) : -1.0f;
    change = is_zero(intent.velocity) ? -1.0f : change;
    return least(most(memory + change * agent.dt, 0.0f), 1.25f * PATIENCE);
}

// A body that lags has to be asked for more than the change that is needed.
LAW float insistence_in_traffic(Agent agent)
{
    return least(0.45f / most(agent.response, TINY), 2.5f);
}

// The intended velocity, out of the way of those on a collision course or at the very same spot.
LAW Vec2 step_aside(Traffic tally, Agent agent, Blend intent, float speed, int pattern)
{
    Vec2 intended = intended_velocity(agent, intent);
    Vec2 sidestep = scale(tally.sidestep, insistence_in_traffic(agent) / most(tally.threats, 1.0f));
    float top_speed = most(length(intended), agent.max_speed);
    Vec2 wanted = limit(add(intended, limit(sidestep, speed)), top_speed);
    return add(wanted, scale(own_direction(agent, pattern), speed * least(tally.coincident, 1.0f)));
}

// Held up, everyone edges to the right, which turns a deadlock into a roundabout. Where that leads
// nowhere, as in a crowd round one goal, they give up and stand.
LAW Vec2 edge_round(Vec2 wanted, float held_up, Traffic tally, Agent agent, float speed)
{
    Vec2 blocked = sub(wanted, yield_to_all(wanted, tally, agent.max_speed));
    float resigned = saturate(held_up * (4.0f / PATIENCE) - 3.0f);
    float in_the_way = saturate(8.0f * length(blocked) / most(length(wanted), TINY));
    Vec2 edging = add(wanted, sideways(limit(blocked, speed), -0.5f * agent.up));
    return scale(edging, 1.0f - resigned * in_the_way);
}

// Yielding to one press can run into another, so it takes two turns.
LAW Vec2 give_way(Vec2 wanted, Traffic tally, Agent agent)
{
    return yield_to_all(yield_to_all(wanted, tally, agent.max_speed), tally, agent.max_speed);
}

// Squeezed from both sides, an agent cannot yield to both, and slows instead.
LAW Desire squeeze_through(Vec2 wanted, Traffic tally, Agent agent, Blend intent)
{
    float squeeze = length(sub(wanted, yield_to_all(wanted, tally, agent.max_speed)));
    Vec2 slowed = scale(wanted, 1.0f / (1.0f + 10.0f * squeeze / most(agent.max_speed, TINY)));
    Vec2 recoil = scale(tally.recoil, insistence_in_traffic(agent));
    return overrule(agent, intent, add(slowed, recoil), vec2(0.0f, 0.0f));
}

LAW Desire avoid_agents(float memory, Traffic tally, Agent agent, Blend intent, float speed,
                        int pattern)
{
    Vec2 wanted = step_aside(tally, agent, intent, speed, pattern);
    wanted = edge_round(wanted, memory, tally, agent, speed);
    wanted = give_way(wanted, tally, agent);
    return squeeze_through(wanted, tally, agent, intent);
}
