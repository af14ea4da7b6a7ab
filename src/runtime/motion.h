// Moving agents that have no physics of their own, with the simulator's contacts and edges.
#pragma once

#include "routes/contacts.h"
#include "runtime/world.h"

LAW Collider collider_of(const Level *level, double radius)
{
    Point half = (Point){greater(0.5 * level->size.x - radius, 0.0),
                         greater(0.5 * level->size.y - radius, 0.0)};
    half = level->edges == EDGES_WALLS ? half : (Point){FAR_AWAY, FAR_AWAY};
    // Positions may be 32-bit, so the skin is thicker than the simulator's.
    return (Collider){radius, greater(5e-4 * radius, 1e-6), point_sub(level->center, half),
                      point_add(level->center, half)};
}

// The nearest place outside, for an agent that was put inside a polygon.
ROUTINE Point leave_polygons(const CapsuleGrid *grid, Collider body, Point start)
{
    if (!is_in_polygon(grid, start)) {
        return start;
    }
    for (int attempt = 0; attempt < ESCAPE_RINGS * ESCAPE_DIRECTIONS; attempt++) {
        Point place = escape_place(body, start, attempt);
        if (has_room_at(grid, body, place) && !is_in_polygon(grid, place)) {
            return point_along(place, point_sub(start, place),
                               sweep(grid, place, start, body.radius));
        }
    }
    return start;
}

ROUTINE void slide_agents(Level *level, const Preset *preset, Agents *agents, Members *own,
                          double dt)
{
    double radius = (double)preset->radius;
    double top_speed = (double)(preset->max_speed * (1.0f + preset->variation));
    const CapsuleGrid *grid = grid_with_margin(level, contact_margin(radius, top_speed, dt));
    Collider body = collider_of(level, radius);
    for (int i = 0; i < (agents->level_version != level->version ? own->count : 0); i++) {
        own->positions[i] = leave_polygons(grid, body, own->positions[i]);
    }
    agents->level_version = level->version;
    for (int i = 0; i < own->count; i++) {
        Point start = own->positions[i];
        Point velocity = place_at((Point){0.0, 0.0}, own->velocities[i]);
        double reach = radius + point_length(velocity) * dt + 2.0 * body.skin;
        if (reach <= grid->margin && first_touched(grid, start, reach) < 0) {
            own->positions[i] = point_along(start, velocity, dt);
        } else {
            Slide slide = move_among_obstacles(grid, body, start, velocity, dt);
            own->positions[i] = slide.position;
            own->velocities[i] = offset_to(slide.velocity, (Point){0.0, 0.0});
        }
    }
}

LAW double wrapped(double place, double center, double size)
{
    double laps = floor((place - center) / greater(size, 1e-12) + 0.5);
    return fabs(place - center) > 0.5 * size ? place - size * laps : place;
}

ROUTINE void apply_edges(const Level *level, const Preset *preset, Members *own)
{
    Collider body = collider_of(level, (double)preset->radius);
    for (int i = 0; i < own->count; i++) {
        Point place = own->positions[i];
        if (level->edges == EDGES_WRAP) {
            own->positions[i] = (Point){wrapped(place.x, level->center.x, level->size.x),
                                        wrapped(place.y, level->center.y, level->size.y)};
        } else {
            Point inside = within_bounds(body, place, 0.0);
            Vec2 overstep = offset_to(place, inside);
            Vec2 velocity = own->velocities[i];
            own->positions[i] = inside;
            own->velocities[i] = vec2(overstep.x * velocity.x > 0.0f ? 0.0f : velocity.x,
                                      overstep.y * velocity.y > 0.0f ? 0.0f : velocity.y);
        }
    }
}

// Advances the positions of `own`, and takes from its velocities what an obstacle has stopped.
ROUTINE void move_agents(WorldView *world, const Preset *preset, Agents *agents, Members *own,
                         int own_first, double dt)
{
    Level *level = &world->level;
    if (!(dt > 0.0)) {
        return;
    }
    if (level->is_changed) {
        start_level_over(level, preset->up);
    }
    own->grid_count = 0;
    if (level->obstacle_count > 0) {
        slide_agents(level, preset, agents, own, dt);
    } else {
        for (int i = 0; i < own->count; i++) {
            own->positions[i] = place_at(own->positions[i], scale(own->velocities[i], (float)dt));
        }
    }
    if (level->edges != EDGES_OPEN) {
        apply_edges(level, preset, own);
    }
}
