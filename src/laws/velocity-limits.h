// The one solve for walls and agents. Each forbids a half-plane of velocities: those that close on
// it too fast to stop. Standing still is never forbidden, so there is always an answer.
#pragma once

#include "laws/motion.h"
#include "laws/pace.h"

// The tightest limit in each of six sectors, named for a clock's hours. Each points at what it
// guards against, and is longer the sooner the present velocity would break it. Zeros are none.
typedef struct {
    Vec2 at_1;
    Vec2 at_3;
    Vec2 at_5;
    Vec2 at_7;
    Vec2 at_9;
    Vec2 at_11;
} Limits;

// The velocities that go no faster than `speed` along `normal`.
typedef struct {
    Vec2 normal;
    float speed;
} HalfPlane;

// A stretch of a half-plane's border.
typedef struct {
    float low;
    float high;
} Interval;

LAW Limits no_limits(void)
{
    Vec2 none = vec2(0.0f, 0.0f);
    return (Limits){none, none, none, none, none, none};
}

// The acceleration that a body can count on. One that lags has less: what it gives when it is asked
// for full speed in reverse.
LAW float braking_of(Agent agent)
{
    float answered = 2.0f * agent.max_speed / (agent.response_time + agent.dt);
    return most(least(agent.max_acceleration, answered), TINY);
}

// The seconds over which the last of a gap is closed.
LAW float docking_time(Agent agent)
{
    return most(0.1f, 2.5f * agent.dt);
}

// The speed at which a gap may close, for each meter of it. In a funnel there is no room to swerve,
// so even a slow approach must last as long as it takes to stop altogether.
LAW float closing_rate(Agent agent)
{
    return 1.0f / most(docking_time(agent), length(agent.velocity) * (0.85f / braking_of(agent)));
}

// The speed at which a gap may close. It leaves half of the braking in reserve.
LAW float safe_speed(Agent agent, float gap)
{
    float room = most(gap, 0.0f);
    return least(room * closing_rate(agent), sqrtf(braking_of(agent) * room));
}

// The gap from which top speed is safe.
LAW float braking_distance(Agent agent)
{
    return agent.max_speed * most(docking_time(agent), agent.max_speed / braking_of(agent));
}

// How far a point goes along a course before it meets a circle, or draws level with it. A limit
// that faces the circle from there does not slow a body that is going to miss it.
LAW float advance_to(Vec2 course, Vec2 center, float radius)
{
    float aside = cross(course, center);
    return most(dot(course, center) - sqrtf(most(radius * radius - aside * aside, 0.0f)), 0.0f);
}

LAW Vec2 tighter(Vec2 kept, Vec2 other, bool counts)
{
    return pick((counts ? dot(other, other) : 0.0f) > dot(kept, kept), other, kept);
}

// Enough to make the room left along any normal positive.
LAW float headroom(Agent agent)
{
    return length(agent.velocity) + 0.2f * agent.max_speed + TINY;
}

// A limit as it is kept. It fades away as `presence` goes from 1 to 0.
LAW Vec2 entry_of(HalfPlane allowed, Agent agent, float presence)
{
    float room = allowed.speed - dot(agent.velocity, allowed.normal) + headroom(agent);
    return scale(allowed.normal, presence / room);
}

LAW Limits add_limit(Limits limits, Agent agent, Vec2 entry)
{
    // The sectors are askew, so that walls and neat rows do not sit on their borders.
    bool past_3 = entry.y * agent.up >= -0.204f * entry.x;
    bool past_1 = entry.y * agent.up >= 1.13f * entry.x;
    bool past_11 = entry.y * agent.up <= -2.994f * entry.x;
    return (Limits){tighter(limits.at_1, entry, past_1 && !past_11),
                    tighter(limits.at_3, entry, past_3 && !past_1),
                    tighter(limits.at_5, entry, !past_11 && !past_3),
                    tighter(limits.at_7, entry, past_11 && !past_1),
                    tighter(limits.at_9, entry, past_1 && !past_3),
                    tighter(limits.at_11, entry, past_11 && past_3)};
}

