#include "scene/describe/describe.h"
#include "scene/text.h"
#include "scene/values.h"

static const char INTRODUCTION[] =
    "<!-- Made from src/scene/table*.c. To update: ninja -C build update-settings-page -->\n"
    "# Settings\n\n"
    "Every key that has a slider or a menu. [Files](files.md) shows where they go, and\n"
    "[Behaviors](behaviors.md) gives the formulas.\n\n"
    "Defaults are in meters. In a scene in pixels, the defaults of lengths, speeds and\n"
    "accelerations are 50 times larger. Sliders span the useful part of each range; a typed value\n"
    "may use all of it.\n\n"
    "A `coefficient` is the speed that a behavior asks for. `null` follows the body's "
    "`max_speed`.\n"
    "A `target` that names a group means its nearest member. Home is written\n"
    "`{\"place\": \"home\"}`.\n";

static void append_values(GString *out, const Setting *setting)
{
    if (setting->kind == SETTING_CHOICE) {
        for (int i = 0; setting->choices[i].keyword; i++)
            g_string_append_printf(out, "%s`%s`", i ? ", " : "", setting->choices[i].keyword);
    } else if (setting->kind == SETTING_SWITCH) {
        g_string_append(out, "`true`, `false`");
    } else if (setting->kind == SETTING_TARGET) {
        g_string_append(out, setting->groups_only ? "a group" : "a group, `[x, y]` or home");
    } else if (setting->kind == SETTING_PATH) {
        g_string_append(out, "a path");
    } else {
        const char *unit = quantity_symbol(setting->quantity, UNITS_METERS);
        g_string_append_printf(
            out, "%s%s to %s%s%s", setting->kind == SETTING_POINT ? "two of " : "",
            number_text(setting->min).text, number_text(setting->max).text, *unit ? " " : "", unit);
    }
}

static void append_row(GString *out, const Setting *setting)
{
    union {
        Scene scene;
        Group group;
        Body body;
        Behavior behavior;
        Exit exit;
    } owner;
    settings_reset((const Setting *const[]){setting, NULL}, &owner, UNITS_METERS);

    g_string_append_printf(out, "| `%s` | %s | ", setting->key, setting->label);
    if (g_str_equal(setting->key, "pattern")) {
        g_string_append(out, "from the names");
    } else {
        write_setting(g_string_append_c(out, '`'), setting, &owner);
        g_string_append_c(out, '`');
    }
    append_values(g_string_append(out, " | "), setting);
    g_string_append_printf(out, " | %s", setting->help);
    if (setting->zero_label) {
        g_autofree char *meaning = g_ascii_strdown(setting->zero_label, -1);
        g_string_append_printf(out, " `%s`: %s.", setting->kind == SETTING_TARGET ? "null" : "0",
                               meaning);
    }
    g_string_append(out, " |\n");
}

// Every behavior's settings end with those that blend it with the others.
static SettingList blending_settings(SettingList list)
{
    while (!g_str_equal((*list)->key, "weight"))
        list++;
    return list;
}

static void append_table(GString *out, SettingList list, SettingList end)
{
    g_string_append(out, "| Key | Label | Default | Values | Effect |\n|---|---|---|---|---|\n");
    for (; *list && list != end; list++)
        append_row(out, *list);
}

static void append_section(GString *out, const char *title, SettingList list)
{
    g_string_append_printf(out, "\n## %s\n\n", title);
    append_table(out, list, NULL);
}

char *describe_page(void)
{
    GString *out = g_string_new(INTRODUCTION);
    append_section(out, "Scene", scene_settings());
    append_section(out, "World", world_settings());
    append_section(out, "Group", group_settings());
    append_section(out, "Body", body_settings());
    append_section(out, "Every behavior", blending_settings(behavior_info(0)->settings));
    for (int type = 0; type < N_BEHAVIOR_TYPES; type++) {
        const BehaviorInfo *info = behavior_info(type);
        g_string_append_printf(out, "\n## `%s`\n\n%s", info->keyword, info->help);
        int priority = (int)setting_find(info->settings, "priority")->default_value;
        if (priority != 0)
            g_string_append_printf(out, " Its priority defaults to %d.", priority);
        append_table(g_string_append(out, "\n\n"), info->settings,
                     blending_settings(info->settings));
    }
    g_string_append(out,
                    "\n## Exits\n\nThe keys of each `when`. [States](states.md) explains them.\n");
    for (int when = 0; when < N_CONDITIONS; when++) {
        const ConditionInfo *info = condition_info(when);
        g_string_append_printf(out, "\n### `%s`\n\n%s\n", info->keyword, info->help);
        if (*info->settings)
            append_table(g_string_append_c(out, '\n'), info->settings, NULL);
    }
    return g_string_free(out, FALSE);
}
