#include <stdatomic.h>

#include "common/background-task.h"

typedef struct {
    int n_prepared, n_finished, n_freed, n_progress;
    atomic_bool may_end;
} Counts;

static gpointer prepare(gpointer counts)
{
    ((Counts *)counts)->n_prepared++;
    return counts;
}

static void work(gpointer counts, GCancellable *cancellable)
{
    while (!((Counts *)counts)->may_end && !g_cancellable_is_cancelled(cancellable))
        g_usleep(1000);
}

static void finish(gpointer owner, gpointer counts)
{
    ((Counts *)counts)->n_finished++;
}

static void discard(gpointer counts)
{
    ((Counts *)counts)->n_freed++;
}

static void show_progress(gpointer owner, gpointer counts)
{
    ((Counts *)counts)->n_progress++;
}

static const BackgroundTaskType COUNTING = {prepare, work, finish, discard, show_progress};

static void test_requests_during_a_run_become_one(void)
{
    Counts counts = {0};
    BackgroundTask task = {&COUNTING, &counts};
    for (int i = 0; i < 5; i++)
        background_task_request(&task);
    while (counts.n_progress == 0)
        g_main_context_iteration(NULL, TRUE);
    counts.may_end = true;
    while (task.running)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(counts.n_prepared, ==, 2);
    g_assert_cmpint(counts.n_finished, ==, 2);
}

static void test_canceled_run_is_only_freed(void)
{
    Counts counts = {0};
    BackgroundTask task = {&COUNTING, &counts};
    background_task_request(&task);
    background_task_request(&task);
    background_task_cancel(&task);
    while (counts.n_freed == 0)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(counts.n_prepared, ==, 1);
    g_assert_cmpint(counts.n_finished + counts.n_progress, ==, 0);
}

static void test_waiting_finishes_once(void)
{
    Counts counts = {.may_end = true};
    BackgroundTask task = {&COUNTING, &counts};
    background_task_request(&task);
    g_autoptr(GTask) run = g_object_ref(task.running);
    background_task_wait(&task);
    g_assert_cmpint(counts.n_finished, ==, 1);
    while (!g_task_get_completed(run))
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpint(counts.n_finished + counts.n_freed, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/background-task/requests", test_requests_during_a_run_become_one);
    g_test_add_func("/background-task/cancel", test_canceled_run_is_only_freed);
    g_test_add_func("/background-task/wait", test_waiting_finishes_once);
    return g_test_run();
}
