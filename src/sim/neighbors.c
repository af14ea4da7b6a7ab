// The passes over neighbors: who goes into the grid, and which of its cells each batch is offered.
#include "sim/neighbor-batch.h"
#include "sim/scattered-array.h"
#include "sim/workers.h"

// So many watchers that are next to each other get the same sample of an overfull cell.
enum { STRETCH = 2 * BATCH, CHUNK = 64 * STRETCH };

typedef struct {
    const World *world;
    const Pass *pass;
    int trial;
    const Grid *watchers; // It may hold a few others, whose sums are dropped.
} PassRun;

static void offer(NeighborBatch *batch, int first, int end, float weight)
{
    // The next batches go on from here.
    UNROLLED for (int ahead = 8; ahead < 16; ahead += 2) __builtin_prefetch((
        const void *)((guintptr)(batch->world->watched.entries + end) + ahead * sizeof(GridEntry)));
    if (first < end)
        batch->query->loop->add(batch, batch->world->watched.entries + first, end - first, weight);
}

// Offers the cells of a run of keys. An overfull cell gives a sample, another one on each step.
static void offer_cells(NeighborBatch *batch, int first_key, int end_key, int sampler)
{
    const int *starts = batch->world->watched.starts;
    const int sample = batch->pass->cell_sample;
    int pending = starts[first_key];
    for (int key = first_key; key < end_key && starts[end_key] - starts[key] > sample; key++) {
        int count = starts[key + 1] - starts[key];
        if (count <= sample)
            continue;
        offer(batch, pending, starts[key], 1);
        gint64 turn = sampler + batch->world->steps * (sample - 3);
        int first = starts[key] + (int)(turn % count);
        int overflow = MAX(first + sample - starts[key + 1], 0);
        float weight = (float)count / (float)sample;
        offer(batch, first, first + sample - overflow, weight);
        offer(batch, starts[key], starts[key] + overflow, weight);
        pending = starts[key + 1];
    }
    offer(batch, pending, starts[end_key], 1);
}

static void offer_surroundings(NeighborBatch *batch, int first_key, int last_key, int sampler)
{
    const Grid *grid = &batch->world->watched;
    for (int row = -1; row <= 1 && grid->n_keys > 0; row++) {
        int first = (first_key - 1 + row * grid->width + grid->n_keys) & (grid->n_keys - 1);
        int end = first + last_key - first_key + 3;
        offer_cells(batch, first, MIN(end, grid->n_keys), sampler);
        if (end > grid->n_keys)
            offer_cells(batch, 0, end - grid->n_keys, sampler);
    }
    offer(batch, grid->starts[grid->n_keys], grid->count, 1);
}

// Whether one watcher is too far past another to share its stretch: its rows would overlap those of
// the first, or too many others lie between.
static bool is_apart(const Grid *watched, int first_key, int previous_key, int key)
{
    return key > previous_key &&
           (key - first_key + 3 > watched->width ||
            watched->starts[key] - watched->starts[previous_key + 1] > STRETCH);
}

static int stretch_size(const Grid *watched, const GridEntry *watchers, int available)
{
    const int longest = MIN(available, STRETCH), first_key = watchers[0].key;
    if (!is_apart(watched, first_key, first_key, watchers[longest - 1].key))
        return longest;
    int count = 1;
    while (count < longest &&
           !is_apart(watched, first_key, watchers[count - 1].key, watchers[count].key))
        count++;
    return count;
}

static void watch_chunk(void *data, int first, int end)
{
    const PassRun *run = data;
    _Alignas(64) GridEntry waiting[MAX_WAITING + 1];
    NeighborBatch batch = {run->world, run->pass, run->trial,
                           pass_first_query(run->pass, run->world), .waiting = waiting};
    while (first < end) {
        const GridEntry *stretch = run->watchers->entries + first;
        const int count = stretch_size(&run->world->watched, stretch, end - first);
        for (int i = 0; i < count; i += BATCH) {
            batch_start(&batch, stretch + i, MIN(BATCH, count - i));
            offer_surroundings(&batch, stretch[i].key, stretch[i + batch.count - 1].key,
                               stretch[0].id);
            batch.query->loop->finish(&batch);
        }
        first += count;
    }
}

static void fill(Grid *grid, const PassRun *run, Groups groups, bool watchers_only)
{
    GridSource sources[MAX_GROUPS];
    int n_sources = 0;
    for (int group = groups.first; group < groups.end; group++) {
        const Agents *agents = &run->world->groups[group].agents;
        if (!watchers_only || run->pass->query_numbers[group])
            sources[n_sources++] = (GridSource){
                agents_slice(agents, run->trial * agents->per_trial, agents->per_trial), group,
                run->pass->is_everywhere[group]};
    }
    grid_fill(grid, sources, n_sources, run->pass->cell_size, run->pass->n_keys,
              run->world->threads);
}

static void run_pass(World *world, const Pass *pass, int trial)
{
    PassRun run = {world, pass, trial, pass->sorts_apart ? &world->watchers : &world->watched};
    if (!pass->keeps_grid)
        fill(&world->watched, &run, pass->watched, false);
    if (pass->sorts_apart)
        fill(&world->watchers, &run, pass->watchers, true);
    int count = pass->n_keys > 0 ? run.watchers->starts[pass->n_keys] : run.watchers->count;
    share_work(world->threads, count, CHUNK, watch_chunk, &run);
}

// A copy that is only kept never steps, so room for tallies is made when they are first needed.
// They are read in whole quads.
static void make_room_for_tallies(const GroupState *state)
{
    for (int i = 0; i < state->plan.n_queries; i++) {
        NeighborQuery *query = &state->plan.queries[i];
        if (!query->tallies)
            query->tallies = scattered_array_new(
                (size_t)state->agents.count * query->loop->parts + QUAD, sizeof(float));
    }
}

void world_sum_neighbors(World *world)
{
    if (world->passes->len == 0)
        return;
    for (int group = 0; group < world->scene->n_groups; group++)
        make_room_for_tallies(&world->groups[group]);
    for (int trial = 0; trial < world->trials; trial++)
        for (guint i = 0; i < world->passes->len; i++)
            run_pass(world, &g_array_index(world->passes, Pass, i), trial);
}
