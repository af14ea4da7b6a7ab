// Faults in reaching a goal and stopping there.
#include "lab/findings/fault.h"
#include "laws/motion.h"
#include "scene/address.h"
#include "scene/text.h"

// How far the body travels once it is asked for no speed at all.
static double stopping_distance(const Body *body, double speed)
{
    double easing = fmin(speed, body->max_acceleration * body->response_time);
    return (speed * speed - easing * easing) / (2 * body->max_acceleration) +
           easing * body->response_time;
}

static void suggest_arrival(const Probe *probe, Fault *fault)
{
    const Behavior *lead = probe->lead;
    suggest(fault, lead->name, "type", "arrival");
    suggest(fault, lead->name, "type", "arrival");
    suggest_also(fault, name_as_type(probe, BEHAVIOR_ARRIVAL), "curve", "brake");
}

void suggest_stopping(Fault *fault)
{
    const Probe *probe = fault->probe;
    const Behavior *lead = probe->lead;
    const Body *body = probe->body;
    double needed = fmax(stopping_distance(body, probe->speed), probe->speed / 30);
    if (lead->type != BEHAVIOR_SEEK && lead->curve == CURVE_LINEAR)
        suggest_range(fault, lead->name, "slowing_radius", fmax(lead->slowing_radius, needed),
                      fmin(6 * needed, fmax(3 * lead->slowing_radius, 5 * probe->meter)));
    if (lead->type != BEHAVIOR_ARRIVAL) {
        suggest_arrival(probe, fault);
        return;
    }
    if (lead->curve == CURVE_LINEAR)
        suggest(fault, lead->name, "curve", "brake");
    // It starts too fast to stop.
    for (int i = 0; i < 9 && body->max_acceleration > 0; i++) {
        double times = 1.4 * pow(1.5, i);
        suggest(fault, "body", "max_acceleration",
                number_text(round_after(times * body->max_acceleration, true)).text);
        if (lead->curve == CURVE_LINEAR)
            suggest_also(fault, lead->name, "curve", "brake");
    }
}

// The radius of the tightest circle that the body can hold at its speed, and what sets it.
static void explain_orbit(const Probe *probe, Fault *fault, double speed)
{
    const Body *body = probe->body;
    double by_rate = body->max_turn_rate > 0 ? speed / (body->max_turn_rate * G_PI / 180) : 0;
    double by_force = speed * speed / body->max_acceleration, by_lag = speed * body->response_time;
    if (by_rate >= fmax(by_force, by_lag)) {
        say(fault, _("At %s and %s, its tightest turn has a radius of %s."), AS_SPEED(speed),
            AS(body->max_turn_rate, QUANTITY_TURN_RATE), AS_LENGTH(by_rate));
        suggest_range(fault, "body", "max_turn_rate", body->max_turn_rate, 8 * body->max_turn_rate);
    } else if (by_force >= by_lag) {
        say(fault, _("At %s, an acceleration of %s allows no turn tighter than a radius of %s."),
            AS_SPEED(speed), AS(body->max_acceleration, QUANTITY_ACCELERATION),
            AS_LENGTH(by_force));
        suggest_range(fault, "body", "max_acceleration", body->max_acceleration,
                      20 * body->max_acceleration);
    } else {
        say(fault, _("With a response time of %s, it drifts %s before it follows a turn."),
            AS_TIME(body->response_time), AS_LENGTH(by_lag));
        suggest_range(fault, "body", "response_time", body->response_time,
                      body->response_time / 20);
    }
    // Once one limit is lifted, the other may hold it.
    for (int times = 2; by_rate > 0 && times <= 6; times++) {
        suggest(fault, "body", "max_turn_rate", number_text(times * body->max_turn_rate).text);
        suggest_also(fault, "body", "max_acceleration",
                     number_text(times * body->max_acceleration).text);
    }
    if (probe->has_fixed_goal)
        suggest_stopping(fault);
    suggest_speeds(fault, probe->speed, probe->speed / 5);
}