LAW Limits merge_limits(Limits a, Limits b)
{
    return (Limits){tighter(a.at_1, b.at_1, true), tighter(a.at_3, b.at_3, true),
                    tighter(a.at_5, b.at_5, true), tighter(a.at_7, b.at_7, true),
                    tighter(a.at_9, b.at_9, true), tighter(a.at_11, b.at_11, true)};
}

LAW bool has_limits(Limits limits)
{
    return !(is_zero(limits.at_1) && is_zero(limits.at_3) && is_zero(limits.at_5) &&
             is_zero(limits.at_7) && is_zero(limits.at_9) && is_zero(limits.at_11));
}

// Reads an entry back. It asks for no more than `slowing` off the present speed, so that one limit
// that is far overstepped leaves some acceleration for the others.
LAW HalfPlane half_plane_of(Vec2 entry, Agent agent, float slowing)
{
    float room = 1.0f / most(length(entry), TINY);
    Vec2 normal = scale(entry, room);
    float spare = most(room - 1.000001f * headroom(agent), -slowing);
    return (HalfPlane){normal, most(dot(agent.velocity, normal) + spare, 0.0f)};
}

// The seconds that it takes to go one meter in a direction, under one limit. It reads the entry as
// half_plane_of() does, with both sides of the fraction times its length.
LAW float slowness_under(Vec2 entry, Agent agent, Vec2 direction)
{
    float size = length(entry);
    float speed = dot(agent.velocity, entry) + 1.0f - size * (1.000001f * headroom(agent));
    return dot(entry, direction) / (most(speed, 0.0f) + size * (1e-4f * agent.max_speed + TINY));
}

// The greatest speed that the limits allow straight along a direction.
LAW float speed_along(Limits limits, Agent agent, Vec2 direction)
{
    float slowness = most(slowness_under(limits.at_1, agent, direction), TINY);
    slowness = most(slowness, slowness_under(limits.at_3, agent, direction));
    slowness = most(slowness, slowness_under(limits.at_5, agent, direction));
    slowness = most(slowness, slowness_under(limits.at_7, agent, direction));
    slowness = most(slowness, slowness_under(limits.at_9, agent, direction));
    return 1.0f / most(slowness, slowness_under(limits.at_11, agent, direction));
}

// Cuts a stretch of one half-plane's border down to what another allows.
LAW Interval cut(Interval stretch, HalfPlane border, HalfPlane other)
{
    float slope = cross(border.normal, other.normal);
    float room = other.speed - border.speed * dot(border.normal, other.normal);
    float end = room / most(fabsf(slope), 1e-4f);
    return (Interval){most(stretch.low, slope < -1e-4f ? -end : -UNLIMITED),
                      least(stretch.high, slope > 1e-4f ? end : UNLIMITED)};
}

LAW Interval cut_twice(Interval stretch, HalfPlane border, HalfPlane first, HalfPlane second)
{
    return cut(cut(stretch, border, first), border, second);
}

LAW bool breaks(Vec2 velocity, HalfPlane allowed)
{
    return dot(velocity, allowed.normal) > allowed.speed;
}

LAW Vec2 nearest_on_border(Vec2 wanted, HalfPlane border, Interval stretch)
{
    float along = least(most(cross(border.normal, wanted), stretch.low), stretch.high);
    return in_frame(border.normal, border.speed, along);
}

// The allowed velocity that is nearest to a wanted one. Where the best so far breaks the next
// limit, the new best is on that limit's border, within what the earlier ones allow.
LAW Vec2 nearest_allowed(Limits limits, Agent agent, Vec2 wanted, float slowing)
{
    HalfPlane a = half_plane_of(limits.at_1, agent, slowing);
    HalfPlane b = half_plane_of(limits.at_3, agent, slowing);
    HalfPlane c = half_plane_of(limits.at_5, agent, slowing);
    HalfPlane d = half_plane_of(limits.at_7, agent, slowing);
    HalfPlane e = half_plane_of(limits.at_9, agent, slowing);
    HalfPlane f = half_plane_of(limits.at_11, agent, slowing);
    Interval all = (Interval){-UNLIMITED, UNLIMITED};
    Vec2 best = pick(breaks(wanted, a), nearest_on_border(wanted, a, all), wanted);
    best = pick(breaks(best, b), nearest_on_border(wanted, b, cut(all, b, a)), best);
    best = pick(breaks(best, c), nearest_on_border(wanted, c, cut_twice(all, c, a, b)), best);
    best = pick(breaks(best, d), nearest_on_border(wanted, d, cut(cut_twice(all, d, a, b), d, c)),
                best);
    best = pick(breaks(best, e),
                nearest_on_border(wanted, e, cut_twice(cut_twice(all, e, a, b), e, c, d)), best);
    return pick(
        breaks(best, f),
        nearest_on_border(wanted, f, cut(cut_twice(cut_twice(all, f, a, b), f, c, d), f, e)), best);
}

