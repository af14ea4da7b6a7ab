// The inside of a meter. INFINITY stands for what has not happened yet.
#pragma once

#include "lab/metrics.h"
#include "lab/wrap.h"
#include "laws/vector.h"
#include "sim/neighbor-grid.h"
#include "sim/wide.h"

/// What a group has run into, in one trial.
typedef struct {
    double count, first_time;
    double gap_time; ///< The start of the first step in which some were not looked for.
} Contacts;

static inline void count_collision(Contacts *contacts, double time)
{
    contacts->count++;
    contacts->first_time = MIN(contacts->first_time, time);
}

/// What a meter keeps of one group. Every array lies in one block, which starts at `from_x`.
typedef struct {
    int count, per_trial, n_states;
    MetricMask applies;
    size_t bytes;
    Target target;    ///< Of the catch and the distances.
    gint64 distances; ///< How many are in each sum.

    // One for each agent:
    double *from_x, *from_y; ///< Where its step began. A jump or a wrap is left out.
    double *path_length, *rest_time, *catch_time, *distance_sum;
    double *contact_time;    ///< When it last touched an obstacle.
    double *goal_x, *goal_y; ///< Where the goal was when the line to it was drawn.
    float *line_x, *line_y;  ///< The unit vector toward it then.
    float *vx, *vy, *speed, *top_speed, *overshoot;
    float *to_x, *to_y;         ///< From it to its target.
    float *curvature, *closest; ///< Squared.
    int *jumped, *nearest, *state;

    // One for each trial:
    Contacts *contacts;
    double *notice_time;
    gint64 *state_steps; ///< For each state, summed over the agents.
    float *overlap;
} GroupMeter;

/// A growing array of each coordinate of some agents' steps.
typedef struct {
    int capacity;
    double *x, *y, *from_x, *from_y;
    float *zeros;
} StepList;

struct Meter {
    MetricMask wanted;
    int only_group; ///< -1 for all.
    int n_groups, trials;
    int rate;
    double time, step; ///< The end of the step that is being measured, and its length; in seconds.
    GroupMeter *groups;

    /// Room for finding touches in a crowd; nothing in it lasts from step to step.
    struct {
        Grid widest, others;
        StepList images;
    } scratch;
};

/// The path of one agent relative to another, or to a point, through a step.
typedef struct {
    Vec2 from, to;
} Approach;

/// The least distance along an approach, squared. What rounding alone could cause is taken off, so
/// that agents with no radius can meet.
LAW float approach_closest(Approach approach)
{
    Vec2 from = approach.from, to = approach.to;
    Vec2 nearest = nearest_on_segment(from, to), along = sub(to, from);
    float between = dot(nearest, nearest) - 1e-12f * dot(along, along);
    bool turns_away = most(dot(from, along), -dot(to, along)) < 0;
    return turns_away ? least(most(between, 0), dot(to, to)) : dot(to, to);
}

/// Whether an approach begins a touch, or deepens an overlap beyond the one that is known. It errs
/// toward yes, so that the order of the pairs cannot matter.
LAW bool approach_is_news(Approach approach, float reach, float radii, float overlap)
{
    float before = dot(approach.from, approach.from), closest = approach_closest(approach);
    float known = most(1.000001f * radii - overlap, 0);
    return ((before > reach * reach) & (closest <= reach * reach)) |
           (closest < least(before, known * known));
}

/// The step of an agent, or of a point, whose group is -1.
typedef struct {
    int group;
    Point from, to;
} Move;

/// Solid bodies that press on each other rest a hair apart, so they touch from this part farther.
#define SOLID_MARGIN 0.01f

/// The distance between centers at which agents of two groups touch. `b` may be -1 for a point.
float touching_distance(const Scene *scene, int a, int b);

/// When two begin to touch in this step, with nothing between them; INFINITY if they do not.
double first_touch_time(const Meter *meter, const World *world, Move a, Move b);

/// Notes the collision, if any, of two agents. Returns their overlap if it is deeper than `known`,
/// and otherwise 0.
float note_contact(const Meter *meter, const World *world, Move a, Move b, Contacts *of_a,
                   Contacts *of_b, float known);

/// Whether an agent at a place touches an obstacle or a walled edge.
bool touches_obstacle(const World *world, int group, Point place);

static inline bool scene_has_solids(const Scene *scene)
{
    return scene->n_obstacles > 0 || scene->edges == EDGES_WALLS;
}

/// Speeds, travel, turns and rest. It finds where each step began, so it comes first.
void measure_motion(Meter *meter, const World *world, int group);

/// Distances, the catch and overshoot.
void measure_targets(Meter *meter, World *world, int group);

/// Needs the distances of this step.
void measure_states(const Meter *meter, World *world, int group);

void measure_collisions(Meter *meter, const World *world);

/// Finds one trial's contacts between agents, in time proportional to their number.
void measure_crowd(Meter *meter, const World *world, int trial);
