// Faults of a body that cannot turn tightly enough to reach its target.
#include "lab/findings/fault.h"
#include "scene/text.h"

/// The tightest circles that a body's three limits allow at some speed.
typedef struct {
    double by_rate, by_force, by_lag;
} TurnRadii;

static TurnRadii turn_radii(const Body *body, double speed)
{
    return (TurnRadii){body->max_turn_rate > 0 ? speed / (body->max_turn_rate * G_PI / 180) : 0,
                       speed * speed / body->max_acceleration, speed * body->response_time};
}

static void explain_turn(const Probe *probe, Fault *fault, double speed)
{
    const Body *body = probe->body;
    TurnRadii radii = turn_radii(body, speed);
    double by_rate = radii.by_rate, by_force = radii.by_force, by_lag = radii.by_lag;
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
    if (probe->should_rest)
        suggest_stopping(fault);
    suggest_speeds(fault, probe->speed, probe->speed / 1.7);
}

bool check_orbits(const Probe *probe, const Track *track, Fault *fault)
{
    if (!probe->is_chase || probe->standoff > 0)
        return false;
    double turns = 0;
    const Sample *start = track->on_the_way.first, *sample = start + 1;
    for (; sample < track->on_the_way.end && fabs(turns) < 1.25; sample++) {
        Vec2 before = sample[-1].to_goal, after = sample->to_goal;
        double turn = atan2f(cross(before, after), dot(before, after)) / (2 * G_PI);
        // A target that runs around the agent does not count, nor does a wrap.
        bool is_own_doing =
            sample_goal_speed(sample) < 0.5 * sample_speed(sample) && !sample_is_jostled(sample) &&
            sample->share >= 0.8 * fmin(probe->main->weight, 1) &&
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
    explain_turn(probe, fault, span_mean(orbit, sample_speed));
    return true;
}

// No turn can bring it onto a target that is inside its tightest circle to that side.
static bool is_inside_turn(const Sample *sample, double radius)
{
    return dot(sample->to_goal, sample->to_goal) <
           2 * radius * fabsf(cross(unit(sample->velocity), sample->to_goal));
}

bool check_turns_wide(const Probe *probe, const Track *track, Fault *fault)
{
    TurnRadii radii = turn_radii(probe->body, probe->speed);
    double radius = fmax(fmax(radii.by_rate, radii.by_force), radii.by_lag), seconds = 0;
    if (!probe->is_chase || !isnan(probe->arrival_time) || !(radius > 2 * probe->reach))
        return false;
    for (const Sample *sample = track->all.end; sample-- > track->all.first;) {
        if (sample->share >= 0.8 && is_inside_turn(sample, radius) &&
            sample_speed(sample) > fmax(0.6 * probe->speed, sample_goal_speed(sample))) {
            seconds += 1.0 / probe->scene->rate;
            fault->time = sample->time;
        }
    }
    if (seconds < 0.3 * span_seconds(track->all))
        return false;
    say(fault,
        _("Turns too wide to catch its target, which keeps inside its turns. It misses by %s or "
          "more."),
        AS_LENGTH(span_least(track->all, sample_distance) - probe->reach));
    explain_turn(probe, fault, probe->speed);
    return true;
}
