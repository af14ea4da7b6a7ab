// A menu button for a field that holds a choice, a target or a path.
#pragma once

#include "common/option-button.h"
#include "panel/field.h"

/// The field must outlive the button.
SlOptionButton *chooser_new(Field *field);
void chooser_refresh(SlOptionButton *chooser, const Field *field);
