#include "scene/owners.h"

int preset_next_owner(const Preset *preset, int owner)
{
    if (owner >= OWNER_GROUP && owner + 1 < preset->n_behaviors)
        return owner + 1;
    int exit = MAX(owner_exit(owner) + 1, 0);
    return exit < preset->n_exits ? exit_owner(exit) : OWNER_NONE;
}

void *preset_owner(const Preset *preset, int owner)
{
    if (owner == OWNER_BODY)
        return (void *)&preset->body;
    if (owner >= 0)
        return (void *)&preset->behaviors[owner];
    return (void *)&preset->exits[owner_exit(owner)];
}

SettingList preset_owner_settings(const Preset *preset, int owner)
{
    if (owner == OWNER_BODY)
        return body_settings();
    if (owner >= 0)
        return behavior_info(preset->behaviors[owner].type)->settings;
    return condition_info(preset->exits[owner_exit(owner)].when)->settings;
}

char *preset_owner_name(const Preset *preset, int owner)
{
    if (owner >= OWNER_BODY)
        return g_strdup(owner == OWNER_BODY ? "body" : preset->behaviors[owner].name);
    const Exit *exit = preset_owner(preset, owner);
    int number = 1;
    for (const Exit *earlier = preset->exits; earlier < exit; earlier++)
        number += earlier->state == exit->state && earlier->when == exit->when;
    const char *state = preset->states[exit->state], *when = condition_info(exit->when)->keyword;
    return number > 1 ? g_strdup_printf("%s.%s_%d", state, when, number)
                      : g_strjoin(".", state, when, NULL);
}

int preset_targets(const Preset *preset, Target *targets[MAX_TARGETS])
{
    int count = 0;
    EACH_OWNER (owner, preset)
        for (SettingList list = preset_owner_settings(preset, owner); *list; list++)
            if ((*list)->kind == SETTING_TARGET)
                targets[count++] = setting_field(*list, preset_owner(preset, owner));
    return count;
}
