// Running a scene that is written in meters at several rates, and in pixels too.
#pragma once

#include "scene/edit.h"
#include "sim/explain.h"
#include "support/scenes.h"

extern const int RATES[3];

/// Adds a test for each rate and unit. It passes its data on to world_for().
void add_variants(const char *path, GTestDataFunc test);

/// Takes the scene. A NULL variant leaves it as it is.
World *world_for(Scene *scene, gconstpointer variant);

void place_group(Scene *scene, int group, const Point *points, int count);
void run_until(World *world, double seconds);

Point position_of(const World *world, int group, int agent);

/// The position in the scene as it was written.
Point in_meters(const World *world, int group, int agent);

/// Runs until the first agents of groups 0 and 1 touch, across an edge too. INFINITY if they do
/// not.
double time_to_touch(World *world, double limit);
