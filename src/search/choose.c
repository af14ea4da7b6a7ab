#include "search/choose.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/text.h"
#include "scene/tile-size.h"
#include "search/judge.h"
#include "search/tuner.h"

enum { FIRST_SAMPLES = 9, MOST_SAMPLES = 17, MOST_TRIALS = 96, CHOSEN = 2 };

// From one sample to the next, a change of more than this, on a scale of 0 to 1, is a jump.
static const double JUMP = 0.2;

// The ratio of two values between which a jump is a cliff, and not a slope.
static const double NARROWEST_SLOPE = 1.06;

// Behaviors come first, then exits, the body and the group.
static int owner_rank(const Address *address)
{
    if (address->owner >= 0 || owner_exit(address->owner) >= 0)
        return address->owner < 0;
    return address->owner == OWNER_BODY ? 2 : 3;
}

static int by_owner(gconstpointer a, gconstpointer b)
{
    return owner_rank(a) - owner_rank(b);
}

GArray *variable_addresses(const Scene *scene, int group)
{
    GArray *addresses = group_addresses(scene, group);
    for (guint i = addresses->len; i-- > 0;) {
        const Setting *setting = g_array_index(addresses, Address, i).setting;
        if (!setting_can_vary(setting) || setting->hidden)
            g_array_remove_index(addresses, i);
    }
    g_array_sort(addresses, by_owner);
    return addresses;
}

static int importance(const Scene *scene, Address address)
{
    if (address.owner == OWNER_GROUP || address.setting->advanced)
        return 0;
    if (address.owner == OWNER_BODY)
        return address.setting->quantity == QUANTITY_ACCELERATION ? 2 : 1;
    if (owner_exit(address.owner) >= 0)
        return 3;
    const Preset *preset = &scene->groups[address.group].preset;
    if (!preset->behaviors[address.owner].enabled)
        return 0;
    return address.owner == group_main_behavior(scene, address.group) ? 4 : 3;
}

Address likely_address(const Scene *scene, int group, const Ranges *taken)
{
    g_autoptr(GArray) addresses = variable_addresses(scene, group);
    Address best = g_array_index(addresses, Address, 0);
    int most = -1;
    for (guint i = 0; i < addresses->len; i++) {
        Address address = g_array_index(addresses, Address, i);
        if (importance(scene, address) > most && !ranges_contain(taken, address)) {
            best = address;
            most = importance(scene, address);
        }
    }
    return best;
}

Range likely_range(const Scene *scene, Address address)
{
    const Setting *setting = address.setting;
    double scale = usual_scale(scene, setting->quantity);
    double low = setting->slider_min * scale, high = setting->slider_max * scale;
    // A coefficient beyond the body's top speed changes nothing.
    double top_speed = scene->groups[address.group].preset.body.max_speed;
    if (address.owner >= 0 && setting->quantity == QUANTITY_SPEED && top_speed > 0)
        high = top_speed;
    // An agent that cannot move meets many a goal, and nobody wants it.
    if (setting->quantity == QUANTITY_SPEED || setting->quantity == QUANTITY_ACCELERATION)
        low = fmin(scale, high / 4);
    double now = address_get(scene, address);
    if (setting_zero_is_unlimited(setting)) {
        low = round_to_decimals(high / 24, -(int)floor(log10(high / 24)));
        now = now == 0 ? high : now;
    }
    return (Range){address, fmin(low, now), fmax(high, now), 1};
}

// A setting's value, and where that puts a goal's metric on a scale of 0 to 1.
typedef struct {
    double value, level;
} Sample;

static Sample take_sample(const Problem *trial, double value, SearchControl *control)
{
    Goal goal = trial->goals[0];
    g_autoptr(Trials) trials =
        problem_trials(trial, &(Values){{value}}, 0, (int)trial->experiment.count, control);
    double level = trials ? trials_summary(trials, goal.group, goal.metric) : NAN;
    if (goal.metric != METRIC_CATCH_RATE)
        level /= level + goal_size(goal, trial->experiment.scene->units);
    return (Sample){value, level};
}

