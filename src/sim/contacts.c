#include "sim/contacts.h"

#include "routes/contacts.h"
#include "sim/wide.h"

static const double SKIN = 1e-6;

Box bounds_of(const Scene *scene, double radius)
{
    if (scene->edges != EDGES_WALLS)
        return (Box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    Point half = {fmax(scene->size.x / 2 - radius, 0), fmax(scene->size.y / 2 - radius, 0)};
    return (Box){point_sub(scene->center, half), point_add(scene->center, half)};
}

static Collider collider_of(const Scene *scene, double radius)
{
    Box bounds = bounds_of(scene, radius);
    return (Collider){radius, SKIN, bounds.min, bounds.max};
}

void leave_polygons(const Agents *agents, const SharedGrid *shared, const Scene *scene,
                    double radius)
{
    Collider body = collider_of(scene, radius);
    for (int i = 0; i < agents->count; i++) {
        Point start = {agents->x[i], agents->y[i]};
        if (!solids_enclose(shared->solids, start))
            continue;
        for (int attempt = 0; attempt < ESCAPE_RINGS * ESCAPE_DIRECTIONS; attempt++) {
            Point place = escape_place(body, start, attempt);
            if (has_room_at(&shared->grid, body, place) && !solids_enclose(shared->solids, place)) {
                // The rings are coarse, so it comes back as far as the surface.
                place = point_along(place, point_sub(start, place),
                                    sweep(&shared->grid, place, start, radius));
                agents->x[i] = place.x;
                agents->y[i] = place.y;
                break;
            }
        }
    }
}

LAW double squared_distance(const Capsule *capsule, Point place)
{
    Point along = point_sub(capsule->to, capsule->from), out = point_sub(place, capsule->from);
    double part = point_dot(out, along) / (point_dot(along, along) + 1e-300);
    out = point_along(out, along, -0.5 * (fabs(part) - fabs(part - 1) + 1));
    return point_dot(out, out);
}

// A move that comes within a reach of a capsule has an end that is barely further from it.
static bool may_touch(const Capsule *capsule, Point start, Point middle, double radius)
{
    Point half = point_sub(middle, start);
    double reach = radius + capsule->radius + 2 * SKIN;
    return lesser(squared_distance(capsule, start),
                  squared_distance(capsule, point_add(middle, half))) <=
           reach * reach + point_dot(half, half);
}

// Marks the few that may touch something. It takes every agent's first obstacle, then the second,
// and so on, which leaves no branch for the processor to guess wrong.
static void find_close(const CapsuleGrid *grid, const Agents *agents, const Point *starts,
                       double radius, double seconds, bool *is_close)
{
    int next[BLOCK], ends[BLOCK], left[BLOCK], n_left = 0;
    double reaches[BLOCK];
    Point middles[BLOCK];
    for (int i = 0; i < agents->count; i++) {
        Point velocity = {agents->vx[i], agents->vy[i]};
        middles[i] = point_along(starts[i], velocity, seconds / 2);
        int cell = capsule_grid_cell(grid, middles[i]);
        next[i] = grid->starts[cell];
        ends[i] = grid->starts[cell + 1];
        reaches[i] = radius + point_length(velocity) * seconds / 2 + 2 * SKIN;
        is_close[i] = reaches[i] > grid->margin;
        left[n_left] = i;
        n_left += !is_close[i] & (next[i] < ends[i]);
    }
    while (n_left > 0) {
        int n_ranked = n_left;
        n_left = 0;
        for (int k = 0; k < n_ranked; k++) {
            int i = left[k];
            const Capsule *capsule = &grid->capsules[grid->entries[next[i]++]];

            double reach = reaches[i] + capsule->radius;
            is_close[i] = squared_distance(capsule, middles[i]) <= reach * reach &&
                          may_touch(capsule, starts[i], middles[i], radius);
            left[n_left] = i;
            n_left += !is_close[i] & (next[i] < ends[i]);
        }
    }
}

void slide_along_obstacles(const Agents *agents, const SharedGrid *shared, const Scene *scene,
                           double radius)
{
    Collider body = collider_of(scene, radius);
    double seconds = 1.0 / scene->rate;
    Point starts[BLOCK];
    for (int i = 0; i < agents->count; i++) {
        Point end = {agents->x[i], agents->y[i]}, velocity = {agents->vx[i], agents->vy[i]};
        starts[i] = within_bounds(body, point_along(end, velocity, -seconds), 0);
    }
    bool is_close[BLOCK];
    find_close(&shared->grid, agents, starts, radius, seconds, is_close);
    for (int i = 0; i < agents->count; i++) {
        if (!is_close[i])
            continue;
        Point velocity = {agents->vx[i], agents->vy[i]};
        Slide slide = move_among_obstacles(&shared->grid, body, starts[i], velocity, seconds);
        // Far past its top speed, a body may run out of strides before the step is over.
        Point end = point_along(starts[i], velocity, seconds);
        if (!slide.is_blocked && point_distance(slide.position, end) < SKIN)
            continue;
        agents->x[i] = slide.position.x;
        agents->y[i] = slide.position.y;
        agents->vx[i] = (float)slide.velocity.x;
        agents->vy[i] = (float)slide.velocity.y;
        agents->blocked[i] = BLOCKED_BY_OBSTACLE;
    }
}

WIDE(void, wrap, (double *, place), (int, count), (double, center), (double, size))
{
    double per_size = 1 / size;
    EACH (i, count) {
        double wrapped = place[i] - size * floor((place[i] - center) * per_size + 0.5);
        place[i] = fabs(place[i] - center) > size / 2 ? wrapped : place[i];
    }
}

WIDE(void, confine, (double *, place), (float *, velocity), (guint8 *, blocked), (int, count),
     (double, low), (double, high))
{
    float overstep[BLOCK];
    EACH (i, count) {
        double inside = MIN(MAX(place[i], low), high);
        overstep[i] = (float)(place[i] - inside);
        velocity[i] = overstep[i] * velocity[i] > 0 ? 0 : velocity[i];
        place[i] = inside;
    }
    EACH (i, count)
        blocked[i] |= overstep[i] != 0 ? BLOCKED_BY_OBSTACLE : 0;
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
