// Faults in reaching a goal and stopping there.
#include "lab/findings/fault.h"
#include "scene/edit.h"
#include "scene/text.h"

double stopping_distance(const Body *body, double speed)
{
    double easing = fmin(speed, body->max_acceleration * body->response_time);
    return (speed * speed - easing * easing) / (2 * body->max_acceleration) +
           easing * body->response_time;
}

static void suggest_arrival(const Probe *probe, Fault *fault)
{
    const Behavior *main = probe->main;
    suggest(fault, main->name, "type", keyword_with(ROLE_STOPS));
    suggest(fault, main->name, "type", keyword_with(ROLE_STOPS));
    suggest_also(fault, name_as_type(probe, ROLE_STOPS), "curve", "brake");
}

void suggest_stopping(Fault *fault)
{
    const Probe *probe = fault->probe;
    const Behavior *main = probe->main;
    const Body *body = probe->body;
    double needed = fmax(stopping_distance(body, probe->speed), probe->speed / 30);
    if (behavior_has_role(main, ROLE_STOPS | ROLE_PREDICTS) && main->curve == CURVE_LINEAR)
        suggest_range(fault, main->name, "slowing_radius", fmax(main->slowing_radius, needed),
                      fmin(6 * needed, fmax(3 * main->slowing_radius, 5 * probe->meter)));
    if (!behavior_has_role(main, ROLE_STOPS)) {
        suggest_arrival(probe, fault);
        return;
    }
    if (main->curve == CURVE_LINEAR)
        suggest(fault, main->name, "curve", "brake");
    // It starts too fast to stop.
    for (int i = 0; i < 9 && body->max_acceleration > 0; i++) {
        double times = 1.4 * pow(1.5, i);
        suggest(fault, "body", "max_acceleration",
                number_text(round_after(times * body->max_acceleration, true)).text);
        if (main->curve == CURVE_LINEAR)
            suggest_also(fault, main->name, "curve", "brake");
    }
}

// From where it begins to slow down to its furthest point past the goal.
static Span find_swing(const Probe *probe, const Track *track)
{
    const Sample *first = track->all.first, *peak = first;
    while (peak->overshoot < track->all.end[-1].overshoot)
        peak++;
    const Sample *entry = peak;
    while (entry > first && dot(entry->to_goal, peak->to_goal) > 0)
        entry--;
    while (entry > first && sample_distance(entry) < probe->main->slowing_radius &&
           sample_distance(entry - 1) > sample_distance(entry))
        entry--;
    return (Span){entry, peak + 1};
}

static void explain_overshoot(const Probe *probe, Fault *fault, const Sample *entry)
{
    const Body *body = probe->body;
    double speed = sample_speed(entry), slowing = probe->main->slowing_radius;
    bool brakes = probe->main->curve == CURVE_BRAKE;
    double needed =
        brakes ? speed * speed / (2 * body->max_acceleration) : stopping_distance(body, speed);
    if (brakes || (entry->time == 0 && needed > sample_distance(entry)))
        say(fault, _("At %s it needs %s to stop, and the goal is only %s away."), AS_SPEED(speed),
            AS_LENGTH(needed), AS_LENGTH(sample_distance(entry)));
    else if (needed > slowing)
        say(fault, _("At %s it needs %s to stop, and the slowing radius is %s."), AS_SPEED(speed),
            AS_LENGTH(needed), AS_LENGTH(slowing));
    else if (speed > 0.5 * slowing * probe->scene->rate)
        say(fault, _("At %s one step covers %s, and the slowing radius is %s."), AS_SPEED(speed),
            AS_LENGTH(speed / probe->scene->rate), AS_LENGTH(slowing));
    else
        say(fault,
            _("At %s it needs %s to stop at best, and the linear curve brakes only gently at first "
              "in the slowing radius of %s."),
            AS_SPEED(speed), AS_LENGTH(needed), AS_LENGTH(slowing));
}

static bool passes_goal(const Probe *probe, const Track *track)
{
    return track->all.end[-1].overshoot > fmax(probe->main->stop_radius, 0.05 * probe->meter);
}

static bool describe_overshoot(const Probe *probe, const Track *track, Fault *fault)
{
    if (!passes_goal(probe, track))
        return false;
    double overshoot = track->all.end[-1].overshoot;
    Span swing = find_swing(probe, track);
    if (span_least(swing, sample_share) < 0.8 * fmin(probe->main->weight, 1) ||
        span_mean(swing, sample_goal_speed) > 0.1 * span_mean(swing, sample_speed))
        return false;
    fault->time = swing.end[-1].time;
    fault->size = overshoot;
    if (isnan(probe->values[METRIC_SETTLE_TIME]) && probe->has_fixed_goal && !probe->scene->take)
        say(fault, _("Passes the goal by %s, and never comes to rest."), AS_LENGTH(overshoot));
    else
        say(fault, _("Passes the goal by %s."), AS_LENGTH(overshoot));
    explain_overshoot(probe, fault, swing.first);
    suggest_stopping(fault);
    return true;
}

// Others may have pushed it past the goal. Its brakes are to blame only if it passes it alone too.
static bool overshoots_alone(const Probe *probe, const Track *track, Fault *fault)
{
    g_autoptr(Scene) scene = scene_copy(probe->scene);
    Group *group = &scene->groups[probe->group];
    scene_set_starts(scene, probe->group, &track->all.first->at, 1, NULL);
    group->scatter = 0;
    for (int i = 0; i < group->preset.n_behaviors; i++)
        group->preset.behaviors[i].enabled &=
            !behavior_watches_neighbors(&group->preset.behaviors[i]);
    g_autoptr(Probe) alone = probe_new(scene, probe->group, probe->seconds, probe->budget);
    return alone && alone->main && describe_overshoot(alone, alone->tracks, fault);
}

bool check_overshoots(const Probe *probe, const Track *track, Fault *fault)
{
    if (!probe_main_is(probe, ROLE_STOPS) || probe->keeps_moving ||
        probe->body->max_acceleration == 0 || !passes_goal(probe, track))
        return false;
    bool is_jostled = span_most(track->all, sample_is_jostled) > 0;
    return (is_jostled ? overshoots_alone : describe_overshoot)(probe, track, fault);
}
