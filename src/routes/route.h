// One agent's route to where a behavior is going.
//
// follow_route() runs on every step and searches nothing. route_update() runs between steps, and
// looks at the level only now and then, or as a corner is passed.
#pragma once

#include "routes/route-search.h"
#include "routes/route-steering.h"

// The waypoints ahead that an agent keeps. It asks for more before they run out.
enum { ROUTE_LENGTH = 16 };

// The time between checks, near the destination. Far from it, that is up to four times as long.
static const double ROUTE_CHECK_SECONDS = 0.25;

// It starts as all zeros. Call forget_route() whenever the roadmap is rebuilt.
typedef struct {
    RouteMode mode;
    bool is_wanted;
    bool is_asking;
    bool has_moved; // The destination has, since the last check.
    int countdown;  // Steps until the next check.
    Point aim;
    Point destination;
    Point pivot;
    Turn turn;

    int search;
    int serial;
    int entrance; // The waypoint that the search must settle first.

    int path[ROUTE_LENGTH];
    int count;
    int passed;
    bool is_whole;     // The path goes all the way to the end.
    Point planned_for; // The destination that it was found for.
    Point end;
} Route;

LAW void forget_route(Route *route)
{
    route->mode = ROUTE_NONE;
    route->turn.side = 0.0f;
    route->is_asking = false;
    route->countdown = 0;
}

// Whether the body can go straight to a place, or near enough to cover it.
LAW bool can_reach(const Roadmap *map, Point from, Point place)
{
    double part = sweep(&map->grid, from, place, LINK_RADIUS * map->radius);
    return (1.0 - part) * point_distance(from, place) < map->radius;
}

LAW Point route_point(const Route *route, const Roadmap *map, int index)
{
    return index < route->count ? map->waypoints[route->path[index]].at : route->end;
}

LAW int last_route_point(const Route *route)
{
    return route->is_whole ? route->count : route->count - 1;
}

// Skips the waypoints that it no longer needs. False if it has lost sight of its route.
ROUTINE bool pull_taut(Route *route, const Roadmap *map, Point here)
{
    int first = route->passed;
    double horizon = LINK_REACH * map->grid.cell_size;
    RouteLeg leg = (RouteLeg){(float)route->mode, offset_to(route->pivot, here), route->turn};
    bool is_turning = leg.turn.side != 0.0f && left_to_turn(leg) > 0.0f;
    while (!is_turning && route->passed < last_route_point(route) &&
           point_distance(here, route_point(route, map, route->passed)) < horizon &&
           fits_between(map, here, route_point(route, map, route->passed + 1))) {
        route->passed += 1;
    }
    // The way on may be clear only from the very waypoint, which a turn passes on the inside.
    if (!is_turning && route->passed == first && first < last_route_point(route)) {
        Point next = route_point(route, map, first);
        Point onward = point_unit(point_sub(route_point(route, map, first + 1), next));
        Point past = point_sub(here, next);
        if (point_dot(onward, past) > -0.1 * map->radius &&
            fabs(point_cross(onward, past)) < 0.6 * map->radius &&
            point_length(past) < 2.0 * map->radius) {
            route->passed += 1;
        }
    }
    return route->passed > first || fits_between(map, here, route_point(route, map, first));
}

// Where the next waypoint is well out of its way, finds a better one that leads to the same place.
ROUTINE void cut_detour(Route *route, Router *router, const Roadmap *map, Point here)
{
    if (route->passed + 1 >= route->count) {
        return;
    }
    int after = route->path[route->passed + 1];
    Point onward = map->waypoints[after].touch;
    Point next = map->waypoints[route->path[route->passed]].touch;
    int worthwhile =
        (int)(0.93 * (double)(cost_between(map, here, next) + cost_between(map, next, onward)));
    if (worthwhile <= cost_between(map, here, onward)) {
        return;
    }
    router->nearby.count = 0;
    router->scores.count = 0;
    for (int k = map->link_starts[after]; k < map->link_starts[after + 1]; k++) {
        int cost =
            map->link_costs[k] + cost_between(map, here, map->waypoints[map->link_ends[k]].touch);
        if (cost < worthwhile) {
            append_index(&router->nearby, map->link_ends[k]);
            append_index(&router->scores, cost);
        }
    }
    int better = best_in_reach(router, map, here);
    if (better != NO_WAYPOINT) {
        route->path[route->passed] = better;
    }
}

