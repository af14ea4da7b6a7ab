// The sums over neighbors, as arrays.
#pragma once

#include "laws/flocking.h"
#include "laws/traffic.h"
#include "sim/wide.h"

DEFINE_COLUMNS(Tally, tally)
DEFINE_COLUMNS(Traffic, traffic)
