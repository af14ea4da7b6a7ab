// The preset files that the user exported or loaded last, which the menus of presets offer.
#pragma once

#include "scene/file.h"

void own_presets_remember(GFile *file);

/// Those that still exist, latest first, as an array of GFile.
GPtrArray *own_presets_list(void);
