// Faults among the agents of one group: they mill about, or stand in each other.
#include "lab/findings/fault.h"
#include "scene/address.h"
#include "scene/text.h"

// Sinking in by less than this part of the touching distance hardly shows.
static const double DEEP = 0.25;

static const Behavior *enabled_with(const Probe *probe, unsigned roles)
{
    return preset_does(probe->preset, roles) ? preset_behavior(probe->preset, roles) : NULL;
}

// What it chases is made solid with it, so that they can press on that and rest.
static void suggest_also_solid(Fault *fault)
{
    const Probe *probe = fault->probe;
    int other = probe->is_chase && probe->standoff == 0 ? probe_target_group(probe) : -1;
    if (!probe->body->solid)
        suggest_also(fault, "body", "solid", "true");
    if (other >= 0 && other != probe->group && !probe->scene->groups[other].preset.body.solid)
        suggest_also_for(fault, other, "body", "solid", "true");
}

void suggest_calming(Fault *fault)
{
    const Probe *probe = fault->probe;
    const Body *body = probe->body;
    const Behavior *main = probe->main, *spaces = enabled_with(probe, ROLE_SPACES);
    suggest_nothing_yet(fault);
    suggest_also_solid(fault);
    for (int with_solid = 0;
         probe->should_rest && !probe_main_is(probe, ROLE_STOPS) && with_solid < 2; with_solid++) {
        suggest(fault, main->name, "type", keyword_with(ROLE_STOPS));
        if (with_solid)
            suggest_also_solid(fault);
    }
    if (probe->should_rest && probe_main_is(probe, ROLE_STOPS)) {
        suggest_range(fault, main->name, "slowing_radius", 1.4 * main->slowing_radius,
                      3 * main->slowing_radius);
        suggest_range(fault, main->name, "stop_radius", fmax(main->stop_radius, probe->reach),
                      6 * probe->reach);
    }
    if (spaces && main && spaces->priority <= main->priority)
        suggest(fault, spaces->name, "priority", number_text(main->priority + 1).text);
    if (body->max_turn_rate > 0)
        suggest_range(fault, "body", "max_turn_rate", 1.5 * body->max_turn_rate,
                      4 * body->max_turn_rate);
    if (body->response_time > 0.15)
        suggest(fault, "body", "response_time", "0.1");
    else
        suggest_range(fault, "body", "response_time", fmax(body->response_time, 0.08), 0.3);
    if (spaces)
        suggest_range(fault, spaces->name, "weight", spaces->weight / 1.5, spaces->weight / 4);
    if (probe->should_rest)
        suggest_stopping(fault);
}

bool check_crowd_never_rests(const Probe *probe, const Track *track, Fault *fault)
{
    Span late = span_part(track->all, 0.5, 1);
    double speed = span_mean(late, sample_speed);
    // One that still gains on its goal is on its way.
    if (!probe->should_rest || probe->n_tracks < 2 || speed < VISIBLE_SPEED * probe->meter ||
        span_most(late, sample_goal_speed) > 0 || span_mean(late, sample_is_jostled) < 0.2 ||
        late.first->range - late.end[-1].range > 0.3 * speed * span_seconds(late))
        return false;
    fault->time = late.first->time;
    fault->size = speed;
    say(fault, _("The crowd never comes to rest: after %s it still mills about at %s."),
        AS_TIME(late.first->time), AS_SPEED(speed));
    say(fault, _("%s draws them all to one place, and they push each other out of it."),
        behavior_label(probe->main));
    suggest_calming(fault);
    return true;
}

static void suggest_room(const Probe *probe, Fault *fault)
{
    const Behavior *spaces = enabled_with(probe, ROLE_SPACES),
                   *avoid = enabled_with(probe, ROLE_AVOIDS_AGENTS);
    const Behavior *keeper = avoid ? avoid : spaces;
    double width = 2 * probe->body->radius;
    if (!keeper)
        say(fault, _("Nothing keeps them apart."));
    else
        say(fault, _("%s is too weak to keep them apart."), behavior_label(keeper));
    if (keeper && probe->main && keeper->priority <= probe->main->priority)
        suggest(fault, keeper->name, "priority", number_text(probe->main->priority + 1).text);
    if (keeper && keeper->weight < 1)
        suggest(fault, keeper->name, "weight", "1");
    if (avoid && avoid->look_ahead < 1)
        suggest(fault, avoid->name, "look_ahead", "2");
    if (spaces) {
        suggest_range(fault, spaces->name, "radius", fmax(1.2 * spaces->radius, 1.5 * width),
                      4 * width);
        suggest(fault, spaces->name, "weight", number_text(fmax(3 * spaces->weight, 2)).text);
    } else {
        suggest_nothing_yet(fault);
        suggest_also_behavior(fault, probe->group, ROLE_SPACES);
        if (width > probe->meter && !preset_behavior(probe->preset, ROLE_SPACES))
            suggest_also(fault, keyword_with(ROLE_SPACES), "radius",
                         number_text(round_after(1.8 * width, true)).text);
    }
    suggest(fault, "body", "solid", "true");
    suggest_nothing_yet(fault);
    suggest_also_solid(fault);
    if (!avoid)
        suggest_avoiding(fault, probe->group);
}

// Those that are set to avoid each other must not even pass through. Others must not stay stacked.
bool check_overlaps(const Probe *probe, const Track *track, Fault *fault)
{
    double width = 2 * probe->body->radius, seconds = 0;
    bool avoids_own = probe_avoids(probe, probe->group);
    // Those that start in each other get a moment to part.
    const Sample *first = track->judged.first, *deepest = NULL;
    while (first < track->judged.end - 1 && first->time < 3 && first->spacing < width)
        first++;
    for (const Sample *sample = first; sample < track->judged.end; sample++) {
        if (sample->spacing >= (1 - DEEP) * width)
            continue;
        seconds += 1.0 / probe->scene->rate;
        deepest = !deepest || sample->spacing < deepest->spacing - 0.01 * width ? sample : deepest;
    }
    if (!deepest || seconds < (avoids_own ? 0.1 : fmax(2, 0.4 * span_seconds(track->judged))))
        return false;
    fault->time = deepest->time;
    fault->size = seconds;
    say(fault, _("Overlaps others of its group for %s, by up to %s of its width of %s."),
        AS_TIME(seconds), AS_LENGTH(width - deepest->spacing), AS_LENGTH(width));
    suggest_room(probe, fault);
    return true;
}
