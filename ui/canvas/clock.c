#include "canvas/clock.h"

#include <glib.h>
#include <math.h>

static const double MEASURING_SECONDS = 0.75;

Clock clock_new(void)
{
    return (Clock){.owed = 1, .pace = 1};
}

void clock_advance(Clock *clock, double seconds, double steps_per_second)
{
    clock->owed += seconds * steps_per_second;
    clock->seconds += seconds;
}

int clock_steps_due(const Clock *clock)
{
    return (int)fmax(ceil(clock->owed) - 1, 0);
}

void clock_count_steps(Clock *clock, int asked, int taken)
{
    clock->owed -= asked;
    clock->asked += asked;
    clock->taken += taken;
    if (clock->seconds >= MEASURING_SECONDS && clock->asked > 0)
        *clock = (Clock){.owed = clock->owed, .pace = (double)clock->taken / clock->asked};
}

double seconds_now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}
