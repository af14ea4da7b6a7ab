// The parts of a preset that own settings: its body, its behaviors and its exits.
#pragma once

#include "scene/settings.h"

/// An owner is one of these, or a behavior's index. Exits count down from OWNER_FIRST_EXIT.
enum { OWNER_BODY = -1, OWNER_GROUP = -2, OWNER_FIRST_EXIT = -16, OWNER_NONE = -100 };

static inline int exit_owner(int exit)
{
    return OWNER_FIRST_EXIT - exit;
}

/// The index of the exit, or less than 0 for another owner.
static inline int owner_exit(int owner)
{
    return OWNER_FIRST_EXIT - owner;
}

/// The body comes first, then the behaviors, then the exits, and then OWNER_NONE.
int preset_next_owner(const Preset *preset, int owner);

#define EACH_OWNER(owner, preset) \
    for (int(owner) = OWNER_BODY; (owner) != OWNER_NONE; (owner) = preset_next_owner(preset, owner))

/// The Body, Behavior or Exit.
void *preset_owner(const Preset *preset, int owner);
SettingList preset_owner_settings(const Preset *preset, int owner);

/// "body", a behavior's name, or STATE.WHEN. A state's second exit of a kind is STATE.WHEN_2.
char *preset_owner_name(const Preset *preset, int owner);

enum { MAX_TARGETS = 2 * MAX_BEHAVIORS + MAX_EXITS };

/// Lists the targets of all behaviors and exits, and returns how many there are.
int preset_targets(const Preset *preset, Target *targets[MAX_TARGETS]);
