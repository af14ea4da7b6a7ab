#include "finder/follow.h"

bool group_follow(const Scene *before, const Scene *after, int *group)
{
    int found = scene_find_same_group(after, before, *group);
    if (found >= 0)
        *group = found;
    return found >= 0;
}

bool address_follow(const Scene *before, const Scene *after, Address *address)
{
    const Preset *former = &before->groups[address->group].preset;
    if (!group_follow(before, after, &address->group))
        return false;
    if (address->owner == OWNER_GROUP)
        return true;
    const Preset *preset = &after->groups[address->group].preset;
    g_autofree char *name = preset_owner_name(former, address->owner);
    SettingList settings = preset_owner_settings(former, address->owner);
    EACH_OWNER (owner, preset) {
        g_autofree char *its_name = preset_owner_name(preset, owner);
        if (g_str_equal(its_name, name) && preset_owner_settings(preset, owner) == settings) {
            address->owner = owner;
            return true;
        }
    }
    return false;
}
