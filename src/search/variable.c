#include "search/variable.h"

#include <math.h>

#include "scene/tile-size.h"

// Changing a setting at all, and each digit of its new value, cost as much as these distances.
static const double CHANGE_COST = 0.15, DIGIT_COST = 0.1;

enum { FINEST_DIGITS = 4 };

// Marks of a ruler: level 0 is every 1, level 1 every 0.5, level 2 every 0.1, level -1 every 5.
static double mark_spacing(int level)
{
    int decimals = (int)floor(level / 2.0);
    return round_to_decimals(pow(10, -decimals) / (level % 2 ? 2 : 1), decimals + 1);
}

static double nearest_mark(double value, int level)
{
    double spacing = mark_spacing(level);
    return round_to_decimals(round(value / spacing) * spacing, (int)floor(level / 2.0) + 1) + 0.0;
}

static int coarsest_level(const Variable *variable, double value)
{
    return -2 * (int)ceil(log10(fabs(value) + variable->knee));
}

static int finest_level(const Variable *variable, double value)
{
    double size = fmin(fabs(value) + variable->knee, 10 * (variable->high - variable->low));
    int level = 2 * (FINEST_DIGITS - (int)ceil(log10(fmax(size, 1e-9))));
    return variable->is_integer ? MIN(level, 0) : level;
}

Variable variable_of(const Scene *scene, const Range *range)
{
    const Setting *setting = range->address.setting;
    Variable variable = {range->low, range->high, address_get(scene, range->address)};
    variable.is_integer = setting->kind == SETTING_INTEGER;
    variable.zero_is_endless = setting_zero_is_unlimited(setting);
    double usual = setting->slider_max * usual_scale(scene, setting->quantity);
    variable.knee = fmin(usual, fmax(fabs(variable.low), fabs(variable.high))) / 10;
    variable.knee = fmax(variable.knee, variable.is_integer ? 2 : 1e-9);
    return variable;
}

static double stretch(const Variable *variable, double value)
{
    return copysign(log1p(fabs(value) / variable->knee), value);
}

static double exact_value(const Variable *variable, double place)
{
    double low = stretch(variable, variable->low), high = stretch(variable, variable->high);
    double stretched = low + (high - low) * place;
    return copysign(expm1(fabs(stretched)) * variable->knee, stretched);
}

double variable_value(const Variable *variable, double place)
{
    double value = exact_value(variable, place);
    return CLAMP(nearest_mark(value, finest_level(variable, value)), variable->low, variable->high);
}

double variable_place(const Variable *variable, double value)
{
    double low = stretch(variable, variable->low), span = stretch(variable, variable->high) - low;
    return span > 0 ? CLAMP((stretch(variable, value) - low) / span, 0, 1) : 0;
}

static bool holds(const Variable *variable, double value)
{
    return value >= variable->low && value <= variable->high;
}

double variable_round_value(const Variable *variable, double place, double slack)
{
    double value = exact_value(variable, place);
    for (int level = coarsest_level(variable, value); level < finest_level(variable, value);
         level++) {
        double mark = nearest_mark(value, level);
        if (holds(variable, mark) && fabs(variable_place(variable, mark) - place) <= slack)
            return mark;
    }
    return variable_value(variable, place);
}

static double in_effect(const Variable *variable, double value)
{
    return variable->zero_is_endless && value == 0 ? 1.2 * fmax(variable->high, variable->present)
                                                   : value;
}

// 0.1 is about a tenth more or less.
static double distance(const Variable *variable, double value)
{
    return fabs(stretch(variable, in_effect(variable, value)) -
                stretch(variable, in_effect(variable, variable->present)));
}

double variable_cost(const Variable *variable, double value)
{
    if (value == variable->present)
        return 0;
    int level = coarsest_level(variable, value), finest = finest_level(variable, value);
    while (level <= finest && nearest_mark(value, level) != value)
        level++;
    double digits = fmax(log10((fabs(value) + variable->knee) / mark_spacing(level)), 0);
    return CHANGE_COST + distance(variable, value) + DIGIT_COST * digits;
}

typedef struct {
    const Variable *variable;
    double most; ///< What a value must cost less than.
    int count;
    double *values;
} Shortlist;

static void consider(Shortlist *list, double value)
{
    double cost = variable_cost(list->variable, value);
    if (!holds(list->variable, value) || cost >= list->most || list->count == MAX_ALTERNATIVES)
        return;
    for (int i = 0; i < list->count; i++)
        if (list->values[i] == value)
            return;
    int place = list->count++;
    for (; place > 0 && variable_cost(list->variable, list->values[place - 1]) > cost; place--)
        list->values[place] = list->values[place - 1];
    list->values[place] = value;
}

int variable_alternatives(const Variable *variable, double value,
                          double alternatives[MAX_ALTERNATIVES])
{
    Shortlist list = {variable, variable_cost(variable, value), 0, alternatives};
    consider(&list, CLAMP(variable->present, variable->low, variable->high));

    double from = variable_place(variable, in_effect(variable, variable->present));
    double way = variable_place(variable, value) - from;
    for (int quarter = 1; quarter < 4; quarter++)
        consider(&list, variable_round_value(variable, from + way * quarter / 4, fabs(way) / 8));

    for (int level = coarsest_level(variable, value); level <= finest_level(variable, value);
         level++) {
        double spacing = mark_spacing(level);
        consider(&list, nearest_mark(value - spacing / 2, level));
        consider(&list, nearest_mark(value + spacing / 2, level));
    }
    return list.count;
}
