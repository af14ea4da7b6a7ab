// The rules that reading, --set and editing share.
#pragma once

#include "scene/file.h"
#include "scene/settings.h"

bool name_check(const char *name, GError **error);
bool point_check(Point point, GError **error);
bool points_check(const Point *points, int count, GError **error);
bool obstacle_check(const Obstacle *obstacle, GError **error);
bool path_check(const Path *path, GError **error);
bool value_check(const Setting *setting, const void *owner, GError **error);
bool preset_check(const Preset *preset, GError **error);

/// Checks only the limits on sums over the scene, which is quick for a scene of any size.
bool scene_check_totals(const Scene *scene, GError **error);

/// Each fails with the nearest name that the scene or preset has.
bool fail_unknown_group(const Scene *scene, const char *name, GError **error);
bool fail_unknown_path(const Scene *scene, const char *name, GError **error);
bool fail_unknown_behavior(const Preset *preset, const char *name, GError **error);
bool fail_unknown_name(const char *noun, const char *name, const char *const *names, int count,
                       GError **error);

/// Finds a variant by name, or fails with the nearest name.
bool variant_parse(const Preset *preset, const char *name, int *variant, GError **error);
