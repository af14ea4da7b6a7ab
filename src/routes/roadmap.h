// The ways through a level for a body of one size: waypoints, and links between those that are
// near each other with room to pass.
//
// Waypoints stand round every convex corner, closer together where a gap is tight, so a gap counts
// as open whenever the body fits it. More stand along walls and in the open, so that every free
// place has one nearby, and all work is local.
#pragma once

#include "routes/capsule-grid.h"
#include "routes/wrapping.h"

// In body radii. A link needs a little more than the body does, so that a gap of exactly its width
// is shut. Waypoints stand further out still, so that rounding cannot break a link along a wall.
static const double LINK_RADIUS = 1.002;
static const double WAYPOINT_RADIUS = 1.005;

// In cells: the longest link, and how near a waypoint makes another in the open needless.
static const double LINK_REACH = 2.3;
static const double WAYPOINT_SPACING = 0.6;

// Where more waypoints than this are within reach, links are shorter.
enum { MOST_LINKS = 192 };

typedef struct {
    Point at;
    Point touch;  // Where a taut route passes it. Costs are measured from here.
    Point pivot;  // The corner that it stands beside; in the open, itself.
    double bend;  // The radius of the tightest turn round the pivot; 0 in the open.
    double slack; // How much wider that turn may be, and still keep to its half of any gap.
} Waypoint;

typedef struct {
    int *items;
    int count;
} IndexList;

typedef struct {
    CapsuleGrid grid;
    double radius;     // Of the body.
    double cost_scale; // Costs are whole numbers, so that every language breaks ties alike.
    Point period;
    Waypoint *waypoints;
    int count;
    int *cell_heads; // A cell's last waypoint, and each one's forerunner there; -1 ends the list.
    int *cell_links;
    int *link_starts; // Of each waypoint's entries in the next two.
    int *link_ends;
    int *link_costs;
    int *members;     // Waypoints, region by region. A region is all that links join.
    int *regions;     // For each waypoint, where its region starts among the members.
    IndexList nearby; // Room to work in while it is built.
    IndexList pairs;
    Waypoint *sorted;
} Roadmap;

LAW void append_index(IndexList *list, int index)
{
    RESERVE(list->items, list->count + 1);
    list->items[list->count] = index;
    list->count += 1;
}

LAW Point quarter_turn(Point direction)
{
    return (Point){-direction.y, direction.x};
}

LAW bool fits_between(const Roadmap *map, Point from, Point to)
{
    return is_clear(&map->grid, from, to, LINK_RADIUS * map->radius);
}

LAW int cost_between(const Roadmap *map, Point from, Point to)
{
    return (int)lesser(point_distance(from, to) * map->cost_scale + 0.37, 5e8);
}

// The straight distance, across wrapped edges where that is shorter.
LAW double distance_apart(const Roadmap *map, Point from, Point to)
{
    Vec2 period = vec2((float)map->period.x, (float)map->period.y);
    return (double)length(shortest_offset(offset_to(to, from), period));
}

ROUTINE bool fits_at(const Roadmap *map, Point place)
{
    const CapsuleGrid *grid = &map->grid;
    int cell = capsule_grid_cell(grid, place);
    for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
        Capsule capsule = grid->capsules[grid->entries[k]];
        Point out = point_sub(place, segment_nearest(capsule.from, capsule.to, place));
        double reach = capsule.radius + LINK_RADIUS * map->radius;
        if (point_dot(out, out) < reach * reach) {
            return false;
        }
    }
    return true;
}

// Moves a place out from the walls that it is too near, as far as waypoints stand.
ROUTINE Point off_the_walls(const Roadmap *map, Point place)
{
    const CapsuleGrid *grid = &map->grid;
    for (int round = 0; round < 4; round++) {
        bool has_moved = false;
        int cell = capsule_grid_cell(grid, place);
        for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
            Capsule capsule = grid->capsules[grid->entries[k]];
            Point nearest = segment_nearest(capsule.from, capsule.to, place);
            Point out = point_sub(place, nearest);
            double reach = capsule.radius + 1.001 * LINK_RADIUS * map->radius;
            if (point_dot(out, out) < reach * reach) {
                reach = capsule.radius + WAYPOINT_RADIUS * map->radius;
                place = point_along(nearest, point_unit(out), reach);
                has_moved = true;
            }
        }
        if (!has_moved) {
            break;
        }
    }
    return place;
}

