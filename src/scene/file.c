#include "scene/file.h"

#include <glib/gi18n.h>

enum { CHUNK_BYTES = 1 << 16 };

// Stops a little past the limit, so that an endless file is refused too.
static GString *read_file(GFile *file, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    if (!stream)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *chunk = g_malloc(CHUNK_BYTES);
    while (text->len <= MAX_FILE_BYTES) {
        gssize length =
            g_input_stream_read(G_INPUT_STREAM(stream), chunk, CHUNK_BYTES, NULL, error);
        if (length < 0) {
            g_autofree char *name = g_file_get_parse_name(file);
            g_prefix_error(error, "%s: ", name);
            return NULL;
        }
        if (length == 0)
            break;
        g_string_append_len(text, chunk, length);
    }
    return g_steal_pointer(&text);
}

Scene *scene_load(GFile *file, GError **error)
{
    g_autofree char *name = g_file_get_parse_name(file);
    g_autoptr(GString) text = read_file(file, error);
    return text ? scene_parse(text->str, text->len, name, error) : NULL;
}

bool preset_load(GFile *file, NamedPreset *preset, GError **error)
{
    g_autofree char *name = g_file_get_parse_name(file);
    g_autoptr(GString) text = read_file(file, error);
    return text && preset_parse(text->str, text->len, name, preset, error);
}

bool scene_save(const Scene *scene, GFile *file, GError **error)
{
    if (!scene_check(scene, error))
        return false;
    g_autofree char *text = scene_to_json(scene);
    size_t length = strlen(text);
    if (length > MAX_FILE_BYTES)
        return input_fail(error, _("The file would be larger than the limit of %d MiB."),
                          MAX_FILE_BYTES >> 20);
    return file_replace(file, text, length, error);
}

NamedPreset group_preset(const Scene *scene, int group)
{
    return (NamedPreset){scene->groups[group].name, scene->units, scene->groups[group].preset};
}
