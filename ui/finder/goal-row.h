// A goal: a metric, and what it should be.
#pragma once

#include <gtk/gtk.h>

#include "document/document.h"
#include "search/report.h"

#define SL_TYPE_GOAL_ROW (sl_goal_row_get_type())
G_DECLARE_FINAL_TYPE(SlGoalRow, sl_goal_row, SL, GOAL_ROW, GtkBox)

/// Adds a row for a metric or, if that has one, for its group's next likeliest.
void goal_rows_add(GtkBox *rows, SlDocument *document, Subject subject);
bool goal_rows_have(GtkBox *rows, Metric metric);

/// Catches up with the edits since a scene, and drops the rows whose group is gone.
void goal_rows_follow(GtkBox *rows, const Scene *before);

bool goal_rows_read(GtkBox *rows, Problem *problem, GError **error);
