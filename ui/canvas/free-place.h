// Finding room for a start among a scene's obstacles.
#pragma once

#include "sim/solids.h"

/// Whether a place is in the world, and outside every polygon.
bool place_is_open(const Scene *scene, const Solids *solids, Point place);

/// The nearest place where a body has room, and keeps clear of those `taken`, an array of Point.
/// A body that fits nowhere gets a place for its center.
Point free_place_near(const Scene *scene, const Solids *solids, const GArray *taken, Point start,
                      double radius);
