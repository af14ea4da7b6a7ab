// Moving agents that have no physics of their own, with the simulator's contacts and edges.
#pragma once

#include "routes/contacts.h"
#include "runtime/world.h"

LAW Collider collider_of(const Level *level, double radius)
{
    Point half = (Point){greater(0.5 * level->size.x - radius, 0.0),
                         greater(0.5 * level->size.y - radius, 0.0)};
    half = level->edges == EDGES_WALLS ? half : (Point){FAR_AWAY, FAR_AWAY};
    // Positions may be 32-bit, so the skin is thicker than the simulator's, and a slide slips.
    return (Collider){radius, greater(5e-4 * radius, 1e-6), point_sub(level->center, half),
                      point_add(level->center, half), 2e-4};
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

LAW const CapsuleGrid *contact_grid(Level *level, const Preset *preset, double dt)
{
    double top_speed = (double)(preset->max_speed * (1.0f + preset->variation));
    return grid_with_margin(level, contact_margin((double)preset->radius, top_speed, dt));
}

ROUTINE void leave_all_polygons(Level *level, const Preset *preset, Agents *agents, Members *own,
                                double dt)
{
    const CapsuleGrid *grid = contact_grid(level, preset, dt);
    Collider body = collider_of(level, (double)preset->radius);
    for (int i = 0; i < own->count; i++) {
        if (agents->level_version != level->version ||
            !agents->characters[agents->slots[i]].is_outside) {
            own->positions[i] = leave_polygons(grid, body, own->positions[i]);
            agents->characters[agents->slots[i]].is_outside = true;
        }
    }
    agents->level_version = level->version;
    agents->has_unplaced = false;
}

ROUTINE void slide_agents(Level *level, const Preset *preset, Members *own, double dt)
{
    const CapsuleGrid *grid = contact_grid(level, preset, dt);
    double radius = (double)preset->radius;
    Collider body = collider_of(level, radius);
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

// Another group's solid members stand still for this, wherever the game has put them.
ROUTINE void list_solid_others(WorldView *world, const Preset *preset, const Agents *agents,
                               int own_first, double reach)
{
    BodyContacts *contacts = &world->contacts;
    int own_count = contacts->count;
    Text own_name = alias_of(agents, preset->group);
    for (int g = 0; g < world->group_count; g++) {
        const Members *group = &world->groups[g];
        int first = same_text(group->name, own_name) && own_first >= 0 ? own_first : group->count;
        for (int i = 0; i < (group->is_private ? 0 : group->count); i++) {
            if (!group->solids[i] || (i >= first && i < first + own_count)) {
                continue;
            }
            SolidBody body = (SolidBody){0};
            body.position = group->positions[i];
            body.radius = (double)group->radii[i];
            Point apart = between_bodies(contacts, contacts->bodies[0].position, body.position);
            if (own_count > 1 || point_length(apart) < reach + body.radius) {
                RESERVE(contacts->bodies, contacts->count + 1);
                contacts->bodies[contacts->count] = body;
                contacts->count += 1;
            }
        }
    }
}

ROUTINE void note_starts(BodyContacts *contacts, const Preset *preset, const Members *own)
{
    RESERVE(contacts->bodies, own->count);
    contacts->count = own->count;
    for (int i = 0; i < own->count; i++) {
        SolidBody body = (SolidBody){0};
        body.position = own->positions[i];
        body.radius = (double)preset->radius;
        contacts->bodies[i] = body;
    }
}

// Takes each body again from its start toward where it has come, among the other solid ones.
ROUTINE void collide_bodies(WorldView *world, const Preset *preset, const Agents *agents,
                            Members *own, int own_first, double dt)
{
    BodyContacts *contacts = &world->contacts;
    double radius = (double)preset->radius;
    contacts->period = world->level.period;
    contacts->skin = collider_of(&world->level, radius).skin;
    contacts->slip = collider_of(&world->level, radius).slip;
    contacts->up = preset->up;
    for (int i = 0; i < own->count; i++) {
        contacts->bodies[i].move =
            between_bodies(contacts, contacts->bodies[i].position, own->positions[i]);
    }
    list_solid_others(world, preset, agents, own_first, 2.0 * body_reach(contacts->bodies[0]));
    double margin = contact_margin(radius, 3.0 * (double)preset->max_speed, dt);
    move_solid_bodies(contacts, grid_with_margin(&world->level, margin));
    for (int i = 0; i < own->count; i++) {
        SolidBody body = contacts->bodies[i];
        own->positions[i] = body.position;
        if (body.is_blocked) {
            own->velocities[i] = blocked_velocity(body, dt);
        }
    }
}

// Advances the positions of `own`, and takes from its velocities what an obstacle has stopped.
ROUTINE void move_agents(WorldView *world, const Preset *preset, Agents *agents, Members *own,
                         int own_first, double dt)
{
    Level *level = &world->level;
    if (!(dt > 0.0) || own->count == 0) {
        return;
    }
    if (level->is_changed) {
        start_level_over(level, preset->up);
    }
    forget_searches(own);
    if (level->obstacle_count > 0 &&
        (agents->level_version != level->version || agents->has_unplaced)) {
        leave_all_polygons(level, preset, agents, own, dt);
    }
    if (preset->solid) {
        note_starts(&world->contacts, preset, own);
    }
    if (level->obstacle_count > 0) {
        slide_agents(level, preset, own, dt);
    } else {
        for (int i = 0; i < own->count; i++) {
            own->positions[i] = place_at(own->positions[i], scale(own->velocities[i], (float)dt));
        }
    }
    if (level->edges != EDGES_OPEN) {
        apply_edges(level, preset, own);
    }
    if (preset->solid) {
        collide_bodies(world, preset, agents, own, own_first, dt);
    }
    if (preset->solid && level->edges != EDGES_OPEN) {
        apply_edges(level, preset, own);
    }
}
