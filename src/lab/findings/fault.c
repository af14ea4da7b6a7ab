// Writing up a fault and its remedies.
#include "lab/findings/fault.h"

#include "scene/text.h"

enum { MOST_IN_RANGE = 12 };

Fault fault_new(const Probe *probe)
{
    return (Fault){probe, 0, 0, g_string_new(NULL),
                   g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
}

void fault_clear(Fault *fault)
{
    if (fault->message)
        g_string_free(fault->message, true);
    g_clear_pointer(&fault->remedies, g_ptr_array_unref);
    fault->message = NULL;
}

void say(Fault *fault, const char *format, ...)
{
    if (fault->message->len > 0)
        g_string_append_c(fault->message, ' ');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(fault->message, format, arguments);
    va_end(arguments);
}

static void change_clear(gpointer data)
{
    Change *change = data;
    g_free(change->setting);
    g_free(change->value);
}

GArray *fix_new(void)
{
    GArray *fix = g_array_new(false, false, sizeof(Change));
    g_array_set_clear_func(fix, change_clear);
    return fix;
}

void fix_add(GArray *fix, const Group *group, const char *owner, const char *key, const char *value)
{
    Change change = {g_strjoin(".", group->name, owner, key, NULL), g_strdup(value)};
    g_array_append_val(fix, change);
}

void suggest_nothing_yet(Fault *fault)
{
    g_ptr_array_add(fault->remedies, fix_new());
}

void suggest_also_for(Fault *fault, int group, const char *owner, const char *key,
                      const char *value)
{
    fix_add(fault->remedies->pdata[fault->remedies->len - 1], &fault->probe->scene->groups[group],
            owner, key, value);
}

void suggest_also(Fault *fault, const char *owner, const char *key, const char *value)
{
    suggest_also_for(fault, fault->probe->group, owner, key, value);
}

void suggest(Fault *fault, const char *owner, const char *key, const char *value)
{
    suggest_nothing_yet(fault);
    suggest_also(fault, owner, key, value);
}

const char *keyword_with(unsigned roles)
{
    return behavior_info(behavior_type_with(roles))->keyword;
}

const char *name_as_type(const Probe *probe, unsigned roles)
{
    const Behavior *main = probe->main;
    bool is_renamed = g_str_equal(main->name, behavior_info(main->type)->keyword) &&
                      preset_find_behavior(probe->preset, keyword_with(roles)) < 0;
    return is_renamed ? keyword_with(roles) : main->name;
}

void suggest_also_behavior(Fault *fault, int group, unsigned roles)
{
    const Behavior *present = preset_behavior(&fault->probe->whole->groups[group].preset, roles);
    if (!present)
        suggest_also_for(fault, group, keyword_with(roles), "type", keyword_with(roles));
    else if (!present->enabled)
        suggest_also_for(fault, group, present->name, "enabled", "true");
}

void suggest_avoiding(Fault *fault, int group)
{
    const Probe *probe = fault->probe;
    suggest_nothing_yet(fault);
    suggest_also_behavior(fault, probe->group, ROLE_AVOIDS_AGENTS);
    if (probe->is_chase && probe_target_group(probe) >= 0 &&
        !preset_behavior(probe->preset, ROLE_AVOIDS_AGENTS))
        suggest_also(fault, keyword_with(ROLE_AVOIDS_AGENTS), "target",
                     probe->scene->groups[group].name);
}

double round_after(double value, bool upward)
{
    static const double TENTHS[] = {8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 120};
    double exponent = floor(log10(value)) - 1, best = value;
    for (size_t i = 0; i < G_N_ELEMENTS(TENTHS); i++) {
        double tenths = TENTHS[upward ? G_N_ELEMENTS(TENTHS) - 1 - i : i];
        // Dividing by a whole power of ten gives the double that the decimal stands for.
        double round = exponent < 0 ? tenths / pow(10, -exponent) : tenths * pow(10, exponent);
        if (upward ? round > value * 1.001 : round < value / 1.001)
            best = round;
    }
    return best;
}

// Round numbers after `from` as far as `to`, further apart the wider the range is.
static int round_range(double from, double to, double values[MOST_IN_RANGE])
{
    if (!(from > 0 && to > 0 && isfinite(from) && isfinite(to)))
        return 0;
    bool upward = to > from;
    double stride = pow(to / from, 0.5 / MOST_IN_RANGE);
    double value = round_after(from, upward);
    int count = 0;
    for (; count < MOST_IN_RANGE && (upward ? value <= to : value >= to); count++) {
        values[count] = value;
        value = round_after(value * stride, upward);
    }
    return count;
}

void suggest_range(Fault *fault, const char *owner, const char *key, double from, double to)
{
    double values[MOST_IN_RANGE];
    for (int i = 0, count = round_range(from, to, values); i < count; i++)
        suggest(fault, owner, key, number_text(values[i]).text);
}

void suggest_speeds(Fault *fault, double from, double to)
{
    const Probe *probe = fault->probe;
    const Behavior *main = probe->main;
    double values[MOST_IN_RANGE];
    for (int i = 0, count = round_range(from, to, values); i < count; i++) {
        NumberText speed = number_text(values[i]);
        bool needs_body = values[i] > probe->body->max_speed;
        suggest_nothing_yet(fault);
        if (needs_body)
            suggest_also(fault, "body", "max_speed", speed.text);
        if (!needs_body || main->coefficient < values[i])
            suggest_also(fault, main->name, "coefficient", speed.text);
    }
}
