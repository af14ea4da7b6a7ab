// The arrays of a group's agents, and copies of their past.
#pragma once

#include "laws/motion.h"
#include "sim/world.h"

/// Leaves the values unset.
Agents agents_new(int per_trial, int trials);
Agents agents_copy(const Agents *agents);
void agents_free(Agents *agents);
size_t agents_memory(const Agents *agents);

/// A view of some of the agents.
Agents agents_slice(const Agents *agents, int first, int count);

void agents_copy_one(Agents *to, int to_index, const Agents *from, int from_index);

LAW Vec2 facing_at(const Agents *agents, int i)
{
    return facing_after(vec2(agents->rest_x[i], agents->rest_y[i]),
                        vec2(agents->vx[i], agents->vy[i]));
}

/// 1 where y points up, and -1 where it points down.
static inline float y_up(const Scene *scene)
{
    return scene->units == UNITS_PIXELS ? -1 : 1;
}

/// The seed of a trial, as the laws take it.
int trial_seed(const Scene *scene, int trial);

/// A group as it was at the start of its last few steps.
typedef struct {
    int depth; ///< 0 when nobody watches the group.
    gint64 oldest;
    Agents *frames; ///< Step s is at s % depth; a frame is allocated when first used.
} History;

/// Changes the depth, keeping the latest steps before `step`.
void history_resize(History *history, int depth, gint64 step);
void history_record(History *history, const Agents *agents, gint64 step);

/// The frame of a step, or the oldest if that one is gone or came before the start.
const Agents *history_frame(const History *history, gint64 step);

History history_copy(const History *history);
size_t history_memory(const History *history);
void history_clear(History *history);
