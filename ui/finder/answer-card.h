// What the tuner found, with buttons that activate "tune.apply" and "tune.keep-as-variant".
#pragma once

#include <gtk/gtk.h>

#include "search/report.h"

#define SL_TYPE_ANSWER_CARD (sl_answer_card_get_type())
G_DECLARE_FINAL_TYPE(SlAnswerCard, sl_answer_card, SL, ANSWER_CARD, GtkBox)

void sl_answer_card_show(SlAnswerCard *self, const Problem *problem, const Answer *answer);

/// `variant` is the one that Apply would fill; NULL for none.
void sl_answer_card_set_applied(SlAnswerCard *self, bool is_applied, const char *variant);
