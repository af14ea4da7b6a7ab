#include "common/background-task.h"

#include <stdatomic.h>

enum { PROGRESS_INTERVAL_MS = 50 };

typedef struct {
    const BackgroundTaskType *type;
    gpointer data;
    atomic_bool is_done;
} Run;

static GMutex done_lock;
static GCond done_signal;

static void work(GTask *running, gpointer source, gpointer data, GCancellable *cancellable)
{
    Run *run = data;
    run->type->work(run->data, cancellable);
    g_mutex_lock(&done_lock);
    run->is_done = true;
    g_cond_broadcast(&done_signal);
    g_mutex_unlock(&done_lock);
    g_task_return_boolean(running, true);
}

static void wait_for(const Run *run)
{
    g_mutex_lock(&done_lock);
    while (!run->is_done)
        g_cond_wait(&done_signal, &done_lock);
    g_mutex_unlock(&done_lock);
}

static void finish(BackgroundTask *task)
{
    Run *run = g_task_get_task_data(task->running);
    wait_for(run);
    gpointer data = g_steal_pointer(&run->data);
    g_clear_object(&task->running);
    g_clear_handle_id(&task->progress_timer, g_source_remove);
    task->type->finish(task->owner, data);
    if (task->is_requested_again)
        background_task_request(task);
}

static void on_returned(GObject *source, GAsyncResult *result, gpointer task)
{
    Run *run = g_task_get_task_data(G_TASK(result));
    wait_for(run);
    if (!run->data) // It was waited for, and has been finished.
        return;
    if (g_task_propagate_boolean(G_TASK(result), NULL))
        finish(task);
    else
        run->type->free(run->data);
}

static gboolean show_progress(gpointer data)
{
    BackgroundTask *task = data;
    const Run *run = g_task_get_task_data(task->running);
    task->type->show_progress(task->owner, run->data);
    return G_SOURCE_CONTINUE;
}

void background_task_request(BackgroundTask *task)
{
    task->is_requested_again = task->running != NULL;
    gpointer data = task->running ? NULL : task->type->prepare(task->owner);
    if (!data)
        return;
    Run *run = g_new(Run, 1);
    *run = (Run){task->type, data};
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    task->running = g_task_new(NULL, cancellable, on_returned, task);
    g_task_set_task_data(task->running, run, g_free);
    if (task->type->show_progress)
        task->progress_timer = g_timeout_add(PROGRESS_INTERVAL_MS, show_progress, task);
    g_task_run_in_thread(task->running, work);
}

void background_task_cancel(BackgroundTask *task)
{
    if (task->running)
        g_cancellable_cancel(g_task_get_cancellable(task->running));
    g_clear_object(&task->running);
    g_clear_handle_id(&task->progress_timer, g_source_remove);
    task->is_requested_again = false;
}

void background_task_wait(BackgroundTask *task)
{
    while (task->running)
        finish(task);
}
