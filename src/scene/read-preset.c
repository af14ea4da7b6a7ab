#include <glib/gi18n.h>

#include "scene/read.h"

bool read_version(const Node *root, GError **error)
{
    if (!json_is_object(root->json))
        return node_fail_type(root, _("a Steerlab file, which is an object in { }"), error);
    Node version = node_member(root, "steerlab");
    if (!version.json)
        return node_fail(root, error,
                         _("This is not a Steerlab file: it lacks the key \"steerlab\": %d."),
                         FORMAT_VERSION);
    double number = json_number_value(version.json);
    if (number > FORMAT_VERSION)
        return node_fail(&version, error,
                         _("Format version %s is newer than this program, which reads version %d. "
                           "Update Steerlab."),
                         number_text(number).text, FORMAT_VERSION);
    return number == FORMAT_VERSION || node_fail_type(&version, _("the format version, 1"), error);
}

static bool read_behavior(const Node *object, const Scene *scene, NamedPreset *named,
                          GError **error)
{
    if (!json_is_object(object->json))
        return node_fail_type(object, _("a behavior, such as {\"type\": \"seek\"}"), error);
    Node keyword = node_member(object, "type");
    BehaviorType type = 0;
    if (!read_behavior_type(&keyword, &type, error))
        return false;
    const BehaviorInfo *info = behavior_info(type);
    if (!node_check_object(object, KEYS("type", "name", "states"), info->settings, error))
        return false;

    Node node = node_member(object, "name");
    const char *name = info->keyword;
    if (node.json && !read_name(&node, &name, error))
        return false;
    if (g_ascii_strcasecmp(name, "body") == 0)
        return node_fail(&node, error, _("The name \"body\" is taken by the body's settings."));
    Preset *preset = &named->preset;
    if (preset_find_behavior(preset, name) >= 0)
        return node_fail(&node, error,
                         _("Two behaviors are named \"%s\". Give each a \"name\" of its own."),
                         name);

    Behavior *behavior = &preset->behaviors[preset->n_behaviors++];
    *behavior = behavior_default(type, name, named->name, named->units);
    Node states = node_member(object, "states");
    return read_settings(object, info->settings, scene, behavior, error) &&
           read_state_mask(&states, preset, &behavior->states, error);
}

bool read_preset(const Node *object, const Scene *scene, NamedPreset *preset, GError **error)
{
    preset->preset = (Preset){.body = body_default(preset->units)};
    Node body = node_member(object, "body");
    if (node_is_given(&body) &&
        !(node_check_object(&body, NULL, body_settings(), error) &&
          read_settings(&body, body_settings(), scene, &preset->preset.body, error)))
        return false;

    Node states = node_member(object, "states"), behaviors = node_member(object, "behaviors");
    if (!read_states(&states, scene, preset, error) ||
        !node_check_list(&behaviors, MAX_BEHAVIORS, error))
        return false;
    for (size_t i = 0; i < json_array_size(behaviors.json); i++) {
        Node item = node_item(&behaviors, i);
        if (!read_behavior(&item, scene, preset, error))
            return false;
    }
    return read_variants(object, &preset->preset, error);
}

static bool read_preset_file(const Node *root, NamedPreset *preset, GError **error)
{
    if (!read_version(root, error))
        return false;
    if (node_member(root, "groups").json && !node_member(root, "behaviors").json)
        return input_fail(error,
                          _("%s: This is a scene, not a preset. Open it, and export one of its "
                            "groups as a preset."),
                          root->source->name);
    if (!node_check_object(root, PRESET_FILE_KEYS, NULL, error))
        return false;

    Scene holder = {.units = UNITS_METERS};
    Node name = node_member(root, "name"), units = node_member(root, "units");
    if (!read_name(&name, &preset->name, error) ||
        (units.json &&
         !read_setting(&units, setting_find(scene_settings(), "units"), NULL, &holder, error)))
        return false;
    preset->units = holder.units;
    return read_preset(root, NULL, preset, error);
}

bool preset_parse(const char *text, size_t length, const char *source, NamedPreset *preset,
                  GError **error)
{
    Source file = {source, text, length};
    g_autoptr(json_t) json = source_parse(&file, error);
    NamedPreset result = {0};
    if (!json || !read_preset_file(&(Node){json, &file}, &result, error))
        return false;
    *preset = result;
    return true;
}
