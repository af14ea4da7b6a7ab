// The passes over neighbors: who goes into the grid, and which of its cells each batch is offered.
#include "sim/batch.h"
#include "sim/workers.h"

enum {
    CELL_SAMPLE = 64, // The most that is read from one cell.
    MAX_EVERYWHERE = 64,
    CHUNK = 64 * LANES,
};

typedef struct {
    const World *world;
    const Plan *plan;
    const Watch *watch;
    const Build *builds;
    int group;
    const Grid *watchers; // It may hold a few of other groups, whose sums are dropped.
    float *tallies;       // Of one trial.
} Pass;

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
    const Pass *pass = data;
    _Alignas(64) Resident waiting[MAX_WAITING];
    Batch batch = {pass->world, pass->plan, pass->watch, pass->builds, .waiting = waiting};
    for (; first < end; first += batch.count) {
        const Resident *watchers = pass->watchers->residents + first;
        batch_start(&batch, watchers, batch_size(&pass->world->watched, watchers, end - first));
        for (int i = 0; i < batch.count; i++)
            if (batch.id[i] >> MEMBER_BITS == pass->group)
                __builtin_prefetch(
                    pass->tallies + (size_t)(batch.id[i] & MEMBER_MASK) * pass->watch->parts, 1);
        offer_surroundings(&batch, watchers[0].key, watchers[batch.count - 1].key);
        batch_finish(&batch, pass->group, pass->tallies);
    }
}

// Whom a grid holds, and how it is cut.
typedef struct {
    int group, trial;
    double cell_size;
    int n_tenants, count;
    Tenants tenants[MAX_GROUPS];
    Build builds[MAX_GROUPS];
} Census;

static Tenants tenants_of(const World *world, int group, int trial)
{
    const Agents *agents = &world->herds[group].agents;
    return (Tenants){agents_slice(agents, trial * agents->per_trial, agents->per_trial), group};
}

// How far apart the centers of a watcher and a neighbor can be, and still matter.
static float watch_reach(const Watch *watch, const Agent *own, const Agent *other)
{
    if (!watch->traffic)
        return most(watch->radii[0], most(watch->radii[1], watch->radii[2]));
    const Tuning *tuning = &watch->traffic->tuning;
    return own->radius + other->radius +
           avoid_agents_reach(*own, other->max_speed, tuning->look_ahead, tuning->clearance);
}

// A few fast or large agents are offered to everyone, rather than swelling the cells of a crowd.
static void take_census(Census *census, const World *world, const Plan *plan, const Watch *watch,
                        int trial)
{
    int first = MAX(watch->group, 0), everywhere = 0;
    double own_reach = watch_reach(watch, &plan->body, &plan->body), reach = 1e-6;
    census->n_tenants = watch->group == ALL_GROUPS ? world->scene->n_groups : 1;
    census->count = 0;
    for (int t = 0; t < census->n_tenants; t++) {
        Tenants *tenants = &census->tenants[t];
        *tenants = tenants_of(world, first + t, trial);
        const Agent *body = &world->herds[first + t].plan.body;
        float needed = watch_reach(watch, &plan->body, body);
        census->builds[first + t] = (Build){body->max_speed, body->radius, needed};
        tenants->is_everywhere =
            needed > own_reach && everywhere + tenants->agents.count <= MAX_EVERYWHERE;
        everywhere += tenants->is_everywhere ? tenants->agents.count : 0;
        reach = tenants->is_everywhere ? reach : fmax(reach, needed);
        census->count += tenants->agents.count;
    }
    census->cell_size = reach * 1.0001;
}

// What the watched grid was last filled for.
typedef struct {
    const Watch *watch;
    double own_reach;
    double cell_size;
} Filled;

static void run_watch(World *world, int group, Watch *watch, int trial, Filled *filled)
{
    const Plan *plan = &world->herds[group].plan;
    Census census;
    take_census(&census, world, plan, watch, trial);
    int n_keys = grid_keys_for(census.count);
    double own_reach = watch_reach(watch, &plan->body, &plan->body);
    bool is_filled = filled->watch && filled->watch->group == watch->group &&
                     filled->own_reach == own_reach && filled->cell_size == census.cell_size &&
                     !filled->watch->traffic == !watch->traffic;
    if (!is_filled)
        grid_fill(&world->watched, census.tenants, census.n_tenants, census.cell_size, n_keys,
                  world->threads);
    *filled = (Filled){watch, own_reach, census.cell_size};

    Tenants own = tenants_of(world, group, trial);
    Pass pass = {world,
                 plan,
                 watch,
                 census.builds,
                 group,
                 &world->watched,
                 watch->tallies + (size_t)trial * own.agents.count * watch->parts};
    bool is_watched = watch->group == ALL_GROUPS || watch->group == group;
    if (!is_watched || census.count - own.agents.count > own.agents.count / 8) {
        grid_fill(&world->watchers, &own, 1, census.cell_size, n_keys, world->threads);
        pass.watchers = &world->watchers;
    }
    int count = n_keys > 0 ? pass.watchers->starts[n_keys] : pass.watchers->count;
    share_work(world->threads, count, CHUNK, watch_chunk, &pass);
}

static void watch_for_group(World *world, int group, int trial, Filled *filled)
{
    Herd *herd = &world->herds[group];
    for (int i = 0; i < herd->plan.n_watches && herd->agents.count > 0; i++) {
        Watch *watch = &herd->plan.watches[i];
        if (!watch->tallies)
            watch->tallies = g_new(float, (size_t)herd->agents.count * watch->parts);
        run_watch(world, group, watch, trial, filled);
    }
}

void world_watch_neighbors(World *world)
{
    for (int trial = 0; trial < world->trials; trial++) {
        Filled filled = {0};
        for (int group = 0; group < world->scene->n_groups; group++)
            watch_for_group(world, group, trial, &filled);
        if (!filled.watch)
            return;
    }
}
