#include "import/level.h"

#include <glib/gi18n.h>

#include "scene/text.h"

static void part_free(gpointer data)
{
    LevelPart *part = data;
    int count = (int)part->obstacles->len;
    obstacles_free((Obstacle *)(void *)g_array_free(part->obstacles, FALSE), count);
    g_array_unref(part->boxes);
    g_free(part->layer);
    g_free(part->value);
    g_free(part);
}

static void path_clear(gpointer path)
{
    point_list_unref(((Path *)path)->points);
}

Level *level_new(void)
{
    Level *level = g_new0(Level, 1);
    level->files = g_ptr_array_new_with_free_func(g_object_unref);
    level->names = g_ptr_array_new_with_free_func(g_free);
    level->parts = g_ptr_array_new_with_free_func(part_free);
    level->paths = g_array_new(FALSE, FALSE, sizeof(Path));
    g_array_set_clear_func(level->paths, path_clear);
    return level;
}

void level_free(Level *level)
{
    g_ptr_array_unref(level->files);
    g_ptr_array_unref(level->names);
    g_ptr_array_unref(level->parts);
    g_array_unref(level->paths);
    g_free(level);
}

LevelPart *level_add_part(Level *level, const char *layer, const char *value)
{
    LevelPart *part = g_new(LevelPart, 1);
    *part = (LevelPart){g_strdup(layer), g_strdup(value),
                        .boxes = g_array_new(FALSE, FALSE, sizeof(Box)),
                        .obstacles = g_array_new(FALSE, FALSE, sizeof(Obstacle))};
    // Layers of one name are chosen together, so they are listed together.
    int place = (int)level->parts->len;
    while (place > 0 && !g_str_equal(((LevelPart *)level->parts->pdata[place - 1])->layer, layer))
        place--;
    g_ptr_array_insert(level->parts, place > 0 ? place : -1, part);
    return part;
}

// Words end at anything but a letter, and between a small letter and a capital.
static bool has_word(const char *name, const char *words)
{
    g_autofree char *pattern = g_strdup_printf(
        "(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:(?:%s)s?)(?:(?![A-Za-z])|(?<=[a-z])(?=[A-Z]))",
        words);
    return g_regex_match_simple(pattern, name, 0, 0);
}

bool name_is_solid(const char *name)
{
    return has_word(name, "wall|collision|collider|solid|obstacle") &&
           !has_word(name, "no|non|not|shadow|deco|decor|decoration|background|bg");
}

// A layer goes by its whole name, by its own, or by that of a group that it is in.
static bool is_called(const LevelPart *part, const char *name)
{
    g_autofree char *path = g_strconcat("/", part->layer, "/", NULL);
    g_autofree char *step = g_strconcat("/", name, "/", NULL);
    g_autofree char *folded_path = g_utf8_casefold(path, -1), *folded = g_utf8_casefold(step, -1);
    return strstr(folded_path, folded);
}

// A name that is some layer's whole name means that layer alone.
static GPtrArray *parts_called(const Level *level, const char *name)
{
    GPtrArray *parts = g_ptr_array_new();
    for (int is_loose = 0; is_loose < 2 && parts->len == 0; is_loose++) {
        for (guint i = 0; i < level->parts->len; i++) {
            LevelPart *part = level->parts->pdata[i];
            if (is_loose ? is_called(part, name) : g_str_equal(part->layer, name))
                g_ptr_array_add(parts, part);
        }
    }
    return parts;
}

static bool choose_value(GPtrArray *parts, const char *value, GError **error)
{
    g_autofree const char **values = g_new0(const char *, parts->len + 1);
    gint64 number = -1;
    integer_parse(value, 1, G_MAXINT, &number, NULL);
    bool is_found = false;
    for (guint i = 0; i < parts->len; i++) {
        LevelPart *part = parts->pdata[i];
        values[i] = part->value;
        if (part->number == number || g_ascii_strcasecmp(part->value, value) == 0)
            is_found = part->is_solid = true;
    }
    return is_found || input_fail_unknown(error, _("value"), value, values);
}

static bool choose_layer(Level *level, const char *choice, GError **error)
{
    // A layer's name may hold "=" too.
    g_autoptr(GPtrArray) whole = parts_called(level, choice);
    for (guint i = 0; i < whole->len; i++)
        ((LevelPart *)whole->pdata[i])->is_solid = true;
    if (whole->len > 0)
        return true;

    const char *equals = strrchr(choice, '=');
    g_autofree char *name = equals ? g_strndup(choice, equals - choice) : g_strdup(choice);
    g_autoptr(GPtrArray) parts = parts_called(level, name);
    if (!equals || parts->len == 0) {
        g_autofree char *quoted = text_quoted(name), *layers = level_list_layers(level);
        return input_fail(error, _("The level has no layer %s. Its layers are:%s"), quoted, layers);
    }
    g_auto(GStrv) values = g_strsplit(equals + 1, ",", -1);
    for (char **value = values; *value; value++)
        if (!choose_value(parts, g_strstrip(*value), error))
            return false;
    return *values || choose_value(parts, "", error);
}

bool level_choose(Level *level, char *const *choices, GError **error)
{
    bool is_usual = !choices || !*choices;
    for (guint i = 0; i < level->parts->len; i++) {
        LevelPart *part = level->parts->pdata[i];
        part->is_solid = is_usual && part->is_usual;
    }
    for (; !is_usual && *choices; choices++)
        if (!choose_layer(level, *choices, error))
            return false;
    return true;
}

// Lists the values of the layer that starts at a part, and moves on to the next layer.
static GString *list_values(const Level *level, guint *index, bool only_solid, bool *has_all)
{
    GString *values = g_string_new(NULL);
    const char *layer = ((LevelPart *)level->parts->pdata[*index])->layer;
    for (*has_all = true; *index < level->parts->len; ++*index) {
        const LevelPart *part = level->parts->pdata[*index];
        if (!g_str_equal(part->layer, layer))
            break;
        *has_all &= part->is_solid;
        if (part->is_solid || !only_solid)
            g_string_append_printf(values, values->len ? ",%s" : "%s", part->value);
    }
    return values;
}

GStrv level_choices(const Level *level)
{
    bool is_usual = true, has_all = false;
    for (guint i = 0; i < level->parts->len; i++) {
        const LevelPart *part = level->parts->pdata[i];
        is_usual &= part->is_solid == part->is_usual;
    }
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    for (guint i = 0; i < level->parts->len;) {
        const char *layer = ((LevelPart *)level->parts->pdata[i])->layer;
        g_autoptr(GString) values = list_values(level, &i, true, &has_all);
        g_autofree char *choice = g_strconcat(layer, "=", values->str, NULL);
        if (values->len > 0)
            g_strv_builder_add(choices, has_all ? layer : choice);
    }
    return is_usual ? NULL : g_strv_builder_end(choices);
}

bool level_has_solid(const Level *level)
{
    for (guint i = 0; i < level->parts->len; i++)
        if (((LevelPart *)level->parts->pdata[i])->is_solid)
            return true;
    return false;
}

char *level_list_layers(const Level *level)
{
    GString *list = g_string_new(level->parts->len ? "" : _(" none with anything in it."));
    bool has_all = false;
    for (guint i = 0; i < level->parts->len;) {
        const char *layer = ((LevelPart *)level->parts->pdata[i])->layer;
        g_autoptr(GString) values = list_values(level, &i, false, &has_all);
        g_string_append_printf(list, "\n  %s=%s", layer, values->str);
    }
    return g_string_free(list, FALSE);
}
