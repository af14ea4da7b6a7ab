// What the level means to an agent: its route, and what blocks a line.
#include "sim/explain.h"
#include "sim/navigation.h"

// Runs a search of its own to the end, and lists every waypoint and then the end of the route.
static void list_way(const Roadmap *map, Point here, Point destination, GArray *waypoints)
{
    Router router = {0};
    router_tick(&router, 1, 1);
    router.spare_work = G_MAXINT;
    RouteSearch *search = &router.searches[find_search(&router, map, here, destination, false)];
    list_entrances(map, here, &router.nearby);
    int next = nearest_entrance(&router, map, here);
    Point end = slide_toward(map, here, destination);
    if (next != NO_WAYPOINT) {
        end = end_of_routes(search, &router, map, map->regions[next]);
        resume_search(search, &router, map, next);
        next = cheapest_entrance(search, &router, map, here);
        for (; next >= 0; next = search->visits[next].next)
            g_array_append_val(waypoints, map->waypoints[next].at);
        end = in_copy(end, -1 - next, map->period);
    }
    g_array_append_val(waypoints, end);
    router_free(&router);
}

GArray *world_route(World *world, int group, int agent, int behavior)
{
    GArray *route = g_array_new(FALSE, FALSE, sizeof(Point));
    Decision decision;
    Contribution contributions[MAX_BEHAVIORS];
    world_explain(world, group, &agent, 1, &decision, contributions);
    if (!contributions[behavior].takes_routes)
        return route;
    const GroupState *state = &world->groups[group];
    const Roadmap *map = &state->navigation->roadmap->map;
    Point position = {state->agents.x[agent], state->agents.y[agent]};
    Point here = off_the_walls(map, position);
    if (can_reach(map, here, contributions[behavior].destination))
        return route;

    g_autoptr(GArray) way = g_array_new(FALSE, FALSE, sizeof(Point));
    list_way(map, here, contributions[behavior].destination, way);
    const Point *points = (const Point *)way->data;
    g_array_append_val(route, position);
    for (guint i = 0; i < way->len; i++) {
        if (i + 1 < way->len && fits_between(map, here, points[i + 1]))
            continue;
        here = points[i];
        g_array_append_val(route, here);
    }
    return route;
}

bool world_is_blocked(const World *world, Point from, Point to)
{
    return !is_clear(&world->sight->grid, from, to, 0);
}

Point world_cast_ray(const World *world, Point from, Point to)
{
    return point_along(from, point_sub(to, from), sweep(&world->sight->grid, from, to, 0));
}
