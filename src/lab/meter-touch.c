// What counts as a touch. The meter's loops pick the few pairs that are worth these tests.
#include "lab/meter-state.h"
#include "routes/contacts.h"
#include "sim/state.h"

static double radius_of(const Scene *scene, int group)
{
    return group < 0 ? 0 : scene->groups[group].preset.body.radius;
}

float touching_distance(const Scene *scene, int a, int b)
{
    bool are_solid =
        b >= 0 && scene->groups[a].preset.body.solid && scene->groups[b].preset.body.solid;
    return ((float)radius_of(scene, a) + (float)radius_of(scene, b)) *
           (are_solid ? 1 + SOLID_MARGIN : 1);
}

static double side_of(Point from, Point to, Point place)
{
    return point_cross(point_sub(to, from), point_sub(place, from));
}

static bool lies_between(const Capsule *shape, Point a, Point b)
{
    if (shape->radius > 0)
        return point_distance(segment_nearest(a, b, shape->from), shape->from) < shape->radius;
    return side_of(shape->from, shape->to, a) * side_of(shape->from, shape->to, b) < 0 &&
           side_of(a, b, shape->from) * side_of(a, b, shape->to) <= 0;
}

static Point within_world(const World *world, Point place)
{
    const Scene *scene = world_scene(world);
    return point_add(scene->center, shortest_offset(scene, place, scene->center));
}

// Only what is within the agent's own radius is sure to be found.
static bool is_obstructed_near(const World *world, int group, Point place, Point offset)
{
    const SharedGrid *solids = group < 0 ? NULL : world->groups[group].plan.contacts;
    if (!solids)
        return false;
    place = within_world(world, place);
    const CapsuleGrid *grid = &solids->grid;
    int cell = capsule_grid_cell(grid, place);
    for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++)
        if (lies_between(&grid->capsules[grid->entries[k]], place, point_add(place, offset)))
            return true;
    return false;
}

static bool is_obstructed(const World *world, Move a, Move b, double part)
{
    Point at_a = point_along(a.from, point_sub(a.to, a.from), part);
    Point at_b = point_along(b.from, point_sub(b.to, b.from), part);
    return is_obstructed_near(world, a.group, at_a, point_sub(at_b, at_a)) ||
           is_obstructed_near(world, b.group, at_b, point_sub(at_a, at_b));
}

static Approach approach_of(Move a, Move b)
{
    return (Approach){offset_to(b.from, a.from), offset_to(b.to, a.to)};
}

static double closest_part(Approach approach)
{
    Vec2 along = sub(approach.to, approach.from);
    return saturate(-dot(approach.from, along) / most(dot(along, along), TINY * TINY));
}

static double entry_part(Approach approach, float reach)
{
    Vec2 along = sub(approach.to, approach.from);
    double outside = dot(approach.from, approach.from) - reach * reach;
    double closing = -dot(approach.from, along);
    double root = sqrt(fmax(closing * closing - dot(along, along) * outside, 0));
    return outside <= 0 ? 0 : fmin(outside / fmax(closing + root, 0), 1);
}

double first_touch_time(const Meter *meter, const World *world, Move a, Move b)
{
    Approach approach = approach_of(a, b);
    float reach = touching_distance(world_scene(world), a.group, b.group);
    bool was_in_reach = dot(approach.from, approach.from) <= reach * reach;
    if (approach_closest(approach) > reach * reach ||
        (was_in_reach && !is_obstructed(world, a, b, 0)) ||
        is_obstructed(world, a, b, closest_part(approach)))
        return INFINITY;
    return fmax(meter->time - (1 - entry_part(approach, reach)) * meter->step, 0);
}

// Those that start in each other have no overlap to answer for while they part.
static float new_overlap(const World *world, Move a, Move b, float known)
{
    const Scene *scene = world_scene(world);
    Approach approach = approach_of(a, b);
    float closest = approach_closest(approach);
    float depth = (float)(radius_of(scene, a.group) + radius_of(scene, b.group)) - sqrtf(closest);
    bool counts = depth > known && closest < dot(approach.from, approach.from) &&
                  !is_obstructed(world, a, b, closest_part(approach));
    return counts ? depth : 0;
}

float note_contact(const Meter *meter, const World *world, Move a, Move b, Contacts *of_a,
                   Contacts *of_b, float known)
{
    double time = first_touch_time(meter, world, a, b);
    if (isfinite(time)) {
        count_collision(of_a, time);
        count_collision(of_b, time);
    }
    return new_overlap(world, a, b, known);
}

bool touches_obstacle(const World *world, int group, Point place)
{
    // Contacts leave a hair's gap.
    const Scene *scene = world_scene(world);
    double reach = 1.0001 * radius_of(scene, group) + 4e-6;
    Point offset = point_sub(place, scene->center);
    if (scene->edges == EDGES_WALLS && (fabs(offset.x) + reach >= scene->size.x / 2 ||
                                        fabs(offset.y) + reach >= scene->size.y / 2))
        return true;
    const SharedGrid *solids = world->groups[group].plan.contacts;
    return solids && first_touched(&solids->grid, place, reach) >= 0;
}
