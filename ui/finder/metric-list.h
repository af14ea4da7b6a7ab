// A group's metrics over trials, as a table in which one is selected.
//
// Signal: "picked", once the user has selected another.
#pragma once

#include <gtk/gtk.h>

#include "search/report.h"

#define SL_TYPE_METRIC_LIST (sl_metric_list_get_type())
G_DECLARE_FINAL_TYPE(SlMetricList, sl_metric_list, SL, METRIC_LIST, GtkBox)

/// Selects the subject's metric or, where that does not apply, the first that does.
void sl_metric_list_show(SlMetricList *self, Experiment experiment, const Trials *trials,
                         Subject subject);
Metric sl_metric_list_get_selected(SlMetricList *self);
