// What the laws need from C. Every other header here, and those of src/routes and src/runtime, keep
// to the subset that exports translate, where each language has its own form of what follows.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// A loop only vectorizes once every law that it calls is inlined.
#define LAW static inline __attribute__((always_inline, unused))

// A function that is long or seldom called, and so stays a call.
#define ROUTINE static __attribute__((unused))

// Makes room for `count` items in a record's array. It keeps its items, and new ones are zeros.
#define RESERVE(array, count) ((array) = law_reserve((array), (count), sizeof *(array)))

// Frees a record's array, which is then empty.
#define RELEASE(array) (free(law_array_header(array)), (array) = NULL)

// The number of items that an array has room for.
#define CAPACITY(array) ((array) ? (int)law_array_header(array)->capacity : 0)

typedef struct {
    _Alignas(16) size_t capacity;
} LawArrayHeader;

LAW LawArrayHeader *law_array_header(const void *array)
{
    return array ? (LawArrayHeader *)array - 1 : NULL;
}

ROUTINE void *law_reserve(void *array, int count, size_t item_size)
{
    size_t capacity = (size_t)CAPACITY(array);
    if ((size_t)count <= capacity)
        return array;
    size_t grown = (size_t)count > 2 * capacity ? (size_t)count : 2 * capacity;
    LawArrayHeader *header = realloc(law_array_header(array), sizeof *header + grown * item_size);
    if (!header)
        abort();
    header->capacity = grown;
    memset((char *)(header + 1) + capacity * item_size, 0, (grown - capacity) * item_size);
    return header + 1;
}

LAW int floor_to_int(double value)
{
    return (int)floor(value);
}

// From 0 to divisor - 1, for a negative value too.
LAW int modulo(int value, int divisor)
{
    int rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

// `bit` is from 0 to 30.
LAW bool has_bit(int mask, int bit)
{
    return (mask >> bit & 1) != 0;
}
