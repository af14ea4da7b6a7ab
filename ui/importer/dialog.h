// A picture of a level, beside a check box for each part of it that can be solid.
#pragma once

#include "workbench/workbench.h"

#define SL_TYPE_IMPORT_DIALOG (sl_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(SlImportDialog, sl_import_dialog, SL, IMPORT_DIALOG, AdwWindow)

/// For the file that the scene's level came from, it starts with the choices made then.
GtkWindow *sl_import_dialog_new(const Workbench *workbench, GFile *file);
