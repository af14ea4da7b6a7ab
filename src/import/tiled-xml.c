#include "import/tiled-xml.h"

#include <glib/gi18n.h>

#include "scene/text.h"

enum { MOST_DEPTH = 64 };

typedef enum { AS_ITEM, AS_MEMBER, AS_PARENT, AS_CELL, AS_POINTS } Placement;

// Any other element is skipped, with all that it holds. `parents` has a space around each.
static const struct {
    const char *parents, *element;
    Placement placement;
    const char *key, *type;
} RULES[] = {
    {" data chunk ", "tile", AS_CELL, "data"},
    {" map ", "tileset", AS_ITEM, "tilesets"},
    {" map group ", "layer", AS_ITEM, "layers", "tilelayer"},
    {" map group ", "objectgroup", AS_ITEM, "layers", "objectgroup"},
    {" map group ", "group", AS_ITEM, "layers", "group"},
    {" layer ", "data", AS_PARENT},
    {" data ", "chunk", AS_ITEM, "chunks"},
    {" tileset ", "tile", AS_ITEM, "tiles"},
    {" tileset ", "tileoffset", AS_MEMBER, "tileoffset"},
    {" tile ", "image", AS_MEMBER, "picture"},
    {" tile ", "objectgroup", AS_MEMBER, "objectgroup"},
    {" objectgroup ", "object", AS_ITEM, "objects"},
    {" template ", "object", AS_MEMBER, "object"},
    {" template ", "tileset", AS_MEMBER, "tileset"},
    {" object ", "ellipse", AS_MEMBER, "ellipse"},
    {" object ", "capsule", AS_MEMBER, "capsule"},
    {" object ", "point", AS_MEMBER, "point"},
    {" object ", "text", AS_MEMBER, "text"},
    {" object ", "polygon", AS_POINTS, "polygon"},
    {" object ", "polyline", AS_POINTS, "polyline"},
};

typedef struct {
    json_t *root;
    json_t *open[MOST_DEPTH]; ///< NULL for an element that is skipped.
    int depth;
    GString *text; ///< Of the innermost data or chunk.
} Converter;

static void append_to(json_t *parent, const char *key, json_t *item)
{
    if (!json_is_array(json_object_get(parent, key)))
        json_object_set_new(parent, key, json_array());
    json_array_append_new(json_object_get(parent, key), item);
}

// Such as "0,0 5,-2".
static void append_points(json_t *parent, const char *key, const char *text)
{
    json_object_set_new(parent, key, json_array());
    for (size_t length; *(text += strspn(text, " ")); text += length) {
        length = strcspn(text, " ");
        const char *comma = memchr(text, ',', length), *y = comma ? comma + 1 : text + length;
        append_to(parent, key,
                  json_pack("{s:s%,s:s%}", "x", text, comma ? (size_t)(comma - text) : length, "y",
                            y, (size_t)(text + length - y)));
    }
}

static const char *attribute(const char **names, const char **values, const char *name)
{
    while (*names && !g_str_equal(*names, name))
        names++, values++;
    return *values;
}

static json_t *with_attributes(json_t *object, const char **names, const char **values)
{
    for (; *names; names++, values++)
        json_object_set_new(object, *names, json_string(*values));
    return object;
}

static json_t *place(json_t *parent, size_t rule, const char **names, const char **values)
{
    const char *key = RULES[rule].key;
    if (RULES[rule].placement == AS_PARENT)
        return with_attributes(parent, names, values);
    if (RULES[rule].placement == AS_CELL) {
        const char *gid = attribute(names, values, "gid");
        append_to(parent, key, json_string(gid ? gid : "0"));
        return NULL;
    }
    if (RULES[rule].placement == AS_POINTS) {
        const char *points = attribute(names, values, "points");
        append_points(parent, key, points ? points : "");
        return NULL;
    }
    json_t *object = with_attributes(json_object(), names, values);
    if (RULES[rule].type)
        json_object_set_new(object, "type", json_string(RULES[rule].type));
    if (RULES[rule].placement == AS_ITEM)
        append_to(parent, key, object);
    else
        json_object_set_new(parent, key, object);
    return object;
}

static void on_start(GMarkupParseContext *context, const char *element, const char **names,
                     const char **values, gpointer data, GError **error)
{
    Converter *converter = data;
    if (converter->depth == MOST_DEPTH || (converter->depth == 0 && converter->root)) {
        input_fail(error, _("Elements are nested too deep, or follow the outermost one."));
        return;
    }
    json_t *object = NULL;
    if (converter->depth == 0) {
        object = converter->root = with_attributes(json_object(), names, values);
        json_object_set_new(object, "type", json_string(element));
    } else if (converter->open[converter->depth - 1]) {
        const GSList *stack = g_markup_parse_context_get_element_stack(context);
        g_autofree char *parent = g_strconcat(" ", stack->next->data, " ", NULL);
        size_t rule = 0;
        while (rule < G_N_ELEMENTS(RULES) &&
               !(g_str_equal(RULES[rule].element, element) && strstr(RULES[rule].parents, parent)))
            rule++;
        if (rule < G_N_ELEMENTS(RULES))
            object = place(converter->open[converter->depth - 1], rule, names, values);
    }
    converter->open[converter->depth++] = object;
    g_string_truncate(converter->text, 0);
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data,
                    GError **error)
{
    g_string_append_len(((Converter *)data)->text, text, (gssize)length);
}

static void on_end(GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
    Converter *converter = data;
    json_t *object = converter->open[--converter->depth];
    if (object && (g_str_equal(element, "data") || g_str_equal(element, "chunk")) &&
        !json_object_get(object, "data"))
        json_object_set_new(object, "data", json_string(converter->text->str));
}

json_t *tiled_xml_parse(const char *text, size_t length, GError **error)
{
    static const GMarkupParser parser = {on_start, on_end, on_text};
    g_autoptr(GString) element_text = g_string_new(NULL);
    Converter converter = {.text = element_text};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &converter, NULL);
    if (g_markup_parse_context_parse(context, text, (gssize)length, error) &&
        g_markup_parse_context_end_parse(context, error) &&
        (converter.root || input_fail(error, _("It has no elements."))))
        return converter.root;
    g_prefix_error(error, _("Invalid XML: "));
    json_decref(converter.root);
    return NULL;
}
