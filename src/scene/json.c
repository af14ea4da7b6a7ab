#include "scene/json.h"

#include <glib/gi18n.h>

#include "scene/text.h"

// A parsed value takes up to 80 times the bytes of its text, so a file is first measured against
// what a scene at every limit holds.
enum {
    GROUP_ENTRIES = 2 + 3 * MAX_BEHAVIORS + MAX_STATES + 2 * MAX_EXITS + 2 * MAX_VARIANTS,
    MOST_ENTRIES = MAX_GROUPS * GROUP_ENTRIES + MAX_OBSTACLES + MAX_PATHS + MAX_TAKE_STEPS + 3,
    MOST_KEYS = 7 * MOST_ENTRIES,
    MOST_LISTS = MAX_AGENTS + MAX_POLYGON_POINTS + MAX_PATH_POINTS + 3 * MOST_ENTRIES,
    MOST_COMMAS = 2 * MOST_LISTS + MOST_KEYS,
    MOST_DEPTH = 32,
};

// The next bracket, comma or colon outside strings, or the end.
static const char *next_mark(const char *at, const char *end)
{
    for (bool in_string = false; at < end; at++) {
        char c = *at;
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            at += c == '\\' && at + 1 < end;
        else if (c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}')
            break;
    }
    return at;
}

static int line_at(const Source *source, const char *at)
{
    int line = 1;
    for (const char *c = source->text; c < at; c++)
        line += *c == '\n';
    return line;
}

static bool check_bulk(const Source *source, GError **error)
{
    const char *end = source->text + source->length;
    int marks[128] = {0}, commas[MOST_DEPTH + 1] = {0}, depth = 0;
    for (const char *at = next_mark(source->text, end); at < end; at = next_mark(at + 1, end)) {
        marks[(int)*at]++;
        if (*at == '[' || *at == '{') {
            if (++depth > MOST_DEPTH)
                return input_fail(error, _("%s:%d: Brackets are nested more than %d deep."),
                                  source->name, line_at(source, at), MOST_DEPTH);
            commas[depth] = 0;
        } else if (*at == ']' || *at == '}') {
            depth = MAX(0, depth - 1);
        } else if (*at == ',' && ++commas[depth] >= MAX_AGENTS) {
            return input_fail(
                error, _("%s:%d: A list has more than %d items, the limit on agents and points."),
                source->name, line_at(source, at), MAX_AGENTS);
        }
    }
    if (marks['{'] > MOST_ENTRIES || marks[':'] > MOST_KEYS || marks['['] > MOST_LISTS ||
        marks[','] > MOST_COMMAS)
        return input_fail(
            error,
            _("%s: There are too many values. A scene holds at most %d agents, %d "
              "groups, %d obstacles, %d polygon points, %d path points and %d steps of a take."),
            source->name, MAX_AGENTS, MAX_GROUPS, MAX_OBSTACLES, MAX_POLYGON_POINTS,
            MAX_PATH_POINTS, MAX_TAKE_STEPS);
    return true;
}

// The usual slips of someone typing JSON, from the token that the parser stopped after.
static const char *syntax_hint(const Source *source, const json_error_t *failure)
{
    if (json_error_code(failure) != json_error_invalid_syntax || failure->position < 1)
        return "";
    const char *last = source->text + failure->position - 1, *before = last;
    while (before > source->text && g_ascii_isspace(before[-1]))
        before--;
    if ((*last == ']' || *last == '}') && before > source->text && before[-1] == ',')
        return _(" Remove the comma after the last item.");
    if (*last == '/' || *last == '#')
        return _(" JSON has no comments.");
    if (*last == '\'' || g_str_has_suffix(failure->text, "“'"))
        return _(" Text goes in straight double quotes.");
    if (strchr("\"{[", *last) && strstr(failure->text, "' expected") && !strchr(failure->text, ':'))
        return _(" Is a comma missing before it?");
    return "";
}

