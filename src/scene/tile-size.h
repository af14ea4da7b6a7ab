// Sizing groups for a level of small tiles, whose doors a body of the usual size would not pass.
#pragma once

#include "scene/owners.h"

/// What to multiply lengths by, after they have gone from meters to the scene's units, so that a
/// meter is no more than one tile. It is 1 in a scene that is not a game's level of tiles.
double tile_scale(const Scene *scene);

/// What turns a usual value in meters, such as the end of a slider, into one for this scene.
double usual_scale(const Scene *scene, Quantity quantity);

/// Multiplies the lengths of a new body, behavior or exit by tile_scale().
void scale_to_tiles(Scene *scene, int group, int owner);
