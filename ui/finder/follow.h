// Finding a group or a setting again after edits. Each returns false if it is gone.
#pragma once

#include "scene/address.h"

/// By its name or, if it was only renamed, by its place.
bool group_follow(const Scene *before, const Scene *after, int *group);
bool address_follow(const Scene *before, const Scene *after, Address *address);
