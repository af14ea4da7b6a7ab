// How solid bodies stop each other. As in a game engine, each moves in turn and slides along what
// it meets, so none can be pressed into another, and none pushes another.
#pragma once

#include "routes/contacts.h"

enum {
    FEW_BODIES = 12,     // So few need no grid.
    BUCKET_SAMPLE = 48,  // The most that is read from one bucket. Only a pile fills one.
    PARTING_ROUNDS = 4,  // In one step.
    MAX_BODY_SLIDES = 12 // Strides count too.
};

typedef struct {
    Point position;
    Point move; // What is left of its step.
    double radius;
    bool is_blocked; // By another body. It starts as false.
    Point travel;    // The part of its step that it has made. It starts as zeros.
} SolidBody;

// The caller fills in the members up to `up`. Afterwards each body's position is where its step
// ends, before any wrapping.
typedef struct {
    SolidBody *bodies;
    int count;
    Point period; // The size of a world that wraps; otherwise zeros.
    double skin;  // The gap left at a contact.
    double slip;  // As in a Collider.
    float up;

    Point cell_size;
    int columns; // Across a world that wraps; otherwise a large number.
    int rows;
    int buckets;
    int *bucket_starts;
    int *bucket_bodies;
    int *near_starts; // Body i may meet those in `near` from near_starts[i] up to the next start.
    int *near;
    int *listed_for; // The body for which each was last listed, plus 1.
} BodyContacts;

// From one body to another, the shorter way.
LAW Point between_bodies(const BodyContacts *contacts, Point from, Point to)
{
    Point offset = point_sub(to, from);
    if (contacts->period.x > 0.0) {
        offset.x -= contacts->period.x * floor(offset.x / contacts->period.x + 0.5);
        offset.y -= contacts->period.y * floor(offset.y / contacts->period.y + 0.5);
    }
    return offset;
}

// How far from its start any part of a body can get in this step.
LAW double body_reach(SolidBody body)
{
    return 1.01 * (body.radius + point_length(body.move));
}

// The cell of a coordinate, which is kept to what an int holds.
LAW int body_cell(double coordinate, double cell_size)
{
    return floor_to_int(lesser(greater(coordinate / cell_size + 0.137, -1e9), 1e9));
}

LAW int bucket_at(const BodyContacts *contacts, int column, int row)
{
    int key = modulo(row, contacts->rows) * 7919 + modulo(column, contacts->columns);
    return key % contacts->buckets;
}

// Cells suit the bodies' mean area, so that a few large or fast ones do not swell them all.
ROUTINE void choose_body_cells(BodyContacts *contacts)
{
    double areas = 0.0;
    for (int i = 0; i < contacts->count; i++) {
        areas += body_reach(contacts->bodies[i]) * body_reach(contacts->bodies[i]);
    }
    double size = greater(4.0 * sqrt(areas / (double)contacts->count), 1e-3);
    Point period = contacts->period;
    bool wraps = period.x > 0.0;
    contacts->columns = wraps ? (int)lesser(greater(period.x / size, 1.0), 1e5) : 100000;
    contacts->rows = wraps ? (int)lesser(greater(period.y / size, 1.0), 1e5) : 100000;
    contacts->cell_size =
        wraps ? (Point){period.x / (double)contacts->columns, period.y / (double)contacts->rows}
              : (Point){size, size};
    contacts->buckets = 4 * contacts->count + 1;
}

LAW int list_if_near(BodyContacts *contacts, int index, int other, int listed)
{
    if (other == index || contacts->listed_for[other] == index + 1) {
        return listed;
    }
    contacts->listed_for[other] = index + 1;
    SolidBody body = contacts->bodies[index];
    Point offset = between_bodies(contacts, body.position, contacts->bodies[other].position);
    double reach = body_reach(body) + body_reach(contacts->bodies[other]);
    if (point_dot(offset, offset) >= reach * reach) {
        return listed;
    }
    RESERVE(contacts->near, listed + 1);
    contacts->near[listed] = other;
    return listed + 1;
}

typedef enum { COUNT_BODIES, ENTER_BODIES, LIST_NEAR_BODIES } BucketPass;

