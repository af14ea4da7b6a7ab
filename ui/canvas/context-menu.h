// The menu of what can be done at the pointer's place.
#pragma once

#include "canvas/editor.h"

/// Selects what is there, and returns a menu of the canvas's actions.
GMenuModel *context_menu_new(Editor *editor);
