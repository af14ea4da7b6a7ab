// A menu of two columns whose items each have a line of description. It is built as it opens.
#pragma once

#include <gtk/gtk.h>

typedef void (*PickerFill)(GtkBox *picker);

void picker_attach(GtkMenuButton *button, PickerFill fill);
void picker_add_heading(GtkBox *picker, const char *heading);

/// Picking the item activates `action` with `target`.
void picker_add_item(GtkBox *picker, const char *title, const char *description, const char *action,
                     GVariant *target);
