// The moves of a fight: holding a range, surrounding, and dashing.
#pragma once

#include "laws/pace.h"
#include "laws/random.h"

// The speed toward a target that closes a gap, or opens it if it is negative.
LAW float approach_speed(Agent agent, float gap)
{
    float speed = closing_speed(agent, 0.5f * fabsf(gap));
    return gap < 0.0f ? -speed : speed;
}

// The way to a target. From on top of it, the agent backs off against its heading.
LAW Vec2 way_to(Agent agent, Other target)
{
    return pick(is_zero(target.offset), agent.heading, unit(target.offset));
}

// Keeps up with a target, while it approaches and goes round it, from +x toward +y as it looks at
// it. Where the speed is not enough for both, going round gives way.
LAW Vec2 orbit_velocity(Agent agent, Other target, float approach, float aside, float speed)
{
    Vec2 toward = way_to(agent, target);
    float top_speed = least(speed, agent.max_speed);
    float ahead = dot(target.velocity, toward) + approach;
    float spare = sqrtf(most(top_speed * top_speed - ahead * ahead, 0.09f * top_speed * top_speed));
    float across = least(most(cross(toward, target.velocity) + aside, -spare), spare);

    // A body that lags has to be asked for the turn that keeps it on its circle.
    float round = cross(toward, sub(agent.velocity, target.velocity));
    float lag = agent.dt / most(agent.response, 1e-6f);
    float inward =
        round * round * lag / most(length(target.offset), 4.0f * fabsf(round) * agent.dt + TINY);
    return in_frame(toward, least(most(ahead, -top_speed), top_speed) + inward, across);
}

// What keep_distance remembers. It starts as all zeros.
typedef struct {
    float is_reversed; // 0 or 1.
    float expected;    // How fast it would be going round if nothing held it up, at the least.
    float held_up;     // Seconds.
} StrafeMemory;

// The strafe, no faster than the body can hold its circle.
LAW float strafe_speed(StrafeMemory memory, Agent agent, float distance, float strafe)
{
    float most_speed = sqrtf(0.8f * agent.max_acceleration * distance);
    return least(most(strafe, -most_speed), most_speed) * agent.up *
           (1.0f - 2.0f * memory.is_reversed);
}

// Whatever stops it from circling turns it back: a wall, a solid body or another behavior.
LAW StrafeMemory keep_distance_memory(StrafeMemory memory, Agent agent, Other target, float speed,
                                      float weight, float distance, float strafe)
{
    Vec2 toward = way_to(agent, target);
    float aside = strafe_speed(memory, agent, distance, strafe);
    float gap = length(target.offset) - distance;
    Vec2 asked = orbit_velocity(agent, target, approach_speed(agent, gap), aside, speed);
    float wanted = cross(toward, sub(scale(asked, least(weight, 1.0f)), target.velocity));
    float actual = cross(toward, sub(agent.velocity, target.velocity));

    float gain = 0.3f * agent.max_acceleration * agent.dt;
    float change = least(
        most((wanted - memory.expected) * 0.5f * least(agent.response, 10.0f * agent.dt), -gain),
        gain);
    float expected =
        wanted * (memory.expected + change - wanted) > 0.0f ? wanted : memory.expected + change;
    bool is_held =
        expected * aside > 0.1f * aside * aside && actual * expected < 0.75f * expected * expected;
    // A change of range may take up all of the acceleration for a while.
    bool is_busy = fabsf(dot(toward, sub(asked, agent.velocity))) >
                   0.5f * fabsf(aside) + 0.1f * agent.max_speed;
    float busy_time = 0.5f + 4.0f * agent.max_speed / most(agent.max_acceleration, TINY);
    float held_up =
        is_held ? memory.held_up + agent.dt * (is_busy ? 0.15f / busy_time : 1.0f) : 0.0f;
    float patience = agent.max_turn_rate > 0.0f ? 200.3f / most(agent.max_turn_rate, 1.0f) : 0.0f;
    bool reverses = held_up > patience + 0.1537f;
    return (StrafeMemory){reverses ? 1.0f - memory.is_reversed : memory.is_reversed,
                          reverses ? actual : expected, reverses ? 0.0f : held_up};
}

// Holds a distance from the target, and circles it at the strafe speed.
LAW Desire keep_distance(StrafeMemory memory, Agent agent, Other target, float speed,
                         float distance, float strafe)
{
    float gap = length(target.offset) - distance;
    float aside = strafe_speed(memory, agent, distance, strafe);
    Vec2 velocity = orbit_velocity(agent, target, approach_speed(agent, gap), aside, speed);
    Vec2 aim = scale(way_to(agent, target), gap);
    return (Desire){velocity, 1.0f, aim, fabsf(gap) + fabsf(aside), UNLIMITED, 0.0f, 0.0f};
}

