// A bar that offers to import the scene's level again, once its files would give another result.
#pragma once

#include "workbench/workbench.h"

#define SL_TYPE_LEVEL_WATCH (sl_level_watch_get_type())
G_DECLARE_FINAL_TYPE(SlLevelWatch, sl_level_watch, SL, LEVEL_WATCH, GtkBox)

GtkWidget *sl_level_watch_new(const Workbench *workbench);
