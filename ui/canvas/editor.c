// Choosing, dragging, adding and deleting items.
#include "canvas/editor.h"

#include <glib/gi18n.h>

#include "canvas/pick.h"
#include "scene/edit.h"

// Pixels.
static const double DRAG_THRESHOLD = 3;
static const double NEW_RADIUS = 28;
static const double DRAFT_REACH = 8;
static const double FREEHAND_LEG = 36;

static const Box EVERYWHERE = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};

void editor_init(Editor *editor, SlPlayer *player, View *view, const Painter *painter)
{
    *editor =
        (Editor){player, sl_player_get_document(player), view, painter, .pointer = {NAN, NAN}};
    editor->selection = g_array_new(false, false, sizeof(Item));
    editor->draft = g_array_new(false, false, sizeof(Point));
}

static void end_drag(Editor *editor)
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
    end_drag(editor);
    g_array_unref(editor->selection);
    g_array_unref(editor->draft);
}

static const Scene *scene_of(const Editor *editor)
{
    return sl_document_get_scene(editor->document);
}

// Hands an edited copy to the document. Returns whether it was taken.
static bool commit(Editor *editor, Scene *scene, const GError *error)
{
    g_autoptr(Scene) wanted = scene_copy(scene);
    editor->is_editing = true;
    sl_document_edit(editor->document, scene, error);
    editor->is_editing = false;
    return !error && scene_equal(wanted, scene_of(editor));
}

Item editor_pick(const Editor *editor, unsigned pick_flags)
{
    PickContext context = {scene_of(editor), editor->view, editor->painter,
                           sl_player_get_shown(editor->player)};
    return pick(&context, sl_document_get_chosen_group(editor->document), editor->pointer,
                pick_flags);
}

void editor_update_hover(Editor *editor)
{
    static const PickFlags flags[N_TOOLS] = {
        [TOOL_PLAY] = PICK_AGENTS | PICK_TARGETS | PICK_RINGS,
        [TOOL_MOVE] = PICK_STARTS | PICK_LEVEL | PICK_TARGETS | PICK_RINGS,
        [TOOL_ERASE] = PICK_STARTS | PICK_LEVEL,
    };
    bool is_free = editor->drag.kind == DRAG_NONE && !isnan(editor->pointer.x);
    editor->hovered = is_free ? editor_pick(editor, flags[editor->tool]) : (Item){0};
}

void editor_select(Editor *editor, Item item)
{
    g_array_set_size(editor->selection, 0);
    item = item_found(scene_of(editor), editor->view, item);
    if (item.kind != ITEM_NONE)
        g_array_append_val(editor->selection, item);
}

static const char *group_name(const Editor *editor, Item item)
{
    const Scene *scene = scene_of(editor);
    return item_has_group(item) && item.index < scene->n_groups ? scene->groups[item.index].name
                                                                : NULL;
}

// An agent stays in hand while the other hand moves a slider.
void editor_follow_document(Editor *editor, bool is_loaded)
{
    editor->hovered = (Item){0};
    if (editor->is_editing)
        return;
    editor_select(editor, (Item){0});
    const Drag *drag = &editor->drag;
    bool holds_on = drag->item.kind == ITEM_NONE || (drag->item.kind == ITEM_AGENT &&
                                                     drag->group == group_name(editor, drag->item));
    if (is_loaded || !holds_on)
        end_drag(editor);
    if (is_loaded)
        g_array_set_size(editor->draft, 0);
}

bool editor_snaps(const Editor *editor)
{
    if (editor->tool != TOOL_MOVE)
        return editor->tool >= TOOL_CIRCLE && editor->tool <= TOOL_POLYGON &&
               editor->drag.item.kind != ITEM_RIM;
    return editor->drag.item.kind != ITEM_RIM &&
           (item_has_obstacle(editor->drag.item) || selection_has_obstacle(editor->selection));
}

static bool event_snaps(const Editor *editor, PointerEvent event)
{
    return editor_snaps(editor) == !(event.modifiers & GDK_CONTROL_MASK);
}

Point editor_place_of(const Editor *editor, PointerEvent event)
{
    return snap_point(scene_of(editor), editor->view, view_to_world(editor->view, event.at),
                      event_snaps(editor, event));
}

