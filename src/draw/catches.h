// The catches of a run, as the catch time has them, but counted again and again.
#pragma once

#include "draw/trails.h"
#include "lab/metrics.h"

enum { MAX_RECENT_CATCHES = 32 };

/// How long a catch is marked, in the world's seconds.
static const double CATCH_SECONDS = 0.9;

typedef struct {
    AgentId catcher;
    Point at;
    double time;
} Catch;

typedef struct {
    int counts[MAX_GROUPS];
    Catch recent[MAX_RECENT_CATCHES]; ///< Oldest first.
    int n_recent;
} Catches;

/// Starts as all zeros.
typedef struct {
    Catches catches;
    Meter *meter;
} CatchCounter;

/// Whether a group's catches are counted: it chases agents, in a scene that is no vast crowd.
bool catches_are_counted(const Scene *scene, int group);

/// Call it after each step, and with `has_stepped` false when the world is new or was edited.
void catch_counter_observe(CatchCounter *counter, World *world, bool has_stepped);

/// Counts from zero again.
void catch_counter_clear(CatchCounter *counter);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CatchCounter, catch_counter_clear)
