// Circles and walls as an agent sees them.
#pragma once

#include "laws/agent.h"

// An obstacle as offsets from the agent, grown by the agent's radius.
typedef struct {
    Vec2 from;
    Vec2 to;
    float radius;
    float side; // As a capsule has it.
} Barrier;

LAW Barrier barrier_of(Capsule obstacle, Point position, float radius)
{
    Vec2 from = offset_to(obstacle.from, position);
    return (Barrier){from, offset_to(obstacle.to, position), (float)obstacle.radius + radius,
                     (float)obstacle.side};
}

LAW Barrier no_barrier(void)
{
    return (Barrier){vec2(0.0f, 0.0f), vec2(0.0f, 0.0f), -1.0f, 0.0f};
}

LAW bool is_barrier(Barrier barrier)
{
    return barrier.radius >= 0.0f;
}

// Only less-than is used, which a compiler can rule out between a value and itself.
LAW bool is_wall(Barrier barrier)
{
    Vec2 from = barrier.from;
    Vec2 to = barrier.to;
    return from.x < to.x || to.x < from.x || from.y < to.y || to.y < from.y;
}

// The offset from a place to the nearest point of a barrier's center line.
LAW Vec2 nearest_on_barrier(Barrier barrier, Vec2 place)
{
    Vec2 from = sub(barrier.from, place);
    return pick(is_wall(barrier), nearest_on_segment(from, sub(barrier.to, place)), from);
}

LAW Barrier pick_barrier(bool condition, Barrier a, Barrier b)
{
    float radius = condition ? a.radius : b.radius;
    return (Barrier){pick(condition, a.from, b.from), pick(condition, a.to, b.to), radius,
                     condition ? a.side : b.side};
}

// One of the four edges, from 0 to 3, of a world that is centered on the origin.
LAW Capsule world_edge(Point size, int edge, float up)
{
    double x = edge < 2 ? 0.5 * size.x : -0.5 * size.x;
    double y = (edge < 2 ? 0.5 * size.y : -0.5 * size.y) * (double)up;
    Point end = edge % 2 == 0 ? (Point){x, -y} : (Point){-x, y};
    return (Capsule){(Point){x, y}, end, 0.0, 0};
}

// How far a ray goes before it enters a circle that it starts outside.
LAW float ray_to_circle(Vec2 direction, Vec2 center, float radius)
{
    float ahead = dot(direction, center);
    float aside = cross(direction, center);
    float depth_squared = radius * radius - aside * aside;
    float entry = ahead - sqrtf(most(depth_squared, 0.0f));
    return least(ahead, depth_squared) > 0.0f ? entry : UNLIMITED;
}

// How far a ray goes before it comes within a radius of a barrier's center line.
LAW float ray_to_barrier(Vec2 direction, Barrier barrier, float radius)
{
    Vec2 along = unit(sub(barrier.to, barrier.from));
    float across = cross(along, barrier.from);
    float approach = across < 0.0f ? -cross(along, direction) : cross(along, direction);
    float to_side = (fabsf(across) - radius) / most(approach, 1e-6f);
    float reached = to_side * dot(along, direction);
    float within = least(reached - dot(along, barrier.from), dot(along, barrier.to) - reached);
    float side = least(within, to_side) > 0.0f ? to_side : UNLIMITED;
    float to_from = ray_to_circle(direction, barrier.from, radius);
    float ends = least(to_from, ray_to_circle(direction, barrier.to, radius));
    return is_wall(barrier) ? least(side, ends) : to_from;
}

// The offset of the point where a line from the agent grazes a circle, on one side of it.
LAW Vec2 tangent_to_circle(Vec2 center, float radius, float side)
{
    float distance_squared = most(dot(center, center), TINY * TINY);
    float cosine_squared = most(1.0f - radius * radius / distance_squared, 1e-4f);
    float sine_squared = 1.0f - cosine_squared;
    return in_frame(center, cosine_squared, sqrtf(cosine_squared * sine_squared) * side);
}

// The same for a barrier: the wider of the ways past its two ends.
LAW Vec2 tangent_to_barrier(Barrier barrier, float clearance, float side)
{
    float distance = length(nearest_on_segment(barrier.from, barrier.to));
    float radius = least(barrier.radius + clearance, distance);
    Vec2 past_from = tangent_to_circle(barrier.from, radius, side);
    Vec2 past_to = tangent_to_circle(barrier.to, radius, side);
    return pick(cross(past_from, past_to) * side > 0.0f, past_to, past_from);
}

// Of two directions, the one that takes the smaller turn; the right one if they are even. The way
// that the agent already goes counts most, so it does not change its mind halfway round.
LAW Vec2 easier_way(Agent agent, Vec2 wanted, Vec2 left, Vec2 right)
{
    Vec2 leaning = add(unit(agent.velocity), scale(wanted, 0.5f));
    return pick(dot(leaning, left) > dot(leaning, right) + 1e-4f, left, right);
}

// How far a ray goes before a barrier blocks it. The margin yields where the agent or its goal
// already stands within it.
LAW float distance_to_block(Vec2 direction, Vec2 goal, Barrier barrier, float clearance)
{
    Vec2 from_agent = nearest_on_barrier(barrier, vec2(0.0f, 0.0f));
    Vec2 from_goal = nearest_on_barrier(barrier, goal);
    float free = sqrtf(least(dot(from_agent, from_agent), dot(from_goal, from_goal)));
    return ray_to_barrier(direction, barrier, 0.99f * least(barrier.radius + clearance, free));
}
