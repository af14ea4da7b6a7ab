// The presets on offer: a plain group, a player on the keys, the library's and the user's own.
#pragma once

#include "panel/picker.h"
#include "scene/file.h"

/// Each item activates `action` with a string for preset_menu_load().
void preset_menu_fill(GtkBox *picker, const char *action);

/// `item` is "plain", "player", an index into the library, or the URI of a file.
bool preset_menu_load(const char *item, NamedPreset *preset, GError **error);
