// Save Picture and Save Clip.
#pragma once

#include "workbench/workbench.h"

/// Adds the actions save-picture and save-clip to the window.
void pictures_attach(const Workbench *workbench);
