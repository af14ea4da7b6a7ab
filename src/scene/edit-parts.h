// What several kinds of edit share.
#pragma once

#include "scene/scene.h"

typedef int FindName(const void *list, const char *name);

/// The name itself if it is free; otherwise "guard" and "guard_2" become "guard_3" or the like.
const char *unused_name(const char *name, FindName *find, const void *list);

void remove_item(void *items, int *count, size_t size, int index);

/// What the group's other behaviors target comes first, then any other group, then a point.
Target likely_target(const Scene *scene, int group, const Target *taken);

/// Gives a group a preset, if the scene stays within its limits.
bool keep_preset(Scene *scene, int group, const Preset *preset, GError **error);
