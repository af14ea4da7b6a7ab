// The chosen agent's path ahead, with the present settings and with the pinned ones.
#pragma once

#include "analysis/session.h"

enum { SECONDS_AHEAD = 10 };

typedef struct PathAhead PathAhead;

/// Copies the present moment, in which `input` is held. NULL when no agent is chosen, or
/// the worker has the simulation.
PathAhead *path_ahead_new(SlSession *session, Input input);

/// `data` is a PathAhead, here and below, so that a background task can call these.
void path_ahead_free(gpointer data);

/// Works out the paths, on any thread.
void path_ahead_work(gpointer data, GCancellable *cancellable);

AgentId path_ahead_agent(const PathAhead *path_ahead);

/// The step that it sets out from.
gint64 path_ahead_step(const PathAhead *path_ahead);

/// Paints what is still ahead at `step`, with labels that keep clear of the `taken` boxes.
void path_ahead_paint(const PathAhead *path_ahead, cairo_t *cr, const View *view, gint64 step,
                      GArray *taken);
