// Arrays that are written all over, in no order.
#pragma once

#include <stddef.h>

/// Leaves the values unset. Free it with g_aligned_free().
void *scattered_array_new(size_t count, size_t item_size);
