// Faults of an agent that gets nowhere: it is stuck or blocked, or its behaviors cancel.
#include "lab/findings/fault.h"
#include "scene/address.h"
#include "scene/text.h"

// It has stalled if it covers less than this part of the way that it asks for.
static const double STALLED = 0.08;

static double is_hindered(const Sample *sample)
{
    return sample->is_blocked || sample->avoiding > 0.05;
}

static double is_blocked(const Sample *sample)
{
    return sample->is_blocked;
}

static double drive(const Sample *sample)
{
    return sample->is_active && !sample->is_overruled
               ? sample->wanted * fmin(sample->share + sample->avoiding + sample->yielding, 1)
               : 0;
}

static bool is_held_up(const Probe *probe, Span span, SampleValue hindrance)
{
    // Given longer, a patrol could go much farther than its loop is wide.
    double seconds = fmin(span_seconds(span), 10);
    double wanted = fmin(span_mean(span, drive), probe->speed);
    double possible = seconds * fmin(wanted, probe->body->max_acceleration * seconds / 2);
    return wanted > 0.1 * probe->speed && span_mean(span, hindrance) >= 0.5 &&
           span_extent(span) < STALLED * possible;
}

// Among others, it may be they who hold it at the wall.
static double is_hindered_alone(const Sample *sample)
{
    return is_hindered(sample) && !sample_is_jostled(sample);
}

// A moving goal often draws it free again, so that takes longer to count.
static const Sample *find_hold_up(const Probe *probe, Span way)
{
    int rate = probe->scene->rate, window = (probe->has_fixed_goal ? 2 : 4) * rate + 1;
    for (const Sample *first = way.first; way.end - first >= window; first += MAX(rate / 4, 1)) {
        Span span = {first, first + window};
        if (is_held_up(probe, span, is_hindered_alone) || is_held_up(probe, span, is_blocked))
            return first;
    }
    return NULL;
}

// In a pocket, an agent that avoids the walls keeps moving and still comes no nearer.
static const Sample *find_pacing(const Probe *probe, const Track *track)
{
    Span early = span_part(track->all, 0, 0.5), late = span_part(track->all, 0.5, 1);
    double nearest = span_least(early, sample_distance);
    if (!probe->should_rest || track->has_arrived || span_mean(late, is_hindered_alone) < 0.3 ||
        span_goal_shift(track->all) > probe->reach ||
        span_least(late, sample_distance) < 0.95 * nearest)
        return NULL;
    const Sample *sample = early.first;
    while (sample_distance(sample) > 1.05 * nearest)
        sample++;
    return sample;
}

// With no route to its goal, an agent rests as near as it can get.
static const Sample *find_dead_end(const Probe *probe, const Track *track)
{
    const Sample *sample = track->all.end;
    while (sample > track->all.first && sample[-1].is_routed && !sample[-1].is_overruled &&
           !sample_is_jostled(sample - 1) &&
           sample_speed(sample - 1) < VISIBLE_SPEED * probe->meter)
        sample--;
    bool has_given_up = sample < span_part(track->all, 0.75, 1).first;
    return probe->is_chase && !track->has_arrived && has_given_up ? sample : NULL;
}

static void explain_stuck(const Probe *probe, Fault *fault)
{
    const Behavior *avoid = preset_behavior(probe->preset, ROLE_AVOIDS_OBSTACLES);
    if (!avoid) {
        say(fault, _("Nothing steers it around: it has no Avoid obstacles behavior."));
        suggest_nothing_yet(fault);
        suggest_also_behavior(fault, probe->group, ROLE_AVOIDS_OBSTACLES);
        return;
    }
    if (!avoid->enabled) {
        say(fault, _("%s is switched off."), behavior_label(avoid));
        suggest(fault, avoid->name, "enabled", "true");
    } else if (avoid->priority <= probe->main->priority) {
        say(fault, _("%s has no higher priority than %s, which pushes it on."),
            behavior_label(avoid), behavior_label(probe->main));
        suggest(fault, avoid->name, "priority", number_text(probe->main->priority + 1).text);
    } else if (!avoid->route) {
        say(fault, _("%s only steers around what is ahead: its routes are switched off."),
            behavior_label(avoid));
    } else {
        say(fault, _("%s is too weak or looks too little ahead to turn it."),
            behavior_label(avoid));
    }
    if (!avoid->route)
        suggest(fault, avoid->name, "route", "true");
    if (avoid->weight < 1)
        suggest(fault, avoid->name, "weight", "1");
    if (behavior_speed(avoid, probe->body) < probe->speed)
        suggest(fault, avoid->name, "coefficient", "null");
    suggest_range(fault, avoid->name, "look_ahead", fmax(avoid->look_ahead, 0.8), 4);
    if (avoid->clearance > 0)
        suggest(fault, avoid->name, "clearance", "0");
    suggest(fault, avoid->name, "enabled", "true");
    suggest_also(fault, avoid->name, "priority",
                 number_text(MAX(avoid->priority, probe->main->priority + 1)).text);
    suggest_also(fault, avoid->name, "weight", "1");
    suggest_also(fault, avoid->name, "look_ahead", "1");
}

