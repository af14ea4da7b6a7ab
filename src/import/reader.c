#include "import/reader.h"

#include <glib/gi18n.h>
#include <math.h>

#include "import/tiled-xml.h"
#include "scene/text.h"

// A parsed list or object takes up to a hundred times the bytes of its text.
enum { MOST_CONTAINERS = 2000000, LONGEST_NAME = 60 };

bool reader_fail(LevelReader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!reader->error)
        reader->error = g_error_new_valist(INPUT_ERROR, INPUT_ERROR_INVALID, format, arguments);
    va_end(arguments);
    return false;
}

void reader_blame(LevelReader *reader, const char *noun, const char *name)
{
    g_autofree char *quoted = reader->error ? text_quoted(name) : NULL;
    if (quoted)
        g_prefix_error(&reader->error, "%s %s: ", noun, quoted);
}

static GBytes *read_bytes(LevelReader *reader, GFile *file)
{
    g_autoptr(GFileInfo) info = g_file_query_info(file, "standard::type,standard::size",
                                                  G_FILE_QUERY_INFO_NONE, NULL, &reader->error);
    if (!info)
        return NULL;
    reader->bytes += (size_t)g_file_info_get_size(info);
    if (g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR)
        reader_fail(reader, _("This is not an ordinary file."));
    else if (g_file_info_get_size(info) == 0)
        reader_fail(reader, _("The file is empty."));
    else if (reader->bytes > MAX_LEVEL_BYTES)
        reader_fail(reader, _("The level's files are larger than the limit of %d MiB."),
                    MAX_LEVEL_BYTES >> 20);
    return reader->error ? NULL : g_file_load_bytes(file, NULL, NULL, &reader->error);
}

static json_t *parse(LevelReader *reader, const char *text, size_t length)
{
    if (!g_utf8_validate_len(text, length, NULL)) {
        reader_fail(reader, _("This is not UTF-8 text."));
        return NULL;
    }
    size_t marks[256] = {0}, start = g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
    for (size_t i = 0; i < length; i++)
        marks[(guchar)text[i]]++;
    if (marks['{'] + marks['['] + marks['<'] > MOST_CONTAINERS || marks[','] > MAX_LEVEL_CELLS) {
        reader_fail(reader, _("The file holds more than %d elements or %d values, the limits."),
                    MOST_CONTAINERS, MAX_LEVEL_CELLS);
        return NULL;
    }
    size_t first = start + strspn(text + start, " \t\r\n");
    if (text[first] == '<')
        return tiled_xml_parse(text + start, length - start, &reader->error);
    json_error_t failure;
    json_t *root = json_loadb(text + start, length - start, JSON_DECODE_INT_AS_REAL, &failure);
    g_autofree char *cause = root ? NULL : g_utf8_make_valid(failure.text, -1);
    if (cause)
        reader_fail(reader, _("Invalid JSON on line %d: %s."), failure.line, cause);
    return root;
}