// The others of its group, as they stand round the target. It starts as all zeros.
typedef struct {
    float rank;       // How many are nearer to the target.
    float left;       // 4 less the angle to the next one from +x toward +y, in quarter turns.
    float right;      // The same, the other way round.
    float crowding;   // 1 less the room to the next one in front, in tenths of its range.
    float coincident; // How many are at the very same spot.
} Encirclement;

// The distance between the centers of two that stand side by side.
LAW float ring_spacing(Agent agent)
{
    return most(2.15f * agent.radius, 1e-3f);
}

LAW float surround_range(Agent agent, float distance)
{
    float stopping = 0.5f * agent.max_speed * closing_time(agent);
    return 2.0f * (distance + stopping) + 4.0f * ring_spacing(agent);
}

LAW Encirclement surround_term(Encirclement tally, Agent agent, Other target, Other neighbor,
                               float distance)
{
    float spacing = ring_spacing(agent);
    float range = surround_range(agent, distance);
    float apart = length(neighbor.offset);
    float seen = saturate((range - apart) * (20.0f / range));
    Vec2 own = scale(target.offset, -1.0f);
    Vec2 other = add(own, neighbor.offset);
    float own_distance = length(own);
    float other_distance = length(other);

    // The tilt ranks those that are equally far.
    Vec2 tilt = vec2(0.0083f, 0.0057f * agent.up);
    float further = other_distance - own_distance + dot(neighbor.offset, tilt);
    bool is_nearer = further < 0.0f && apart < range;

    // An angle that needs no arc tangent. Two that are in line each see the other to one side.
    float sine = cross(own, other) + 1e-3f * further * agent.up * (own_distance + other_distance);
    float cosine = dot(own, other);
    float turn = 1.0f - cosine / most(fabsf(cosine) + fabsf(sine), TINY);
    float angle = sine >= 0.0f ? turn : 4.0f - turn;
    // Those that wait outside take no place on the ring.
    float outside = (other_distance - most(own_distance, distance)) / spacing;
    float counts = apart > TINY ? seen * saturate(5.5f - 5.0f * outside) : 0.0f;

    Vec2 toward = unit(target.offset);
    float aside = cross(toward, neighbor.offset);
    float depth = spacing * spacing - aside * aside;
    float room = dot(toward, neighbor.offset) - sqrtf(most(depth, 0.0f));
    float crowding = is_nearer && depth > 0.0f ? 1.0f - room / range : 0.0f;
    return (Encirclement){tally.rank + (is_nearer ? 1.0f : 0.0f),
                          most(tally.left, counts * (4.0f - angle)),
                          most(tally.right, counts * angle), most(tally.crowding, crowding),
                          tally.coincident + (apart > TINY ? 0.0f : 1.0f)};
}

// Goes to the ring, and to the middle between its neighbors on it. If the ring is full of those
// that are nearer, it waits behind them.
LAW Desire surround(Encirclement tally, Agent agent, Other target, float speed, float distance)
{
    float spacing = ring_spacing(agent);
    float own_distance = length(target.offset);
    float places = most(floorf(6.2f * distance / spacing - 0.3f), 1.0f);
    bool waits = tally.rank + 0.5f > places;
    float room = (1.0f - tally.crowding) * surround_range(agent, distance);
    float waiting_gap = least(own_distance - distance - 1.2f * spacing, room);
    float gap = waits ? waiting_gap : own_distance - distance;

    float off_center =
        1.5f * (tally.left - tally.right) * most(least(own_distance, 2.0f * distance), spacing);
    float most_aside = sqrtf(0.5f * agent.max_acceleration * most(own_distance, spacing));
    float aside = least(most(approach_speed(agent, off_center), -most_aside), most_aside);
    Vec2 velocity =
        orbit_velocity(agent, target, approach_speed(agent, gap), waits ? 0.0f : aside, speed);
    Vec2 apart = scale(own_direction(agent, 0), speed * least(tally.coincident, 1.0f));
    Vec2 aim = scale(way_to(agent, target), gap);
    return going_to(aim, limit(add(velocity, apart), speed), 1.0f);
}

// The direction of a dash. It starts as all zeros.
LAW Vec2 dash_memory(Vec2 memory, Agent agent, Other target, bool entered)
{
    return pick(entered || is_zero(memory), way_to(agent, target), memory);
}

// Holds the direction in which the target was when the state began.
LAW Desire dash(Vec2 memory, float speed)
{
    return going_along(scale(memory, 0.5f * speed), scale(memory, speed), 1.0f);
}
