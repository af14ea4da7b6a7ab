#include "sim/contacts.h"

#include "laws/vector.h"
#include "sim/wide.h"

enum { MAX_PUSHES = 12, MAX_SLIDES = 4, ESCAPE_DIRECTIONS = 16 };

// The gap left at a contact, so that rounding cannot carry an agent through a thin wall.
static const double SKIN = 1e-6;

typedef struct {
    const ObstacleGrid *grid;
    double radius;
    Box bounds; // Where a center may be.
} Surroundings;

typedef struct {
    double part; // Of the move, at the moment of contact.
    Point normal;
} Hit;

static Box bounds_of(const Scene *scene, double radius)
{
    if (scene->edges != EDGES_WALLS)
        return (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    Point half = {fmax(scene->size.x / 2 - radius, 0), fmax(scene->size.y / 2 - radius, 0)};
    return (Box){point_sub(scene->center, half), point_add(scene->center, half)};
}

// From exactly on an obstacle's center line: across a wall, or along +x from a circle.
static Point any_way_out(const Capsule *obstacle)
{
    Point across = {obstacle->to.y - obstacle->from.y, obstacle->from.x - obstacle->to.x};
    double size = point_length(across);
    return size > 0 ? (Point){across.x / size, across.y / size} : (Point){1, 0};
}

// Moves a place out of the first obstacle that it is in. False if it is in none.
static bool push_once(const Surroundings *around, Point *place)
{
    Nearby nearby = obstacle_grid_look_up(around->grid, place->x, place->y);
    for (int i = 0; i < nearby.count; i++) {
        const Capsule *obstacle = &around->grid->obstacles[nearby.indices[i]];
        Point nearest = segment_nearest(obstacle->from, obstacle->to, *place),
              out = point_sub(*place, nearest);
        double reach = obstacle->radius + around->radius;
        if (point_dot(out, out) >= (reach + SKIN / 2) * (reach + SKIN / 2))
            continue;
        double distance = point_length(out);
        *place = distance > 0 ? point_along(nearest, out, (reach + SKIN) / distance)
                              : point_along(nearest, any_way_out(obstacle), reach + SKIN);
        return true;
    }
    return false;
}

// Where obstacles overlap and push an agent into each other, looks ever further for a free place.
static Point nearest_free_place(const Surroundings *around, Point place)
{
    double distance = fmax(around->radius / 4, 1e-3);
    for (int ring = 0; ring < 64; ring++) {
        for (int i = 0; i < ESCAPE_DIRECTIONS; i++) {
            Vec2 direction = direction_at((float)i / ESCAPE_DIRECTIONS);
            Point trial = point_along(place, (Point){direction.x, direction.y}, distance);
            if (box_contains(around->bounds, trial) && !push_once(around, &trial))
                return trial;
        }
        distance *= 1.4;
    }
    return place;
}

static bool push_out(const Surroundings *around, Point *place)
{
    Point start = *place;
    for (int push = 0; push < MAX_PUSHES; push++) {
        if (!push_once(around, place))
            return push > 0;
        *place = box_clamp(box_grown(around->bounds, -SKIN), *place);
    }
    *place = nearest_free_place(around, start);
    return true;
}

static void hit_circle(Hit *hit, Point from_center, Point move, double radius)
{
    double closing = -point_dot(from_center, move);
    double outside = point_dot(from_center, from_center) - radius * radius;
    double discriminant = closing * closing - point_dot(move, move) * outside;
    if (closing <= 0 || discriminant <= 0)
        return;
    double part = fmax(outside, 0) / (closing + sqrt(discriminant));
    if (part < hit->part) {
        Point out = point_along(from_center, move, part);
        *hit = (Hit){part, point_scale(out, 1 / point_length(out))};
    }
}

static void hit_obstacle(Hit *hit, const Capsule *obstacle, Point place, Point move, double radius)
{
    radius += obstacle->radius + SKIN;
    Point from_start = point_sub(place, obstacle->from);
    Point along = point_sub(obstacle->to, obstacle->from);
    if (point_dot(along, along) > 0) {
        Point normal = any_way_out(obstacle);
        if (point_dot(normal, from_start) < 0)
            normal = (Point){-normal.x, -normal.y};
        double closing = -point_dot(normal, move);
        double part = closing > 0 ? fmax(point_dot(normal, from_start) - radius, 0) / closing : 1;
        double reached = point_dot(point_along(from_start, move, part), along);
        if (part < hit->part && reached >= 0 && reached <= point_dot(along, along))
            *hit = (Hit){part, normal};
        hit_circle(hit, point_sub(place, obstacle->to), move, radius);
    }
    hit_circle(hit, from_start, move, radius);
}

// What is left of a vector along a surface. It leans out by a hair, so as not to hit it again.
static Point along_surface(Point vector, Point normal)
{
    return point_along(vector, normal, -fmin(point_dot(vector, normal), 0) * (1 + 1e-9));
}

static bool slide(const Surroundings *around, Point *place, Point *velocity, double seconds)
{
    Nearby nearby = obstacle_grid_look_up(around->grid, place->x, place->y);
    for (int slides = 0; slides < MAX_SLIDES; slides++) {
        Point move = point_scale(*velocity, seconds);
        Hit hit = {.part = 1};
        for (int i = 0; i < nearby.count; i++)
            hit_obstacle(&hit, &around->grid->obstacles[nearby.indices[i]], *place, move,
                         around->radius);
        *place = point_along(*place, move, hit.part);
        if (hit.part == 1)
            return slides > 0;
        seconds *= 1 - hit.part;
        *velocity = along_surface(*velocity, hit.normal);
        if (point_dot(*velocity, *velocity) * seconds * seconds < 1e-12 * point_dot(move, move))
            break;
    }
    // Head on, or wedged in a corner.
    *velocity = (Point){0, 0};
    return true;
}

static Point start_of_move(const Surroundings *around, const Agents *agents, int i, double seconds)
{
    Point end = {agents->x[i], agents->y[i]}, velocity = {agents->vx[i], agents->vy[i]};
    return box_clamp(around->bounds, point_along(end, velocity, -seconds));
}

// Marks the few that may touch something. It takes every agent's first obstacle, then the second,
// and so on, which leaves no branch for the processor to guess wrong.
static void find_close(const Surroundings *around, const Agents *agents, double seconds,
                       bool *is_close)
{
    Point starts[BLOCK];
    Nearby nearby[BLOCK];
    int left[BLOCK], n_left = 0;
    for (int i = 0; i < agents->count; i++) {
        starts[i] = start_of_move(around, agents, i, seconds);
        nearby[i] = obstacle_grid_look_up(around->grid, starts[i].x, starts[i].y);
        is_close[i] = false;
        left[n_left] = i;
        n_left += nearby[i].count > 0;
    }
    for (int rank = 0; n_left > 0; rank++) {
        int n_ranked = n_left;
        n_left = 0;
        for (int k = 0; k < n_ranked; k++) {
            int i = left[k];
            const Capsule *obstacle = &around->grid->obstacles[nearby[i].indices[rank]];
            Point nearest = nearby[i].has_walls
                                ? segment_nearest(obstacle->from, obstacle->to, starts[i])
                                : obstacle->from;
            Point out = point_sub(starts[i], nearest);
            double stride = (fabsf(agents->vx[i]) + (double)fabsf(agents->vy[i])) * seconds;
            double reach = around->radius + stride + 2 * SKIN + obstacle->radius;
            is_close[i] = point_dot(out, out) <= reach * reach;
            left[n_left] = i;
            n_left += !is_close[i] & (nearby[i].count > rank + 1);
        }
    }
}

void slide_along_obstacles(const Agents *agents, const ObstacleGrid *grid, const Scene *scene,
                           double radius)
{
    Surroundings around = {grid, radius, bounds_of(scene, radius)};
    double seconds = 1.0 / scene->rate;
    bool is_close[BLOCK];
    find_close(&around, agents, seconds, is_close);
    for (int i = 0; i < agents->count; i++) {
        if (!is_close[i])
            continue;
        Point velocity = {agents->vx[i], agents->vy[i]};
        Point place = start_of_move(&around, agents, i, seconds);
        bool was_pushed = push_out(&around, &place);
        if (!slide(&around, &place, &velocity, seconds) && !was_pushed)
            continue;
        agents->x[i] = place.x;
        agents->y[i] = place.y;
        agents->vx[i] = (float)velocity.x;
        agents->vy[i] = (float)velocity.y;
        agents->blocked[i] = 1;
    }
}

WIDE static void wrap(double *place, int count, double center, double size)
{
    double per_size = 1 / size;
    EACH (i, count) {
        double wrapped = place[i] - size * floor((place[i] - center) * per_size + 0.5);
        place[i] = fabs(place[i] - center) > size / 2 ? wrapped : place[i];
    }
}

WIDE static void confine(double *place, float *velocity, guint8 *blocked, int count, double low,
                         double high)
{
    float overstep[BLOCK];
    EACH (i, count) {
        double inside = MIN(MAX(place[i], low), high);
        overstep[i] = (float)(place[i] - inside);
        velocity[i] = overstep[i] * velocity[i] > 0 ? 0 : velocity[i];
        place[i] = inside;
    }
    EACH (i, count)
        blocked[i] |= overstep[i] != 0;
}

void apply_edges(const Agents *agents, const Scene *scene, double radius)
{
    if (scene->edges == EDGES_WRAP) {
        wrap(agents->x, agents->count, scene->center.x, fmax(scene->size.x, TINY));
        wrap(agents->y, agents->count, scene->center.y, fmax(scene->size.y, TINY));
    } else if (scene->edges == EDGES_WALLS) {
        Box bounds = bounds_of(scene, radius);
        confine(agents->x, agents->vx, agents->blocked, agents->count, bounds.min.x, bounds.max.x);
        confine(agents->y, agents->vy, agents->blocked, agents->count, bounds.min.y, bounds.max.y);
    }
}
