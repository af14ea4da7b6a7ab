#include "panel/field.h"

#include <glib/gi18n.h>
#include <math.h>

#include "common/typed-number.h"
#include "scene/edit.h"
#include "scene/variants.h"

const Group *chosen_group(SlDocument *document)
{
    return &sl_document_get_scene(document)->groups[sl_document_get_chosen_group(document)];
}

const Scene *field_scene(const Field *field)
{
    return sl_document_get_scene(field->document);
}

Address field_address(const Field *field)
{
    return (Address){sl_document_get_chosen_group(field->document), field->owner, field->setting};
}

static void *find_owner(const Field *field, const Scene *scene)
{
    return field->owner == OWNER_SCENE ? (void *)scene : address_owner(scene, field_address(field));
}

void *field_value(const Field *field, const Scene *scene)
{
    return setting_field(field->setting, find_owner(field, scene));
}

static double *find_part(const Field *field, const Scene *scene)
{
    void *value = field_value(field, scene);
    Point *point = field->setting->kind == SETTING_TARGET ? &((Target *)value)->point : value;
    return field->part == 0 ? &point->x : &point->y;
}

double field_get_number(const Field *field)
{
    const Scene *scene = field_scene(field);
    if (!setting_is_scalar(field->setting))
        return *find_part(field, scene);
    if (field->owner == OWNER_SCENE)
        return setting_get(field->setting, scene);
    return address_get(scene, field_address(field));
}

void field_set_number(const Field *field, double value, gconstpointer run)
{
    Scene *scene = scene_copy(field_scene(field));
    g_autoptr(GError) error = NULL;
    if (!setting_is_scalar(field->setting))
        *find_part(field, scene) = value + 0.0; // Files do not keep the sign of a zero.
    else if (field->owner != OWNER_SCENE)
        address_set(scene, field_address(field), value, &error);
    else if (field_value(field, scene) == &scene->units)
        scene_convert_units(scene, (Units)value, &error);
    else
        setting_set(field->setting, scene, value);
    sl_document_edit_in_run(field->document, scene, error, run);
}

bool field_check_number(const Field *field, double value, GError **error)
{
    static const Setting coordinate = {
        .kind = SETTING_NUMBER, .min = -MAX_COORDINATE, .max = MAX_COORDINATE};
    bool is_target = field->setting->kind == SETTING_TARGET;
    return setting_check(is_target ? &coordinate : field->setting, value, error);
}

/// Where another version of the scene has a field.
typedef struct {
    Address address;
    int variant;
} Counterpart;

static bool find_counterpart(const Field *field, const Scene *version, Counterpart *found)
{
    const Scene *scene = field_scene(field);
    *found = (Counterpart){field_address(field)};
    if (version->units != scene->units || field->owner == OWNER_SCENE)
        return version->units == scene->units;
    const Preset *own = &chosen_group(field->document)->preset;
    found->address.group = scene_find_same_group(version, scene, found->address.group);
    if (found->address.group < 0)
        return false;
    const Preset *preset = &version->groups[found->address.group].preset;
    if (own->variant > 0)
        found->variant = preset_find_variant(preset, own->variants[own->variant]);
    if (found->variant < 0 || field->owner < 0)
        return found->variant >= 0;
    const Behavior *behavior = &own->behaviors[field->owner];
    found->address.owner = preset_find_behavior(preset, behavior->name);
    return found->address.owner >= 0 &&
           preset->behaviors[found->address.owner].type == behavior->type;
}

static bool holds_field(const Scene *version, gconstpointer field)
{
    return find_counterpart(field, version, &(Counterpart){0});
}

/// The field's owner in a version that has it, or in `copy` if another variant is in use there.
static const void *owner_in(const Scene *version, Counterpart place, Preset *copy)
{
    if (place.address.owner == OWNER_SCENE)
        return version;
    const Preset *preset = &version->groups[place.address.group].preset;
    if (place.variant == preset->variant || place.address.owner == OWNER_GROUP)
        return address_owner(version, place.address);
    *copy = *preset;
    preset_use_variant(copy, place.variant);
    return preset_owner(copy, place.address.owner);
}

static const void *find_original(const Field *field, Preset *copy)
{
    const Scene *version = sl_document_find_original(field->document, holds_field, field);
    Counterpart place;
    find_counterpart(field, version, &place);
    return owner_in(version, place, copy);
}

static char *describe_value(const Field *field, const void *owner)
{
    const Setting *setting = field->setting;
    if (setting->kind == SETTING_POINT) {
        const Point *point = setting_field(setting, owner);
        return g_strdup_printf("%s, %s", typed_number_format(point->x).text,
                               typed_number_format(point->y).text);
    }
    double value = setting_get(setting, owner);
    if (setting->kind == SETTING_SWITCH)
        return g_strdup(value != 0 ? _("on") : _("off"));
    if (setting->kind == SETTING_CHOICE)
        return g_strdup(_(setting->choices[(int)value].label));
    return g_strdup(isnan(value) ? _("top speed") : typed_number_format(value).text);
}

char *field_describe_original(const Field *field)
{
    const Setting *setting = field->setting;
    if (!setting_is_scalar(setting) && setting->kind != SETTING_POINT)
        return NULL;
    Preset copy;
    const void *original = find_original(field, &copy);
    bool is_same = setting_equal(setting, original, find_owner(field, field_scene(field)));
    return is_same ? NULL : describe_value(field, original);
}

char *field_describe_base(const Field *field)
{
    if (field->owner == OWNER_SCENE || field->setting->kind != SETTING_NUMBER)
        return NULL;
    Preset copy;
    const void *base = owner_in(field_scene(field), (Counterpart){field_address(field)}, &copy);
    if (setting_equal(field->setting, base, find_owner(field, field_scene(field))))
        return NULL;
    g_autofree char *value = describe_value(field, base);
    return g_strdup_printf("%s: %s", chosen_group(field->document)->preset.variants[0], value);
}

void field_reset(const Field *field)
{
    Preset copy;
    const void *original = find_original(field, &copy);
    if (setting_is_scalar(field->setting)) {
        field_set_number(field, setting_get(field->setting, original), NULL);
        return;
    }
    Scene *scene = scene_copy(field_scene(field));
    setting_copy(field->setting, find_owner(field, scene), original);
    sl_document_edit(field->document, scene, NULL);
}

bool field_is_null(const Field *field)
{
    return field->setting->nullable && isnan(*(double *)field_value(field, field_scene(field)));
}

const char *field_unit(const Field *field)
{
    bool is_target = field->setting->kind == SETTING_TARGET;
    return quantity_symbol(is_target ? QUANTITY_LENGTH : field->setting->quantity,
                           field_scene(field)->units);
}

const char *field_part_label(const Field *field)
{
    if (setting_is_scalar(field->setting))
        return NULL;
    if (g_str_equal(field->setting->key, "size"))
        return field->part == 0 ? _("Width") : _("Height");
    if (g_str_equal(field->setting->key, "offset"))
        return field->part == 0 ? _("Ahead") : _("Left");
    return field->part == 0 ? _("X") : _("Y");
}

char *field_name(const Field *field)
{
    return g_strjoin(" ", _(field->setting->label), field_part_label(field), NULL);
}
