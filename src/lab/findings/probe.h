// One group watched closely through one run.
#pragma once

#include "lab/metrics.h"
#include "laws/vector.h"

/// One agent at the end of one step.
typedef struct {
    double time;
    Point at;
    Vec2 velocity;
    Vec2 to_goal, goal_velocity; ///< Where the main behavior's goal really is; zero without one.
    Vec2 to_aim;                 ///< Where the main behavior steers.
    float range;                 ///< To its target, which may not be its goal.
    float share;                 ///< Its part of the decision,
    float wanted;                ///< and the speed that it asks for.
    float avoiding;              ///< The part of avoiding obstacles,
    float yielding;              ///< and of keeping clear of other agents.
    float roaming;               ///< The part of what roams, patrols or flocks.
    float effort;                ///< The blend's speed, were every behavior to pull one way.
    float overshoot;             ///< So far.
    float spacing;               ///< To the nearest of its own group; INFINITY for none.
    gint8 strongest, opponent;   ///< The behavior that pulls hardest, and against it; or -1.
    gint8 state;                 ///< 0 in a group without states.
    bool is_active;              ///< The main behavior is urgent, even if others overrule it.
    bool is_overruled;           ///< By something other than avoiding, or by those that chase it.
    bool is_routed;              ///< It follows a route, or has come as near as any route goes.
    bool is_blocked;             ///< By an obstacle.
    bool is_pressed;             ///< By a solid agent.
} Sample;

/// A run of samples.
typedef struct {
    const Sample *first, *end;
} Span;

typedef struct {
    int agent;
    Span all;
    Span on_the_way; ///< Up to when it first touches its target, or is as near as it means to be.
    Span judged;     ///< Without what follows a live catch, which is up to the game.
    bool has_arrived;
} Track;

enum { MAX_TRACKS = 8 };

/// The seconds of work that the probes of one scene may still spend. They are counted, not timed.
typedef struct {
    double left;
    GCancellable *cancellable;
} Budget;

typedef struct {
    const Scene *whole;
    Scene *scene; ///< The part of the whole that the group depends on.
    int group;
    const Preset *preset;
    const Body *body;
    const Behavior *main; ///< What the group is mainly about; NULL for nothing in particular.
    bool is_chase;        ///< The main behavior homes in on its target.
    bool has_fixed_goal;  ///< It chases a point, or agents that have no behaviors.
    bool is_chased;       ///< Another group is after it.
    bool keeps_moving;   ///< Late in the run, it still roams, patrols, flocks or changes its state.
    bool should_rest;    ///< It is after a fixed goal, and nothing is meant to move it on.
    double speed;        ///< The most that the main behavior can get of the body.
    double top_speed;    ///< The same for any behavior.
    double reach;        ///< The distance at which it touches its goal.
    double standoff;     ///< The range that it is set to keep from its target, or 0.
    double meter;        ///< In the scene's units.
    double seconds;      ///< As asked for.
    double deadline;     ///< When it should have done its job. The run goes on well past that.
    double arrival_time; ///< Of the first to arrive; NAN for none.
    unsigned visited;    ///< A bit for each state that a watched agent was in.
    double values[N_RUN_METRICS];
    int n_tracks;
    Track tracks[MAX_TRACKS];
    Sample *samples;
    Budget *budget;
} Probe;

/// A copy of a scene with only the agents that a group depends on, and crowds thinned out.
Scene *scene_around_group(const Scene *scene, int group);

/// Borrows the scene. Returns NULL when the budget runs out or is canceled.
Probe *probe_new(const Scene *whole, int group, double seconds, Budget *budget);
void probe_free(Probe *probe);

/// Runs the probe's scene at another rate, for its metrics. False as for probe_new().
bool probe_at_rate(const Probe *probe, int rate, double values[N_RUN_METRICS]);

/// Whether the main behavior has all of these roles.
bool probe_main_is(const Probe *probe, unsigned roles);

/// The first behavior with any of these roles: one that is on, if there is one. NULL for none.
const Behavior *preset_behavior(const Preset *preset, unsigned roles);

/// Whether a behavior with any of these roles is on.
bool preset_does(const Preset *preset, unsigned roles);

bool same_target(const Target *a, const Target *b);

/// The behavior that is on and avoids the agents of a group, or NULL.
const Behavior *probe_avoids(const Probe *probe, int group);

/// The group that the main behavior targets, or -1.
int probe_target_group(const Probe *probe);

/// The part of a span between two fractions of it. It has at least one sample.
Span span_part(Span span, double from, double to);
double span_seconds(Span span);

typedef double (*SampleValue)(const Sample *sample);
double span_mean(Span span, SampleValue value_of);
double span_least(Span span, SampleValue value_of);
double span_most(Span span, SampleValue value_of);

/// The diagonal of the box that the agent stays in.
double span_extent(Span span);

/// Its speed from one second to the next, which leaves out any shaking.
double span_pace(Span span);

/// How often a value goes from beyond a margin on one side of 0 to beyond it on the other.
int span_flips(Span span, SampleValue value_of, double margin);

/// How far the goal is at the end from where it was at the start.
double span_goal_shift(Span span);

double sample_speed(const Sample *sample);
double sample_distance(const Sample *sample);
double sample_goal_speed(const Sample *sample);
double sample_share(const Sample *sample);
double sample_vx(const Sample *sample);
double sample_range(const Sample *sample);
double sample_spacing(const Sample *sample);

/// 1 while other agents turn it aside or push it; otherwise 0.
double sample_is_jostled(const Sample *sample);

/// The cosine of the angle between two vectors; 0 if either is zero.
double cosine_between(Vec2 a, Vec2 b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Probe, probe_free)
