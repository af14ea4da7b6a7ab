// One agent's route to where a behavior is going, and how it steers along it.
//
// follow_route() runs on every step and searches nothing. route_update() runs between steps, and
// looks at the level only a few times a second, or as a corner is passed.
#pragma once

#include "laws/pace.h"
#include "routes/route-search.h"

// The waypoints ahead that an agent keeps. It asks for more before they run out.
enum { ROUTE_LENGTH = 16 };

static const double ROUTE_CHECK_SECONDS = 0.25;

typedef enum {
    ROUTE_NONE,     // Nothing is in the behavior's way.
    ROUTE_DIRECT,   // Straight to the destination, as its aim is blocked or it is still turning.
    ROUTE_WAITING,  // For a search.
    ROUTE_WAYPOINT, // It heads for a waypoint.
    ROUTE_END,      // It heads for the end, and stops there.
} RouteMode;

// It starts as all zeros. Call forget_route() whenever the roadmap is rebuilt.
typedef struct {
    RouteMode mode;
    bool is_wanted;
    int countdown; // Steps until the next check.
    Point aim;
    Point destination;
    Point checked_for; // The destination at the last check.

    bool is_asking;
    int search;
    int serial;
    int entrance; // The waypoint that the search must settle first.

    int path[ROUTE_LENGTH];
    int count;
    int passed;
    bool is_whole;     // The path goes all the way to the end.
    Point planned_for; // The destination that it was found for.
    Point end;

    Waypoint next;
    Point after;      // The place after the next.
    float side;       // 1 or -1 to turn round the next one's pivot; 0 to head for the place itself.
    float turn_speed; // At the next one.
} Route;