bool editor_finish_draft(Editor *editor, bool loop)
{
    const Point *points = (const Point *)editor->draft->data;
    int count = (int)editor->draft->len;
    if (count >= (editor->tool == TOOL_POLYGON ? 3 : 2)) {
        g_autoptr(GError) error = NULL;
        Scene *scene = scene_copy(scene_of(editor));
        if (editor->tool == TOOL_POLYGON)
            add_polygon(scene, points, count, &error);
        else if (scene_add_path(scene, _("path"), points, count, &error) >= 0)
            scene->paths[scene->n_paths - 1].loop = loop;
        commit(editor, scene, error);
    }
    g_array_set_size(editor->draft, 0);
    if (editor->drag.kind == DRAG_DRAFT)
        end_drag(editor);
    return count > 0;
}

bool editor_is_on_draft(const Editor *editor, int index)
{
    if (index < 0 || index >= (int)editor->draft->len)
        return false;
    Point point = g_array_index(editor->draft, Point, index);
    return point_distance(view_to_screen(editor->view, point), editor->pointer) <= DRAFT_REACH ||
           point_equal(point, editor_place_of(editor, (PointerEvent){editor->pointer}));
}

// A press on the first point closes the draft, and one on the last ends it.
static void press_draft(Editor *editor, PointerEvent event)
{
    int count = (int)editor->draft->len;
    if (count > 2 && editor_is_on_draft(editor, 0)) {
        editor_finish_draft(editor, true);
    } else if (editor_is_on_draft(editor, count - 1)) {
        editor_finish_draft(editor, false);
    } else {
        Point place = editor_place_of(editor, event);
        g_array_append_val(editor->draft, place);
        editor->drag = (Drag){DRAG_DRAFT, .pressed = event.at, .is_new = count == 0};
    }
}

static void drag_draft(Editor *editor, PointerEvent event)
{
    Point place = editor_place_of(editor, event);
    Point last = g_array_index(editor->draft, Point, editor->draft->len - 1);
    if (point_distance(place, last) * editor->view->zoom >= FREEHAND_LEG)
        g_array_append_val(editor->draft, place);
}

// A draft drawn in one stroke ends with the stroke.
static void release_draft(Editor *editor)
{
    int count = (int)editor->draft->len;
    if (!editor->drag.is_new || count < 2)
        return;
    bool closes = count > 2 && editor_is_on_draft(editor, 0);
    Point place = editor_place_of(editor, (PointerEvent){editor->pointer});
    if (!closes && !editor_is_on_draft(editor, count - 1))
        g_array_append_val(editor->draft, place);
    editor_finish_draft(editor, closes);
}

void editor_set_tool(Editor *editor, Tool tool)
{
    end_drag(editor);
    editor_finish_draft(editor, false);
    editor->tool = tool;
    if (tool != TOOL_MOVE)
        editor_select(editor, (Item){0});
}

static void begin_drag(Editor *editor, DragKind kind, Item item, Point pressed)
{
    Point offset = point_sub(item.at, view_to_world(editor->view, pressed));
    editor->drag = (Drag){kind, item, pressed, offset, .group = group_name(editor, item)};
    editor->hovered = (Item){0};
    if (kind == DRAG_EDIT) {
        editor->drag.before = scene_copy(scene_of(editor));
        editor->drag.base = scene_copy(scene_of(editor));
        sl_document_begin_gesture(editor->document);
    }
}

static void begin_ground_drag(Editor *editor, DragKind kind, Point pressed)
{
    begin_drag(editor, kind, (Item){.at = view_to_world(editor->view, pressed)}, pressed);
}

void editor_begin_pan(Editor *editor, PointerEvent event)
{
    end_drag(editor);
    editor->pointer = event.at;
    begin_ground_drag(editor, DRAG_PAN, event.at);
}

bool editor_plays_with(const Editor *editor, Item item)
{
    return item.kind == ITEM_AGENT || (sl_player_is_recording(editor->player) &&
                                       item.kind == ITEM_TARGET && g_str_equal(item.key, "target"));
}

static void hold(Editor *editor, Point place, double stamp)
{
    Item item = editor->drag.item;
    const Group *group = &scene_of(editor)->groups[item.index];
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
    case TOOL_BOX:
        return add_box(scene, place, error);
    default:
        return editor->tool == TOOL_GROUP || group < 0 ? add_group(scene, place, error)
                                                       : add_start(scene, group, place, error);
    }
}

