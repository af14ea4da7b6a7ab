#include "export/syntax.h"

#include <math.h>

#include "export/names.h"

enum { MAX_FLAT_WIDTH = 80 };

// clang-format off
// In C, ?? may start a trigraph.
const Syntax C_SYNTAX = {
    "//", "    ", "NULL", {"{", "}"}, {"{", "}"}, {"", ": "}, NULL, ".0", "f", "\"\\?", 8};
const Syntax C_JSON_SYNTAX = {
    "//", "    ", "null", {"[", "]"}, {"{", "}"}, {"", ": "}, NULL, "", "", "\"\\", 16};
const Syntax CSHARP_SYNTAX = {
    "//", "    ", "null", {"new Items { ", " }"}, {"new Entry { ", " }"}, {"[", "] = "}, NULL,
    "", "f", "\"\\", 16};
const Syntax GDSCRIPT_SYNTAX = {
    "#", "\t", "null", {"[", "]"}, {"{", "}"}, {"", ": "}, NULL, ".0", "", "\"\\", 16};
const Syntax JS_SYNTAX = {
    "//", "  ", "null", {"[", "]"}, {"{ ", " }"}, {"", ": "}, ": ", "", "", "\"\\", 16};
const Syntax LUA_SYNTAX = {
    "--", "  ", "steerlab.null", {"{ ", " }"}, {"{ ", " }"}, {"[", "] = "}, " = ",
    "", "", "\"\\", 10};
// clang-format on

static void append_character(GString *out, const Syntax *syntax, const char *at)
{
    gunichar character = g_utf8_get_char(at);
    bool is_trigraph = syntax == &C_JSON_SYNTAX && *at == '?';
    if (strchr(syntax->escaped, *at))
        g_string_append_printf(out, "\\%c", *at);
    else if ((is_plain_character(character) || character > 0xFFFF) && !is_trigraph)
        g_string_append_unichar(out, character);
    else if (syntax->escape_base == 16)
        g_string_append_printf(out, "\\u%04x", character);
    else
        for (const char *end = g_utf8_next_char(at); at < end; at++)
            g_string_append_printf(out, syntax->escape_base == 8 ? "\\%03o" : "\\%03u",
                                   (guchar)*at);
}

static void append_string(GString *out, const Syntax *syntax, const char *text)
{
    g_string_append_c(out, '"');
    for (; *text; text = g_utf8_next_char(text))
        append_character(out, syntax, text);
    g_string_append_c(out, '"');
}

// Fifteen digits leave out the rounding error of scaling. Compilers refuse a float that underflows.
void syntax_append_plain(GString *out, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out,
                    g_ascii_formatd(text, sizeof text, "%.15g", fabs(value) < 1e-37 ? 0 : value));
}

static void append_real(GString *out, const Syntax *syntax, double value)
{
    size_t start = out->len;
    syntax_append_plain(out, value);
    if (!strpbrk(out->str + start, ".e"))
        g_string_append(out, syntax->whole_suffix);
    g_string_append(out, syntax->real_suffix);
}

static void append_key(GString *out, const Syntax *syntax, const char *key)
{
    if (syntax->bare_key_end && !key[strspn(key, G_CSET_a_2_z "_")]) {
        g_string_append_printf(out, "%s%s", key, syntax->bare_key_end);
        return;
    }
    append_string(g_string_append(out, syntax->key.start), syntax, key);
    g_string_append(out, syntax->key.end);
}

// `gap` comes before each item: a line break and an indent, or NULL for one line.
static void append_items(GString *out, const Syntax *syntax, const json_t *value, const char *gap)
{
    void *member = json_object_iter((json_t *)value);
    for (size_t i = 0; member || i < json_array_size(value); i++) {
        g_string_append_printf(out, "%s%s", i ? "," : "", gap ? gap : i ? " " : "");
        if (member)
            append_key(out, syntax, json_object_iter_key(member));
        syntax_append(out, syntax,
                      member ? json_object_iter_value(member) : json_array_get(value, i));
        member = json_object_iter_next((json_t *)value, member);
    }
}

static void append_container(GString *out, const Syntax *syntax, const json_t *value)
{
    Brackets brackets = json_is_array(value) ? syntax->list : syntax->object;
    size_t start = out->len;
    append_items(g_string_append(out, brackets.start), syntax, value, NULL);
    g_string_append(out, brackets.end);
    if (out->len - start <= MAX_FLAT_WIDTH)
        return;

    g_string_truncate(out, start);
    const char *line = strrchr(out->str, '\n') ? strrchr(out->str, '\n') + 1 : out->str;
    g_autofree char *outer = g_strndup(line, strspn(line, " \t"));
    g_autofree char *gap = g_strconcat("\n", outer, syntax->indent, NULL);
    g_autofree char *opening = g_strchomp(g_strdup(brackets.start));
    append_items(g_string_append(out, opening), syntax, value, gap);
    g_string_append_printf(out, "%s\n%s%s", syntax == &C_JSON_SYNTAX ? "" : ",", outer,
                           brackets.end + strspn(brackets.end, " "));
}

void syntax_append(GString *out, const Syntax *syntax, const json_t *value)
{
    if (json_is_string(value))
        append_string(out, syntax, json_string_value(value));
    else if (json_is_real(value))
        append_real(out, syntax, json_real_value(value));
    else if (json_is_integer(value))
        syntax_append_plain(out, json_number_value(value));
    else if (json_is_boolean(value))
        g_string_append(out, json_is_true(value) ? "true" : "false");
    else if (json_is_array(value) || json_is_object(value))
        append_container(out, syntax, value);
    else
        g_string_append(out, syntax->null);
}