bool check_stuck(const Probe *probe, const Track *track, Fault *fault)
{
    if (!probe->main || probe_main_is(probe, ROLE_FLEES))
        return false;
    const Sample *stuck = find_dead_end(probe, track);
    if (stuck) {
        fault->time = stuck->time;
        say(fault,
            _("Stops %s from its target: no way leads there that is wide enough for its body of "
              "%s."),
            AS_LENGTH(stuck->range), AS_LENGTH(2 * probe->body->radius));
        suggest_range(fault, "body", "radius", probe->body->radius, probe->body->radius / 2);
        return true;
    }
    stuck = find_hold_up(probe, track->on_the_way);
    stuck = stuck ? stuck : find_pacing(probe, track);
    if (!stuck)
        return false;
    while (stuck + 1 < track->on_the_way.end && !is_hindered(stuck))
        stuck++;
    fault->time = stuck->time;
    if (probe->is_chase)
        say(fault, _("Gets stuck at an obstacle, %s from its target."),
            AS_LENGTH(sample_distance(stuck)));
    else
        say(fault, _("Gets stuck at an obstacle."));
    explain_stuck(probe, fault);
    return true;
}

// The room that a whole group takes up round its goal.
static double crowd_radius(const Probe *probe, Span span)
{
    double spacing = fmin(span_mean(span, sample_spacing), 10 * probe->body->radius);
    const Behavior *spaces = preset_behavior(probe->preset, ROLE_SPACES);
    spacing = fmax(spacing, spaces && spaces->enabled ? spaces->radius : 0);
    return fmax(2 * probe->reach, probe->standoff) +
           spacing * (sqrt(probe->scene->groups[probe->group].count) - 1);
}

static void suggest_making_way(const Probe *probe, Fault *fault)
{
    const Scene *scene = probe->scene;
    const Behavior *avoid = preset_behavior(probe->preset, ROLE_AVOIDS_AGENTS);
    if (!avoid || !avoid->enabled) {
        say(fault, _("Nothing steers it around them."));
        for (int group = 0; group < scene->n_groups; group++)
            if (scene->groups[group].count > (group == probe->group) &&
                group != probe_target_group(probe))
                suggest_avoiding(fault, group);
    } else {
        say(fault, _("It finds no gap that it fits, and they make no way."));
        if (avoid->priority <= probe->main->priority)
            suggest(fault, avoid->name, "priority", number_text(probe->main->priority + 1).text);
        if (avoid->clearance > 0)
            suggest(fault, avoid->name, "clearance", "0");
    }
    suggest_nothing_yet(fault);
    for (int group = 0; group < scene->n_groups; group++)
        if (scene->groups[group].count > 0 && group != probe_target_group(probe))
            suggest_also_behavior(fault, group, ROLE_AVOIDS_AGENTS);
    const Behavior *spaces = preset_behavior(probe->preset, ROLE_SPACES);
    if (spaces && spaces->enabled)
        suggest_range(fault, spaces->name, "radius", spaces->radius,
                      fmax(spaces->radius / 3, 2 * probe->body->radius));
}

