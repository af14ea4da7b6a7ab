// Finding what is under the pointer.
#pragma once

#include "canvas/item.h"

/// Whether a leg is long enough for a knob in its middle.
static inline bool leg_has_knob(const View *view, Segment leg)
{
    return point_distance(leg.from, leg.to) * view->zoom >= 48;
}

/// A small circle is moved rather than resized.
static inline bool circle_has_knob(const View *view, const Obstacle *circle)
{
    return circle->radius * view->zoom > 10;
}

typedef enum {
    PICK_AGENTS = 1 << 0,
    PICK_DOTS = 1 << 1, ///< Also the agents of a crowd that is too dense to leave empty space.
    PICK_TARGETS = 1 << 2,
    PICK_RINGS = 1 << 3,
    PICK_LAYOUT = 1 << 4, ///< Starts, obstacles and paths.
} PickFlags;

/// What there is to pick from.
typedef struct {
    const Scene *scene; ///< The document's.
    const View *view;
    const Painter *painter;
    ShownFrame shown; ///< Its agents are on offer only if it matches the scene.
} PickContext;

/// What is at a screen point of the painter's last picture. Where things overlap, the one that is
/// being targeted wins, and a small thing wins over a large one.
Item pick(const PickContext *context, int chosen_group, Point pixel, PickFlags flags);

/// The first target of the chosen agent, or else that agent.
Item pick_target_of_chosen(const ShownFrame *shown);

/// None when the chosen group is scattered.
Item pick_start_of_chosen(const ShownFrame *shown);
