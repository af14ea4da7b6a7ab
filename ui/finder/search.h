// One run of trials, a sweep or the tuner, on a copy of the scene of its own.
#pragma once

#include "search/compare.h"
#include "search/sweep.h"
#include "search/tune.h"

typedef struct Search Search;
typedef bool (*SearchWork)(Search *search, GError **error);

/// While it runs, other threads may touch only the control, the experiment and the sweep, and a
/// sweep's ranges.
struct Search {
    SearchControl control;
    Scene *scene;
    Problem problem; ///< Trials use only its experiment, and a sweep its ranges too.
    SearchWork work;
    int form_version; ///< Of the form that it was read from.
    GError *error;
    Trials *trials;
    int varied_group; ///< Whose variants trials compare; -1 for none.
    Comparison *comparison;
    Sweep *sweep;
    Answer answer;
};

/// Takes the scene.
Search *search_new(Scene *scene, gint64 steps, int count);
Search *search_ref(Search *search);
void search_unref(gpointer search);

/// Does the work of a Search, for a BackgroundTask.
void search_work(gpointer data, GCancellable *cancellable);

/// Whether its results hold for a scene: one that differs at most in the settings that it varied.
bool search_holds_for(const Search *search, const Scene *scene);

/// Gives the settings that it varied these values, in a scene that may have been edited since.
bool search_apply(const Search *search, const double *values, Scene *scene, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_unref)
