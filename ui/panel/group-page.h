// The side panel's first page: the groups, and everything about the chosen one.
#pragma once

#include <adwaita.h>

#include "canvas/player.h"

#define SL_TYPE_GROUP_PAGE (sl_group_page_get_type())
G_DECLARE_FINAL_TYPE(SlGroupPage, sl_group_page, SL, GROUP_PAGE, AdwBin)

GtkWidget *sl_group_page_new(SlPlayer *player);
