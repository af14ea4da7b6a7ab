// Trials, sweeps and tuning.
#pragma once

#include "workbench/workbench.h"

/// Adds a side page, which is filled when it is first shown, and the action win.find-settings.
void finder_attach(const Workbench *workbench);
