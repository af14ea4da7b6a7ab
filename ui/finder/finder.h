// Trials, sweeps and tuning.
#pragma once

#include "workbench/workbench.h"

/// Adds the action win.find-settings.
void finder_attach(const Workbench *workbench);
