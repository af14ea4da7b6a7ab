// The past of a running world, in bounded memory: copies of it now and then, and the inputs
// between.
//
// Any moment that it gives back is exactly as it was, whatever was edited along the way.
#pragma once

#include "lab/metrics.h"
#include "lab/reading.h"

enum {
    TIMELINE_BYTES = 96 << 20,
    TIMELINE_STEPS = 36000, ///< Older steps are forgotten.
};

typedef struct Timeline Timeline;

/// Starts at the world's present moment. Its copies of the world take at most `bytes`.
Timeline *timeline_new(World *world, size_t bytes);
void timeline_free(Timeline *timeline);

/// Call after each step, with that step's input. After a seek, this drops the old future.
void timeline_record(Timeline *timeline, World *world, const Input *input);

/// Does the slow part of the next timeline_record() ahead of it. Another thread may, if nobody
/// meanwhile seeks, records or reads the meter.
void timeline_measure(Timeline *timeline, World *world);

/// Call when something other than a step has changed the world, such as an edit.
void timeline_disturb(Timeline *timeline);

/// The world at a step, to go on from, or NULL if the world is too large to keep a copy. Where
/// memory ran short or replaying a crowd would take long, it is the nearest moment that was kept.
World *timeline_seek(Timeline *timeline, gint64 step);

/// The steps that a seek can span.
gint64 timeline_first(const Timeline *timeline);
gint64 timeline_last(const Timeline *timeline);

/// The metrics up to the present moment: the last step or seek.
const Meter *timeline_meter(const Timeline *timeline);

/// Chooses the agent of the trace, and fills in as much of its past as can be replayed quickly.
void timeline_watch(Timeline *timeline, World *world, int group, int agent);

/// Holds until the timeline next changes.
Trace timeline_trace(const Timeline *timeline);

size_t timeline_memory(const Timeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)
