// Arithmetic on places and vectors in double precision.
#pragma once

#include "laws/law.h"
#include "laws/shapes.h"

LAW bool point_equal(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

LAW Point point_add(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

LAW Point point_sub(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y};
}

// Goes from a point by `amount` times a vector.
LAW Point point_along(Point from, Point vector, double amount)
{
    return (Point){from.x + vector.x * amount, from.y + vector.y * amount};
}

LAW Point point_scale(Point a, double factor)
{
    return (Point){a.x * factor, a.y * factor};
}

LAW double point_dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y;
}

LAW double point_cross(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

LAW double point_length(Point a)
{
    return sqrt(point_dot(a, a));
}

LAW double point_distance(Point a, Point b)
{
    return point_length(point_sub(a, b));
}

// Zero stays zero.
LAW Point point_unit(Point a)
{
    double size = point_length(a);
    return size > 0 ? point_scale(a, 1 / size) : a;
}

// Goes `ahead` along a unit direction, and `aside` a quarter turn from it.
LAW Point point_in_frame(Point from, Point direction, double ahead, double aside)
{
    return (Point){from.x + direction.x * ahead - direction.y * aside,
                   from.y + direction.y * ahead + direction.x * aside};
}

// The point of a segment that is nearest to `p`.
LAW Point segment_nearest(Point from, Point to, Point p)
{
    Point along = point_sub(to, from);
    double length_squared = point_dot(along, along);
    if (length_squared == 0)
        return from;
    double part = point_dot(point_sub(p, from), along) / length_squared;
    return part < 0 ? from : point_along(from, along, part > 1 ? 1 : part);
}
