// Tiled's maps, with their tile sets and templates.
#include <glib/gi18n.h>
#include <math.h>

#include "import/formats.h"
#include "import/shape.h"
#include "import/tiled-data.h"
#include "scene/text.h"

#define FLIPPED_ACROSS 0x80000000U
#define FLIPPED_DOWN 0x40000000U
#define FLIPPED_DIAGONALLY 0x20000000U
#define TILE_BITS 0x0FFFFFFFU

enum { MOST_TILE_SETS = 1000 };

typedef struct {
    Point size;
    GArray *shapes; ///< Shape, from the top left of its picture.
} Tile;

typedef struct {
    Point tile_size, offset;
    Point anchor;      ///< The part of a tile object that its position names.
    bool fits_grid;    ///< Its tiles are drawn at the map's size of a cell,
    bool keeps_aspect; ///< or as large as fits in that.
    GHashTable *tiles; ///< Those that say more than the set does, by their number in it.
} TileSet;

typedef struct {
    guint32 first;
    const TileSet *set;
} TileRange;

typedef struct {
    json_t *object;
    TileRange range;
} Template;

typedef struct {
    LevelReader *reader;
    GFile *file;
    Point cell;
    GArray *ranges;
    GPtrArray *sets;
    GHashTable *outside_sets, *templates; ///< By GFile.
    Box filled;                           ///< Around the cells that have tiles.
} TiledMap;

static void tile_free(gpointer data)
{
    g_array_unref(((Tile *)data)->shapes);
    g_free(data);
}

static void tile_set_free(gpointer data)
{
    g_hash_table_unref(((TileSet *)data)->tiles);
    g_free(data);
}

static void template_free(gpointer data)
{
    json_decref(((Template *)data)->object);
    g_free(data);
}

static Point read_pair(LevelReader *reader, const json_t *object, const char *x, const char *y,
                       Point otherwise)
{
    return (Point){member_number(reader, object, x, otherwise.x),
                   member_number(reader, object, y, otherwise.y)};
}

static void read_tile(LevelReader *reader, const json_t *json, TileSet *set)
{
    // A tile has its set's size, unless it has a picture, or a part of one, of its own.
    Point size = read_pair(reader, json, "imagewidth", "imageheight", set->tile_size);
    size = read_pair(reader, json_object_get(json, "picture"), "width", "height", size);
    Tile *tile = g_new(Tile, 1);
    *tile = (Tile){read_pair(reader, json, "width", "height", size),
                   g_array_new(FALSE, FALSE, sizeof(Shape))};
    g_array_set_clear_func(tile->shapes, (GDestroyNotify)shape_clear);
    if (!(tile->size.x > 0 && tile->size.y > 0))
        tile->size = set->tile_size;
    const json_t *objects = json_object_get(json_object_get(json, "objectgroup"), "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        Shape shape = shape_read(reader, json_array_get(objects, i));
        if (shape.points)
            g_array_append_val(tile->shapes, shape);
    }
    g_hash_table_insert(set->tiles, GUINT_TO_POINTER(value_id(reader, json_object_get(json, "id"))),
                        tile);
}

static Point anchor_of(const char *alignment)
{
    if (g_str_equal(alignment, "unspecified"))
        return (Point){0, 1};
    return (Point){strstr(alignment, "left")    ? 0
                   : strstr(alignment, "right") ? 1
                                                : 0.5,
                   strstr(alignment, "top")      ? 0
                   : strstr(alignment, "bottom") ? 1
                                                 : 0.5};
}

static TileSet *read_tile_set(TiledMap *map, const json_t *json)
{
    LevelReader *reader = map->reader;
    Point size = read_pair(reader, json, "tilewidth", "tileheight", map->cell);
    TileSet *set = g_new(TileSet, 1);
    *set = (TileSet){
        size.x > 0 && size.y > 0 ? size : map->cell,
        read_pair(reader, json_object_get(json, "tileoffset"), "x", "y", (Point){0, 0}),
        anchor_of(member_name(json, "objectalignment", "unspecified")),
        g_str_equal(member_name(json, "tilerendersize", ""), "grid"),
        g_str_equal(member_name(json, "fillmode", ""), "preserve-aspect-fit"),
        g_hash_table_new_full(NULL, NULL, NULL, tile_free),
    };
    g_ptr_array_add(map->sets, set);
    const json_t *tiles = json_object_get(json, "tiles");
    for (size_t i = 0; i < json_array_size(tiles) && !reader->error; i++)
        read_tile(reader, json_array_get(tiles, i), set);
    return set;
}

