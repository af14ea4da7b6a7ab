#include "sim/workers.h"

#include <glib.h>

// Counted, because a helper that starts late may look at a shared after its owner has moved on.
typedef struct {
    WorkFunction work;
    void *data;
    int count, chunk, n_chunks;
    int next, finished;
    GMutex mutex;
    GCond all_finished;
} SharedWork;

static void job_clear(gpointer data)
{
    SharedWork *shared = data;
    g_mutex_clear(&shared->mutex);
    g_cond_clear(&shared->all_finished);
}

static void take_chunks(SharedWork *shared)
{
    int taken = 0;
    for (int chunk; (chunk = g_atomic_int_add(&shared->next, 1)) < shared->n_chunks; taken++) {
        int first = chunk * shared->chunk;
        shared->work(shared->data, first, MIN(first + shared->chunk, shared->count));
    }
    g_mutex_lock(&shared->mutex);
    shared->finished += taken;
    if (shared->finished == shared->n_chunks)
        g_cond_signal(&shared->all_finished);
    g_mutex_unlock(&shared->mutex);
}

static void help(gpointer shared, gpointer unused)
{
    take_chunks(shared);
    g_atomic_rc_box_release_full(shared, job_clear);
}

static gpointer new_pool(gpointer unused)
{
    return g_thread_pool_new(help, NULL, (int)g_get_num_processors(), FALSE, NULL);
}

void share_work(int threads, int count, int chunk, WorkFunction work, void *data)
{
    int n_chunks = (count + chunk - 1) / chunk;
    // Waking a thread costs about as much as a chunk or two of small items.
    int helpers = MIN(threads, chunk == 1 ? n_chunks : n_chunks / 2) - 1;
    if (helpers < 1) {
        for (int first = 0; first < count; first += chunk)
            work(data, first, MIN(first + chunk, count));
        return;
    }

    static GOnce pool = G_ONCE_INIT;
    SharedWork *shared = g_atomic_rc_box_new0(SharedWork);
    *shared = (SharedWork){work, data, count, chunk, n_chunks};
    g_mutex_init(&shared->mutex);
    g_cond_init(&shared->all_finished);
    for (int i = 0; i < helpers; i++)
        g_thread_pool_push(g_once(&pool, new_pool, NULL), g_atomic_rc_box_acquire(shared), NULL);

    take_chunks(shared);
    g_mutex_lock(&shared->mutex);
    while (shared->finished < n_chunks)
        g_cond_wait(&shared->all_finished, &shared->mutex);
    g_mutex_unlock(&shared->mutex);
    g_atomic_rc_box_release_full(shared, job_clear);
}
