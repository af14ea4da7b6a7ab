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

static bool exit_lacks_target(const Probe *probe, int index, Fault *fault)
{
    const Exit *exit = &probe->preset->exits[index];
    if (!setting_find(condition_info(exit->when)->settings, "target") ||
        target_is_anybody(probe->whole, probe->group, &exit->target))
        return false;
    g_autofree char *label = owner_label(probe->preset, exit_owner(index));
    g_autofree char *name = preset_owner_name(probe->preset, exit_owner(index));
    say(fault, _("The exit %s has nobody to look for."), label);
    const char *likely = likely_group(probe, &(Behavior){0});
    if (likely && exit->target.kind == TARGET_NONE)
        suggest(fault, name, "target", likely);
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
    for (int i = 0; i < preset->n_exits; i++)
        if (exit_lacks_target(probe, i, fault))
            return true;
    return false;
}

// Whether an exit that is tested first holds whenever a later one would.
static bool preempts(const Exit *first, const Exit *later)
{
    if (first->when == WHEN_AFTER)
        return first->seconds == 0 ||
               (later->when == WHEN_AFTER && first->seconds <= later->seconds) ||
               (later->when == WHEN_LOST && first->seconds <= later->seconds);
    if (!same_target(&first->target, &later->target) || first->signal != later->signal)
        return false;
    if (first->when == WHEN_NEAR || first->when == WHEN_SEES)
        return (later->when == first->when || later->when == WHEN_SEES) &&
               first->distance >= later->distance;
    return first->when == later->when && first->distance <= later->distance &&
           first->seconds <= later->seconds;
}

static const Exit *find_preempting(const Preset *preset, const Exit *exit)
{
    for (const Exit *first = preset->exits; first < exit; first++)
        if (first->state == exit->state && preempts(first, exit))
            return first;
    return NULL;
}

static unsigned reachable_states(const Preset *preset)
{
    unsigned reached = 1, before = 0;
    while (reached != before) {
        before = reached;
        for (const Exit *exit = preset->exits; exit < preset->exits + preset->n_exits; exit++)
            if (reached >> exit->state & 1 && !find_preempting(preset, exit))
                reached |= 1U << exit->to;
    }
    return reached;
}

bool check_unreachable_state(const Probe *probe, const Track *track, Fault *fault)
{
    const Preset *preset = probe->preset;
    unsigned reached = reachable_states(preset);
    for (const Exit *exit = preset->exits; exit < preset->exits + preset->n_exits; exit++) {
        if (reached >> exit->state & 1 && !(reached >> exit->to & 1)) {
            say(fault,
                _("Never reaches the state %s: in %s, the exit to %s is tested first, and always "
                  "holds first. Change their order or their numbers."),
                preset->states[exit->to], preset->states[exit->state],
                preset->states[find_preempting(preset, exit)->to]);
            return true;
        }
    }
    for (int state = 1; state < preset->n_states; state++) {
        if (!(reached >> state & 1)) {
            say(fault,
                _("Never reaches the state %s: no exits lead there from %s. Add one, unless your "
                  "game forces that state."),
                preset->states[state], preset->states[0]);
            return true;
        }
    }
    return false;
}