LAW void list_cell(const Roadmap *map, int cell, Point place, double reach, IndexList *list)
{
    int index = map->cell_heads[cell];
    while (index >= 0) {
        Point offset = point_sub(map->waypoints[index].at, place);
        if (point_dot(offset, offset) <= reach * reach) {
            append_index(list, index);
        }
        index = map->cell_links[index];
    }
}

// Lists the waypoints within some cells of a place.
ROUTINE void list_waypoints(const Roadmap *map, Point place, double cells, IndexList *list)
{
    const CapsuleGrid *grid = &map->grid;
    Point at = in_cells(grid, place);
    int first_column = nearest_cell(at.x - cells, grid->columns);
    int last_column = nearest_cell(at.x + cells, grid->columns);
    int last_row = nearest_cell(at.y + cells, grid->rows);
    list->count = 0;
    for (int row = nearest_cell(at.y - cells, grid->rows); row <= last_row; row++) {
        for (int column = first_column; column <= last_column; column++) {
            list_cell(map, row * grid->columns + column, place, cells * grid->cell_size, list);
        }
    }
}

// Lists the waypoints by which a route may leave or reach a place: those nearby and, from outside
// the grid, those on the sides of its rim that face the place.
ROUTINE void list_entrances(const Roadmap *map, Point place, IndexList *list)
{
    const CapsuleGrid *grid = &map->grid;
    list_waypoints(map, place, LINK_REACH, list);
    Point at = in_cells(grid, place);
    if (at.x < 0.0 || at.x > (double)grid->columns) {
        int column = nearest_cell(at.x, grid->columns);
        for (int row = 0; row < grid->rows; row++) {
            list_cell(map, row * grid->columns + column, place, FAR_AWAY, list);
        }
    }
    if (at.y < 0.0 || at.y > (double)grid->rows) {
        int row = nearest_cell(at.y, grid->rows);
        for (int column = 0; column < grid->columns; column++) {
            list_cell(map, row * grid->columns + column, place, FAR_AWAY, list);
        }
    }
}

ROUTINE void add_waypoint(Roadmap *map, Waypoint waypoint)
{
    RESERVE(map->waypoints, map->count + 1);
    RESERVE(map->cell_links, map->count + 1);
    Point at = in_cells(&map->grid, waypoint.at);
    int cell = nearest_cell(at.y, map->grid.rows) * map->grid.columns +
               nearest_cell(at.x, map->grid.columns);
    map->waypoints[map->count] = waypoint;
    map->cell_links[map->count] = map->cell_heads[cell];
    map->cell_heads[cell] = map->count;
    map->count += 1;
}

// Adds a waypoint in the open, unless another already serves the place.
ROUTINE void fill_in(Roadmap *map, Point place, double spacing)
{
    list_waypoints(map, place, spacing, &map->nearby);
    if (!fits_at(map, place)) {
        return;
    }
    for (int i = 0; i < map->nearby.count; i++) {
        if (fits_between(map, place, map->waypoints[map->nearby.items[i]].at)) {
            return;
        }
    }
    add_waypoint(map, (Waypoint){place, place, place, 0.0, 0.0});
}

// Halves a left turn of up to half a circle between two unit vectors.
LAW Point halfway_round(Point from, Point to)
{
    return point_unit(point_add(point_add(from, to), quarter_turn(point_sub(from, to))));
}

// How far the body can move straight out from a corner, up to a cell.
LAW double room_beside(const Roadmap *map, Point pivot, double bend, Point direction)
{
    Point start = point_along(pivot, direction, bend);
    Point end = point_along(start, direction, map->grid.cell_size);
    return map->grid.cell_size * sweep(&map->grid, start, end, map->radius);
}

// Puts waypoints at the corners of a polygon round an arc, which turns left from one direction to
// another. Where something else is in the way, shorter sides keep closer to the arc.
ROUTINE void round_corner(Roadmap *map, Point pivot, double pivot_radius, Point from, Point end)
{
    double bend = pivot_radius + WAYPOINT_RADIUS * map->radius;
    double widest = pivot_radius > 0.3 * map->grid.cell_size ? 0.7 : -0.01;
    bool is_last = false;
    while (!is_last) {
        Point to = end;
        is_last = true;
        while (true) {
            double cosine = point_dot(from, to);
            bool is_fine = bend * (1.0 - cosine) < 0.02 * map->radius || cosine > 0.9999;
            Point at = point_along(pivot, point_add(from, to), bend / greater(1.0 + cosine, 0.5));
            Point first = point_along(pivot, from, bend);
            bool is_short = point_distance(first, at) < 0.7 * map->grid.cell_size;
            if (cosine > widest && (is_short || is_fine) && fits_at(map, at) &&
                (is_fine || (fits_between(map, at, first) &&
                             fits_between(map, at, point_along(pivot, to, bend))))) {
                Point middle = halfway_round(from, to);
                double room =
                    lesser(room_beside(map, pivot, bend, from), room_beside(map, pivot, bend, to));
                room = lesser(room, room_beside(map, pivot, bend, middle));
                Point touch = point_along(pivot, middle, bend);
                add_waypoint(map, (Waypoint){at, touch, pivot, bend, 0.5 * room});
                break;
            }
            if (is_fine) {
                break;
            }
            to = halfway_round(from, to);
            is_last = false;
        }
        from = to;
    }
}

