// The names that a preset refers to, and moving a preset into a scene.
#include "scene/check.h"
#include "scene/edit-parts.h"
#include "scene/edit-take.h"
#include "scene/edit.h"
#include "scene/owners.h"

// `names` ends with NULL, and has room for one more.
static void add_once(const char **names, const char *name)
{
    while (*names && *names != name)
        names++;
    *names = name;
}

const char **preset_missing_groups(const Preset *preset, const Scene *scene)
{
    const char **names = g_new0(const char *, MAX_TARGETS + 1);
    Target *targets[MAX_TARGETS];
    for (int i = 0, count = preset_targets(preset, targets); i < count; i++)
        if (targets[i]->kind == TARGET_GROUP && scene_find_group(scene, targets[i]->group) < 0)
            add_once(names, targets[i]->group);
    return names;
}

const char **preset_missing_paths(const Preset *preset, const Scene *scene)
{
    const char **names = g_new0(const char *, MAX_BEHAVIORS + 1);
    for (int i = 0; i < preset->n_behaviors; i++) {
        const char *path = preset->behaviors[i].path;
        if (path && scene_find_path(scene, path) < 0)
            add_once(names, path);
    }
    return names;
}

static bool replace_target(Target *target, const char *from, const char *to)
{
    if (target->kind != TARGET_GROUP || !g_str_equal(target->group, from))
        return false;
    *target = (Target){to ? TARGET_GROUP : TARGET_NONE, g_intern_string(to)};
    return true;
}

void preset_replace_group(Preset *preset, const char *from, const char *to)
{
    for (int i = 0; i < preset->n_behaviors; i++) {
        Behavior *behavior = &preset->behaviors[i];
        replace_target(&behavior->other, from, to);
        if (replace_target(&behavior->target, from, to) && !to &&
            behavior_watches_neighbors(behavior))
            behavior->enabled = false;
    }
    for (int i = 0; i < preset->n_exits; i++)
        replace_target(&preset->exits[i].target, from, to);
}

void preset_replace_path(Preset *preset, const char *from, const char *to)
{
    for (int i = 0; i < preset->n_behaviors; i++)
        if (g_strcmp0(preset->behaviors[i].path, from) == 0)
            preset->behaviors[i].path = g_intern_string(to);
}

static void drop_missing(Preset *preset, const Scene *scene)
{
    g_autofree const char **groups = preset_missing_groups(preset, scene);
    for (int i = 0; groups[i]; i++)
        preset_replace_group(preset, groups[i], NULL);
    g_autofree const char **paths = preset_missing_paths(preset, scene);
    for (int i = 0; paths[i]; i++)
        preset_replace_path(preset, paths[i], NULL);
}

bool scene_apply_preset(Scene *scene, int group, const NamedPreset *preset, GError **error)
{
    Preset converted = preset->preset;
    if (!preset_rescale(&converted, units_ratio(preset->units, scene->units),
                        preset->units != scene->units, error))
        return false;
    drop_missing(&converted, scene);

    if (!keep_preset(scene, group, &converted, error))
        return false;
    scene_mend_take(scene);
    return true;
}
