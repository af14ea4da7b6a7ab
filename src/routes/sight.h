// Seeing a target, and going to where it was last seen.
#pragma once

#include "laws/agent.h"
#include "routes/capsule-grid.h"
#include "routes/wrapping.h"

// What a behavior with a sight radius knows of its target. It starts as all zeros.
typedef struct {
    bool is_seen;
    int search_steps; // For this many more, it heads for the last seen place.
    Point last_seen;
} Sighting;

// Whether an offset is within a view that is centered on a unit direction. `view_cosine` is that of
// half the view's angle: -1 sees all round.
LAW bool is_in_view(Vec2 offset, Vec2 facing, float view_cosine)
{
    return dot(offset, facing) >= (view_cosine - 1e-5f) * length(offset);
}

// Whether no obstacle is between a position and the place at an offset from it.
LAW bool has_line_of_sight(const CapsuleGrid *grid, Point position, Vec2 offset)
{
    return is_clear(grid, position, place_at(position, offset), 0.0);
}

// A target that goes out of sight within the radius is searched for, until the time is up or the
// agent has come to the place. One that outruns the radius is not.
LAW Sighting look_for(Sighting memory, const CapsuleGrid *grid, Agent agent, Point position,
                      Vec2 period, Vec2 offset, bool in_view, float sight_radius, float search_time)
{
    bool is_near = length(offset) < sight_radius;
    if (is_near && in_view && has_line_of_sight(grid, position, offset)) {
        return (Sighting){true, 0, place_at(position, offset)};
    }
    if (memory.is_seen) {
        return (Sighting){false, is_near ? (int)(search_time / agent.dt + 0.37f) : 0,
                          memory.last_seen};
    }
    float left = length(shortest_offset(offset_to(memory.last_seen, position), period));
    bool has_come = left < 0.25f * agent.radius + length(agent.velocity) * agent.dt;
    return (Sighting){false, has_come || memory.search_steps < 1 ? 0 : memory.search_steps - 1,
                      memory.last_seen};
}

// The target as the behavior should take it: standing at the last seen place during a search.
LAW Other known_target(Sighting sighting, Other target, Point position, Vec2 period)
{
    if (sighting.search_steps > 0) {
        target.offset = shortest_offset(offset_to(sighting.last_seen, position), period);
        target.velocity = vec2(0.0f, 0.0f);
    }
    return target;
}

// A behavior that knows of no target asks for nothing. A search is as urgent as a chase up close,
// so that a route may lead away from the place first.
LAW Desire if_known(Sighting sighting, Desire desire)
{
    desire.urgency = sighting.is_seen ? desire.urgency : (sighting.search_steps > 0 ? 1.0f : 0.0f);
    return desire;
}
