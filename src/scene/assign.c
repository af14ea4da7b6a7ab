// Changing a setting by its address.
#include <glib/gi18n.h>
#include <math.h>

#include "scene/address.h"
#include "scene/check.h"
#include "scene/edit.h"
#include "scene/values.h"

static bool is_count(Address address)
{
    return address.owner == OWNER_GROUP && address.setting->offset == offsetof(Group, count);
}

// Keeps a change to a group if the scene is still within its limits.
static bool keep_or_restore(Scene *scene, int group, const Group *before, bool ok, GError **error)
{
    if (ok && scene_check_totals(scene, error))
        return true;
    scene->groups[group] = *before;
    return false;
}

bool address_set(Scene *scene, Address address, double value, GError **error)
{
    if (!setting_is_scalar(address.setting))
        return input_fail(error, _("\"%s\" is not a number."), address.setting->key);
    if (address.setting->kind == SETTING_INTEGER)
        value = round(value);
    if (!setting_check(address.setting, value, error))
        return false;
    if (is_count(address))
        return scene_set_count(scene, address.group, (int)value, error);

    Group before = scene->groups[address.group];
    setting_set(address.setting, address_owner(scene, address), value);
    return keep_or_restore(scene, address.group, &before, true, error);
}

static json_t *parse_json(const char *text)
{
    return json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
}

static bool is_word(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (g_ascii_strcasecmp(text, *words) == 0)
            return true;
    return false;
}

static bool is_name_in(const Scene *scene, const Setting *setting, const char *text)
{
    return (setting->kind == SETTING_TARGET && scene_find_group(scene, text) >= 0) ||
           (setting->kind == SETTING_PATH && scene_find_path(scene, text) >= 0);
}

// True for text that stands for itself in JSON, and so cannot be a bare name.
static bool is_literal(const char *text)
{
    g_autoptr(json_t) json = parse_json(text);
    return json_is_null(json) || json_is_string(json) || json_is_array(json) ||
           json_is_object(json);
}

// A value is written as in a file, but quotes and brackets may be left out.
static json_t *parse_value(const Scene *scene, const Setting *setting, const char *text,
                           GError **error)
{
    if (is_literal(text))
        return parse_json(text);
    if (is_name_in(scene, setting, text))
        return json_string(text);

    g_autofree char *word = g_strstrip(g_utf8_make_valid(text, -1));
    if (is_word(word, KEYS("null")))
        return json_null();
    if (setting->kind == SETTING_TARGET && is_word(word, KEYS("home")))
        return json_pack("{ss}", "place", "home");
    if (setting->kind == SETTING_NUMBER || setting->kind == SETTING_INTEGER) {
        double number = 0;
        return number_parse(word, &number, error) ? json_real(number) : NULL;
    }
    if (setting->kind == SETTING_SWITCH && is_word(word, KEYS("true", "on", "yes", "1")))
        return json_true();
    if (setting->kind == SETTING_SWITCH && is_word(word, KEYS("false", "off", "no", "0")))
        return json_false();

    g_autofree char *bracketed = g_strconcat("[", word, "]", NULL);
    json_t *point = strchr(word, ',') ? parse_json(bracketed) : NULL;
    return point ? point : json_string(word);
}

static bool assign(Scene *scene, Address address, const char *text, GError **error)
{
    g_autoptr(json_t) json = parse_value(scene, address.setting, text, error);
    if (!json)
        return false;
    Node node = {json};
    if (is_count(address)) {
        int count = 0;
        return read_integer(&node, 0, MAX_AGENTS, &count, error) &&
               scene_set_count(scene, address.group, count, error);
    }
    Group before = scene->groups[address.group];
    bool ok = read_setting(&node, address.setting, scene, address_owner(scene, address), error);
    return keep_or_restore(scene, address.group, &before, ok, error);
}

// The GROUP.BEHAVIOR of GROUP.BEHAVIOR.type=TYPE, or NULL for any other text.
static char *retyped_behavior(const char *assignment)
{
    const char *sign = strrchr(assignment, '=');
    g_autofree char *setting = g_strchomp(g_strndup(assignment, sign ? sign - assignment : 0));
    const char *key = strrchr(setting, '.');
    return key && is_word(key, KEYS(".type")) ? g_strndup(setting, key - setting) : NULL;
}

// Finds a group or a behavior through a key that every one of them has.
static bool find_owner(const Scene *scene, const char *owner, const char *key, Address *address)
{
    g_autofree char *text = g_strjoin(".", owner, key, NULL);
    return address_parse(scene, text, address, NULL);
}

static bool assign_type(Scene *scene, const char *behavior, const char *text, GError **error)
{
    g_autoptr(json_t) json = parse_value(scene, &(Setting){.kind = SETTING_CHOICE}, text, error);
    BehaviorType type = 0;
    if (!read_behavior_type(&(Node){json}, &type, error))
        return false;
    Address address;
    if (find_owner(scene, behavior, "enabled", &address))
        return scene_set_behavior_type(scene, address.group, address.owner, type, error);

    // Only GROUP.TYPE.type=TYPE adds a behavior, so that a mistyped name is still caught.
    const char *keyword = behavior_info(type)->keyword, *dot = strrchr(behavior, '.');
    g_autofree char *group = g_strndup(behavior, dot ? dot - behavior : 0);
    if (!dot || !find_owner(scene, group, "count", &address))
        return fail_unknown_group(scene, dot ? group : behavior, error);
    if (!is_word(dot + 1, KEYS(keyword)))
        return fail_unknown_behavior(&scene->groups[address.group].preset, dot + 1, error);
    return scene_add_behavior(scene, address.group, type, error) >= 0;
}

// The group of GROUP.variant=NAME, or -1 for any other text.
static int variant_group(const Scene *scene, const char *assignment, const char **name)
{
    for (int i = 0; i < scene->n_groups; i++) {
        g_autofree char *start = g_strconcat(scene->groups[i].name, ".variant=", NULL);
        if (g_str_has_prefix(assignment, start)) {
            *name = assignment + strlen(start);
            return i;
        }
    }
    return -1;
}

bool scene_assign(Scene *scene, const char *assignment, GError **error)
{
    Address address;
    const char *value = NULL;
    int group = variant_group(scene, assignment, &value), variant = 0;
    if (group >= 0)
        return variant_parse(&scene->groups[group].preset, value, &variant, error) &&
               scene_use_variant(scene, group, variant, error);
    g_autofree char *retyped = retyped_behavior(assignment);
    if (retyped && !address_parse_prefix(scene, assignment, &address, &value, NULL))
        return assign_type(scene, retyped, strrchr(assignment, '=') + 1, error);
    if (!address_parse_prefix(scene, assignment, &address, &value, error))
        return false;
    if (assign(scene, address, value, error))
        return true;
    g_autofree char *setting = address_text(scene, address);
    g_prefix_error(error, "%s: ", setting);
    return false;
}
