// One moment of a world, with all that a picture needs of it. A frame shares nothing with its
// world, so one thread can paint it while another takes the next step.
#pragma once

#include "draw/catches.h"
#include "sim/explain.h"

enum {
    MAX_DETAILS = 32,
    LARGEST_DETAILED_GROUP = 6,
    LARGEST_FACING_GROUP = 2500, ///< For world_track_facing().
    LARGEST_FOLLOWED_GROUP = 60, ///< In a larger one, the eye cannot follow single agents.
};

/// An agent that has overlays: one of a small group, the chosen one, or one for a whole crowd.
typedef struct {
    AgentId id;
    bool represents_crowd; ///< Only what the whole crowd shares is shown.
    Decision decision;
    Contribution contributions[MAX_BEHAVIORS];
    AgentId targets[MAX_BEHAVIORS][2]; ///< Of `target` and `other`; NOBODY where it is no agent.
    bool has_home;
    Point home;
    GArray *sight; ///< As from sight_outline(); NULL if it looks for nothing.
    GArray *route; ///< Point; NULL but for a chosen agent that takes routes.
} AgentDetail;

typedef struct {
    Agents agents;
    Point *facings; ///< NULL in a crowd that keeps none.
    int *states;    ///< NULL for a group without states.
} FrameGroup;

typedef struct Frame Frame;
struct Frame {
    Scene *scene;
    gint64 steps;
    FrameGroup *groups;
    AgentId chosen;
    Trails *trails;       ///< NULL for none.
    Catches catches;      ///< None until its maker fills them in.
    AgentDetail *details; ///< The chosen agent's is first, and its group's follow.
    int n_details;
    Frame *ghosts; ///< The same moment with other settings. They have only agents.
    int n_ghosts;
    const char *name; ///< Of a ghost.
};

/// `trails` may be NULL.
Frame *frame_new(World *world, const Trails *trails, AgentId chosen);
void frame_free(Frame *frame);

/// `name` is interned.
void frame_add_ghost(Frame *frame, const char *name, const World *world);

static inline double frame_time(const Frame *frame)
{
    return (double)frame->steps / frame->scene->rate;
}

/// Of any length.
static inline Point frame_facing(const FrameGroup *group, int agent)
{
    return group->facings ? group->facings[agent] : agents_facing(&group->agents, agent);
}

/// 0 in a group without states.
static inline int frame_state(const Frame *frame, AgentId id)
{
    return frame->groups[id.group].states ? frame->groups[id.group].states[id.agent] : 0;
}

/// Whether an index of a group, an agent or a behavior means the same in a scene as in the frame.
bool frame_matches(const Frame *frame, const Scene *scene);

/// A box around the world's edges, obstacles, paths, target points and agents.
Box frame_bounds(const Frame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frame, frame_free)
