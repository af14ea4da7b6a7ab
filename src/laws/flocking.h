// Flocking. Each behavior adds a term per neighbor to a tally that starts at zero, then finishes.
#pragma once

#include "laws/blend.h"
#include "laws/random.h"

typedef struct {
    Vec2 sum;
    float count;
} Tally;

// 1 for a neighbor on top of the agent, fading to 0 at the radius.
LAW float nearness(Other neighbor, float radius)
{
    float radius_squared = radius * radius;
    float inside = most(radius_squared - dot(neighbor.offset, neighbor.offset), 0.0f);
    return inside * (1.0f / most(radius_squared, TINY));
}

// Sums pushes that grow from nothing at the radius, and counts neighbors at the very same spot.
LAW Tally separation_term(Tally tally, Other neighbor, float radius)
{
    float distance_squared = dot(neighbor.offset, neighbor.offset);
    float push = nearness(neighbor, radius) * radius / most(distance_squared, TINY);
    float coincident = distance_squared < least(TINY, radius) ? 1.0f : 0.0f;
    return (Tally){sub(tally.sum, scale(neighbor.offset, push)), tally.count + coincident};
}

// Agents at the very same spot have no direction between them, so each takes its own.
LAW Vec2 parting(Agent agent, int pattern, float size)
{
    return pick(size > 0.0f, scale(own_direction(agent, pattern), size), vec2(0.0f, 0.0f));
}

// As urgent as the push is strong, so a crowd whose pushes balance can rest.
LAW Desire separation(Tally tally, Agent agent, Blend intent, float speed, float weight,
                      float radius, int pattern)
{
    // Any stiffer, and a body that responds at once would bounce from step to step.
    float stable = (2.0f - agent.response) * radius;
    float stiffness = least(stable / most(22.0f * speed * agent.response * agent.dt, TINY), 1.5f);
    Vec2 apart = parting(agent, pattern, tally.count);
    Vec2 push = add(scale(tally.sum, stiffness), apart);
    float urgency = least(length(push), 1.0f);
    Vec2 away = resize(push, speed);

    // Like friction, it also holds a nearly still agent against what little is left of the pull.
    // A body with a turn rate needs more, since the pull on it changes as it turns.
    bool turns = agent.max_turn_rate > 0.0f;
    float share = most(least(urgency * weight, 1.0f), 1e-6f);
    float stillness =
        saturate(1.0f - length(agent.velocity) * ((turns ? 1.0f : 8.0f) / most(speed, TINY)));
    Vec2 creep = scale(mix(intent.velocity, away, share), 1.0f / share);
    // Against a faint pull it grips harder, or the agent would rock across a stop radius.
    float faint = saturate(2.0f - length(intent.velocity) * (25.0f / most(speed, TINY)));
    float grip = most(turns ? 0.7f : 0.25f, least(0.012f * faint / share, 2.0f));
    Vec2 desired_velocity = sub(away, limit(creep, grip * speed * stillness));

    // It would also keep its speed as it turns, and mill about for ever.
    float blocked = saturate(-4.0f * share * dot(agent.heading, unit(push)));
    float caution = saturate(100.0f * share) * saturate(blocked + 2.0f * stillness);
    return (Desire){desired_velocity, urgency, vec2(0.0f, 0.0f), 0.0f, UNLIMITED, 0.0f, caution};
}

LAW Tally alignment_term(Tally tally, Other neighbor, float radius)
{
    return (Tally){add(tally.sum, scale(neighbor.velocity, nearness(neighbor, radius))), 0.0f};
}

// Flies the way of the neighbors and itself. In a flock at rest, each sets off a way of its own.
LAW Desire alignment(Tally tally, Agent agent, float speed)
{
    Vec2 flow = add(tally.sum, agent.velocity);
    Vec2 direction = pick(is_zero(flow), own_direction(agent, 0), flow);
    return going_along(vec2(0.0f, 0.0f), resize(direction, speed), 1.0f);
}

LAW Tally cohesion_term(Tally tally, Other neighbor, float radius)
{
    float weight = nearness(neighbor, radius);
    return (Tally){add(tally.sum, scale(neighbor.offset, weight)), tally.count + weight};
}

// Heads for the center of the neighbors and itself, more urgently the further off that is.
LAW Desire cohesion(Tally tally, float speed, float radius)
{
    Vec2 center = scale(tally.sum, 1.0f / (tally.count + 1.0f));
    float urgency = least(length(center) * (1.0f / most(radius, TINY)), 1.0f);
    return going_to(center, resize(center, speed), urgency);
}
