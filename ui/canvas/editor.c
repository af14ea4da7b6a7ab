// Choosing, dragging, adding and deleting items.
#include "canvas/editor-private.h"
#include "canvas/pick.h"
#include "scene/edit.h"

// Pixels.
static const double DRAG_THRESHOLD = 3;
static const double NEW_RADIUS = 28;

void editor_init(Editor *editor, SlPlayer *player, View *view, const Painter *painter)
{
    *editor = (Editor){
        player,  sl_player_get_document(player), view,
        painter, .pointer = {NAN, NAN},          .draft = g_array_new(false, false, sizeof(Point))};
}

void editor_end_drag(Editor *editor)
{
    Drag drag = editor->drag;
    editor->drag = (Drag){0};
    if (drag.kind == DRAG_PLAY)
        sl_player_release(editor->player);
    if (drag.kind == DRAG_EDIT) {
        sl_document_end_gesture(editor->document);
        scene_free(drag.before);
        scene_free(drag.base);
    }
}

void editor_clear(Editor *editor)
{
    editor_end_drag(editor);
    g_array_unref(editor->draft);
}

Scene *editor_copy_scene(const Editor *editor)
{
    return scene_copy(sl_document_get_scene(editor->document));
}

void editor_commit(Editor *editor, Scene *scene, const GError *error)
{
    editor->is_editing = true;
    sl_document_edit(editor->document, scene, error);
    editor->is_editing = false;
}

static Item pick_here(const Editor *editor, PickFlags flags)
{
    PickContext context = {sl_document_get_scene(editor->document), editor->view, editor->painter,
                           sl_player_get_shown(editor->player)};
    return pick(&context, sl_document_get_chosen_group(editor->document), editor->pointer, flags);
}

void editor_update_hover(Editor *editor)
{
    static const PickFlags flags[N_TOOLS] = {
        [TOOL_PLAY] = PICK_AGENTS | PICK_TARGETS | PICK_RINGS,
        [TOOL_MOVE] = PICK_LAYOUT | PICK_TARGETS | PICK_RINGS,
        [TOOL_ERASE] = PICK_LAYOUT,
    };
    bool is_free = editor->drag.kind == DRAG_NONE && !isnan(editor->pointer.x);
    editor->hovered = is_free ? pick_here(editor, flags[editor->tool]) : (Item){0};
}

static const char *group_name(const Editor *editor, Item item)
{
    const Scene *scene = sl_document_get_scene(editor->document);
    return item_has_group(item) && item.index < scene->n_groups ? scene->groups[item.index].name
                                                                : NULL;
}

// An agent stays in hand while the other hand moves a slider.
void editor_follow_document(Editor *editor, bool is_loaded)
{
    editor->hovered = (Item){0};
    if (editor->is_editing)
        return;
    editor->selected = (Item){0};
    const Drag *drag = &editor->drag;
    bool holds_on = drag->item.kind == ITEM_NONE || (drag->item.kind == ITEM_AGENT &&
                                                     drag->group == group_name(editor, drag->item));
    if (is_loaded || !holds_on)
        editor_end_drag(editor);
    if (is_loaded)
        g_array_set_size(editor->draft, 0);
}

void editor_set_tool(Editor *editor, Tool tool)
{
    editor_end_drag(editor);
    editor_finish_path(editor, false);
    editor->tool = tool;
    editor->selected = (Item){0};
}

Point editor_tidy_place(const Editor *editor, PointerEvent event)
{
    return tidy_point(editor->view, view_to_world(editor->view, event.at),
                      event.modifiers & GDK_CONTROL_MASK);
}

static void begin_drag(Editor *editor, DragKind kind, Item item, Point pressed)
{
    Point offset = point_sub(item.at, view_to_world(editor->view, pressed));
    editor->drag = (Drag){kind, item, pressed, offset, .group = group_name(editor, item)};
    editor->hovered = (Item){0};
    if (kind == DRAG_EDIT) {
        editor->drag.before = editor_copy_scene(editor);
        editor->drag.base = editor_copy_scene(editor);
        sl_document_begin_gesture(editor->document);
    }
}