// Adds an item to the scene that the drag works on. One that has no size yet waits for a move.
static void press_new(Editor *editor, PointerEvent event, Item middle)
{
    g_autoptr(GError) error = NULL;
    editor_select(editor, (Item){0});
    Scene *scene = scene_copy(scene_of(editor));
    Item item = middle.kind != ITEM_NONE
                    ? add_between(scene, middle, &error)
                    : create(editor, scene, editor_place_of(editor, event), &error);
    if (error) {
        commit(editor, scene, error);
        return;
    }
    begin_drag(editor, DRAG_EDIT, item, event.at);
    editor->drag.is_new = true;
    editor->drag.offset = (Point){0, 0};
    scene_free(editor->drag.base);
    editor->drag.base = scene;
    if (item.kind != ITEM_RIM && !item_has_group(item))
        return;
    if (!commit(editor, scene_copy(scene), NULL))
        end_drag(editor);
    else if (item_has_group(item))
        sl_document_choose_group(editor->document, item.index);
}

static bool delete_item(Editor *editor, Item item)
{
    if (!item_can_delete(item))
        return false;
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_copy(scene_of(editor));
    if (editor->selection->len > 1)
        selection_delete(editor->selection, scene, &error);
    else
        item_delete(scene, item, &error);
    editor_select(editor, (Item){0});
    commit(editor, scene, error);
    return true;
}

// Only whole things can be selected together.
static void select_wholes(Editor *editor)
{
    if (editor->selection->len == 1)
        editor_select(editor, item_whole(scene_of(editor), editor_selected(editor)));
}

static void toggle_selected(Editor *editor, Item whole)
{
    select_wholes(editor);
    int index = selection_find(editor->selection, whole);
    if (index >= 0)
        g_array_remove_index(editor->selection, index);
    else if (whole.kind != ITEM_NONE)
        g_array_append_val(editor->selection, whole);
}

static bool is_among_several(const Editor *editor, Item item)
{
    return editor->selection->len > 1 &&
           selection_find(editor->selection, item_whole(scene_of(editor), item)) >= 0;
}

void editor_press(Editor *editor, PointerEvent event)
{
    end_drag(editor);
    editor->pointer = event.at;
    editor_update_hover(editor);
    Item item = editor->hovered;
    bool has_shift = event.modifiers & GDK_SHIFT_MASK;
    if (editor->tool == TOOL_PATH || editor->tool == TOOL_POLYGON) {
        press_draft(editor, event);
    } else if (editor->tool == TOOL_ERASE) {
        if (!delete_item(editor, item))
            editor_begin_pan(editor, event);
    } else if (is_among_several(editor, item)) {
        begin_drag(editor, DRAG_EDIT, item, event.at);
    } else if (editor->tool > TOOL_MOVE || (item_is_middle(item) && !has_shift)) {
        press_new(editor, event, item);
    } else if (item.kind == ITEM_NONE) {
        editor_select(editor, item);
        begin_ground_drag(editor, editor->tool == TOOL_MOVE ? DRAG_SELECT : DRAG_PAN, event.at);
    } else {
        if (!has_shift)
            editor_select(editor, editor->tool == TOOL_MOVE ? item : (Item){0});
        begin_drag(editor, editor_plays_with(editor, item) ? DRAG_PLAY : DRAG_EDIT, item, event.at);
    }
    editor->drag.toggles = has_shift && editor->tool == TOOL_MOVE;
}

