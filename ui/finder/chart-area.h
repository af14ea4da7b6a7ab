// A chart with a cursor, which the pointer or the arrow keys move.
//
// Signals: "paint" (cairo_t *, const Box *); "pointed" (const Point *, NULL once the pointer has
// left); "stepped" (int across, int up); "chosen" on a click or Enter.
#pragma once

#include <gtk/gtk.h>

#define SL_TYPE_CHART_AREA (sl_chart_area_get_type())
G_DECLARE_FINAL_TYPE(SlChartArea, sl_chart_area, SL, CHART_AREA, GtkDrawingArea)

/// Redraws, and puts what is under the cursor in a label, and where a screen reader finds it.
void sl_chart_area_update(SlChartArea *self, GtkLabel *readout, const char *text);
