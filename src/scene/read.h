// The parts of a file that have readers of their own.
#pragma once

#include "scene/file.h"
#include "scene/values.h"

#define PRESET_FILE_KEYS KEYS("steerlab", "$schema", "name", "units", "body", "behaviors")

/// Checks that the root is an object of a format that this version reads.
bool read_version(const Node *root, GError **error);

/// Reads `body` and `behaviors` from a group, or from the root of a preset file.
bool read_preset(const Node *object, const Scene *scene, NamedPreset *preset, GError **error);

/// Reads a take into a scene that has its groups.
bool read_take(const Node *node, Scene *scene, GError **error);
