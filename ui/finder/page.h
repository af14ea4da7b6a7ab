// The side page with the Trials, Sweep and Tune views. It runs one search at a time.
#pragma once

#include "workbench/workbench.h"

#define SL_TYPE_FINDER_PAGE (sl_finder_page_get_type())
G_DECLARE_FINAL_TYPE(SlFinderPage, sl_finder_page, SL, FINDER_PAGE, AdwBin)

GtkWidget *sl_finder_page_new(const Workbench *workbench);