LAW void forget_route(Route *route)
{
    route->mode = ROUTE_NONE;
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
    while (route->passed < last_route_point(route) &&
           point_distance(here, route_point(route, map, route->passed)) < horizon &&
           fits_between(map, here, route_point(route, map, route->passed + 1))) {
        route->passed += 1;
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
    int worthwhile = (int)(0.93 * (double)(cost_between(map, here, next) + cost_between(map, next, onward)));
    if (worthwhile <= cost_between(map, here, onward)) {
        return;
    }
    router->nearby.count = 0;
    router->scores.count = 0;
    for (int k = map->link_starts[after]; k < map->link_starts[after + 1]; k++) {
        int cost = map->link_costs[k] + cost_between(map, here, map->waypoints[map->link_ends[k]].touch);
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
}

// Takes its path from its search, once that has come this far.
ROUTINE void await_route(Route *route, Router *router, const Roadmap *map, Point position,
                         bool has_listed)
{
    RouteSearch *search = &router->searches[route->search];
    if (search->serial != route->serial) {
        route->is_asking = false;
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
    int found = router->requests > 0 ? find_search(router, map, here, route->destination) : -1;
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

// Decides whether a route is needed, and whether the one in hand still serves. False if it needs
// another and could not ask.
ROUTINE bool check_route(Route *route, Router *router, const Roadmap *map, Point here)
{
    route->checked_for = route->destination;
    if (can_reach(map, here, route->destination)) {
        // It finishes its last turn before the behavior takes over.
        bool is_open =
            route->mode != ROUTE_WAYPOINT &&
            (point_equal(route->aim, route->destination) || can_reach(map, here, route->aim));
        route->mode = is_open ? ROUTE_NONE : ROUTE_DIRECT;
        route->is_asking = false;
        return true;
    }
    if (route->mode != ROUTE_WAYPOINT && route->mode != ROUTE_END) {
        route->mode = ROUTE_WAITING;
    } else if (pull_taut(route, map, here)) {
        if (route->side == 0.0f) {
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

// The direction in which a line from the agent grazes a circle, to turn round it to one side.
LAW Vec2 graze(Vec2 center, float radius, float side)
{
    float distance = most(length(center), TINY);
    float sine = least(radius / distance, 1.0f);
    return in_frame(scale(center, 1.0f / distance), sqrtf(1.0f - sine * sine), -sine * side);
}

// Works out how to turn at the next waypoint.
ROUTINE void plan_turn(Route *route, const Roadmap *map, Agent agent, Point position,
                       float clearance)
{
    route->mode = route->passed < route->count ? ROUTE_WAYPOINT : ROUTE_END;
    if (route->mode == ROUTE_END) {
        return;
    }
    Waypoint next = map->waypoints[route->path[route->passed]];
    route->after = route->passed < last_route_point(route)
                       ? route_point(route, map, route->passed + 1)
                       : next.at;
    // Clearance lengthens a route at every turn, so turns that come close together get less.
    double legs = point_distance(position, next.at) + point_distance(next.at, route->after);
    double slack = point_equal(next.pivot, route->next.pivot) ? route->next.slack : 0.015 * legs;
    next.slack = lesser(next.slack, lesser(slack, 0.5 * (double)clearance));
    route->next = next;

    Vec2 to_next = offset_to(next.at, position);
    Vec2 to_pivot = offset_to(next.pivot, position);
    Vec2 to_after = offset_to(route->after, position);
    // From between the waypoint and its corner, only the way on tells which side that is on.
    Vec2 inward = sub(to_pivot, to_next);
    bool is_close = length(to_pivot) < length(inward) + (float)next.slack;
    float turn = is_close ? cross(sub(to_after, to_next), inward) : cross(to_next, to_after);
    float side = turn > 0.0f ? 1.0f : -1.0f;
    Vec2 tangent = graze(to_pivot, (float)next.bend, side);
    bool wraps = next.bend > 0.0 && (is_close || cross(to_next, to_pivot) * side > 0.0f) &&
                 cross(tangent, to_after) * side > 0.0f;
    route->side = wraps ? side : 0.0f;

    // A slight turn can be taken fast without swinging wide.
    Vec2 outgoing = unit(sub(to_after, to_next));
    float swing = most(1.0f - dot(wraps ? tangent : unit(to_next), outgoing), 1e-3f);
    float turn_radius =
        (float)(greater(next.bend, map->radius) + next.slack) + 0.1f * (float)map->radius / swing;
    route->turn_speed = sqrtf(0.8f * agent.max_acceleration * turn_radius);
    if (agent.max_turn_rate > 0.0f) {
        float by_turn_rate = agent.max_turn_rate * RADIANS_PER_DEGREE * turn_radius;
        route->turn_speed = least(route->turn_speed, by_turn_rate);
    }
}

LAW bool is_route_due(const Route *route)
{
    return route->is_wanted && (route->countdown <= 0 || route->is_asking);
}

// False while it may yet change without anything moving.
LAW bool is_route_settled(const Route *route)
{
    return !route->is_wanted || (point_equal(route->checked_for, route->destination) &&
                                 !route->is_asking && route->mode != ROUTE_WAITING);
}

// Call between steps, when is_route_due().
ROUTINE void route_update(Route *route, Router *router, const Roadmap *map, Agent agent,
                          Point position, float clearance)
{
    bool was_asking = route->is_asking;
    if (was_asking) {
        await_route(route, router, map, position, false);
    }
    if (route->countdown <= 0) {
        int period = (int)(ROUTE_CHECK_SECONDS / (double)agent.dt + 0.37) + 1;
        bool is_done = check_route(route, router, map, off_the_walls(map, position));
        // Agents take turns, so that each step has its share of the checks.
        route->countdown = is_done ? period - (router->step + agent.id) % period : 1;
        if (route->mode == ROUTE_DIRECT) {
            route->countdown = period;
        }
    } else if (route->is_asking) {
        return;
    }
    if (route->mode == ROUTE_WAYPOINT || route->mode == ROUTE_END) {
        plan_turn(route, map, agent, position, clearance);
    }
}

// Heads for the next point of a way that goes on beyond it, such as a game's own navigation gives.
LAW Desire head_for(Desire desire, Vec2 next, float speed)
{
    return (Desire){resize(next, speed), desire.urgency, desire.aim,
                    desire.distance,     UNLIMITED,      0.0f};
}

// Goes in a direction, and slows to a speed by the end of a distance. However sluggish the body,
// it responds soon enough to keep to a turn about as tight as itself.
LAW Desire follow_stretch(Desire desire, Agent agent, Vec2 direction, float distance, float speed,
                          float end_speed)
{
    float deceleration = most(0.8f * agent.max_acceleration, TINY);
    float room = distance + end_speed * end_speed / (2.0f * deceleration);
    float speed_limit = most(stopping_speed(room, deceleration, agent.dt), end_speed);
    speed_limit = least(speed_limit, cornering_speed(agent, direction, agent.radius));
    // Speeding up has to wait until the turn is made.
    float swing = 1.0f - dot(direction, agent.velocity) / most(length(agent.velocity), TINY);
    float turning_speed = sqrtf(0.1f * agent.radius * agent.max_acceleration / most(swing, 1e-6f));
    speed = least(speed, most(turning_speed, 0.3f * speed));
    float haste = least(2.0f * agent.dt * agent.max_speed / most(agent.radius, TINY), 1.0f);
    return (Desire){
        scale(direction, speed), desire.urgency, desire.aim, distance, speed_limit, haste};
}

// Turns a behavior's desire along the route, where something is in its way. The destination is
// the offset of the place that a route leads to: the desire's aim or, for a pursuer, its target.
LAW Desire follow_route(Route *route, Desire desire, Agent agent, Point position, Vec2 destination,
                        float speed, float slowing_radius)
{
    Point place = place_at(position, destination);
    float jump = length(offset_to(place, route->destination));
    if (desire.urgency <= 0.0f || !route->is_wanted ||
        jump > 4.0f * (agent.radius + agent.max_speed * agent.dt)) {
        forget_route(route);
    }
    route->is_wanted = desire.urgency > 0.0f;
    route->aim = place_at(position, desire.aim);
    route->destination = place;
    route->countdown -= 1;
    if (route->mode == ROUTE_NONE) {
        return desire;
    }
    if (route->mode == ROUTE_WAITING) {
        return head_for(desire, agent.velocity, 0.8f * length(agent.velocity));
    }
    if (route->mode == ROUTE_DIRECT) {
        float eased = speed * least(length(destination) / most(slowing_radius, TINY), 1.0f);
        return follow_stretch(desire, agent, unit(destination), length(destination), eased, eased);
    }
    if (route->mode == ROUTE_END) {
        Vec2 end = offset_to(route->end, position);
        float left = most(length(end) - 0.05f * agent.radius, 0.0f);
        return follow_stretch(desire, agent, unit(end), left, left > 0.0f ? speed : 0.0f, 0.0f);
    }

    Vec2 next = offset_to(route->next.at, position);
    Vec2 direction = unit(next);
    float distance = length(next);
    bool has_passed = distance < agent.radius + length(agent.velocity) * agent.dt;
    if (route->side != 0.0f) {
        Vec2 pivot = offset_to(route->next.pivot, position);
        Vec2 after = offset_to(route->after, position);
        float bend = (float)route->next.bend;
        has_passed = cross(graze(pivot, bend, route->side), after) * route->side <= 0.0f;
        pivot = sub(pivot, scale(agent.velocity, agent.dt));
        direction = graze(pivot, bend + (float)route->next.slack, route->side);
        distance = dot(direction, pivot);
        direction = pick(has_passed, unit(after), direction);
    }
    if (has_passed) {
        route->countdown = 0;
    }
    float left = length(next) + length(offset_to(route->end, route->next.at));
    float eased = speed * least(left / most(slowing_radius, TINY), 1.0f);
    Desire along = follow_stretch(desire, agent, direction, distance, eased, route->turn_speed);
    along.distance = left;
    return along;
}
