#include "export/inspector.h"

#include "export/names.h"
#include "export/syntax.h"

// Members of a Godot node, and of the script, that a name followed by a key could spell.
static const char *const RESERVED[] = {
    "collision_priority", "process_priority",     "process_physics_priority", "scene_file_path",
    "floor_max_angle",    "floor_constant_speed", "wall_min_slide_angle",     "steering_variant",
};

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool is_set(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static char *key_of(const char *prefix, const char *suffix)
{
    g_autofree char *name = g_strconcat(prefix, suffix, NULL);
    return identifier_key(name);
}

// The item's identifier and a _, with a number if any of the suffixes would spell a taken name.
static json_t *claim_prefix(GHashTable *taken, const json_t *item, const char *const *suffixes)
{
    g_autoptr(GString) prefix = g_string_new(NULL);
    g_string_printf(prefix, "%s_", text_of(item, "identifier"));
    for (int i = 0, number = 2; suffixes[i];) {
        g_autofree char *key = key_of(prefix->str, suffixes[i++]);
        if (g_hash_table_contains(taken, key)) {
            g_string_printf(prefix, "%s_%d_", text_of(item, "identifier"), number++);
            i = 0;
        }
    }
    for (; *suffixes; suffixes++)
        g_hash_table_add(taken, key_of(prefix->str, *suffixes));
    return json_string(prefix->str);
}

static json_t *describe_slots(GHashTable *taken, json_t *items, const char *const *suffixes)
{
    json_t *slots = json_array();
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *slot = json_copy(json_array_get(items, i));
        json_object_set_new(slot, "prefix", claim_prefix(taken, slot, suffixes));
        json_array_append_new(slots, slot);
    }
    return slots;
}

static json_t *describe_rows(const json_t *settings, const char *owner)
{
    static const char *const kinds[] = {"is_number", "is_coefficient", "is_integer",
                                        "is_switch", "is_point",       "has_point"};
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(settings); i++) {
        json_t *row = json_copy(json_array_get(settings, i));
        bool is_shown = false;
        for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
            is_shown |= is_set(row, kinds[k]);
        bool is_signed = json_number_value(json_object_get(row, "min")) < 0;
        json_object_set_new(row, "is_signed", json_boolean(is_signed));
        json_object_set_new(row, "owner", json_string(owner));
        if (is_shown && !is_set(row, "is_hidden") && !g_str_equal(text_of(row, "key"), "enabled"))
            json_array_append(rows, row);
        json_decref(row);
    }
    return rows;
}

// `item` is a behavior or an exit, or NULL for the body, whose variables are its bare keys.
static json_t *describe_section(GHashTable *taken, const json_t *item, const json_t *settings)
{
    const char *name = item ? text_of(item, "name") : "body";
    json_t *rows = describe_rows(settings, name);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        g_autofree char *marker = g_strconcat(text_of(row, "key"), "_node", NULL);
        g_strv_builder_add_many(builder, text_of(row, "key"),
                                is_set(row, "has_point") ? marker : NULL, NULL);
        if (!item)
            g_hash_table_add(taken, key_of("", text_of(row, "key")));
    }
    g_auto(GStrv) suffixes = g_strv_builder_end(builder);
    json_t *prefix =
        item ? claim_prefix(taken, item, (const char *const *)suffixes) : json_string("");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_object_set_new(row, "variable",
                            json_sprintf("%s%s", json_string_value(prefix), text_of(row, "key")));
    }
    return json_pack("{s:s, s:o, s:b, s:o}", "name", item ? name : "Body", "prefix", prefix,
                     "is_body", !item, "rows", rows);
}

// Godot's menu takes commas as separators, so a name that has one must be typed.
static json_t *describe_variant_hint(const json_t *variants)
{
    g_autoptr(GString) hint = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const char *name = text_of(json_array_get(variants, i), "name");
        if (!strchr(name, ','))
            g_string_append_printf(hint, "%s%s", hint->len ? "," : "", name);
    }
    return json_string(hint->str);
}

// Unity's menu is an enum.
static json_t *describe_variant_choices(const json_t *variants)
{
    json_t *choices = json_array();
    for (size_t i = 0; i < json_array_size(variants); i++) {
        const char *name = text_of(json_array_get(variants, i), "name");
        g_autofree char *words = name_as_identifier(name);
        g_autofree char *member = identifier_in_case(words, "pascal");
        int number = (int)(g_str_hash(name) % G_MAXINT) + 1;
        bool is_plain = g_ascii_strcasecmp(member, name) == 0 && !g_str_equal(member, "None");
        for (size_t j = 0; j < i; j++)
            is_plain &= !g_str_equal(member, text_of(json_array_get(choices, j), "member"));
        json_array_append_new(
            choices,
            json_pack("{s:s, s:i, s:o}", "name", name, "number", number, "member",
                      is_plain ? json_string(member) : json_sprintf("%s_%d", member, number)));
    }
    return choices;
}

// Unity's one tag for a character starts with a capital.
static void add_tags(json_t *slots)
{
    for (size_t i = 0; i < json_array_size(slots); i++) {
        const char *name = text_of(json_array_get(slots, i), "name");
        json_object_set_new(json_array_get(slots, i), "tag",
                            json_string(g_ascii_strcasecmp(name, "player") == 0 ? "Player" : name));
    }
}

void describe_inspector(json_t *values)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(RESERVED); i++)
        g_hash_table_add(taken, identifier_key(RESERVED[i]));

    json_t *sections = json_array();
    json_array_append_new(sections, describe_section(taken, NULL, json_object_get(values, "body")));
    json_object_set_new(values, "group_slots",
                        describe_slots(taken, json_object_get(values, "watched"),
                                       (const char *const[]){"nodes", NULL}));
    add_tags(json_object_get(values, "group_slots"));
    json_object_set_new(values, "path_slots",
                        describe_slots(taken, json_object_get(values, "paths"),
                                       (const char *const[]){"path", "loops", NULL}));
    g_autoptr(json_t) owners = json_copy(json_object_get(values, "behaviors"));
    json_array_extend(owners, json_object_get(values, "exits"));
    for (size_t i = 0; i < json_array_size(owners); i++) {
        const json_t *item = json_array_get(owners, i);
        g_autoptr(json_t) section =
            describe_section(taken, item, json_object_get(item, "settings"));
        if (json_array_size(json_object_get(section, "rows")) > 0)
            json_array_append(sections, section);
    }
    json_object_set_new(values, "sections", sections);
    const json_t *variants = json_object_get(values, "variants");
    json_object_set_new(values, "has_variants", json_boolean(json_array_size(variants) > 0));
    json_object_set_new(values, "variant_hint", describe_variant_hint(variants));
    json_object_set_new(values, "variant_choices", describe_variant_choices(variants));
}
