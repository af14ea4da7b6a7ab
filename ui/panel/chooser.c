#include "panel/chooser.h"

#include <glib/gi18n.h>

#include "common/drop-down.h"

typedef struct {
    const char *label;
    Target target;
} TargetOption;

/// The scene's groups, and then whatever else the setting may target.
static GArray *list_targets(const Field *field)
{
    const Scene *scene = field_scene(field);
    const char *none = field->setting->zero_label;
    GArray *options = g_array_new(FALSE, FALSE, sizeof(TargetOption));
    for (int i = 0; i < scene->n_groups; i++) {
        const char *name = scene->groups[i].name;
        g_array_append_vals(options, &(TargetOption){name, {TARGET_GROUP, name}}, 1);
    }
    Point aside = point_add(scene->center, (Point){scene->size.x / 4, 0});
    const TargetOption places[] = {{_("A point"), {TARGET_POINT, .point = aside}},
                                   {_("Home\nWhere each agent started."), {TARGET_HOME}}};
    if (!field->setting->groups_only)
        g_array_append_vals(options, places, G_N_ELEMENTS(places));
    return g_array_append_vals(options, &(TargetOption){none ? _(none) : _("Nobody")}, 1);
}

// Each of these three adds the labels, and returns the index of the present value.

static int add_targets(const Field *field, GStrvBuilder *labels)
{
    const Target *target = field_value(field, field_scene(field));
    g_autoptr(GArray) options = list_targets(field);
    int selected = 0;
    for (guint i = 0; i < options->len; i++) {
        const TargetOption *option = &g_array_index(options, TargetOption, i);
        g_strv_builder_add(labels, option->label);
        if (option->target.kind == target->kind &&
            (target->kind != TARGET_GROUP || option->target.group == target->group))
            selected = (int)i;
    }
    return selected;
}

static int add_paths(const Field *field, GStrvBuilder *labels)
{
    const Scene *scene = field_scene(field);
    for (int i = 0; i < scene->n_paths; i++)
        g_strv_builder_add(labels, scene->paths[i].name);
    g_strv_builder_add(labels, _("None"));
    const char *path = *(const char **)field_value(field, scene);
    return path ? scene_find_path(scene, path) : scene->n_paths;
}

static int add_choices(const Field *field, GStrvBuilder *labels)
{
    for (const Choice *choice = field->setting->choices; choice->keyword; choice++) {
        g_autofree char *label =
            g_strjoin("\n", _(choice->label), choice->help ? _(choice->help) : NULL, NULL);
        g_strv_builder_add(labels, label);
    }
    return (int)field_get_number(field);
}

void chooser_refresh(GtkDropDown *chooser, const Field *field)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    SettingKind kind = field->setting->kind;
    int selected = kind == SETTING_TARGET ? add_targets(field, builder)
                   : kind == SETTING_PATH ? add_paths(field, builder)
                                          : add_choices(field, builder);
    g_auto(GStrv) labels = g_strv_builder_end(builder);
    drop_down_show(chooser, (const char *const *)labels, selected);
}

static void on_picked(gpointer data, int index)
{
    const Field *field = data;
    if (field->setting->kind == SETTING_CHOICE) {
        field_set_number(field, index, NULL);
        return;
    }
    Scene *scene = scene_copy(field_scene(field));
    void *value = field_value(field, scene);
    if (field->setting->kind == SETTING_PATH) {
        *(const char **)value = index < scene->n_paths ? scene->paths[index].name : NULL;
    } else {
        g_autoptr(GArray) options = list_targets(field);
        *(Target *)value = g_array_index(options, TargetOption, index).target;
    }
    sl_document_edit(field->document, scene, NULL);
}

GtkDropDown *chooser_new(Field *field)
{
    return drop_down_new(_(field->setting->label), 18, on_picked, field);
}
