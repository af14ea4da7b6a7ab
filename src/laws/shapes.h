// Places in the world. They are doubles, so that motion is as exact far from the origin as near it.
#pragma once

typedef struct {
    double x;
    double y;
} Point;

// Every place within a radius of a segment. A circle has both ends at its center; a wall, or an
// edge of a polygon, has no radius.
typedef struct {
    Point from;
    Point to;
    double radius;
    int side; // 1 where a polygon lies a quarter turn (from +x to +y) from the edge; otherwise 0.
} Capsule;
