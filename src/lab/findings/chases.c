// Faults in going after a target that moves.
#include "lab/findings/fault.h"
#include "scene/text.h"

// The main behavior is to blame only where it has this share of the decision.
static const double IN_CHARGE = 0.8;

static bool never_catches(const Probe *probe)
{
    return isnan(probe->arrival_time);
}

static bool is_gaining(Span all)
{
    return span_mean(span_part(all, 0.75, 1), sample_distance) <
           0.97 * span_mean(span_part(all, 0.5, 0.75), sample_distance);
}

static bool predicts_blindly(const Probe *probe)
{
    return probe_main_is(probe, ROLE_CHASES | ROLE_PREDICTS) &&
           probe->main->prediction != PREDICTION_INTERCEPT;
}

static void suggest_better_aim(const Probe *probe, Fault *fault)
{
    const Behavior *main = probe->main;
    suggest(fault, main->name, "prediction", "intercept");
    suggest_range(fault, main->name, "look_ahead", main->look_ahead, main->look_ahead / 20);
    suggest(fault, main->name, "look_ahead", "0");
}

static bool is_charged(Vec2 to_goal, Vec2 goal_velocity)
{
    return cosine_between(goal_velocity, to_goal) < -0.7;
}

static bool aims_behind_itself(const Sample *sample)
{
    return sample->share >= IN_CHARGE && dot(sample->to_aim, sample->to_goal) < 0 &&
           is_charged(sample->to_goal, sample->goal_velocity) &&
           cosine_between(sample->velocity, sample->goal_velocity) < 0.1;
}

static double runs_from_goal(const Sample *sample)
{
    return dot(sample->to_aim, sample->to_goal) < 0 &&
           cosine_between(sample->velocity, sample->to_goal) < -0.5;
}

bool check_turns_away(const Probe *probe, const Track *track, Fault *fault)
{
    if (!predicts_blindly(probe))
        return false;
    int window = 3 * probe->scene->rate;
    bool has_overtaken = false;
    for (const Sample *sample = track->on_the_way.first; sample < track->on_the_way.end; sample++) {
        // To have put itself in the target's way is to run ahead.
        const Sample *earlier = sample - MIN(window / 2, sample - track->on_the_way.first);
        has_overtaken = is_charged(sample->to_goal, sample->goal_velocity) &&
                        (has_overtaken || !is_charged(earlier->to_goal, sample->goal_velocity));
        if (has_overtaken || !aims_behind_itself(sample))
            continue;
        Span after = {sample, sample + MIN(window, track->on_the_way.end - sample)};
        if (span_mean(after, runs_from_goal) * span_seconds(after) < 0.25) {
            sample += (after.end - after.first) / 4;
            continue;
        }
        fault->time = sample->time;
        say(fault, _("Turns away from a target that is coming at it."));
        say(fault,
            _("It aims %s ahead of a target that is only %s away, at a point behind itself."),
            AS_LENGTH(length(sub(sample->to_aim, sample->to_goal))),
            AS_LENGTH(sample_distance(sample)));
        suggest_better_aim(probe, fault);
        return true;
    }
    return false;
}

static double is_ahead(const Sample *sample)
{
    return cosine_between(sample->to_goal, sample->goal_velocity) < -0.3;
}

static double is_behind(const Sample *sample)
{
    return cosine_between(sample->to_goal, sample->goal_velocity) > 0.3;
}

// The start of the stretch that leads up to `late` in which something holds throughout.
static double time_since(const Track *track, Span late, SampleValue holds)
{
    const Sample *since = late.first;
    while (since > track->all.first && holds(since - 1))
        since--;
    return since->time;
}

static double aim_lead(const Sample *sample)
{
    return length(sub(sample->to_aim, sample->to_goal));
}

bool check_runs_ahead(const Probe *probe, const Track *track, Fault *fault)
{
    Span late = span_part(track->all, 2.0 / 3, 1);
    if (!predicts_blindly(probe) || !never_catches(probe) || span_mean(late, is_ahead) < 0.8 ||
        span_mean(late, sample_share) < IN_CHARGE || span_mean(late, aim_lead) <= probe->reach)
        return false;
    fault->time = time_since(track, late, is_ahead);
    say(fault, _("Runs ahead of its target and never catches it."));
    say(fault,
        _("With a look-ahead of %s it aims %s in front of the target, and touching takes %s or "
          "less."),
        AS_TIME(probe->main->look_ahead), AS_LENGTH(span_mean(late, aim_lead)),
        AS_LENGTH(probe->reach));
    suggest_better_aim(probe, fault);
    return true;
}

