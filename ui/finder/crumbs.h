// Two menus side by side: a group, and one of its metrics or settings.
//
// Signal: "picked", once the user has chosen another.
#pragma once

#include <gtk/gtk.h>

#include "document/document.h"
#include "search/report.h"

#define SL_TYPE_CRUMBS (sl_crumbs_get_type())
G_DECLARE_FINAL_TYPE(SlCrumbs, sl_crumbs, SL, CRUMBS, GtkBox)

SlCrumbs *sl_crumbs_new_for_subject(SlDocument *document, Subject subject);
SlCrumbs *sl_crumbs_new_for_address(SlDocument *document, Address address);

Subject sl_crumbs_get_subject(SlCrumbs *self);
Address sl_crumbs_get_address(SlCrumbs *self);

/// Catches up with the edits since a scene. False if what it named is gone.
bool sl_crumbs_follow(SlCrumbs *self, const Scene *before);
