// What the viewport's picture and its input share.
#pragma once

#include "canvas/back-buffer.h"
#include "canvas/keys.h"
#include "canvas/viewport.h"

struct _SlViewport {
    GtkWidget parent;
    SlPlayer *player;
    Painter *painter;
    Editor editor;
    Keys *keys;
    Overlays overlays;
    char *hint;
    bool is_empty; ///< The scene had no groups when it last changed.

    View view;
    Box framed;  ///< What the view was last fitted to.
    View fitted; ///< While the view equals this, it follows the size of the widget and world.
    Point world_size;
    bool wants_fit; ///< Once there is a frame to fit.
    BackBuffer buffer;

    Point mouse;
    double pressed_stamp;
    bool is_secondary_press;
    GtkWidget *menu; ///< The last context menu.
    guint linger;
    double pinch; ///< The scale of the pinch so far.
    GtkEventController *window_keys;
};

/// Brings the hint, the cursor and the picture up to date with the editor.
void viewport_refresh(GtkWidget *viewport);

void viewport_add_input(SlViewport *self);

/// WASD work wherever the focus is, so that a slider need not be left to play.
void viewport_watch_window(SlViewport *self);
void viewport_leave_window(SlViewport *self);
