// The fault of moving differently at a low and a high frame rate.
#include "lab/findings/fault.h"
#include "scene/text.h"

enum { LOW_RATE = 30, HIGH_RATE = 144 };

// Paths always part a little, so it is outcomes that are compared.
static const Metric OUTCOMES[] = {METRIC_CATCH_TIME, METRIC_COLLISION_TIME, METRIC_SETTLE_TIME,
                                  METRIC_OVERSHOOT};

// In a crowd, or against a wanderer, any change at all grows until the runs have nothing in common.
static bool is_chaotic(const Scene *scene)
{
    for (int index = 0; index < scene->n_groups; index++) {
        const Group *group = &scene->groups[index];
        for (int i = 0; i < group->preset.n_behaviors; i++) {
            const Behavior *behavior = &group->preset.behaviors[i];
            if (behavior->enabled &&
                (behavior_has_role(behavior, ROLE_ROAMS) || behavior_watches_neighbors(behavior)))
                return true;
        }
    }
    return false;
}

static bool differs(const Probe *probe, Metric metric, const double *a, const double *b)
{
    double lesser = fmin(a[metric], b[metric]);
    double gap = isnan(a[metric]) != isnan(b[metric]) ? INFINITY : fabs(a[metric] - b[metric]);
    if (metric == METRIC_OVERSHOOT)
        return gap > 0.1 * probe->meter + 0.5 * lesser;
    // Late in a live chase, the runs have parted anyway.
    double deadline =
        probe->scene->take || !probe->should_rest ? probe->deadline / 2 : probe->deadline;
    return lesser <= deadline && gap > 0.3 + 0.25 * lesser;
}

// A near miss can go either way at any rate. It is the rate's doing only if rates close by agree.
static bool is_systematic(const Probe *probe, Metric metric, const double *low, const double *high)
{
    static const int NEARBY[] = {LOW_RATE - 2, LOW_RATE + 2, HIGH_RATE - 16};
    double values[N_RUN_METRICS];
    for (size_t i = 0; !probe->should_rest && i < G_N_ELEMENTS(NEARBY); i++)
        if (!probe_at_rate(probe, NEARBY[i], values) ||
            differs(probe, metric, values, NEARBY[i] < 2 * LOW_RATE ? low : high))
            return false;
    return true;
}

static void suggest_smoothing(const Probe *probe, Fault *fault)
{
    const Body *body = probe->body;
    const Preset *preset = probe->preset;
    if (probe->should_rest)
        suggest_stopping(fault);
    // Sixths of a second are whole steps at both rates.
    if (body->reaction_time > 0) {
        suggest(fault, "body", "reaction_time",
                figure_plain(floor(body->reaction_time * 6) / 6).text);
        suggest(fault, "body", "reaction_time",
                figure_plain(ceil(body->reaction_time * 6) / 6).text);
    }
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled)
            suggest_range(fault, b->name, "panic_radius", b->panic_radius, 3 * b->panic_radius);
    suggest_range(fault, "body", "response_time", fmax(body->response_time, 0.04), 0.2);
    suggest_range(fault, "body", "max_acceleration", body->max_acceleration,
                  3 * body->max_acceleration);
    if (probe->main)
        suggest_speeds(fault, probe->speed, probe->speed / 2);
}

bool check_rate_dependent(const Probe *probe, const Track *track, Fault *fault)
{
    double low[N_RUN_METRICS], high[N_RUN_METRICS];
    if (track != probe->tracks || is_chaotic(probe->scene) ||
        !probe_at_rate(probe, LOW_RATE, low) || !probe_at_rate(probe, HIGH_RATE, high))
        return false;
    for (const Metric *metric = OUTCOMES; metric < OUTCOMES + G_N_ELEMENTS(OUTCOMES); metric++) {
        // A hunter's collisions and rest come after its catch, and its prey's are its own affair.
        bool matters = probe->should_rest || !probe->is_chase || *metric == METRIC_CATCH_TIME;
        if (!matters || !differs(probe, *metric, low, high) ||
            !is_systematic(probe, *metric, low, high))
            continue;
        Units units = probe->scene->units;
        double seconds = span_seconds(track->all);
        fault->time = *metric == METRIC_OVERSHOOT ? track->on_the_way.end[-1].time
                                                  : fmin(low[*metric], high[*metric]);
        say(fault, _("Moves differently at 30 and 144 steps a second. %s: %s at 30, %s at 144."),
            _(metric_info(*metric)->label),
            figure_of_run(low[*metric], *metric, units, seconds).text,
            figure_of_run(high[*metric], *metric, units, seconds).text);
        double speed = fmax(low[METRIC_TOP_SPEED], span_most(track->all, sample_goal_speed));
        say(fault, _("At %s, one step at 30 covers %s, too coarse for these settings."),
            AS_SPEED(speed), AS_LENGTH(speed / LOW_RATE));
        suggest_smoothing(probe, fault);
        return true;
    }
    return false;
}
