// Trying remedies: one cures a fault only if the group still does all that it did right.
#pragma once

#include "lab/findings.h"
#include "lab/findings/probe.h"

/// Gives the finding the best of the remedies, which are arrays of Change, if any cures it.
void find_cure(Finding *finding, const GPtrArray *remedies, const Probe *before);