static TileRange read_range(TiledMap *map, GFile *beside, const json_t *json)
{
    TileRange range = {value_id(map->reader, json_object_get(json, "firstgid"))};
    const char *source = member_name(json, "source", NULL);
    // Tiled's built-in sets, such as that for automapping, start with a colon.
    if (!source || source[0] == ':' || g_str_has_prefix(source, "qrc:"))
        return (TileRange){range.first, read_tile_set(map, json)};
    g_autoptr(GFile) file = file_beside(beside, source);
    range.set = g_hash_table_lookup(map->outside_sets, file);
    if (!range.set) {
        g_autoptr(json_t) outside = reader_load(map->reader, file);
        range.set = read_tile_set(map, outside);
        g_hash_table_insert(map->outside_sets, g_object_ref(file), (gpointer)range.set);
        reader_blame(map->reader, _("Tile set"), source);
    }
    return range;
}

static int by_first(gconstpointer a, gconstpointer b)
{
    guint32 first = ((const TileRange *)a)->first, second = ((const TileRange *)b)->first;
    return (first > second) - (first < second);
}

// Its set is NULL for a number that no set has.
static TileRange find_range(const TiledMap *map, guint32 gid)
{
    const TileRange *ranges = (const TileRange *)(void *)map->ranges->data;
    guint low = 0, high = map->ranges->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (ranges[middle].first <= (gid & TILE_BITS))
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? ranges[low - 1] : (TileRange){0};
}

// NULL for a tile without collision shapes.
static const Tile *find_shaped_tile(TileRange range, guint32 gid)
{
    gpointer id = GUINT_TO_POINTER((gid & TILE_BITS) - range.first);
    const Tile *tile = range.set ? g_hash_table_lookup(range.set->tiles, id) : NULL;
    return tile && tile->shapes->len > 0 ? tile : NULL;
}

// Adds a tile's shapes, flipped, so that its picture fills the unit square of `frame`.
static void add_shapes(LevelReader *reader, LevelPart *part, const Tile *tile, guint32 gid,
                       Transform frame)
{
    Transform unit = transform_scale(1 / tile->size.x, 1 / tile->size.y);
    if (gid & FLIPPED_DIAGONALLY)
        unit = transform_then(unit, (Transform){{0, 1}, {1, 0}});
    if (gid & FLIPPED_ACROSS)
        unit = transform_then(unit, (Transform){{-1, 0}, {0, 1}, {1, 0}});
    if (gid & FLIPPED_DOWN)
        unit = transform_then(unit, (Transform){{1, 0}, {0, -1}, {0, 1}});
    for (guint i = 0; i < tile->shapes->len && !reader->error; i++)
        shape_add(reader, part, &g_array_index(tile->shapes, Shape, i),
                  transform_then(unit, frame));
    // Shapes that merge into one box still take time.
    reader_count_cells(reader, (int)tile->shapes->len - 1, 1);
}

// A tile's picture stands on the bottom left corner of its cell.
static Transform cell_frame(const TiledMap *map, const TileSet *set, const Tile *tile, guint32 gid,
                            Box cell)
{
    Point size = set->fits_grid ? map->cell : tile->size, corner = {cell.min.x, cell.max.y};
    if (set->fits_grid && set->keeps_aspect) {
        size = point_scale(tile->size, fmin(size.x / tile->size.x, size.y / tile->size.y));
        corner = point_add(box_center(cell), (Point){-size.x / 2, size.y / 2});
    }
    corner = point_add(corner, (Point){set->offset.x * size.x / tile->size.x,
                                       set->offset.y * size.y / tile->size.y});
    if (gid & FLIPPED_DIAGONALLY)
        size = (Point){size.y, size.x};
    return (Transform){{size.x, 0}, {0, size.y}, {corner.x, corner.y - size.y}};
}

static LevelPart *shapes_part(LevelReader *reader, const char *layer)
{
    LevelPart *part = reader_part(reader, layer, "shapes");
    if (part)
        part->is_usual = true;
    return part;
}

