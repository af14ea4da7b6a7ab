#include "canvas/hints.h"

#include <glib/gi18n.h>

#include "canvas/keys.h"
#include "draw/obstacles.h"

static char *length_hint(const Scene *scene, const char *label, double value, Quantity quantity)
{
    return g_strdup_printf(_("%s: %.6g %s. Escape cancels."), label, value,
                           quantity_symbol(quantity, scene->units));
}

static char *drag_hint(const Editor *editor, const Scene *scene)
{
    Item item = editor->drag.item;
    if (item.kind == ITEM_RING) {
        const Setting *setting = item_setting(scene, item);
        const Behavior *behavior = &scene->groups[item.index].preset.behaviors[item.part];
        return length_hint(scene, _(setting->label), setting_get(setting, behavior),
                           QUANTITY_LENGTH);
    }
    if (item.kind == ITEM_RIM)
        return length_hint(scene, _("Radius"), scene->obstacles[item.index].radius,
                           QUANTITY_LENGTH);
    if (item.kind == ITEM_VELOCITY)
        return length_hint(scene, _("Start speed"),
                           round(10 * point_length(scene->groups[item.index].velocity)) / 10,
                           QUANTITY_SPEED);
    if (editor->has_key_cursor && editor->tool > TOOL_MOVE)
        return g_strdup(_("Arrow keys size it; Enter keeps it; Escape cancels."));
    return g_strdup(editor_snaps(editor)
                        ? _("Editing the scene. Ctrl stops snapping; Escape cancels.")
                        : _("Editing the scene. Ctrl snaps to the grid; Escape cancels."));
}

static char *erase_hint(const Scene *scene, Item item)
{
    switch (item.kind) {
    case ITEM_START:
        return g_strdup_printf(scene->groups[item.index].count > 1
                                   ? _("Click to delete this agent of “%s”.")
                                   : _("Click to delete the group “%s”."),
                               scene->groups[item.index].name);
    case ITEM_VELOCITY:
        return g_strdup(_("Click to start at rest."));
    case ITEM_WAYPOINT:
        return g_strdup(_("Click to delete this point."));
    case ITEM_CORNER:
        return g_strdup(obstacle_drawing(&scene->obstacles[item.index])->is_closed
                            ? _("Click to delete this corner.")
                            : _("Click to delete this obstacle."));
    case ITEM_PATH:
    case ITEM_LEG:
        return g_strdup_printf(_("Click to delete the path “%s”."), scene->paths[item.index].name);
    default:
        return g_strdup(_("Click to delete this obstacle."));
    }
}

static char *item_hint(const Editor *editor, const Scene *scene, Item item)
{
    const char *group = item_has_group(item) ? scene->groups[item.index].name : NULL;
    switch (item.kind) {
    case ITEM_AGENT:
        return g_strdup_printf(_("Drag “%s” without changing the scene, or click to choose."),
                               group);
    case ITEM_TARGET:
        return g_strdup(editor_plays_with(editor, item)
                            ? _("Drag the target point to record it; the scene is not changed.")
                            : _("Drag the target point to edit the scene."));
    case ITEM_RING:
        return g_strdup_printf(_("Drag to edit %s › %s › %s."), group,
                               scene->groups[item.index].preset.behaviors[item.part].name,
                               _(item_setting(scene, item)->label));
    case ITEM_START:
        return g_strdup_printf(_("Drag to move where “%s” starts."), group);
    case ITEM_VELOCITY:
        return g_strdup_printf(_("Drag to set the start velocity of “%s”."), group);
    case ITEM_RIM:
        return g_strdup(_("Drag to resize the circle."));
    case ITEM_OBSTACLE:
        return g_strdup(_("Drag to move the obstacle."));
    case ITEM_PATH:
        return g_strdup_printf(_("Drag to move the path “%s”."), scene->paths[item.index].name);
    case ITEM_EDGE:
        return g_strdup(_("Drag to add a corner."));
    case ITEM_CORNER:
        return g_strdup(_("Drag this corner. Shift parts it from those that meet it."));
    case ITEM_LEG:
        return g_strdup(_("Drag to add a point to the path."));
    default:
        return g_strdup(_("Drag to move this point."));
    }
}

