// Tables for people.
#pragma once

#include <glib.h>

/// A list of lines, each a list of cells.
GPtrArray *table_new(void);

/// Adds a line. Its cells end with NULL.
void table_add(GPtrArray *table, const char *first, ...) G_GNUC_NULL_TERMINATED;
void table_add_cells(GPtrArray *table, char **cells);

/// Writes the lines, with their columns lined up.
void table_append(GString *out, const GPtrArray *table);