static void read_chunk(TiledMap *map, const json_t *layer, const json_t *chunk, const char *name,
                       Point offset)
{
    LevelReader *reader = map->reader;
    int width = member_count(reader, chunk, "width", 0),
        height = member_count(reader, chunk, "height", 0);
    Point first = read_pair(reader, chunk, "x", "y", (Point){0, 0});
    if (!reader_count_cells(reader, width, height))
        return;
    g_autofree guint32 *cells =
        tiled_read_cells(reader, layer, json_object_get(chunk, "data"), (size_t)width * height);
    LevelPart *plain = NULL, *shaped = NULL;
    for (int i = 0; i < width * height && !reader->error; i++) {
        if (!(cells[i] & TILE_BITS))
            continue;
        int row = i / width;
        Point corner = {(first.x + i % width) * map->cell.x, (first.y + row) * map->cell.y};
        Box cell = {point_add(corner, offset), point_add(point_add(corner, map->cell), offset)};
        map->filled = box_union(map->filled, cell);
        TileRange range = find_range(map, cells[i]);
        const Tile *tile = find_shaped_tile(range, cells[i]);
        if (tile) {
            shaped = shaped ? shaped : shapes_part(reader, name);
            add_shapes(reader, shaped, tile, cells[i],
                       cell_frame(map, range.set, tile, cells[i], cell));
        } else {
            plain = plain ? plain : reader_part(reader, name, "tiles");
            reader_add_box(reader, plain, cell);
        }
    }
}

static const Template *load_template(TiledMap *map, const char *source)
{
    g_autoptr(GFile) file = file_beside(map->file, source);
    Template *template = g_hash_table_lookup(map->templates, file);
    if (template)
        return template;
    g_autoptr(json_t) json = reader_load(map->reader, file);
    template = g_new0(Template, 1);
    template->object = json_incref(json_object_get(json, "object"));
    if (json_object_get(json, "tileset"))
        template->range = read_range(map, file, json_object_get(json, "tileset"));
    if (!json_is_object(template->object))
        reader_fail(map->reader, _("It holds no object."));
    reader_blame(map->reader, _("Template"), source);
    g_hash_table_insert(map->templates, g_object_ref(file), template);
    return template;
}

static void add_path(LevelReader *reader, const char *name, const Shape *shape, Point offset)
{
    const Point *points = shape->points->points;
    int count = shape->points->count;
    bool loop = count > 3 && point_equal(points[0], points[count - 1]);
    Path path = {g_intern_string(name), point_list_new(count - loop), loop};
    for (int i = 0; i < path.points->count; i++)
        path.points->points[i] = point_snapped(point_add(points[i], offset));
    g_array_append_val(reader->level->paths, path);
    if (reader->level->paths->len > MAX_PATHS)
        reader_fail(reader, _("There are more than %d named polylines, the limit on paths."),
                    MAX_PATHS);
}

static LevelPart *class_part(LevelReader *reader, const char *layer, const json_t *object)
{
    return reader_part(reader, layer,
                       member_name(object, "type", member_name(object, "class", "objects")));
}

static void read_tile_object(TiledMap *map, const json_t *object, TileRange range, guint32 gid,
                             const char *layer, Point offset)
{
    LevelReader *reader = map->reader;
    const TileSet *set = range.set ? range.set : &(TileSet){map->cell, .anchor = {0, 1}};
    const Tile *tile = find_shaped_tile(range, gid);
    Point own = tile ? tile->size : set->tile_size;
    Point size = read_pair(reader, object, "width", "height", own);
    size = size.x > 0 && size.y > 0 ? size : own;
    Point corner = {set->offset.x / own.x - set->anchor.x, set->offset.y / own.y - set->anchor.y};
    Transform frame =
        transform_then(transform_then(transform_shift(corner), transform_scale(size.x, size.y)),
                       transform_then(object_transform(reader, object), transform_shift(offset)));
    if (tile) {
        add_shapes(reader, shapes_part(reader, layer), tile, gid, frame);
        return;
    }
    g_auto(Shape) square = shape_rectangle((Point){1, 1});
    shape_add(reader, class_part(reader, layer, object), &square, frame);
}

