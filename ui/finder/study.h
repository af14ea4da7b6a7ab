// One run of trials, a sweep or the tuner, on a thread and a copy of the scene of its own.
#pragma once

#include "search/sweep.h"
#include "search/tune.h"

typedef struct Study Study;
typedef bool (*StudyWork)(Study *study, GError **error);

/// Until `is_finished`, other threads may touch only the job, the wish and the sweep.
struct Study {
    Job job;
    Scene *scene;
    Wish wish; ///< Trials use only its experiment, and a sweep its ranges too.
    StudyWork work;
    int form_version; ///< Of the form that it was read from.
    atomic_bool is_finished;
    GError *error;
    Trials *trials;
    Sweep *sweep;
    Answer answer;
};

/// Takes the scene.
Study *study_new(Scene *scene, gint64 steps, int count);
Study *study_ref(Study *study);
void study_unref(Study *study);

/// The thread holds a reference until it ends, so nobody need wait for it.
void study_start(Study *study);

/// Whether its results hold for a scene: one that differs at most in the settings that it varied.
bool study_holds_for(const Study *study, const Scene *scene);

/// Gives the settings that it varied these values, in a scene that may have been edited since.
bool study_apply(const Study *study, const double *values, Scene *scene, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_unref)
