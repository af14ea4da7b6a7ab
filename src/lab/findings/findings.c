// Looks for each group's first fault, then tries its remedies until one cures it.
#include "lab/findings/cure.h"
#include "lab/findings/kinds.h"

// Seconds of work, to look for faults and as much again to cure them.
static const double BUDGET = 2.5;

// What only coasts or obeys the keys has no faults to find.
static bool is_worth_probing(const Group *group)
{
    bool steers = false;
    for (int i = 0; i < group->preset.n_behaviors; i++) {
        const Behavior *behavior = &group->preset.behaviors[i];
        steers |= behavior->enabled && !behavior_has_role(behavior, ROLE_PASSIVE);
    }
    return (steers || group->preset.n_states > 0) && group->count > 0;
}

static bool is_played(const Scene *scene, const Group *group)
{
    bool has_keys = preset_behavior(&group->preset, ROLE_PLAYED);
    for (int i = 0; scene->take && i < scene->take->n_steps; i++) {
        const Input *input = &scene->take->steps[i];
        if ((input->grip.kind == GRIP_AGENT && input->grip.group == group->name) ||
            (has_keys && !point_equal(input->keys, (Point){0, 0})))
            return true;
    }
    return false;
}

static void finding_free(gpointer data)
{
    Finding *finding = data;
    g_free(finding->message);
    g_array_unref(finding->fix);
    g_free(finding->fix_text);
    g_free(finding);
}

static void examine(Probe *probe, GPtrArray *findings, Budget *for_cures)
{
    for (FindingKind kind = 0; kind < N_FINDING_KINDS; kind++) {
        g_auto(Fault) fault = {0};
        const Track *track = find_fault(probe, kind, &fault);
        if (!track)
            continue;
        Finding finding = {kind,
                           probe->scene->groups[probe->group].name,
                           track->agent,
                           fault.time,
                           g_strdup(fault.message->str),
                           fix_new()};
        probe->budget = for_cures;
        find_cure(&finding, fault.remedies, probe);
        g_ptr_array_add(findings, g_memdup2(&finding, sizeof finding));
        return;
    }
}

Findings *findings_new(const Scene *scene, double seconds, GCancellable *cancellable)
{
    g_autoptr(Findings) findings = g_new0(Findings, 1);
    findings->list = g_ptr_array_new_with_free_func(finding_free);
    Budget for_faults = {BUDGET, cancellable}, for_cures = for_faults;
    for (int group = 0; group < scene->n_groups; group++) {
        if (!is_worth_probing(&scene->groups[group]) || is_played(scene, &scene->groups[group]))
            continue;
        g_autoptr(Probe) probe = probe_new(scene, group, seconds, &for_faults);
        if (!probe)
            break;
        examine(probe, findings->list, &for_cures);
    }
    findings->is_partial = for_faults.left < 0 || for_cures.left < 0;
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&findings);
}

void findings_free(Findings *findings)
{
    if (!findings)
        return;
    g_ptr_array_unref(findings->list);
    g_free(findings);
}
