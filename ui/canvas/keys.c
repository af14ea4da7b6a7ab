#include "canvas/keys.h"

#include "canvas/clock.h"
#include "canvas/pick.h"

enum { MOST_HELD = 8, LONG_CURSOR_MOVE = 5 };

// Pixels, and pixels per second.
static const double TAP_DISTANCE = 4;
static const double EDIT_SPEED = 200;
static const double SLOWEST_PLAY = 60;

typedef struct {
    guint keycode; // A key may change its keyval between press and release.
    Point direction;
} HeldKey;

struct Keys {
    Editor *editor;
    GtkWidget *widget;
    void (*changed)(GtkWidget *);
    HeldKey held[MOST_HELD];
    int n_held;
    guint tick;         // While the keys drag something.
    PointerEvent event; // Their stand-in for a pointer.
};

Keys *keys_new(Editor *editor, GtkWidget *widget, void (*changed)(GtkWidget *))
{
    Keys *keys = g_new(Keys, 1);
    *keys = (Keys){editor, widget, changed};
    return keys;
}

void keys_free(Keys *keys)
{
    if (keys->tick)
        gtk_widget_remove_tick_callback(keys->widget, keys->tick);
    g_free(keys);
}

Point key_direction(guint keyval)
{
    switch (gdk_keyval_to_lower(keyval)) {
    case GDK_KEY_Left:
    case GDK_KEY_KP_Left:
    case GDK_KEY_a:
        return (Point){-1, 0};
    case GDK_KEY_Right:
    case GDK_KEY_KP_Right:
    case GDK_KEY_d:
        return (Point){1, 0};
    case GDK_KEY_Up:
    case GDK_KEY_KP_Up:
    case GDK_KEY_w:
        return (Point){0, -1};
    case GDK_KEY_Down:
    case GDK_KEY_KP_Down:
    case GDK_KEY_s:
        return (Point){0, 1};
    default:
        return (Point){0, 0};
    }
}

bool scene_uses_keys(const Scene *scene)
{
    for (int g = 0; g < scene->n_groups; g++) {
        const Preset *preset = &scene->groups[g].preset;
        for (int b = 0; b < preset->n_behaviors; b++)
            if (behavior_has_role(&preset->behaviors[b], ROLE_PLAYED) &&
                preset->behaviors[b].enabled)
                return true;
    }
    return false;
}

static Point held_direction(const Keys *keys)
{
    Point sum = {0, 0};
    for (int i = 0; i < keys->n_held; i++)
        sum = point_add(sum, keys->held[i].direction);
    return box_clamp((Box){{-1, -1}, {1, 1}}, sum);
}

// An agent moves at its own top speed, as a player would.
static double drag_speed(const Editor *editor)
{
    const Scene *scene = sl_document_get_scene(editor->document);
    Item item = editor->drag.item;
    if (item.kind != ITEM_AGENT || item.index >= scene->n_groups)
        return EDIT_SPEED;
    double speed = 1;
    g_object_get(editor->player, "achieved-speed", &speed, NULL);
    double top_speed = scene->groups[item.index].preset.body.max_speed;
    return top_speed > 0 ? top_speed * editor->view->zoom * speed : SLOWEST_PLAY;
}

static void move_by(Keys *keys, double pixels)
{
    Point pointer = keys->editor->pointer;
    keys->event.at = point_along(keys->event.at, point_unit(held_direction(keys)), pixels);
    editor_drag(keys->editor, keys->event);
    keys->editor->pointer = pointer;
    keys->changed(keys->widget);
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *frames, gpointer data)
{
    Keys *keys = data;
    double last = keys->event.stamp;
    keys->event.stamp = seconds_now();
    move_by(keys, (keys->event.stamp - last) * drag_speed(keys->editor));
    return G_SOURCE_CONTINUE;
}