// Takes every body through the buckets that its reach covers.
ROUTINE void visit_buckets(BodyContacts *contacts, BucketPass pass)
{
    Point size = contacts->cell_size;
    int listed = 0;
    for (int i = 0; i < contacts->count; i++) {
        Point place = contacts->bodies[i].position;
        double y = place.y * (double)contacts->up;
        double reach = body_reach(contacts->bodies[i]);
        int first_column = body_cell(place.x - reach, size.x);
        int last_column = body_cell(place.x + reach, size.x);
        int last_row = body_cell(y + reach, size.y);
        for (int row = body_cell(y - reach, size.y); row <= last_row; row++) {
            for (int column = first_column; column <= last_column; column++) {
                int bucket = bucket_at(contacts, column, row);
                if (pass == COUNT_BODIES) {
                    contacts->bucket_starts[bucket] += 1;
                } else if (pass == ENTER_BODIES) {
                    contacts->bucket_starts[bucket] -= 1;
                    contacts->bucket_bodies[contacts->bucket_starts[bucket]] = i;
                } else {
                    int first = contacts->bucket_starts[bucket];
                    int held = contacts->bucket_starts[bucket + 1] - first;
                    int read = held > BUCKET_SAMPLE ? BUCKET_SAMPLE : held;
                    for (int k = 0; k < read; k++) {
                        int entry = held > read ? (k + i) % held : k;
                        listed = list_if_near(contacts, i, contacts->bucket_bodies[first + entry],
                                              listed);
                    }
                }
            }
        }
        contacts->near_starts[i + 1] = listed;
    }
}

ROUTINE void list_near_bodies(BodyContacts *contacts)
{
    int count = contacts->count;
    RESERVE(contacts->near_starts, count + 1);
    RESERVE(contacts->listed_for, count);
    for (int i = 0; i < count; i++) {
        contacts->listed_for[i] = 0;
    }
    if (count <= FEW_BODIES) {
        int listed = 0;
        for (int i = 0; i < count; i++) {
            for (int other = 0; other < count; other++) {
                listed = list_if_near(contacts, i, other, listed);
            }
            contacts->near_starts[i + 1] = listed;
        }
        return;
    }
    choose_body_cells(contacts);
    int buckets = contacts->buckets;
    RESERVE(contacts->bucket_starts, buckets + 1);
    for (int bucket = 0; bucket <= buckets; bucket++) {
        contacts->bucket_starts[bucket] = 0;
    }
    visit_buckets(contacts, COUNT_BODIES);
    for (int bucket = 0; bucket < buckets; bucket++) {
        contacts->bucket_starts[bucket + 1] += contacts->bucket_starts[bucket];
    }
    RESERVE(contacts->bucket_bodies, contacts->bucket_starts[buckets]);
    visit_buckets(contacts, ENTER_BODIES);
    visit_buckets(contacts, LIST_NEAR_BODIES);
}

LAW Collider collider_for(const BodyContacts *contacts, int index)
{
    return (Collider){contacts->bodies[index].radius, contacts->skin, (Point){-FAR_AWAY, -FAR_AWAY},
                      (Point){FAR_AWAY, FAR_AWAY}, contacts->slip};
}

// Moves a body half of the way out of each that it overlaps, as after it was dropped on them. False
// if it overlaps none.
ROUTINE bool part_body(BodyContacts *contacts, const CapsuleGrid *walls, int index)
{
    SolidBody body = contacts->bodies[index];
    Point out = (Point){0.0, 0.0};
    double deepest = 0.0;
    for (int k = contacts->near_starts[index]; k < contacts->near_starts[index + 1]; k++) {
        SolidBody other = contacts->bodies[contacts->near[k]];
        Point away = between_bodies(contacts, other.position, body.position);
        double touching = body.radius + other.radius;
        if (point_dot(away, away) < 0.99 * touching * touching) {
            // Successive bodies are a golden angle apart, so a pile on one spot spreads evenly.
            Vec2 own =
                direction_at(contacts->up * (float)(index % 65536 * 25033 % 65536) / 65536.0f);
            double depth = touching - point_length(away);
            away = point_along(away, (Point){(double)own.x, (double)own.y}, 1e-3 * touching);
            out = point_along(out, point_unit(away), 0.7 * depth);
            deepest = greater(deepest, depth);
        }
    }
    if (deepest <= 0.0) {
        return false;
    }
    out = point_scale(out, deepest / greater(point_length(out), deepest));
    contacts->bodies[index].position =
        move_among_obstacles(walls, collider_for(contacts, index), body.position, out, 1.0)
            .position;
    return true;
}

