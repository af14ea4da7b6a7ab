// Edits to a group's list of variants.
#include <glib/gi18n.h>

#include "scene/check.h"
#include "scene/edit-parts.h"
#include "scene/edit.h"
#include "scene/variants.h"

static int find_variant(const void *preset, const char *name)
{
    return preset_find_variant(preset, name);
}

int scene_add_variant(Scene *scene, int group, const char *name, GError **error)
{
    Preset preset = scene->groups[group].preset;
    if (!name_check(name, error) ||
        !(preset.n_variants < MAX_VARIANTS ||
          input_fail(error, _("A group can have at most %d variants."), MAX_VARIANTS)))
        return -1;
    VariantTable table;
    preset_get_variants(&preset, &table);
    if (preset.n_variants == 0)
        preset.variants[preset.n_variants++] = g_intern_string("normal");
    int added = preset.n_variants;
    preset.variants[added] = unused_name(name, find_variant, &preset);
    preset.n_variants++;
    for (int row = 0; row < table.count; row++)
        table.rows[row].values[added] = table.rows[row].values[preset.variant];
    bool is_kept = preset_set_variants(&preset, &table, preset.variant, error) &&
                   keep_preset(scene, group, &preset, error);
    return is_kept ? added : -1;
}

bool scene_rename_variant(Scene *scene, int group, int variant, const char *name, GError **error)
{
    Preset *preset = &scene->groups[group].preset;
    if (!name_check(name, error))
        return false;
    int holder = preset_find_variant(preset, name);
    if (holder >= 0 && holder != variant)
        return input_fail(error, _("There is already a variant named \"%s\"."), name);
    preset->variants[variant] = g_intern_string(name);
    return true;
}

bool scene_remove_variant(Scene *scene, int group, int variant, GError **error)
{
    Preset preset = scene->groups[group].preset;
    VariantTable table;
    preset_get_variants(&preset, &table);
    for (int row = 0; row < table.count; row++)
        remove_item(table.rows[row].values, &(int){preset.n_variants}, sizeof(double), variant);
    remove_item((void *)preset.variants, &preset.n_variants, sizeof(char *), variant);
    int in_use = preset.variant == variant ? 0 : preset.variant - (preset.variant > variant);
    if (preset.n_variants == 1)
        preset.n_variants = 0;
    return preset_set_variants(&preset, &table, in_use, error) &&
           keep_preset(scene, group, &preset, error);
}

bool scene_use_variant(Scene *scene, int group, int variant, GError **error)
{
    Preset preset = scene->groups[group].preset;
    preset_use_variant(&preset, variant);
    return keep_preset(scene, group, &preset, error);
}