json_t *reader_load(LevelReader *reader, GFile *file)
{
    if (reader->error)
        return NULL;
    g_ptr_array_add(reader->level->files, g_object_ref(file));
    g_autoptr(GBytes) bytes = read_bytes(reader, file);
    return bytes ? parse(reader, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
}

GFile *file_beside(GFile *file, const char *path)
{
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *forward = g_strdelimit(g_strdup(path), "\\", '/');
    return g_file_resolve_relative_path(folder, forward);
}

static double number_of(const json_t *value)
{
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    if (json_is_string(value) && !number_parse(json_string_value(value), &number, NULL))
        return NAN;
    return number;
}

double member_number(LevelReader *reader, const json_t *object, const char *key, double otherwise)
{
    const json_t *value = json_object_get(object, key);
    bool is_given = value && !json_is_null(value);
    double number = is_given ? number_of(value) : otherwise;
    if (fabs(number) <= MAX_COORDINATE)
        return number;
    if (is_given)
        reader_fail(reader, _("\"%s\" is not a number of at most %d."), key, MAX_COORDINATE);
    else
        reader_fail(reader, _("\"%s\" is missing."), key);
    return 0;
}

int member_count(LevelReader *reader, const json_t *object, const char *key, int least)
{
    double number = member_number(reader, object, key, NAN);
    if (number < least || number != floor(number))
        reader_fail(reader, _("\"%s\" is not a whole number from %d up."), key, least);
    return reader->error ? least : (int)number;
}

guint32 value_id(LevelReader *reader, const json_t *value)
{
    double number = number_of(value);
    if (number >= 0 && number <= G_MAXUINT32 && number == floor(number))
        return (guint32)number;
    return reader_fail(reader, _("A tile's number is damaged."));
}

const char *member_name(const json_t *object, const char *key, const char *otherwise)
{
    const char *name = json_string_value(json_object_get(object, key));
    return name && *name ? name : otherwise;
}

bool reader_count_cells(LevelReader *reader, int width, int height)
{
    reader->cells += (gint64)width * height;
    if (reader->cells > MAX_LEVEL_CELLS)
        reader_fail(reader, _("The layers have more than %d cells, the limit."), MAX_LEVEL_CELLS);
    return !reader->error;
}

// One short line, without the marks that have a meaning in a choice.
static char *plain_name(const char *name, int longest, const char *marks)
{
    char *plain = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, 4L * longest), longest));
    for (char *c = plain; *c; c++)
        if (g_ascii_iscntrl(*c) || strchr(marks, *c))
            *c = ' ';
    return g_strstrip(plain);
}

LevelPart *reader_part(LevelReader *reader, const char *layer, const char *value)
{
    g_autofree char *plain_layer = plain_name(layer, 4 * LONGEST_NAME, "");
    g_autofree char *plain_value = plain_name(value, LONGEST_NAME, ",=");
    GPtrArray *parts = reader->level->parts;
    for (guint i = parts->len; !reader->error && i-- > 0;) {
        LevelPart *part = parts->pdata[i];
        if (g_str_equal(part->value, plain_value) && g_str_equal(part->layer, plain_layer))
            return part;
    }
    if (parts->len == MAX_LEVEL_PARTS)
        reader_fail(reader, _("There are more than %d layers and values, the limit."),
                    MAX_LEVEL_PARTS);
    if (reader->error)
        return NULL;
    LevelPart *part = level_add_part(reader->level, plain_layer, plain_value);
    part->is_usual = name_is_solid(plain_layer);
    return part;
}

bool reader_count_points(LevelReader *reader, gint64 count)
{
    reader->points += count;
    if (reader->points > MAX_LEVEL_POINTS)
        reader_fail(reader, _("The layers' shapes have more than %d points, the limit."),
                    MAX_LEVEL_POINTS);
    return !reader->error;
}

Point point_snapped(Point point)
{
    return (Point){round(point.x * 1000) / 1000 + 0.0, round(point.y * 1000) / 1000 + 0.0};
}

void reader_add_box(LevelReader *reader, LevelPart *part, Box box)
{
    box = (Box){point_snapped(box.min), point_snapped(box.max)};
    if (!part || !(box.min.x < box.max.x && box.min.y < box.max.y))
        return;
    Box *last = part->boxes->len ? &g_array_index(part->boxes, Box, part->boxes->len - 1) : NULL;
    if (last && last->max.x == box.min.x && last->min.y == box.min.y && last->max.y == box.max.y)
        last->max.x = box.max.x;
    else if (reader_count_points(reader, 1))
        g_array_append_val(part->boxes, box);
}

void reader_add_obstacle(LevelReader *reader, LevelPart *part, Obstacle obstacle)
{
    if (part && !reader->error)
        g_array_append_val(part->obstacles, obstacle);
    else
        point_list_unref(obstacle.outline);
}