void editor_begin_pan(Editor *editor, PointerEvent event)
{
    editor_end_drag(editor);
    editor->pointer = event.at;
    begin_drag(editor, DRAG_PAN, (Item){.at = view_to_world(editor->view, event.at)}, event.at);
}

bool editor_plays_with(const Editor *editor, Item item)
{
    return item.kind == ITEM_AGENT || (sl_player_is_recording(editor->player) &&
                                       item.kind == ITEM_TARGET && g_str_equal(item.key, "target"));
}

static void hold(Editor *editor, Point place, double stamp)
{
    const Scene *scene = sl_document_get_scene(editor->document);
    Item item = editor->drag.item;
    const Group *group = &scene->groups[item.index];
    Grip grip = {GRIP_AGENT, group->name, item.part, .position = place};
    if (item.kind == ITEM_TARGET)
        grip = (Grip){GRIP_TARGET, group->name, 0, group->preset.behaviors[item.part].name, place};
    sl_player_hold(editor->player, grip, stamp);
}

static Item create(Editor *editor, Scene *scene, Point place, GError **error)
{
    int group = sl_document_get_chosen_group(editor->document);
    double radius = tidy_number(editor->view, NEW_RADIUS / editor->view->zoom, true);
    switch (editor->tool) {
    case TOOL_CIRCLE:
        return add_circle(scene, place, radius, error);
    case TOOL_WALL:
        return add_wall(scene, place, error);
    default:
        return editor->tool == TOOL_GROUP || group < 0 ? add_group(scene, place, error)
                                                       : add_start(scene, group, place, error);
    }
}

// Adds an item to the scene that the drag works on. A wall or waypoint waits for a move.
static void press_new(Editor *editor, PointerEvent event, Item leg)
{
    g_autoptr(GError) error = NULL;
    Scene *scene = editor_copy_scene(editor);
    Item item = leg.kind == ITEM_LEG
                    ? add_waypoint(scene, leg, &error)
                    : create(editor, scene, editor_tidy_place(editor, event), &error);
    if (error) {
        editor_commit(editor, scene, error);
        return;
    }
    begin_drag(editor, DRAG_EDIT, item, event.at);
    editor->drag.is_new = true;
    editor->drag.offset = (Point){0, 0};
    scene_free(editor->drag.base);
    editor->drag.base = scene;
    editor->selected = (Item){0};
    if (item.kind == ITEM_WALL_END || item.kind == ITEM_WAYPOINT)
        return;
    editor_commit(editor, scene_copy(scene), NULL);
    if (!scene_equal(scene, sl_document_get_scene(editor->document)))
        editor_end_drag(editor);
    else if (item_has_group(item))
        sl_document_choose_group(editor->document, item.index);
}

static bool delete_item(Editor *editor, Item item)
{
    if (!item_can_delete(item))
        return false;
    g_autoptr(GError) error = NULL;
    Scene *scene = editor_copy_scene(editor);
    item_delete(scene, item, &error);
    editor->selected = (Item){0};
    editor_commit(editor, scene, error);
    return true;
}

static void select_item(Editor *editor, Item item)
{
    const Scene *scene = sl_document_get_scene(editor->document);
    bool exists = !editor->drag.is_new;
    editor->selected =
        editor->tool == TOOL_MOVE && exists ? item_found(scene, editor->view, item) : (Item){0};
}

void editor_press(Editor *editor, PointerEvent event)
{
    editor_end_drag(editor);
    editor->pointer = event.at;
    editor_update_hover(editor);
    Item item = editor->hovered;
    if (editor->tool == TOOL_PATH) {
        editor_press_path(editor, event);
    } else if (editor->tool == TOOL_ERASE) {
        if (!delete_item(editor, item))
            editor_begin_pan(editor, event);
    } else if (editor->tool > TOOL_MOVE || item.kind == ITEM_LEG) {
        press_new(editor, event, item);
    } else if (item.kind == ITEM_NONE) {
        editor_begin_pan(editor, event);
    } else {
        select_item(editor, item);
        begin_drag(editor, editor_plays_with(editor, item) ? DRAG_PLAY : DRAG_EDIT, item, event.at);
    }
}

