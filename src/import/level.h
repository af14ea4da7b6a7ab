// A level from a level editor, in pixels, before anything of it is chosen to be solid.
#pragma once

#include "scene/scene.h"

enum {
    MAX_LEVEL_BYTES = 64 << 20, ///< Over all of its files.
    MAX_LEVEL_CELLS = 16 << 20, ///< Over all layers, once unpacked.
    MAX_LEVEL_POINTS = 4000000, ///< Over all layers' shapes. A row of like tiles counts as one.
    MAX_LEVEL_PARTS = 1000,
};

/// What can be solid by itself: an IntGrid value, a class of objects, or those tiles of a layer
/// that have collision shapes, or that have none.
typedef struct {
    char *layer; ///< After the names of its groups, as in "Ground/Walls".
    char *value;
    int number;    ///< Of an IntGrid value; otherwise 0.
    bool is_usual; ///< Solid unless the user says otherwise.
    bool is_solid;
    GArray *boxes;     ///< Box, to be merged.
    GArray *obstacles; ///< Obstacle: every other shape.
} LevelPart;

typedef struct {
    GPtrArray *files; ///< GFile: the level's own, then those that it refers to.
    GPtrArray *names; ///< Of all levels in the file; empty for a Tiled map.
    guint index;      ///< Of this one among them.
    Box bounds;
    GPtrArray *parts; ///< LevelPart, layer by layer.
    GArray *paths;    ///< Path
} Level;

Level *level_new(void);
void level_free(Level *level);

/// Adds a part with nothing in it.
LevelPart *level_add_part(Level *level, const char *layer, const char *value);

/// Whether a name says wall, collision, solid or obstacle, and not that it only looks like one.
bool name_is_solid(const char *name);

/// Makes solid what the choices name, each as LAYER or LAYER=VALUE,...; with none, what is usual.
bool level_choose(Level *level, char *const *choices, GError **error);

/// The choices that give what is solid now; NULL if that is the usual.
GStrv level_choices(const Level *level);

bool level_has_solid(const Level *level);

/// A line for each layer, with its values.
char *level_list_layers(const Level *level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Level, level_free)
