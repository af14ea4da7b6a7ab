// Merging upright boxes, such as tiles, into few polygons.
#pragma once

#include "scene/scene.h"

/// Appends a polygon to an array of Obstacle for each connected part of the boxes' union. A hole is
/// joined to its outline by a slit of no width. Refuses a union with too many corners.
bool outline_boxes(const Box *boxes, int count, GArray *obstacles, GError **error);
