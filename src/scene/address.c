#include "scene/address.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/check.h"

enum { LONGEST_ADDRESS = 2 * MAX_NAME_BYTES + 60 };

void *address_owner(const Scene *scene, Address address)
{
    Group *group = &scene->groups[address.group];
    return address.owner == OWNER_GROUP ? group : preset_owner(&group->preset, address.owner);
}

static SettingList owner_settings(const Group *group, int owner)
{
    return owner == OWNER_GROUP ? group_settings() : preset_owner_settings(&group->preset, owner);
}

GArray *group_addresses(const Scene *scene, int group)
{
    const Group *found = &scene->groups[group];
    GArray *addresses = g_array_new(FALSE, FALSE, sizeof(Address));
    for (int owner = OWNER_GROUP; owner != OWNER_NONE;
         owner = preset_next_owner(&found->preset, owner))
        for (SettingList list = owner_settings(found, owner); *list; list++)
            g_array_append_vals(addresses, &(Address){group, owner, *list}, 1);
    return addresses;
}

char *address_text(const Scene *scene, Address address)
{
    const Group *group = &scene->groups[address.group];
    if (address.owner == OWNER_GROUP)
        return g_strjoin(".", group->name, address.setting->key, NULL);
    g_autofree char *owner = preset_owner_name(&group->preset, address.owner);
    return g_strjoin(".", group->name, owner, address.setting->key, NULL);
}

const char *behavior_label(const Behavior *behavior)
{
    const BehaviorInfo *info = behavior_info(behavior->type);
    return g_str_equal(behavior->name, info->keyword) ? _(info->label) : behavior->name;
}

char *owner_label(const Preset *preset, int owner)
{
    if (owner >= OWNER_BODY)
        return g_strdup(owner == OWNER_BODY ? _("Body")
                                            : behavior_label(&preset->behaviors[owner]));
    const Exit *exit = preset_owner(preset, owner);
    return g_strjoin(" → ", preset->states[exit->state], preset->states[exit->to], NULL);
}

char *address_label(const Scene *scene, Address address)
{
    const char *group = scene->groups[address.group].name, *label = _(address.setting->label);
    if (address.owner == OWNER_GROUP)
        return g_strjoin(" › ", group, label, NULL);
    g_autofree char *owner = owner_label(&scene->groups[address.group].preset, address.owner);
    return g_strjoin(" › ", group, owner, label, NULL);
}

// What follows "name." at the start of the text, or NULL.
static const char *after_name(const char *text, const char *name, bool any_case)
{
    size_t length = strlen(name);
    int order = any_case ? g_ascii_strncasecmp(text, name, length) : strncmp(text, name, length);
    return order == 0 && text[length] == '.' ? text + length + 1 : NULL;
}

static const char *after_owner(const char *text, const Group *group, int owner, bool any_case)
{
    if (owner == OWNER_GROUP)
        return text;
    g_autofree char *name = preset_owner_name(&group->preset, owner);
    return after_name(text, name, any_case || owner == OWNER_BODY);
}

// Names may hold dots, so the text is tried against every group and behavior. Returns how many
// settings it fits, and keeps the first two.
static int find_readings(const Scene *scene, const char *text, bool any_case, Address readings[2])
{
    int count = 0;
    for (int i = 0; i < scene->n_groups; i++) {
        const Group *group = &scene->groups[i];
        const char *rest = after_name(text, group->name, any_case);
        for (int owner = OWNER_GROUP; rest && owner != OWNER_NONE;
             owner = preset_next_owner(&group->preset, owner)) {
            const char *key = after_owner(rest, group, owner, any_case);
            const Setting *setting = key ? setting_find(owner_settings(group, owner), key) : NULL;
            if (setting && count++ < 2)
                readings[count - 1] = (Address){i, owner, setting};
        }
    }
    return count;
}

// Names as written come first; failing that, names in any letter case.
static int count_readings(const Scene *scene, const char *text, Address readings[2])
{
    int count = find_readings(scene, text, false, readings);
    return count ? count : find_readings(scene, text, true, readings);
}

static bool fail_ambiguous(const Scene *scene, const Address readings[2], GError **error)
{
    g_autofree char *first = address_label(scene, readings[0]);
    g_autofree char *second = address_label(scene, readings[1]);
    return input_fail(error,
                      _("The setting is ambiguous: it could be %s, or %s. Rename one group."),
                      first, second);
}

// The group with the longest name that starts the text, or -1.
static int find_leading_group(const Scene *scene, const char *text)
{
    int found = -1;
    for (int i = 0; i < scene->n_groups; i++)
        if (after_name(text, scene->groups[i].name, true) &&
            (found < 0 || strlen(scene->groups[i].name) > strlen(scene->groups[found].name)))
            found = i;
    return found;
}

static bool fail_unknown_setting(const Scene *scene, const char *text, GError **error)
{
    int group = find_leading_group(scene, text);
    if (group < 0 && !strchr(text, '.')) {
        g_autofree char *quoted = text_quoted(text);
        return input_fail(error,
                          _("%s is not a setting. Write GROUP.body.KEY, GROUP.BEHAVIOR.KEY or "
                            "GROUP.count."),
                          quoted);
    }
    if (group < 0) {
        g_autofree char *name = g_strndup(text, strcspn(text, "."));
        return fail_unknown_group(scene, name, error);
    }
    g_autoptr(GArray) addresses = group_addresses(scene, group);
    g_auto(GStrv) choices = g_new0(char *, addresses->len + 1);
    for (guint i = 0; i < addresses->len; i++)
        choices[i] = address_text(scene, g_array_index(addresses, Address, i));
    g_autofree char *quoted = text_quoted(text);
    return input_fail(error, _("Unknown setting %s. Did you mean \"%s\"?"), quoted,
                      nearest_word(text, (const char *const *)choices));
}

bool group_parse(const Scene *scene, const char *name, int *group, GError **error)
{
    *group = scene_find_group(scene, name);
    return *group >= 0 || fail_unknown_group(scene, name, error);
}

bool address_parse(const Scene *scene, const char *text, Address *address, GError **error)
{
    Address readings[2];
    int count = count_readings(scene, text, readings);
    if (count == 0)
        return fail_unknown_setting(scene, text, error);
    if (count > 1)
        return fail_ambiguous(scene, readings, error);
    *address = readings[0];
    return true;
}

static char *text_before(const char *text, const char *end)
{
    return g_strchomp(g_strndup(text, end - text));
}

bool address_parse_prefix(const Scene *scene, const char *text, Address *address, const char **rest,
                          GError **error)
{
    const char *split = strrchr(text, '=');
    if (!split) {
        g_autofree char *quoted = text_quoted(text);
        return input_fail(error, _("%s lacks \"=\" and a value."), quoted);
    }
    // A name may start like a whole assignment, so the longest setting wins.
    for (const char *sign = strchr(text, '='); sign && sign - text <= LONGEST_ADDRESS;
         sign = strchr(sign + 1, '=')) {
        g_autofree char *candidate = text_before(text, sign);
        Address readings[2];
        if (count_readings(scene, candidate, readings) > 0)
            split = sign;
    }
    g_autofree char *setting = text_before(text, split);
    *rest = split + 1;
    return address_parse(scene, setting, address, error);
}

double address_get(const Scene *scene, Address address)
{
    double value = setting_get(address.setting, address_owner(scene, address));
    return isnan(value) ? scene->groups[address.group].preset.body.max_speed : value;
}
