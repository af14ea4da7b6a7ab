// What a group's agents remember of the level: their routes, and where they last saw their targets.
#pragma once

#include "routes/route.h"
#include "routes/sight.h"
#include "sim/block.h"

/// A roadmap that worlds share. It never changes once built.
typedef struct {
    Roadmap map;
    SightGrid *level; ///< What it was built from.
    double radius;
} SharedRoadmap;

/// Why an agent's route needs attention after a step.
enum { ROUTE_IS_DUE = 1, ROUTE_IS_UNSETTLED = 2 };

/// One behavior's part. Each array has an entry for every agent, or is NULL.
struct NavigationMemory {
    const char *behavior;
    Route *routes;
    Sighting *sightings;
    guint8 *needs;
};

struct Navigation {
    int n_agents, n_trials;
    SharedRoadmap *roadmap; ///< NULL unless the group takes routes.
    float clearance;
    Router *routers; ///< One for each trial.
    int n_memories;
    NavigationMemory memories[MAX_BEHAVIORS];
};

/// Fits a group's navigation to its new plan. It keeps what still holds, and takes a roadmap from
/// this world or the former one, which may be NULL, if there is one that serves.
void navigation_plan(World *world, int group, const World *former);

/// These take NULL, which is the navigation of a group that needs none.
Navigation *navigation_copy(const Navigation *navigation);
void navigation_free(Navigation *navigation);
size_t navigation_memory(const Navigation *navigation);

/// Updates the routes that are due, once a group has moved. True if any agent has yet to finish
/// searching or thinking, and so may move again by itself.
bool navigation_update(World *world, int group);

/// Call before the first task.
void block_clear_routes(Block *block);

/// Before a task's law: swaps in the last seen place for a target that is hidden.
void block_look(Block *block, const Task *task);

/// After it: silences a behavior that knows of no target, and turns the others along their routes.
void block_navigate(Block *block, const Task *task);

/// The offset of the place that the route of a block's agent leads to.
Vec2 block_destination(const Block *block, const Task *task, int i);
