// What the forms are first filled in with.
#pragma once

#include "search/report.h"

/// A group's settings that are worth varying, as an array of Address, in the side panel's order.
GArray *variable_addresses(const Scene *scene, int group);

/// The setting of a group that matters most, of those not yet `taken`.
Address likely_address(const Scene *scene, int group, const Ranges *taken);

/// About the range of a setting's slider, widened to hold the present value.
Range likely_range(const Scene *scene, Address address);

/// A usual goal for a metric.
Goal likely_goal(Subject subject, Units units);

/// How many values a sweep takes of a range: about `usual`, so that they are round numbers.
int round_steps(const Range *range, int usual);

/// Fewer for a crowd.
int likely_trials(const Scene *scene);