static const char *play_hint(const Editor *editor, const Scene *scene)
{
    if (scene->n_groups == 0)
        return _("The scene is empty. Choose Edit to add a group.");
    if (sl_player_is_recording(editor->player))
        return _("Recording: drag an agent or a target point.");
    if (sl_player_plays_take(editor->player))
        return _("A recorded take is playing. Drag an agent to take over.");
    if (scene_uses_keys(scene))
        return _("Steer with the arrow keys or WASD, or drag any agent.");
    return _("Drag any agent. Scroll to zoom; drag the ground to pan.");
}

static char *tool_hint(const Editor *editor, const Scene *scene)
{
    static const char *const hints[N_TOOLS] = {
        [TOOL_MOVE] = N_("Drag a start, obstacle or path, or the ground to select."),
        [TOOL_GROUP] = N_("Click to add a group. Drag to give it a start velocity."),
        [TOOL_CIRCLE] = N_("Drag from the center of a new circle to its rim."),
        [TOOL_WALL] = N_("Drag from one end of a new wall to the other."),
        [TOOL_BOX] = N_("Drag from one corner of a new box to the other."),
        [TOOL_POLYGON] = N_("Click each corner of a new polygon, or draw it in one stroke."),
        [TOOL_PATH] = N_("Click each point of a new path, or draw it in one stroke."),
        [TOOL_ERASE] = N_("Click a start, an obstacle or a path to delete it."),
    };
    int chosen = sl_document_get_chosen_group(editor->document);
    if (editor->tool == TOOL_PLAY)
        return g_strdup(play_hint(editor, scene));
    if (editor->has_key_cursor && editor->tool > TOOL_MOVE)
        return g_strdup(editor->draft->len > 0
                            ? _("Enter adds a point; Enter again finishes. Escape cancels.")
                            : _("Arrow keys move the cursor; Enter clicks there."));
    if (editor->draft->len > 0 && editor->tool == TOOL_POLYGON)
        return g_strdup(_("Click the first corner to finish. Escape cancels."));
    if (editor->draft->len > 0)
        return g_strdup(_("Click the last point to finish, or the first to loop."));
    if (item_can_delete(editor_selected(editor)))
        return g_strdup(_("Arrow keys move it; Ctrl+D copies it; Delete removes it."));
    if (editor->tool == TOOL_AGENT && chosen >= 0)
        return g_strdup_printf(_("Click to add an agent to “%s”."), scene->groups[chosen].name);
    return g_strdup(_(hints[editor->tool == TOOL_AGENT ? TOOL_GROUP : editor->tool]));
}

char *editor_hint(const Editor *editor)
{
    const Scene *scene = sl_document_get_scene(editor->document);
    if (editor->drag.kind == DRAG_PLAY)
        return g_strdup(_("The scene is not changed. Let go while moving to throw."));
    if (editor->drag.kind == DRAG_EDIT && editor->drag.has_moved)
        return drag_hint(editor, scene);
    if (editor->hovered.kind == ITEM_NONE)
        return tool_hint(editor, scene);
    return editor->tool == TOOL_ERASE ? erase_hint(scene, editor->hovered)
                                      : item_hint(editor, scene, editor->hovered);
}

static const char *resize_cursor(const View *view, Item item)
{
    Point outward = view_orient(view, point_unit(point_sub(item.at, item.center)));
    if (fabs(outward.x * outward.y) > 0.35)
        return outward.x * outward.y > 0 ? "nwse-resize" : "nesw-resize";
    return fabs(outward.x) > fabs(outward.y) ? "ew-resize" : "ns-resize";
}

// A hand plays, and arrows edit.
const char *editor_cursor(const Editor *editor)
{
    const Drag *drag = &editor->drag;
    Item item = drag->kind == DRAG_NONE ? editor->hovered : drag->item;
    if (drag->kind == DRAG_PAN && drag->has_moved)
        return "all-scroll";
    if (editor->tool == TOOL_ERASE)
        return item.kind == ITEM_NONE ? "default" : "pointer";
    if (editor->tool > TOOL_MOVE)
        return "crosshair";
    if (item.kind == ITEM_NONE)
        return "default";
    if (editor_plays_with(editor, item))
        return drag->kind == DRAG_PLAY ? "grabbing" : "grab";
    if (item.kind == ITEM_RING || item.kind == ITEM_RIM)
        return resize_cursor(editor->view, item);
    return item_is_middle(item) ? "copy" : "move";
}
