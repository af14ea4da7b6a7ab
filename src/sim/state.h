// The inside of a world: the state that it carries, and the plan that it derives from its scene.
#pragma once

#include "laws/agent.h"
#include "laws/wander.h"
#include "sim/agents.h"
#include "sim/nearest.h"
#include "sim/neighbor-grid.h"
#include "sim/obstacle-grid.h"

/// What a behavior carries from step to step.
typedef struct {
    float *columns; ///< memory_parts() arrays with a value per agent. Integers in them are exact.
    WanderMemory clock; ///< Only its phase and beat are used: all wanderers of a group share them.
    bool is_moved;      ///< Play has moved its target point away from `saved`.
    Point saved;
} Memory;

/// One group's view of another, at one delay.
typedef struct {
    int group, target_group, delay;
    Finder *finder;
    const int *nearest; ///< NULL until worked out for the present moment.
} NearestSearch;

/// A behavior's target.
typedef struct {
    const Point *point; ///< NULL for a group.
    int group;
    NearestSearch *search; ///< NULL where there is only one to choose from.
} TargetSource;

/// A behavior's settings, as the laws take them.
typedef struct {
    float speed, weight, look_ahead, slowing_radius, stop_radius, panic_radius, sight_radius;
    float waypoint_radius, radius, clearance, turn_rate, turn_time;
    Vec2 offset;
    int pattern;
} Tuning;

typedef struct NeighborQuery NeighborQuery;

/// A behavior that is switched on and has what it needs.
typedef struct {
    int index;
    const Behavior *behavior;
    Tuning tuning;
    bool ends_tier; ///< The last of its priority.
    int n_targets;
    TargetSource targets[2];
    const Path *path;
    const ObstacleGrid *obstacles;
    const NeighborQuery *query;
    WanderMemory next_clock;
} Task;

enum { ALL_GROUPS = -1, FLOCKING_BEHAVIORS = 3 };

/// What a group adds up over its neighbors, for avoid_agents or for up to three flocking behaviors.
struct NeighborQuery {
    int group; ///< Whom it queries, or ALL_GROUPS.

    const Task *traffic;
    float radii[FLOCKING_BEHAVIORS]; ///< Of separation, alignment and cohesion; 0 if absent.
    int parts;                       ///< Floats per agent in `tallies`.
    float *tallies;
};

/// How a group moves.
typedef struct {
    Agent body;
    float top_speed;
    int delay;
    bool is_detailed; ///< It needs more of a desire than its velocity and urgency.
    int n_tasks, n_queries;
    Task *tasks; ///< By priority, lowest first.
    NeighborQuery *queries;
    const ObstacleGrid *contacts;
} Plan;

typedef struct {
    Agents agents;
    History history;
    Memory *memories; ///< One per behavior.
    Plan plan;
} GroupState;

struct World {
    Scene *scene;
    int trials, threads;
    gint64 steps;
    gint64 still_steps; ///< Since anything moved or changed.
    Vec2 keys;
    GroupState *groups;
    bool was_placed; ///< A grip has moved something.

    Solids *solids;
    GPtrArray *obstacle_grids;
    GHashTable *searches;
    GArray *passes;
    Grid watched, watchers;
    bool has_sensed;   ///< Histories, searches and tallies hold the present moment.
    bool has_searched; ///< Some search holds an answer.
};

/// The floats that a behavior remembers per agent.
int memory_parts(BehaviorType type);

/// Derives every group's plan from the scene, reusing what it can of the given obstacle grids.
void world_plan(World *world, GPtrArray *known_grids);
void world_drop_plans(World *world);

NearestSearch *world_search(World *world, int group, int target_group, int delay);

/// Call after any change to the agents.
void world_forget_senses(World *world);

/// Fills in the tallies of every query.
void world_sum_neighbors(World *world);
