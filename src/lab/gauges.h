// The inside of a meter. INFINITY stands for what has not happened yet.
#pragma once

#include "lab/metrics.h"
#include "laws/vector.h"
#include "sim/neighbor-grid.h"
#include "sim/wide.h"

typedef struct {
    double count, first_time;
} Collisions;

/// What a meter keeps of one group. Every array lies in one block, which starts at `from_x`.
typedef struct {
    int count, per_trial;
    MetricMask applies;
    size_t bytes;

    // One for each agent:
    double *from_x, *from_y; ///< Where its step began. A jump or a wrap is left out.
    double *path_length, *rest_time, *catch_time, *blocked_time;
    double *goal_x, *goal_y; ///< Where the goal was when the line to it was drawn.
    float *line_x, *line_y;  ///< The unit vector toward it then.
    float *vx, *vy, *speed, *top_speed, *overshoot;
    float *curvature, *closest, *distance; ///< Squared.
    int *jumped, *nearest;

    Collisions *collisions; ///< One for each trial.
} Gauges;

struct Meter {
    MetricMask wanted;
    int only_group; ///< -1 for all.
    int n_groups, trials;
    double time, step; ///< The end of the step that is being measured, and its length; in seconds.
    Gauges *groups;
    Grid hosts, guests; ///< Room for finding touches in a crowd; nothing lasts from step to step.
};

/// The path of one agent relative to another, or to a point, through a step.
typedef struct {
    Vec2 from, to;
} Pass;

/// The least distance along a pass, squared. What rounding alone could cause is taken off, so that
/// agents with no radius can meet.
LAW float pass_closest(Pass pass)
{
    Vec2 nearest = nearest_on_segment(pass.from, pass.to), along = sub(pass.to, pass.from);
    float between = dot(nearest, nearest) - 1e-12f * dot(along, along);
    bool turns_away = most(dot(pass.from, along), -dot(pass.to, along)) < 0;
    float at_end = dot(pass.to, pass.to);
    return turns_away ? least(most(between, 0), at_end) : at_end;
}

/// The moment at which a pass that comes within `reach` first does so.
static inline double pass_touch_time(const Meter *meter, Pass pass, float reach)
{
    Vec2 along = sub(pass.to, pass.from);
    double outside = dot(pass.from, pass.from) - reach * reach, closing = -dot(pass.from, along);
    double root = sqrt(fmax(closing * closing - dot(along, along) * outside, 0));
    double part = outside <= 0 ? 0 : fmin(outside / fmax(closing + root, 0), 1);
    return fmax(meter->time - (1 - part) * meter->step, 0);
}

/// True for a pass that starts out of reach and comes within it.
LAW bool pass_collides(Pass pass, float reach)
{
    bool was_apart = dot(pass.from, pass.from) > reach * reach,
         touches = pass_closest(pass) <= reach * reach;
    return was_apart & touches;
}

static inline void note_collisions(Collisions *collisions, double count, double time)
{
    collisions->count += count;
    collisions->first_time = MIN(collisions->first_time, time);
}

/// Counts a collision for both agents. Its moment is worked out only where it may be a first.
static inline void note_meeting(const Meter *meter, Collisions *a, Collisions *b, Pass pass,
                                float reach)
{
    bool may_be_first = MAX(a->first_time, b->first_time) > meter->time - meter->step;
    double time = may_be_first ? pass_touch_time(meter, pass, reach) : meter->time;
    note_collisions(a, 1, time);
    note_collisions(b, 1, time);
}

static inline bool scene_has_solids(const Scene *scene)
{
    return scene->n_obstacles > 0 || scene->edges == EDGES_WALLS;
}

/// Speeds, travel, turns and rest. It finds where each step began, so it comes first.
void gauge_motion(Meter *meter, const World *world, int group);

/// Distances, the catch and overshoot.
void gauge_targets(Meter *meter, World *world, int group);

void gauge_collisions(Meter *meter, const World *world);

/// Counts one trial's collisions between agents, in time proportional to their number.
void gauge_crowd(Meter *meter, const World *world, int trial);
