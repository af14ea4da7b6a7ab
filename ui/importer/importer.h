// Importing a level from Tiled or LDtk, and again when its file changes.
#pragma once

#include "workbench/workbench.h"

/// Adds the bar that offers to import again.
void importer_attach(const Workbench *workbench);

/// Goes by the end of the file's name.
bool importer_accepts(GFile *file);

/// Shows the level, and asks what is solid. No unsaved work is lost by any answer.
void importer_open(const Workbench *workbench, GFile *file);
