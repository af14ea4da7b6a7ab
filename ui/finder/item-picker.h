// Two drop-downs side by side: a group, and one of its metrics or settings.
//
// Signal: "picked", once the user has chosen another.
#pragma once

#include <gtk/gtk.h>

#include "document/document.h"
#include "search/report.h"

#define SL_TYPE_ITEM_PICKER (sl_item_picker_get_type())
G_DECLARE_FINAL_TYPE(SlItemPicker, sl_item_picker, SL, ITEM_PICKER, GtkBox)

/// For a drop-down. Free the array alone.
const char **group_names(const Scene *scene);

SlItemPicker *sl_item_picker_new_for_subject(SlDocument *document, Subject subject);
SlItemPicker *sl_item_picker_new_for_address(SlDocument *document, Address address);

Subject sl_item_picker_get_subject(SlItemPicker *self);
Address sl_item_picker_get_address(SlItemPicker *self);

/// Catches up with the edits since a scene. False if what it named is gone.
bool sl_item_picker_follow(SlItemPicker *self, const Scene *before);
