// What lets the compiler run scalar laws over many agents at once.
#pragma once

#include <stddef.h>

#include "laws/law.h"

/// Agents that are worked on together, while they are in cache.
enum { BLOCK = 256 };

/// The floats in the widest vector.
enum { LANES = 16 };

typedef enum { WIDTH_BASELINE, WIDTH_AVX2, WIDTH_AVX512 } VectorWidth;

/// The widest that this processor has. Tests lower it before any world runs.
extern VectorWidth vector_width;

// Applies a macro to each of up to eight (type, name) pairs, with commas between.
#define WIDE_PARAMETER(Type, name) Type name
#define WIDE_ARGUMENT(Type, name) name
#define WIDE_MAP1(f, a) f a
#define WIDE_MAP2(f, a, ...) f a, WIDE_MAP1(f, __VA_ARGS__)
#define WIDE_MAP3(f, a, ...) f a, WIDE_MAP2(f, __VA_ARGS__)
#define WIDE_MAP4(f, a, ...) f a, WIDE_MAP3(f, __VA_ARGS__)
#define WIDE_MAP5(f, a, ...) f a, WIDE_MAP4(f, __VA_ARGS__)
#define WIDE_MAP6(f, a, ...) f a, WIDE_MAP5(f, __VA_ARGS__)
#define WIDE_MAP7(f, a, ...) f a, WIDE_MAP6(f, __VA_ARGS__)
#define WIDE_MAP8(f, a, ...) f a, WIDE_MAP7(f, __VA_ARGS__)
#define WIDE_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define WIDE_MAP(f, ...)                                                                      \
    WIDE_NINTH(__VA_ARGS__, WIDE_MAP8, WIDE_MAP7, WIDE_MAP6, WIDE_MAP5, WIDE_MAP4, WIDE_MAP3, \
               WIDE_MAP2, WIDE_MAP1, 0)                                                       \
    (f, __VA_ARGS__)

#define WIDE_COPY(Type, name, suffix, options, parameters, arguments) \
    __attribute__(options) static Type name##_##suffix parameters     \
    {                                                                 \
        return name##_body arguments;                                 \
    }

#ifdef __x86_64__
#define WIDE_DEFINE(Type, name, parameters, arguments)                                  \
    LAW Type name##_body parameters;                                                    \
    WIDE_COPY(Type, name, avx512, (noinline, target("avx512f")), parameters, arguments) \
    WIDE_COPY(Type, name, avx2, (noinline, target("avx2")), parameters, arguments)      \
    WIDE_COPY(Type, name, baseline, (noinline), parameters, arguments)                  \
    static Type name parameters                                                         \
    {                                                                                   \
        return vector_width == WIDTH_AVX512 ? name##_avx512 arguments                   \
               : vector_width == WIDTH_AVX2 ? name##_avx2 arguments                     \
                                            : name##_baseline arguments;                \
    }                                                                                   \
    LAW Type name##_body parameters
#else
#define WIDE_DEFINE(Type, name, parameters, arguments) static Type name parameters
#endif

/// Heads a static function that is built for each vector width, and runs at the widest:
/// WIDE(void, move, (Block *, block), (int, count)) { ... }
#define WIDE(Type, name, ...)                                        \
    WIDE_DEFINE(Type, name, (WIDE_MAP(WIDE_PARAMETER, __VA_ARGS__)), \
                (WIDE_MAP(WIDE_ARGUMENT, __VA_ARGS__)))

// clang-format off
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety) unroll(disable)")
#define UNROLLED _Pragma("unroll")
#else
#define INDEPENDENT _Pragma("GCC ivdep") _Pragma("GCC unroll 1")
#define UNROLLED _Pragma("GCC unroll 32")
#endif

/// A loop whose turns do not depend on each other.
#define EACH(i, count) INDEPENDENT for (int(i) = 0; (i) < (count); (i)++)
// clang-format on

#define PARTS(Type) ((int)(sizeof(Type) / sizeof(float)))

// The index is below a constant, so it cannot overflow. A sanitizer's check of that would keep
// every struct out of registers, and make the tests many times slower. Its other checks remain.
__attribute__((no_sanitize("pointer-overflow"))) LAW float *part_of(float *parts, int index)
{
    return parts + index;
}

/// Defines load_NAME() and store_NAME(), which keep a struct of floats as one array per float,
/// `stride` floats apart. They move the first `parts`; a load takes the rest from `value`.
#define DEFINE_COLUMNS(Type, name)                                                 \
    typedef union {                                                                \
        Type whole;                                                                \
        float part[PARTS(Type)];                                                   \
    } name##_floats;                                                               \
    LAW Type load_##name(const float *at, ptrdiff_t stride, int parts, Type value) \
    {                                                                              \
        name##_floats cell = {value};                                              \
        UNROLLED for (int p = 0; p < PARTS(Type); p++)                             \
        {                                                                          \
            if (p < parts)                                                         \
                *part_of(cell.part, p) = at[p * stride];                           \
        }                                                                          \
        return cell.whole;                                                         \
    }                                                                              \
    LAW void store_##name(float *at, ptrdiff_t stride, int parts, Type value)      \
    {                                                                              \
        name##_floats cell = {value};                                              \
        UNROLLED for (int p = 0; p < PARTS(Type); p++)                             \
        {                                                                          \
            if (p < parts)                                                         \
                at[p * stride] = *part_of(cell.part, p);                           \
        }                                                                          \
    }                                                                              \
    LAW Type name##_at(const float *at, ptrdiff_t stride)                          \
    {                                                                              \
        return load_##name(at, stride, PARTS(Type), (Type){0});                    \
    }                                                                              \
    LAW void put_##name(float *at, ptrdiff_t stride, Type value)                   \
    {                                                                              \
        store_##name(at, stride, PARTS(Type), value);                              \
    }
