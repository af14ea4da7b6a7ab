// The tool that draws a path, point by point or in one stroke.
#include <glib/gi18n.h>

#include "canvas/editor-private.h"
#include "scene/edit.h"

// Pixels.
static const double DRAFT_REACH = 9;
static const double FREEHAND_LEG = 36;

bool editor_finish_path(Editor *editor, bool loop)
{
    GArray *draft = editor->draft;
    if (draft->len == 0)
        return false;
    if (draft->len >= 2) {
        g_autoptr(GError) error = NULL;
        Scene *scene = editor_copy_scene(editor);
        int path = scene_add_path(scene, _("path"), (Point *)draft->data, (int)draft->len, &error);
        if (path >= 0)
            scene->paths[path].loop = loop;
        editor_commit(editor, scene, error);
    }
    g_array_set_size(draft, 0);
    if (editor->drag.kind == DRAG_PATH)
        editor_end_drag(editor);
    return true;
}

bool editor_is_on_draft(const Editor *editor, int index)
{
    if (index < 0 || index >= (int)editor->draft->len)
        return false;
    Point point = view_to_screen(editor->view, g_array_index(editor->draft, Point, index));
    return point_distance(point, editor->pointer) <= DRAFT_REACH;
}

// A press on the first point closes the path, and one on the last ends it.
void editor_press_path(Editor *editor, PointerEvent event)
{
    int count = (int)editor->draft->len;
    if (count > 2 && editor_is_on_draft(editor, 0)) {
        editor_finish_path(editor, true);
    } else if (editor_is_on_draft(editor, count - 1)) {
        editor_finish_path(editor, false);
    } else {
        Point place = editor_tidy_place(editor, event);
        g_array_append_val(editor->draft, place);
        editor->drag = (Drag){DRAG_PATH, .pressed = event.at, .is_new = count == 0};
    }
}

void editor_drag_path(Editor *editor, PointerEvent event)
{
    Point place = editor_tidy_place(editor, event);
    Point last = g_array_index(editor->draft, Point, editor->draft->len - 1);
    if (point_distance(place, last) * editor->view->zoom >= FREEHAND_LEG)
        g_array_append_val(editor->draft, place);
}

// A path drawn in one stroke ends with the stroke.
void editor_release_path(Editor *editor)
{
    int count = (int)editor->draft->len;
    if (!editor->drag.is_new || count < 2)
        return;
    bool closes = count > 2 && editor_is_on_draft(editor, 0);
    Point place = editor_tidy_place(editor, (PointerEvent){editor->pointer});
    if (!closes && !editor_is_on_draft(editor, count - 1))
        g_array_append_val(editor->draft, place);
    editor_finish_path(editor, closes);
}
