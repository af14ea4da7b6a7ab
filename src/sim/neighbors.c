// The passes over neighbors: who goes into the grid, and which of its cells each batch is offered.
#include "sim/neighbor-batch.h"
#include "sim/workers.h"

enum { CHUNK = 64 * LANES };

typedef struct {
    const World *world;
    const Pass *pass;
    int trial;
    const Grid *watchers; // It may hold a few others, whose sums are dropped.
} PassRun;

static void offer(NeighborBatch *batch, int first, int end, float weight)
{
    if (first < end)
        batch->query->loop->add(batch, batch->world->watched.entries + first, end - first, weight);
}

// Offers the cells of a run of keys. An overfull cell gives a sample, another one on each step.
static void offer_cells(NeighborBatch *batch, int first_key, int end_key)
{
    const int *starts = batch->world->watched.starts;
    const int sample = batch->pass->cell_sample;
    int pending = starts[first_key];
    for (int key = first_key; key < end_key && starts[end_key] - starts[key] > sample; key++) {
        int count = starts[key + 1] - starts[key];
        if (count <= sample)
            continue;
        offer(batch, pending, starts[key], 1);
        gint64 turn = batch->id[0] + batch->world->steps * (sample - 3);
        int first = starts[key] + (int)(turn % count);
        int overflow = MAX(first + sample - starts[key + 1], 0);
        float weight = (float)count / (float)sample;
        offer(batch, first, first + sample - overflow, weight);
        offer(batch, starts[key], starts[key] + overflow, weight);
        pending = starts[key + 1];
    }
    offer(batch, pending, starts[end_key], 1);
}

static void offer_surroundings(NeighborBatch *batch, int first_key, int last_key)
{
    const Grid *grid = &batch->world->watched;
    for (int row = -1; row <= 1 && grid->n_keys > 0; row++) {
        int first = (first_key - 1 + row * grid->width + grid->n_keys) & (grid->n_keys - 1);
        int end = first + last_key - first_key + 3;
        offer_cells(batch, first, MIN(end, grid->n_keys));
        if (end > grid->n_keys)
            offer_cells(batch, 0, end - grid->n_keys);
    }
    offer(batch, grid->starts[grid->n_keys], grid->count, 1);
}

// A batch ends before its rows would overlap, or at a stretch that only holds others.
static int batch_size(const Grid *watched, const GridEntry *watchers, int available)
{
    int count = 1;
    for (; count < MIN(available, LANES); count++) {
        int key = watchers[count].key, previous = watchers[count - 1].key;
        if (key > previous && (key - watchers[0].key + 3 > watched->width ||
                               watched->starts[key] - watched->starts[previous + 1] > LANES))
            break;
    }
    return count;
}

static void watch_chunk(void *data, int first, int end)
{
    const PassRun *run = data;
    _Alignas(64) GridEntry waiting[MAX_WAITING];
    NeighborBatch batch = {run->world, run->pass, run->trial,
                           pass_first_query(run->pass, run->world), .waiting = waiting};
    for (; first < end; first += batch.count) {
        const GridEntry *watchers = run->watchers->entries + first;
        batch_start(&batch, watchers, batch_size(&run->world->watched, watchers, end - first));
        offer_surroundings(&batch, watchers[0].key, watchers[batch.count - 1].key);
        batch.query->loop->finish(&batch);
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
static void make_room_for_tallies(const GroupState *state)
{
    for (int i = 0; i < state->plan.n_queries; i++) {
        NeighborQuery *query = &state->plan.queries[i];
        if (!query->tallies)
            query->tallies = g_new(float, (size_t)state->agents.count * query->loop->parts);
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
