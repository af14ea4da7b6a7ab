// The arrow and WASD keys. They steer the `keys` behavior or, in a scene without one, move the
// chosen agent's target; while editing, they move the selection, or a cursor for placing things.
#pragma once

#include "canvas/editor.h"

typedef struct Keys Keys;

/// `changed` is called with the widget when a key has moved something.
Keys *keys_new(Editor *editor, GtkWidget *widget, void (*changed)(GtkWidget *));
void keys_free(Keys *keys);

/// Returns whether the key is one of these and has something to move.
bool keys_press(Keys *keys, guint keyval, guint keycode, GdkModifierType modifiers);
void keys_release(Keys *keys, guint keycode);

/// Enter: a click at the cursor, or the start or end of a drag there. Returns whether it did any.
bool keys_confirm(Keys *keys);

/// Ends a drag by the keys, but not steering.
void keys_stop_dragging(Keys *keys);

/// For when releases may go unseen.
void keys_release_all(Keys *keys);

/// The way that a key points on the screen; zero for any other key.
Point key_direction(guint keyval);

bool scene_uses_keys(const Scene *scene);
