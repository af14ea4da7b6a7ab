// A copy of unsaved work on disk, which outlives a crash.
//
// A draft is one file: a line with the URI of the scene's file, a line with that file's stamp, and
// the scene. Its owner listens on a socket, which the system closes however the owner ends.
#pragma once

#include "scene/scene.h"

typedef struct {
    Scene *scene;
    GFile *file; ///< NULL for a scene that was never saved.
    char *stamp; ///< May be NULL.
} UnsavedScene;

void unsaved_scene_free(UnsavedScene *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(UnsavedScene, unsaved_scene_free)

typedef struct Draft Draft;

/// Claims a new name. No file exists until the first write.
Draft *draft_new(void);

/// Replaces the draft atomically. Any thread may call it, one at a time.
bool draft_write(Draft *draft, const UnsavedScene *work, GError **error);

/// Deletes the draft.
void draft_free(Draft *draft);

/// The paths of the drafts whose owners have ended.
GStrv draft_list_orphans(void);
UnsavedScene *draft_read(const char *path, GError **error);
