// The schemas describe files as Steerlab writes them, with keys and keywords in lower case.
#include <math.h>

#include "scene/describe/describe.h"
#include "scene/values.h"

static json_t *number(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *described(json_t *schema, const char *description)
{
    json_object_set_new(schema, "description", json_string(description));
    return schema;
}

static json_t *range(const char *type, double min, double max)
{
    return json_pack("{ss so so}", "type", type, "minimum", number(min), "maximum", number(max));
}

static json_t *list(json_t *items, int least, int most)
{
    return json_pack("{ss so si si}", "type", "array", "items", items, "minItems", least,
                     "maxItems", most);
}

static json_t *pair(double min, double max)
{
    return list(range("number", min, max), 2, 2);
}

static json_t *point(void)
{
    return pair(-MAX_COORDINATE, MAX_COORDINATE);
}

static json_t *text(int least, int most)
{
    return json_pack("{ss si si}", "type", "string", "minLength", least, "maxLength", most);
}

static json_t *name(void)
{
    return text(1, MAX_NAME_BYTES);
}

static json_t *either(json_t *one, json_t *other)
{
    return json_pack("{s[oo]}", "anyOf", one, other);
}

static json_t *or_null(json_t *schema)
{
    return either(schema, json_pack("{ss}", "type", "null"));
}

static json_t *home(void)
{
    return json_pack("{s{ss}}", "const", "place", "home");
}

static json_t *value_schema(const Setting *setting)
{
    switch (setting->kind) {
    case SETTING_CHOICE: {
        json_t *keywords = json_array();
        for (const Choice *choice = setting->choices; choice->keyword; choice++)
            json_array_append_new(keywords, json_string(choice->keyword));
        return json_pack("{so}", "enum", keywords);
    }
    case SETTING_SWITCH:
        return json_pack("{ss}", "type", "boolean");
    case SETTING_POINT:
        return pair(setting->min, setting->max);
    case SETTING_TARGET:
        return or_null(setting->groups_only ? name() : either(name(), either(point(), home())));
    case SETTING_PATH:
        return or_null(name());
    default: {
        json_t *schema = range(setting->kind == SETTING_INTEGER ? "integer" : "number",
                               setting->min, setting->max);
        return setting->nullable ? or_null(schema) : schema;
    }
    }
}

// An object with these properties and settings, and no other keys.
static json_t *object(json_t *properties, SettingList settings, const char *const *required)
{
    for (; settings && *settings; settings++)
        json_object_set_new(properties, (*settings)->key,
                            described(value_schema(*settings), (*settings)->help));
    json_t *keys = json_array();
    for (; required && *required; required++)
        json_array_append_new(keys, json_string(*required));
    return json_pack("{ss so so sb}", "type", "object", "properties", properties, "required", keys,
                     "additionalProperties", false);
}

// A condition per type, rather than a choice among them, lets an editor point at the wrong key.
static json_t *behavior(void)
{
    json_t *keywords = json_array(), *cases = json_array();
    for (int type = 0; type < N_BEHAVIOR_TYPES; type++) {
        const BehaviorInfo *info = behavior_info(type);
        json_array_append_new(keywords, json_string(info->keyword));
        json_t *own = json_pack(
            "{s{ss} so so}", "type", "description", info->help, "states",
            described(or_null(list(name(), 1, MAX_STATES)), "Where it acts; in all by default."),
            "name", described(name(), "Unique within the group; its type by default."));
        json_array_append_new(cases, json_pack("{s{s{s{ss}} s[s]} so}", "if", "properties", "type",
                                               "const", info->keyword, "required", "type", "then",
                                               object(own, info->settings, NULL)));
    }
    return json_pack("{ss s{s{so}} s[s] so}", "type", "object", "properties", "type", "enum",
                     keywords, "required", "type", "allOf", cases);
}

static json_t *state(void)
{
    json_t *exits = json_array();
    for (int when = 0; when < N_CONDITIONS; when++) {
        const ConditionInfo *info = condition_info(when);
        json_t *own = json_pack("{so s{ss ss}}", "to", name(), "when", "const", info->keyword,
                                "description", info->help);
        if (when == WHEN_SIGNAL)
            json_object_set_new(own, "name", name());
        json_array_append_new(
            exits,
            object(own, info->settings, KEYS("to", "when", when == WHEN_SIGNAL ? "name" : NULL)));
    }
    return object(json_pack("{so so}", "name", name(), "exits",
                            list(json_pack("{so}", "anyOf", exits), 0, MAX_EXITS)),
                  NULL, KEYS("name"));
}

static json_t *variant(void)
{
    json_t *numbers = json_pack("{ss s{s[ss]}}", "type", "object", "additionalProperties", "type",
                                "number", "null");
    return object(json_pack("{so so}", "name", name(), "numbers", numbers), NULL, KEYS("name"));
}

static json_t *preset_properties(void)
{
    return json_pack("{so so so so so so}", "states", list(state(), 0, MAX_STATES), "variants",
                     list(variant(), 0, MAX_VARIANTS), "variant",
                     described(name(), "The variant in use."), "name", name(), "body",
                     object(json_object(), body_settings(), NULL), "behaviors",
                     list(behavior(), 0, MAX_BEHAVIORS));
}

static json_t *group(void)
{
    json_t *properties = preset_properties();
    json_object_set_new(properties, "at",
                        described(list(point(), 0, MAX_AGENTS), "Where each agent starts."));
    return object(properties, group_settings(), KEYS("name"));
}

static json_t *obstacle(void)
{
    json_t *circle =
        json_pack("{so so}", "at", point(), "radius", range("number", 0, MAX_COORDINATE));
    json_t *wall = json_pack("{so so}", "from", point(), "to", point());
    json_t *polygon = json_pack("{so}", "points", list(point(), 3, MAX_POLYGON_POINTS));
    return json_pack("{s[ooo]}", "anyOf", object(circle, NULL, KEYS("at", "radius")),
                     object(wall, NULL, KEYS("from", "to")), object(polygon, NULL, KEYS("points")));
}

static json_t *level(void)
{
    json_t *properties = json_pack(
        "{so so so so}", "file", text(0, MAX_TEXT_BYTES), "name", text(0, MAX_TEXT_BYTES), "solid",
        list(text(0, MAX_TEXT_BYTES), 0, MAX_OBSTACLES), "paths", list(name(), 0, MAX_PATHS));
    return described(object(properties, NULL, KEYS("file")), "What was imported.");
}

static json_t *path(void)
{
    return object(json_pack("{so so s{ss}}", "name", name(), "points",
                            list(point(), 1, MAX_PATH_POINTS), "loop", "type", "boolean"),
                  NULL, KEYS("name", "points"));
}

static json_t *take(void)
{
    json_t *run =
        json_pack("{so so so so so so so so}", "signal", name(), "steps",
                  range("integer", 1, MAX_TAKE_STEPS), "keys", list(range("integer", -1, 1), 2, 2),
                  "group", name(), "agent", range("integer", 0, MAX_AGENTS - 1), "behavior", name(),
                  "at", point(), "velocity", point());
    json_t *properties = json_pack("{so so}", "rate", range("integer", 1, MAX_RATE), "runs",
                                   list(object(run, NULL, NULL), 0, MAX_TAKE_STEPS));
    return described(object(properties, NULL, NULL), "Recorded play, which repeats.");
}

static char *finish(const char *title, json_t *properties, SettingList settings,
                    const char *const *required)
{
    json_object_update_new(properties, json_pack("{s{si} so}", "steerlab", "const", FORMAT_VERSION,
                                                 "$schema", text(0, MAX_TEXT_BYTES)));
    g_autoptr(json_t) schema =
        json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#", "title", title);
    json_object_update_new(schema, object(properties, settings, required));
    char *dump = json_dumps(schema, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    char *result = g_strconcat(dump, "\n", NULL);
    free(dump);
    return result;
}

char *describe_scene_schema(void)
{
    json_t *properties =
        json_pack("{so so so so so so so so}", "level", level(), "title", text(0, MAX_TEXT_BYTES),
                  "description", text(0, MAX_TEXT_BYTES), "world",
                  object(json_object(), world_settings(), NULL), "obstacles",
                  list(obstacle(), 0, MAX_OBSTACLES), "paths", list(path(), 0, MAX_PATHS), "groups",
                  list(group(), 0, MAX_GROUPS), "take", take());
    return finish("Steerlab scene", properties, scene_settings(), KEYS("steerlab"));
}

char *describe_preset_schema(void)
{
    const Setting *const settings[] = {setting_find(scene_settings(), "units"), NULL};
    return finish("Steerlab preset", preset_properties(), settings, KEYS("steerlab", "name"));
}
