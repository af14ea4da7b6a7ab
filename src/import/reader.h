// What the readers of all formats share. After a fault, each call does nothing and gives a default,
// so a reader need only stop its loops. The first fault is the one that is told.
#pragma once

#include <jansson.h>

#include "import/level.h"

typedef struct {
    Level *level;
    GError *error;
    size_t bytes;         ///< Used so far, of MAX_LEVEL_BYTES,
    gint64 cells, points; ///< MAX_LEVEL_CELLS and MAX_LEVEL_POINTS.
} LevelReader;

/// Returns false.
bool reader_fail(LevelReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

/// Says where a fault lies, if there is one: NOUN "name": ...
void reader_blame(LevelReader *reader, const char *noun, const char *name);

/// Reads a JSON file, or one of Tiled's XML files as the JSON that Tiled would have written.
json_t *reader_load(LevelReader *reader, GFile *file);

/// The file that another one refers to.
GFile *file_beside(GFile *file, const char *path);

/// A number within MAX_COORDINATE, also from the text of an XML attribute. NAN makes it required.
double member_number(LevelReader *reader, const json_t *object, const char *key, double otherwise);
int member_count(LevelReader *reader, const json_t *object, const char *key, int least);

/// A whole number of 32 bits.
guint32 value_id(LevelReader *reader, const json_t *value);
const char *member_name(const json_t *object, const char *key, const char *otherwise);

/// Counts a grid toward the limit.
bool reader_count_cells(LevelReader *reader, int width, int height);

/// The part of a layer with this value, made if need be. NULL after a fault.
LevelPart *reader_part(LevelReader *reader, const char *layer, const char *value);

/// Joins a box to the last one where it continues its row.
void reader_add_box(LevelReader *reader, LevelPart *part, Box box);

/// Takes the obstacle's outline.
void reader_add_obstacle(LevelReader *reader, LevelPart *part, Obstacle obstacle);
bool reader_count_points(LevelReader *reader, gint64 count);

/// To a thousandth of a pixel, so that edges which should meet do.
Point point_snapped(Point point);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)
