#include "export/template.h"

#include <stdio.h>

#include "export-resources.h"
#include "export/names.h"

enum { LINE_WIDTH = 100, TAB_WIDTH = 4 };

typedef struct {
    const char *start, *end;
} Span;

typedef struct {
    Span span; ///< With the rest of its line, if it stands alone there.
    char kind; ///< 0 for a value.
    char name[40], filter[16];
} Tag;

typedef struct Scope {
    const json_t *values;
    const struct Scope *outer;
    bool is_first;
} Scope;

typedef struct {
    const Syntax *syntax;
    GHashTable *parts; ///< Of Span, by name.
    GString *out;
} Filler;

static void fill(Filler *filler, const char *text, Span span, const Scope *scope);

const char *export_resource(const char *name)
{
    g_autofree char *path = g_strconcat("/export/", name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(export_get_resource(), path, 0, NULL);
    if (!bytes)
        g_error("A template asks for the unknown part %s", name);
    return g_bytes_get_data(bytes, NULL);
}

// `text` is the whole template that the span lies in.
static bool next_tag(const char *text, Span span, Tag *tag)
{
    const char *open = span.start;
    while ((open = g_strstr_len(open, span.end - open, "{{")) && !g_ascii_isalpha(open[2]) &&
           !strchr("#^*$>/", open[2]))
        open++;
    if (!open)
        return false;
    *tag = (Tag){{open, strstr(open, "}}") + 2}, g_ascii_isalpha(open[2]) ? 0 : open[2]};
    sscanf(open + (tag->kind ? 3 : 2), "%39[^|}]|%15[^}]", tag->name, tag->filter);
    if (tag->kind && (open == text || open[-1] == '\n') && *tag->span.end == '\n')
        tag->span.end++;
    return true;
}

static Tag closing_tag(const char *text, Span rest, const Tag *opening)
{
    Tag tag;
    for (int depth = 1; next_tag(text, rest, &tag); rest.start = tag.span.end)
        if (tag.kind && g_str_equal(tag.name, opening->name) &&
            (depth += tag.kind == '/' ? -1 : 1) == 0)
            return tag;
    g_error("A template does not close %s", opening->name);
}

static const json_t *look_up(const Scope *scope, const char *name)
{
    const json_t *value = g_str_equal(name, "first") ? json_boolean(scope->is_first) : NULL;
    for (; scope && !value; scope = scope->outer)
        value = json_object_get(scope->values, name);
    if (!value)
        g_error("A template asks for the unknown %s", name);
    return value;
}

static size_t count_items(const json_t *value)
{
    if (json_is_array(value))
        return json_array_size(value);
    return !json_is_false(value) && !json_is_null(value);
}

static void fill_item(Filler *filler, const char *text, Span span, const Scope *scope,
                      const json_t *value, size_t index)
{
    const json_t *item = json_is_array(value) ? json_array_get(value, index) : value;
    fill(filler, text, span, &(Scope){item, scope, index == 0});
}

static void append_cased(GString *out, const char *identifier, const char *style)
{
    g_autofree char *cased = identifier_in_case(identifier, style);
    g_string_append(out, cased);
}

static void fill_value(Filler *filler, const Tag *tag, const json_t *value)
{
    if (g_str_equal(tag->filter, "plain"))
        syntax_append_plain(filler->out, json_number_value(value));
    else if (g_str_equal(tag->filter, "json"))
        syntax_append(filler->out, &C_JSON_SYNTAX, value);
    else if (g_str_equal(tag->filter, "literal") || !json_is_string(value))
        syntax_append(filler->out, filler->syntax, value);
    else if (*tag->filter)
        append_cased(filler->out, json_string_value(value), tag->filter);
    else
        g_string_append(filler->out, json_string_value(value));
}

static size_t width_of(const char *line)
{
    return g_utf8_strlen(line, -1) + (TAB_WIDTH - 1) * strspn(line, "\t");
}

static const char *last_line(const GString *out)
{
    const char *newline = strrchr(out->str, '\n');
    return newline ? newline + 1 : out->str;
}

// `tail` is the number of characters that follow on the line.
static void append_list(Filler *filler, char **items, size_t tail)
{
    g_autofree char *flat = g_strjoinv(", ", items);
    const char *line = last_line(filler->out);
    if (width_of(line) + width_of(flat) + tail <= LINE_WIDTH) {
        g_string_append(filler->out, flat);
        return;
    }
    g_autofree char *outer = g_strndup(line, strspn(line, " \t"));
    g_autofree char *inner = g_strconcat(outer, filler->syntax->indent, NULL);
    g_autofree char *separator = g_strconcat(",\n", inner, NULL);
    g_autoptr(GString) broken = g_string_new(flat);
    if (width_of(inner) + width_of(flat) > LINE_WIDTH)
        g_string_replace(broken, ", ", separator, 0);
    g_string_append_printf(filler->out, "\n%s%s\n%s", inner, broken->str, outer);
}

static void fill_list(Filler *filler, const char *text, Span body, const Scope *scope,
                      const json_t *value)
{
    g_auto(GStrv) items = g_new0(char *, count_items(value) + 1);
    for (size_t i = 0; i < count_items(value); i++) {
        Filler item = {filler->syntax, filler->parts, g_string_new(NULL)};
        fill_item(&item, text, body, scope, value, i);
        items[i] = g_string_free(item.out, FALSE);
    }
    append_list(filler, items, strcspn(strstr(body.end, "}}") + 2, "\n"));
}

static void fill_section(Filler *filler, const char *text, const Tag *tag, Span body,
                         const Scope *scope)
{
    const json_t *value = tag->kind == '$' ? NULL : look_up(scope, tag->name);
    if (tag->kind == '$')
        g_hash_table_insert(filler->parts, g_strdup(tag->name), g_memdup2(&body, sizeof body));
    else if (tag->kind == '*')
        fill_list(filler, text, body, scope, value);
    else if (tag->kind == '^' && count_items(value) == 0)
        fill(filler, text, body, scope);
    else if (tag->kind == '#')
        for (size_t i = 0; i < count_items(value); i++)
            fill_item(filler, text, body, scope, value, i);
}

static void fill_part(Filler *filler, const char *text, const char *name, const Scope *scope)
{
    const Span *part = g_hash_table_lookup(filler->parts, name);
    if (!part)
        text = export_resource(name);
    fill(filler, text, part ? *part : (Span){text, text + strlen(text)}, scope);
}

static void fill(Filler *filler, const char *text, Span span, const Scope *scope)
{
    for (Tag tag; next_tag(text, span, &tag);) {
        g_string_append_len(filler->out, span.start, tag.span.start - span.start);
        span.start = tag.span.end;
        if (!tag.kind) {
            fill_value(filler, &tag, look_up(scope, tag.name));
        } else if (tag.kind == '>') {
            fill_part(filler, text, tag.name, scope);
        } else {
            Tag closing = closing_tag(text, span, &tag);
            fill_section(filler, text, &tag, (Span){span.start, closing.span.start}, scope);
            span.start = closing.span.end;
            // A definition on one line takes its line break with it.
            span.start += tag.kind == '$' && span.start[-1] != '\n';
        }
    }
    g_string_append_len(filler->out, span.start, span.end - span.start);
}

char *template_fill(const char *template, const json_t *values, const Syntax *syntax)
{
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Filler filler = {syntax, parts, g_string_new(NULL)};
    fill(&filler, template, (Span){template, template + strlen(template)}, &(Scope){values});
    return g_string_free(filler.out, FALSE);
}
