// A game's obstacles and edges, and the searches that are built from them when first needed.
#pragma once

#include "laws/barrier.h"
#include "routes/route.h"
#include "runtime/box-tree.h"

typedef enum { EDGES_OPEN, EDGES_WRAP, EDGES_WALLS } Edges;

// The searches that all characters of one group and size share.
typedef struct {
    Name group;
    int roadmap;
    int serial; // No other in this level has had it.
    Router router;
    int agent_count; // Of those that have used it in this step.
} SharedRouter;

typedef struct {
    Capsule *capsules; // The obstacles, and then any walled edges.
    int obstacle_count;
    int count;
    Edges edges;
    Point size;
    Point center;
    Point period; // The size where edges wrap, or else zeros.
    bool is_changed;
    int version;

    int game_version; // What the game called the obstacles when they were last listed, or 0.
    int listed;       // While the obstacles are being listed.
    Point *corners;
    int corner_count;

    CapsuleGrid *grids;
    int grid_count;
    CapsuleList copies;
    CapsuleGrid sight;
    bool has_sight;
    BoxTree covers;
    bool has_covers;
    Roadmap *roadmaps;
    double *radii;  // That each was asked for,
    float *y_signs; // and the way that it is mirrored.
    Capsule *mirrored;
    int roadmap_count;
    SharedRouter *routers;
    int router_count;
    int last_serial;
} Level;

// Whether the obstacles have to be listed. A version of 0 says nothing about them.
ROUTINE bool needs_obstacles(Level *level, int version)
{
    bool is_known = version != 0 && version == level->game_version;
    level->game_version = version;
    return !is_known;
}

// A game may list the same obstacles on every step. Only a change has anything built again.
LAW void list_capsule(Level *level, Capsule capsule)
{
    RESERVE(level->capsules, level->listed + 1);
    Capsule known = level->capsules[level->listed];
    if (!point_equal(known.from, capsule.from) || !point_equal(known.to, capsule.to) ||
        known.radius != capsule.radius || known.side != capsule.side) {
        level->capsules[level->listed] = capsule;
        level->is_changed = true;
    }
    level->listed += 1;
}

// A circle has both ends at its center.
ROUTINE void list_segment(Level *level, Point from, Point to, double radius)
{
    list_capsule(level, (Capsule){from, to, radius, 0});
}

ROUTINE void list_corner(Level *level, Point corner)
{
    RESERVE(level->corners, level->corner_count + 1);
    level->corners[level->corner_count] = corner;
    level->corner_count += 1;
}

// Makes a polygon of the corners listed since the last one.
ROUTINE void close_polygon(Level *level)
{
    const Point *corners = level->corners;
    int count = level->corner_count;
    double area = 0.0;
    for (int i = 2; i < count; i++) {
        area +=
            point_cross(point_sub(corners[i - 1], corners[0]), point_sub(corners[i], corners[0]));
    }
    for (int i = 0; i < count; i++) {
        Point one = corners[i];
        Point next = corners[(i + 1) % count];
        if (!point_equal(one, next)) {
            list_capsule(level,
                         (Capsule){area < 0.0 ? next : one, area < 0.0 ? one : next, 0.0, 1});
        }
    }
    level->corner_count = 0;
}

// What was listed since the last call replaces the obstacles.
ROUTINE void finish_obstacles(Level *level)
{
    level->is_changed = level->is_changed || level->listed != level->obstacle_count;
    level->obstacle_count = level->listed;
    level->listed = 0;
}

ROUTINE void set_edges(Level *level, Edges edges, Point size, Point center)
{
    if (edges != level->edges || !point_equal(size, level->size) ||
        !point_equal(center, level->center)) {
        level->edges = edges;
        level->size = size;
        level->center = center;
        level->is_changed = true;
    }
}

ROUTINE void start_level_over(Level *level, float up)
{
    level->is_changed = false;
    level->version += 1;
    level->grid_count = 0;
    level->has_sight = false;
    level->has_covers = false;
    level->roadmap_count = 0;
    level->router_count = 0;
    level->period = level->edges == EDGES_WRAP ? level->size : (Point){0.0, 0.0};
    level->count = level->obstacle_count + (level->edges == EDGES_WALLS ? 4 : 0);
    RESERVE(level->capsules, level->count);
    for (int i = level->obstacle_count; i < level->count; i++) {
        Capsule edge = world_edge(level->size, i - level->obstacle_count, up);
        edge.from = point_add(edge.from, level->center);
        edge.to = point_add(edge.to, level->center);
        level->capsules[i] = edge;
    }
}

