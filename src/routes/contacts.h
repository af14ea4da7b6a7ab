// How obstacles stop a body: it is pushed out of what it starts in, and slides along what it meets.
#pragma once

#include "routes/capsule-grid.h"

enum {
    MAX_PUSHES = 12,
    MAX_SLIDES = 4,
    MAX_STRIDES = 256,
    ESCAPE_DIRECTIONS = 16,
    ESCAPE_RINGS = 64
};

typedef struct {
    double radius;
    double skin; // The gap left at a contact, so that rounding cannot carry it through a thin wall.
    Point low;   // The corners of the box that its center keeps within.
    Point high;
    double slip; // Radians by which a slide leaves a surface, where rounding would turn it back in.
} Collider;

typedef struct {
    Point position;
    Point velocity;
    bool is_blocked;
} Slide;

typedef struct {
    double part; // Of the move, at the moment of contact.
    Point normal;
} Contact;

LAW Point within_bounds(Collider body, Point place, double inset)
{
    return (Point){lesser(greater(place.x, body.low.x + inset), body.high.x - inset),
                   lesser(greater(place.y, body.low.y + inset), body.high.y - inset)};
}

// The first capsule that is nearer to a place than a radius, or -1. The grid's margin is no less.
LAW int first_touched(const CapsuleGrid *grid, Point place, double radius)
{
    int cell = capsule_grid_cell(grid, place);
    for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
        Capsule capsule = grid->capsules[grid->entries[k]];
        Point out = point_sub(place, segment_nearest(capsule.from, capsule.to, place));
        double reach = capsule.radius + radius;
        if (point_dot(out, out) < reach * reach) {
            return grid->entries[k];
        }
    }
    return -1;
}

// From exactly on a capsule's center line: across a wall, out of a polygon, or along +x.
LAW Point any_way_out(Capsule capsule)
{
    Point across = (Point){capsule.to.y - capsule.from.y, capsule.from.x - capsule.to.x};
    double size = point_length(across);
    return size > 0.0 ? (Point){across.x / size, across.y / size} : (Point){1.0, 0.0};
}

LAW Point pushed_out_of(Capsule capsule, Collider body, Point place)
{
    Point nearest = segment_nearest(capsule.from, capsule.to, place);
    Point out = point_sub(place, nearest);
    double reach = capsule.radius + body.radius + body.skin;
    double distance = point_length(out);
    return distance > 0.0 ? point_along(nearest, out, reach / distance)
                          : point_along(nearest, any_way_out(capsule), reach);
}

// The places where a body that is stuck looks for room, in ever wider rings.
ROUTINE Point escape_place(Collider body, Point place, int attempt)
{
    double distance = greater(body.radius / 4.0, 1e-3);
    for (int ring = 0; ring < attempt / ESCAPE_DIRECTIONS; ring++) {
        distance *= 1.4;
    }
    Vec2 direction = direction_at((float)(attempt % ESCAPE_DIRECTIONS) / (float)ESCAPE_DIRECTIONS);
    return point_along(place, (Point){(double)direction.x, (double)direction.y}, distance);
}

LAW bool has_room_at(const CapsuleGrid *grid, Collider body, Point place)
{
    return point_equal(within_bounds(body, place, 0.0), place) &&
           first_touched(grid, place, body.radius + 0.5 * body.skin) < 0;
}

// Where obstacles overlap and push a body into each other, it goes to the nearest free place.
ROUTINE Point push_out(const CapsuleGrid *grid, Collider body, Point start)
{
    Point place = start;
    for (int push = 0; push < MAX_PUSHES; push++) {
        int touched = first_touched(grid, place, body.radius + 0.5 * body.skin);
        if (touched < 0) {
            return place;
        }
        place = within_bounds(body, pushed_out_of(grid->capsules[touched], body, place), body.skin);
    }
    for (int attempt = 0; attempt < ESCAPE_RINGS * ESCAPE_DIRECTIONS; attempt++) {
        place = escape_place(body, start, attempt);
        if (has_room_at(grid, body, place)) {
            return place;
        }
    }
    return start;
}

LAW Contact meet_circle(Contact first, Point from_center, Point move, double radius)
{
    double closing = -point_dot(from_center, move);
    double outside = point_dot(from_center, from_center) - radius * radius;
    double discriminant = closing * closing - point_dot(move, move) * outside;
    if (closing <= 0.0 || discriminant <= 0.0) {
        return first;
    }
    double part = greater(outside, 0.0) / (closing + sqrt(discriminant));
    return part < first.part ? (Contact){part, point_unit(point_along(from_center, move, part))}
                             : first;
}

