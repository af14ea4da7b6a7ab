// The running world. One thread uses a world at a time; separate worlds share nothing that changes.
#pragma once

#include "sim/solids.h"

typedef struct World World;

enum {
    BLOCKED_BY_OBSTACLE = 1, ///< An obstacle or a walled edge stopped it.
    BLOCKED_BY_AGENT = 2,    ///< It pressed on another solid agent, or had to part from one.
};

/// A group's agents, as arrays. They hold until the world next follows a scene.
/// Unless it wrapped or slid, an agent came from its position less velocity / rate.
typedef struct {
    int count;     ///< Over all trials.
    int per_trial; ///< Member m of trial t is at t·per_trial + m.
    double *x, *y;
    float *vx, *vy;
    float *rest_x, *rest_y; ///< Which way it faces while at rest. See agents_facing().
    guint8 *blocked;        ///< The sum of the BLOCKED_BY values that hold for the last step.
} Agents;

/// Along an agent's heading: never zero, but of any length.
Point agents_facing(const Agents *agents, int i);

/// A world at step 0, with its own copy of the scene.
World *world_new(const Scene *scene);

/// Runs many trials side by side. Trial t moves exactly as a lone world with the seed + t does.
World *world_new_trials(const Scene *scene, int trials);

/// A copy that goes on exactly as the original would.
World *world_copy(const World *world);
void world_free(World *world);

/// The bytes that a copy takes.
size_t world_memory(const World *world);

/// Takes on an edited scene without a restart. A group keeps its motion, even under a new name,
/// unless its starts changed. A change of units or seed restarts the world.
void world_follow(World *world, const Scene *scene);

/// The most threads that a step may use; 1 at first. The results do not depend on it.
void world_set_threads(World *world, int threads);
int world_threads(const World *world);

/// Keeps the facing of every group of up to so many agents. Otherwise only the groups that have a
/// view angle or face their targets keep theirs. It changes no motion.
void world_track_facing(World *world, int most_agents);

/// Advances by 1 / rate seconds. A NULL input plays the scene's take, if it has one.
void world_step(World *world, const Input *input);

/// Works out what every agent sees at the present moment, unless that is done. Whatever needs this
/// does it first; calling it only chooses when the time is spent.
void world_sense(World *world);

/// Applies a grip at once, for dragging while paused.
void world_place(World *world, const Grip *grip);

/// The scene as it runs: a take or a grip may have moved its target points.
const Scene *world_scene(const World *world);
const Solids *world_solids(const World *world);
const Agents *world_agents(const World *world, int group);

/// The index of each agent's state, or NULL for a group without states.
const int *world_states(const World *world, int group);

/// A unit vector. For a group that keeps no facing, it is the heading.
Point world_facing(const World *world, int group, int agent);

/// Where an agent started. False for a group that has no use for it.
bool world_home(const World *world, int group, int agent, Point *home);

int world_trials(const World *world);
gint64 world_steps(const World *world);
double world_time(const World *world);

/// True when nothing moved in the last step, and nothing will until the scene or the input changes.
bool world_is_still(const World *world);

/// For `count` agents of a group from `first` on, the nearest agent of `target_group` as things
/// stand now: an index into its arrays, or -1. Never the agent itself; the first on a tie.
void world_find_nearest(World *world, int group, int first, int count, int target_group,
                        int *nearest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)
