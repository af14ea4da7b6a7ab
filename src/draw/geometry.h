// Arithmetic that only pictures need.
#pragma once

#include "scene/box.h"
#include "scene/scene.h"

/// Cuts a segment down to its part within a box. False when there is none, or an end is NaN.
bool box_clip(Box box, Point *from, Point *to);

/// The least of 1, 2 and 5 times a power of ten that is at least `size`.
double round_size_above(double size);
