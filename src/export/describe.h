// A group as the values that templates are filled in with. Lengths are in the game's units.
#pragma once

#include "export/export.h"
#include "export/syntax.h"

/// Beside what describe_laws() gives:
///   group, stem, id, Id, ID   Its name: as it is, for files, and in three cases for identifiers.
///   file_keys                 What a preset file may hold. Each law has its `keys` too.
///   body                      Its settings.
///   behaviors                 The enabled ones, lowest priority first, each with its `settings`.
///   fields                    Each setting that is particular to any of those, once.
///   watched, paths            The other groups and the paths that they refer to.
///   seen                      Those groups, after its own if they watch that too.
json_t *describe_group(const Scene *scene, int group, ExportOptions options, const Syntax *syntax);
