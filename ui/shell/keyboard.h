// Decides whether a key goes to a text field, a command, the focused control or the canvas.
#pragma once

#include "workbench/workbench.h"

void keyboard_attach(const Workbench *workbench);

/// Moves the focus from the canvas to the side panel's first slider, or from anywhere else back.
void keyboard_switch_focus(const Workbench *workbench);

/// Applies a value that was typed but not yet entered, so that a command sees it.
void typing_apply(GtkWindow *window);

/// Takes the focus out of any text, which also applies it.
void typing_finish(GtkWindow *window);
