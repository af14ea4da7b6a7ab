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
    const Behavior *former = address->owner >= 0 ? address_owner(before, *address) : NULL;
    if (!group_follow(before, after, &address->group))
        return false;
    if (!former)
        return true;
    const Preset *preset = &after->groups[address->group].preset;
    address->owner = preset_find_behavior(preset, former->name);
    return address->owner >= 0 && preset->behaviors[address->owner].type == former->type;
}
