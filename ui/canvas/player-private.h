// What the player's controls and its run share.
#pragma once

#include "canvas/hand.h"
#include "canvas/pacer.h"
#include "canvas/player.h"

struct _SlPlayer {
    GObject parent;
    SlDocument *document;
    Stepper stepper;
    Trails *trails;
    Pacer pacer;
    Hand hand;

    bool playing, plays_take, recording;
    bool take_is_interrupted;
    double speed, achieved_speed;
    int chosen_agent;

    // What is known of the world, even while it is away.
    Scene *followed;
    gint64 steps;
    bool is_sensed;

    // What waits for it to come back.
    bool has_edit, has_step_asked;
    Grip placing;

    GtkWidget *widget;
    guint tick;
    bool has_moved;
};

/// Asks for a frame, which shows the change and goes on running if there is anything to run.
void player_wake(SlPlayer *self);

/// Has the world follow the document, at once or after the step under way.
void player_follow(SlPlayer *self);

/// Puts what is held in its place with no step, at once or after the step under way.
void player_place(SlPlayer *self, Grip grip);

void player_measure_speed(SlPlayer *self);
