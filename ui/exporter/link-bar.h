// Keeps a group exported for as long as it is shown.
//
// Every change rewrites the preset file. The code, whose values a release build uses, follows once
// the changes pause, since an engine stops to compile each time that it changes.
#pragma once

#include "export/export.h"
#include "workbench/workbench.h"

#define SL_TYPE_LINK_BAR (sl_link_bar_get_type())
G_DECLARE_FINAL_TYPE(SlLinkBar, sl_link_bar, SL, LINK_BAR, GtkBox)

/// Shows a bar for a group that has just been exported.
void sl_link_bar_start(const Workbench *workbench, const char *group, ExportOptions options,
                       GFile *folder);

/// The group's bar, or NULL.
SlLinkBar *sl_link_bar_find(const Workbench *workbench, const char *group);
ExportOptions sl_link_bar_get_options(SlLinkBar *self);
GFile *sl_link_bar_get_folder(SlLinkBar *self);

/// Brings the files up to date before it returns.
bool sl_link_bar_flush(SlLinkBar *self, GError **error);

/// Removes the bar, and writes nothing more.
void sl_link_bar_remove(SlLinkBar *self);
