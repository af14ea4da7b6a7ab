// Which settings to vary, and how far, where the user has not said.
#pragma once

#include "search/tune.h"

/// A group's settings that are worth varying, as an array of Address, in the side panel's order.
GArray *variable_addresses(const Scene *scene, int group);

/// The setting of a group that matters most, of those not yet `taken`, without running anything.
Address likely_address(const Scene *scene, int group, const Ranges *taken);

/// About the range of a setting's slider, widened to hold the present value unless that is "no
/// limit".
Range likely_range(const Scene *scene, Address address);

/// Tries each setting of the first goal's group alone, and gives the problem the two that move its
/// goals farthest without a jump.
bool problem_choose_ranges(Problem *problem, SearchControl *control, GError **error);