void editor_grab(Editor *editor, Item item, double stamp)
{
    end_drag(editor);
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

static void find_selection_again(Editor *editor)
{
    for (guint i = 0; i < editor->selection->len; i++) {
        Item *item = &g_array_index(editor->selection, Item, i);
        *item = item_found(scene_of(editor), editor->view, *item);
    }
}

static void drag_item(Editor *editor, Point place, PointerEvent event)
{
    Drag *drag = &editor->drag;
    if (drag->item.kind == ITEM_RING)
        follow_ring(editor, &drag->item);
    if (editor->tool == TOOL_MOVE && !drag->is_new && !is_among_several(editor, drag->item))
        editor_select(editor, drag->item);
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_copy(drag->base);
    ItemMove move = {editor->view, place, event_snaps(editor, event),
                     drag->is_new || (event.modifiers & GDK_SHIFT_MASK)};
    guint selected = editor->selection->len;
    if (selected > 1 ||
        (selected == 1 && (item_is_whole(drag->item) || item_is_middle(drag->item))))
        selection_shift(editor->selection, scene, item_shift(scene, drag->item, move), &error);
    else
        item_move(scene, drag->item, move, &error);
    if (!error && item_is_flat(scene, drag->item)) {
        scene_free(scene);
        scene = scene_copy(drag->before);
    }
    commit(editor, scene, error);
    find_selection_again(editor);
}

static void drag_selection_box(Editor *editor, Point place)
{
    Box box = {editor->drag.item.at, editor->drag.item.at};
    box_include(&box, place, 0);
    editor_select(editor, (Item){0});
    selection_add_within(editor->selection, scene_of(editor), box);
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
    else if (drag->kind == DRAG_DRAFT)
        drag_draft(editor, event);
    else if (drag->kind == DRAG_SELECT)
        drag_selection_box(editor, place);
}

void editor_choose(Editor *editor, Item item)
{
    if (item_has_group(item))
        sl_document_choose_group(editor->document, item.index);
    if (item.kind == ITEM_AGENT || item.kind == ITEM_START)
        g_object_set(editor->player, "chosen-agent", item.part, NULL);
}

// Only a click chooses, so that dragging a target leaves the chaser's sliders in sight.
static void click(Editor *editor, const Drag *drag)
{
    if (drag->toggles)
        toggle_selected(editor, item_whole(scene_of(editor), drag->item));
    else if (drag->item.kind == ITEM_NONE && editor->tool == TOOL_PLAY)
        editor_choose(editor, editor_pick(editor, PICK_AGENTS | PICK_DOTS));
    else
        editor_choose(editor, drag->item);
}

void editor_release(Editor *editor)
{
    Drag drag = editor->drag;
    if (drag.kind == DRAG_DRAFT)
        release_draft(editor);
    end_drag(editor);
    bool is_quick_hold = drag.kind == DRAG_PLAY && point_equal(drag.pressed, editor->pointer);
    if (drag.kind != DRAG_NONE && !drag.is_new && (!drag.has_moved || is_quick_hold))
        click(editor, &drag);
}

bool editor_cancel(Editor *editor)
{
    if (editor->drag.kind == DRAG_EDIT)
        commit(editor, scene_copy(editor->drag.before), NULL);
    bool was_busy =
        editor->drag.kind != DRAG_NONE || editor->draft->len > 0 || editor->selection->len > 0;
    end_drag(editor);
    g_array_set_size(editor->draft, 0);
    editor_select(editor, (Item){0});
    return was_busy;
}

bool editor_delete(Editor *editor)
{
    if (editor->drag.kind != DRAG_NONE)
        return false;
    if (editor->draft->len == 0)
        return delete_item(editor, editor_selected(editor));
    g_array_set_size(editor->draft, editor->draft->len - 1);
    return true;
}

// The copies go a little to the right and down, where they can be seen and taken hold of.
bool editor_duplicate(Editor *editor)
{
    if (editor->drag.kind != DRAG_NONE)
        return false;
    select_wholes(editor);
    if (editor->selection->len == 0)
        return false;
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_copy(scene_of(editor));
    Point shift = point_scale(view_orient(editor->view, (Point){2, 2}), snap_step(editor->view));
    if (selection_duplicate(editor->selection, scene, &error))
        selection_shift(editor->selection, scene, shift, &error);
    // Whoever hears of the edit must not find the copies selected before they exist.
    g_autoptr(GArray) copies = g_array_copy(editor->selection);
    editor_select(editor, (Item){0});
    if (commit(editor, scene, error))
        g_array_append_vals(editor->selection, copies->data, copies->len);
    find_selection_again(editor);
    return true;
}

bool editor_select_all(Editor *editor)
{
    if (editor->drag.kind != DRAG_NONE || editor->tool != TOOL_MOVE)
        return false;
    editor_select(editor, (Item){0});
    selection_add_within(editor->selection, scene_of(editor), EVERYWHERE);
    return true;
}

bool editor_select_next(Editor *editor, int by)
{
    Item last = item_whole(scene_of(editor), editor_selected(editor));
    if (!editor_select_all(editor) || editor->selection->len == 0)
        return false;
    int count = (int)editor->selection->len, index = selection_find(editor->selection, last);
    index = index < 0 && by < 0 ? count - 1 : (index + by + count) % count;
    editor_select(editor, g_array_index(editor->selection, Item, index));
    if (!box_contains(view_bounds(editor->view, 0), editor_selected(editor).at))
        editor->view->center = editor_selected(editor).at;
    return true;
}
