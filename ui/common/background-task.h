// Work that is done off the main thread, one run at a time, and can be canceled.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/// All but `work` are called on the main thread.
typedef struct {
    /// Copies what the work needs into the data of one run. NULL means that there is nothing to do.
    gpointer (*prepare)(gpointer owner);
    void (*work)(gpointer data, GCancellable *cancellable);
    void (*finish)(gpointer owner, gpointer data); ///< Takes the data.
    GDestroyNotify free;                           ///< For the data of a canceled run.
    /// Optional. Called 20 times a second during `work`, so it may read only what is atomic.
    void (*show_progress)(gpointer owner, gpointer data);
} BackgroundTaskType;

/// Lives in its owner, which sets the first two members and cancels it before going away.
typedef struct {
    const BackgroundTaskType *type;
    gpointer owner;
    GTask *running; ///< NULL between runs.
    guint progress_timer;
    bool is_requested_again;
} BackgroundTask;

/// Starts a run, or another after the present one.
void background_task_request(BackgroundTask *task);

/// Returns at once. The run touches neither the task nor its owner afterward.
void background_task_cancel(BackgroundTask *task);

/// Blocks until every run that was requested has finished.
void background_task_wait(BackgroundTask *task);
