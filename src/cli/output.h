// Writing to standard output, where a full disk is an error like any other.
#pragma once

#include <glib.h>
#include <stdbool.h>

/// Writes the text, and empties it.
bool output_drain(GString *text, GError **error);

/// The same once the text is long, so that any amount of output takes constant memory.
bool output_drain_if_full(GString *text, GError **error);

/// Reports on whatever else was printed. main() calls it after a command.
bool output_flush(GError **error);
