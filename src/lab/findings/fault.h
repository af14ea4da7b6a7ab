// What each kind of fault provides: a check that describes it and suggests remedies.
#pragma once

#include <glib/gi18n.h>

#include "lab/figure.h"
#include "lab/findings.h"
#include "lab/findings/probe.h"

/// Anything slower looks like rest; in meters per second.
#define VISIBLE_SPEED 0.05

typedef struct {
    const Probe *probe;
    double time;
    double size; ///< Of the tracks that show a fault, the one with the greatest is told.
    GString *message;
    GPtrArray *remedies; ///< Arrays of Change, the least intrusive first.
} Fault;

/// Returns whether a track shows the fault, and only then fills it in.
typedef bool (*Check)(const Probe *probe, const Track *track, Fault *fault);

bool check_no_target(const Probe *probe, const Track *track, Fault *fault);
bool check_state_flickers(const Probe *probe, const Track *track, Fault *fault);
bool check_dash_falls_short(const Probe *probe, const Track *track, Fault *fault);
bool check_stuck(const Probe *probe, const Track *track, Fault *fault);
bool check_blocked(const Probe *probe, const Track *track, Fault *fault);
bool check_cancels(const Probe *probe, const Track *track, Fault *fault);
bool check_turns_away(const Probe *probe, const Track *track, Fault *fault);
bool check_runs_ahead(const Probe *probe, const Track *track, Fault *fault);
bool check_orbits(const Probe *probe, const Track *track, Fault *fault);
bool check_turns_wide(const Probe *probe, const Track *track, Fault *fault);
bool check_too_slow(const Probe *probe, const Track *track, Fault *fault);
bool check_trails(const Probe *probe, const Track *track, Fault *fault);
bool check_run_down(const Probe *probe, const Track *track, Fault *fault);
bool check_overshoots(const Probe *probe, const Track *track, Fault *fault);
bool check_flickers(const Probe *probe, const Track *track, Fault *fault);
bool check_jitters(const Probe *probe, const Track *track, Fault *fault);
bool check_never_rests(const Probe *probe, const Track *track, Fault *fault);
bool check_crowd_never_rests(const Probe *probe, const Track *track, Fault *fault);
bool check_overlaps(const Probe *probe, const Track *track, Fault *fault);
bool check_rate_dependent(const Probe *probe, const Track *track, Fault *fault);
bool check_unreachable_state(const Probe *probe, const Track *track, Fault *fault);

Fault fault_new(const Probe *probe);
void fault_clear(Fault *fault);

/// Adds a sentence to the message.
void say(Fault *fault, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Figures with their units, as arguments of say(). They need a `probe` in scope.
#define AS(value, quantity) (figure_of((value), (quantity), probe->scene->units).text)
#define AS_LENGTH(value) AS(value, QUANTITY_LENGTH)
#define AS_SPEED(value) AS(value, QUANTITY_SPEED)
#define AS_TIME(value) AS(value, QUANTITY_TIME)

/// An empty array of Change.
GArray *fix_new(void);

/// `owner` is a behavior's name, or "body".
void fix_add(GArray *fix, const Group *group, const char *owner, const char *key,
             const char *value);

/// Starts a remedy with one change.
void suggest(Fault *fault, const char *owner, const char *key, const char *value);

/// Starts a remedy with no change yet.
void suggest_nothing_yet(Fault *fault);

/// Adds a change to the last remedy.
void suggest_also(Fault *fault, const char *owner, const char *key, const char *value);
void suggest_also_for(Fault *fault, int group, const char *owner, const char *key,
                      const char *value);

/// A remedy for each of a few round numbers after `from`, as far as `to`.
void suggest_range(Fault *fault, const char *owner, const char *key, double from, double to);

/// The same for the speed of the main behavior, whichever settings hold it.
void suggest_speeds(Fault *fault, double from, double to);

/// The keyword of the first type of behavior that has all of these roles.
const char *keyword_with(unsigned roles);

/// The name that the main behavior has once its type is that one.
const char *name_as_type(const Probe *probe, unsigned roles);

/// Has the last remedy give a group a behavior with these roles, or switch on the one it has.
void suggest_also_behavior(Fault *fault, int group, unsigned roles);

/// A remedy that has the group avoid another: all of them, unless that would take in its target.
void suggest_avoiding(Fault *fault, int group);

/// Remedies that bring a chaser to rest on a goal that stands still.
void suggest_stopping(Fault *fault);

/// Remedies that calm agents which push each other about.
void suggest_calming(Fault *fault);

/// How far a body travels once it is asked for no speed at all.
double stopping_distance(const Body *body, double speed);

/// The next round number above a positive one, or below it.
double round_after(double value, bool upward);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fault, fault_clear)
