#include "scene/settings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/text.h"

// Choices are read and written as int.
G_STATIC_ASSERT(sizeof(Units) == sizeof(int));

const Setting *setting_find(SettingList list, const char *key)
{
    for (; *list; list++)
        if (g_ascii_strcasecmp((*list)->key, key) == 0)
            return *list;
    return NULL;
}

void *setting_field(const Setting *setting, const void *owner)
{
    return (char *)owner + setting->offset;
}

bool setting_is_scalar(const Setting *setting)
{
    return setting->kind == SETTING_NUMBER || setting->kind == SETTING_INTEGER ||
           setting->kind == SETTING_CHOICE || setting->kind == SETTING_SWITCH;
}

double setting_get(const Setting *setting, const void *owner)
{
    g_return_val_if_fail(setting_is_scalar(setting), NAN);
    const void *field = setting_field(setting, owner);
    if (setting->kind == SETTING_NUMBER)
        return *(const double *)field;
    return setting->kind == SETTING_SWITCH ? *(const bool *)field : *(const int *)field;
}

void setting_set(const Setting *setting, void *owner, double value)
{
    g_return_if_fail(setting_is_scalar(setting));
    void *field = setting_field(setting, owner);
    if (setting->kind == SETTING_NUMBER)
        *(double *)field = value + 0.0; // Files do not keep the sign of a zero.
    else if (setting->kind == SETTING_SWITCH)
        *(bool *)field = value != 0;
    else
        *(int *)field = (int)lround(value);
}

double setting_default(const Setting *setting, Units units)
{
    return setting->default_value * quantity_scale(setting->quantity, units);
}

static bool target_equal(const Target *a, const Target *b)
{
    return a->kind == b->kind && (a->kind != TARGET_GROUP || a->group == b->group) &&
           (a->kind != TARGET_POINT || point_equal(a->point, b->point));
}

bool setting_equal(const Setting *setting, const void *a, const void *b)
{
    const void *first = setting_field(setting, a), *second = setting_field(setting, b);
    switch (setting->kind) {
    case SETTING_POINT:
        return point_equal(*(const Point *)first, *(const Point *)second);
    case SETTING_TARGET:
        return target_equal(first, second);
    case SETTING_PATH:
        return *(const char *const *)first == *(const char *const *)second;
    default: {
        double one = setting_get(setting, a), other = setting_get(setting, b);
        return one == other || (isnan(one) && isnan(other));
    }
    }
}

void setting_copy(const Setting *setting, void *to, const void *from)
{
    static const size_t sizes[] = {
        [SETTING_NUMBER] = sizeof(double),     [SETTING_INTEGER] = sizeof(int),
        [SETTING_CHOICE] = sizeof(int),        [SETTING_SWITCH] = sizeof(bool),
        [SETTING_POINT] = sizeof(Point),       [SETTING_TARGET] = sizeof(Target),
        [SETTING_PATH] = sizeof(const char *),
    };
    memcpy(setting_field(setting, to), setting_field(setting, from), sizes[setting->kind]);
}

bool setting_check(const Setting *setting, double value, GError **error)
{
    if (isnan(value) && setting->nullable)
        return true;
    if (!(value >= setting->min && value <= setting->max))
        return input_fail(error, _("%s is out of range: it must be from %s to %s."),
                          number_text(value).text, number_text(setting->min).text,
                          number_text(setting->max).text);
    if (setting_is_scalar(setting) && setting->kind != SETTING_NUMBER && value != floor(value))
        return input_fail(error, _("%s is not a whole number."), number_text(value).text);
    return true;
}

void settings_reset(SettingList list, void *owner, Units units)
{
    for (; *list; list++) {
        const Setting *setting = *list;
        void *field = setting_field(setting, owner);
        double scale = quantity_scale(setting->quantity, units);
        if (setting->kind == SETTING_POINT)
            *(Point *)field =
                (Point){setting->default_point.x * scale, setting->default_point.y * scale};
        else if (setting->kind == SETTING_TARGET)
            *(Target *)field = (Target){TARGET_NONE};
        else if (setting->kind == SETTING_PATH)
            *(const char **)field = NULL;
        else
            setting_set(setting, owner, setting_default(setting, units));
    }
}

bool quantity_has_length(Quantity quantity)
{
    return quantity == QUANTITY_LENGTH || quantity == QUANTITY_SPEED ||
           quantity == QUANTITY_ACCELERATION;
}

double quantity_scale(Quantity quantity, Units units)
{
    return quantity_has_length(quantity) && units == UNITS_PIXELS ? PIXELS_PER_METER : 1;
}

const char *quantity_symbol(Quantity quantity, Units units)
{
    static const char *const symbols[][2] = {
        [QUANTITY_NONE] = {"", ""},         [QUANTITY_LENGTH] = {"m", "px"},
        [QUANTITY_SPEED] = {"m/s", "px/s"}, [QUANTITY_ACCELERATION] = {"m/s²", "px/s²"},
        [QUANTITY_TIME] = {"s", "s"},       [QUANTITY_TURN_RATE] = {"°/s", "°/s"},
        [QUANTITY_RATE] = {"Hz", "Hz"},     [QUANTITY_ANGLE] = {"°", "°"},
    };
    return symbols[quantity][units];
}

Body body_default(Units units)
{
    Body body = {0};
    settings_reset(body_settings(), &body, units);
    return body;
}

// Scenes that leave out `pattern` rely on this never changing.
static guint64 hash_name(guint64 hash, const char *name)
{
    do
        hash = (hash + (guchar)*name + 1) * 48271 % G_MAXINT32;
    while (*name++);
    return hash;
}

Behavior behavior_default(BehaviorType type, const char *name, const char *group, Units units)
{
    const BehaviorInfo *info = behavior_info(type);
    Behavior behavior = {.type = type, .name = g_intern_string(name ? name : info->keyword)};
    settings_reset(info->settings, &behavior, units);

    const Setting *pattern = setting_find(info->settings, "pattern");
    if (pattern) {
        guint64 hash = hash_name(hash_name(0, group ? group : ""), behavior.name);
        behavior.pattern = (int)(hash % ((guint64)pattern->max + 1));
    }
    return behavior;
}
