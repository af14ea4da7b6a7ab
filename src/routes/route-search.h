// Searches of a roadmap, which agents with the same destination share.
//
// A search is A*, run backward from the destination toward the first who asked. It stops as soon
// as that one has its answer, and resumes for anyone further out. A step allows only so much work.
#pragma once

#include "routes/roadmap.h"

enum { MAX_SEARCHES = 4, NO_WAYPOINT = -1, SETTLED = -1 };

// Where the routes of one region end: at the destination, or as near to it as they can.
typedef struct {
    int region;
    Point at;
} RouteEnd;

// What a search knows of a waypoint, if the serial is the search's own.
typedef struct {
    int serial;
    int cost;
    int next; // From the last waypoint, -1 less the copy of the world that holds the end.
    int slot; // In the heap, or SETTLED.
} Visit;

typedef struct {
    int key;
    int waypoint;
} HeapEntry;

typedef struct {
    Point destination;
    Point origin;
    int serial;    // Counts its restarts. 0 before the first.
    int last_used; // Steps of the router.
    int busy_until;
    int allowance;
    RouteEnd *ends;
    int end_count;
    Visit *visits; // By waypoint.
    HeapEntry *heap;
    int heap_count;
    int settled_count;
} RouteSearch;

// The searches of one group.
typedef struct {
    RouteSearch *searches;
    int search_count;
    int step;
    int spare_work; // Waypoints that any search may still settle in this step.
    int requests;   // Agents that may still ask for a route in this step.
    IndexList nearby;
    IndexList scores;
    IndexList seeds;
} Router;

// Call once a step, before any route is updated.
ROUTINE void router_tick(Router *router, int agent_count, double dt)
{
    int wanted = agent_count < MAX_SEARCHES ? agent_count : MAX_SEARCHES;
    if (wanted > router->search_count) {
        RESERVE(router->searches, wanted);
        router->search_count = wanted;
    }
    double frames = lesser(60.0 * dt, 4.0);
    int work = (int)((256.0 + 0.25 * (double)agent_count) * frames + 0.37);
    router->step += 1;
    router->spare_work = work - work / 4;
    router->requests = (int)((8.0 + (double)agent_count / 16.0) * frames + 1.37);
    for (int i = 0; i < router->search_count; i++) {
        RouteSearch *search = &router->searches[i];
        search->allowance = 1 + work / 16;
    }
}

ROUTINE void router_free(Router *router)
{
    for (int i = 0; i < router->search_count; i++) {
        RouteSearch *search = &router->searches[i];
        RELEASE(search->ends);
        RELEASE(search->visits);
        RELEASE(search->heap);
    }
    RELEASE(router->searches);
    RELEASE(router->nearby.items);
    RELEASE(router->scores.items);
    RELEASE(router->seeds.items);
}

ROUTINE void restart_search(RouteSearch *search, const Roadmap *map, Point destination,
                            Point origin)
{
    RESERVE(search->visits, map->count);
    search->destination = destination;
    search->origin = origin;
    search->serial += 1;
    search->end_count = 0;
    search->heap_count = 0;
    search->settled_count = 0;
}

LAW bool is_reached(const RouteSearch *search, int waypoint)
{
    return search->visits[waypoint].serial == search->serial;
}

LAW bool is_settled(const RouteSearch *search, int waypoint)
{
    return is_reached(search, waypoint) && search->visits[waypoint].slot == SETTLED;
}

LAW void put_in_heap(RouteSearch *search, int slot, HeapEntry entry)
{
    search->heap[slot] = entry;
    search->visits[entry.waypoint].slot = slot;
}

// Notes a way from a waypoint, if it is the cheapest so far. The heap must have room.
LAW void offer_way(RouteSearch *search, const Roadmap *map, int waypoint, int next, int cost)
{
    int slot = search->heap_count;
    if (!is_reached(search, waypoint)) {
        search->heap_count += 1;
    } else if (cost < search->visits[waypoint].cost && search->visits[waypoint].slot != SETTLED) {
        slot = search->visits[waypoint].slot;
    } else {
        return;
    }
    search->visits[waypoint] = (Visit){search->serial, cost, next, slot};
    int key = cost + cost_between(map, map->waypoints[waypoint].touch, search->origin);
    while (slot > 0 && search->heap[(slot - 1) / 2].key > key) {
        int parent = (slot - 1) / 2;
        put_in_heap(search, slot, search->heap[parent]);
        slot = parent;
    }
    put_in_heap(search, slot, (HeapEntry){key, waypoint});
}

