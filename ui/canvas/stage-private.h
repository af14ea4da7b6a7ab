// What the stage's picture and its input share.
#pragma once

#include "canvas/easel.h"
#include "canvas/keys.h"
#include "canvas/stage.h"

struct _SlStage {
    GtkWidget parent;
    SlPlayer *player;
    Painter *painter;
    Editor editor;
    Keys *keys;
    Overlays overlays;
    char *hint;

    View view;
    Box framed;  ///< What the view was last fitted to.
    View fitted; ///< While the view equals this, it follows the size of the widget and world.
    Point world_size;
    Easel easel;

    double pressed_stamp;
    guint linger;
    double pinch; ///< The scale of the pinch so far.
    GtkEventController *window_keys;
};

/// Brings the hint, the cursor and the picture up to date with the editor.
void stage_refresh(GtkWidget *stage);

void stage_add_input(SlStage *self);

/// WASD work wherever the focus is, so that a slider need not be left to play.
void stage_watch_window(SlStage *self);
void stage_leave_window(SlStage *self);
