// Reading a level from a file of Tiled (.tmx, .tmj) or LDtk (.ldtk).
#pragma once

#include "import/level.h"

/// Goes by the end of its name.
bool file_is_level(GFile *file);

/// `name` chooses among a project's levels; NULL is the first. What is usually solid is chosen.
Level *level_load(GFile *file, const char *name, GError **error);
