#include "import/tiled-data.h"

#include <glib/gi18n.h>
#include <zstd.h>

#include "scene/text.h"

// Each decoder has room for one cell too many, and returns how many bytes it filled. So a stream
// that unpacks to more than its layer stops there.

static size_t read_list(LevelReader *reader, const json_t *list, guint32 *cells, size_t room)
{
    size_t count = MIN(json_array_size(list), room);
    for (size_t i = 0; i < count; i++)
        cells[i] = value_id(reader, json_array_get(list, i));
    return count * sizeof *cells;
}

static size_t read_csv(LevelReader *reader, const char *text, guint32 *cells, size_t room)
{
    size_t count = 0;
    for (char *end; count < room && *(text += strspn(text, ", \t\r\n")); text = end) {
        guint64 number = g_ascii_strtoull(text, &end, 10);
        if (end == text || number > G_MAXUINT32)
            return reader_fail(reader, _("A tile's number is damaged."));
        cells[count++] = (guint32)number;
    }
    return count * sizeof *cells;
}

static size_t unpack(LevelReader *reader, const char *compression, const guchar *packed,
                     size_t length, void *cells, size_t room)
{
    if (!*compression) {
        memcpy(cells, packed, MIN(length, room));
        return MIN(length, room);
    }
    size_t filled = 0, used = 0;
    bool is_whole = false, is_gzip = g_str_equal(compression, "gzip");
    if (g_str_equal(compression, "zstd")) {
        filled = ZSTD_decompress(cells, room, packed, length);
        is_whole = !ZSTD_isError(filled);
    } else if (is_gzip || g_str_equal(compression, "zlib")) {
        g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(
            is_gzip ? G_ZLIB_COMPRESSOR_FORMAT_GZIP : G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
        is_whole = g_converter_convert(G_CONVERTER(zlib), packed, length, cells, room,
                                       G_CONVERTER_INPUT_AT_END, &used, &filled,
                                       NULL) == G_CONVERTER_FINISHED;
    } else {
        g_autofree char *quoted = text_quoted(compression);
        return reader_fail(reader, _("The compression %s is unknown."), quoted);
    }
    if (!is_whole)
        return reader_fail(reader, _("Its %s data is damaged, or unpacks to more than its cells."),
                           compression);
    return filled;
}

static size_t read_base64(LevelReader *reader, const char *compression, const char *text,
                          guint32 *cells, size_t room)
{
    gsize length = 0;
    g_autofree guchar *packed = g_base64_decode(text, &length);
    size_t filled = unpack(reader, compression, packed, length, cells, room * sizeof *cells);
    for (size_t i = 0; i < filled / sizeof *cells; i++)
        cells[i] = GUINT32_FROM_LE(cells[i]);
    return filled;
}

guint32 *tiled_read_cells(LevelReader *reader, const json_t *layer, const json_t *data,
                          size_t count)
{
    g_autofree guint32 *cells = g_new0(guint32, count + 1);
    const char *text = json_string_value(data), *encoding = member_name(layer, "encoding", "csv");
    size_t filled = 0;
    if (!text)
        filled = read_list(reader, data, cells, count + 1);
    else if (g_str_equal(encoding, "csv"))
        filled = read_csv(reader, text, cells, count + 1);
    else if (g_str_equal(encoding, "base64"))
        filled = read_base64(reader, member_name(layer, "compression", ""), text, cells, count + 1);
    else
        reader_fail(reader, _("Its encoding is neither csv nor base64."));
    if (filled != count * sizeof *cells)
        reader_fail(reader,
                    filled > count * sizeof *cells ? _("It has more tiles than its %d cells.")
                                                   : _("It has fewer tiles than its %d cells."),
                    (int)count);
    return reader->error ? NULL : g_steal_pointer(&cells);
}
