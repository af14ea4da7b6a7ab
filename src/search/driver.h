// What drives the player while nobody is at the keys: the take, its own behaviors, or a stand-in.
#pragma once

#include "scene/scene.h"

/// The group that a take holds, or else that has keys, is named "player" or is chased. -1 for none.
int scene_find_player(const Scene *scene);

/// Whether a group goes after another, to reach it or to hold it at a range.
bool group_chases(const Scene *scene, int group, int prey);

/// Whether a take holds the only agent of a group for most of its length.
bool take_holds_group(const Scene *scene, int group);

/// Whether others react to a player who waits for keys that nobody presses.
bool player_is_idle(const Scene *scene);

/// Such as "player is driven by the recorded take." NULL where the scene has no player or take.
char *driver_sentence(const Scene *scene);

/// From DRIVER_STAND_IN on, a driver is one of the library's stand-ins.
typedef enum { DRIVER_TAKE, DRIVER_BEHAVIORS, DRIVER_STILL, DRIVER_STAND_IN } Driver;

int count_drivers(void);

/// Such as "dodger", for --player.
const char *driver_keyword(Driver driver);
const char *driver_label(Driver driver);
bool driver_parse(const char *text, Driver *driver, GError **error);

/// Any driver but the take removes the take. A stand-in keeps the player's body, and reacts to
/// every group that chases it.
bool scene_set_driver(Scene *scene, Driver driver, GError **error);
