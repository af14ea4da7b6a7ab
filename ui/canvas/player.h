// Runs a document's scene in real time. Every step, edit and restart happens on the simulation's
// worker, a moment after it is asked for, and the window reads frames. No call here waits.
//
// Signals: "moved" at most once a display frame, when the picture changed; "sending" just before
// the worker gets a request; then, once it is done, "stepped" (const Input *, NULL when the take
// played) for each step, "restarted" if the world is back at step 0, and last "returned".
// Properties, all writable but the last: "playing", "speed" (1 is real time), "chosen-agent" (its
// index in the chosen group), "plays-take" (the scene's take is the input, and the run restarts at
// its end), "recording" (dragging a target point is play rather than an edit), "achieved-speed".
//
// A loaded scene plays its take. A grab or a key takes over from it, until the next restart.
#pragma once

#include <gtk/gtk.h>

#include "canvas/simulation.h"
#include "document/document.h"
#include "draw/painter.h"

#define SL_TYPE_PLAYER (sl_player_get_type())
G_DECLARE_FINAL_TYPE(SlPlayer, sl_player, SL, PLAYER, GObject)

SlPlayer *sl_player_new(SlDocument *document);
SlDocument *sl_player_get_document(SlPlayer *self);

bool sl_player_is_playing(SlPlayer *self);
bool sl_player_plays_take(SlPlayer *self);
bool sl_player_is_recording(SlPlayer *self);

/// In the document's scene. Its group is -1 when the scene has none.
AgentId sl_player_get_chosen(SlPlayer *self);

/// That agent's state in the latest frame. -1 if it has none, or the frame is behind the document.
int sl_player_get_chosen_state(SlPlayer *self);

/// The next step sends it to every agent. `name` is interned.
void sl_player_send_signal(SlPlayer *self, const char *name);

/// Up to the last step that was heard of.
gint64 sl_player_get_steps(SlPlayer *self);
double sl_player_get_time(SlPlayer *self);

/// The latest frame, with no overlays, until the return to the main loop. It may be behind the
/// document (see frame_matches()), and is NULL until a loaded scene has its first.
ShownFrame sl_player_get_shown(SlPlayer *self);

/// NULL while the worker has it, which it never does in "sending" to "returned".
const Simulation *sl_player_get_simulation(SlPlayer *self);

/// Whether all that was asked for has come back.
bool sl_player_is_settled(SlPlayer *self);

/// Call it once, before the main loop runs. The player takes its data.
void sl_player_set_observer(SlPlayer *self, SimulationObserver observer);

/// Asks for a new frame, so that the observer gets a turn.
void sl_player_refresh(SlPlayer *self);

void sl_player_restart(SlPlayer *self);

/// Pauses, and takes so many steps, after any restart that was asked for.
void sl_player_step(SlPlayer *self, int steps);

// The rest is for the canvas.

/// Runs on this widget's frames from now on; NULL stops it.
void sl_player_set_widget(SlPlayer *self, GtkWidget *widget);

/// Does a display frame's work, as the widget has it do. Returns whether it wants the next too.
bool sl_player_tick(SlPlayer *self, gint64 microseconds);

/// The direction of the held keys, in the scene's axes.
void sl_player_set_keys(SlPlayer *self, Point keys);

/// Takes hold of something or moves it. Its velocity comes from the stamps, which are in seconds.
void sl_player_hold(SlPlayer *self, Grip grip, double stamp);
void sl_player_release(SlPlayer *self);