bool check_orbits(const Probe *probe, const Track *track, Fault *fault)
{
    if (!probe->is_chase)
        return false;
    double turns = 0;
    const Sample *start = track->hunt.first, *sample = start + 1;
    for (; sample < track->hunt.end && fabs(turns) < 1.25; sample++) {
        Vec2 before = sample[-1].to_goal, after = sample->to_goal;
        double turn = atan2f(cross(before, after), dot(before, after)) / (2 * G_PI);
        // A target that runs around the agent does not count, nor does a wrap.
        bool is_own_doing =
            sample_goal_speed(sample) < 0.5 * sample_speed(sample) &&
            sample->share >= 0.8 * fmin(probe->lead->weight, 1) &&
            length(sub(after, before)) * (double)probe->scene->rate < 3 * sample_speed(sample);
        turns = is_own_doing ? turns + turn : 0;
        start = fabs(turns) < 0.1 ? sample : start;
    }
    if (fabs(turns) < 1.25)
        return false;
    Span orbit = {start, sample};
    fault->time = start->time;
    say(fault, _("Orbits its target at about %s instead of reaching it."),
        AS_LENGTH(span_mean(orbit, sample_distance)));
    explain_orbit(probe, fault, span_mean(orbit, sample_speed));
    return true;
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
    while (entry > first && sample_distance(entry) < probe->lead->slowing_radius &&
           sample_distance(entry - 1) > sample_distance(entry))
        entry--;
    return (Span){entry, peak + 1};
}

static void explain_overshoot(const Probe *probe, Fault *fault, const Sample *entry)
{
    const Body *body = probe->body;
    double speed = sample_speed(entry), slowing = probe->lead->slowing_radius;
    bool brakes = probe->lead->curve == CURVE_BRAKE;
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

bool check_overshoots(const Probe *probe, const Track *track, Fault *fault)
{
    double overshoot = track->all.end[-1].overshoot;
    if (!probe_leads_with(probe, BEHAVIOR_ARRIVAL) || probe->body->max_acceleration == 0 ||
        !(overshoot > fmax(probe->lead->stop_radius, 0.05 * probe->meter)))
        return false;
    Span swing = find_swing(probe, track);
    if (span_mean(swing, sample_share) < 0.8 * fmin(probe->lead->weight, 1) ||
        span_mean(swing, sample_goal_speed) > 0.1 * span_mean(swing, sample_speed))
        return false;
    fault->time = swing.end[-1].time;
    if (isnan(probe->values[METRIC_SETTLE_TIME]) && probe->has_fixed_goal && !probe->scene->take)
        say(fault, _("Passes the goal by %s, and never comes to rest."), AS_LENGTH(overshoot));
    else
        say(fault, _("Passes the goal by %s."), AS_LENGTH(overshoot));
    explain_overshoot(probe, fault, swing.first);
    suggest_stopping(fault);
    return true;
}

static bool has_no_brakes(const Probe *probe)
{
    return probe->lead->type != BEHAVIOR_ARRIVAL && probe->lead->slowing_radius == 0;
}

// Why a chaser does not stay put on its goal.
static void explain_unrest(const Probe *probe, Fault *fault, Span span)
{
    const Behavior *lead = probe->lead, *wander = probe_behavior(probe, BEHAVIOR_WANDER);
    if (has_no_brakes(probe)) {
        say(fault, _("%s asks for full speed however near the goal is."), behavior_label(lead));
    } else if (wander && wander->enabled && span_mean(span, sample_share) < 0.99) {
        say(fault, _("%s keeps pushing it off the goal."), behavior_label(wander));
        suggest(fault, lead->name, "priority", number_text(wander->priority + 1).text);
        suggest(fault, wander->name, "enabled", "false");
    } else {
        say(fault,
            _("It reaches the goal at up to %s, too fast to stop within the slowing radius of %s."),
            AS_SPEED(span_most(span, sample_speed)), AS_LENGTH(lead->slowing_radius));
    }
    suggest_stopping(fault);
}

// The first stretch in which it swerves visibly, this way and that, four times a second.
static Span find_jitter(const Probe *probe, Span span, double *per_second)
{
    enum { SWERVES = 8 };
    const Sample *swerves[SWERVES];
    Vec2 push = {0, 0}, heading = {0, 0};
    int count = 0;
    for (const Sample *sample = span.first + 1; sample < span.end; sample++) {
        Vec2 change = sub(sample->velocity, sample[-1].velocity);
        if (length(change) * (double)probe->scene->rate < 0.2 * probe->top_speed ||
            sample->is_blocked)
            continue;
        bool reverses = cosine_between(change, push) < -0.5;
        push = change;
        if (!reverses)
            continue;
        Vec2 velocity = sample[-1].velocity;
        bool shows = cosine_between(velocity, heading) < 0.985 &&
                     length(sub(velocity, heading)) > 0.01 * probe->top_speed;
        heading = velocity;
        if (!shows)
            continue;
        const Sample **oldest = &swerves[count++ % SWERVES];
        if (count > SWERVES && sample->time - (*oldest)->time <= 2) {
            *per_second = SWERVES / (sample->time - (*oldest)->time);
            return (Span){*oldest, sample + 1};
        }
        *oldest = sample;
    }
    return (Span){NULL, NULL};
}

static void explain_jitter(const Probe *probe, Fault *fault)
{
    const Body *body = probe->body;
    say(fault,
        _("Its behaviors keep changing their mind, and with a response time of %s the body follows "
          "each change."),
        AS_TIME(body->response_time));
    suggest_range(fault, "body", "response_time", fmax(body->response_time, 0.04), 1);
    const Preset *preset = probe->preset;
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled && b != probe->lead)
            suggest_range(fault, b->name, "weight", b->weight / 1.5, b->weight / 6);
    if (probe->has_fixed_goal)
        suggest_stopping(fault);
}

