// A drop-down for a field that holds a choice, a target or a path.
#pragma once

#include <gtk/gtk.h>

#include "panel/field.h"

/// The field must outlive the drop-down.
GtkDropDown *chooser_new(Field *field);
void chooser_refresh(GtkDropDown *chooser, const Field *field);
