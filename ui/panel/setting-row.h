// One setting: its label, the controls that its kind needs, a reset and a line of help.
#pragma once

#include <gtk/gtk.h>

#include "panel/field.h"

#define SL_TYPE_SETTING_ROW (sl_setting_row_get_type())
G_DECLARE_FINAL_TYPE(SlSettingRow, sl_setting_row, SL, SETTING_ROW, GtkBox)

GtkWidget *sl_setting_row_new(Field field);

/// A number on one line, as part of a sentence: "within", a slider, and "8 m".
GtkWidget *sl_setting_row_new_phrase(Field field, const char *word);

/// Shows the document's value, in place.
void sl_setting_row_refresh(SlSettingRow *self);
