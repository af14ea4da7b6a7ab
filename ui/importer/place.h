// Putting a level into the document.
#pragma once

#include "import/level.h"
#include "workbench/workbench.h"

/// Makes it one edit of the scene, or else a new scene. Starts that would be outside the level or
/// in a wall move to a free place nearby.
bool place_level(const Workbench *workbench, const Level *level, bool keeps_groups, GError **error);
