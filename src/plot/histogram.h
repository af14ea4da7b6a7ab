// One metric over many trials, as bars in which every trial has its own place.
#pragma once

#include "plot/chart.h"
#include "search/report.h"

enum { MAX_BINS = 32 };

/// Trials are ranked by value, with null last. A bar holds a run of ranks, from its foot up.
typedef struct {
    Subject subject;
    int count;
    int *trials; ///< By rank.
    double median;
    double low, bin_width;
    int n_bins;               ///< Of numbers. Trials with null are in one more.
    int starts[MAX_BINS + 2]; ///< The first rank of each bin, then `count`.
} Histogram;

Histogram *histogram_new(const Trials *trials, Subject subject);
void histogram_free(Histogram *histogram);

int histogram_bin_of(const Histogram *histogram, int rank);

/// Marks the trials of two ranks, unless they are -1: one at hand, and one that is playing.
Chart histogram_paint(const Histogram *histogram, Experiment experiment, int cursor, int playing,
                      cairo_t *cr, Box bounds, bool dark);

/// The rank of the trial that is nearest to a pixel.
int histogram_rank_at(const Histogram *histogram, const Chart *chart, Point pixel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Histogram, histogram_free)