// Corrects the velocity that the body is about to reach, and asks for whatever gives that one.
LAW Blend keep_clear_freely(Blend intent, Limits limits, Agent agent)
{
    Vec2 next = accelerate(agent, intent);
    Vec2 safe = nearest_allowed(limits, agent, next, braking_of(agent) * agent.dt);
    float response = most(most(intent.haste, agent.response), TINY);
    Vec2 steering =
        limit(scale(sub(safe, agent.velocity), 1.0f / response), 2.0f * agent.max_speed);
    bool is_safe = is_zero(sub(safe, next));
    return (Blend){pick(is_safe, intent.velocity, add(agent.velocity, steering)),
                   intent.share,
                   intent.distance,
                   is_safe ? intent.speed_limit : UNLIMITED,
                   intent.haste,
                   intent.caution};
}

// A body with a turn rate cannot step aside. It picks a way that is safe at its present speed, and
// slows for what lies ahead and on the way round, before it turns.
LAW Blend keep_clear_in_arc(Blend intent, Limits limits, Agent agent)
{
    float speed = length(agent.velocity);
    float wanted_speed = length(intent.velocity);
    Vec2 wanted = resize(intent.velocity, most(wanted_speed, speed));
    Vec2 safe = limit(nearest_allowed(limits, agent, wanted, UNLIMITED), wanted_speed);

    float aside = cross(agent.heading, safe) + 1e-4f * wanted_speed * agent.up;
    float ahead = most(dot(agent.heading, safe), 0.0f);
    float creep = TURNING_CREEP * agent.max_speed;
    float turning_speed =
        most(speed_along(limits, agent, unit(in_frame(agent.heading, ahead, aside))), creep);
    // A wall that it touches would undo a turn into it, so an about-turn goes to the free side.
    Vec2 other_side = sideways(agent.heading, aside < 0.0f ? 1.0f : -1.0f);
    float freer = speed_along(limits, agent, other_side) - 4.0f * turning_speed;
    float behind = most(-dot(agent.heading, safe), 0.0f);
    safe =
        add(safe, scale(other_side,
                        1e-3f * behind * saturate(freer * (100.0f / most(agent.max_speed, TINY)))));
    float straight_speed = most(speed_along(limits, agent, agent.heading), creep);
    float too_fast =
        saturate((speed - turning_speed - creep) * (10.0f / most(agent.max_speed, TINY)));
    float speed_limit = least(intent.speed_limit, least(straight_speed, turning_speed));
    return (Blend){mix(safe, scale(agent.heading, length(safe)), too_fast),
                   intent.share,
                   intent.distance,
                   speed_limit,
                   intent.haste,
                   intent.caution};
}

// Changes what the behaviors ask for no more than it takes to keep within the limits.
LAW Blend keep_clear(Blend intent, Limits limits, Agent agent)
{
    if (!has_limits(limits)) {
        return intent;
    }
    if (agent.max_turn_rate > 0.0f) {
        return keep_clear_in_arc(intent, limits, agent);
    }
    return keep_clear_freely(intent, limits, agent);
}

// Turns the intended velocity into the wanted one, with no more urgency than that takes.
LAW Desire amend(Agent agent, Blend intent, Vec2 wanted, Vec2 aim)
{
    Vec2 change = sub(wanted, intent.velocity);
    float urgency = saturate(length(change) / most(0.25f * agent.max_speed, TINY));
    Vec2 velocity = add(intent.velocity, scale(change, 1.0f / most(urgency, 1e-6f)));
    return (Desire){velocity,           urgency,      aim,           intent.distance,
                    intent.speed_limit, intent.haste, intent.caution};
}
