// A setting that may change, and from what to what.
#pragma once

#include <gtk/gtk.h>

#include "document/document.h"
#include "search/range.h"

#define SL_TYPE_RANGE_ROW (sl_range_row_get_type())
G_DECLARE_FINAL_TYPE(SlRangeRow, sl_range_row, SL, RANGE_ROW, GtkBox)

/// Adds a row for a group's likeliest setting that has none yet.
void range_rows_add(GtkBox *rows, SlDocument *document, int group);

/// Replaces the rows with ranges that were found in another scene.
void range_rows_set(GtkBox *rows, SlDocument *document, const Ranges *ranges, const Scene *other);

/// Catches up with the edits since a scene, and drops the rows whose setting is gone.
void range_rows_follow(GtkBox *rows, const Scene *before);

/// Reads the ranges for a search's scene, whose player may have a stand-in's behaviors.
bool range_rows_read(GtkBox *rows, const Scene *scene, Ranges *ranges, GError **error);
