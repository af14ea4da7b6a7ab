// Finding what is under the pointer.
#pragma once

#include "canvas/item.h"

/// Whether a leg is long enough for a knob in its middle.
static inline bool leg_has_knob(const View *view, Segment leg)
{
    return point_distance(leg.from, leg.to) * view->zoom >= 48;
}

/// A small obstacle is moved rather than reshaped.
static inline bool obstacle_has_knobs(const View *view, const Obstacle *obstacle)
{
    return point_length(box_size(obstacle_box(obstacle, 0))) * view->zoom > 28;
}

typedef enum {
    PICK_AGENTS = 1 << 0,
    PICK_DOTS = 1 << 1, ///< Also the agents of a crowd that is too dense to leave empty space.
    PICK_TARGETS = 1 << 2,
    PICK_RINGS = 1 << 3,
    PICK_STARTS = 1 << 4,
    PICK_LEVEL = 1 << 5, ///< Obstacles and paths.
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
