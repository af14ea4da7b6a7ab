// The things on the canvas that the pointer can take hold of.
#pragma once

#include "draw/painter.h"
#include "scene/settings.h"

typedef enum {
    ITEM_NONE,
    ITEM_AGENT,    ///< Agent `part` of group `index`, in the running world.
    ITEM_TARGET,   ///< The point that behavior `part` of group `index` has under `key`.
    ITEM_RING,     ///< The radius that behavior `part` of group `index` has under `key`.
    ITEM_START,    ///< Start `part` of group `index`.
    ITEM_VELOCITY, ///< The group's start velocity, at that start.
    ITEM_OBSTACLE, ///< Obstacle `index`.
    ITEM_RIM,      ///< The radius of that circle.
    ITEM_WALL_END, ///< End `part` of that wall, 0 or 1.
    ITEM_PATH,     ///< Path `index`.
    ITEM_WAYPOINT, ///< Its point `part`.
    ITEM_LEG,      ///< The middle of the leg that starts at that point.
} ItemKind;

typedef struct {
    ItemKind kind;
    int index;
    int part;
    const char *key;
    Point at;     ///< The place that a drag moves.
    Point center; ///< Of a ring or a rim.
} Item;

static inline bool same_item(Item a, Item b)
{
    return a.kind == b.kind && a.index == b.index && a.part == b.part && a.key == b.key;
}

/// Whether an item's `index` is a group's.
static inline bool item_has_group(Item item)
{
    return item.kind >= ITEM_AGENT && item.kind <= ITEM_VELOCITY;
}

/// The setting of a target or a ring.
const Setting *item_setting(const Scene *scene, Item item);

/// Where the knob of a group's start velocity is, for one of its starts.
Point velocity_knob(const Scene *scene, const View *view, int group, int start);

/// The item where the scene now has it; none for what moves with the agents.
Item item_found(const Scene *scene, const View *view, Item item);

/// Rounds a number to as few digits as a pixel can tell apart, or else to the grid.
double tidy_number(const View *view, double number, bool to_grid);
Point tidy_point(const View *view, Point point, bool to_grid);

typedef struct {
    const View *view;
    Point to; ///< Where the item's `at` goes.
    bool to_grid;
    bool alone; ///< A target point leaves behind the others that lie on it.
} Move;

bool item_move(Scene *scene, Item item, Move move, GError **error);

/// Whether there is anything for item_delete() to do.
bool item_can_delete(Item item);

/// A group goes with its last start, and a path when one point would be left.
bool item_delete(Scene *scene, Item item, GError **error);

/// Each adds something at a place, and returns the item that a drag then moves, or none on error.
Item add_group(Scene *scene, Point at, GError **error);
Item add_start(Scene *scene, int group, Point at, GError **error);
Item add_circle(Scene *scene, Point at, double radius, GError **error);
Item add_wall(Scene *scene, Point at, GError **error);
Item add_waypoint(Scene *scene, Item leg, GError **error);