// To wait in line is no fault, so it must still be waiting at the end.
bool check_blocked(const Probe *probe, const Track *track, Fault *fault)
{
    Span late = span_part(track->all, 2.0 / 3, 1);
    if (!(probe->is_chase || probe_main_is(probe, ROLE_PATROLS)) || track->has_arrived ||
        !is_held_up(probe, late, sample_is_jostled) ||
        (probe->is_chase && span_least(late, sample_distance) < crowd_radius(probe, late)))
        return false;
    const Sample *since = late.first;
    while (since > track->all.first &&
           point_distance(since[-1].at, late.first->at) < 2 * probe->body->radius)
        since--;
    fault->time = since->time;
    if (probe->is_chase)
        say(fault, _("Is blocked by other agents, %s from its target."),
            AS_LENGTH(sample_distance(late.first)));
    else
        say(fault, _("Is blocked by other agents."));
    suggest_making_way(probe, fault);
    return true;
}

static double effort(const Sample *sample)
{
    return sample->effort;
}

static double is_opposed(const Sample *sample)
{
    return sample->opponent >= 0;
}

static void suggest_winner(const Probe *probe, Fault *fault, const Behavior *winner,
                           const Behavior *loser)
{
    if (winner->priority == loser->priority)
        suggest_range(fault, winner->name, "weight", 1.5 * fmax(winner->weight, loser->weight),
                      5 * fmax(winner->weight, loser->weight));
    suggest_range(fault, loser->name, "panic_radius", loser->panic_radius, loser->panic_radius / 8);
    if (behavior_has_role(loser, ROLE_FLEES) && loser->panic_radius == 0)
        suggest(fault, loser->name, "panic_radius", number_text(5 * probe->meter).text);
    suggest(fault, winner->name, "priority",
            number_text(MAX(winner->priority, loser->priority) + 1).text);
}

// To rest between a pull and a push on one target is how a range is held.
static bool holds_range(const Behavior *pull, const Behavior *push)
{
    return behavior_has_role(push, ROLE_FLEES) && push->panic_radius > 0 &&
           same_target(&pull->target, &push->target);
}

// Avoiding all groups includes the one that it chases.
static bool avoids_its_prey(const Probe *probe, const Track *track, Fault *fault)
{
    const Behavior *avoid = probe->is_chase ? probe_avoids(probe, probe_target_group(probe)) : NULL;
    if (!avoid || probe->standoff > 0 || !isnan(probe->arrival_time))
        return false;
    const Sample *sample = track->all.first;
    while (sample < track->all.end &&
           (sample->range > 2 * probe->reach + avoid->clearance || !sample_is_jostled(sample)))
        sample++;
    if (sample == track->all.end)
        return false;
    fault->time = sample->time;
    say(fault, _("%s cancels %s: it avoids its own target too, and never touches it."),
        behavior_label(avoid), behavior_label(probe->main));
    suggest(fault, avoid->name, "target", probe->scene->groups[probe->group].name);
    return true;
}

bool check_cancels(const Probe *probe, const Track *track, Fault *fault)
{
    if (avoids_its_prey(probe, track, fault))
        return true;
    Span late = span_part(track->all, 2.0 / 3, 1);
    double pull = span_mean(late, effort);
    if ((probe->is_chase && track->has_arrived) || !(pull > 0.25 * probe->top_speed) ||
        span_mean(late, is_opposed) < 0.5 || span_mean(late, sample_speed) > 3 * STALLED * pull ||
        span_extent(late) > STALLED * pull * span_seconds(late))
        return false;
    const Sample *last = late.end - 1, *since = late.first;
    while (last->opponent < 0)
        last--;
    const Behavior *behaviors = probe->preset->behaviors;
    const Behavior *first = &behaviors[MIN(last->strongest, last->opponent)];
    const Behavior *second = &behaviors[MAX(last->strongest, last->opponent)];
    if (holds_range(first, second) || holds_range(second, first) ||
        behavior_has_role(first, ROLE_ROAMS | ROLE_KEEPS_RANGE) ||
        behavior_has_role(second, ROLE_ROAMS | ROLE_KEEPS_RANGE))
        return false;

    while (since > track->all.first && sample_speed(since - 1) < 3 * STALLED * pull &&
           is_opposed(since - 1))
        since--;
    fault->time = since->time;
    say(fault,
        _("%s and %s cancel each other: they pull opposite ways at about %s each, and it gets "
          "nowhere."),
        behavior_label(first), behavior_label(second), AS_SPEED(pull / 2));
    if (probe->is_chase)
        say(fault, _("It stays %s from its target."), AS_LENGTH(sample_distance(last)));
    if (second == probe->main)
        suggest_winner(probe, fault, second, first);
    else
        suggest_winner(probe, fault, first, second);
    return true;
}