ROUTINE void settle_next(RouteSearch *search, const Roadmap *map)
{
    int waypoint = search->heap[0].waypoint;
    int count = search->heap_count - 1;
    HeapEntry last = search->heap[count];
    int slot = 0;
    while (2 * slot + 1 < count) {
        int child = 2 * slot + 1;
        child += search->heap[child + 1].key < search->heap[child].key ? 1 : 0;
        if (search->heap[child].key >= last.key) {
            break;
        }
        put_in_heap(search, slot, search->heap[child]);
        slot = child;
    }
    put_in_heap(search, slot, last);
    search->heap_count = count;
    search->settled_count += 1;
    search->visits[waypoint].slot = SETTLED;

    int cost = search->visits[waypoint].cost;
    int first = map->link_starts[waypoint];
    int end = map->link_starts[waypoint + 1];
    RESERVE(search->heap, count + end - first);
    for (int k = first; k < end; k++) {
        offer_way(search, map, map->link_ends[k], waypoint, cost + map->link_costs[k]);
    }
}

// Works toward a waypoint for as long as this step allows. True once it is settled.
ROUTINE bool resume_search(RouteSearch *search, Router *router, const Roadmap *map, int waypoint)
{
    search->last_used = router->step;
    while (!is_settled(search, waypoint) && search->heap_count > 0) {
        if (search->allowance > 0) {
            search->allowance -= 1;
        } else if (router->spare_work > 0) {
            router->spare_work -= 1;
        } else {
            search->busy_until = router->step + 2;
            return false;
        }
        settle_next(search, map);
    }
    return true;
}

// Goes as far as the body can toward a place.
LAW Point advance_toward(const Roadmap *map, Point from, Point to)
{
    double part = sweep(&map->grid, from, to, LINK_RADIUS * map->radius);
    return point_along(from, point_sub(to, from), part);
}

// Where the body ends up if it heads for a place and slides along what it meets.
ROUTINE Point slide_toward(const Roadmap *map, Point from, Point place)
{
    for (int slide = 0; slide < 3; slide++) {
        Point contact = advance_toward(map, from, place);
        Point stop = off_the_walls(map, contact);
        Point along = quarter_turn(point_unit(point_sub(stop, contact)));
        Point beside = point_along(stop, along, point_dot(along, point_sub(place, stop)));
        stop = off_the_walls(map, advance_toward(map, stop, beside));
        if (point_distance(stop, place) > point_distance(from, place) - 0.01 * map->radius) {
            break;
        }
        from = stop;
    }
    return from;
}

// Starts routes at those waypoints of a region from which the body can go straight to a place.
ROUTINE bool seed_search(RouteSearch *search, Router *router, const Roadmap *map, int region,
                         Point end)
{
    bool has_any = false;
    int copies = map->period.x > 0.0 ? COPIES : 1;
    for (int copy = 0; copy < copies; copy++) {
        Point at = in_copy(end, copy, map->period);
        list_entrances(map, at, &router->seeds);
        router->spare_work -= router->seeds.count;
        RESERVE(search->heap, search->heap_count + router->seeds.count + 1);
        for (int i = 0; i < router->seeds.count; i++) {
            int index = router->seeds.items[i];
            Waypoint waypoint = map->waypoints[index];
            if (map->regions[index] == region && fits_between(map, waypoint.at, at)) {
                offer_way(search, map, index, -1 - copy, cost_between(map, waypoint.touch, at));
                has_any = true;
            }
        }
    }
    return has_any;
}

// Starts routes at the place in a region that is nearest to a destination outside it.
ROUTINE Point seed_nearest(RouteSearch *search, Router *router, const Roadmap *map, int region)
{
    double nearest = FAR_AWAY;
    int end = region;
    while (end < map->count && map->regions[map->members[end]] == region) {
        Point at = map->waypoints[map->members[end]].at;
        nearest = lesser(nearest, point_distance(at, search->destination));
        end++;
    }
    router->spare_work -= (end - region) / 16;

    int best = map->members[region];
    Point best_stop = map->waypoints[best].at;
    for (int i = region; i < end; i++) {
        Point at = map->waypoints[map->members[i]].at;
        if (point_distance(at, search->destination) > nearest + map->grid.cell_size) {
            continue;
        }
        Point stop = slide_toward(map, at, search->destination);
        router->spare_work -= 4;
        if (point_distance(stop, search->destination) <
            point_distance(best_stop, search->destination) - 0.01 * map->radius) {
            best = map->members[i];
            best_stop = stop;
        }
    }
    if (seed_search(search, router, map, region, best_stop)) {
        return best_stop;
    }
    offer_way(search, map, best, -1, 0);
    return map->waypoints[best].at;
}

