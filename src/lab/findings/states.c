// Faults in how an agent goes through its states.
#include "lab/findings/fault.h"
#include "scene/address.h"

// Seconds. Nobody can make out a stay in a state that is shorter.
static const double BRIEF = 0.4;

// The stay in one state that begins at a sample.
static Span stay_from(const Sample *first, Span span)
{
    const Sample *end = first;
    while (end < span.end && end->state == first->state)
        end++;
    return (Span){first, end};
}

static bool joins(const Exit *exit, int a, int b)
{
    return (exit->state == a && exit->to == b) || (exit->state == b && exit->to == a);
}

// A timer that ends a stay is a rhythm that the designer chose.
static bool is_timed(const Preset *preset, int a, int b)
{
    for (const Exit *exit = preset->exits; exit < preset->exits + preset->n_exits; exit++)
        if (joins(exit, a, b) && exit->when == WHEN_AFTER && exit->seconds >= 0.1)
            return true;
    return false;
}

static void suggest_for_exit(Fault *fault, const Exit *exit, const char *key, double from,
                             double to)
{
    const Preset *preset = fault->probe->preset;
    g_autofree char *name = preset_owner_name(preset, exit_owner((int)(exit - preset->exits)));
    suggest_range(fault, name, key, from, to);
}

static void explain_flicker(const Probe *probe, Fault *fault, int a, int b)
{
    const Exit *first = probe->preset->exits, *end = first + probe->preset->n_exits;
    say(fault,
        _("As soon as it takes an exit, the one back holds. They need a margin between them."));
    for (const Exit *exit = first; exit < end; exit++)
        if (joins(exit, a, b) && (exit->when == WHEN_FAR || exit->when == WHEN_LOST))
            suggest_for_exit(fault, exit, "distance", exit->distance, 3 * exit->distance);
    for (const Exit *exit = first; exit < end; exit++) {
        if (joins(exit, a, b) && (exit->when == WHEN_LOST || exit->when == WHEN_AFTER))
            suggest_for_exit(fault, exit, "seconds", fmax(exit->seconds, BRIEF), 1 + exit->seconds);
        if (joins(exit, a, b) && (exit->when == WHEN_NEAR || exit->when == WHEN_SEES))
            suggest_for_exit(fault, exit, "distance", exit->distance, exit->distance / 3);
    }
}

bool check_state_flickers(const Probe *probe, const Track *track, Fault *fault)
{
    enum { STAYS = 6 };
    const Preset *preset = probe->preset;
    const Sample *since = NULL;
    int count = 0, earlier = -1, last = -1;
    for (Span stay = stay_from(track->all.first, track->all); stay.end < track->all.end;
         stay = stay_from(stay.end, track->all)) {
        int state = (guint8)stay.first->state;
        count = span_seconds(stay) >= BRIEF ? 0 : count < 2 || state == earlier ? count + 1 : 1;
        since = count == 1 ? stay.first : since;
        if (count >= STAYS && !is_timed(preset, state, last)) {
            fault->time = since->time;
            say(fault, _("Flickers between the states %s and %s, %.0f times a second."),
                preset->states[MIN(state, last)], preset->states[MAX(state, last)],
                count / (stay.end->time - since->time));
            explain_flicker(probe, fault, state, last);
            return true;
        }
        earlier = last;
        last = state;
    }
    return false;
}

static const Behavior *dash_in(const Probe *probe, int state)
{
    const Preset *preset = probe->preset;
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (behavior_has_role(b, ROLE_DASHES) && behavior_acts_in(b, state) &&
            same_target(&b->target, &probe->main->target))
            return b;
    return NULL;
}

static double is_stopped(const Sample *sample)
{
    return sample->is_blocked || sample->is_pressed;
}

// A dash that another exit ends has gone as far as it was meant to.
static bool runs_out(const Probe *probe, Span stay)
{
    const Preset *preset = probe->preset;
    for (const Exit *exit = preset->exits; exit < preset->exits + preset->n_exits; exit++)
        if (exit->state == stay.first->state && exit->when == WHEN_AFTER &&
            exit->to == stay.end->state &&
            stay.end->time - stay.first->time >=
                0.99 * exit->seconds * (1 - probe->body->variation))
            return true;
    return false;
}

static void suggest_longer_dash(const Probe *probe, Fault *fault, int state, double times)
{
    const Exit *first = probe->preset->exits, *end = first + probe->preset->n_exits;
    const Behavior *dash = dash_in(probe, state);
    for (const Exit *exit = first; exit < end; exit++)
        if (exit->state == state && exit->when == WHEN_AFTER)
            suggest_for_exit(fault, exit, "seconds", exit->seconds, 2 * times * exit->seconds);
    const Behavior *keeper = preset_behavior(probe->preset, ROLE_KEEPS_RANGE);
    for (const Exit *exit = first; !keeper && exit < end; exit++)
        if (exit->state != state && exit_notices(exit) && same_target(&exit->target, &dash->target))
            suggest_for_exit(fault, exit, "distance", exit->distance, exit->distance / times / 2);
}

// It slides on while it brakes.
static double length_of_dash(const Probe *probe, Span stay)
{
    return span_mean(stay, sample_speed) * (stay.end->time - stay.first->time) +
           stopping_distance(probe->body, sample_speed(stay.end - 1));
}

// How far it is meant to dash. A target that runs off beforehand has only dodged it.
static double gap_before_dash(const Probe *probe, Span wind_up)
{
    const Behavior *keeper = preset_behavior(probe->preset, ROLE_KEEPS_RANGE);
    double range = fminf(wind_up.first->range, wind_up.end[-1].range);
    if (keeper && behavior_acts_in(keeper, wind_up.first->state))
        range = fmin(range, keeper->distance);
    return range - probe->reach;
}

// Its first dash is made from the full distance, even if later ones hop closer.
bool check_dash_falls_short(const Probe *probe, const Track *track, Fault *fault)
{
    Span first = {0}, before = stay_from(track->all.first, track->all);
    double longest = 0, gap = 0;
    for (Span stay; probe->main && (stay = stay_from(before.end, track->all)).end < track->all.end;
         before = stay) {
        if (!dash_in(probe, stay.first->state) || span_most(stay, is_stopped) > 0)
            continue;
        if (!runs_out(probe, stay))
            return false;
        longest = fmax(longest, length_of_dash(probe, stay));
        if (!first.first) {
            first = stay;
            gap = gap_before_dash(probe, before);
        }
    }
    if (!first.first || longest >= gap || span_least(first, sample_range) <= probe->reach)
        return false;
    fault->time = first.first->time;
    say(fault,
        _("Its dash cannot reach: it covers %s at most, braking included, and starts %s short of "
          "touching its target."),
        AS_LENGTH(longest), AS_LENGTH(gap));
    suggest_longer_dash(probe, fault, first.first->state, gap / fmax(longest, 0.1 * gap));
    return true;
}
