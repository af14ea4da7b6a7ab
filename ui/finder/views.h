// The three kinds of SlFinderView.
#pragma once

#include "finder/view.h"

#define SL_TYPE_TRIALS_VIEW (sl_trials_view_get_type())
G_DECLARE_FINAL_TYPE(SlTrialsView, sl_trials_view, SL, TRIALS_VIEW, SlFinderView)

#define SL_TYPE_SWEEP_VIEW (sl_sweep_view_get_type())
G_DECLARE_FINAL_TYPE(SlSweepView, sl_sweep_view, SL, SWEEP_VIEW, SlFinderView)

#define SL_TYPE_TUNE_VIEW (sl_tune_view_get_type())
G_DECLARE_FINAL_TYPE(SlTuneView, sl_tune_view, SL, TUNE_VIEW, SlFinderView)
