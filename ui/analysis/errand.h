// Work that is done off the main thread, again and again, where only the latest result matters.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

typedef struct {
    /// Copies what the work needs into a job. NULL means that there is nothing to do.
    gpointer (*prepare)(gpointer owner);
    void (*work)(gpointer job, GCancellable *cancellable); ///< On another thread.
    void (*deliver)(gpointer owner, gpointer job);         ///< Takes the job.
    GDestroyNotify free;                                   ///< For a job that was canceled.
} ErrandType;

typedef struct {
    const ErrandType *type;
    gpointer owner;
    GCancellable *running;
    bool is_wanted_again;
} Errand;

/// Starts a job, or another after the one that is running.
void errand_request(Errand *errand);

/// Cancels the job. Nothing touches the errand or its owner afterward.
void errand_stop(Errand *errand);
