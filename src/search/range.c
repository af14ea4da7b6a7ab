#include "search/range.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/text.h"

bool setting_can_vary(const Setting *setting)
{
    return setting->kind == SETTING_NUMBER || setting->kind == SETTING_INTEGER;
}

bool setting_zero_is_unlimited(const Setting *setting)
{
    return g_strcmp0(setting->zero_label, "No limit") == 0;
}

bool address_equal(Address a, Address b)
{
    return a.group == b.group && a.owner == b.owner && a.setting == b.setting;
}

bool ranges_contain(const Ranges *ranges, Address address)
{
    for (int i = 0; i < ranges->count; i++)
        if (address_equal(ranges->items[i].address, address))
            return true;
    return false;
}

static bool check_range(const Ranges *ranges, const Range *range, GError **error)
{
    const Address *address = &range->address;
    if (!setting_can_vary(address->setting))
        return input_fail(error, _("Only a number can be varied."));
    if (!setting_check(address->setting, range->low, error) ||
        !setting_check(address->setting, range->high, error))
        return false;
    if (range->low > range->high)
        return input_fail(error, _("The range runs backward, from %s down to %s."),
                          number_text(range->low).text, number_text(range->high).text);
    if (ranges_contain(ranges, *address))
        return input_fail(error, _("It is varied twice."));
    if (ranges->count == MAX_RANGES)
        return input_fail(error, _("At most %d settings can be varied at once."), MAX_RANGES);
    return true;
}

static bool fail_in_setting(const Scene *scene, Address address, GError **error)
{
    g_autofree char *setting = address_text(scene, address);
    g_prefix_error(error, "%s: ", setting);
    return false;
}

bool ranges_add(Ranges *ranges, const Scene *scene, Range range, GError **error)
{
    if (!check_range(ranges, &range, error))
        return fail_in_setting(scene, range.address, error);
    if (range.address.setting->kind == SETTING_INTEGER || range.low == range.high)
        range.steps = (int)fmin(range.steps, range.high - range.low + 1);
    ranges->items[ranges->count++] = range;
    return true;
}

static bool parse_numbers(const char *text, bool with_steps, Range *range, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 4);
    if (g_strv_length(parts) != (with_steps ? 3 : 2)) {
        g_autofree char *quoted = text_quoted(text);
        return input_fail(error, _("Expected %s, but found %s."),
                          with_steps ? "LOW:HIGH:STEPS" : "LOW:HIGH", quoted);
    }
    if (!number_parse(parts[0], &range->low, error) || !number_parse(parts[1], &range->high, error))
        return false;
    gint64 steps = 1;
    if (with_steps && !integer_parse(parts[2], 1, MAX_COMBINATIONS, &steps, error)) {
        g_prefix_error(error, "STEPS: ");
        return false;
    }
    range->steps = (int)steps;
    return true;
}

bool ranges_parse(Ranges *ranges, const Scene *scene, const char *text, bool with_steps,
                  GError **error)
{
    Range range = {.steps = 1};
    const char *numbers = NULL;
    if (!address_parse_prefix(scene, text, &range.address, &numbers, error))
        return false;
    if (setting_can_vary(range.address.setting) &&
        !parse_numbers(numbers, with_steps, &range, error))
        return fail_in_setting(scene, range.address, error);
    return ranges_add(ranges, scene, range, error);
}

double round_to_decimals(double value, int decimals)
{
    // Powers of ten are exact up to 10^22, and the quotient is then correctly rounded.
    if (decimals > 22)
        return value;
    double power = 1;
    for (int i = 0; i < ABS(decimals); i++)
        power *= 10;
    return decimals < 0 ? round(value / power) * power : round(value * power) / power;
}

double range_value(const Range *range, int step)
{
    if (step == 0)
        return range->low;
    if (step == range->steps - 1)
        return range->high;
    double value = range->low + (range->high - range->low) * step / (range->steps - 1);
    int decimals = 13 - (int)floor(log10(fmax(fabs(range->low), fabs(range->high))));
    if (range->address.setting->kind == SETTING_INTEGER)
        decimals = 0;
    return CLAMP(round_to_decimals(value, decimals), range->low, range->high) + 0.0;
}

static bool starts_unlimited(const Range *range)
{
    return range->low == 0 && range->steps > 1 && setting_zero_is_unlimited(range->address.setting);
}

int range_rank_of_step(const Range *range, int step)
{
    return (step + range->steps - starts_unlimited(range)) % range->steps;
}

int range_step_of_rank(const Range *range, int rank)
{
    return (rank + starts_unlimited(range)) % range->steps;
}

double range_place(const Range *range, double value)
{
    if (starts_unlimited(range) && value > range->high)
        return NAN;
    if (value != 0 || !setting_zero_is_unlimited(range->address.setting))
        return value;
    return starts_unlimited(range) ? range->high * range->steps / (range->steps - 1) : NAN;
}

Scene *ranges_apply(const Ranges *ranges, const Scene *scene, const double *values, GError **error)
{
    g_autoptr(Scene) copy = scene_copy(scene);
    for (int i = 0; i < ranges->count; i++) {
        if (!address_set(copy, ranges->items[i].address, values[i], error)) {
            fail_in_setting(scene, ranges->items[i].address, error);
            return NULL;
        }
    }
    return g_steal_pointer(&copy);
}

Scene *ranges_largest_scene(const Ranges *ranges, const Scene *scene, GError **error)
{
    double values[MAX_RANGES];
    for (int i = 0; i < ranges->count; i++)
        values[i] = ranges->items[i].high;
    return ranges_apply(ranges, scene, values, error);
}
