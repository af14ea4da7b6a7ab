// Writes the table of settings as JSON, for the translator: write-tables OUTPUT
#include <jansson.h>

#include "scene/settings.h"

static json_t *describe_settings(SettingList list)
{
    static const char *const kinds[] = {
        [SETTING_NUMBER] = "number", [SETTING_INTEGER] = "integer", [SETTING_CHOICE] = "choice",
        [SETTING_SWITCH] = "switch", [SETTING_POINT] = "offset",    [SETTING_TARGET] = "target",
        [SETTING_PATH] = "path",
    };
    json_t *settings = json_array();
    for (; *list; list++) {
        const Setting *setting = *list;
        json_t *choices = json_array();
        for (const Choice *choice = setting->choices; choice && choice->keyword; choice++)
            json_array_append_new(choices, json_string(choice->keyword));
        json_array_append_new(
            settings, json_pack("{s:s, s:s, s:f, s:[f, f], s:b, s:b, s:o}", "key", setting->key,
                                "kind", setting->nullable ? "coefficient" : kinds[setting->kind],
                                "default", setting->nullable ? -1 : setting->default_value,
                                "default_point", setting->default_point.x, setting->default_point.y,
                                "is_length", quantity_has_length(setting->quantity), "is_signed",
                                setting->min < 0, "choices", choices));
    }
    return settings;
}

#define CONSTANT(name) json_object_set_new(constants, #name, json_integer(name))
#define ROLE(name) json_object_set_new(constants, #name, json_integer(g_bit_nth_lsf(name, -1)))

// A role is given as the number of its bit.
static json_t *describe_constants(void)
{
    json_t *constants = json_object();
    CONSTANT(FORMAT_VERSION);
    CONSTANT(PIXELS_PER_METER);
    CONSTANT(MAX_BEHAVIORS);
    CONSTANT(MAX_STATES);
    CONSTANT(MAX_EXITS);
    ROLE(ROLE_CHASES);
    ROLE(ROLE_KEEPS_PLACE);
    ROLE(ROLE_PATROLS);
    ROLE(ROLE_DASHES);
    ROLE(ROLE_PREDICTS);
    ROLE(ROLE_KEEPS_RANGE);
    ROLE(ROLE_SPACES);
    ROLE(ROLE_FLOCKS);
    ROLE(ROLE_SURROUNDS);
    ROLE(ROLE_AVOIDS_OBSTACLES);
    ROLE(ROLE_AVOIDS_AGENTS);
    return constants;
}

int main(int argc, char **argv)
{
    json_t *behaviors = json_array(), *conditions = json_array();
    for (BehaviorType type = 0; type < N_BEHAVIOR_TYPES; type++) {
        const BehaviorInfo *info = behavior_info(type);
        json_array_append_new(behaviors, json_pack("{s:s, s:i, s:o}", "keyword", info->keyword,
                                                   "roles", info->roles, "settings",
                                                   describe_settings(info->settings)));
    }
    for (Condition when = 0; when < N_CONDITIONS; when++) {
        const ConditionInfo *info = condition_info(when);
        json_array_append_new(conditions,
                              json_pack("{s:s, s:i, s:o}", "keyword", info->keyword, "roles", 0,
                                        "settings", describe_settings(info->settings)));
    }
    json_t *tables = json_pack("{s:o, s:o, s:o, s:o}", "constants", describe_constants(), "body",
                               describe_settings(body_settings()), "behaviors", behaviors,
                               "conditions", conditions);
    g_autofree char *text = json_dumps(tables, JSON_INDENT(1));
    json_decref(tables);

    // A file that is left alone spares the build another translation.
    g_autofree char *former = NULL;
    if (argc == 2 && g_file_get_contents(argv[1], &former, NULL, NULL) && g_str_equal(former, text))
        return 0;
    return argc == 2 && g_file_set_contents(argv[1], text, -1, NULL) ? 0 : 1;
}
