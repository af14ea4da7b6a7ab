#include "sim/scattered-array.h"

#include <glib.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

// With small pages, finding the page takes longer than the write itself.
void *scattered_array_new(size_t count, size_t item_size)
{
    size_t huge_pages = count * item_size / HUGE_PAGE;
    void *array = g_aligned_alloc(count, item_size, huge_pages > 0 ? HUGE_PAGE : CACHE_LINE);
#ifdef __linux__
    if (huge_pages > 0)
        madvise(array, huge_pages * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return array;
}
