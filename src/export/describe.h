// A group as the values that templates are filled in with.
#pragma once

#include "export/export.h"
#include "export/syntax.h"

/// All that a shared file may depend on. `runtime` is the stem of such a file's name.
json_t *describe_runtime(void);

/// Beside that:
///   group, stem, id, Id, ID   Its name: as it is, for files, and in three cases for identifiers.
///   preset                    Its preset file, in the scene's units. All below is in the game's.
///   body                      Its settings.
///   behaviors, exits          Each with its `name` and `settings`. Only enabled ones are listed.
///   states, variants          Each with its `name`.
///   watched, paths            The other groups and the paths that it refers to.
///   seen                      Those groups, after its own if it watches that too.
json_t *describe_group(const Scene *scene, int group, ExportOptions options,
                       const char *preset_text);