json_t *source_parse(Source *source, GError **error)
{
    if (source->length > MAX_FILE_BYTES) {
        input_fail(error, _("%s: The file is larger than the limit of %d MiB."), source->name,
                   MAX_FILE_BYTES >> 20);
        return NULL;
    }
    if (source->length >= 3 && memcmp(source->text, "\xEF\xBB\xBF", 3) == 0) {
        source->text += 3;
        source->length -= 3;
    }
    if (source->length == 0) {
        input_fail(error, _("%s: The file is empty."), source->name);
        return NULL;
    }
    const char *end = NULL;
    if (!g_utf8_validate_len(source->text, source->length, &end)) {
        input_fail(error, _("%s:%d: This is not UTF-8 text. Save the file as UTF-8."), source->name,
                   line_at(source, end));
        return NULL;
    }
    if (!check_bulk(source, error))
        return NULL;

    json_error_t failure;
    json_t *root =
        json_loadb(source->text, source->length,
                   JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &failure);
    if (!root) {
        g_autofree char *cause = json_error_code(&failure) == json_error_null_character
                                     ? g_strdup(_("text cannot hold \\u0000"))
                                     : g_utf8_make_valid(failure.text, -1);
        input_fail(error, _("%s:%d:%d: Invalid JSON: %s.%s"), source->name, failure.line,
                   failure.column, cause, syntax_hint(source, &failure));
    }
    return root;
}

Node node_member(const Node *object, const char *key)
{
    size_t index = 0;
    const char *written;
    json_t *value;
    json_object_foreach(object->json, written, value)
    {
        if (g_ascii_strcasecmp(written, key) == 0)
            return (Node){value, object->source, object, key, index};
        index++;
    }
    return (Node){NULL, object->source, object, key};
}

Node node_item(const Node *list, size_t index)
{
    return (Node){json_array_get(list->json, index), list->source, list, NULL, index};
}

bool node_is_given(const Node *node)
{
    return node->json && !json_is_null(node->json);
}

// Where a node, with its key, starts in the text. An absent one is where its parent is.
static const char *node_start(const Node *node)
{
    const char *at = node->source->text, *end = at + node->source->length;
    if (node->parent)
        at = node_start(node->parent);
    if (node->parent && node->json) {
        size_t index = 0;
        for (int depth = 0; at < end && (depth != 1 || index < node->index); at++) {
            at = next_mark(at, end - 1);
            depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
            index += depth == 1 && *at == ',';
        }
    }
    while (at < end && g_ascii_isspace(*at))
        at++;
    return at;
}

static void append_path(GString *path, const Node *node)
{
    if (!node->parent)
        return;
    append_path(path, node->parent);
    if (node->key)
        g_string_append_printf(path, path->len ? ".%s" : "%s", node->key);
    else
        g_string_append_printf(path, "[%d]", (int)node->index);
}

// Puts the line of one node and the path of another before a complaint.
static bool blame(const Node *line, const Node *node, GError **error)
{
    if (!node->source)
        return false;
    g_autoptr(GString) path = g_string_new(NULL);
    append_path(path, node);
    g_prefix_error(error, "%s:%d: %s%s", node->source->name,
                   line_at(node->source, node_start(line)), path->str, path->len ? ": " : "");
    return false;
}

bool node_blame(const Node *node, GError **error)
{
    return blame(node, node, error);
}

bool node_fail(const Node *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    input_fail(error, "%s", message);
    return node_blame(node, error);
}

static char *describe(const json_t *json)
{
    switch (json_typeof(json)) {
    case JSON_OBJECT:
        return g_strdup(_("an object"));
    case JSON_ARRAY: {
        gulong count = json_array_size(json);
        return g_strdup_printf(ngettext("a list of %lu item", "a list of %lu items", count), count);
    }
    case JSON_STRING: {
        g_autofree char *quoted = text_quoted(json_string_value(json));
        return g_strdup_printf(_("the text %s"), quoted);
    }
    case JSON_INTEGER:
    case JSON_REAL:
        return g_strdup(number_text(json_number_value(json)).text);
    default:
        return g_strdup(json_is_null(json) ? "null" : json_is_true(json) ? "true" : "false");
    }
}

