// LDtk's projects: IntGrid layers, and tiles that were placed by hand.
#include <glib/gi18n.h>
#include <math.h>

#include "import/formats.h"
#include "scene/text.h"

typedef struct {
    const char *name;
    double size;
    Point offset;
} GridLayer;

static void add_cell(LevelReader *reader, LevelPart *part, const GridLayer *grid, Point corner)
{
    corner = point_add(corner, grid->offset);
    reader_add_box(reader, part, (Box){corner, {corner.x + grid->size, corner.y + grid->size}});
}

static const json_t *find_by(const json_t *list, const char *key, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_object_get(json_array_get(list, i), key), value))
            return json_array_get(list, i);
    return NULL;
}

static LevelPart *value_part(LevelReader *reader, const GridLayer *grid, const json_t *definition,
                             const json_t *value)
{
    NumberText number = number_text(json_number_value(value));
    const json_t *named = find_by(json_object_get(definition, "intGridValues"), "value", value);
    LevelPart *part =
        reader_part(reader, grid->name, member_name(named, "identifier", number.text));
    if (part) {
        part->number = (int)MIN(value_id(reader, value), G_MAXINT);
        part->is_usual |= name_is_solid(part->value);
    }
    return part;
}

static void read_int_grid(LevelReader *reader, const json_t *layer, const GridLayer *grid,
                          const json_t *definition)
{
    int width = member_count(reader, layer, "__cWid", 0),
        height = member_count(reader, layer, "__cHei", 0);
    const json_t *cells = json_object_get(layer, "intGridCsv");
    if (!cells)
        reader_fail(reader, _("It has no \"intGridCsv\". Save the project with a newer LDtk."));
    if (reader_count_cells(reader, width, height) &&
        json_array_size(cells) != (size_t)width * height)
        reader_fail(reader, _("It has %d values for its %d cells."), (int)json_array_size(cells),
                    width * height);
    g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
    for (int i = 0; !reader->error && i < width * height; i++) {
        gpointer value = GUINT_TO_POINTER(value_id(reader, json_array_get(cells, i)));
        if (!value)
            continue;
        if (!g_hash_table_contains(parts, value))
            g_hash_table_insert(parts, value,
                                value_part(reader, grid, definition, json_array_get(cells, i)));
        int row = i / width;
        add_cell(reader, g_hash_table_lookup(parts, value), grid,
                 (Point){i % width * grid->size, row * grid->size});
    }
}

static void read_tiles(LevelReader *reader, const json_t *tiles, const GridLayer *grid)
{
    LevelPart *part = json_array_size(tiles) ? reader_part(reader, grid->name, "tiles") : NULL;
    for (size_t i = 0; !reader->error && i < json_array_size(tiles); i++) {
        const json_t *at = json_object_get(json_array_get(tiles, i), "px");
        add_cell(reader, part, grid,
                 (Point){json_number_value(json_array_get(at, 0)),
                         json_number_value(json_array_get(at, 1))});
    }
}

static void read_layer(LevelReader *reader, const json_t *project, const json_t *layer)
{
    const json_t *definitions = json_object_get(json_object_get(project, "defs"), "layers");
    GridLayer grid = {member_name(layer, "__identifier", "unnamed"),
                      member_count(reader, layer, "__gridSize", 1),
                      {member_number(reader, layer, "__pxTotalOffsetX", 0),
                       member_number(reader, layer, "__pxTotalOffsetY", 0)}};
    if (g_str_equal(member_name(layer, "__type", ""), "IntGrid"))
        read_int_grid(reader, layer, &grid,
                      find_by(definitions, "uid", json_object_get(layer, "layerDefUid")));
    else
        read_tiles(reader, json_object_get(layer, "gridTiles"), &grid);
    reader_blame(reader, _("Layer"), grid.name);
}

// Where there are several worlds, a level is WORLD/LEVEL.
static void list_levels(Level *level, const json_t *world, bool names_world, GPtrArray *levels)
{
    const json_t *list = json_object_get(world, "levels");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = member_name(json_array_get(list, i), "identifier", "unnamed");
        g_ptr_array_add(level->names,
                        names_world
                            ? g_strjoin("/", member_name(world, "identifier", ""), name, NULL)
                            : g_strdup(name));
        g_ptr_array_add(levels, json_array_get(list, i));
    }
}

static const json_t *find_level(LevelReader *reader, const json_t *project, const char *name)
{
    Level *level = reader->level;
    g_autoptr(GPtrArray) levels = g_ptr_array_new();
    const json_t *worlds = json_object_get(project, "worlds");
    list_levels(level, project, false, levels);
    for (size_t i = 0; i < json_array_size(worlds); i++)
        list_levels(level, json_array_get(worlds, i), json_array_size(worlds) > 1, levels);
    for (level->index = 0; level->index < levels->len; level->index++) {
        const json_t *found = levels->pdata[level->index];
        if (!name || g_ascii_strcasecmp(name, level->names->pdata[level->index]) == 0 ||
            g_ascii_strcasecmp(name, member_name(found, "identifier", "")) == 0)
            return found;
    }
    g_ptr_array_add(level->names, NULL);
    if (levels->len == 0)
        reader_fail(reader, _("The project has no levels."));
    else
        input_fail_unknown(&reader->error, _("level"), name, (const char **)level->names->pdata);
    return NULL;
}

void ldtk_read(LevelReader *reader, GFile *file, const json_t *project, const char *name)
{
    const json_t *level = find_level(reader, project, name);
    if (!level)
        return;
    reader->level->bounds = (Box){
        {0, 0}, {member_count(reader, level, "pxWid", 1), member_count(reader, level, "pxHei", 1)}};
    const json_t *layers = json_object_get(level, "layerInstances");
    const char *source = member_name(level, "externalRelPath", NULL);
    g_autoptr(json_t) outside = NULL;
    if (!reader->error && source && !json_is_array(layers)) {
        g_autoptr(GFile) own_file = file_beside(file, source);
        outside = reader_load(reader, own_file);
        layers = json_object_get(outside, "layerInstances");
        reader_blame(reader, _("Level file"), source);
    }
    if (!json_is_array(layers) || json_array_size(layers) > MAX_LEVEL_PARTS)
        reader_fail(reader, _("The level has no list of at most %d layers."), MAX_LEVEL_PARTS);
    for (size_t i = 0; i < json_array_size(layers) && !reader->error; i++)
        read_layer(reader, project, json_array_get(layers, i));
}
