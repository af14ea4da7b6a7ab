#include "sim/squads.h"

// Agents are sorted by how many obstacles they have, counted up to LONG_LIST, and by whether any is
// a wall. That makes a squad's members alike.
enum { LONG_LIST = 31, N_SORTS = 2 * (LONG_LIST + 1) };

static int sort_of(Nearby nearby)
{
    return MIN(nearby.count, LONG_LIST) + (nearby.has_walls ? LONG_LIST + 1 : 0);
}

// Returns how many have no obstacles. They come first.
static int line_up(const Nearby *nearby, int count, int *order)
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
} Rank;

// Copies whole points one by one, and leaves the arithmetic to a vector loop.
LAW void fetch_loop(Squad *restrict squad, int first, int count, bool has_walls)
{
    Rank ranks[KEPT_RANKS];
    for (int r = 0; r < count; r++) {
        UNROLLED for (int i = 0; i < LANES; i++)
        {
            const Obstacle *obstacle = &squad->obstacles[squad->lists[i][first + r]];
            ranks[r].from[i] = obstacle->from;
            ranks[r].radii[i] = obstacle->radius;
            if (has_walls)
                ranks[r].to[i] = obstacle->to;
        }
    }
    const Barrier far_off = {{1e12f, 0}, {1e12f, 0}, 0};
    const float own_radius = squad->body.radius;
    for (int r = 0; r < count; r++) {
        EACH (i, LANES) {
            Point from = ranks[r].from[i], position = {squad->x[i], squad->y[i]};
            Obstacle obstacle = {from, has_walls ? ranks[r].to[i] : from, ranks[r].radii[i]};
            put_barrier(squad->barriers[r] + i, LANES,
                        pick_barrier(first + r < squad->lengths[i],
                                     barrier_of(obstacle, position, own_radius), far_off));
        }
    }
}

WIDE static void fetch_ranks(Squad *squad, int first, int count)
{
    if (squad->has_walls)
        fetch_loop(squad, first, count, true);
    else
        fetch_loop(squad, first, count, false);
}

int squad_keep_ranks(Squad *squad, int first)
{
    int count = MIN(squad->n_ranks - first, KEPT_RANKS);
    if (squad->first_kept != first)
        fetch_ranks(squad, first, count);
    squad->first_kept = first;
    return count;
}

typedef struct {
    Nearby nearby[BLOCK];
    float headings[PARTS(Vec2) * BLOCK];
} Roll;

// Leaves every agent with no urgency.
WIDE static void take_roll(Roll *roll, Block *block, const Atlas *atlas)
{
    const Agents agents = block->agents;
    for (int i = 0; i < agents.count; i++) {
        roll->nearby[i] = atlas_look_up(atlas, agents.x[i], agents.y[i]);
        __builtin_prefetch(roll->nearby[i].indices);
    }
    EACH (i, agents.count) {
        put_vec2(roll->headings + i, BLOCK, unit(facing_at(&agents, i)));
        put_desire(block->desires + i, BLOCK, going_along(vec2(0, 0), vec2(0, 0), 0));
    }
}

// Lanes to spare repeat the last member.
static void enlist(Squad *restrict squad, const Block *block, const Task *task, const Roll *roll,
                   const int *members, int count)
{
    const Agents agents = block->agents;
    squad->first_kept = -1;
    squad->n_ranks = 0;
    squad->has_walls = false;
    for (int lane = 0; lane < LANES; lane++) {
        int i = members[MIN(lane, count - 1)];
        Nearby nearby = roll->nearby[i];
        squad->lists[lane] = nearby.indices;
        squad->lengths[lane] = nearby.count;
        squad->n_ranks = MAX(squad->n_ranks, nearby.count);
        squad->has_walls |= nearby.has_walls;
        squad->x[lane] = agents.x[i];
        squad->y[lane] = agents.y[i];
        put_vec2(squad->velocities + lane, LANES, vec2(agents.vx[i], agents.vy[i]));
        put_vec2(squad->headings + lane, LANES, vec2_at(roll->headings + i, BLOCK));
        if (task->n_quarries > 0)
            put_vec2(squad->targets + lane, LANES,
                     vec2(block->sights[0].x[i], block->sights[0].y[i]));
        else
            put_blend(squad->intents + lane, LANES, blend_at(block->blend + i, BLOCK));
    }
}

void steer_in_squads(Block *block, const Task *task, void (*steer)(Squad *squad))
{
    Roll roll;
    take_roll(&roll, block, task->atlas);
    int order[BLOCK], total = block->agents.count;

    Squad squad;
    squad.obstacles = task->atlas->obstacles;
    squad.body = block->herd->plan.body;
    squad.tuning = task->tuning;
    for (int first = line_up(roll.nearby, total, order); first < total; first += LANES) {
        int count = MIN(total - first, LANES);
        enlist(&squad, block, task, &roll, order + first, count);
        steer(&squad);
        for (int lane = 0; lane < count; lane++)
            put_desire(block->desires + order[first + lane], BLOCK,
                       desire_at(squad.desires + lane, LANES));
    }
}
