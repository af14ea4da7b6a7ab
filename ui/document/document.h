// The open scene, with its file, its undo history and the chosen group.
//
// Signals: "changed" after any edit, undo, redo or load; "loaded" just before that, when another
// scene took this one's place; "refused" (message) when an edit broke a limit.
// Properties: "chosen-group", "chosen-state", "modified", "can-undo", "can-redo", "file", "title".
// Those that an edit changes are notified after "changed".
#pragma once

#include "document/undo-stack.h"

#define SL_TYPE_DOCUMENT (sl_document_get_type())
G_DECLARE_FINAL_TYPE(SlDocument, sl_document, SL, DOCUMENT, GObject)

/// Takes the scene.
SlDocument *sl_document_new(Scene *scene);

/// Holds until the next "changed".
const Scene *sl_document_get_scene(SlDocument *self);

/// Takes an edited copy of the scene as one undo step, unless nothing differs. If `error` is set,
/// or the scene breaks a limit, it drops the copy and emits "refused".
void sl_document_edit(SlDocument *self, Scene *edited, const GError *error);

/// The edits between these two calls, such as those of one drag, are one undo step.
void sl_document_begin_gesture(SlDocument *self);
void sl_document_end_gesture(SlDocument *self);

/// As sl_document_edit(), but edits that follow each other with the same `run` are one undo step,
/// until sl_document_end_run(). Key presses on a slider have no end that a gesture could wait for.
void sl_document_edit_in_run(SlDocument *self, Scene *edited, const GError *error,
                             gconstpointer run);
void sl_document_end_run(SlDocument *self);

void sl_document_undo(SlDocument *self);
void sl_document_redo(SlDocument *self);

/// Takes another scene, and forgets the history. `file` may be NULL.
void sl_document_load(SlDocument *self, Scene *scene, GFile *file);

/// Changes the paths in a version of the scene to hold when it is saved as `file`.
void sl_document_rebase(SlDocument *self, Scene *version, GFile *file);

/// Records that `file` now holds the scene, and rebases every version to it.
void sl_document_mark_saved(SlDocument *self, GFile *file);

/// Records that no file holds the scene, so that it counts as modified until it is saved.
void sl_document_mark_unsaved(SlDocument *self);

/// The scene as it was loaded or last saved; NULL after sl_document_mark_unsaved().
const Scene *sl_document_get_saved_scene(SlDocument *self);

/// The first version of the scene that passes a test: as saved, or else the oldest in the history.
/// Failing those, it is the present one.
const Scene *sl_document_find_original(SlDocument *self, SceneTest test, gconstpointer data);

bool sl_document_is_modified(SlDocument *self);

/// NULL for a scene that came from no file.
GFile *sl_document_get_file(SlDocument *self);

/// That file's folder, or NULL. The caller unrefs it.
GFile *sl_document_dup_folder(SlDocument *self);

/// The file's name, or else the scene's title.
const char *sl_document_get_title(SlDocument *self);

/// A name for a file that is made from the scene, with a suffix such as "gif".
char *sl_document_suggest_name(SlDocument *self, const char *suffix);

/// -1 when the scene has no groups.
int sl_document_get_chosen_group(SlDocument *self);
void sl_document_choose_group(SlDocument *self, int group);

/// The state of the chosen group that the panel shows; 0 when it has none.
int sl_document_get_chosen_state(SlDocument *self);
void sl_document_choose_state(SlDocument *self, int state);
