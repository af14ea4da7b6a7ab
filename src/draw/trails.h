// Where agents have lately been. Small groups and the chosen agent get long trails, crowds of up to
// 2,000 short ones, and larger crowds none, so that trails take at most about a megabyte.
#pragma once

#include "draw/geometry.h"
#include "sim/world.h"

enum { LONG_TRAIL_POINTS = 240, SHORT_TRAIL_POINTS = 9 };

/// One agent of a scene; a group of -1 is nobody.
typedef struct {
    int group;
    int agent;
} AgentId;

#define NOBODY ((AgentId){-1, 0})

static inline bool same_agent(AgentId a, AgentId b)
{
    return a.group == b.group && a.agent == b.agent;
}

typedef struct {
    AgentId owner;
    bool is_long;
    int capacity;
    int count;
    Point *points; ///< Oldest first, evenly spaced in time. A NaN stands for a jump.
} Trail;

typedef struct Trails Trails;

/// A long trail lasts so many seconds.
Trails *trails_new(double seconds);

/// For reading. Recording into a copy starts it afresh.
Trails *trails_copy(const Trails *trails);
void trails_free(Trails *trails);
void trails_clear(Trails *trails);

/// For an agent that was put somewhere else.
void trails_forget(Trails *trails, AgentId owner);

/// Call it after each step, and when the world has followed an edit.
void trails_record(Trails *trails, const World *world, AgentId chosen);

/// Whether every trail has shrunk to a point.
bool trails_are_faded(const Trails *trails);

int trails_count(const Trails *trails);
const Trail *trails_get(const Trails *trails, int index);

/// Whether a move between two of a trail's points went across a wrapping edge.
bool move_wraps(const Scene *scene, Point from, Point to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trails, trails_free)
