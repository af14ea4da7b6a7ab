// The table of faults, and which of them a probe shows.
#pragma once

#include "lab/findings/fault.h"

/// What a remedy must bring about, besides the end of the fault.
typedef enum { MUST_NOTHING, MUST_ARRIVE, MUST_ESCAPE, MUST_STOP, MUST_STEADY } Requirement;

Requirement fault_requirement(FindingKind kind);

/// The track that shows a fault, which is then filled in, or NULL. Clear the fault either way.
const Track *find_fault(const Probe *probe, FindingKind kind, Fault *fault);

bool shows_fault(const Probe *probe, FindingKind kind);
