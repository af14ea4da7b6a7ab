// Cutting a scene down to what one group's probe needs.
#include <string.h>

#include "lab/cost.h"
#include "lab/findings/probe.h"
#include "scene/owners.h"

enum { MOST_AGENTS = 400 };

// Seconds of work. It keeps a probe to about a tenth of a second.
static const double COSTLIEST_STEP = 60e-6;

static void mark_needed(const Scene *scene, int group, bool *needed)
{
    if (group < 0 || needed[group])
        return;
    needed[group] = true;
    const Preset *preset = &scene->groups[group].preset;
    Target *targets[MAX_TARGETS];
    for (int i = 0, count = preset_targets(preset, targets); i < count; i++)
        if (targets[i]->kind == TARGET_GROUP)
            mark_needed(scene, scene_find_group(scene, targets[i]->group), needed);
    bool avoids_all = false;
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        avoids_all |=
            b->enabled && behavior_has_role(b, ROLE_AVOIDS_AGENTS) && b->target.kind == TARGET_NONE;
    for (int other = 0; other < scene->n_groups; other++)
        if (avoids_all || (preset->body.solid && scene->groups[other].preset.body.solid))
            mark_needed(scene, other, needed);
}

// The first members start where they did. A take ignores a member that is gone.
static void keep_first(Group *group, int count)
{
    if (count >= group->count)
        return;
    PointList *kept = NULL;
    if (group->at) {
        kept = point_list_new(count);
        memcpy(kept->points, group->at->points, count * sizeof(Point));
        point_list_unref(group->at);
    }
    group->at = kept;
    group->count = count;
}

Scene *scene_around_group(const Scene *scene, int group)
{
    bool needed[MAX_GROUPS] = {false};
    mark_needed(scene, group, needed);
    // The others stay, empty: a group's place in the list is part of its randomness.
    Scene *around = scene_copy(scene);
    for (int other = 0; other < scene->n_groups; other++) {
        if (!needed[other]) {
            keep_first(&around->groups[other], 0);
            around->groups[other].preset = (Preset){scene->groups[other].preset.body};
        }
    }
    for (int cap = MOST_AGENTS; cap > 0 && (scene_count_agents(around) > MOST_AGENTS ||
                                            step_cost(around) > COSTLIEST_STEP);
         cap = cap * 3 / 4)
        for (int other = 0; other < scene->n_groups; other++)
            keep_first(&around->groups[other], cap);
    return around;
}
