// Faults that show in the settings alone.
#include "lab/findings/fault.h"
#include "scene/address.h"

// Only an obvious choice is offered: what the group already attends to, or the only one there is.
static const char *likely_group(const Probe *probe, const Behavior *behavior)
{
    const Scene *scene = probe->whole;
    const char *taken = behavior->target.kind == TARGET_GROUP  ? behavior->target.group
                        : behavior->other.kind == TARGET_GROUP ? behavior->other.group
                                                               : NULL;
    int known = probe_target_group(probe), count = 0;
    if (known >= 0 && scene->groups[known].name != taken)
        return scene->groups[known].name;
    const char *name = NULL;
    for (int i = 0; i < scene->n_groups; i++) {
        if (i != probe->group && scene->groups[i].count > 0 && scene->groups[i].name != taken) {
            name = scene->groups[i].name;
            count++;
        }
    }
    return count == 1 ? name : NULL;
}

static bool lacks_path(const Probe *probe, const Behavior *behavior, const Setting *setting,
                       Fault *fault)
{
    if (behavior->path)
        return false;
    say(fault, _("%s has no path, so it does nothing."), behavior_label(behavior));
    if (probe->whole->n_paths == 1)
        suggest(fault, behavior->name, setting->key, probe->whole->paths->name);
    return true;
}

static bool lacks_target(const Probe *probe, const Behavior *behavior, const Setting *setting,
                         Fault *fault)
{
    const Target *target = setting_field(setting, behavior);
    if (setting->zero_label || target_is_anybody(probe->whole, probe->group, target))
        return false;
    if (target->kind == TARGET_GROUP) {
        say(fault, _("%s does nothing, since there is nobody else in the group %s."),
            behavior_label(behavior), target->group);
        return true;
    }
    say(fault, _("%s has no target, so it does nothing."), behavior_label(behavior));
    const char *name = likely_group(probe, behavior);
    if (name)
        suggest(fault, behavior->name, setting->key, name);
    return true;
}

bool check_no_target(const Probe *probe, const Track *track, Fault *fault)
{
    const Preset *preset = probe->preset;
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++) {
        for (SettingList list = behavior_info(b->type)->settings; b->enabled && *list; list++)
            if (((*list)->kind == SETTING_PATH && lacks_path(probe, b, *list, fault)) ||
                ((*list)->kind == SETTING_TARGET && lacks_target(probe, b, *list, fault)))
                return true;
    }
    return false;
}
