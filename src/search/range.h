// The settings that a sweep or the tuner may change, and how far.
#pragma once

#include "scene/address.h"

enum { MAX_RANGES = 12, MAX_COMBINATIONS = 1000000 };

typedef struct {
    Address address;
    double low, high;
    int steps; ///< How many values a sweep takes; the tuner has no use for it.
} Range;

typedef struct {
    int count;
    Range items[MAX_RANGES];
} Ranges;

/// True for numbers and integers.
bool setting_can_vary(const Setting *setting);

/// True where 0 means "no limit", and so lies beyond the highest value in its effect.
bool setting_zero_is_unlimited(const Setting *setting);

bool address_equal(Address a, Address b);
bool ranges_contain(const Ranges *ranges, Address address);

/// Checks a range, and adds it to the list, with no more steps than it has different values.
bool ranges_add(Ranges *ranges, const Scene *scene, Range range, GError **error);

/// Adds SETTING=LOW:HIGH:STEPS or, without steps, SETTING=LOW:HIGH.
bool ranges_parse(Ranges *ranges, const Scene *scene, const char *text, bool with_steps,
                  GError **error);

/// The value of a step, from `low` at 0 to `high` at the last, without the dust of binary
/// fractions.
double range_value(const Range *range, int step);

/// A range's steps in the order of their effect, in which "0: no limit" comes last, and the way
/// back.
int range_rank_of_step(const Range *range, int step);
int range_step_of_rank(const Range *range, int rank);

/// Where a value lies in that order: itself or, for "no limit", one step past the highest. NAN for
/// a "no limit" that the range lacks, and for a number that would be taken for it.
double range_place(const Range *range, double value);

/// A copy of the scene with a value for each range, as --set would leave it.
Scene *ranges_apply(const Ranges *ranges, const Scene *scene, const double *values, GError **error);

/// The scene with every setting at the top of its range, which has the most agents and history.
Scene *ranges_largest_scene(const Ranges *ranges, const Scene *scene, GError **error);

/// The double that is nearest to a value written with this many decimals; -1 rounds to tens.
double round_to_decimals(double value, int decimals);
