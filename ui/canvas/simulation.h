// The worker that runs the window's world. It takes one request at a time, and answers each with a
// frame. From simulation_send() until the answer, all of a Simulation belongs to the worker.
#pragma once

#include "draw/frame.h"

/// What to do, in this order.
typedef struct {
    int steps;       ///< It takes fewer if they would outlast a frame, and at least one.
    bool plays_take; ///< The scene's take is the input.
    Input input;     ///< Of the last step.
    Point grip_from; ///< The steps before it bring what is held from here.
    Scene *scene;    ///< To follow; NULL for no change. The simulation takes it.
    bool restarts;
    Grip placed; ///< Put in its place with no step.
    AgentId chosen;
} SimulationRequest;

typedef struct {
    Frame *frame;   ///< The receiver takes it.
    GArray *inputs; ///< Input, of each step that was taken.
    bool has_restarted;
    bool is_at_rest; ///< Further steps would change nothing in the picture.
} SimulationAnswer;

/// A world with other settings, which gets the same steps and drags.
typedef struct {
    const char *name; ///< Interned.
    World *world;
} Ghost;

typedef struct Simulation Simulation;

/// Work that goes with the run. Both functions are called on the worker.
typedef struct {
    /// After each step of the world and its ghosts. `input` is NULL when the take played.
    void (*stepped)(void *data, Simulation *simulation, const Input *input);
    /// Before each frame is made. It may change the ghosts, and set the world.
    void (*update)(void *data, Simulation *simulation);
    void *data;
    GDestroyNotify free;
} SimulationObserver;

struct Simulation {
    World *world;   ///< NULL until the first request, which brings a scene and restarts.
    Scene *scene;   ///< The one that the world last followed.
    GArray *ghosts; ///< Ghost. Removing one frees its world.
    SimulationObserver observer;
    SimulationRequest request;
    SimulationAnswer answer;

    Trails *trails;
    CatchCounter counter;
    AgentId chosen;
    gint64 step_times[2]; ///< Microseconds that the last two steps took.
    GThreadPool *worker;
    gint handovers; ///< Atomic. ThreadSanitizer does not see the order that GLib's locks give.
    void (*on_answer)(void *data);
    void *data;
};

/// `on_answer` is called from the main loop.
Simulation *simulation_new(void (*on_answer)(void *data), void *data);

/// Waits for the worker.
void simulation_free(Simulation *simulation);

void simulation_send(Simulation *simulation, SimulationRequest request);

/// For an observer. Takes a world to go on from, such as an earlier moment.
void simulation_set_world(Simulation *simulation, World *world);

/// The live world is 0, and the ghosts follow.
World *simulation_world_at(const Simulation *simulation, guint index);
