// Trials for every combination of some settings' values.
#pragma once

#include "search/range.h"
#include "search/trials.h"

typedef struct Sweep Sweep;

/// Checks the size. The sweep keeps its own copy of the scene.
Sweep *sweep_new(Experiment experiment, const Ranges *ranges, MetricMask wanted, GError **error);
void sweep_free(Sweep *sweep);

/// Fills in the cells, coarse to fine. Other threads may read the sweep meanwhile.
bool sweep_run(Sweep *sweep, SearchControl *control, GError **error);

Experiment sweep_experiment(const Sweep *sweep);
const Ranges *sweep_ranges(const Sweep *sweep);

/// Cells are counted as an odometer counts: the last range changes fastest.
int sweep_cells(const Sweep *sweep);
int sweep_cell_at(const Sweep *sweep, const int *steps);
void sweep_cell_steps(const Sweep *sweep, int cell, int *steps);
void sweep_cell_values(const Sweep *sweep, int cell, double *values);

bool sweep_is_done(const Sweep *sweep, int cell);

/// The cell itself once it is done. Until then, the cell of a coarser grid that stands in for it,
/// or -1.
int sweep_stand_in(const Sweep *sweep, int cell);

/// Whether the trials of any cell so far were more than one run.
bool sweep_trials_differ(const Sweep *sweep);

/// As trials_summary(), for a cell that is done.
double sweep_summary(const Sweep *sweep, int cell, int group, Metric metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)
