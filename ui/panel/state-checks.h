// A menu button that says, and sets, in which states one of the chosen group's behaviors acts.
#pragma once

#include <adwaita.h>

#include "document/document.h"

#define SL_TYPE_STATE_CHECKS (sl_state_checks_get_type())
G_DECLARE_FINAL_TYPE(SlStateChecks, sl_state_checks, SL, STATE_CHECKS, AdwBin)

SlStateChecks *sl_state_checks_new(SlDocument *document, int behavior);
void sl_state_checks_refresh(SlStateChecks *self);
