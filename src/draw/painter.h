// Paints a frame with its overlays.
#pragma once

#include "draw/frame.h"
#include "draw/glyphs.h"
#include "draw/overlays.h"

/// A frame, and how to show it.
typedef struct {
    const Frame *frame;
    double fraction; ///< How far through the last step, from 0 to 1.
    Overlays overlays;
    const Grip *grip;   ///< An agent in it is shown right under the pointer. NULL for none.
    const Scene *level; ///< Has newer edges, obstacles and paths than the frame. NULL for none.
    bool is_faint;      ///< The agents stand back, for editing what lies under them.
    bool marks_strays;  ///< The edge of the picture points to agents beyond it.
} ShownFrame;

/// The seconds by which the picture trails the frame.
static inline double shown_lag(const ShownFrame *shown)
{
    return (1 - shown->fraction) / shown->frame->scene->rate;
}

/// An agent part of the way through its last step.
static inline Pose shown_pose(const ShownFrame *shown, AgentId id)
{
    const Group *group = &shown->frame->scene->groups[id.group];
    const Agents *agents = &shown->frame->groups[id.group].agents;
    int i = id.agent;
    Point at = point_along((Point){agents->x[i], agents->y[i]},
                           (Point){agents->vx[i], agents->vy[i]}, -shown_lag(shown));
    const Grip *grip = shown->grip;
    if (grip && grip->kind == GRIP_AGENT && grip->group == group->name && grip->agent == i)
        at = grip->position;
    return (Pose){at, frame_facing(&shown->frame->groups[id.group], i), group->preset.body.radius};
}

/// A circle in the picture that shows one of a behavior's settings.
typedef struct {
    int group;
    int behavior;
    const char *key;
    Point center;
    double radius;
} Ring;

/// Keeps what can be used again from one picture to the next.
typedef struct Painter Painter;

Painter *painter_new(void);
void painter_free(Painter *painter);

/// Covers the whole view. `cr` has no transform, but may have a device scale.
void painter_paint(Painter *painter, cairo_t *cr, const View *view, const ShownFrame *shown);

/// The rings of the last picture, the chosen group's first.
const Ring *painter_rings(const Painter *painter, int *count);

/// The boxes of the last picture that a further label must keep off.
GArray *painter_taken(Painter *painter);

/// For when the scene has changed, so that their groups and behaviors may be gone.
void painter_forget_rings(Painter *painter);

/// The seconds of travel that a velocity's arrow spans.
double arrow_seconds(const Scene *scene, const View *view);

/// The pixels to leave round the world, so that the legend does not cover it.
double legend_margin(const View *view);

/// The side of a grid square, in the world.
double grid_spacing(const View *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Painter, painter_free)
