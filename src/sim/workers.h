// Sharing a job among threads.
#pragma once

/// Handles the items from `first` up to `end`.
typedef void (*WorkFunction)(void *data, int first, int end);

/// Cuts `count` items into chunks, at the same places whatever the number of threads, and returns
/// once each has been handled.
void share_work(int threads, int count, int chunk, WorkFunction work, void *data);
