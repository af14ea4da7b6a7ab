#include <glib/gi18n.h>

#include "scene/check.h"
#include "scene/read.h"
#include "scene/variants.h"

static bool read_numbers(const Node *numbers, const Preset *preset, VariantTable *table,
                         int variant, GError **error)
{
    if (!node_is_given(numbers))
        return true;
    g_auto(GStrv) keys = g_new0(char *, table->count + 1);
    for (int row = 0; row < table->count; row++)
        keys[row] = variant_key(preset, table, row);
    if (!json_is_object(numbers->json))
        return node_fail_type(numbers, _("numbers, as {\"body.max_speed\": 4}"), error);

    // These keys hold names, which must match exactly.
    const char *key = NULL;
    json_t *value = NULL;
    size_t index = 0;
    json_object_foreach(numbers->json, key, value)
    {
        Node node = {value, numbers->source, numbers, key, index++};
        int row = 0;
        while (keys[row] && !g_str_equal(keys[row], key))
            row++;
        if (!keys[row])
            return input_fail_unknown(error, _("number"), key, (const char *const *)keys) ||
                   node_blame(&node, error);
        Setting setting = *table->rows[row].setting;
        setting.offset = 0;
        if (!read_setting(&node, &setting, NULL, &table->rows[row].values[variant], error))
            return false;
    }
    return true;
}

bool read_variants(const Node *object, Preset *preset, GError **error)
{
    Node list = node_member(object, "variants"), in_use = node_member(object, "variant");
    if (!node_check_list(&list, MAX_VARIANTS, error))
        return false;
    VariantTable table;
    preset_get_variants(preset, &table);
    for (int i = 0; i < (int)json_array_size(list.json); i++) {
        Node item = node_item(&list, i);
        Node name = node_member(&item, "name"), numbers = node_member(&item, "numbers");
        if (!node_check_object(&item, KEYS("name", "numbers"), NULL, error) ||
            !read_name(&name, &preset->variants[i], error) ||
            !read_numbers(&numbers, preset, &table, i, error))
            return false;
        if (preset_find_variant(preset, preset->variants[i]) >= 0)
            return node_fail(&name, error, _("Two variants are named \"%s\"."),
                             preset->variants[i]);
        preset->n_variants++;
    }

    const char *name = NULL;
    int variant = 0;
    if (node_is_given(&in_use) &&
        !(read_name(&in_use, &name, error) &&
          (variant_parse(preset, name, &variant, error) || node_blame(&in_use, error))))
        return false;
    return preset_set_variants(preset, &table, variant, error) || node_blame(&list, error);
}
