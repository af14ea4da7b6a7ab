#include "sim/wide.h"

VectorWidth vector_width = WIDTH_BASELINE;

#ifdef __x86_64__
__attribute__((constructor)) static void find_vector_width(void)
{
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2"))
        vector_width = __builtin_cpu_supports("avx512f") ? WIDTH_AVX512 : WIDTH_AVX2;
}
#endif
