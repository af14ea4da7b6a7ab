// A recording of a whole run, and what tests want to know about it.
#pragma once

#include <math.h>

#include "laws/point.h"
#include "sim/world.h"
#include "support/scenes.h"

typedef struct {
    Point position, velocity;
    bool blocked;
    int state;
    Point facing;
} Pose;

/// Agents are numbered through all groups in turn.
typedef struct {
    Scene *scene;
    int n_steps, n_agents;
    Pose *poses;
} Film;

/// Takes the scene, and runs it at a rate.
Film *film(Scene *scene, int rate, double seconds);

/// The same, run in meters or in pixels at random. The scene and the poses are in meters.
Film *film_in_either_unit(GRand *random, Scene *scene, int rate, double seconds);
void film_free(Film *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)

Pose pose(const Film *film, int step, int agent);
Pose last_pose(const Film *film, int agent);

/// These times are NAN if they never came.
double rest_time(const Film *film, int agent);
double touch_time(const Film *film, int a, int b);

/// When an agent's line of travel first came within a distance of a place, from a time on.
double visit_time(const Film *film, int agent, Point place, double distance, double from);

/// The least gap between any two agents from a time on; negative if they overlap.
double least_gap(const Film *film, double from);
double overshoot(const Film *film, int agent, Point goal);
bool was_blocked(const Film *film, int agent);

/// The greatest speed of any agent from a time on.
double top_speed(const Film *film, double from);

/// How often an agent's acceleration reverses from one step to the next, per second, from a time
/// on.
double jitter(const Film *film, int agent, double from);

/// Fails the test, printing the scene so that it can be run again.
#define expect(film, condition) film_expect(film, condition, #condition)
void film_expect(const Film *film, bool holds, const char *what);

/// Adds a test that runs `check` on seeded variations, at 30, 60 and 144 steps a second. With
/// "-m thorough" there are twenty times as many.
typedef void (*Variation)(GRand *random, int rate);
void add_variations(const char *path, Variation check, int count);

double uniform(GRand *random, double low, double high);
double log_uniform(GRand *random, double low, double high);
Point polar(double distance, double angle);