// A margin that varies a little, as with the length of a step, finds the same grid.
ROUTINE const CapsuleGrid *grid_with_margin(Level *level, double margin)
{
    for (int i = 0; i < level->grid_count; i++) {
        const CapsuleGrid *known = &level->grids[i];
        if (known->margin >= margin && known->margin <= 1.5 * margin) {
            return known;
        }
    }
    level->grid_count += 1;
    RESERVE(level->grids, level->grid_count);
    CapsuleGrid *grid = &level->grids[level->grid_count - 1];
    capsule_grid_build(grid, level->capsules, level->count, 1.05 * margin);
    return grid;
}

ROUTINE const CapsuleGrid *sight_grid(Level *level)
{
    if (level->has_sight) {
        return &level->sight;
    }
    level->has_sight = true;
    if (level->edges == EDGES_WRAP && level->count > 0) {
        repeat_capsules(&level->copies, level->capsules, level->count, level->center, level->size);
        capsule_grid_build(&level->sight, level->copies.items, level->copies.count, 0.0);
    } else {
        int count = level->obstacle_count > 0 ? level->count : 0;
        capsule_grid_build(&level->sight, level->capsules, count, 0.0);
    }
    return &level->sight;
}

LAW Point mirror_point(Point place, float y_sign)
{
    return (Point){place.x, place.y * (double)y_sign};
}

// A polygon's edge keeps its solid on the left.
LAW Capsule mirror_capsule(Capsule capsule, float y_sign)
{
    bool is_reversed = y_sign < 0.0f && capsule.side != 0;
    Point from = mirror_point(capsule.from, y_sign);
    Point to = mirror_point(capsule.to, y_sign);
    return (Capsule){is_reversed ? to : from, is_reversed ? from : to, capsule.radius,
                     capsule.side};
}

// A mirrored level would get other waypoints, so routes are worked out with y as the scene has it.
ROUTINE int find_roadmap(Level *level, double radius, float y_sign)
{
    int index = level->roadmap_count;
    for (int i = 0; i < index; i++) {
        if (level->radii[i] == radius && level->y_signs[i] == y_sign) {
            return i;
        }
    }
    level->roadmap_count += 1;
    RESERVE(level->roadmaps, index + 1);
    RESERVE(level->radii, index + 1);
    RESERVE(level->y_signs, index + 1);
    RESERVE(level->mirrored, level->count);
    level->radii[index] = radius;
    level->y_signs[index] = y_sign;
    for (int i = 0; i < level->count; i++) {
        level->mirrored[i] = mirror_capsule(level->capsules[i], y_sign);
    }
    Roadmap *map = &level->roadmaps[index];
    if (level->edges == EDGES_WRAP) {
        repeat_capsules(&level->copies, level->mirrored, level->count,
                        mirror_point(level->center, y_sign), level->size);
        roadmap_build(map, level->copies.items, level->copies.count, radius, level->period);
    } else {
        roadmap_build(map, level->mirrored, level->count, radius, level->period);
    }
    return index;
}

ROUTINE SharedRouter *find_router(Level *level, Text group, double radius, float y_sign)
{
    int roadmap = find_roadmap(level, radius, y_sign);
    for (int i = 0; i < level->router_count; i++) {
        SharedRouter *known = &level->routers[i];
        if (known->roadmap == roadmap && same_text(known->group, group)) {
            return known;
        }
    }
    level->router_count += 1;
    RESERVE(level->routers, level->router_count);
    SharedRouter *shared = &level->routers[level->router_count - 1];
    level->last_serial += 1;
    shared->serial = level->last_serial;
    shared->group = group;
    shared->roadmap = roadmap;
    shared->router.search_count = 0;
    return shared;
}

// Counts the polygons' edges that a ray along +x crosses, each in the cell where it does so.
ROUTINE bool is_in_polygon(const CapsuleGrid *grid, Point place)
{
    int first = capsule_grid_cell(grid, place);
    if (first == grid->columns * grid->rows) {
        return false;
    }
    int winding = 0;
    for (int cell = first; cell < first - first % grid->columns + grid->columns; cell++) {
        for (int k = grid->starts[cell]; k < grid->starts[cell + 1]; k++) {
            Capsule edge = grid->capsules[grid->entries[k]];
            if (edge.side != 0 && (edge.from.y > place.y) != (edge.to.y > place.y)) {
                double part = (place.y - edge.from.y) / (edge.to.y - edge.from.y);
                Point crossing = (Point){edge.from.x + part * (edge.to.x - edge.from.x), place.y};
                if (crossing.x > place.x && capsule_grid_cell(grid, crossing) == cell) {
                    winding += edge.to.y > place.y ? 1 : -1;
                }
            }
        }
    }
    return winding != 0;
}
