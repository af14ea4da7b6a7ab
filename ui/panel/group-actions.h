// The commands on groups.
#pragma once

#include <gtk/gtk.h>

#include "document/document.h"

/// Adds to the window: add-group and use-preset (an item for preset_menu_load()),
/// add-behavior (a type), rename-group, duplicate-group and delete-group.
void group_actions_add(GtkApplicationWindow *window, SlDocument *document);
