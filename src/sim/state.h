// The inside of a world: the state that it carries, and the plan that it derives from its scene.
#pragma once

#include "laws/agent.h"
#include "laws/wander.h"
#include "sim/character.h"
#include "sim/descriptor.h"
#include "sim/nearest.h"
#include "sim/shared-grid.h"
#include "sim/sight-grid.h"
#include "sim/solid-bodies.h"

/// What a behavior carries from step to step.
typedef struct {
    float *columns;     ///< Arrays with a value per agent. Integers in them are exact.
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

/// The target of a behavior or an exit.
typedef struct {
    TargetKind kind;
    const Point *point;
    int group, delay;
    NearestSearch *search; ///< NULL where there is only one to choose from.
} TargetSource;

typedef struct NeighborQuery NeighborQuery;
typedef struct Navigation Navigation;
typedef struct NavigationMemory NavigationMemory;

/// A behavior that is switched on and has what it needs.
struct Task {
    int index;
    const Behavior *behavior;
    const Descriptor *law;
    Tuning tuning;
    bool ends_tier; ///< The last of its priority.
    int n_targets;
    TargetSource targets[2];
    const Path *path;
    const ObstacleGrid *obstacles, *limiting_obstacles;
    const NeighborQuery *query;
    WanderMemory *clock, next_clock;
    NavigationMemory *navigation; ///< NULL unless it has sight or takes routes.
};

enum { ALL_GROUPS = -1 };

/// What a group adds up over its neighbors in one loop.
struct NeighborQuery {
    int group; ///< Whom it watches, or ALL_GROUPS.
    const NeighborLoop *loop;
    const Task *tasks[MAX_TERMS]; ///< By term; NULL for one that the group lacks.
    float ranges[MAX_TERMS];      ///< Within the own group; 0 for one that it lacks.
    float *tallies;
};

typedef struct {
    const Exit *exit;
    bool has_target;
    TargetSource target;
    int timer; ///< The column of its timer among the states, if it has one.
} PlannedExit;

/// How a group moves.
typedef struct {
    Agent body;
    float top_speed;
    int delay;
    bool is_detailed; ///< It needs more of a desire than its velocity and urgency.
    int n_tasks, n_queries;
    Task *tasks; ///< By priority, lowest first.
    NeighborQuery *queries;
    SharedGrid *contacts;
    int n_exits;
    PlannedExit *exits;
    float variation, view_cosine, face_rate;
    bool faces_target;
} Plan;

typedef struct {
    Agents agents;
    History history;
    Memory *memories; ///< One per behavior.
    Plan plan;
    Navigation *navigation;
    Character character;
} GroupState;

struct World {
    Scene *scene;
    int trials, threads;
    gint64 steps;
    gint64 still_steps; ///< Since anything moved or changed.
    Vec2 keys;
    GroupState *groups;
    const char *signal; ///< Sent in this step.
    int most_faced;     ///< See world_track_facing().
    bool may_be_buried; ///< An agent may have been put inside a polygon since the last step.
    bool was_placed;    ///< A grip has moved something.

    Solids *solids;
    SightGrid *sight;
    GPtrArray *obstacle_grids;
    GHashTable *searches;
    GArray *passes;
    SolidBodies *solid_bodies; ///< NULL where none can meet.
    Grid watched, watchers;
    bool has_sensed;   ///< Histories, searches and tallies hold the present moment.
    bool has_searched; ///< Some search holds an answer.
};

/// Derives every group's plan from the scene, reusing what a former world, or NULL, has built.
void world_plan(World *world, const World *former);
void world_drop_plans(World *world);

NearestSearch *world_search(World *world, int group, int target_group, int delay);

/// The offset of one agent's target, once the world has sensed.
Vec2 target_offset(const World *world, const GroupState *group, const TargetSource *source,
                   int agent);

/// Whether an agent of a group may change its state though nothing moves.
bool exits_may_hold(const GroupState *group);

/// Call after any change to the agents.
void world_forget_senses(World *world);

/// Fills in the tallies of every query.
void world_sum_neighbors(World *world);
