// Moves floats between records and columns, four by four, which compilers do not find themselves.
#pragma once

#include "sim/wide.h"

enum { QUAD = 4 };

typedef float Quad __attribute__((vector_size(QUAD * sizeof(float)), aligned(4), may_alias));

LAW Quad zip_low(Quad a, Quad b)
{
    return (Quad){a[0], b[0], a[1], b[1]};
}

LAW Quad zip_high(Quad a, Quad b)
{
    return (Quad){a[2], b[2], a[3], b[3]};
}

LAW void transpose(Quad *quads)
{
    Quad low_even = zip_low(quads[0], quads[2]), low_odd = zip_low(quads[1], quads[3]);
    Quad high_even = zip_high(quads[0], quads[2]), high_odd = zip_high(quads[1], quads[3]);
    quads[0] = zip_low(low_even, low_odd);
    quads[1] = zip_high(low_even, low_odd);
    quads[2] = zip_low(high_even, high_odd);
    quads[3] = zip_high(high_even, high_odd);
}

LAW Quad quad_at(const float *floats)
{
    return *(const Quad *)floats;
}

LAW void put_quad(float *floats, Quad quad)
{
    *(Quad *)floats = quad;
}

// clang-format off
/// Copies the first `parts` floats of four records into columns that are `stride` floats apart.
/// It reads whole quads of each record.
LAW void records_to_columns(float *columns, ptrdiff_t stride, const float *const *records,
                            int parts)
{
    UNROLLED for (int first = 0; first < parts; first += QUAD) {
        Quad quads[QUAD];
        UNROLLED for (int i = 0; i < QUAD; i++)
            quads[i] = quad_at(records[i] + first);
        transpose(quads);
        UNROLLED for (int i = 0; i < QUAD; i++)
            if (first + i < parts)
                put_quad(columns + (first + i) * stride, quads[i]);
    }
}

/// The reverse. It writes nothing beyond the records.
LAW void columns_to_records(float *const *records, const float *columns, ptrdiff_t stride,
                            int parts)
{
    const int whole = parts / QUAD * QUAD;
    UNROLLED for (int first = 0; first < whole; first += QUAD) {
        Quad quads[QUAD];
        UNROLLED for (int i = 0; i < QUAD; i++)
            quads[i] = quad_at(columns + (first + i) * stride);
        transpose(quads);
        UNROLLED for (int i = 0; i < QUAD; i++)
            put_quad(records[i] + first, quads[i]);
    }
    UNROLLED for (int part = whole; part < parts; part++)
        UNROLLED for (int i = 0; i < QUAD; i++)
            records[i][part] = columns[part * stride + i];
}
// clang-format on
