// What lets the compiler run scalar laws over many agents at once.
#pragma once

#include <stddef.h>

#include "laws/law.h"

/// Agents that are worked on together, while they are in cache.
enum { BLOCK = 256 };

/// The floats in the widest vector.
enum { LANES = 16 };

// WIDE builds a function for each vector width, and picks one when the program starts.
#if defined(FIXED_TARGET)
#define WIDE __attribute__((target(FIXED_TARGET)))
#elif defined(HAVE_TARGET_CLONES)
#define WIDE __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDE
#endif

// clang-format off
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety) unroll(disable)")
#define UNROLLED _Pragma("unroll")
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#define UNROLLED _Pragma("GCC unroll 16")
#endif

/// A loop whose turns do not depend on each other.
#define EACH(i, count) INDEPENDENT for (int(i) = 0; (i) < (count); (i)++)
// clang-format on

#define PARTS(Type) ((int)(sizeof(Type) / sizeof(float)))

/// Defines load_NAME() and store_NAME(), which keep a struct of floats as one array per float,
/// `stride` floats apart. They move the first `parts`; a load takes the rest from `value`.
#define DEFINE_COLUMNS(Type, name)                                                     \
    typedef union {                                                                    \
        Type whole;                                                                    \
        float part[PARTS(Type)];                                                       \
    } name##_floats;                                                                   \
    LAW Type load_##name(const float *at, ptrdiff_t stride, int parts, Type value)     \
    {                                                                                  \
        name##_floats cell = {value};                                                  \
        UNROLLED for (int p = 0; p < PARTS(Type); p++) if (p < parts) cell.part[p] =   \
            at[p * stride];                                                            \
        return cell.whole;                                                             \
    }                                                                                  \
    LAW void store_##name(float *at, ptrdiff_t stride, int parts, Type value)          \
    {                                                                                  \
        name##_floats cell = {value};                                                  \
        UNROLLED for (int p = 0; p < PARTS(Type); p++) if (p < parts) at[p * stride] = \
            cell.part[p];                                                              \
    }                                                                                  \
    LAW Type name##_at(const float *at, ptrdiff_t stride)                              \
    {                                                                                  \
        return load_##name(at, stride, PARTS(Type), (Type){0});                        \
    }                                                                                  \
    LAW void put_##name(float *at, ptrdiff_t stride, Type value)                       \
    {                                                                                  \
        store_##name(at, stride, PARTS(Type), value);                                  \
    }
