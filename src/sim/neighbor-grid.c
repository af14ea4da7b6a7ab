#include "sim/neighbor-grid.h"

#include <string.h>

#include "sim/scattered-array.h"
#include "sim/wide.h"
#include "sim/workers.h"

enum { FEW = 32, CHUNK = 8192 };

G_STATIC_ASSERT((int)MAX_AGENTS <= MEMBER_MASK);

typedef struct {
    Grid *grid;
    const GridSource *sources;
    double per_cell;
    int *places; // Each agent's key, then its index among the entries.
} Filling;

int grid_keys_for(int count)
{
    return count <= FEW ? 0 : 1 << MAX(g_bit_storage((gulong)count), 8);
}

// Adding 1.5 · 2^52 leaves the nearest whole number in the low bits.
LAW guint32 cell_of(double coordinate, double per_cell)
{
    union {
        double value;
        guint64 bits;
    } rounded = {coordinate * per_cell + 6755399441055744.0};
    return (guint32)rounded.bits;
}

LAW int key_of(double x, double y, double per_cell, int width, int n_keys)
{
    guint32 key = cell_of(y, per_cell) * (guint32)width + cell_of(x, per_cell);
    return (int)(key & (guint32)(n_keys - 1));
}

WIDE(void, find_keys, (const Filling *, filling))
{
    Agents agents = filling->sources->agents;
    int width = filling->grid->width, n_keys = filling->grid->n_keys, *keys = filling->places;
    double per_cell = filling->per_cell;
    bool is_everywhere = filling->sources->is_everywhere || n_keys == 0;
    EACH (i, agents.count) {
        int key = key_of(agents.x[i], agents.y[i], per_cell, width, n_keys);
        keys[i] = is_everywhere ? n_keys : key;
    }
}

static void copy_entries(void *data, int first, int end)
{
    const Filling *filling = data;
    const Grid grid = *filling->grid;
    const GridSource sources = *filling->sources;
    for (int i = first; i < end; i++) {
        double x = sources.agents.x[i], y = sources.agents.y[i];
        grid.entries[filling->places[i]] = (GridEntry){
            (float)x,
            (float)y,
            (float)(x - (float)x),
            (float)(y - (float)y),
            sources.agents.vx[i],
            sources.agents.vy[i],
            sources.group << MEMBER_BITS | i,
            grid.n_keys ? key_of(x, y, filling->per_cell, grid.width, grid.n_keys) : 0,
        };
    }
}

static void reserve(Grid *grid)
{
    if (grid->count >= grid->capacity) {
        grid->capacity = grid->count + 1;
        g_aligned_free(grid->entries);
        grid->entries = scattered_array_new(grid->capacity, sizeof(GridEntry));
        grid->places = g_renew(int, grid->places, grid->capacity);
    }
    if (grid->n_keys + 3 > grid->key_capacity) {
        grid->key_capacity = grid->n_keys + 3;
        grid->starts = g_renew(int, grid->starts, grid->key_capacity);
    }
}

// A counting sort, which turns keys into places.
static void assign_places(Grid *grid)
{
    int *starts = grid->starts, *places = grid->places, count = grid->count;
    int n_starts = grid->n_keys + 3;
    memset(starts, 0, n_starts * sizeof(int));
    for (int i = 0; i < count; i++)
        starts[places[i] + 2]++;
    for (int key = 0, total = 0; key < n_starts; key++) {
        total += starts[key];
        starts[key] = total;
    }
    for (int i = 0; i < count; i++)
        places[i] = starts[places[i] + 1]++;
}

void grid_fill(Grid *grid, const GridSource *sources, int n_sources, double cell_size, int n_keys,
               int threads)
{
    grid->n_keys = n_keys;
    grid->width = (int)sqrt(n_keys) | 1;
    grid->count = 0;
    for (int t = 0; t < n_sources; t++)
        grid->count += sources[t].agents.count;
    reserve(grid);

    for (int t = 0, first = 0; t < n_sources; first += sources[t++].agents.count)
        find_keys(&(Filling){grid, &sources[t], 1 / cell_size, grid->places + first});
    assign_places(grid);
    for (int t = 0, first = 0; t < n_sources; first += sources[t++].agents.count) {
        Filling filling = {grid, &sources[t], 1 / cell_size, grid->places + first};
        share_work(threads, sources[t].agents.count, CHUNK, copy_entries, &filling);
    }
}

void grid_clear(Grid *grid)
{
    g_aligned_free(grid->entries);
    g_free(grid->starts);
    g_free(grid->places);
    *grid = (Grid){0};
}
