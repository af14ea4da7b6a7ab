// What presses and drags do with each tool. Points are on the screen.
#pragma once

#include "canvas/player.h"
#include "canvas/selection.h"

typedef enum {
    TOOL_PLAY,
    TOOL_MOVE,
    TOOL_GROUP,
    TOOL_AGENT,
    TOOL_CIRCLE,
    TOOL_WALL,
    TOOL_BOX,
    TOOL_POLYGON,
    TOOL_PATH,
    TOOL_ERASE,
    N_TOOLS,
} Tool;

typedef enum { DRAG_NONE, DRAG_PAN, DRAG_PLAY, DRAG_EDIT, DRAG_DRAFT, DRAG_SELECT } DragKind;

typedef struct {
    DragKind kind;
    Item item;
    Point pressed;
    Point offset;      ///< From the pointer to what it holds, in the world.
    bool has_moved;    ///< Until then, it may be a click.
    bool is_new;       ///< The press made the item, or began the draft.
    bool toggles;      ///< A click adds the item to the selection, or takes it out.
    const char *group; ///< The name of the item's group.
    Scene *before;     ///< To go back to.
    Scene *base;       ///< Each move edits a copy of this.
} Drag;

typedef struct {
    SlPlayer *player;
    SlDocument *document;
    View *view;
    const Painter *painter;
    Tool tool;
    Point pointer;       ///< NAN when it is outside.
    bool has_key_cursor; ///< The keys have put the pointer there, and not the mouse.
    Item hovered;
    GArray *selection;
    Drag drag;
    GArray *draft;   ///< Point: the path or polygon being drawn, in the world.
    bool is_editing; ///< The document's change is this editor's own.
} Editor;

/// One report from a pointer.
typedef struct {
    Point at;
    double stamp; ///< Seconds.
    GdkModifierType modifiers;
} PointerEvent;

void editor_init(Editor *editor, SlPlayer *player, View *view, const Painter *painter);
void editor_clear(Editor *editor);

/// Finishes the draft, if it has points enough.
void editor_set_tool(Editor *editor, Tool tool);

void editor_press(Editor *editor, PointerEvent event);
void editor_begin_pan(Editor *editor, PointerEvent event);

/// Begins to drag an item from where it is, as the arrow keys do.
void editor_grab(Editor *editor, Item item, double stamp);

/// A press on an agent that lasts is a hold, even if the pointer does not move.
void editor_linger(Editor *editor, double stamp);

void editor_drag(Editor *editor, PointerEvent event);
void editor_release(Editor *editor);

/// Makes an item's group the chosen one, and its agent if it has one.
void editor_choose(Editor *editor, Item item);

/// Selects one item, or none.
void editor_select(Editor *editor, Item item);

/// What is under the pointer.
Item editor_pick(const Editor *editor, unsigned pick_flags);

/// Finds what is under the pointer again.
void editor_update_hover(Editor *editor);

/// Forgets what no longer holds after a change to the document.
void editor_follow_document(Editor *editor, bool is_loaded);

/// Where a press at a screen point would put something with the present tool, in the world.
Point editor_place_of(const Editor *editor, PointerEvent event);

/// Whether what is being drawn or dragged snaps without Ctrl: obstacles do.
bool editor_snaps(const Editor *editor);

// Each of these returns whether there was anything to do.

/// Takes back the drag, or else drops the draft, or else the selection.
bool editor_cancel(Editor *editor);

/// Deletes the last point of the draft, or else the selection.
bool editor_delete(Editor *editor);
bool editor_duplicate(Editor *editor);
bool editor_select_all(Editor *editor);

/// Selects the next start, obstacle or path, or with -1 the one before.
bool editor_select_next(Editor *editor, int by);
bool editor_finish_draft(Editor *editor, bool loop);

/// Whether the pointer is on a point of the draft.
bool editor_is_on_draft(const Editor *editor, int index);

/// Whether dragging an item is play, which leaves the scene as it is.
bool editor_plays_with(const Editor *editor, Item item);

/// The selection's first item, or none.
static inline Item editor_selected(const Editor *editor)
{
    return editor->selection->len ? g_array_index(editor->selection, Item, 0) : (Item){0};
}
