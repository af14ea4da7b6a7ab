// Changes to a scene's structure. Each leaves every reference valid. One that can fail leaves the
// scene unchanged when it does; one that returns an index returns -1.
#pragma once

#include "scene/file.h"

/// Adds one agent at a point. A name that is taken gets a number.
int scene_add_group(Scene *scene, const char *name, Point at, GError **error);
int scene_duplicate_group(Scene *scene, int group, GError **error);
bool scene_rename_group(Scene *scene, int group, const char *name, GError **error);

/// Behaviors that targeted the group are left with no target, and switched off where having none
/// would make them watch someone else.
void scene_remove_group(Scene *scene, int group);

/// Keeps a list of starts if the count is its length; otherwise scatters the group over the world.
bool scene_set_count(Scene *scene, int group, int count, GError **error);
bool scene_set_starts(Scene *scene, int group, const Point *starts, int count, GError **error);

/// Adds a behavior with a unique name and, where it needs one, a likely target or path.
int scene_add_behavior(Scene *scene, int group, BehaviorType type, GError **error);

/// Keeps those settings that were changed from their defaults and suit the new type. A behavior
/// named after its old type is renamed after the new one, if that name is free.
bool scene_set_behavior_type(Scene *scene, int group, int behavior, BehaviorType type,
                             GError **error);
void scene_remove_behavior(Scene *scene, int group, int behavior);

/// Adds a state with no exits. A name that is taken gets a number.
int scene_add_state(Scene *scene, int group, const char *name, GError **error);
bool scene_rename_state(Scene *scene, int group, int state, const char *name, GError **error);

/// The exits from and to it go with it, and so do the behaviors that acted only in it, unless it
/// was the last state.
void scene_remove_state(Scene *scene, int group, int state);

/// Makes a state the one that agents start in, by moving it to the front.
void scene_start_in_state(Scene *scene, int group, int state);

/// Adds an exit after the state's others, with a likely target, and returns its index in `exits`.
int scene_add_exit(Scene *scene, int group, int state, int to, Condition when, GError **error);

/// Keeps the target, if the new condition has one.
bool scene_set_exit_condition(Scene *scene, int group, int exit, Condition when, GError **error);
bool scene_set_exit_signal(Scene *scene, int group, int exit, const char *name, GError **error);

/// Has an exit tested before the one above it in its state.
void scene_raise_exit(Scene *scene, int group, int exit);
void scene_remove_exit(Scene *scene, int group, int exit);

/// Adds a copy of the variant in use. A group without variants first gets one named "normal".
int scene_add_variant(Scene *scene, int group, const char *name, GError **error);
bool scene_rename_variant(Scene *scene, int group, int variant, const char *name, GError **error);

/// When only one is left, the group keeps its numbers and has no variants.
bool scene_remove_variant(Scene *scene, int group, int variant, GError **error);

/// To run or change a variant, put it in use, in the scene or in a copy.
bool scene_use_variant(Scene *scene, int group, int variant, GError **error);

int scene_add_obstacle(Scene *scene, Obstacle obstacle, GError **error);

/// Returns the index of the first. The obstacles may not lie in the scene's own array.
int scene_add_obstacles(Scene *scene, const Obstacle *obstacles, int count, GError **error);
void scene_remove_obstacle(Scene *scene, int obstacle);
void scene_clear_obstacles(Scene *scene);

int scene_add_path(Scene *scene, const char *name, const Point *points, int count, GError **error);
bool scene_set_path_points(Scene *scene, int path, const Point *points, int count, GError **error);
bool scene_rename_path(Scene *scene, int path, const char *name, GError **error);
void scene_remove_path(Scene *scene, int path);

/// Takes a reference; NULL removes the take. Grips on what the scene lacks are dropped.
void scene_set_take(Scene *scene, Take *take);

/// What a length is multiplied by when it goes from one unit to another.
double units_ratio(Units from, Units to);

/// Rescales everything and flips y, so that the scene looks and moves as before.
bool scene_convert_units(Scene *scene, Units units, GError **error);

/// Multiplies lengths, speeds and accelerations by `scale`; `flip` negates the y of target points.
bool preset_rescale(Preset *preset, double scale, bool flip, GError **error);

/// The names that a preset targets and the scene lacks, once each, in an array that ends with NULL.
/// Free the array alone.
const char **preset_missing_groups(const Preset *preset, const Scene *scene);
const char **preset_missing_paths(const Preset *preset, const Scene *scene);

/// Points every use of one group or path at another; NULL leaves it without.
void preset_replace_group(Preset *preset, const char *from, const char *to);
void preset_replace_path(Preset *preset, const char *from, const char *to);

/// Gives a group a preset, converted to the scene's units. What the scene lacks is left without.
bool scene_apply_preset(Scene *scene, int group, const NamedPreset *preset, GError **error);
