// The commands on groups, and on their states and variants.
#pragma once

#include <gtk/gtk.h>

#include "document/document.h"

/// Among them are add-group and use-preset, which take an item for preset_menu_load(), and
/// add-behavior, which takes a type.
void group_actions_add(GtkApplicationWindow *window, SlDocument *document);
