// The chosen group's states: a chip for each, a button for each signal, and the chosen one's exits.
#pragma once

#include "canvas/player.h"

#define SL_TYPE_STATE_EDITOR (sl_state_editor_get_type())
G_DECLARE_FINAL_TYPE(SlStateEditor, sl_state_editor, SL, STATE_EDITOR, GtkBox)

SlStateEditor *sl_state_editor_new(SlPlayer *player);

/// It is hidden for a preset without states.
void sl_state_editor_refresh(SlStateEditor *self, const Preset *preset);

/// Marks the state that the chosen agent is in; -1 for none.
void sl_state_editor_mark(SlStateEditor *self, int state);
