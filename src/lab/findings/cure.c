#include "lab/findings/cure.h"

#include "lab/differences.h"
#include "lab/findings/kinds.h"
#include "scene/address.h"

/// How a group goes about its job once it is under way.
typedef struct {
    double pace, range, spacing;
} Traits;

static Traits traits_of(const Probe *probe)
{
    Traits traits = {0};
    for (int i = 0; i < probe->n_tracks; i++) {
        Span late = span_part(probe->tracks[i].all, 0.5, 1);
        traits.pace += span_pace(late) / probe->n_tracks;
        traits.range += span_mean(late, sample_range) / probe->n_tracks;
        traits.spacing += span_mean(late, sample_spacing) / probe->n_tracks;
    }
    return traits;
}

// The spacing that the group's own settings ask for.
static double wanted_spacing(const Probe *probe)
{
    const Behavior *spaces = preset_behavior(probe->preset, ROLE_SPACES);
    double spacing = spaces && spaces->enabled ? spaces->radius : 0;
    return fmax(spacing,
                preset_does(probe->preset, ROLE_AVOIDS_AGENTS) ? 2 * probe->body->radius : 0);
}

static bool keeps_range(const Probe *before, const Probe *after, Traits was, Traits is)
{
    bool has_arrived = !isnan(before->arrival_time);
    if (probe_main_is(before, ROLE_FLEES))
        return has_arrived || isnan(after->arrival_time);
    if (before->standoff > 0 && is.range < 0.8 * fmin(was.range, before->standoff))
        return false;
    double room = fmax(wanted_spacing(after), 2 * before->body->radius) *
                  sqrt(before->scene->groups[before->group].count);
    if (before->has_fixed_goal && is.range > 1.5 * was.range + room)
        return false;
    // Those that make room for each other may end up round the target, and not on it.
    return !has_arrived || !isnan(after->arrival_time) || is.range <= was.range + room;
}

static bool keeps_traits(const Probe *before, const Probe *after, FindingKind kind)
{
    Traits was = traits_of(before), is = traits_of(after);
    // Spacing that blocks the way is the fault itself.
    double spacing = kind == FINDING_BLOCKED
                         ? fmin(wanted_spacing(before), 2 * before->body->radius)
                         : wanted_spacing(before);
    return (before->visited & ~after->visited) == 0 &&
           after->values[METRIC_TOP_SPEED] >=
               0.5 * fmin(before->values[METRIC_TOP_SPEED], before->top_speed) &&
           (!before->keeps_moving || is.pace >= 0.7 * was.pace) &&
           is.spacing >= 0.75 * fmin(was.spacing, spacing) && keeps_range(before, after, was, is);
}

static bool stops(const Probe *probe, double by)
{
    bool passes_goal = probe->values[METRIC_OVERSHOOT] > 0.005 * probe->meter;
    // Anything else that is on may keep it from resting, and so may a take.
    Span late = span_part(probe->tracks->all, 0.5, 1);
    bool is_alone = span_least(late, sample_share) >= 0.99 * fmin(probe->main->weight, 1) &&
                    span_most(probe->tracks->all, sample_is_jostled) == 0;
    return !is_alone || probe->scene->take ||
           (probe->values[METRIC_SETTLE_TIME] <= by && (!passes_goal || isinf(by)));
}

// Nobody turns about more than a few times, however slowly, once half the time is up.
static bool is_steady(const Probe *probe)
{
    enum { FEW_FLIPS = 4 };
    for (int i = 0; i < probe->n_tracks; i++)
        if (span_flips(span_part(probe->tracks[i].all, 1.0 / 6, 1), sample_vx, 0) > FEW_FLIPS)
            return false;
    return true;
}

static bool does_job(const Probe *probe, FindingKind kind, double by)
{
    switch (fault_requirement(kind)) {
    case MUST_ARRIVE:
        return !probe->is_chase || probe->arrival_time <= by;
    case MUST_ESCAPE:
        return isnan(probe->arrival_time);
    case MUST_STOP:
        return !probe->should_rest || stops(probe, by);
    case MUST_STEADY:
        return !probe->should_rest || probe->scene->take || isinf(by) || is_steady(probe);
    default:
        return true;
    }
}

// Agents with nothing to keep them apart stack up wherever they get to, whatever else is mended.
// Nor can a fix be blamed for a state that nothing leads to.
static FindingKind first_fault(const Probe *probe)
{
    FindingKind kind = 0;
    while (kind < FINDING_UNREACHABLE_STATE &&
           ((kind == FINDING_OVERLAPS && wanted_spacing(probe) == 0) || !shows_fault(probe, kind)))
        kind++;
    return kind < FINDING_UNREACHABLE_STATE ? kind : N_FINDING_KINDS;
}

typedef enum { NO_CURE, SLOW_CURE, LEAVES_LESSER_FAULT, FULL_CURE } Verdict;

static Verdict judge(const Probe *before, const Probe *after, FindingKind kind)
{
    // What had no target had no job, and a second behavior may lack one too.
    if (kind == FINDING_NO_TARGET)
        return FULL_CURE;
    if (!does_job(after, kind, INFINITY) || !keeps_traits(before, after, kind) ||
        shows_fault(after, kind))
        return NO_CURE;
    FindingKind left = first_fault(after);
    if (after->budget->left < 0)
        return NO_CURE;
    if (!does_job(after, kind, 0.95 * after->deadline))
        return left == N_FINDING_KINDS ? SLOW_CURE : NO_CURE;
    if (left == N_FINDING_KINDS)
        return FULL_CURE;
    // Such as a seek that now reaches its point, and cannot stop there.
    bool is_lesser = kind < FINDING_RUN_DOWN
                         ? left >= FINDING_OVERSHOOTS
                         : left == FINDING_OVERLAPS && shows_fault(before, left);
    return is_lesser ? LEAVES_LESSER_FAULT : NO_CURE;
}

bool fix_apply(const GArray *fix, Scene *scene, GError **error)
{
    for (guint i = 0; i < fix->len; i++) {
        const Change *change = &g_array_index(fix, Change, i);
        g_autofree char *assignment = g_strconcat(change->setting, "=", change->value, NULL);
        if (!scene_assign(scene, assignment, error))
            return false;
    }
    return true;
}

static char *describe_fix(const Scene *before, const Scene *after, const char *group)
{
    g_autoptr(GPtrArray) differences = scene_differences(before, after);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < differences->len; i++) {
        const Difference *difference = differences->pdata[i];
        g_string_append(text, i ? "\n" : "");
        if (difference->group != group)
            g_string_append_printf(text, "%s › ", difference->group);
        g_string_append_printf(text, "%s: %s → %s", difference->label, difference->before,
                               difference->after);
    }
    return g_string_free(text, false);
}

void find_cure(Finding *finding, const GPtrArray *remedies, const Probe *before)
{
    Verdict best = NO_CURE;
    for (guint i = 0; i < remedies->len && best != FULL_CURE; i++) {
        g_autoptr(Scene) changed = scene_copy(before->whole);
        if (!fix_apply(remedies->pdata[i], changed, NULL) || scene_equal(changed, before->whole))
            continue;
        g_autoptr(Probe) after = probe_new(changed, before->group, before->seconds, before->budget);
        if (!after)
            return;
        Verdict verdict = judge(before, after, finding->kind);
        if (verdict > best) {
            best = verdict;
            g_array_unref(finding->fix);
            finding->fix = g_array_ref(remedies->pdata[i]);
            g_free(finding->fix_text);
            finding->fix_text = describe_fix(before->whole, changed, finding->group);
        }
    }
}