// The sample after the highest jump that is still wide enough to be a slope, or 0.
static int widest_jump(const Sample *samples, int count)
{
    int found = 0;
    double highest = JUMP;
    for (int i = 1; i < count; i++) {
        double jump = fabs(samples[i].level - samples[i - 1].level);
        if (jump > highest && samples[i].value > NARROWEST_SLOPE * samples[i - 1].value) {
            found = i;
            highest = jump;
        }
    }
    return found;
}

// From 0 to 1: how far a problem's one range moves its one goal, less the jumps, and less again if
// it zigzags.
static double smooth_effect(const Problem *trial, SearchControl *control)
{
    Variable variable = variable_of(trial->experiment.scene, &trial->ranges.items[0]);
    Sample samples[MOST_SAMPLES];
    int count = 0;
    for (; count < FIRST_SAMPLES; count++)
        samples[count] =
            take_sample(trial, variable_value(&variable, count / (FIRST_SAMPLES - 1.0)), control);
    for (int i; count < MOST_SAMPLES && (i = widest_jump(samples, count)); count++) {
        memmove(&samples[i + 1], &samples[i], (count - i) * sizeof *samples);
        samples[i] = take_sample(trial, (samples[i - 1].value + samples[i].value) / 2, control);
    }

    double gentle = 0, travel = 0, least = samples[0].level, most = least;
    for (int i = 1; i < count; i++) {
        double step = fmax(fabs(samples[i].level - samples[i - 1].level), 0);
        travel += step;
        gentle += fmin(step, JUMP);
        least = fmin(least, samples[i].level);
        most = fmax(most, samples[i].level);
    }
    return travel > 0 ? gentle * fmin((most - least) / travel, 1) : 0;
}

// Weights, radii and counts move any metric, but are not what a designer means to tune.
static bool is_candidate(const Scene *scene, Address address)
{
    if (address.owner == OWNER_BODY)
        return address.setting->quantity != QUANTITY_LENGTH &&
               address.setting->quantity != QUANTITY_NONE;
    return importance(scene, address) > 0 && address.setting->quantity != QUANTITY_NONE;
}

typedef struct {
    Range range;
    double effect;
} Candidate;

static int by_effect(gconstpointer a, gconstpointer b)
{
    double lead = ((const Candidate *)b)->effect - ((const Candidate *)a)->effect;
    return (lead > 0) - (lead < 0);
}

static Candidate rate_candidate(const Problem *problem, Address address, SearchControl *control)
{
    const Scene *scene = problem->experiment.scene;
    // Where nothing has an effect, the usual settings are chosen.
    Candidate candidate = {likely_range(scene, address), 1e-3 * importance(scene, address)};
    Problem trial = {problem->experiment, {1, {candidate.range}}, 1};
    trial.experiment.count = MIN(trial.experiment.count, MOST_TRIALS);
    for (int i = 0; i < problem->n_goals; i++) {
        trial.goals[0] = problem->goals[i];
        candidate.effect += smooth_effect(&trial, control);
    }
    return candidate;
}

// A coefficient and the top speed over it are one lever.
static bool repeats_a_choice(const Ranges *chosen, const Range *range)
{
    for (int i = 0; i < chosen->count; i++)
        if (chosen->items[i].address.setting->quantity == QUANTITY_SPEED)
            return range->address.setting->quantity == QUANTITY_SPEED;
    return false;
}

bool problem_choose_ranges(Problem *problem, SearchControl *control, GError **error)
{
    if (problem->n_goals == 0)
        return input_fail(error, _("Set a goal."));
    const Scene *scene = problem->experiment.scene;
    g_autoptr(GArray) addresses = variable_addresses(scene, problem->goals[0].group);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    if (!experiment_check(problem->experiment,
                          (double)MOST_SAMPLES * addresses->len * problem->n_goals, error))
        return false;
    for (guint i = 0; i < addresses->len; i++) {
        Address address = g_array_index(addresses, Address, i);
        if (!is_candidate(scene, address))
            continue;
        Candidate candidate = rate_candidate(problem, address, control);
        g_array_append_val(candidates, candidate);
    }
    control->done = 0;
    g_array_sort(candidates, by_effect);
    for (guint i = 0; i < candidates->len && problem->ranges.count < CHOSEN; i++) {
        Range range = g_array_index(candidates, Candidate, i).range;
        if (!repeats_a_choice(&problem->ranges, &range))
            problem->ranges.items[problem->ranges.count++] = range;
    }
    return search_goes_on(control, error);
}
