#include "panel/field.h"

#include <glib/gi18n.h>
#include <math.h>

#include "common/typed-number.h"
#include "scene/edit.h"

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

/// The same owner in another version of the scene, or NULL.
static const void *find_same_owner(const Field *field, const Scene *version)
{
    const Scene *scene = field_scene(field);
    if (version->units != scene->units)
        return NULL;
    if (field->owner == OWNER_SCENE)
        return version;
    Address address = field_address(field);
    address.group = scene_find_same_group(version, scene, address.group);
    if (address.group < 0)
        return NULL;
    if (field->owner < 0)
        return address_owner(version, address);
    const Behavior *behavior = find_owner(field, scene);
    const Preset *preset = &version->groups[address.group].preset;
    int index = preset_find_behavior(preset, behavior->name);
    return index >= 0 && preset->behaviors[index].type == behavior->type ? &preset->behaviors[index]
                                                                         : NULL;
}

static bool holds_field(const Scene *version, gconstpointer field)
{
    return find_same_owner(field, version) != NULL;
}

static const void *find_original(const Field *field)
{
    return find_same_owner(field, sl_document_find_original(field->document, holds_field, field));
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
    if (setting->kind == SETTING_CHOICE)
        return g_strdup(_(setting->choices[(int)value].label));
    return g_strdup(isnan(value) ? _("top speed") : typed_number_format(value).text);
}

char *field_describe_original(const Field *field)
{
    const Setting *setting = field->setting;
    if (!setting_is_scalar(setting) && setting->kind != SETTING_POINT)
        return NULL;
    const void *original = find_original(field);
    bool is_same = setting_equal(setting, original, find_owner(field, field_scene(field)));
    return is_same ? NULL : describe_value(field, original);
}

void field_reset(const Field *field)
{
    const void *original = find_original(field);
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
