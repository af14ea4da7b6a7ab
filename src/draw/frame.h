// What the layers of one picture share. Private to the painter.
#pragma once

#include "draw/labels.h"
#include "draw/painter.h"
#include "sim/explain.h"

enum { MAX_ACTORS = 32 };

/// An agent that is shown with its overlays: one of a small group, or one standing for a crowd.
typedef struct {
    AgentId id;
    const Preset *preset;
    Pose pose;
    Point lag; ///< From where it is at the end of the step to where it is shown.
    Point velocity;
    Color color;
    bool is_stressed; ///< Of the chosen group.
    bool is_stand_in; ///< For a crowd that is not chosen: only what all of it shares is shown.
    Decision decision;
    Contribution contributions[MAX_BEHAVIORS];
} Actor;

/// What the legend can name.
typedef enum {
    MARK_VELOCITY,
    MARK_DESIRED,
    MARK_STEERING,
    MARK_TARGET,
    MARK_PREDICTION,
    MARK_SLOWING,
    MARK_STOP,
    MARK_PANIC,
    MARK_SIGHT,
    MARK_NEIGHBORHOOD,
    MARK_WANDER,
    MARK_FEELER,
    MARK_BLOCK,
    MARK_PATH_POINT,
    MARK_CENTER,
    MARK_SLOT,
    MARK_MIDPOINT,
    MARK_HIDING_PLACE,
    N_MARKS,
} Mark;

/// When a mark was last in the picture, and in what color.
typedef struct {
    bool is_current;
    bool was_seen;
    double time;
    Color color;
} Sighting;

typedef struct {
    cairo_t *cr;
    const View *view;
    const Theme *theme;
    const Shot *shot;
    const Scene *scene;
    double arrow_seconds;
    Actor *actors; ///< The chosen group's come first.
    int n_actors;
    GArray *rings;       ///< Ring
    GArray *taken;       ///< Box: the parts of the screen that labels keep off.
    Sighting *sightings; ///< By Mark.
} Frame;

static inline bool frame_shows(const Frame *frame, Overlay overlay)
{
    return frame->shot->overlays & OVERLAY_BIT(overlay);
}

/// The seconds by which the picture trails the world.
static inline double shot_lag(const Shot *shot)
{
    return (1 - shot->fraction) / world_scene(shot->world)->rate;
}

/// Keeps labels off a circle of so many pixels around a place.
void frame_keep_clear(Frame *frame, Point at, double radius);

/// Picks the actors and asks the world to explain them.
void cast_actors(Frame *frame);

/// The ground, the grid, the edges, obstacles and paths, which are kept until they change.
typedef struct Backdrop Backdrop;
Backdrop *backdrop_new(void);
void backdrop_free(Backdrop *backdrop);
void paint_backdrop(Frame *frame, Backdrop *backdrop, double alpha);

/// Every agent, at a level of detail that suits their number and size.
typedef struct Sprites Sprites;
void paint_crowds(Frame *frame, Sprites *sprites);

void paint_trails(Frame *frame);
void paint_guides(Frame *frame);
void paint_target_points(Frame *frame);
void paint_vectors(Frame *frame);
void paint_shares(Frame *frame);

/// `sides` remembers where each group's name was.
void paint_names(Frame *frame, int sides[MAX_GROUPS]);
void paint_path_names(Frame *frame);

/// The legend and the scale.
void paint_legend(Frame *frame);

/// Whether the overlay that a mark belongs to is on.
bool mark_is_on(const Frame *frame, Mark mark);
Stroke mark_stroke(Mark mark, Color color, double alpha);
Pin mark_pin(Mark mark);

/// Puts a mark in the legend, in the first color that it is seen in.
void mark_seen(Frame *frame, Mark mark, Color color);