LAW void end_route_at(Route *route, Point end)
{
    route->mode = ROUTE_END;
    route->count = 0;
    route->passed = 0;
    route->is_whole = true;
    route->end = end;
    route->turn.side = 0.0f;
}

// Takes its path from its search, once that has come this far.
ROUTINE void await_route(Route *route, Router *router, const Roadmap *map, Point position,
                         bool has_listed)
{
    RouteSearch *search = &router->searches[route->search];
    if (search->serial != route->serial) {
        route->is_asking = false;
        route->countdown = 0;
        return;
    }
    Point end = end_of_routes(search, router, map, map->regions[route->entrance]);
    if (!resume_search(search, router, map, route->entrance)) {
        return;
    }
    if (!has_listed) {
        if (router->requests <= 0) {
            search->busy_until = router->step + 2;
            return;
        }
        router->requests -= 1;
        list_entrances(map, position, &router->nearby);
    }
    route->is_asking = false;
    Point here = off_the_walls(map, position);
    int waypoint = cheapest_entrance(search, router, map, here);
    if (waypoint == NO_WAYPOINT) {
        route->countdown = 0;
        return;
    }
    end_route_at(route, end);
    while (waypoint >= 0 && route->count < ROUTE_LENGTH) {
        route->path[route->count] = waypoint;
        route->count += 1;
        waypoint = search->visits[waypoint].next;
    }
    route->mode = ROUTE_WAYPOINT;
    route->is_whole = waypoint < 0;
    route->end = in_copy(end, route->is_whole ? -1 - waypoint : 0, map->period);
    route->planned_for = search->destination;
    pull_taut(route, map, here);
}

// False if it must try again on the next step.
ROUTINE bool ask_for_route(Route *route, Router *router, const Roadmap *map, Point here)
{
    int found = router->requests > 0
                    ? find_search(router, map, here, route->destination, route->has_moved)
                    : -1;
    if (found < 0) {
        return false;
    }
    router->requests -= 1;
    list_entrances(map, here, &router->nearby);
    route->entrance = nearest_entrance(router, map, here);
    if (route->entrance == NO_WAYPOINT) {
        end_route_at(route, slide_toward(map, here, route->destination));
        route->planned_for = route->destination;
        return true;
    }
    const RouteSearch *search = &router->searches[found];
    route->is_asking = true;
    route->search = found;
    route->serial = search->serial;
    await_route(route, router, map, here, true);
    return true;
}

// How far a turn keeps from its corner, beyond what the body needs. That lengthens the route by
// the same for each radian, so sharp turns between short legs get less than the full clearance.
LAW float turn_slack(Waypoint corner, Point from, Point to, float clearance)
{
    Vec2 incoming = offset_to(corner.touch, from);
    Vec2 outgoing = offset_to(to, corner.touch);
    float sharpness = most(length(sub(unit(outgoing), unit(incoming))), 0.2f);
    float affordable = 0.02f * (length(incoming) + length(outgoing)) / sharpness;
    return least(least(affordable, (float)corner.slack), clearance);
}

// On an open way, steers wide of the first corner that it would pass with too little clearance.
// False if there is none.
ROUTINE bool skirt_corner(Route *route, Router *router, const Roadmap *map, Point here, Point place,
                          float clearance)
{
    Vec2 way = offset_to(place, here);
    Vec2 direction = unit(way);
    float nearest = length(way);
    double half_reach = 0.5 * LINK_REACH * map->grid.cell_size;
    Point middle = place_at(here, scale(direction, least((float)half_reach, 0.5f * nearest)));
    double reach = point_distance(here, middle) + 1.5 * map->radius + (double)clearance;
    list_waypoints(map, middle, lesser(reach / map->grid.cell_size, LINK_REACH), &router->nearby);
    Point former_pivot = route->pivot;
    Turn former = route->turn;
    route->turn = (Turn){0};
    for (int i = 0; i < router->nearby.count; i++) {
        Waypoint corner = map->waypoints[router->nearby.items[i]];
        Vec2 pivot = offset_to(corner.pivot, here);
        float aside = cross(direction, pivot);
        float ahead = dot(direction, pivot);
        float gap = fabsf(aside) - (float)corner.bend;
        if (corner.bend <= 0.0 || ahead <= 0.0f || ahead >= nearest || gap >= clearance ||
            cross(direction, offset_to(corner.touch, corner.pivot)) * aside >= 0.0f) {
            continue;
        }
        Vec2 onward = offset_to(place, corner.pivot);
        float slack = turn_slack(corner, here, place, clearance);
        if (point_equal(corner.pivot, former_pivot) && former.side != 0.0f) {
            slack = former.bend + former.slack - (float)corner.bend;
        }
        slack = least(slack, least(length(onward), length(pivot)) - (float)corner.bend);
        if (gap < 0.8f * slack && slack > 0.02f * (float)map->radius) {
            nearest = ahead;
            route->pivot = corner.pivot;
            route->turn = (Turn){onward,
                                 aside > 0.0f ? 1.0f : -1.0f,
                                 (float)corner.bend + 0.9f * slack,
                                 0.1f * slack,
                                 0.0f,
                                 length(way) - length(pivot)};
        }
    }
    return route->turn.side != 0.0f;
}

