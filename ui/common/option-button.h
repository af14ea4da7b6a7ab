// A menu button that shows one of a list of options. The list is made when the menu opens.
//
// Signals: "list" (GMenu *) asks for the options; "picked" (int) says which one the user took.
#pragma once

#include <adwaita.h>

#define SL_TYPE_OPTION_BUTTON (sl_option_button_get_type())
G_DECLARE_FINAL_TYPE(SlOptionButton, sl_option_button, SL, OPTION_BUTTON, AdwBin)

/// `name` is its accessible name, and `width` the most letters that it shows.
SlOptionButton *sl_option_button_new(const char *name, int width);
void sl_option_button_show(SlOptionButton *self, int option, const char *label);

/// Adds an option, for a handler of "list".
void options_append(GMenu *menu, const char *label, int option);
