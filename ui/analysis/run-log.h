// Keeps the ghosts running and, while it is open, the timelines. It is the simulation's observer,
// so the window touches it only while the player has the simulation at hand.
#pragma once

#include "canvas/simulation.h"
#include "lab/timeline.h"

/// The scene that a ghost runs.
typedef struct {
    const char *name; ///< Interned.
    Scene *scene;
} GhostScene;

/// An array that frees each scene that it loses.
GArray *ghost_scenes_new(void);
void ghost_scenes_set(GArray *ghosts, const GArray *from);

typedef struct {
    // Set before a request.
    bool is_open;
    GArray *ghost_scenes; ///< GhostScene. Removing one frees its scene.
    bool has_new_scenes;  ///< The ghosts are to follow them.
    bool restarts_ghosts; ///< They are to set out afresh from where the live agents are.
    double sought;        ///< A moment to go to, in seconds; NAN for none.

    GPtrArray *timelines; ///< The live run's, then each ghost's. None while it is closed.
} RunLog;

/// Its data is a new RunLog.
SimulationObserver run_log_observer_new(void);
