#include "import/load.h"

#include <glib/gi18n.h>

#include "import/formats.h"

bool file_is_level(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file), *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, ".tmx") || g_str_has_suffix(lower, ".tmj") ||
           g_str_has_suffix(lower, ".ldtk");
}

static void read_level(LevelReader *reader, GFile *file, const char *name)
{
    g_autoptr(json_t) root = reader_load(reader, file);
    if (json_object_get(root, "defs"))
        ldtk_read(reader, file, root, name);
    else if (json_object_get(root, "layerInstances"))
        reader_fail(reader, _("This is one level of an LDtk project. Import its .ldtk file."));
    else if (!json_object_get(root, "orientation") &&
             !g_str_equal(member_name(root, "type", ""), "map"))
        reader_fail(reader, _("This is neither a Tiled map nor an LDtk project."));
    else if (name)
        reader_fail(reader, _("A Tiled map is one level, so there is none to choose."));
    else
        tiled_read(reader, file, root);

    Point size = box_size(reader->level->bounds);
    if (!(fmin(size.x, size.y) > 0 && fmax(size.x, size.y) <= MAX_COORDINATE))
        reader_fail(reader, _("Each side of a level must be from 1 to %d pixels."), MAX_COORDINATE);
}

Level *level_load(GFile *file, const char *name, GError **error)
{
    g_autoptr(Level) level = level_new();
    LevelReader reader = {level};
    read_level(&reader, file, name);
    if (reader.error) {
        g_autofree char *path = g_file_get_parse_name(file);
        g_propagate_prefixed_error(error, reader.error, "%s: ", path);
        return NULL;
    }
    level_choose(level, NULL, NULL);
    return g_steal_pointer(&level);
}