// Moves a body as far as it can go. It either stops at the first thing that it meets and keeps the
// rest of its move for later, or slides.
ROUTINE void move_body(BodyContacts *contacts, const CapsuleGrid *walls, int index, bool slides)
{
    SolidBody body = contacts->bodies[index];
    Collider collider = collider_for(contacts, index);
    double stride = greater(walls->margin - body.radius - 2.0 * contacts->skin, 1e-3);
    Point pressing = body.move;
    Point last_normal = (Point){0.0, 0.0};
    for (int slide = 0; slide < MAX_BODY_SLIDES; slide++) {
        double span = point_length(body.move);
        if (span <= 1e-3 * contacts->skin) {
            break;
        }
        double free = lesser(stride / span, 1.0);
        Contact contact = (Contact){free, (Point){0.0, 0.0}};
        int cell = capsule_grid_cell(walls, body.position);
        for (int k = walls->starts[cell]; k < walls->starts[cell + 1]; k++) {
            contact = meet_capsule(contact, walls->capsules[walls->entries[k]], collider,
                                   body.position, body.move);
        }
        double until_wall = contact.part;
        for (int k = contacts->near_starts[index]; k < contacts->near_starts[index + 1]; k++) {
            SolidBody other = contacts->bodies[contacts->near[k]];
            contact = meet_circle(contact, between_bodies(contacts, other.position, body.position),
                                  body.move, body.radius + other.radius + contacts->skin);
        }
        body.position = point_along(body.position, body.move, contact.part);
        body.travel = point_along(body.travel, body.move, contact.part);
        body.move = point_scale(body.move, 1.0 - contact.part);
        if (contact.part >= free) {
            continue;
        }
        if (!slides) {
            break;
        }
        body.is_blocked = body.is_blocked || contact.part < until_wall;
        body.move =
            slipped(collider, along_surface(body.move, contact.normal, 1e-4), contact.normal);
        if (point_dot(body.move, last_normal) < 0.0 || point_dot(body.move, pressing) <= 0.0) {
            break;
        }
        last_normal = contact.normal;
    }
    contacts->bodies[index] = body;
}

// The walls include any walled edges, and their margin is more than any body's radius.
ROUTINE void move_solid_bodies(BodyContacts *contacts, const CapsuleGrid *walls)
{
    int count = contacts->count;
    list_near_bodies(contacts);
    for (int round = 0; round < PARTING_ROUNDS; round++) {
        bool any_overlap = false;
        for (int i = 0; i < count; i++) {
            bool overlaps = part_body(contacts, walls, i);
            any_overlap = any_overlap || overlaps;
        }
        if (!any_overlap) {
            break;
        }
        list_near_bodies(contacts);
    }
    // The second turn lets one that follows close up to another that has moved on.
    for (int i = 0; i < count; i++) {
        SolidBody body = contacts->bodies[i];
        if (contacts->near_starts[i] < contacts->near_starts[i + 1]) {
            move_body(contacts, walls, i, false);
        } else {
            contacts->bodies[i] = (SolidBody){point_add(body.position, body.move),
                                              (Point){0.0, 0.0}, body.radius, false, body.move};
        }
    }
    for (int i = 0; i < count; i++) {
        if (!point_equal(contacts->bodies[count - 1 - i].move, (Point){0.0, 0.0})) {
            move_body(contacts, walls, count - 1 - i, true);
        }
    }
}

// A body that was blocked goes on at the velocity that it made. Rounding alone does not move it.
LAW Vec2 blocked_velocity(SolidBody body, double seconds)
{
    bool has_moved = point_length(body.travel) > 0.01 * body.radius * seconds;
    return offset_to(point_scale(body.travel, has_moved ? 1.0 / seconds : 0.0), (Point){0.0, 0.0});
}

ROUTINE void body_contacts_free(BodyContacts *contacts)
{
    RELEASE(contacts->bodies);
    RELEASE(contacts->bucket_starts);
    RELEASE(contacts->bucket_bodies);
    RELEASE(contacts->near_starts);
    RELEASE(contacts->near);
    RELEASE(contacts->listed_for);
}
