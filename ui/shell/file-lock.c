#include "shell/file-lock.h"

#include <fcntl.h>
#include <glib/gstdio.h>

#ifdef G_OS_WIN32
#include <io.h>
#include <sys/locking.h>
#define NOT_INHERITED O_NOINHERIT
#define LOCK(descriptor) _locking(descriptor, _LK_NBLCK, 1)
#else
#include <sys/file.h>
#define NOT_INHERITED O_CLOEXEC
#define LOCK(descriptor) flock(descriptor, LOCK_EX | LOCK_NB)
#endif

struct FileLock {
    int descriptor;
    char *path;
};

FileLock *file_lock_take(const char *path, bool *is_held)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    int descriptor = g_open(path, O_RDWR | O_CREAT | NOT_INHERITED, 0600);
    if (descriptor < 0)
        return NULL;
    if (LOCK(descriptor) != 0) {
        g_close(descriptor, NULL);
        if (is_held)
            *is_held = true;
        return NULL;
    }
    return g_memdup2(&(FileLock){descriptor, g_strdup(path)}, sizeof(FileLock));
}

void file_lock_release(FileLock *lock)
{
    if (!lock)
        return;
    g_close(lock->descriptor, NULL);
    g_remove(lock->path);
    g_free(lock->path);
    g_free(lock);
}