static bool follows(const Probe *probe)
{
    return probe->is_chase || probe_main_is(probe, ROLE_FOLLOWS);
}

static double is_falling_back(const Sample *sample)
{
    return dot(sub(sample->goal_velocity, sample->velocity), unit(sample->to_goal)) >
           -0.02 * sample_goal_speed(sample);
}

// Several things may hold a chaser back at once. This has the remedies from `first` on also make
// it a pursuit that neither slows down nor aims blindly.
static void also_hunt(const Probe *probe, Fault *fault, guint first)
{
    const Behavior *main = probe->main;
    const unsigned pursues = ROLE_CHASES | ROLE_PREDICTS;
    const Group *group = &probe->scene->groups[probe->group];
    const char *name = name_as_type(probe, pursues);
    for (guint i = first; i < fault->remedies->len; i++) {
        GArray *fix = fault->remedies->pdata[i];
        if (!probe_main_is(probe, pursues))
            fix_add(fix, group, main->name, "type", keyword_with(pursues));
        if (predicts_blindly(probe))
            fix_add(fix, group, name, "prediction", "intercept");
        if (main->slowing_radius > 0)
            fix_add(fix, group, name, "slowing_radius", "0");
        if (probe->body->reaction_time > 0.1)
            fix_add(fix, group, "body", "reaction_time", "0.1");
    }
}

// A slower chaser can still corner a target that stays about, so this one must be getting away.
bool check_too_slow(const Probe *probe, const Track *track, Fault *fault)
{
    Span late = span_part(track->all, 0.5, 1);
    double goal_speed = span_mean(late, sample_goal_speed);
    if (!follows(probe) || !never_catches(probe) || !(probe->speed <= 1.01 * goal_speed) ||
        span_mean(late, sample_share) < IN_CHARGE * fmin(probe->main->weight, 1) ||
        span_least(late, sample_distance) <= fmax(probe->reach, probe->standoff))
        return false;
    bool keeps_going = span_goal_shift(late) > 0.5 * goal_speed * span_seconds(late) &&
                       span_mean(late, is_falling_back) > 0.8;
    bool is_lost = span_least(late, sample_distance) >
                   1.5 * span_most(span_part(track->all, 0, 0.1), sample_distance);
    if (!(keeps_going || is_lost) || (goal_speed == 0 && probe->speed > 0))
        return false;

    fault->time = time_since(track, late, is_falling_back);
    say(fault, probe->is_chase ? _("Is too slow ever to catch its target.")
                               : _("Is too slow ever to reach its slot."));
    say(fault, _("It does at most %s, and the target moves at %s."), AS_SPEED(probe->speed),
        AS_SPEED(goal_speed));
    if (probe->main->weight < 1) {
        say(fault, _("A weight of %s holds it back."), figure_plain(probe->main->weight).text);
        suggest(fault, probe->main->name, "weight", "1");
    }
    double needed = fmax(goal_speed, 0.8 * probe->meter * (goal_speed == 0));
    suggest_speeds(fault, needed * 1.05, needed * (goal_speed > 0 ? 2 : 8));
    if (probe->is_chase) {
        guint first = fault->remedies->len;
        suggest_speeds(fault, needed * 1.05, needed * 2);
        also_hunt(probe, fault, first);
    }
    return true;
}

