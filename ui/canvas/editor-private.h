// What the editor and its path tool share.
#pragma once

#include "canvas/editor.h"

Scene *editor_copy_scene(const Editor *editor);

/// Hands an edited copy to the document, as sl_document_edit() does.
void editor_commit(Editor *editor, Scene *scene, const GError *error);
void editor_end_drag(Editor *editor);

/// The rounded place under an event.
Point editor_tidy_place(const Editor *editor, PointerEvent event);

void editor_press_path(Editor *editor, PointerEvent event);
void editor_drag_path(Editor *editor, PointerEvent event);
void editor_release_path(Editor *editor);
