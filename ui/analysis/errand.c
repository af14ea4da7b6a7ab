#include "analysis/errand.h"

typedef struct {
    const ErrandType *type;
    gpointer job;
} Parcel;

static void parcel_free(gpointer data)
{
    Parcel *parcel = data;
    g_clear_pointer(&parcel->job, parcel->type->free);
    g_free(parcel);
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Parcel *parcel = data;
    parcel->type->work(parcel->job, cancellable);
    g_task_return_boolean(task, true);
}

static void on_done(GObject *source, GAsyncResult *result, gpointer data)
{
    if (!g_task_propagate_boolean(G_TASK(result), NULL))
        return;
    Errand *errand = data;
    Parcel *parcel = g_task_get_task_data(G_TASK(result));
    g_clear_object(&errand->running);
    errand->type->deliver(errand->owner, g_steal_pointer(&parcel->job));
    if (errand->is_wanted_again)
        errand_request(errand);
}

void errand_request(Errand *errand)
{
    errand->is_wanted_again = errand->running != NULL;
    Parcel parcel = {errand->type, errand->running ? NULL : errand->type->prepare(errand->owner)};
    if (!parcel.job)
        return;
    errand->running = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, errand->running, on_done, errand);
    g_task_set_task_data(task, g_memdup2(&parcel, sizeof parcel), parcel_free);
    g_task_run_in_thread(task, work);
}

void errand_stop(Errand *errand)
{
    g_cancellable_cancel(errand->running);
    g_clear_object(&errand->running);
    errand->is_wanted_again = false;
}
