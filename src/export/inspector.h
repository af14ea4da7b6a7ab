// The fields that an engine's script shows in its Inspector.
#pragma once

#include <jansson.h>

/// Adds to a group's template values, under names that clash neither with each other nor with the
/// engine's own:
///
///   sections      name, prefix, is_body, and rows: settings with `variable`, `owner` and one kind
///   group_slots   `watched`, each with a `prefix` and a `tag`
///   path_slots    `paths`, each with a `prefix`
///   has_variants, variant_hint (for Godot) and variant_choices (name, member and number)
/// one.
void describe_inspector(json_t *values);
