#include "cli/progress.h"

#include <signal.h>

enum { STANDARD_ERROR = 2, BAR_WIDTH = 30, REDRAW_MICROSECONDS = 200000 };

#define WIPE_LINE "\r\033[K"

struct ProgressBar {
    const char *label;
    GThread *painter;
    GAsyncQueue *stop;
    void (*former_handler)(int);
};

static SearchControl *_Atomic watched;

static void interrupt(int signal_number)
{
    watched->canceled = true;
}

static void draw_bar(const char *label, double fraction)
{
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < fraction * BAR_WIDTH ? '#' : '.';
    g_printerr(WIPE_LINE "%s [%s] %3d%%", label, bar, (int)(fraction * 100));
}

// A job that ends before the first redraw leaves the terminal untouched.
static gpointer paint(gpointer data)
{
    const ProgressBar *progress = data;
    bool has_drawn = false;
    for (; !g_async_queue_timeout_pop(progress->stop, REDRAW_MICROSECONDS); has_drawn = true)
        draw_bar(progress->label, search_fraction(watched));
    if (has_drawn)
        g_printerr(WIPE_LINE);
    return NULL;
}

ProgressBar *progress_start(SearchControl *control, const char *label)
{
    if (!g_log_writer_supports_color(STANDARD_ERROR))
        return NULL;
    watched = control;
    ProgressBar *progress = g_new(ProgressBar, 1);
    *progress = (ProgressBar){label, NULL, g_async_queue_new(), signal(SIGINT, interrupt)};
    // A shell has its background jobs ignore Ctrl+C.
    if (progress->former_handler == SIG_IGN)
        (void)signal(SIGINT, SIG_IGN);
    progress->painter = g_thread_new("progress", paint, progress);
    return progress;
}

void progress_end(ProgressBar *progress)
{
    if (!progress)
        return;
    g_async_queue_push(progress->stop, progress);
    g_thread_join(progress->painter);
    g_async_queue_unref(progress->stop);
    (void)signal(SIGINT, progress->former_handler);
    g_free(progress);
    if (watched->canceled)
        (void)raise(SIGINT);
}
