#include <glib/gi18n.h>

#include "scene/check.h"
#include "scene/read.h"

static bool read_state_name(const Node *node, const Preset *preset, int *state, GError **error)
{
    const char *name = NULL;
    if (!read_name(node, &name, error))
        return false;
    *state = preset_find_state(preset, name);
    return *state >= 0 ||
           fail_unknown_name(_("state"), name, preset->states, preset->n_states, error) ||
           node_blame(node, error);
}

static bool read_exit(const Node *node, const Scene *scene, NamedPreset *named, int state,
                      GError **error)
{
    Preset *preset = &named->preset;
    if (!json_is_object(node->json))
        return node_fail_type(node, _("an exit, such as {\"to\": \"rest\", \"when\": \"after\"}"),
                              error);
    if (preset->n_exits == MAX_EXITS)
        return node_fail(node, error, _("A group can have at most %d exits."), MAX_EXITS);

    const char *keywords[N_CONDITIONS + 1] = {0};
    for (int i = 0; i < N_CONDITIONS; i++)
        keywords[i] = condition_info(i)->keyword;
    Node when = node_member(node, "when"), to = node_member(node, "to");
    int condition = 0;
    if (!read_keyword(&when, keywords, &condition, error))
        return false;

    Exit *exit = &preset->exits[preset->n_exits++];
    *exit = (Exit){state, .when = condition};
    SettingList settings = condition_info(condition)->settings;
    settings_reset(settings, exit, named->units);
    bool is_signal = condition == WHEN_SIGNAL;
    Node name = node_member(node, "name");
    return node_check_object(node, KEYS("to", "when", is_signal ? "name" : NULL), settings,
                             error) &&
           read_state_name(&to, preset, &exit->to, error) &&
           (!is_signal || read_name(&name, &exit->signal, error)) &&
           read_settings(node, settings, scene, exit, error);
}

bool read_states(const Node *list, const Scene *scene, NamedPreset *named, GError **error)
{
    Preset *preset = &named->preset;
    if (!node_check_list(list, MAX_STATES, error))
        return false;
    for (size_t i = 0; i < json_array_size(list->json); i++) {
        Node item = node_item(list, i), name = node_member(&item, "name");
        if (!node_check_object(&item, KEYS("name", "exits"), NULL, error) ||
            !read_name(&name, &preset->states[i], error))
            return false;
        if (preset_find_state(preset, preset->states[i]) >= 0)
            return node_fail(&name, error, _("Two states are named \"%s\"."), preset->states[i]);
        preset->n_states++;
    }
    for (int state = 0; state < preset->n_states; state++) {
        Node item = node_item(list, state), exits = node_member(&item, "exits");
        if (!node_check_list(&exits, MAX_EXITS, error))
            return false;
        for (size_t i = 0; i < json_array_size(exits.json); i++) {
            Node exit = node_item(&exits, i);
            if (!read_exit(&exit, scene, named, state, error))
                return false;
        }
    }
    return true;
}

bool read_state_mask(const Node *list, const Preset *preset, unsigned *mask, GError **error)
{
    if (!node_is_given(list))
        return true;
    bool is_lone = json_is_string(list->json);
    if (!is_lone && !node_check_list(list, MAX_STATES, error))
        return false;
    for (size_t i = 0; i < (is_lone ? 1 : json_array_size(list->json)); i++) {
        Node item = is_lone ? *list : node_item(list, i);
        int state = 0;
        if (!read_state_name(&item, preset, &state, error))
            return false;
        *mask |= 1U << state;
    }
    return *mask != 0 || node_fail(list, error,
                                   _("The list is empty. Leave it out to act in every state, or "
                                     "set \"enabled\" to false to act in none."));
}
