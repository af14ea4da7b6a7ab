#include <glib/gi18n.h>
#include <math.h>

#include "scene/check.h"
#include "scene/values.h"

static bool read_number(const Node *node, const Setting *range, double *value, GError **error)
{
    if (range->nullable && json_is_null(node->json)) {
        *value = NAN;
        return true;
    }
    if (!json_is_number(node->json))
        return node_fail_type(node, _("a number"), error);
    *value = json_number_value(node->json);
    return setting_check(range, *value, error) || node_blame(node, error);
}

bool read_integer(const Node *node, int min, int max, int *value, GError **error)
{
    const Setting range = {.kind = SETTING_INTEGER, .min = min, .max = max};
    return read_setting(node, &range, NULL, value, error);
}

bool read_switch(const Node *node, bool *value, GError **error)
{
    if (!json_is_boolean(node->json))
        return node_fail_type(node, _("true or false"), error);
    *value = json_is_true(node->json);
    return true;
}

static bool read_pair(const Node *node, const Setting *range, Point *point, GError **error)
{
    if (json_array_size(node->json) != 2)
        return node_fail_type(node, _("two numbers, as [x, y]"), error);
    Node x = node_item(node, 0), y = node_item(node, 1);
    Point pair = {0};
    if (!read_number(&x, range, &pair.x, error) || !read_number(&y, range, &pair.y, error))
        return false;
    *point = (Point){pair.x + 0.0, pair.y + 0.0};
    return true;
}

bool read_point(const Node *node, Point *point, GError **error)
{
    static const Setting range = {.min = -MAX_COORDINATE, .max = MAX_COORDINATE};
    return read_pair(node, &range, point, error);
}

bool read_points(const Node *node, int limit, PointList **points, GError **error)
{
    if (!json_is_array(node->json))
        return node_fail_type(node, _("a list of points, as [[x, y], [x, y]]"), error);
    if (!node_check_list(node, limit, error))
        return false;

    bool is_lone = json_is_number(json_array_get(node->json, 0));
    g_autoptr(PointList) list = point_list_new(is_lone ? 1 : (int)json_array_size(node->json));
    for (int i = 0; i < list->count; i++) {
        Node item = is_lone ? *node : node_item(node, i);
        if (!read_point(&item, &list->points[i], error))
            return false;
    }
    *points = g_steal_pointer(&list);
    return true;
}

bool read_name(const Node *node, const char **name, GError **error)
{
    if (!json_is_string(node->json))
        return node_fail_type(node, _("a name in quotes"), error);
    if (!name_check(json_string_value(node->json), error))
        return node_blame(node, error);
    *name = g_intern_string(json_string_value(node->json));
    return true;
}

bool read_group_name(const Node *node, const Scene *scene, const char **name, GError **error)
{
    if (!read_name(node, name, error))
        return false;
    return !scene || scene_find_group(scene, *name) >= 0 ||
           fail_unknown_group(scene, *name, error) || node_blame(node, error);
}

static bool read_path_name(const Node *node, const Scene *scene, const char **name, GError **error)
{
    *name = NULL;
    if (!node_is_given(node))
        return true;
    if (!read_name(node, name, error))
        return false;
    return !scene || scene_find_path(scene, *name) >= 0 || fail_unknown_path(scene, *name, error) ||
           node_blame(node, error);
}

bool read_text(const Node *node, const char **text, GError **error)
{
    if (node_is_given(node) && !json_is_string(node->json))
        return node_fail_type(node, _("text in quotes"), error);
    if (json_string_length(node->json) > MAX_TEXT_BYTES)
        return node_fail(node, error, _("The text is longer than the limit of %d bytes."),
                         MAX_TEXT_BYTES);
    *text = g_intern_string(json_string_value(node->json));
    return true;
}

bool read_keyword(const Node *node, const char *const *keywords, int *index, GError **error)
{
    const char *word = json_string_value(node->json);
    if (!word) {
        g_autofree char *all = g_strjoinv("\", \"", (char **)keywords);
        g_autofree char *expected = g_strdup_printf(_("one of \"%s\""), all);
        return node_fail_type(node, expected, error);
    }
    for (int i = 0; keywords[i]; i++) {
        if (g_ascii_strcasecmp(word, keywords[i]) == 0) {
            *index = i;
            return true;
        }
    }
    input_fail_unknown(error, _("value"), word, keywords);
    return node_blame(node, error);
}

bool read_behavior_type(const Node *node, BehaviorType *type, GError **error)
{
    const char *keywords[N_BEHAVIOR_TYPES + 1] = {0};
    for (int i = 0; i < N_BEHAVIOR_TYPES; i++)
        keywords[i] = behavior_info(i)->keyword;
    int index = 0;
    if (!read_keyword(node, keywords, &index, error))
        return false;
    *type = index;
    return true;
}

static bool read_choice(const Node *node, const Setting *setting, int *index, GError **error)
{
    const char *keywords[8] = {0};
    for (int i = 0; setting->choices[i].keyword; i++)
        keywords[i] = setting->choices[i].keyword;
    return read_keyword(node, keywords, index, error);
}

static bool read_target(const Node *node, const Setting *setting, const Scene *scene,
                        Target *target, GError **error)
{
    *target = (Target){TARGET_NONE};
    if (!node_is_given(node))
        return true;
    if (json_is_string(node->json)) {
        target->kind = TARGET_GROUP;
        return read_group_name(node, scene, &target->group, error);
    }
    if (setting->groups_only)
        return node_fail_type(node, _("a group's name"), error);
    if (json_is_object(node->json)) {
        Node place = node_member(node, "place");
        target->kind = TARGET_HOME;
        return node_check_object(node, KEYS("place"), NULL, error) &&
               read_keyword(&place, KEYS("home"), &(int){0}, error);
    }
    if (!json_is_array(node->json))
        return node_fail_type(node, _("a group's name, a point [x, y] or {\"place\": \"home\"}"),
                              error);
    target->kind = TARGET_POINT;
    return read_point(node, &target->point, error);
}

bool read_setting(const Node *node, const Setting *setting, const Scene *scene, void *owner,
                  GError **error)
{
    void *field = setting_field(setting, owner);
    switch (setting->kind) {
    case SETTING_CHOICE:
        return read_choice(node, setting, field, error);
    case SETTING_SWITCH:
        return read_switch(node, field, error);
    case SETTING_POINT:
        return read_pair(node, setting, field, error);
    case SETTING_TARGET:
        return read_target(node, setting, scene, field, error);
    case SETTING_PATH:
        return read_path_name(node, scene, field, error);
    default: {
        double value = 0;
        if (!read_number(node, setting, &value, error))
            return false;
        setting_set(setting, owner, value);
        return true;
    }
    }
}

bool read_settings(const Node *object, SettingList list, const Scene *scene, void *owner,
                   GError **error)
{
    for (; *list; list++) {
        Node member = node_member(object, (*list)->key);
        if (member.json && !read_setting(&member, *list, scene, owner, error))
            return false;
    }
    return true;
}
