#include "lab/differences.h"

#include <glib/gi18n.h>
#include <math.h>

#include "lab/figure.h"
#include "scene/address.h"
#include "scene/edit.h"

static char *point_text(Point point)
{
    return g_strdup_printf("%s, %s", figure_plain(point.x).text, figure_plain(point.y).text);
}

static char *number_with_unit(const Setting *setting, double value, Units units)
{
    if (isnan(value))
        return g_strdup(_("Top speed"));
    if (value == 0 && setting->zero_label)
        return g_strdup(_(setting->zero_label));
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.7g", value);
    const char *symbol = quantity_symbol(setting->quantity, units);
    return g_strconcat(digits, *symbol ? " " : "", symbol, NULL);
}

static char *value_text(const Setting *setting, const void *owner, Units units)
{
    const void *field = setting_field(setting, owner);
    switch (setting->kind) {
    case SETTING_CHOICE:
        return g_strdup(_(setting->choices[(int)setting_get(setting, owner)].label));
    case SETTING_SWITCH:
        return g_strdup(*(const bool *)field ? _("On") : _("Off"));
    case SETTING_POINT:
        return point_text(*(const Point *)field);
    case SETTING_PATH:
        return g_strdup(*(const char *const *)field ? *(const char *const *)field : _("None"));
    case SETTING_TARGET: {
        const Target *target = field;
        if (target->kind == TARGET_NONE)
            return g_strdup(setting->zero_label ? _(setting->zero_label) : _("None"));
        return target->kind == TARGET_POINT ? point_text(target->point) : target_text(target);
    }
    default:
        return number_with_unit(setting, setting_get(setting, owner), units);
    }
}

typedef struct {
    GPtrArray *differences;
    const char *group;
    Units units;
} Comparison;

static void note(const Comparison *comparison, char *label, char *before, char *after)
{
    Difference *difference = g_new(Difference, 1);
    *difference = (Difference){comparison->group, label, before, after};
    g_ptr_array_add(comparison->differences, difference);
}

static void note_added(const Comparison *comparison, char *label)
{
    note(comparison, label, g_strdup(_("None")), g_strdup(_("Added")));
}

static void note_removed(const Comparison *comparison, char *label)
{
    note(comparison, label, g_strdup(_("Present")), g_strdup(_("Removed")));
}

static void compare(const Comparison *comparison, const char *owner, const Setting *setting,
                    const void *before, const void *after)
{
    if (!setting_equal(setting, before, after))
        note(comparison, g_strjoin(" › ", owner, _(setting->label), NULL),
             value_text(setting, before, comparison->units),
             value_text(setting, after, comparison->units));
}

// A setting that the earlier type lacks is compared with its default.
static void compare_behaviors(const Comparison *comparison, const Behavior *before,
                              const Behavior *after)
{
    const BehaviorInfo *was = behavior_info(before->type), *is = behavior_info(after->type);
    if (was != is)
        note(comparison, g_strdup(_("Behavior")), g_strdup(_(was->label)), g_strdup(_(is->label)));
    Behavior fresh =
        behavior_default(after->type, after->name, comparison->group, comparison->units);
    for (SettingList setting = is->settings; *setting; setting++)
        compare(comparison, behavior_label(after), *setting,
                setting_find(was->settings, (*setting)->key) ? before : &fresh, after);
}

// By name or, if another has only taken its place, by that.
static int counterpart(const Preset *own, int index, const Preset *other)
{
    int found = preset_find_behavior(other, own->behaviors[index].name);
    bool was_replaced = found < 0 && own->n_behaviors == other->n_behaviors &&
                        preset_find_behavior(own, other->behaviors[index].name) < 0;
    return was_replaced ? index : found;
}

// The exit with the same name, such as chase.lost, if it leads to the same state; or -1.
static int same_exit(const Preset *own, int index, const Preset *other)
{
    g_autofree char *name = preset_owner_name(own, exit_owner(index));
    for (int i = 0; i < other->n_exits; i++) {
        g_autofree char *other_name = preset_owner_name(other, exit_owner(i));
        if (g_str_equal(name, other_name) &&
            own->states[own->exits[index].to] == other->states[other->exits[i].to])
            return i;
    }
    return -1;
}

