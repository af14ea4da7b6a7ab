#include "scene/variants.h"

#include <glib/gi18n.h>

#include "scene/text.h"

static bool same_number(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static double stored(const Preset *preset, int variant, int owner, const Setting *setting,
                     double otherwise)
{
    for (const Override *each = preset->overrides; each < preset->overrides + preset->n_overrides;
         each++)
        if (each->variant == variant && each->owner == owner && each->offset == setting->offset)
            return each->value;
    return otherwise;
}

void preset_get_variants(const Preset *preset, VariantTable *table)
{
    table->count = 0;
    EACH_OWNER (owner, preset) {
        for (SettingList list = preset_owner_settings(preset, owner); *list; list++) {
            if ((*list)->kind != SETTING_NUMBER)
                continue;
            table->rows[table->count].owner = owner;
            table->rows[table->count].setting = *list;
            double *values = table->rows[table->count++].values;
            double in_use = setting_get(*list, preset_owner(preset, owner));
            double base = stored(preset, 0, owner, *list, in_use);
            for (int variant = 0; variant < MAX_VARIANTS; variant++)
                values[variant] = variant < preset->n_variants
                                      ? stored(preset, variant, owner, *list, base)
                                      : base;
            values[preset->variant] = in_use;
        }
    }
}

bool variant_differs(const VariantTable *table, int row, int variant)
{
    return !same_number(table->rows[row].values[variant], table->rows[row].values[0]);
}

static bool check_differences(const VariantTable *table, int n_variants, GError **error)
{
    int count = 0;
    for (int row = 0; row < table->count; row++)
        for (int variant = 1; variant < n_variants; variant++)
            count += variant_differs(table, row, variant);
    return count <= MAX_DIFFERENCES ||
           input_fail(error, _("The variants differ in %d numbers, and the limit is %d."), count,
                      MAX_DIFFERENCES);
}

bool preset_set_variants(Preset *preset, const VariantTable *table, int in_use, GError **error)
{
    if (!check_differences(table, preset->n_variants, error))
        return false;
    preset->variant = in_use;
    preset->n_overrides = 0;
    for (int row = 0; row < table->count; row++) {
        const Setting *setting = table->rows[row].setting;
        const double *values = table->rows[row].values;
        int owner = table->rows[row].owner;
        setting_set(setting, preset_owner(preset, owner), values[in_use]);
        for (int variant = 0; variant < preset->n_variants; variant++)
            if (variant != in_use && (variant == 0 || variant_differs(table, row, variant)))
                preset->overrides[preset->n_overrides++] =
                    (Override){variant, (gint8)owner, setting->offset, values[variant]};
    }
    return true;
}

char *variant_key(const Preset *preset, const VariantTable *table, int row)
{
    g_autofree char *owner = preset_owner_name(preset, table->rows[row].owner);
    return g_strjoin(".", owner, table->rows[row].setting->key, NULL);
}

bool preset_check_variants(const Preset *preset, GError **error)
{
    if (preset->n_variants == 0)
        return true;
    VariantTable table;
    preset_get_variants(preset, &table);
    for (int row = 0; row < table.count; row++)
        for (int variant = 0; variant < preset->n_variants; variant++)
            if (!setting_check(table.rows[row].setting, table.rows[row].values[variant], error))
                return false;
    return check_differences(&table, preset->n_variants, error);
}

bool preset_variants_equal(const Preset *a, const Preset *b)
{
    bool equal = a->n_variants == b->n_variants && a->variant == b->variant;
    if (!equal || a->n_variants == 0)
        return equal;
    VariantTable first, second;
    preset_get_variants(a, &first);
    preset_get_variants(b, &second);
    equal = first.count == second.count;
    for (int variant = 0; variant < a->n_variants; variant++) {
        equal &= a->variants[variant] == b->variants[variant];
        for (int row = 0; equal && row < first.count; row++)
            equal = same_number(first.rows[row].values[variant], second.rows[row].values[variant]);
    }
    return equal;
}

int preset_find_variant(const Preset *preset, const char *name)
{
    for (int i = 0; i < preset->n_variants; i++)
        if (g_strcmp0(preset->variants[i], name) == 0)
            return i;
    return -1;
}

void preset_use_variant(Preset *preset, int variant)
{
    VariantTable table;
    preset_get_variants(preset, &table);
    preset_set_variants(preset, &table, variant, NULL);
}

void preset_renumber_owner(Preset *preset, int from, int to)
{
    for (int i = 0; i < preset->n_overrides; i++)
        if (preset->overrides[i].owner == from)
            preset->overrides[i].owner = (gint8)to;
}
