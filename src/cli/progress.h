// A bar on the terminal while a job runs.
#pragma once

#include "search/experiment.h"

typedef struct ProgressBar ProgressBar;

/// Returns NULL, and does nothing, unless standard error is a terminal.
ProgressBar *progress_start(SearchControl *control, const char *label);

/// Wipes the bar. If Ctrl+C canceled the job, the program then ends as Ctrl+C would have ended it.
void progress_end(ProgressBar *progress);
