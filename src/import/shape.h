// The shape of a Tiled object, and what it becomes once it is put in its place.
#pragma once

#include "import/reader.h"

/// Takes (x, y) to origin + x·across + y·down.
typedef struct {
    Point across, down, origin;
} Transform;

Transform transform_shift(Point by);
Transform transform_scale(double x, double y);

/// Does `first`, then `second`.
Transform transform_then(Transform first, Transform second);
Point transform_point(Transform transform, Point point);

/// From an object's own coordinates to those of its layer or tile.
Transform object_transform(LevelReader *reader, const json_t *object);

typedef struct {
    PointList *points; ///< NULL for what has no extent: a point or a text.
    bool is_open;
    bool is_ellipse; ///< Its points are evenly spaced, and a multiple of four.
} Shape;

/// In the coordinates of the object's layer or tile.
Shape shape_read(LevelReader *reader, const json_t *object);
Shape shape_rectangle(Point size);
void shape_clear(Shape *shape);

/// Adds a shape as a box, a circle, a polygon or walls, whichever it turns out to be.
void shape_add(LevelReader *reader, LevelPart *part, const Shape *shape, Transform transform);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shape, shape_clear)
