#include "export/describe.h"

#include <math.h>

#include "export/names.h"
#include "scene/file.h"
#include "scene/owners.h"

// Its number rises when characters that were exported before could not use a new shared file.
static const char RUNTIME_STEM[] = "steerlab_v1";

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
    double scale = is_length ? fit->scale : 1;
    const void *field = setting_field(setting, owner);
    if (setting->kind == SETTING_NUMBER) {
        put(object, "value", real_or_null(setting_get(setting, owner) * scale));
        put(object, "slider_max",
            json_real(setting->slider_max * (is_length ? fit->options.units_per_meter : 1)));
    } else if (setting->kind == SETTING_INTEGER) {
        put(object, "value", json_integer(*(const int *)field));
    } else if (setting->kind == SETTING_SWITCH) {
        put(object, "value", json_boolean(*(const bool *)field));
    } else if (setting->kind == SETTING_CHOICE) {
        put(object, "value", json_string(setting->choices[*(const int *)field].keyword));
    } else if (setting->kind == SETTING_POINT) {
        const Point *point = field;
        put_point(object, (Point){point->x * scale, point->y * scale});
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
        [SETTING_CHOICE] = "is_choice", [SETTING_SWITCH] = "is_switch",
        [SETTING_POINT] = "is_point",   [SETTING_TARGET] = "is_target",
        [SETTING_PATH] = "is_path",
    };
    json_t *settings = json_array();
    for (; *list; list++) {
        const Setting *setting = *list;
        json_t *described = json_pack(
            "{s:s, s:s, s:s, s:s?, s:f, s:b, s:b, s:b, s:b}", "key", setting->key, "label",
            setting->label, "help", setting->help, "zero_label", setting->zero_label, "min",
            setting->min, "is_length", quantity_has_length(setting->quantity), "is_hidden",
            setting->hidden, "is_coefficient", setting->nullable, "has_point", false);
        for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
            put(described, kinds[kind], json_boolean(kind == setting->kind && !setting->nullable));
        put_value(described, setting, owner, fit);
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

static void describe_owners(json_t *values, const Preset *preset, const Fit *fit)
{
    json_t *behaviors = json_array(), *exits = json_array();
    EACH_OWNER (owner, preset) {
        if (owner >= 0 && !preset->behaviors[owner].enabled)
            continue;
        g_autofree char *name = preset_owner_name(preset, owner);
        json_t *settings = describe_settings(preset_owner_settings(preset, owner),
                                             preset_owner(preset, owner), fit);
        if (owner == OWNER_BODY)
            put(values, "body", settings);
        else
            put(append_named(owner >= 0 ? behaviors : exits, name), "settings", settings);
    }
    put(values, "behaviors", behaviors);
    put(values, "exits", exits);
}

static json_t *describe_names(const char *const *names, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        append_named(list, names[i]);
    return list;
}

static bool has_role(const Preset *preset, unsigned roles)
{
    for (int i = 0; i < preset->n_behaviors; i++)
        if (preset->behaviors[i].enabled && behavior_has_role(&preset->behaviors[i], roles))
            return true;
    return false;
}

static bool names_group(const Target *target, const char *group)
{
    return target->kind == TARGET_GROUP && target->group == group;
}

static bool watches(const Preset *preset, const Group *group, bool is_own)
{
    bool is_watched = preset->body.solid && group->preset.body.solid;
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        bool has_default = behavior->target.kind == TARGET_NONE &&
                           (is_own ? behavior_watches_neighbors(behavior)
                                   : behavior_has_role(behavior, ROLE_AVOIDS_AGENTS));
        is_watched |= behavior->enabled &&
                      (has_default || (is_own && behavior_has_role(behavior, ROLE_SURROUNDS)) ||
                       names_group(&behavior->target, group->name) ||
                       names_group(&behavior->other, group->name));
    }
    for (int i = 0; i < preset->n_exits; i++)
        is_watched |= names_group(&preset->exits[i].target, group->name);
    return is_watched;
}

