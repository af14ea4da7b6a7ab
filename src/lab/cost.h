// Rough guesses of how long work takes, for keeping it within bounds.
#pragma once

#include "scene/scene.h"

/// The seconds that one step of a scene takes one core, to within a few times.
double step_cost(const Scene *scene);

/// The seconds that it takes to prepare the obstacles for a new world.
double start_cost(const Scene *scene);

/// A step with a meter that takes every metric.
double measured_step_cost(const Scene *scene);

/// The same for a whole run of some seconds.
double measured_run_cost(const Scene *scene, double seconds);
