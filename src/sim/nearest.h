// Finding each agent's nearest target.
#pragma once

#include "sim/world.h"

/// The answers for one group looking at another. What it keeps between steps only saves time.
typedef struct Finder Finder;

Finder *finder_new(void);
void finder_free(Finder *finder);

/// For each seeker, the index of the nearest target in its own trial; the first on a tie. With
/// `same_group`, a seeker passes over its own index. Each must have someone to find. The period is
/// the size of a world whose edges wrap, or else zeros.
const int *finder_run(Finder *finder, const Agents *seekers, const Agents *targets, bool same_group,
                      Point period, int threads);
