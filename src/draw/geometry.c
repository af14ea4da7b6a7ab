#include "draw/geometry.h"

// Narrows the range of t for which start + t·change lies between low and high.
static bool narrow(double start, double change, double low, double high, double *enter,
                   double *leave)
{
    if (change == 0)
        return start >= low && start <= high;
    double at_low = (low - start) / change;
    double at_high = (high - start) / change;
    *enter = MAX(*enter, MIN(at_low, at_high));
    *leave = MIN(*leave, MAX(at_low, at_high));
    return *enter <= *leave;
}

bool box_clip(Box box, Point *from, Point *to)
{
    if (box_contains(box, *from) && box_contains(box, *to))
        return true;
    Point start = *from;
    Point change = point_sub(*to, start);
    double enter = 0;
    double leave = 1;
    if (!isfinite(change.x + change.y) ||
        !narrow(start.x, change.x, box.min.x, box.max.x, &enter, &leave) ||
        !narrow(start.y, change.y, box.min.y, box.max.y, &enter, &leave))
        return false;
    // Rounding on a very long segment may leave an end just outside.
    *from = box_clamp(box, point_along(start, change, enter));
    if (leave < 1)
        *to = point_along(start, change, leave);
    *to = box_clamp(box, *to);
    return true;
}

double round_size_above(double size)
{
    double decade = pow(10, floor(log10(size)));
    double digit = size / decade;
    if (digit <= 2)
        return decade * (digit <= 1 ? 1 : 2);
    return decade * (digit <= 5 ? 5 : 10);
}
