// Before and after: how the presets of two scenes differ, and going back to the earlier ones.
#pragma once

#include "scene/scene.h"

/// All of it is text for people.
typedef struct {
    const char *group;
    char *label; ///< Such as "Arrival › Slowing radius".
    char *before, *after;
} Difference;

/// An array of Difference, over the groups that both scenes have. They must share their units.
GPtrArray *scene_differences(const Scene *before, const Scene *after);

/// A copy of a scene with the presets of a pinned one. Everything else stays, and so do target
/// points, so that the two face the same task.
Scene *scene_with_pinned(const Scene *scene, const Scene *pinned);
