// Behaviors whose term is a plain sum within a radius. One loop adds up all such terms together.
#include "laws/flocking.h"
#include "sim/loop.h"
#include "sim/neighbor-batch.h"

DEFINE_COLUMNS(Tally, tally)

#define TERM_NUMBER(name) TERM_##name,
enum { EACH_SUMMED_TERM(TERM_NUMBER) N_TERMS };
enum { SUM_PARTS = N_TERMS * PARTS(Tally), TERM_STRIDE = PARTS(Tally) * BATCH };

#define ADD_TERM(name)                      \
    put_tally(sums[TERM_##name] + i, BATCH, \
              name##_term(tally_at(sums[TERM_##name] + i, BATCH), neighbor, radii[TERM_##name]));

static float summed_range(Agent body, Tuning tuning, Agent other)
{
    return most(tuning.radius, TINY);
}

WIDE(void, add_sums, (NeighborBatch *, batch), (const GridEntry *, candidates), (int, count),
     (float, weight))
{
    float sums[N_TERMS][TERM_STRIDE] = {0}, radii[N_TERMS];
    UNROLLED for (int term = 0; term < N_TERMS; term++) radii[term] = batch->query->ranges[term];
    for (int j = 0; j < count; j++) {
        GridEntry entry = candidates[j];
        EACH (i, BATCH) {
            Other neighbor = batch_neighbor(batch, i, entry);
            EACH_SUMMED_TERM(ADD_TERM)
        }
    }
    UNROLLED for (int term = 0; term < N_TERMS; term++)
    {
        EACH (i, TERM_STRIDE)
            batch->sums[term * TERM_STRIDE + i] += sums[term][i] * weight;
    }
}

WIDE(void, finish_sums, (NeighborBatch *, batch))
{
    batch_write_sums(batch, SUM_PARTS);
}

static const NeighborLoop SUMS = {SUM_PARTS, summed_range, add_sums, finish_sums};

#define DEFINE_SUMMED(name) \
    DEFINE_BEHAVIOR(name, .is_plain = true, .neighbors = &SUMS, .term = TERM_##name)

DEFINE_SUMMED(separation)
DEFINE_SUMMED(alignment)
DEFINE_SUMMED(cohesion)