bool check_jitters(const Probe *probe, const Track *track, Fault *fault)
{
    // What a hunter does once it has caught a live target is up to the game.
    bool ends_at_catch = !probe->has_fixed_goal && !probe_leads_with(probe, BEHAVIOR_ARRIVAL);
    double per_second = 0;
    Span jitter = find_jitter(probe, ends_at_catch ? track->hunt : track->all, &per_second);
    if (!jitter.first)
        return false;
    fault->time = jitter.first->time;
    bool is_on_goal = probe->is_chase && span_mean(jitter, sample_share) >= 0.5 &&
                      span_least(jitter, sample_distance) <= fmax(probe->reach, 0.1 * probe->meter);
    // Wide swings that only die down to a jitter are told as they begin.
    if (is_on_goal && probe->has_fixed_goal && has_no_brakes(probe) &&
        fault->time > track->hunt.end[-1].time + 2)
        return false;
    if (is_on_goal) {
        say(fault,
            _("Jitters on its goal and never comes to rest, turning back %.0f times a second."),
            per_second);
        explain_unrest(probe, fault, jitter);
    } else {
        say(fault, _("Jitters, swerving %.0f times a second."), per_second);
        explain_jitter(probe, fault);
    }
    return true;
}

static double is_leaving(const Sample *sample)
{
    return dot(sample->velocity, sample->to_goal) < 0;
}

bool check_never_rests(const Probe *probe, const Track *track, Fault *fault)
{
    if (!probe->has_fixed_goal)
        return false;
    Span late = span_part(track->all, 0.5, 1);
    const Behavior *wander = probe_behavior(probe, BEHAVIOR_WANDER);
    bool wanders = wander && wander->enabled;
    double in_charge = (wanders ? 0.45 : 0.99) * fmin(probe->lead->weight, 1);
    if (span_most(span_part(late, 0.9, 1), sample_speed) == 0 ||
        span_most(late, sample_goal_speed) > 0.01 * probe->speed ||
        span_mean(late, sample_share) < in_charge || span_mean(late, is_leaving) < 0.2 ||
        span_extent(late) > 3 * span_most(late, sample_distance) ||
        (!track->has_caught && span_least(late, sample_distance) > probe->lead->slowing_radius &&
         span_extent(late) < span_least(late, sample_distance)))
        return false;
    Span unrest = {track->has_caught ? track->hunt.end - 1 : late.first, late.end};
    fault->time = unrest.first->time;
    say(fault,
        probe->body->max_turn_rate > 0 ? _("Loops up to %s from the goal, and never stops.")
                                       : _("Swings up to %s from the goal, and never stops."),
        AS_LENGTH(span_most(unrest, sample_distance)));
    explain_unrest(probe, fault, late);
    return true;
}
