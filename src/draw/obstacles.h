// How each kind of obstacle is drawn, and where the pointer can take hold of it.
#pragma once

#include "draw/shapes.h"
#include "sim/solids.h"

typedef struct {
    void (*outline)(cairo_t *cr, const View *view, const Obstacle *obstacle, Stroke stroke);
    void (*fill)(cairo_t *cr, const View *view, const Obstacle *obstacle,
                 Color color); ///< Or NULL.
    bool has_rim;              ///< A drag on it sets the radius.
    bool has_corners;          ///< Each of its points can be dragged alone.
    bool is_closed;            ///< Corners can be added and removed.
} ObstacleDrawing;

const ObstacleDrawing *obstacle_drawing(const Obstacle *obstacle);

/// The pixels across a wall.
static const double WALL_WIDTH = 4;

Color wall_color(const Theme *theme);

/// Takes a time in proportion to their number, however large they are on the screen.
void draw_obstacles(cairo_t *cr, const View *view, const Solids *solids);
