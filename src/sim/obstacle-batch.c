#include "sim/obstacle-batch.h"

// Agents are sorted by how many obstacles they have, counted up to LONG_LIST, and by whether any is
// a wall. That makes a batch's members alike.
enum { LONG_LIST = 31, N_SORTS = 2 * (LONG_LIST + 1) };

static int sort_of(Nearby nearby)
{
    return MIN(nearby.count, LONG_LIST) + (nearby.has_walls ? LONG_LIST + 1 : 0);
}

// Returns how many have no obstacles. They come first.
static int sort_agents(const Nearby *nearby, int count, int *order)
{
    int places[N_SORTS] = {0}, last = 0;
    for (int i = 0; i < count; i++) {
        places[sort_of(nearby[i])]++;
        last = MAX(last, sort_of(nearby[i]));
    }
    int unhindered = places[0];
    for (int sort = 0, place = 0; sort <= last; sort++) {
        int of_this_sort = places[sort];
        places[sort] = place;
        place += of_this_sort;
    }
    for (int i = 0; i < count; i++)
        order[places[sort_of(nearby[i])]++] = i;
    return unhindered;
}

// One obstacle for each lane.
typedef struct {
    _Alignas(64) Point from[LANES], to[LANES];
    double radii[LANES];
    int sides[LANES];
} Rank;

// Copies whole points one by one, and leaves the arithmetic to a vector loop.
LAW void fetch_loop(ObstacleBatch *restrict batch, int first, int count, bool has_walls)
{
    Rank ranks[KEPT_RANKS];
    for (int r = 0; r < count; r++) {
        UNROLLED for (int i = 0; i < LANES; i++)
        {
            const Capsule *obstacle = &batch->obstacles[batch->lists[i][first + r]];
            ranks[r].from[i] = obstacle->from;
            ranks[r].radii[i] = obstacle->radius;
            if (has_walls) {
                ranks[r].to[i] = obstacle->to;
                ranks[r].sides[i] = obstacle->side;
            }
        }
    }
    const Barrier far_off = {{1e12f, 0}, {1e12f, 0}, 0};
    const float own_radius = batch->body.radius;
    for (int r = 0; r < count; r++) {
        EACH (i, LANES) {
            Point from = ranks[r].from[i], position = {batch->x[i], batch->y[i]};
            Capsule obstacle = {from, has_walls ? ranks[r].to[i] : from, ranks[r].radii[i],
                                has_walls ? ranks[r].sides[i] : 0};
            put_barrier(batch->barriers[r] + i, LANES,
                        pick_barrier(first + r < batch->lengths[i],
                                     barrier_of(obstacle, position, own_radius), far_off));
        }
    }
}

WIDE(void, fetch_ranks, (ObstacleBatch *, batch), (int, first), (int, count))
{
    if (batch->has_walls)
        fetch_loop(batch, first, count, true);
    else
        fetch_loop(batch, first, count, false);
}

int obstacle_batch_fetch(ObstacleBatch *batch, int first)
{
    int count = MIN(batch->n_ranks - first, KEPT_RANKS);
    if (batch->first_kept != first)
        fetch_ranks(batch, first, count);
    batch->first_kept = first;
    return count;
}

typedef struct {
    Nearby nearby[BLOCK];
    float headings[PARTS(Vec2) * BLOCK];
} Lookups;

// False if no agent has any obstacle.
WIDE(bool, look_up_all, (Lookups *, lookups), (Block *, block), (BatchJob, job))
{
    const Agents agents = block->agents;
    bool has_any = false;
    for (int i = 0; i < agents.count; i++) {
        bool is_skipped = job.skips && job.skips[i] >= 1;
        // An empty list still points somewhere, since prefetching NULL is slow.
        lookups->nearby[i] = is_skipped ? (Nearby){job.grid->entries}
                                        : obstacle_grid_look_up(job.grid, agents.x[i], agents.y[i]);
        __builtin_prefetch(lookups->nearby[i].indices);
        has_any |= lookups->nearby[i].count > 0;
    }
    const int count = has_any ? agents.count : 0;
    EACH (i, count)
        put_vec2(lookups->headings + i, BLOCK, unit(facing_at(&agents, i)));
    return has_any;
}

// Lanes to spare repeat the last member.
static void fill_batch(ObstacleBatch *restrict batch, const Block *block, const Task *task,
                       const Lookups *lookups, const int *members, int count)
{
    const Agents agents = block->agents;
    batch->first_kept = -1;
    batch->n_ranks = 0;
    batch->has_walls = false;
    for (int lane = 0; lane < LANES; lane++) {
        int i = members[MIN(lane, count - 1)];
        Nearby nearby = lookups->nearby[i];
        batch->lists[lane] = nearby.indices;
        batch->lengths[lane] = nearby.count;
        batch->n_ranks = MAX(batch->n_ranks, nearby.count);
        batch->has_walls |= nearby.has_walls;
        batch->factors[lane] = block->is_detailed ? block->factors[i] : 1;
        batch->x[lane] = agents.x[i];
        batch->y[lane] = agents.y[i];
        put_vec2(batch->velocities + lane, LANES, vec2(agents.vx[i], agents.vy[i]));
        put_vec2(batch->headings + lane, LANES, vec2_at(lookups->headings + i, BLOCK));
        if (task->n_targets > 0)
            put_vec2(batch->targets + lane, LANES,
                     vec2(block->targets[0].x[i], block->targets[0].y[i]));
        else
            put_blend(batch->intents + lane, LANES, blend_at(block->blend + i, BLOCK));
    }
}

bool run_in_batches(Block *block, const Task *task, BatchJob job)
{
    Lookups lookups;
    if (!look_up_all(&lookups, block, job))
        return false;
    int order[BLOCK], total = block->agents.count;
    for (ptrdiff_t part = 0; part < job.parts && job.starts_as_zeros; part++)
        memset(job.results + part * BLOCK, 0, total * sizeof(float));

    ObstacleBatch batch;
    batch.obstacles = job.grid->obstacles;
    batch.body = block->state->plan.body;
    batch.tuning = task->tuning;
    for (int first = sort_agents(lookups.nearby, total, order); first < total; first += LANES) {
        int count = MIN(total - first, LANES);
        fill_batch(&batch, block, task, &lookups, order + first, count);
        job.run(&batch);
        for (int lane = 0; lane < count; lane++)
            for (int part = 0; part < job.parts; part++)
                job.results[part * BLOCK + order[first + lane]] =
                    batch.results[part * LANES + lane];
    }
    return true;
}
