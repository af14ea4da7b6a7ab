// A lock that one process holds on a file. The system lets go of it if that process dies.
#pragma once

#include <stdbool.h>

typedef struct FileLock FileLock;

/// Makes the file if need be. NULL on failure; `is_held`, unless NULL, then says whether that is
/// because someone else has the lock.
FileLock *file_lock_take(const char *path, bool *is_held);

/// Removes the file too. Takes NULL.
void file_lock_release(FileLock *lock);
