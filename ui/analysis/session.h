// What goes with the run: the ghosts of variants and, while Analyze is open, the timeline and the
// ghost of pinned settings.
//
// Signals: "changed" when the scene, the pin, the chosen group or being open has changed;
// "advanced" a few times a second while the run goes on, and after a seek.
#pragma once

#include "analysis/run-log.h"
#include "canvas/player.h"

#define SL_TYPE_SESSION (sl_session_get_type())
G_DECLARE_FINAL_TYPE(SlSession, sl_session, SL, SESSION, GObject)

SlSession *sl_session_new(SlPlayer *player);
SlPlayer *sl_session_get_player(SlSession *self);
SlDocument *sl_session_get_document(SlSession *self);
const Scene *sl_session_get_scene(SlSession *self);

/// Its group is -1 when there is no such agent.
AgentId sl_session_get_chosen(SlSession *self);

/// Opening restarts the run, so that everything is measured from its start.
void sl_session_set_open(SlSession *self, bool open);

bool sl_session_is_open(SlSession *self);

/// Each ghost costs as much as the live run, so none runs that is neither shown nor measured.
void sl_session_set_shows_ghosts(SlSession *self, bool shows);

/// The chosen agent's past, or its pinned ghost's, as of the last "advanced". It may be empty.
Trace sl_session_get_trace(SlSession *self, bool pinned);

/// A seek can span from this step to the end of the trace.
gint64 sl_session_get_first_step(SlSession *self);

/// The live run's. It is NULL while the worker has it, which it never does during "advanced".
const Meter *sl_session_get_meter(SlSession *self);

/// Pauses at a moment of the timeline.
void sl_session_seek(SlSession *self, double seconds);

/// Whether sl_session_show() would be done in a moment.
bool sl_session_can_show(SlSession *self, double seconds);

/// Chooses an agent, runs from the start to a moment, and pauses there.
void sl_session_show(SlSession *self, AgentId agent, double seconds);

void sl_session_pin(SlSession *self);
void sl_session_unpin(SlSession *self);

/// The present scene with the pinned settings; NULL when none are pinned or it is closed.
const Scene *sl_session_get_pinned(SlSession *self);

/// The scenes that run beside the live one, as GhostScene: the pinned one, if any, and then one for
/// each variant that is not in use. It holds until the next "changed".
const GArray *sl_session_get_ghosts(SlSession *self);

/// Whose variants those are: the chosen group's, if it has any. -1 for none.
int sl_session_get_varied_group(SlSession *self);
