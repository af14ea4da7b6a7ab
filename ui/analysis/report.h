// The metrics and the findings of a whole run from the start, worked out in the background.
//
// Signals: "measured" and "diagnosed", when those have changed.
#pragma once

#include "analysis/session.h"
#include "lab/figure.h"
#include "lab/findings.h"

#define SL_TYPE_REPORT (sl_report_get_type())
G_DECLARE_FINAL_TYPE(SlReport, sl_report, SL, REPORT, GObject)

SlReport *sl_report_new(SlSession *session);

/// The length of the run: that of the take, or else ten seconds.
double sl_report_get_seconds(SlReport *self);

/// False for a scene whose whole run would take too long.
bool sl_report_can_measure(SlReport *self);

/// A group's metric as text; an ellipsis until it is known. Run 0 is the present scene's, and the
/// session's ghosts follow.
Figure sl_report_get_figure(SlReport *self, int group, Metric metric, int run);

/// NULL until there are any. They may be those of an earlier scene.
const Findings *sl_report_get_findings(SlReport *self);
bool sl_report_is_diagnosing(SlReport *self);
