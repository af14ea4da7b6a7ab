// The things on the canvas that the pointer can take hold of.
#pragma once

#include "canvas/snap.h"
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
    ITEM_CORNER,   ///< Point `part` of that wall or polygon.
    ITEM_EDGE,     ///< The middle of the edge that starts at that corner.
    ITEM_BOX,      ///< The corner of a new box that is opposite its `center`.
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

static inline bool item_has_obstacle(Item item)
{
    return item.kind >= ITEM_OBSTACLE && item.kind <= ITEM_BOX;
}

static inline bool item_has_path(Item item)
{
    return item.kind >= ITEM_PATH;
}

/// Whether a drag moves all of its points alike.
static inline bool item_is_whole(Item item)
{
    return item.kind == ITEM_START || item.kind == ITEM_OBSTACLE || item.kind == ITEM_PATH;
}

/// Whether a drag adds a point there.
static inline bool item_is_middle(Item item)
{
    return item.kind == ITEM_EDGE || item.kind == ITEM_LEG;
}

/// A copy of the points of an item's obstacle or path, or of its group's starts.
GArray *item_points(const Scene *scene, Item item);
bool item_set_points(Scene *scene, Item item, GArray *points, GError **error);

/// Whether it is a wall of no length, or a new box of no area.
bool item_is_flat(const Scene *scene, Item item);

/// The setting of a target or a ring.
const Setting *item_setting(const Scene *scene, Item item);

/// Where the knob of a group's start velocity is, for one of its starts.
Point velocity_knob(const Scene *scene, const View *view, int group, int start);

/// The item where the scene now has it; none for what moves with the agents.
Item item_found(const Scene *scene, const View *view, Item item);

typedef struct {
    const View *view;
    Point to; ///< Where the item's `at` goes.
    bool snaps;
    bool alone; ///< A target point or a corner leaves behind the others that lie on it.
} ItemMove;

/// How far a whole thing goes, so that its point nearest to the item's `at` lands on a tidy place.
Point item_shift(const Scene *scene, Item item, ItemMove move);

/// For an item that is not whole, or a start.
bool item_move(Scene *scene, Item item, ItemMove move, GError **error);

/// Whether there is anything for item_delete() to do.
bool item_can_delete(Item item);

/// A group goes with its last start, and a path or an obstacle when too few points would be left.
bool item_delete(Scene *scene, Item item, GError **error);

/// Each adds something at a place, and returns the item that a drag then moves, or none on error.
Item add_group(Scene *scene, Point at, GError **error);
Item add_start(Scene *scene, int group, Point at, GError **error);
Item add_circle(Scene *scene, Point at, double radius, GError **error);
Item add_wall(Scene *scene, Point at, GError **error);
Item add_box(Scene *scene, Point at, GError **error);
Item add_polygon(Scene *scene, const Point *corners, int count, GError **error);
Item add_between(Scene *scene, Item middle, GError **error);
