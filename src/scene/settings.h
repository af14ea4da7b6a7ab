// The table of settings. Sliders, reading, writing, --set, the JSON Schema and the reference page
// all come from it. Labels and help are untranslated; pass them to _().
#pragma once

#include "scene/scene.h"

typedef enum {
    SETTING_NUMBER,  ///< double
    SETTING_INTEGER, ///< int
    SETTING_CHOICE,  ///< An enum, as an index into `choices`.
    SETTING_SWITCH,  ///< bool
    SETTING_POINT,   ///< Point; the ranges hold for each part.
    SETTING_TARGET,  ///< Target
    SETTING_PATH,    ///< A path's name.
} SettingKind;

typedef enum {
    QUANTITY_NONE,
    QUANTITY_LENGTH,
    QUANTITY_SPEED,
    QUANTITY_ACCELERATION,
    QUANTITY_TIME,
    QUANTITY_TURN_RATE,
    QUANTITY_RATE,
    QUANTITY_ANGLE,
} Quantity;

typedef struct {
    const char *keyword;
    const char *label;
    const char *help; ///< NULL where the label says it all.
} Choice;

/// Defaults and slider ranges are in meters: multiply them by quantity_scale().
typedef struct {
    const char *key;
    const char *label;
    const char *help;
    SettingKind kind;
    Quantity quantity;
    size_t offset; ///< Within its owner: the Scene, Group, Body, Behavior or Exit.
    double default_value;
    Point default_point;
    double min, max;
    double slider_min, slider_max;
    const char *zero_label; ///< What 0 or no target means, where it is special: "No limit".
    const Choice *choices;  ///< Ends with a NULL keyword.
    bool nullable;          ///< NAN stands for null.
    bool advanced;          ///< The window folds it away.
    bool hidden;            ///< Files keep it, but it does nothing worth a slider.
    bool is_directed;       ///< A point along the scene's axes, so its y flips with them.
    bool groups_only;       ///< A target that cannot be a place.
} Setting;

/// Lists of settings end with NULL, and are in the order of files and of the side panel.
typedef const Setting *const *SettingList;

/// What the canvas shows of a behavior, beside a ring for each radius that it has.
typedef enum {
    DRAWING_NONE,
    DRAWING_PREDICTION,
    DRAWING_WANDER,
    DRAWING_PATH_POINT,
    DRAWING_NEIGHBORHOOD,
    DRAWING_CENTER, ///< The neighborhood, and its middle.
    DRAWING_FEELERS,
    DRAWING_SLOT,
    DRAWING_MIDPOINT,
    DRAWING_HIDING_PLACE,
    DRAWING_RANGE, ///< A ring of `distance` round the target.
    DRAWING_DASH,  ///< The line that it holds.
    N_DRAWINGS,
} Drawing;

typedef struct {
    const char *keyword;
    const char *label;
    const char *help;
    unsigned roles;
    Drawing drawing;
    SettingList settings; ///< Everything but `type` and `name`.
} BehaviorInfo;

typedef struct {
    const char *keyword;
    const char *label; ///< Follows "When": "it sees".
    const char *help;
    SettingList settings; ///< Everything but `to`, `when` and a signal's `name`.
} ConditionInfo;

SettingList scene_settings(void); ///< units, rate, seed
SettingList world_settings(void); ///< size, center, edges; their owner is the Scene.
SettingList group_settings(void); ///< count, scatter, velocity
SettingList body_settings(void);
const BehaviorInfo *behavior_info(BehaviorType type);
const ConditionInfo *condition_info(Condition when);

/// The first type that has all of these roles, or N_BEHAVIOR_TYPES.
BehaviorType behavior_type_with(unsigned roles);

/// The setting with this key, in any letter case, or NULL.
const Setting *setting_find(SettingList list, const char *key);

/// Where the owner keeps the value.
void *setting_field(const Setting *setting, const void *owner);

/// True for a number, integer, choice or switch.
bool setting_is_scalar(const Setting *setting);

/// A number, integer, choice or switch, as a double.
double setting_get(const Setting *setting, const void *owner);
void setting_set(const Setting *setting, void *owner, double value);
double setting_default(const Setting *setting, Units units);

/// Whether two owners agree on a setting of any kind.
bool setting_equal(const Setting *setting, const void *a, const void *b);
void setting_copy(const Setting *setting, void *to, const void *from);

/// Checks a value for setting_set(), or one part of a point, against the valid range.
bool setting_check(const Setting *setting, double value, GError **error);

/// Gives each setting in the list its default.
void settings_reset(SettingList list, void *owner, Units units);

/// True for lengths, speeds and accelerations.
bool quantity_has_length(Quantity quantity);

/// 50 for lengths, speeds and accelerations in pixels; otherwise 1.
double quantity_scale(Quantity quantity, Units units);

/// Such as "m/s"; empty for a plain number.
const char *quantity_symbol(Quantity quantity, Units units);

Body body_default(Units units);

/// A behavior with every default. Its `pattern` comes from the two names.
Behavior behavior_default(BehaviorType type, const char *name, const char *group, Units units);
