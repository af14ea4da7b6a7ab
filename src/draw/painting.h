// What the layers of one picture share. Private to the painter.
#pragma once

#include "draw/labels.h"
#include "draw/marks.h"
#include "draw/painter.h"
#include "draw/sprites.h"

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

/// The strength of the overlays of a group that is not chosen.
static const double QUIET_ALPHA = 0.3;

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
    GArray *rings; ///< Ring
    GArray *taken; ///< Box: the parts of the screen that labels keep off.
} Painting;

static inline bool overlay_is_on(const Painting *painting, Overlay overlay)
{
    return painting->shown->overlays & OVERLAY_BIT(overlay);
}

static inline bool mark_is_on(const Painting *painting, Mark mark)
{
    return overlay_is_on(painting, mark_info(mark)->overlay);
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
void paint_crowds(Painting *painting, Sprites *sprites);

void paint_ghosts(Painting *painting);
void paint_trails(Painting *painting);
void paint_sights(Painting *painting);
void paint_guides(Painting *painting);
void paint_target_points(Painting *painting);
void paint_vectors(Painting *painting);
void paint_shares(Painting *painting);

/// `sides` remembers where each group's name was.
void paint_names(Painting *painting, int sides[MAX_GROUPS]);
void paint_states(Painting *painting);
void paint_path_names(Painting *painting);

/// The legend and the scale.
void paint_legend(Painting *painting);

/// What paint_guides() and paint_target_points() may draw of a behavior.
Marks behavior_marks(const Painting *painting, const Behavior *behavior, bool is_of_chosen_group);
