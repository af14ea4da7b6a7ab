// Putting a level into a scene, and finding its file again.
#pragma once

#include "import/level.h"

/// A copy of a scene, in pixels, whose world and obstacles are the level's solid parts. The paths
/// of an earlier import give way to the level's. `folder` is that of the scene's file, or NULL.
Scene *scene_with_level(const Scene *scene, const Level *level, GFile *folder, GError **error);

/// The file that a scene's level came from; NULL for none.
GFile *scene_level_file(const Scene *scene, GFile *folder);

/// Keeps that file in reach when the scene is saved in another folder. Either may be NULL.
void scene_rebase_level(Scene *scene, GFile *from_folder, GFile *to_folder);