static void describe_groups(json_t *values, int own, const Fit *fit)
{
    const Scene *scene = fit->scene;
    const Preset *preset = &scene->groups[own].preset;
    json_t *watched = json_array(), *seen = json_array();
    for (int i = 0; i < scene->n_groups; i++) {
        const Group *group = &scene->groups[i];
        if (i == own || !watches(preset, group, false))
            continue;
        json_t *item = append_named(watched, group->name);
        put(item, "max_speed", json_real(group->preset.body.max_speed * fit->scale));
        put(item, "radius", json_real(group->preset.body.radius * fit->scale));
        put(item, "solid", json_boolean(group->preset.body.solid));
    }
    bool watches_own = watches(preset, &scene->groups[own], true);
    if (watches_own)
        json_array_append_new(
            seen, json_pack("{s:s, s:s}", "name", scene->groups[own].name, "identifier", "own"));
    json_array_extend(seen, watched);
    put(values, "seen", seen);
    put(values, "watched", watched);
    put(values, "watches_own", json_boolean(watches_own));
}

static void describe_level(json_t *values, const Preset *preset, const Scene *scene)
{
    json_t *paths = json_array();
    bool looks = false;
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        looks |= behavior->enabled && behavior->sight_radius > 0;
        if (behavior->enabled && behavior->path && !lists(paths, "name", behavior->path))
            put(append_named(paths, behavior->path), "loop",
                json_boolean(scene->paths[scene_find_path(scene, behavior->path)].loop));
    }
    for (int i = 0; i < preset->n_exits; i++)
        looks |= preset->exits[i].when == WHEN_SEES || preset->exits[i].when == WHEN_LOST;
    put(values, "needs_points", json_boolean(json_array_size(paths) > 0));
    put(values, "needs_input", json_boolean(has_role(preset, ROLE_PLAYED)));
    put(values, "needs_obstacles",
        json_boolean(looks || has_role(preset, ROLE_AVOIDS_OBSTACLES | ROLE_HIDES)));
    put(values, "paths", paths);
}

// The preset file, without what goes without saying.
static json_t *describe_file(const char *text)
{
    json_t *file = json_loads(text, 0, NULL), *behaviors = json_object_get(file, "behaviors");
    json_object_del(file, "name");
    for (size_t i = 0; i < json_array_size(behaviors); i++) {
        json_t *behavior = json_array_get(behaviors, i), *value = NULL;
        const char *key = NULL;
        void *next = NULL;
        json_object_foreach_safe(behavior, next, key, value)
        {
            if (json_is_null(value) || (json_is_true(value) && g_str_equal(key, "enabled")) ||
                (g_str_equal(key, "name") && json_equal(value, json_object_get(behavior, "type"))))
                json_object_del(behavior, key);
        }
    }
    return file;
}

json_t *describe_runtime(void)
{
    return json_pack("{s:s, s:i}", "runtime", RUNTIME_STEM, "max_behaviors", MAX_BEHAVIORS);
}

json_t *describe_group(const Scene *scene, int group, ExportOptions options,
                       const char *preset_text)
{
    Fit fit = {scene, options,
               options.units_per_meter / quantity_scale(QUANTITY_LENGTH, scene->units),
               options.y_down == (scene->units == UNITS_PIXELS) ? 1 : -1};
    const Preset *preset = &scene->groups[group].preset;
    g_autofree char *stem = group_file_stem(scene, group);
    g_autofree char *id = group_identifier(scene, group);
    g_autofree char *pascal = identifier_in_case(id, "pascal");
    g_autofree char *upper = identifier_in_case(id, "upper");
    json_t *values = describe_runtime();
    json_object_update_new(values, json_pack("{s:s, s:s, s:s, s:s, s:s}", "group",
                                             scene->groups[group].name, "stem", stem, "id", id,
                                             "Id", pascal, "ID", upper));
    put(values, "stem_has_dot", json_boolean(strchr(stem, '.')));
    put(values, "units_per_meter", json_real(options.units_per_meter));
    put(values, "up", json_real(options.y_down ? -1 : 1));
    put(values, "y_direction", json_string(options.y_down ? "down" : "up"));
    put(values, "number", json_integer(group));
    put(values, "seed", json_integer(scene->seed));
    put(values, "preset", describe_file(preset_text));
    put(values, "states", describe_names(preset->states, preset->n_states));
    put(values, "variants", describe_names(preset->variants, preset->n_variants));
    describe_owners(values, preset, &fit);
    describe_groups(values, group, &fit);
    describe_level(values, preset, scene);
    return values;
}
