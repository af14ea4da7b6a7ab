// The scenes and presets that are built into the programs.
#pragma once

#include "scene/file.h"

/// Scene 0 is shown at start. Each has a title and a description.
int library_count_scenes(void);
Scene *library_scene(int index);

/// The title of the gallery's section whose first scene this is, or NULL.
const char *library_section_begun_by(int index);

typedef struct {
    const char *title;
    const char *description;
    bool is_stand_in; ///< Stands in for a player.
    NamedPreset preset;
} LibraryPreset;

int library_count_presets(void);
LibraryPreset library_preset(int index);