// Rounds one end of a segment, from its left side to the next segment that meets it there, if the
// corner between them is convex.
ROUTINE void round_end(Roadmap *map, int index, Point end, Point other_end)
{
    const CapsuleGrid *grid = &map->grid;
    Point direction = point_unit(point_sub(other_end, end));
    Point next = direction;
    double tolerance = 1e-3 * map->radius;
    int cell = capsule_grid_cell(grid, end);
    for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
        Capsule capsule = grid->capsules[grid->entries[k]];
        if (grid->entries[k] == index ||
            point_distance(segment_nearest(capsule.from, capsule.to, end), end) > tolerance) {
            continue;
        }
        for (int which = 0; which < 2; which++) {
            Point arm = point_sub(which == 0 ? capsule.from : capsule.to, end);
            if (point_length(arm) <= tolerance) {
                continue;
            }
            arm = point_unit(arm);
            if (point_cross(direction, arm) > -1e-5) {
                // Of segments that lie on each other, the first rounds the corner.
                bool is_along =
                    point_cross(direction, arm) < 1e-5 && point_dot(direction, arm) > 0.0;
                if (!is_along || grid->entries[k] < index) {
                    return;
                }
            } else if (point_dot(direction, arm) < point_dot(direction, next)) {
                next = arm;
            }
        }
    }
    round_corner(map, end, grid->capsules[index].radius, quarter_turn(direction),
                 point_scale(quarter_turn(next), -1.0));
}

// A polygon's edge has its solid on the left, and needs nothing there.
ROUTINE void round_capsule(Roadmap *map, int index)
{
    Capsule capsule = map->grid.capsules[index];
    if (point_distance(capsule.from, capsule.to) <= 1e-3 * map->radius) {
        round_corner(map, capsule.from, capsule.radius, (Point){1.0, 0.0}, (Point){-1.0, 0.0});
        round_corner(map, capsule.from, capsule.radius, (Point){-1.0, 0.0}, (Point){1.0, 0.0});
        return;
    }
    round_end(map, index, capsule.to, capsule.from);
    if (capsule.side == 0) {
        round_end(map, index, capsule.from, capsule.to);
    }
}

ROUTINE void line_capsule(Roadmap *map, int index)
{
    Capsule capsule = map->grid.capsules[index];
    Point along = point_sub(capsule.to, capsule.from);
    Point left = quarter_turn(point_unit(along));
    double away = capsule.radius + WAYPOINT_RADIUS * map->radius;
    int pieces = (int)(point_length(along) / map->grid.cell_size + 0.999);
    for (int i = 0; i < pieces; i++) {
        Point middle = point_along(capsule.from, along, ((double)i + 0.5) / (double)pieces);
        fill_in(map, point_along(middle, left, -away), WAYPOINT_SPACING);
        if (capsule.side == 0) {
            fill_in(map, point_along(middle, left, away), WAYPOINT_SPACING);
        }
    }
}

ROUTINE void place_waypoints(Roadmap *map)
{
    const CapsuleGrid *grid = &map->grid;
    RESERVE(map->cell_heads, grid->columns * grid->rows);
    for (int cell = 0; cell < grid->columns * grid->rows; cell++) {
        map->cell_heads[cell] = -1;
    }
    map->count = 0;
    for (int i = 0; i < grid->count; i++) {
        round_capsule(map, i);
    }
    for (int i = 0; i < grid->count; i++) {
        line_capsule(map, i);
    }
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            bool is_rim =
                row == 0 || column == 0 || row == grid->rows - 1 || column == grid->columns - 1;
            Point center = (Point){(double)column + 0.5, (double)row + 0.5};
            fill_in(map, point_along(grid->corner, center, grid->cell_size),
                    is_rim ? 0.0 : WAYPOINT_SPACING);
        }
    }
}

