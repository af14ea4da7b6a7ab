#include "importer/importer.h"

#include "import/load.h"
#include "importer/dialog.h"
#include "importer/level-watch.h"

void importer_attach(const Workbench *workbench)
{
    gtk_box_append(workbench->notices, sl_level_watch_new(workbench));
}

bool importer_accepts(GFile *file)
{
    return file_is_level(file);
}

void importer_open(const Workbench *workbench, GFile *file)
{
    gtk_window_present(sl_import_dialog_new(workbench, file));
}
