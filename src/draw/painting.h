// What the layers of one picture share. Private to the painter.
#pragma once

#include "draw/labels.h"
#include "draw/painter.h"

/// An agent with overlays, as the picture shows it.
typedef struct {
    const AgentDetail *detail;
    AgentId id;
    const Preset *preset;
    Pose pose;
    Point lag; ///< From where it is at the end of the step to where it is shown.
    Point velocity;
    Color color;
    bool is_of_chosen_group;
} ShownAgent;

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
    const ShownFrame *shown;
    const Frame *frame;
    const Scene *scene;
    const Scene *level;
    double arrow_seconds;
    ShownAgent *agents; ///< The chosen group's come first.
    int n_agents;
    GArray *rings;       ///< Ring
    GArray *taken;       ///< Box: the parts of the screen that labels keep off.
    Sighting *sightings; ///< By Mark.
} Painting;

static inline bool overlay_is_on(const Painting *painting, Overlay overlay)
{
    return painting->shown->overlays & OVERLAY_BIT(overlay);
}

/// Keeps labels off a circle of so many pixels around a place.
static inline void keep_labels_off(Painting *painting, Point at, double radius)
{
    Box box = box_around(view_to_screen(painting->view, at), (Point){2 * radius, 2 * radius});
    g_array_append_val(painting->taken, box);
}

/// The ground, the grid, the edges, obstacles and paths, which are kept until they change.
typedef struct Backdrop Backdrop;
Backdrop *backdrop_new(void);
void backdrop_free(Backdrop *backdrop);
void paint_backdrop(Painting *painting, Backdrop *backdrop, double alpha);

/// Every agent, at a level of detail that suits their number and size.
typedef struct Sprites Sprites;
void paint_crowds(Painting *painting, Sprites *sprites);

void paint_ghosts(Painting *painting);
void paint_trails(Painting *painting);
void paint_guides(Painting *painting);
void paint_target_points(Painting *painting);
void paint_vectors(Painting *painting);
void paint_shares(Painting *painting);

/// `sides` remembers where each group's name was.
void paint_names(Painting *painting, int sides[MAX_GROUPS]);
void paint_path_names(Painting *painting);

/// The legend and the scale.
void paint_legend(Painting *painting);

/// Whether the overlay that a mark belongs to is on.
bool mark_is_on(const Painting *painting, Mark mark);
Stroke mark_stroke(Mark mark, Color color, double alpha);
Pin mark_pin(Mark mark);

/// Puts a mark in the legend, in the first color that it is seen in.
void mark_seen(Painting *painting, Mark mark, Color color);