// Decides whether a route is needed, and whether the one in hand still serves. False if it needs
// another and could not ask.
ROUTINE bool check_route(Route *route, Router *router, const Roadmap *map, Point here,
                         float clearance)
{
    if (can_reach(map, here, route->destination)) {
        bool is_open =
            point_equal(route->aim, route->destination) || can_reach(map, here, route->aim);
        bool skirts = skirt_corner(route, router, map, here,
                                   is_open ? route->aim : route->destination, clearance);
        // It finishes its last turn before the behavior takes over.
        bool has_turned = route->mode != ROUTE_WAYPOINT;
        route->mode = is_open && has_turned && !skirts ? ROUTE_NONE : ROUTE_DIRECT;
        route->is_asking = false;
        return true;
    }
    if (route->mode != ROUTE_WAYPOINT && route->mode != ROUTE_END) {
        route->mode = ROUTE_WAITING;
        route->turn.side = 0.0f;
    } else if (pull_taut(route, map, here)) {
        if (route->turn.side == 0.0f) {
            cut_detour(route, router, map, here);
        }
        double leeway = 0.2 * lesser(point_distance(here, route->destination),
                                     point_distance(here, route->end) + 5.0 * map->radius);
        bool is_stale = distance_apart(map, route->planned_for, route->destination) > leeway;
        if (!is_stale && (route->is_whole || route->count - route->passed > 3)) {
            return true;
        }
    }
    return route->is_asking || ask_for_route(route, router, map, here);
}

// Works out how to turn at the next waypoint.
ROUTINE void plan_turn(Route *route, const Roadmap *map, Agent agent, Point position,
                       float clearance)
{
    if (route->passed >= route->count) {
        route->mode = ROUTE_END;
        route->pivot = route->end;
        route->turn = (Turn){0};
        return;
    }
    Waypoint next = map->waypoints[route->path[route->passed]];
    bool is_last = route->passed >= last_route_point(route);
    Vec2 to_after =
        offset_to(is_last ? next.at : route_point(route, map, route->passed + 1), position);
    Vec2 to_next = offset_to(next.at, position);
    Vec2 to_pivot = offset_to(next.pivot, position);
    Vec2 outgoing = sub(to_after, to_next);
    float bend = (float)next.bend;

    int leaving = route->passed;
    while (leaving < last_route_point(route) && leaving < route->count &&
           point_equal(map->waypoints[route->path[leaving]].pivot, next.pivot)) {
        leaving++;
    }
    float slack = turn_slack(next, position, route_point(route, map, leaving), clearance);
    if (point_equal(next.pivot, route->pivot) && route->turn.side != 0.0f) {
        slack = least(route->turn.bend + route->turn.slack - bend, (float)next.slack);
    }
    Vec2 onward = sub(to_after, to_pivot);
    float cleared = most(least(bend + 0.9f * slack, 0.85f * length(onward)), bend);

    // From between the waypoint and its corner, only the way on tells which side that is on.
    Vec2 inward = sub(to_pivot, to_next);
    bool is_close = length(to_pivot) < length(inward) + slack;
    float side =
        (is_close ? cross(outgoing, inward) : cross(to_next, to_after)) > 0.0f ? 1.0f : -1.0f;
    Vec2 tangent = graze(to_pivot, cleared, side);
    bool wraps = bend > 0.0f && (is_close || cross(to_next, to_pivot) * side > 0.0f) &&
                 cross(tangent, to_after) * side > 0.0f;

    // A slight turn can be taken fast without swinging wide.
    float swing = most(1.0f - dot(wraps ? tangent : unit(to_next), unit(outgoing)), 1e-3f);
    float radius = most(bend, (float)map->radius) + slack + turn_leeway(agent) / swing;
    float speed = sqrtf(0.8f * agent.max_acceleration * radius);
    if (agent.max_turn_rate > 0.0f) {
        speed = least(speed, agent.max_turn_rate * RADIANS_PER_DEGREE * radius);
    }
    float beyond = length(offset_to(route->end, next.at));
    route->mode = ROUTE_WAYPOINT;
    route->pivot = wraps ? next.pivot : next.at;
    route->turn = wraps ? (Turn){onward, side, cleared, bend + slack - cleared, speed, beyond}
                        : (Turn){outgoing, 0.0f, 0.0f, 0.0f, speed, beyond};
}

