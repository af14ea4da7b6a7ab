// Tiled's XML files as the JSON that it would have written, but with every attribute as text.
#pragma once

#include <glib.h>
#include <jansson.h>

/// Takes a map, a tile set or a template.
json_t *tiled_xml_parse(const char *text, size_t length, GError **error);