static void explain_trailing(const Probe *probe, Fault *fault, double goal_speed)
{
    const Behavior *main = probe->main;
    double delay = probe->body->reaction_time, slowing = main->slowing_radius;
    bool pursues = probe_main_is(probe, ROLE_CHASES | ROLE_PREDICTS);
    if (slowing > 0)
        say(fault,
            _("It slows down within %s of the goal, and settles where it is just as fast as the "
              "goal, %s."),
            AS_LENGTH(slowing), AS_SPEED(goal_speed));
    if (delay > 0)
        say(fault, _("It sees the goal %s late, by when that has moved on %s."), AS_TIME(delay),
            AS_LENGTH(delay * goal_speed));
    if (slowing == 0 && delay == 0)
        say(fault, _("It heads for where the goal is, and cannot turn in time to close the gap."));

    if (pursues)
        suggest_range(fault, main->name, "look_ahead", fmax(main->look_ahead, 0.08), 3);
    suggest_range(fault, main->name, "slowing_radius", slowing, slowing / 10);
    if (pursues && slowing > 0)
        suggest(fault, main->name, "slowing_radius", "0");
    suggest_range(fault, "body", "reaction_time", delay, delay / 10);
    if (probe->is_chase && !pursues)
        suggest(fault, main->name, "type", keyword_with(ROLE_CHASES | ROLE_PREDICTS));
    suggest_speeds(fault, probe->speed, probe->speed * 2);
    suggest_range(fault, "body", "response_time", probe->body->response_time,
                  fmin(probe->body->response_time, 0.05));
    if (probe->is_chase) {
        guint first = fault->remedies->len;
        suggest_nothing_yet(fault);
        suggest_speeds(fault, probe->speed, probe->speed * 2);
        also_hunt(probe, fault, first);
    }
}

// The gap that it may keep and still count as on its goal. One that is set to keep a range is doing
// that for as long as it holds back.
static double near_enough(const Probe *probe)
{
    if (probe->standoff > 0)
        return probe->standoff +
               fmax(probe->main->slowing_radius, stopping_distance(probe->body, probe->speed)) +
               probe->reach;
    return fmax(probe->reach, 0.1 * probe->meter);
}

bool check_trails(const Probe *probe, const Track *track, Fault *fault)
{
    Span late = span_part(track->all, 0.5, 1);
    double goal_speed = span_mean(late, sample_goal_speed), gap = span_mean(late, sample_distance);
    // A hunter's work is done at the first touch; a follower has to keep up.
    bool is_hunter = probe->is_chase && !probe_main_is(probe, ROLE_STOPS);
    if (!follows(probe) || (is_hunter && !never_catches(probe)) ||
        !(probe->speed > 1.01 * goal_speed) || goal_speed < 0.02 * probe->speed ||
        span_mean(late, is_behind) < 0.8 || span_mean(late, sample_share) < IN_CHARGE ||
        gap <= near_enough(probe) || is_gaining(track->all) ||
        span_mean(late, sample_speed) > 1.05 * goal_speed)
        return false;
    fault->time = late.first->time;
    for (const Sample *sample = late.first; sample >= track->all.first; sample--)
        if (fabs(sample_distance(sample) - gap) < 0.1 * gap && is_behind(sample))
            fault->time = sample->time;
    say(fault, _("Trails its moving goal by %s."), AS_LENGTH(gap));
    explain_trailing(probe, fault, goal_speed);
    return true;
}

// A threat that homes in is another matter: this one holds its course.
bool check_run_down(const Probe *probe, const Track *track, Fault *fault)
{
    if (!probe_main_is(probe, ROLE_FLEES | ROLE_PREDICTS) || !track->has_arrived ||
        probe->main->prediction == PREDICTION_DODGE)
        return false;
    const Sample *hit = track->on_the_way.end - 1,
                 *before = span_part(track->on_the_way, 0.5, 1).first;
    if (cosine_between(hit->velocity, hit->goal_velocity) < 0.9 ||
        length(sub(hit->goal_velocity, before->goal_velocity)) > 1e-3 * sample_goal_speed(hit) ||
        sample_goal_speed(hit) <= probe->speed)
        return false;
    fault->time = hit->time;
    say(fault, _("Is run down by a threat that it could step away from."));
    say(fault, _("It flees along the threat's line at %s, and the threat does %s."),
        AS_SPEED(sample_speed(hit)), AS_SPEED(sample_goal_speed(hit)));
    suggest(fault, probe->main->name, "prediction", "dodge");
    double panic = probe->main->panic_radius;
    for (int times = 1; times <= 4; times *= 2) {
        suggest(fault, probe->main->name, "prediction", "dodge");
        if (probe->main->look_ahead < 1)
            suggest_also(fault, probe->main->name, "look_ahead", "1");
        if (panic * times > panic)
            suggest_also(fault, probe->main->name, "panic_radius", number_text(panic * times).text);
    }
    return true;
}
