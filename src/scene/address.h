// Settings by name: GROUP.body.KEY, GROUP.BEHAVIOR.KEY, GROUP.STATE.WHEN.KEY, GROUP.count and
// GROUP.scatter.
#pragma once

#include "scene/owners.h"

/// One setting of one group. It holds for every copy of the scene that it was found in.
typedef struct {
    int group;
    int owner; ///< See scene/owners.h.
    const Setting *setting;
} Address;

/// Finds a group by name, or fails with the nearest name.
bool group_parse(const Scene *scene, const char *name, int *group, GError **error);

bool address_parse(const Scene *scene, const char *text, Address *address, GError **error);

/// Parses the SETTING of SETTING=REST, and points `rest` into the text. Names may hold "=" too.
bool address_parse_prefix(const Scene *scene, const char *text, Address *address, const char **rest,
                          GError **error);
char *address_text(const Scene *scene, Address address);

/// For people: the label of its type, unless it has a name of its own.
const char *behavior_label(const Behavior *behavior);

/// For people: "Body", "Pursuit", or for an exit "chase → return".
char *owner_label(const Preset *preset, int owner);

/// For people: "chaser › Pursuit › Look-ahead".
char *address_label(const Scene *scene, Address address);

/// The Group, Body, Behavior or Exit that holds the value.
void *address_owner(const Scene *scene, Address address);

/// Every setting of a group, as an array of Address.
GArray *group_addresses(const Scene *scene, int group);

/// As setting_get(), but a null coefficient reads as the speed that it follows.
double address_get(const Scene *scene, Address address);

/// Sets a number, integer, choice or switch. On error, the scene is unchanged.
bool address_set(Scene *scene, Address address, double value, GError **error);

/// Applies SETTING=VALUE, for a setting of any kind. On error, the scene is unchanged.
/// GROUP.BEHAVIOR.type=TYPE changes a behavior's type, and GROUP.TYPE.type=TYPE adds one.
/// GROUP.variant=NAME puts a variant in use.
bool scene_assign(Scene *scene, const char *assignment, GError **error);
