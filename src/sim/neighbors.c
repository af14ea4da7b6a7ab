// The passes over neighbors: who goes into the grid, and which of its cells each batch is offered.
#include "sim/batch.h"
#include "sim/workers.h"

enum {
    CELL_SAMPLE = 64, // The most that is read from one cell.
    CHUNK = 64 * LANES,
};

typedef struct {
    const World *world;
    const Pass *pass;
    int trial;
    const Grid *watchers; // It may hold a few others, whose sums are dropped.
} Job;

static void offer(Batch *batch, int first, int end, float weight)
{
    if (first < end)
        batch_offer(batch, batch->world->watched.residents + first, end - first, weight);
}

// Offers the cells of a run of keys. An overfull cell gives a sample, another one on each step.
static void offer_cells(Batch *batch, int first_key, int end_key)
{
    const int *starts = batch->world->watched.starts;
    int pending = starts[first_key];
    for (int key = first_key; key < end_key && starts[end_key] - starts[key] > CELL_SAMPLE; key++) {
        int count = starts[key + 1] - starts[key];
        if (count <= CELL_SAMPLE)
            continue;
        offer(batch, pending, starts[key], 1);
        gint64 turn = batch->id[0] + batch->world->steps * (CELL_SAMPLE - 3);
        int first = starts[key] + (int)(turn % count);
        int overflow = MAX(first + CELL_SAMPLE - starts[key + 1], 0);
        float weight = (float)count / CELL_SAMPLE;
        offer(batch, first, first + CELL_SAMPLE - overflow, weight);
        offer(batch, starts[key], starts[key] + overflow, weight);
        pending = starts[key + 1];
    }
    offer(batch, pending, starts[end_key], 1);
}

static void offer_surroundings(Batch *batch, int first_key, int last_key)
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
static int batch_size(const Grid *watched, const Resident *watchers, int available)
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
    const Job *job = data;
    _Alignas(64) Resident waiting[MAX_WAITING];
    Batch batch = {job->world, job->pass, job->trial, pass_first_watch(job->pass, job->world),
                   .waiting = waiting};
    for (; first < end; first += batch.count) {
        const Resident *watchers = job->watchers->residents + first;
        batch_start(&batch, watchers, batch_size(&job->world->watched, watchers, end - first));
        offer_surroundings(&batch, watchers[0].key, watchers[batch.count - 1].key);
        batch_finish(&batch);
    }
}

static void fill(Grid *grid, const Job *job, Groups groups, bool watchers_only)
{
    Tenants tenants[MAX_GROUPS];
    int n_tenants = 0;
    for (int group = groups.first; group < groups.end; group++) {
        const Agents *agents = &job->world->herds[group].agents;
        if (!watchers_only || job->pass->watch_numbers[group])
            tenants[n_tenants++] =
                (Tenants){agents_slice(agents, job->trial * agents->per_trial, agents->per_trial),
                          group, job->pass->is_everywhere[group]};
    }
    grid_fill(grid, tenants, n_tenants, job->pass->cell_size, job->pass->n_keys,
              job->world->threads);
}

static void run_pass(World *world, const Pass *pass, int trial)
{
    Job job = {world, pass, trial, pass->sorts_apart ? &world->watchers : &world->watched};
    if (!pass->keeps_grid)
        fill(&world->watched, &job, pass->watched, false);
    if (pass->sorts_apart)
        fill(&world->watchers, &job, pass->watchers, true);
    int count = pass->n_keys > 0 ? job.watchers->starts[pass->n_keys] : job.watchers->count;
    share_work(world->threads, count, CHUNK, watch_chunk, &job);
}

// A copy that is only kept never steps, so room for tallies is made when they are first needed.
static void make_room_for_tallies(const Herd *herd)
{
    for (int i = 0; i < herd->plan.n_watches; i++) {
        Watch *watch = &herd->plan.watches[i];
        if (!watch->tallies)
            watch->tallies = g_new(float, (size_t)herd->agents.count * watch->parts);
    }
}

void world_watch_neighbors(World *world)
{
    if (world->passes->len == 0)
        return;
    for (int group = 0; group < world->scene->n_groups; group++)
        make_room_for_tallies(&world->herds[group]);
    for (int trial = 0; trial < world->trials; trial++)
        for (guint i = 0; i < world->passes->len; i++)
            run_pass(world, &g_array_index(world->passes, Pass, i), trial);
}