// Numbers them again cell by cell, so that neighbors are near each other in memory too.
ROUTINE void sort_waypoints(Roadmap *map)
{
    int count = 0;
    RESERVE(map->sorted, map->count);
    for (int cell = 0; cell < map->grid.columns * map->grid.rows; cell++) {
        while (map->cell_heads[cell] >= 0) {
            map->sorted[count] = map->waypoints[map->cell_heads[cell]];
            map->cell_heads[cell] = map->cell_links[map->cell_heads[cell]];
            count++;
        }
    }
    map->count = 0;
    for (int i = 0; i < count; i++) {
        add_waypoint(map, map->sorted[i]);
    }
}

ROUTINE void link_waypoints(Roadmap *map)
{
    IndexList *pairs = &map->pairs;
    RESERVE(map->link_starts, map->count + 1);
    for (int i = 0; i <= map->count; i++) {
        map->link_starts[i] = 0;
    }
    pairs->count = 0;
    double reach = LINK_REACH;
    for (int from = 0; from < map->count; from++) {
        reach = lesser(4.0 * reach, LINK_REACH);
        list_waypoints(map, map->waypoints[from].at, reach, &map->nearby);
        while (map->nearby.count > MOST_LINKS && reach * map->grid.cell_size > map->radius) {
            reach *= 0.6;
            list_waypoints(map, map->waypoints[from].at, reach, &map->nearby);
        }
        for (int i = 0; i < map->nearby.count; i++) {
            int to = map->nearby.items[i];
            if (to > from && fits_between(map, map->waypoints[from].at, map->waypoints[to].at)) {
                append_index(pairs, from);
                append_index(pairs, to);
                map->link_starts[from] += 1;
                map->link_starts[to] += 1;
            }
        }
    }
    for (int i = 0; i < map->count; i++) {
        map->link_starts[i + 1] += map->link_starts[i];
    }
    RESERVE(map->link_ends, pairs->count);
    RESERVE(map->link_costs, pairs->count);
    for (int i = 0; i < pairs->count; i++) {
        int from = pairs->items[i];
        int to = pairs->items[i % 2 == 0 ? i + 1 : i - 1];
        map->link_starts[from] -= 1;
        map->link_ends[map->link_starts[from]] = to;
        map->link_costs[map->link_starts[from]] =
            1 + cost_between(map, map->waypoints[from].touch, map->waypoints[to].touch);
    }
}

ROUTINE void find_regions(Roadmap *map)
{
    RESERVE(map->members, map->count);
    RESERVE(map->regions, map->count);
    for (int i = 0; i < map->count; i++) {
        map->regions[i] = -1;
    }
    int found = 0;
    for (int first = 0; first < map->count; first++) {
        if (map->regions[first] >= 0) {
            continue;
        }
        int visited = found;
        map->regions[first] = found;
        map->members[found] = first;
        found++;
        while (visited < found) {
            int from = map->members[visited];
            visited++;
            for (int k = map->link_starts[from]; k < map->link_starts[from + 1]; k++) {
                if (map->regions[map->link_ends[k]] < 0) {
                    map->regions[map->link_ends[k]] = map->regions[first];
                    map->members[found] = map->link_ends[k];
                    found++;
                }
            }
        }
    }
}

// Walled edges are capsules like any other. Where edges wrap, pass what repeat_capsules() lists.
ROUTINE void roadmap_build(Roadmap *map, const Capsule *capsules, int count, double radius,
                           Point period)
{
    map->period = period;
    map->radius = greater(radius, 0.01);
    capsule_grid_build(&map->grid, capsules, count, 1.01 * map->radius);
    double extent = (double)(map->grid.columns + map->grid.rows) * map->grid.cell_size;
    map->cost_scale = lesser(32.0 / map->radius, 2e6 / extent);
    place_waypoints(map);
    sort_waypoints(map);
    link_waypoints(map);
    find_regions(map);
}

ROUTINE void roadmap_free(Roadmap *map)
{
    capsule_grid_free(&map->grid);
    RELEASE(map->waypoints);
    RELEASE(map->cell_heads);
    RELEASE(map->cell_links);
    RELEASE(map->link_starts);
    RELEASE(map->link_ends);
    RELEASE(map->link_costs);
    RELEASE(map->members);
    RELEASE(map->regions);
    RELEASE(map->nearby.items);
    RELEASE(map->pairs.items);
    RELEASE(map->sorted);
}
