#include "scene/edit-parts.h"

#include "scene/check.h"

const char *unused_name(const char *name, FindName *find, const void *list)
{
    if (find(list, name) < 0)
        return g_intern_string(name);

    g_autofree char *stem = g_strdup(name);
    char *suffix = strrchr(stem, '_');
    if (suffix && g_ascii_string_to_unsigned(suffix + 1, 10, 2, MAX_GROUPS, NULL, NULL))
        *suffix = '\0';
    while (strlen(stem) > MAX_NAME_BYTES - strlen("_999"))
        *g_utf8_prev_char(stem + strlen(stem)) = '\0';
    for (int number = 2;; number++) {
        g_autofree char *numbered = g_strdup_printf("%s_%d", stem, number);
        if (find(list, numbered) < 0)
            return g_intern_string(numbered);
    }
}

void remove_item(void *items, int *count, size_t size, int index)
{
    char *item = (char *)items + index * size;
    --*count;
    memmove(item, item + size, (*count - index) * size);
}

Target likely_target(const Scene *scene, int group, const Target *taken)
{
    const char *excluded = taken && taken->kind == TARGET_GROUP ? taken->group : NULL;
    const Preset *preset = &scene->groups[group].preset;
    for (int i = 0; i < preset->n_behaviors; i++) {
        const Behavior *behavior = &preset->behaviors[i];
        if (behavior->target.kind == TARGET_GROUP && behavior->target.group != excluded &&
            !behavior_watches_neighbors(behavior))
            return behavior->target;
    }
    for (int i = 0; i < scene->n_groups; i++)
        if (i != group && scene->groups[i].name != excluded)
            return (Target){TARGET_GROUP, scene->groups[i].name};
    return (Target){TARGET_POINT, .point = point_add(scene->center,
                                                     (Point){scene->size.x / (taken ? -4 : 4), 0})};
}

bool keep_preset(Scene *scene, int group, const Preset *preset, GError **error)
{
    Preset old = scene->groups[group].preset;
    scene->groups[group].preset = *preset;
    if (scene_check_totals(scene, error))
        return true;
    scene->groups[group].preset = old;
    return false;
}
