#include "canvas/pointer-speed.h"

#include <string.h>

static const double WINDOW = 0.12;      // The least time that the velocity is averaged over.
static const double LONGEST_GAP = 0.25; // A longer silence is a stop, not a gap between bursts.
static const double LEAST_PATIENCE = 0.08;
static const double FADE = 0.1;

static void drop_oldest(PointerSpeed *speed)
{
    memmove(speed->samples, speed->samples + 1, --speed->count * sizeof(PointerSample));
}

void pointer_speed_add(PointerSpeed *speed, Point position, double stamp, double now)
{
    PointerSample last =
        speed->count > 0 ? speed->samples[speed->count - 1] : (PointerSample){position};
    if (speed->count == 0 || stamp - last.stamp > LONGEST_GAP || stamp < last.stamp) {
        speed->samples[0] = (PointerSample){last.position, stamp - WINDOW};
        speed->count = 1;
    }
    if (speed->count == POINTER_SAMPLES)
        drop_oldest(speed);
    speed->samples[speed->count++] = (PointerSample){position, stamp};
    // The window starts at a report, so that it spans whole bursts.
    while (speed->samples[1].stamp <= stamp - WINDOW)
        drop_oldest(speed);
    speed->heard = now;
}

// How long a silence may last before it means that the pointer has stopped.
static double patience(const PointerSpeed *speed)
{
    double longest = 0;
    for (int i = 1; i < speed->count; i++)
        longest = fmax(longest, speed->samples[i].stamp - speed->samples[i - 1].stamp);
    return fmin(fmax(1.5 * longest, LEAST_PATIENCE), LONGEST_GAP);
}

Point pointer_speed_get(const PointerSpeed *speed, double now)
{
    if (speed->count < 2)
        return (Point){0, 0};
    PointerSample first = speed->samples[0];
    PointerSample last = speed->samples[speed->count - 1];
    double overdue = now - speed->heard - patience(speed);
    double strength = fmin(fmax(1 - overdue / FADE, 0), 1);
    return point_scale(point_sub(last.position, first.position),
                       strength / fmax(last.stamp - first.stamp, WINDOW / 4));
}
