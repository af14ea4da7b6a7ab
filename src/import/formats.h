// The readers of whole levels. Each takes a file and its contents.
#pragma once

#include "import/reader.h"

void tiled_read(LevelReader *reader, GFile *file, const json_t *json);

/// A NULL name means the first level.
void ldtk_read(LevelReader *reader, GFile *file, const json_t *project, const char *name);
