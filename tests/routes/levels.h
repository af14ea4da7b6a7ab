// Seeded levels, and the shortest ways through them by a method that shares nothing with routes.
#pragma once

#include "scene/scene.h"

typedef enum { LEVEL_MAZE, LEVEL_DUNGEON, LEVEL_CLUTTER, N_LEVEL_KINDS } LevelKind;

/// Fills a scene with obstacles and walled edges. `tile` is the width of a corridor or a door.
void build_level(Scene *scene, LevelKind kind, double tile, GRand *random);

/// Scatters square tiles over a level with `side` tiles a side, as polygons or as four walls each.
void scatter_tiles(Scene *scene, int side, int count, bool as_walls, GRand *random);

/// A place where a body has room, though it may be shut in.
Point free_place(const Scene *scene, double radius, GRand *random);

/// The distance from a segment to the nearest obstacle's outline; 0 or less if it meets one.
double segment_clearance(const Scene *scene, Point from, Point to);

/// The length of the shortest way for a round body from each start to a goal, or INFINITY: the
/// exact graph of tangents and arcs round every corner.
void shortest_ways(const Scene *scene, double radius, Point goal, const Point *starts, int count,
                   double *lengths);
