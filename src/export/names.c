#include "export/names.h"

typedef char *(*Spelling)(const char *name);

bool is_plain_character(gunichar character)
{
    GUnicodeType type = g_unichar_type(character);
    return g_unichar_isprint(character) && type != G_UNICODE_LINE_SEPARATOR &&
           type != G_UNICODE_PARAGRAPH_SEPARATOR;
}

static char *name_as_stem(const char *name)
{
    GString *stem = g_string_new(NULL);
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_loose_end = (at == name || !at[1]) && strchr(". ", *at);
        bool is_safe = is_plain_character(character) && !strchr("/\\:*?\"<>|#%", *at);
        g_string_append_unichar(stem, is_safe && !is_loose_end ? character : '_');
    }
    // Windows has devices of these names, and the files that characters share have the last.
    const char *taken = "^(con|prn|aux|nul|com[0-9]|lpt[0-9])($|\\.)|^steerlab_?v[0-9]";
    if (g_regex_match_simple(taken, stem->str, G_REGEX_CASELESS, 0))
        g_string_prepend_c(stem, '_');
    return g_string_free(stem, FALSE);
}

static guint short_hash(const char *name)
{
    return g_str_hash(name) % 100000;
}

char *name_as_identifier(const char *name)
{
    g_autofree char *ascii = g_str_to_ascii(name, "C");
    GString *words = g_string_new(NULL);
    for (const char *at = ascii; *at; at++) {
        if (!g_ascii_isalnum(*at))
            continue;
        bool starts_word = words->len > 0 && (!g_ascii_isalnum(at[-1]) ||
                                              (g_ascii_islower(at[-1]) && g_ascii_isupper(*at)));
        g_string_append_printf(words, "%s%c", starts_word ? "_" : "", g_ascii_tolower(*at));
    }
    if (words->len == 0)
        g_string_printf(words, "%u", short_hash(name));
    // The shared C code has the prefix sl.
    if (g_ascii_isdigit(words->str[0]) || g_regex_match_simple("^sl($|_)", words->str, 0, 0))
        g_string_prepend(words, "group_");
    return g_string_free(words, FALSE);
}

// Windows and macOS do not tell letter cases apart.
static char *stem_key(const char *stem)
{
    return g_utf8_casefold(stem, -1);
}

char *identifier_in_case(const char *identifier, const char *style)
{
    if (g_str_equal(style, "upper"))
        return g_ascii_strup(identifier, -1);
    GString *cased = g_string_new(NULL);
    for (const char *at = identifier; *at; at++) {
        bool starts_word = at == identifier ? g_str_equal(style, "pascal") : at[-1] == '_';
        if (*at != '_')
            g_string_append_c(cased, starts_word ? g_ascii_toupper(*at) : *at);
    }
    return g_string_free(cased, FALSE);
}

char *identifier_key(const char *identifier)
{
    GString *key = g_string_new(identifier);
    g_string_replace(key, "_", "", 0);
    return g_string_free(key, FALSE);
}

// The first of the groups that would share a spelling keeps it; one whose name is that very
// spelling goes before the rest.
static char *distinct_spelling(const Scene *scene, int group, Spelling spell, Spelling key_of)
{
    const char *name = scene->groups[group].name;
    g_autofree char *own = spell(name);
    g_autofree char *own_key = key_of(own);
    bool is_exact = g_str_equal(own, name);
    for (int i = 0; i < scene->n_groups; i++) {
        g_autofree char *other = spell(scene->groups[i].name);
        g_autofree char *other_key = key_of(other);
        bool other_is_exact = g_str_equal(other, scene->groups[i].name);
        bool goes_before = other_is_exact == is_exact ? i < group : other_is_exact;
        if (goes_before && g_str_equal(own_key, other_key))
            return g_strdup_printf("%s_%u", own, short_hash(name));
    }
    return g_steal_pointer(&own);
}

char *group_file_stem(const Scene *scene, int group)
{
    return distinct_spelling(scene, group, name_as_stem, stem_key);
}

char *group_identifier(const Scene *scene, int group)
{
    return distinct_spelling(scene, group, name_as_identifier, identifier_key);
}
