// The parts of a file that have readers of their own.
#pragma once

#include "scene/file.h"
#include "scene/values.h"

#define PRESET_KEYS "body", "states", "behaviors", "variants", "variant"
#define PRESET_FILE_KEYS KEYS("steerlab", "$schema", "name", "units", PRESET_KEYS)

/// Checks that the root is an object of a format that this version reads.
bool read_version(const Node *root, GError **error);

/// Reads the preset from a group, or from the root of a preset file.
bool read_preset(const Node *object, const Scene *scene, NamedPreset *preset, GError **error);

/// Reads the `states` of a preset, with their exits.
bool read_states(const Node *list, const Scene *scene, NamedPreset *named, GError **error);

/// Reads the `states` of a behavior.
bool read_state_mask(const Node *list, const Preset *preset, unsigned *mask, GError **error);

/// Reads `variants` and `variant` into a preset that has all else.
bool read_variants(const Node *object, Preset *preset, GError **error);

/// Reads a take into a scene that has its groups.
bool read_take(const Node *node, Scene *scene, GError **error);