bool node_fail_type(const Node *node, const char *expected, GError **error)
{
    if (!node->json)
        return node_fail(node, error, _("This key is missing. It takes %s."), expected);
    g_autofree char *found = describe(node->json);
    return node_fail(node, error, _("Expected %s, but found %s."), expected, found);
}

static void add_behavior_place(GStrvBuilder *places, const char *key)
{
    g_autoptr(GString) types = g_string_new(NULL);
    int count = 0;
    for (BehaviorType type = 0; type < N_BEHAVIOR_TYPES; type++)
        if (setting_find(behavior_info(type)->settings, key))
            g_string_append_printf(types, "%s%s", count++ ? ", " : "",
                                   behavior_info(type)->keyword);
    if (count > 0 && count < N_BEHAVIOR_TYPES)
        g_string_prepend(types, _("in a behavior of type "));
    if (count > 0)
        g_strv_builder_add(places, count < N_BEHAVIOR_TYPES ? types->str : _("in a behavior"));
}

// Where in a file a key is at home, or "". Such a key is misplaced rather than misspelled.
static char *find_places(const char *key)
{
    const struct {
        const char *place;
        SettingList settings;
        const char *const *keys;
    } homes[] = {
        {_("at the top of a scene"), scene_settings(),
         KEYS("title", "description", "world", "level", "obstacles", "paths", "groups", "take")},
        {_("in \"world\""), world_settings()},
        {_("in a scene's group"), group_settings(),
         KEYS("at", "body", "behaviors", "states", "variants")},
        {_("in a state"), NULL, KEYS("exits")},
        {_("in a state's exit"), NULL, KEYS("when", "seconds")},
        {_("in \"body\""), body_settings()},
    };
    g_autofree char *lower = g_ascii_strdown(key, -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++)
        if ((homes[i].settings && setting_find(homes[i].settings, key)) ||
            (homes[i].keys && g_strv_contains(homes[i].keys, lower)))
            g_strv_builder_add(builder, homes[i].place);
    add_behavior_place(builder, key);
    g_auto(GStrv) places = g_strv_builder_end(builder);
    return g_strjoinv(_(", or "), places);
}

bool node_check_object(const Node *node, const char *const *keys, SettingList settings,
                       GError **error)
{
    if (!json_is_object(node->json))
        return node_fail_type(node, _("an object in { }"), error);

    const char *known[32] = {0};
    int n_known = 0;
    for (; keys && *keys; keys++)
        known[n_known++] = *keys;
    for (; settings && *settings; settings++)
        known[n_known++] = (*settings)->key;

    bool seen[G_N_ELEMENTS(known)] = {0};
    Node member = {.source = node->source, .parent = node};
    json_object_foreach(node->json, member.key, member.json)
    {
        int match = 0;
        while (match < n_known && g_ascii_strcasecmp(known[match], member.key) != 0)
            match++;
        if (match == n_known) {
            g_autofree char *places = find_places(member.key);
            if (*places)
                input_fail(error, _("The key \"%s\" does not go here. It belongs %s."), member.key,
                           places);
            else
                input_fail_unknown(error, _("key"), member.key, known);
            return blame(&member, node, error);
        }
        if (seen[match])
            return node_fail(&member, error,
                             _("Duplicate key: letter case does not set it apart from \"%s\"."),
                             known[match]);
        seen[match] = true;
        member.index++;
    }
    return true;
}

bool node_check_list(const Node *node, int limit, GError **error)
{
    if (node_is_given(node) && !json_is_array(node->json))
        return node_fail_type(node, _("a list in [ ]"), error);
    if (json_array_size(node->json) > (size_t)limit)
        return node_fail(node, error, _("There are %d items, and the limit is %d."),
                         (int)json_array_size(node->json), limit);
    return true;
}
