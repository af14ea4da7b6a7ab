// The card of one of the chosen group's behaviors, which can also switch it off or remove it.
#pragma once

#include "panel/card.h"

#define SL_TYPE_BEHAVIOR_CARD (sl_behavior_card_get_type())
G_DECLARE_FINAL_TYPE(SlBehaviorCard, sl_behavior_card, SL, BEHAVIOR_CARD, SlCard)

GtkWidget *sl_behavior_card_new(SlDocument *document, int index, BehaviorType type);

/// Marks it if it acts in the state that the chosen agent is in, which is -1 for none.
void sl_behavior_card_mark(SlBehaviorCard *self, int state);

/// The card can stand for any behavior of its type at its index. It shows only in its states.
void sl_behavior_card_refresh(SlBehaviorCard *self);