void editor_grab(Editor *editor, Item item, double stamp)
{
    editor_end_drag(editor);
    begin_drag(editor, editor_plays_with(editor, item) ? DRAG_PLAY : DRAG_EDIT, item,
               view_to_screen(editor->view, item.at));
    editor_linger(editor, stamp);
    editor->drag.has_moved = true;
}

void editor_linger(Editor *editor, double stamp)
{
    if (editor->drag.kind == DRAG_PLAY && !editor->drag.has_moved) {
        editor->drag.has_moved = true;
        hold(editor, editor->drag.item.at, stamp);
    }
}

// A ring goes along with the agent at its center.
static void follow_ring(Editor *editor, Item *item)
{
    int count = 0;
    const Ring *rings = painter_rings(editor->painter, &count);
    Point before = item->center;
    double nearest = INFINITY;
    for (const Ring *ring = rings; ring < rings + count; ring++) {
        double distance = point_distance(ring->center, before);
        if (ring->group == item->index && ring->behavior == item->part &&
            g_str_equal(ring->key, item->key) && distance < nearest) {
            item->center = ring->center;
            nearest = distance;
        }
    }
}

static void drag_item(Editor *editor, Point place, PointerEvent event)
{
    Drag *drag = &editor->drag;
    if (drag->item.kind == ITEM_RING)
        follow_ring(editor, &drag->item);
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_copy(drag->base);
    Move move = {editor->view, place, event.modifiers & GDK_CONTROL_MASK,
                 event.modifiers & GDK_SHIFT_MASK};
    item_move(scene, drag->item, move, &error);
    editor_commit(editor, scene, error);
    select_item(editor, drag->item);
}

void editor_drag(Editor *editor, PointerEvent event)
{
    Drag *drag = &editor->drag;
    editor->pointer = event.at;
    if (!drag->has_moved && point_distance(event.at, drag->pressed) < DRAG_THRESHOLD)
        return;
    drag->has_moved = true;
    Point place = point_add(view_to_world(editor->view, event.at), drag->offset);
    if (drag->kind == DRAG_PAN)
        view_pin(editor->view, drag->item.at, event.at);
    else if (drag->kind == DRAG_PLAY)
        hold(editor, place, event.stamp);
    else if (drag->kind == DRAG_EDIT)
        drag_item(editor, place, event);
    else if (drag->kind == DRAG_PATH)
        editor_drag_path(editor, event);
}

// Only a click chooses, so that dragging a target leaves the chaser's sliders in sight.
static void click(Editor *editor, Item item)
{
    if (item.kind == ITEM_NONE) {
        editor->selected = item;
        if (editor->tool == TOOL_PLAY)
            item = pick_here(editor, PICK_AGENTS | PICK_DOTS);
    }
    if (item_has_group(item))
        sl_document_choose_group(editor->document, item.index);
    if (item.kind == ITEM_AGENT || item.kind == ITEM_START)
        g_object_set(editor->player, "chosen-agent", item.part, NULL);
}

void editor_release(Editor *editor)
{
    Drag drag = editor->drag;
    if (drag.kind == DRAG_PATH)
        editor_release_path(editor);
    editor_end_drag(editor);
    bool is_quick_hold = drag.kind == DRAG_PLAY && point_equal(drag.pressed, editor->pointer);
    if (drag.kind != DRAG_NONE && !drag.is_new && (!drag.has_moved || is_quick_hold))
        click(editor, drag.item);
}

bool editor_cancel(Editor *editor)
{
    if (editor->drag.kind == DRAG_EDIT)
        editor_commit(editor, scene_copy(editor->drag.before), NULL);
    bool was_busy = editor->drag.kind != DRAG_NONE || editor->draft->len > 0 ||
                    editor->selected.kind != ITEM_NONE;
    editor_end_drag(editor);
    g_array_set_size(editor->draft, 0);
    editor->selected = (Item){0};
    return was_busy;
}

bool editor_delete(Editor *editor)
{
    if (editor->drag.kind != DRAG_NONE)
        return false;
    if (editor->draft->len == 0)
        return delete_item(editor, editor->selected);
    g_array_set_size(editor->draft, editor->draft->len - 1);
    return true;
}
