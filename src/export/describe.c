#include "export/describe.h"

#include <math.h>

#include "export/laws.h"
#include "export/names.h"
#include "scene/read.h"

typedef struct {
    const Scene *scene;
    ExportOptions options;
    double scale; ///< From the scene's lengths to the game's.
    double y_sign;
} Fit;

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

static void put_point(json_t *object, Point point)
{
    put(object, "x", json_real(point.x));
    put(object, "y", json_real(point.y));
    put(object, "value", json_pack("[f, f]", point.x, point.y));
}

static void put_target(json_t *object, const Target *target, const Fit *fit)
{
    put(object, "has_point", json_boolean(target->kind == TARGET_POINT));
    put(object, "has_group", json_boolean(target->kind == TARGET_GROUP));
    if (target->kind == TARGET_POINT)
        put_point(object, (Point){target->point.x * fit->scale,
                                  target->point.y * fit->scale * fit->y_sign});
    else
        put(object, "value",
            target->kind == TARGET_GROUP ? json_string(target->group) : json_null());
}

static json_t *real_or_null(double value)
{
    return isnan(value) ? json_null() : json_real(value);
}

static void put_value(json_t *object, const Setting *setting, const void *owner, const Fit *fit)
{
    bool is_length = quantity_has_length(setting->quantity);
    double scale = is_length ? fit->scale : 1,
           per_meter = is_length ? fit->options.units_per_meter : 1;
    const void *field = setting_field(setting, owner);
    if (setting->kind == SETTING_NUMBER) {
        put(object, "value", real_or_null(setting_get(setting, owner) * scale));
        put(object, "default", real_or_null(setting->default_value * per_meter));
        put(object, "slider_max", json_real(setting->slider_max * per_meter));
    } else if (setting->kind == SETTING_INTEGER) {
        put(object, "value", json_integer(*(const int *)field));
        put(object, "default", json_integer((int)setting->default_value));
    } else if (setting->kind == SETTING_CHOICE) {
        put(object, "value", json_string(setting->choices[*(const int *)field].keyword));
    } else if (setting->kind == SETTING_POINT) {
        const Point *point = field;
        put_point(object, (Point){point->x * scale, point->y * scale});
        put(object, "default_x", json_real(setting->default_point.x * per_meter));
        put(object, "default_y", json_real(setting->default_point.y * per_meter));
    } else if (setting->kind == SETTING_TARGET) {
        put_target(object, field, fit);
    } else {
        const char *path = *(const char *const *)field;
        put(object, "value", path ? json_string(path) : json_null());
    }
}

static json_t *describe_settings(SettingList list, const void *owner, const Fit *fit)
{
    static const char *const kinds[] = {
        [SETTING_NUMBER] = "is_number", [SETTING_INTEGER] = "is_integer",
        [SETTING_CHOICE] = "is_choice", [SETTING_POINT] = "is_point",
        [SETTING_TARGET] = "is_target", [SETTING_PATH] = "is_path",
    };
    json_t *settings = json_array();
    for (; *list; list++) {
        const Setting *setting = *list;
        if (setting->kind == SETTING_SWITCH)
            continue;
        json_t *described = json_pack(
            "{s:s, s:s, s:s, s:s?, s:f, s:b, s:b, s:b}", "key", setting->key, "label",
            setting->label, "help", setting->help, "zero_label", setting->zero_label, "min",
            setting->min, "is_length", quantity_has_length(setting->quantity), "is_hidden",
            setting->hidden, setting->nullable ? "is_coefficient" : kinds[setting->kind], true);
        put_value(described, setting, owner, fit);
        bool is_number = setting->kind == SETTING_NUMBER || setting->kind == SETTING_INTEGER;
        put(described, "is_tunable",
            json_boolean(json_object_get(described, "x") || (is_number && !setting->nullable)));
        json_array_append_new(settings, described);
    }
    return settings;
}

static bool lists(const json_t *list, const char *key, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (g_str_equal(json_string_value(json_object_get(json_array_get(list, i), key)), text))
            return true;
    return false;
}

// Appends an item with a `name`, and an `identifier` that no other in the list has in any case.
static json_t *append_named(json_t *list, const char *name)
{
    g_autofree char *words = name_as_identifier(name);
    g_autoptr(GString) identifier = g_string_new(words);
    g_autofree char *key = identifier_key(words);
    for (int number = 2; lists(list, "identifier_key", key); number++) {
        g_string_printf(identifier, "%s_%d", words, number);
        g_free(key);
        key = identifier_key(identifier->str);
    }
    json_t *item = json_pack("{s:s, s:s, s:s}", "name", name, "identifier", identifier->str,
                             "identifier_key", key);
    json_array_append_new(list, item);
    return item;
}

static json_t *describe_behaviors(const Preset *preset, const Fit *fit)
{
    json_t *behaviors = json_array();
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        const BehaviorInfo *info = behavior_info(behavior->type);
        g_autofree char *law = law_name(behavior);
        json_t *item = append_named(behaviors, behavior->name);
        put(item, "type", json_string(info->keyword));
        put(item, "law", json_string(law));
        put(item, "settings", describe_settings(info->settings, behavior, fit));
    }
    return behaviors;
}

// The keys that an object of a preset file may have.
static json_t *describe_keys(const char *const *others, SettingList settings)
{
    json_t *keys = json_array();
    for (; *others; others++)
        json_array_append_new(keys, json_pack("{s:s}", "key", *others));
    for (; settings && *settings; settings++)
        json_array_append_new(keys, json_pack("{s:s}", "key", (*settings)->key));
    return keys;
}