static void read_object(TiledMap *map, json_t *object, const char *layer, Point offset)
{
    LevelReader *reader = map->reader;
    const char *source = member_name(object, "template", NULL);
    const Template *template = source ? load_template(map, source) : NULL;
    bool has_own_tile = json_object_get(object, "gid");
    // A template lends only what Tiled defines, however much it holds.
    static const char *const KEYS[] = {"name",     "type",    "class",   "width", "height",
                                       "rotation", "gid",     "point",   "text",  "ellipse",
                                       "capsule",  "polygon", "polyline"};
    for (size_t i = 0; template && i < G_N_ELEMENTS(KEYS); i++)
        if (!json_object_get(object, KEYS[i]) && json_object_get(template->object, KEYS[i]))
            json_object_set(object, KEYS[i], json_object_get(template->object, KEYS[i]));

    if (json_object_get(object, "gid")) {
        guint32 gid = value_id(reader, json_object_get(object, "gid"));
        TileRange range = has_own_tile || !template ? find_range(map, gid) : template->range;
        read_tile_object(map, object, range, gid, layer, offset);
        return;
    }
    g_auto(Shape) shape = shape_read(reader, object);
    if (shape.points && json_object_get(object, "polyline") && member_name(object, "name", NULL))
        add_path(reader, member_name(object, "name", NULL), &shape, offset);
    else if (shape.points)
        shape_add(reader, class_part(reader, layer, object), &shape, transform_shift(offset));
}

static void read_layers(TiledMap *map, const json_t *parent, const char *group, Point shift,
                        bool is_infinite)
{
    LevelReader *reader = map->reader;
    const json_t *layers = json_object_get(parent, "layers");
    for (size_t i = 0; i < json_array_size(layers) && !reader->error; i++) {
        const json_t *layer = json_array_get(layers, i);
        const char *own_name = member_name(layer, "name", "unnamed");
        g_autofree char *name =
            g_strdup_printf("%.1000s%s%.1000s", group, *group ? "/" : "", own_name);
        g_autofree char *whole = g_utf8_make_valid(name, -1);
        Point offset =
            point_add(shift, read_pair(reader, layer, "offsetx", "offsety", (Point){0, 0}));
        const json_t *chunks = json_object_get(layer, "chunks");
        const json_t *objects = json_object_get(layer, "objects");
        if (g_str_equal(member_name(layer, "type", ""), "tilelayer") && !is_infinite && !chunks)
            read_chunk(map, layer, layer, whole, offset);
        for (size_t j = 0; j < json_array_size(chunks) && !reader->error; j++)
            read_chunk(map, layer, json_array_get(chunks, j), whole, offset);
        for (size_t j = 0; j < json_array_size(objects) && !reader->error; j++)
            read_object(map, json_array_get(objects, j), whole, offset);
        read_layers(map, layer, whole, offset, is_infinite);
        reader_blame(reader, _("Layer"), own_name);
    }
}

static GHashTable *file_table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_file_hash, (GEqualFunc)g_file_equal, g_object_unref, free_value);
}

void tiled_read(LevelReader *reader, GFile *file, const json_t *json)
{
    const char *orientation = member_name(json, "orientation", "orthogonal");
    g_autofree char *quoted = text_quoted(orientation);
    if (!g_str_equal(orientation, "orthogonal"))
        reader_fail(reader, _("The map is %s. Only orthogonal maps are read."), quoted);
    Point cell = {member_count(reader, json, "tilewidth", 1),
                  member_count(reader, json, "tileheight", 1)};
    Point size = {member_count(reader, json, "width", 0) * cell.x,
                  member_count(reader, json, "height", 0) * cell.y};
    const json_t *sets = json_object_get(json, "tilesets");
    if (json_array_size(sets) > MOST_TILE_SETS)
        reader_fail(reader, _("There are more than %d tile sets, the limit."), MOST_TILE_SETS);

    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(TileRange));
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(tile_set_free);
    g_autoptr(GHashTable) outside = file_table_new(NULL), templates = file_table_new(template_free);
    TiledMap map = {reader, file, cell, ranges, owned, outside, templates, EMPTY_BOX};
    for (size_t i = 0; i < json_array_size(sets) && !reader->error; i++) {
        TileRange range = read_range(&map, file, json_array_get(sets, i));
        g_array_append_val(ranges, range);
    }
    g_array_sort(ranges, by_first);
    bool is_infinite = json_is_true(json_object_get(json, "infinite")) ||
                       g_str_equal(member_name(json, "infinite", ""), "1");
    read_layers(&map, json, "", (Point){0, 0}, is_infinite);
    reader->level->bounds =
        is_infinite && isfinite(map.filled.min.x) ? map.filled : (Box){{0, 0}, size};
}
