// Turns real time into whole steps, whatever the display's rate.
#pragma once

typedef struct {
    double owed;    ///< Steps; once the due ones are taken, how far the picture is through one.
    double seconds; ///< Real time since the pace was last measured.
    int asked;      ///< The steps of that time.
    int taken;      ///< Those of them that there was time for.
    double pace;    ///< The part of the due steps that were lately taken, from 0 to 1.
} Clock;

/// Shows the end of the last step, and owes nothing.
Clock clock_new(void);

/// Lets real time pass. `steps_per_second` is the scene's rate times the speed of play.
void clock_advance(Clock *clock, double seconds, double steps_per_second);

int clock_steps_due(const Clock *clock);

/// Those that were not taken are dropped, so that a slow frame does not make the next one slower.
void clock_count_steps(Clock *clock, int asked, int taken);

/// Real time, from an arbitrary start.
double seconds_now(void);
