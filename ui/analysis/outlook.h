// The chosen agent's path ahead, with the present settings and with the pinned ones.
#pragma once

#include "analysis/session.h"

enum { SECONDS_AHEAD = 10 };

typedef struct Outlook Outlook;

/// Copies the present moment, in which `input` is held. NULL when no agent is chosen, or
/// the worker has the simulation.
Outlook *outlook_new(SlSession *session, Input input);

/// `data` is an Outlook, here and below, so that an errand can call these.
void outlook_free(gpointer data);

/// Works out the paths, on any thread.
void outlook_work(gpointer data, GCancellable *cancellable);

AgentId outlook_agent(const Outlook *outlook);

/// The step that it sets out from.
gint64 outlook_step(const Outlook *outlook);

/// Paints what is still ahead at `step`, with labels that keep clear of the `taken` boxes.
void outlook_paint(const Outlook *outlook, cairo_t *cr, const View *view, gint64 step,
                   GArray *taken);
