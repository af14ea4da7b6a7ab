// Faults of an agent that shakes, swings or turns to and fro.
#include "lab/findings/fault.h"
#include "scene/address.h"

static bool has_no_brakes(const Probe *probe)
{
    return !probe_main_is(probe, ROLE_STOPS) && probe->main->slowing_radius == 0;
}

static bool is_in_sole_charge(const Probe *probe, Span span)
{
    return span_mean(span, sample_share) >= 0.99 * fmin(probe->main->weight, 1) &&
           span_mean(span, sample_is_jostled) < 0.1;
}

// Why a chaser does not stay put on its goal.
static void explain_unrest(const Probe *probe, Fault *fault, Span span)
{
    const Body *body = probe->body;
    double speed = span_most(span, sample_speed), slowing = probe->main->slowing_radius;
    if (has_no_brakes(probe))
        say(fault, _("%s asks for full speed however near the goal is."),
            behavior_label(probe->main));
    else if (fmax(stopping_distance(body, speed), speed / probe->scene->rate) > slowing)
        say(fault,
            _("It reaches the goal at up to %s, too fast to stop within the slowing radius of %s."),
            AS_SPEED(speed), AS_LENGTH(slowing));
    else
        say(fault,
            _("Its body answers too late for a slowing radius of %s, so the swings hardly die "
              "down."),
            AS_LENGTH(slowing));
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
        // To speed up and slow down along one line is no swerve.
        double aside =
            length(sub(unit(velocity), unit(heading))) * least(length(velocity), length(heading));
        bool shows = cosine_between(velocity, heading) < 0.985 && aside > 0.08 * probe->top_speed;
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

// A few swerves in a tight spot are no jitter: it has to fill a good part of the run.
static Span find_lasting_jitter(const Probe *probe, Span span, double *per_second)
{
    Span first = find_jitter(probe, span, per_second);
    double seconds = 0, later;
    for (Span found = first; found.first;
         found = find_jitter(probe, (Span){found.end - 1, span.end}, &later))
        seconds += span_seconds(found);
    return seconds >= 0.25 * span_seconds(span) ? first : (Span){NULL, NULL};
}

static void explain_jitter(const Probe *probe, Fault *fault, Span span)
{
    const Body *body = probe->body;
    if (span_mean(span, sample_is_jostled) > 0.5) {
        say(fault, _("It is pushed back by its neighbors, and presses in again."));
        suggest_calming(fault);
        return;
    }
    say(fault,
        _("Its behaviors keep changing their mind, and with a response time of %s the body follows "
          "each change."),
        AS_TIME(body->response_time));
    suggest_range(fault, "body", "response_time", fmax(body->response_time, 0.04), 0.5);
    const Preset *preset = probe->preset;
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled && b != probe->main)
            suggest_range(fault, b->name, "weight", b->weight / 1.5, b->weight / 4);
    if (probe->should_rest)
        suggest_stopping(fault);
}

static double goal_vx(const Sample *sample)
{
    return sample->goal_velocity.x;
}

static double goal_vy(const Sample *sample)
{
    return sample->goal_velocity.y;
}

// Behind a target that keeps turning about, the unrest is the target's.
static bool follows_unrest(const Probe *probe, Span span)
{
    double margin = 0.2 * probe->top_speed;
    return !probe->keeps_moving &&
           MAX(span_flips(span, goal_vx, margin), span_flips(span, goal_vy, margin)) >=
               0.75 * span_seconds(span);
}

bool check_jitters(const Probe *probe, const Track *track, Fault *fault)
{
    double per_second = 0;
    Span jitter = find_lasting_jitter(probe, track->judged, &per_second);
    if (!jitter.first || follows_unrest(probe, track->judged))
        return false;
    fault->time = jitter.first->time;
    bool is_on_goal = probe->is_chase && !probe->keeps_moving &&
                      span_mean(jitter, sample_share) >= 0.9 * fmin(probe->main->weight, 1) &&
                      span_least(jitter, sample_distance) <= fmax(probe->reach, 0.1 * probe->meter);
    // Wide swings that only die down to a jitter are told as they begin.
    if (is_on_goal && probe->has_fixed_goal && has_no_brakes(probe) &&
        fault->time > track->on_the_way.end[-1].time + 2)
        return false;
    if (is_on_goal) {
        say(fault,
            _("Jitters on its goal and never comes to rest, turning back %.0f times a second."),
            per_second);
        explain_unrest(probe, fault, jitter);
    } else {
        say(fault, _("Jitters, swerving %.0f times a second."), per_second);
        explain_jitter(probe, fault, jitter);
    }
    return true;
}

// A sprite that is mirrored by its direction shows each flip. A lone swing on a goal is told as
// that.
bool check_flickers(const Probe *probe, const Track *track, Fault *fault)
{
    Span late = span_part(track->judged, 1.0 / 6, 1);
    double seconds = span_seconds(late);
    int flips = span_flips(late, sample_vx, 0.02 * probe->top_speed);
    if (probe->body->face == FACE_TARGET || seconds < 4 || flips < 1.5 * seconds ||
        follows_unrest(probe, late) || (probe->is_chase && is_in_sole_charge(probe, late)))
        return false;
    fault->time = late.first->time;
    fault->size = flips;
    say(fault, _("Flips between left and right %s times a second, so its sprite would flicker."),
        figure_plain(round(10 * flips / seconds) / 10).text);
    explain_jitter(probe, fault, late);
    return true;
}

static double is_leaving(const Sample *sample)
{
    return dot(sample->velocity, sample->to_goal) < 0;
}

bool check_never_rests(const Probe *probe, const Track *track, Fault *fault)
{
    Span late = span_part(track->all, 0.5, 1);
    if (!probe->should_rest ||
        span_most(span_part(late, 0.9, 1), sample_speed) < VISIBLE_SPEED * probe->meter ||
        span_most(late, sample_goal_speed) > 0.01 * probe->speed ||
        !is_in_sole_charge(probe, late) || span_mean(late, is_leaving) < 0.2 ||
        span_extent(late) > 3 * span_most(late, sample_distance) ||
        (!track->has_arrived && span_least(late, sample_distance) > probe->main->slowing_radius &&
         span_extent(late) < span_least(late, sample_distance)))
        return false;
    Span unrest = {track->has_arrived ? track->on_the_way.end - 1 : late.first, late.end};
    fault->time = unrest.first->time;
    say(fault,
        probe->body->max_turn_rate > 0 ? _("Loops up to %s from the goal, and never stops.")
                                       : _("Swings up to %s from the goal, and never stops."),
        AS_LENGTH(span_most(unrest, sample_distance)));
    explain_unrest(probe, fault, late);
    return true;
}