// Gives each law the settings of its type, and returns those that not every type has.
static json_t *describe_fields(json_t *laws, const Fit *fit)
{
    json_t *fields = json_array();
    for (size_t i = 0; i < json_array_size(laws); i++) {
        json_t *law = json_array_get(laws, i);
        Behavior plain = behavior_default(json_integer_value(json_object_get(law, "type_number")),
                                          NULL, NULL, fit->scene->units);
        json_t *settings = describe_settings(behavior_info(plain.type)->settings, &plain, fit);
        put(law, "settings", settings);
        put(law, "keys", describe_keys(KEYS("type", "name"), behavior_info(plain.type)->settings));
        for (size_t j = 0; j < json_array_size(settings); j++) {
            json_t *setting = json_array_get(settings, j);
            const char *key = json_string_value(json_object_get(setting, "key"));
            if (!g_strv_contains(KEYS("coefficient", "weight", "priority"), key) &&
                !json_object_get(setting, "is_choice") && !lists(fields, "key", key))
                json_array_append(fields, setting);
        }
    }
    return fields;
}

static bool watches(const Preset *preset, const char *group)
{
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if ((behavior->target.kind == TARGET_GROUP && behavior->target.group == group) ||
            (behavior->other.kind == TARGET_GROUP && behavior->other.group == group) ||
            (behavior->target.kind == TARGET_NONE && behavior->type == BEHAVIOR_AVOID_AGENTS))
            return true;
    }
    return false;
}

static void describe_surroundings(json_t *values, int own, const Preset *preset, const Fit *fit)
{
    const Scene *scene = fit->scene;
    json_t *watched = json_array(), *paths = json_array();
    for (int i = 0; i < scene->n_groups; i++) {
        const Group *group = &scene->groups[i];
        if (i == own || !watches(preset, group->name))
            continue;
        json_t *item = append_named(watched, group->name);
        put(item, "max_speed", json_real(group->preset.body.max_speed * fit->scale));
        put(item, "radius", json_real(group->preset.body.radius * fit->scale));
    }
    bool watches_own = watches(preset, scene->groups[own].name);
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        watches_own |= behavior_watches_neighbors(behavior) && behavior->target.kind == TARGET_NONE;
        if (behavior->path && !lists(paths, "name", behavior->path))
            put(append_named(paths, behavior->path), "loop",
                json_boolean(scene->paths[scene_find_path(scene, behavior->path)].loop));
    }
    json_t *seen = json_array();
    if (watches_own)
        json_array_append_new(
            seen, json_pack("{s:s, s:s}", "name", scene->groups[own].name, "identifier", "own"));
    json_array_extend(seen, watched);
    put(values, "seen", seen);
    put(values, "watched", watched);
    put(values, "has_watched", json_boolean(json_array_size(watched) > 0));
    put(values, "watches_own", json_boolean(watches_own));
    put(values, "paths", paths);
}

static int compare_priorities(gconstpointer a, gconstpointer b)
{
    return ((const Behavior *)a)->priority - ((const Behavior *)b)->priority;
}

static Preset enabled_in_order(const Preset *preset)
{
    g_autoptr(GArray) enabled = g_array_sized_new(FALSE, FALSE, sizeof(Behavior), MAX_BEHAVIORS);
    for (int i = 0; i < preset->n_behaviors; i++)
        if (preset->behaviors[i].enabled)
            g_array_append_vals(enabled, &preset->behaviors[i], 1);
    g_array_sort(enabled, compare_priorities);
    Preset result = {preset->body, (int)enabled->len};
    memcpy(result.behaviors, enabled->data, enabled->len * sizeof(Behavior));
    return result;
}

json_t *describe_group(const Scene *scene, int group, ExportOptions options, const Syntax *syntax)
{
    Fit fit = {scene, options,
               options.units_per_meter / quantity_scale(QUANTITY_LENGTH, scene->units),
               options.y_down == (scene->units == UNITS_PIXELS) ? 1 : -1};
    Preset preset = enabled_in_order(&scene->groups[group].preset);
    g_autofree char *stem = group_file_stem(scene, group);
    g_autofree char *id = group_identifier(scene, group);
    g_autofree char *pascal = identifier_in_case(id, "pascal");
    g_autofree char *upper = identifier_in_case(id, "upper");
    json_t *values = json_pack("{s:s, s:s, s:s, s:s, s:s}", "group", scene->groups[group].name,
                               "stem", stem, "id", id, "Id", pascal, "ID", upper);
    put(values, "stem_has_dot", json_boolean(strchr(stem, '.')));
    put(values, "version", json_integer(FORMAT_VERSION));
    put(values, "max_behaviors", json_integer(MAX_BEHAVIORS));
    put(values, "max_name_bytes", json_integer(MAX_NAME_BYTES));
    put(values, "pixels_per_meter", json_real(PIXELS_PER_METER));
    put(values, "units_per_meter", json_real(options.units_per_meter));
    put(values, "up", json_real(options.y_down ? -1 : 1));
    put(values, "y_direction", json_string(options.y_down ? "down" : "up"));
    put(values, "seed", json_integer(scene->seed));
    put(values, "file_keys", describe_keys(PRESET_FILE_KEYS, NULL));
    put(values, "body", describe_settings(body_settings(), &preset.body, &fit));
    put(values, "behaviors", describe_behaviors(&preset, &fit));
    describe_laws(values, &preset, syntax);
    put(values, "fields", describe_fields(json_object_get(values, "laws"), &fit));
    describe_surroundings(values, group, &preset, &fit);
    return values;
}
