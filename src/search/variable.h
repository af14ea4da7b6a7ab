// Which values of a setting a designer would rather read: round ones, near the present one.
#pragma once

#include "search/range.h"

/// A range as the tuner sees it. Settings act by ratios, except near zero, so equal moves along a
/// variable multiply `knee` + the value's size by equal factors.
typedef struct {
    double low, high;
    double present;
    double knee;
    bool is_integer;
    bool zero_is_endless; ///< 0 means no limit, so it is nearest to the highest values.
} Variable;

Variable variable_of(const Scene *scene, const Range *range);

/// The value at a place from 0 to 1, to about four digits, and the way back.
double variable_value(const Variable *variable, double place);
double variable_place(const Variable *variable, double value);

/// A round value, within `slack` of a place.
double variable_round_value(const Variable *variable, double place, double slack);

/// What it costs to offer a value: 0 for the present one, and more the farther and less round.
double variable_cost(const Variable *variable, double value);

enum { MAX_ALTERNATIVES = 64 };

/// The values that cost less than `value`, around it and toward the present one, cheapest first.
/// Returns their number.
int variable_alternatives(const Variable *variable, double value,
                          double alternatives[MAX_ALTERNATIVES]);