static void compare_states(const Comparison *comparison, const Preset *before, const Preset *after)
{
    for (int i = 0; i < after->n_states; i++)
        if (preset_find_state(before, after->states[i]) < 0)
            note_added(comparison, g_strdup(after->states[i]));
    for (int i = 0; i < before->n_states; i++)
        if (preset_find_state(after, before->states[i]) < 0)
            note_removed(comparison, g_strdup(before->states[i]));
    for (int i = 0; i < after->n_exits; i++) {
        g_autofree char *label = owner_label(after, exit_owner(i));
        int was = same_exit(after, i, before);
        if (was < 0)
            note_added(comparison, g_steal_pointer(&label));
        for (SettingList setting = condition_info(after->exits[i].when)->settings;
             was >= 0 && *setting; setting++)
            compare(comparison, label, *setting, &before->exits[was], &after->exits[i]);
    }
    for (int i = 0; i < before->n_exits; i++)
        if (same_exit(before, i, after) < 0)
            note_removed(comparison, owner_label(before, exit_owner(i)));
}

static char *states_text(const Preset *preset, const Behavior *behavior)
{
    GString *text = g_string_new(behavior->states ? NULL : _("All"));
    for (int i = 0; i < preset->n_states; i++)
        if (behavior->states >> i & 1)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", preset->states[i]);
    return g_string_free(text, false);
}

static void compare_acting(const Comparison *comparison, const Preset *before, int was,
                           const Preset *after, int is)
{
    g_autofree char *then = states_text(before, &before->behaviors[was]);
    g_autofree char *now = states_text(after, &after->behaviors[is]);
    if (!g_str_equal(then, now))
        note(comparison, g_strjoin(" › ", behavior_label(&after->behaviors[is]), _("States"), NULL),
             g_steal_pointer(&then), g_steal_pointer(&now));
}

static void compare_presets(const Comparison *comparison, const Preset *before, const Preset *after)
{
    for (int i = 0; i < after->n_behaviors; i++) {
        int was = counterpart(after, i, before);
        if (was < 0) {
            note_added(comparison, g_strdup(behavior_label(&after->behaviors[i])));
            continue;
        }
        compare_behaviors(comparison, &before->behaviors[was], &after->behaviors[i]);
        compare_acting(comparison, before, was, after, i);
    }
    for (int i = 0; i < before->n_behaviors; i++)
        if (counterpart(before, i, after) < 0)
            note_removed(comparison, g_strdup(behavior_label(&before->behaviors[i])));
    compare_states(comparison, before, after);
    for (SettingList setting = body_settings(); *setting; setting++)
        compare(comparison, _("Body"), *setting, &before->body, &after->body);
}

static void difference_free(gpointer data)
{
    Difference *difference = data;
    g_free(difference->label);
    g_free(difference->before);
    g_free(difference->after);
    g_free(difference);
}

GPtrArray *scene_differences(const Scene *before, const Scene *after)
{
    GPtrArray *differences = g_ptr_array_new_with_free_func(difference_free);
    for (int group = 0; group < after->n_groups; group++) {
        int was = scene_find_same_group(before, after, group);
        if (was >= 0)
            compare_presets(&(Comparison){differences, after->groups[group].name, after->units},
                            &before->groups[was].preset, &after->groups[group].preset);
    }
    return differences;
}

static void keep_target_points(Preset *preset, const Preset *present)
{
    for (int i = 0; i < preset->n_behaviors; i++) {
        int same = counterpart(preset, i, present);
        Target *target = &preset->behaviors[i].target;
        if (same >= 0 && target->kind == TARGET_POINT &&
            present->behaviors[same].target.kind == TARGET_POINT)
            *target = present->behaviors[same].target;
    }
}

Scene *scene_with_pinned(const Scene *scene, const Scene *pinned)
{
    Scene *result = scene_copy(scene);
    int was[MAX_GROUPS];
    for (int group = 0; group < scene->n_groups; group++)
        was[group] = scene_find_same_group(pinned, scene, group);
    for (int group = 0; group < scene->n_groups; group++) {
        if (was[group] < 0)
            continue;
        NamedPreset preset = group_preset(pinned, was[group]);
        for (int other = 0; other < scene->n_groups; other++)
            if (was[other] >= 0 && pinned->groups[was[other]].name != scene->groups[other].name)
                preset_replace_group(&preset.preset, pinned->groups[was[other]].name,
                                     scene->groups[other].name);
        // A preset that no longer fits the scene's limits is left as it is.
        scene_apply_preset(result, group, &preset, NULL);
        keep_target_points(&result->groups[group].preset, &scene->groups[group].preset);
    }
    return result;
}