// Where a region's routes end. The search starts on a region when it is first asked.
ROUTINE Point end_of_routes(RouteSearch *search, Router *router, const Roadmap *map, int region)
{
    for (int i = 0; i < search->end_count; i++) {
        if (search->ends[i].region == region) {
            return search->ends[i].at;
        }
    }
    Point end = off_the_walls(map, search->destination);
    if (!fits_at(map, end) || !is_clear(&map->grid, end, search->destination, 0.0) ||
        !seed_search(search, router, map, region, end)) {
        end = seed_nearest(search, router, map, region);
    }
    RESERVE(search->ends, search->end_count + 1);
    search->ends[search->end_count] = (RouteEnd){region, end};
    search->end_count += 1;
    return end;
}

// The search for a destination, or for a place so near to it that it makes no odds from the
// origin. A moving one will soon be elsewhere, so a wall between the two does not matter then.
// -1 while all searches are busy with others.
ROUTINE int find_search(Router *router, const Roadmap *map, Point origin, Point destination,
                        bool is_moving)
{
    int best = -1;
    int most_settled = -1;
    int spare = -1;
    int least_worth = 0;
    double tolerance = 0.1 * greater(point_distance(origin, destination), map->radius);
    for (int i = 0; i < router->search_count; i++) {
        const RouteSearch *search = &router->searches[i];
        Point near = search->destination;
        double miss = point_distance(near, destination);
        // Of those that serve, the longest has the least work left.
        if (search->serial > 0 && miss < tolerance && search->settled_count > most_settled &&
            (is_moving || miss < 0.1 * map->radius ||
             is_clear(&map->grid, near, destination, 0.9 * map->radius))) {
            best = i;
            most_settled = search->settled_count;
        }
        // A long search is kept for longer.
        int worth = search->last_used + search->settled_count / 32;
        if (search->busy_until <= router->step && (spare < 0 || worth < least_worth)) {
            spare = i;
            least_worth = worth;
        }
    }
    if (best >= 0 || spare < 0 || router->spare_work <= 0) {
        return best;
    }
    restart_search(&router->searches[spare], map, destination, origin);
    return spare;
}

// Of the router's nearby waypoints, the one with the least score that the body can go straight to.
// A negative score rules one out.
ROUTINE int best_in_reach(Router *router, const Roadmap *map, Point place)
{
    int *scores = router->scores.items;
    while (true) {
        int best = -1;
        for (int i = 0; i < router->nearby.count; i++) {
            if (scores[i] >= 0 && (best < 0 || scores[i] < scores[best])) {
                best = i;
            }
        }
        if (best < 0) {
            break;
        }
        if (fits_between(map, place, map->waypoints[router->nearby.items[best]].at)) {
            return router->nearby.items[best];
        }
        scores[best] = -1;
    }
    return NO_WAYPOINT;
}

// This and the next choose among the router's nearby waypoints.
ROUTINE int nearest_entrance(Router *router, const Roadmap *map, Point place)
{
    router->scores.count = 0;
    for (int i = 0; i < router->nearby.count; i++) {
        Point at = map->waypoints[router->nearby.items[i]].at;
        append_index(&router->scores, cost_between(map, place, at));
    }
    return best_in_reach(router, map, place);
}

ROUTINE int cheapest_entrance(const RouteSearch *search, Router *router, const Roadmap *map,
                              Point place)
{
    router->scores.count = 0;
    for (int i = 0; i < router->nearby.count; i++) {
        int index = router->nearby.items[i];
        int cost =
            search->visits[index].cost + cost_between(map, place, map->waypoints[index].touch);
        append_index(&router->scores, is_reached(search, index) ? cost : -1);
    }
    return best_in_reach(router, map, place);
}
