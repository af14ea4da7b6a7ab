// Paints a world with its overlays.
#pragma once

#include "draw/glyphs.h"
#include "draw/overlays.h"
#include "draw/trails.h"

/// One moment of a world, and how to show it.
typedef struct {
    World *world;
    const Trails *trails; ///< NULL for none.
    double fraction;      ///< How far through the last step, from 0 to 1.
    AgentId chosen;       ///< It has every overlay, and its group is stressed.
    const Grip *grip;     ///< An agent in it is shown right under the pointer. NULL for none.
    Overlays overlays;
    bool is_moving;    ///< Legend entries linger, so that the legend does not flicker.
    bool is_faint;     ///< The agents stand back, for editing what lies under them.
    bool marks_strays; ///< The edge of the picture points to agents beyond it.
} Shot;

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
void painter_paint(Painter *painter, cairo_t *cr, const View *view, const Shot *shot);

/// The rings of the last picture, the chosen group's first.
const Ring *painter_rings(const Painter *painter, int *count);

/// The boxes of the last picture that a further label must keep off.
GArray *painter_taken(Painter *painter);

/// For when the scene has changed, so that their groups and behaviors may be gone.
void painter_forget_rings(Painter *painter);

/// An agent as a shot shows it: part of the way through its last step.
Pose shot_pose(const Shot *shot, AgentId id);

/// The seconds of travel that a velocity's arrow spans.
double arrow_seconds(const Scene *scene, const View *view);

/// The side of a grid square, in the world.
double grid_spacing(const View *view);

/// A box around the world's edges, obstacles, paths, target points and agents.
Box world_bounds(const World *world);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Painter, painter_free)
