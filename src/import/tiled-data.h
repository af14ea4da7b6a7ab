// The cells of a Tiled layer or chunk, in any encoding.
#pragma once

#include "import/reader.h"

/// `count` tile numbers with their flip bits, row by row. NULL after a fault.
guint32 *tiled_read_cells(LevelReader *reader, const json_t *layer, const json_t *data,
                          size_t count);