// The earlier of a contact found so far and the one with a capsule.
LAW Contact meet_capsule(Contact first, Capsule capsule, Collider body, Point place, Point move)
{
    double radius = body.radius + (capsule.radius + body.skin);
    Point from_start = point_sub(place, capsule.from);
    Point along = point_sub(capsule.to, capsule.from);
    if (point_dot(along, along) > 0.0) {
        Point normal = any_way_out(capsule);
        normal = point_dot(normal, from_start) < 0.0 ? point_scale(normal, -1.0) : normal;
        double closing = -point_dot(normal, move);
        double part =
            closing > 0.0 ? greater(point_dot(normal, from_start) - radius, 0.0) / closing : 1.0;
        double reached = point_dot(point_along(from_start, move, part), along);
        if (part < first.part && reached >= 0.0 && reached <= point_dot(along, along)) {
            first = (Contact){part, normal};
        }
        first = meet_circle(first, point_sub(place, capsule.to), move, radius);
    }
    return meet_circle(first, from_start, move, radius);
}

// What is left of a vector along a surface. It leans out by a hair, so as not to hit it again.
LAW Point along_surface(Point vector, Point normal, double lean)
{
    return point_along(vector, normal, -lesser(point_dot(vector, normal), 0.0) * (1.0 + lean));
}

LAW Point slipped(Collider body, Point vector, Point normal)
{
    return body.slip > 0.0 ? point_along(vector, normal, body.slip * point_length(vector)) : vector;
}

// One stride, which is no longer than the grid's margin less the radius. A body stops where its
// velocity leads neither along one surface nor along the next, as in any corner that it is pressed
// into.
ROUTINE Slide slide_once(const CapsuleGrid *grid, Collider body, Slide slide, double seconds)
{
    int cell = capsule_grid_cell(grid, slide.position);
    Point pressing = slide.velocity;
    Point last_normal = (Point){0.0, 0.0};
    double lean = 1e-3 * body.skin;
    for (int slides = 0; slides < MAX_SLIDES; slides++) {
        Point move = point_scale(slide.velocity, seconds);
        Contact contact = (Contact){1.0, (Point){0.0, 0.0}};
        for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
            contact =
                meet_capsule(contact, grid->capsules[grid->entries[k]], body, slide.position, move);
        }
        slide.position = point_along(slide.position, move, contact.part);
        if (contact.part >= 1.0) {
            return slide;
        }
        slide.is_blocked = true;
        seconds *= 1.0 - contact.part;
        slide.velocity = along_surface(slide.velocity, contact.normal, lean);
        slide.velocity = slipped(body, slide.velocity, contact.normal);
        Point pressed_along = along_surface(pressing, contact.normal, 0.0);
        bool is_cornered = point_dot(pressed_along, slide.velocity) < 0.0 &&
                           point_dot(pressed_along, last_normal) < 0.0;
        // One that slides in more slowly than it is pressed would rock to and fro for ever.
        double speed = point_length(slide.velocity);
        bool is_caught = contact.part * point_length(move) > 10.0 * body.skin &&
                         speed < -point_dot(pressing, last_normal) &&
                         point_dot(slide.velocity, last_normal) > 0.0 &&
                         point_dot(pressing, contact.normal) < 0.0;
        double left = speed * speed * seconds * seconds;
        if (is_cornered || is_caught || left < 1e-12 * point_dot(move, move)) {
            break;
        }
        last_normal = contact.normal;
    }
    return (Slide){slide.position, (Point){0.0, 0.0}, true};
}

// The margin of a grid that lets a body go a step at its top speed in one stride.
LAW double contact_margin(double radius, double max_speed, double seconds)
{
    return radius + greater(greater(max_speed * seconds, 0.25 * radius), 0.02);
}

// Moves a body through a step. One that was knocked to a greater speed takes several strides.
ROUTINE Slide move_among_obstacles(const CapsuleGrid *grid, Collider body, Point position,
                                   Point velocity, double seconds)
{
    Point start = push_out(grid, body, position);
    Slide slide = (Slide){start, velocity, !point_equal(start, position)};
    double stride = greater(grid->margin - body.radius - 2.0 * body.skin, 1e-3);
    double left = seconds;
    for (int strides = 0; strides < MAX_STRIDES; strides++) {
        double part = lesser(left, stride / greater(point_length(slide.velocity), 1e-12));
        slide = slide_once(grid, body, slide, part);
        left -= part;
        if (left <= 0.0) {
            break;
        }
    }
    return slide;
}
