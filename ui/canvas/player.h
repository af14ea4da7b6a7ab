// Runs a document's scene in real time: the world, its clock and the player's input.
//
// A step too slow for a frame runs on a worker, and the player is busy until it is done. The world
// is reached only through the calls marked "waits", which finish that step first, so no caller can
// race with it. They may then send "stepped" and "followed", so make them before changing what a
// handler reads. They cost nothing in the player's signals, which are never sent while it is busy.
//
// Edits and drags are applied between steps. Only an edit to the groups, their counts or their
// lists of behaviors waits, so that an index means the same in the world as in the document.
//
// Signals: "moved" at most once a frame, when the picture changed; "restarted" when the world is
// back at step 0; "stepped" (const Input *, NULL when the take played) after each step; "followed"
// when the world has taken on the document's "changed"; "returned" when the worker is done, which
// may be the only moment to paint before it goes on.
// Properties, all writable but the last: "playing", "speed" (1 is real time), "chosen-agent" (its
// index in the chosen group), "plays-take" (the scene's take is the input, and the run restarts at
// its end), "recording" (dragging a target point is play rather than an edit), "achieved-speed".
//
// A loaded scene plays its take. A grab or a key takes over from it, until the next restart.
#pragma once

#include <gtk/gtk.h>

#include "canvas/stepper.h"
#include "document/document.h"
#include "draw/painter.h"

#define SL_TYPE_PLAYER (sl_player_get_type())
G_DECLARE_FINAL_TYPE(SlPlayer, sl_player, SL, PLAYER, GObject)

SlPlayer *sl_player_new(SlDocument *document);
SlDocument *sl_player_get_document(SlPlayer *self);

bool sl_player_is_playing(SlPlayer *self);
bool sl_player_plays_take(SlPlayer *self);
bool sl_player_is_recording(SlPlayer *self);
bool sl_player_is_busy(SlPlayer *self);

/// Its group is -1 when the scene has none.
AgentId sl_player_get_chosen(SlPlayer *self);

/// Up to the last step that was heard of.
gint64 sl_player_get_steps(SlPlayer *self);
double sl_player_get_time(SlPlayer *self);

/// Waits, and does nothing else.
void sl_player_wait(SlPlayer *self);

/// Waits. The world holds until the next signal, or the return to the main loop.
World *sl_player_get_world(SlPlayer *self);

/// Waits. The present moment, with no overlays. It holds as long as the world.
Shot sl_player_get_shot(SlPlayer *self);

/// Waits. Takes a world to go on from, such as an earlier moment, and has it follow the document.
void sl_player_set_world(SlPlayer *self, World *world);

/// Waits. Borrows a second world, or none, which gets the same steps and drags. Its owner touches
/// it only while the player is not busy.
void sl_player_set_ghost(SlPlayer *self, World *ghost);

/// Waits. What the observer touches, others may touch only while the player is not busy.
void sl_player_set_observer(SlPlayer *self, Observer observer);

/// Waits.
void sl_player_restart(SlPlayer *self);

/// Waits. Pauses, and takes one step.
void sl_player_step(SlPlayer *self);

/// The same, but a slow step is left to the worker.
void sl_player_ask_for_step(SlPlayer *self);

// The rest is for the canvas.

/// Runs on this widget's frames from now on; NULL stops it.
void sl_player_set_widget(SlPlayer *self, GtkWidget *widget);

/// Does one frame's work, as the widget has it do. Returns whether it wants the next frame too.
bool sl_player_run_frame(SlPlayer *self, gint64 frame_time);

/// The direction of the held keys, in the scene's axes.
void sl_player_set_keys(SlPlayer *self, Point keys);

/// Takes hold of something or moves it. Its velocity comes from the stamps, which are in seconds.
void sl_player_hold(SlPlayer *self, Grip grip, double stamp);
void sl_player_release(SlPlayer *self);
