#include "search/experiment.h"

#include <glib/gi18n.h>
#include <math.h>

#include "scene/text.h"
#include "search/driver.h"
#include "sim/agents.h"

// Some minutes of chasing, or about an hour of flocking, on one core.
static const double MAX_WORK = 1e11;

// Stepping a group at all costs about as much as this many agents.
static const double LEAST_AGENTS = 25;

// Rough sizes: an agent with its behaviors' memory, grids and meters, and one step of its past.
static const double AGENT_BYTES = 400, PAST_BYTES = 33;
static const double BATCH_BYTES = 1 << 20, MEMORY_BUDGET = 256 << 20;

// Fewer lanes than this leave the vectors of the processor partly empty.
enum { VECTOR_LANES = 16, MOST_LANES = 512 };

double search_fraction(const SearchControl *control)
{
    double total = control->total;
    return total > 0 ? fmin((double)control->done / total, 1) : 0;
}

bool search_goes_on(const SearchControl *control, GError **error)
{
    if (!control->canceled)
        return true;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("Canceled."));
    return false;
}

double experiment_seconds(Experiment experiment)
{
    return (double)experiment.steps / experiment.scene->rate;
}

bool trials_can_differ(const Scene *scene)
{
    for (int group = 0; group < scene->n_groups; group++) {
        Scene alone = *scene;
        alone.n_groups = 1;
        alone.groups = &scene->groups[group];
        if (scene_is_random(&alone) && !take_holds_group(scene, group))
            return true;
    }
    return false;
}

int experiment_runs(Experiment experiment)
{
    return trials_can_differ(experiment.scene) ? (int)experiment.count : 1;
}

double experiment_work(Experiment experiment)
{
    double agents = (double)scene_count_agents(experiment.scene) * experiment_runs(experiment);
    double least = LEAST_AGENTS * MAX(experiment.scene->n_groups, 1);
    return fmax(agents, least) * (double)(experiment.steps + 1);
}

bool size_check(double size, double limit, const char *what, GError **error)
{
    if (size <= limit)
        return true;
    g_autofree char *size_text = count_text(size), *limit_text = count_text(limit);
    return input_fail(error, _("The job is too large: %s %s, and the limit is %s."), size_text,
                      what, limit_text);
}

bool experiment_check(Experiment experiment, double repeats, GError **error)
{
    const Scene *scene = experiment.scene;
    if (player_is_idle(scene))
        return input_fail(error,
                          _("%s waits for the keys, and there is no take, so it would never move. "
                            "Give it a stand-in."),
                          scene->groups[scene_find_player(scene)].name);
    if (!size_check((double)experiment.count, MAX_TRIALS, _("trials"), error))
        return false;
    double rows = fmax(experiment_runs(experiment), repeats) * scene->n_groups;
    return size_check(experiment_work(experiment) * repeats, MAX_WORK, _("agent-steps"), error) &&
           size_check(rows, MAX_RESULT_ROWS, _("results over all groups"), error);
}

void search_expect(SearchControl *control, Experiment experiment, double repeats)
{
    double steps = (double)experiment.count * (double)(experiment.steps + 1);
    control->total = (double)control->done + steps * repeats;
}

int seed_of_trial(const Scene *scene, gint64 trial)
{
    gint64 seed = scene->seed + trial;
    return seed <= G_MAXINT ? (int)seed : trial_seed(scene, (int)trial);
}

static double trial_bytes(const Scene *scene)
{
    double bytes = AGENT_BYTES;
    for (int group = 0; group < scene->n_groups; group++)
        bytes += scene->groups[group].count *
                 (AGENT_BYTES + PAST_BYTES * (scene_history_steps(scene, group) + 1));
    return bytes;
}

static int most_lanes(const Scene *scene)
{
    int lanes = (int)CLAMP(BATCH_BYTES / trial_bytes(scene), 1, MOST_LANES);
    // A long past is read once a step, so for a few agents full vectors matter more than the cache.
    return scene_count_agents(scene) * VECTOR_LANES <= MOST_LANES ? MAX(lanes, VECTOR_LANES)
                                                                  : lanes;
}

static int round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

int trials_per_batch(const Scene *scene, int runs, int threads)
{
    int most = most_lanes(scene), batches = round_up(round_up(runs, most) / most, threads);
    int lanes = round_up(runs, batches) / batches;
    return most < VECTOR_LANES ? lanes : round_up(lanes, VECTOR_LANES);
}

int affordable_threads(const Scene *scene, double extra_bytes, int threads)
{
    double bytes = trial_bytes(scene) * most_lanes(scene) + extra_bytes;
    return (int)CLAMP(MEMORY_BUDGET / bytes, 1, threads);
}

char *count_text(double count)
{
    if (count >= 1e15)
        return g_strdup_printf("%.3g", count);
    if (count >= 1e12)
        return g_strdup_printf(_("%.4g trillion"), count / 1e12);
    if (count >= 1e9)
        return g_strdup_printf(_("%.4g billion"), count / 1e9);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.0f", count);
    for (gssize place = (gssize)text->len - 3; place > 0; place -= 3)
        g_string_insert_c(text, place, ',');
    return g_string_free(text, FALSE);
}