static bool begin_drag(Keys *keys)
{
    Editor *editor = keys->editor;
    ShownFrame shown = sl_player_get_shown(editor->player);
    if (!shown.frame || !frame_matches(shown.frame, sl_document_get_scene(editor->document)))
        return false;
    Item item = editor->tool == TOOL_PLAY ? pick_target_of_chosen(&shown) : editor_selected(editor);
    if (editor->tool == TOOL_MOVE && item.kind == ITEM_NONE)
        item = pick_start_of_chosen(&shown);
    if (item.kind == ITEM_NONE || editor->drag.kind != DRAG_NONE)
        return false;
    keys->event = (PointerEvent){view_to_screen(editor->view, item.at), seconds_now()};
    editor_grab(editor, item, keys->event.stamp);
    keys->tick = gtk_widget_add_tick_callback(keys->widget, on_frame, keys, NULL);
    return true;
}

static void send_keys(Keys *keys)
{
    sl_player_set_keys(keys->editor->player, view_orient(keys->editor->view, held_direction(keys)));
}

// The cursor stands in for the pointer. It starts where that is, or else in the middle.
static bool move_cursor(Keys *keys, Point direction, int steps)
{
    Editor *editor = keys->editor;
    const View *view = editor->view;
    if (editor->drag.kind != DRAG_NONE && !editor->has_key_cursor)
        return false;
    Point place = isnan(editor->pointer.x) ? view->center : view_to_world(view, editor->pointer);
    place = point_along(place, view_orient(view, direction), steps * snap_step(view));
    place = tidy_point(view, box_clamp(view_bounds(view, -12), place), true);
    editor->has_key_cursor = true;
    editor_drag(editor, (PointerEvent){view_to_screen(view, place)});
    keys->changed(keys->widget);
    return true;
}

bool keys_confirm(Keys *keys)
{
    Editor *editor = keys->editor;
    if (!editor->has_key_cursor && editor->draft->len > 0)
        return editor_finish_draft(editor, false);
    if (editor->tool <= TOOL_MOVE || !move_cursor(keys, (Point){0, 0}, 0))
        return false;
    bool begins = editor->drag.kind == DRAG_NONE;
    if (begins)
        editor_press(editor, (PointerEvent){editor->pointer});
    if (!begins || editor->tool < TOOL_CIRCLE || editor->tool > TOOL_BOX)
        editor_release(editor);
    return true;
}

bool keys_press(Keys *keys, guint keyval, guint keycode, GdkModifierType modifiers)
{
    Point direction = key_direction(keyval);
    if (point_length(direction) == 0 || keys->n_held == MOST_HELD ||
        (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK | GDK_META_MASK)))
        return false;
    if (keys->editor->tool > TOOL_MOVE)
        return move_cursor(keys, direction, modifiers & GDK_SHIFT_MASK ? LONG_CURSOR_MOVE : 1);
    for (int i = 0; i < keys->n_held; i++)
        if (keys->held[i].keycode == keycode)
            return true;

    Editor *editor = keys->editor;
    bool steers = editor->tool == TOOL_PLAY && !(modifiers & GDK_SHIFT_MASK) &&
                  scene_uses_keys(sl_document_get_scene(editor->document));
    bool begins = keys->n_held == 0 && !steers;
    if (begins && !begin_drag(keys))
        return false;
    keys->held[keys->n_held++] = (HeldKey){keycode, direction};
    if (begins)
        move_by(keys,
                editor_snaps(editor) ? snap_step(editor->view) * editor->view->zoom : TAP_DISTANCE);
    if (!keys->tick)
        send_keys(keys);
    return true;
}

void keys_release_all(Keys *keys)
{
    keys->n_held = 0;
    send_keys(keys);
    if (keys->tick) {
        gtk_widget_remove_tick_callback(keys->widget, keys->tick);
        keys->tick = 0;
        editor_release(keys->editor);
        keys->changed(keys->widget);
    }
}

void keys_stop_dragging(Keys *keys)
{
    if (keys->tick)
        keys_release_all(keys);
}

void keys_release(Keys *keys, guint keycode)
{
    for (int i = 0; i < keys->n_held; i++) {
        if (keys->held[i].keycode != keycode)
            continue;
        keys->held[i] = keys->held[--keys->n_held];
        if (keys->n_held == 0)
            keys_release_all(keys);
        else if (!keys->tick)
            send_keys(keys);
        return;
    }
}
