#include "panel/chooser.h"

#include <glib/gi18n.h>

// Any other option is the index of a choice, a group or a path.
enum { OPTION_NONE = -1, OPTION_POINT = -2 };

static int count_options(const Field *field)
{
    if (field->setting->kind == SETTING_TARGET)
        return field_scene(field)->n_groups;
    if (field->setting->kind == SETTING_PATH)
        return field_scene(field)->n_paths;
    int count = 0;
    while (field->setting->choices[count].keyword)
        count++;
    return count;
}

static const char *option_label(const Field *field, int option)
{
    const Setting *setting = field->setting;
    if (option == OPTION_POINT)
        return _("A point");
    if (option == OPTION_NONE && setting->zero_label)
        return _(setting->zero_label);
    if (setting->kind == SETTING_TARGET)
        return option == OPTION_NONE ? _("Nobody") : field_scene(field)->groups[option].name;
    if (setting->kind == SETTING_PATH)
        return option == OPTION_NONE ? _("None") : field_scene(field)->paths[option].name;
    return _(setting->choices[option].label);
}

static int current_option(const Field *field)
{
    const Scene *scene = field_scene(field);
    if (field->setting->kind == SETTING_CHOICE)
        return (int)field_get_number(field);
    if (field->setting->kind == SETTING_PATH) {
        const char *path = *(const char **)field_value(field, scene);
        return path ? scene_find_path(scene, path) : OPTION_NONE;
    }
    const Target *target = field_value(field, scene);
    if (target->kind == TARGET_GROUP)
        return scene_find_group(scene, target->group);
    return target->kind == TARGET_POINT ? OPTION_POINT : OPTION_NONE;
}

static Target option_target(const Scene *scene, int option)
{
    if (option == OPTION_POINT)
        return (Target){TARGET_POINT, .point = {scene->size.x / 4, 0}};
    if (option == OPTION_NONE)
        return (Target){TARGET_NONE};
    return (Target){TARGET_GROUP, .group = scene->groups[option].name};
}

static void on_picked(const Field *field, int option)
{
    // A menu may stay open across an undo.
    if (option >= count_options(field))
        return;
    if (field->setting->kind == SETTING_CHOICE) {
        field_set_number(field, option, NULL);
        return;
    }
    Scene *scene = scene_copy(field_scene(field));
    void *value = field_value(field, scene);
    if (field->setting->kind == SETTING_PATH)
        *(const char **)value = option == OPTION_NONE ? NULL : scene->paths[option].name;
    else
        *(Target *)value = option_target(scene, option);
    sl_document_edit(field->document, scene, NULL);
}

static void append_option(GMenu *menu, const Field *field, int option)
{
    options_append(menu, option_label(field, option), option);
}

static void list_options(const Field *field, GMenu *menu)
{
    for (int i = 0; i < count_options(field); i++)
        append_option(menu, field, i);
    if (field->setting->kind == SETTING_CHOICE)
        return;
    g_autoptr(GMenu) others = g_menu_new();
    if (field->setting->kind == SETTING_TARGET && !field->setting->groups_only)
        append_option(others, field, OPTION_POINT);
    append_option(others, field, OPTION_NONE);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(others));
}

void chooser_refresh(SlOptionButton *chooser, const Field *field)
{
    int option = current_option(field);
    sl_option_button_show(chooser, option, option_label(field, option));
}

SlOptionButton *chooser_new(Field *field)
{
    SlOptionButton *chooser = sl_option_button_new(_(field->setting->label), 18);
    g_signal_connect_swapped(chooser, "list", G_CALLBACK(list_options), field);
    g_signal_connect_swapped(chooser, "picked", G_CALLBACK(on_picked), field);
    return chooser;
}