ROUTINE int steps_to_next_check(const Route *route, int step, Agent agent, Point position)
{
    int period = (int)(ROUTE_CHECK_SECONDS / (double)agent.dt + 0.37) + 1;
    if (route->mode == ROUTE_DIRECT) {
        return period;
    }
    double seconds =
        point_distance(position, route->destination) / (double)most(agent.max_speed, TINY);
    bool is_heading_on = route->mode != ROUTE_WAYPOINT || route->turn.side != 0.0f;
    period *= 1 + (int)lesser(0.49 * seconds, is_heading_on ? 3.0 : 1.0);
    // Agents take turns, so that each step has its share of the checks.
    return period / 2 + period - (step + period / 2 + agent.id) % period;
}

LAW bool is_route_due(const Route *route)
{
    return route->is_wanted && (route->countdown <= 0 || route->is_asking);
}

// False while it may yet change without anything moving.
LAW bool is_route_settled(const Route *route)
{
    return !route->is_wanted ||
           !(route->has_moved || route->is_asking || route->mode == ROUTE_WAITING);
}

// Call between steps, when is_route_due().
ROUTINE void route_update(Route *route, Router *router, const Roadmap *map, Agent agent,
                          Point position, float clearance)
{
    if (route->is_asking) {
        await_route(route, router, map, position, false);
        if (route->is_asking && route->countdown > 0) {
            return;
        }
    }
    bool has_checked = route->countdown <= 0 &&
                       check_route(route, router, map, off_the_walls(map, position), clearance);
    if (route->mode == ROUTE_WAYPOINT || route->mode == ROUTE_END) {
        plan_turn(route, map, agent, position, clearance);
    }
    if (has_checked) {
        route->has_moved = false;
        route->countdown = steps_to_next_check(route, router->step, agent, position);
    }
}

// Notes where a behavior is going in this step, and gives the leg to steer along. The destination
// is the offset of the place that a route leads to: the desire's aim or, for a pursuer, its target.
LAW RouteLeg next_route_leg(Route *route, Desire desire, Agent agent, Point position,
                            Vec2 destination)
{
    Point place = place_at(position, destination);
    Vec2 moved = offset_to(place, route->destination);
    float jump = 4.0f * (agent.radius + agent.max_speed * agent.dt);
    if (desire.urgency <= 0.0f || !route->is_wanted || dot(moved, moved) > jump * jump) {
        forget_route(route);
    } else if (dot(moved, moved) > 1e-6f * agent.radius * agent.radius) {
        route->has_moved = true;
    }
    route->is_wanted = desire.urgency > 0.0f;
    route->aim = place_at(position, desire.aim);
    route->destination = place;
    route->countdown -= 1;
    if (route->mode == ROUTE_WAYPOINT || route->mode == ROUTE_END || route->turn.side != 0.0f) {
        return (RouteLeg){(float)route->mode, offset_to(route->pivot, position), route->turn};
    }
    Turn none = (Turn){0};
    return (RouteLeg){(float)route->mode, destination, none};
}

// Turns a behavior's desire along the route, where something is in its way.
LAW Desire follow_route(Route *route, Desire desire, Agent agent, Point position, Vec2 destination,
                        float speed, float slowing_radius)
{
    RouteLeg leg = next_route_leg(route, desire, agent, position, destination);
    if (route->mode == ROUTE_NONE) {
        return desire;
    }
    if (has_passed_waypoint(leg, agent)) {
        route->countdown = 0;
    }
    return follow_route_leg(leg, desire, agent, speed, slowing_radius);
}
