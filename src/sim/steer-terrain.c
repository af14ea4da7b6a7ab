// The loops of behaviors that read obstacles. They run the stages of avoid_obstacles() and hide()
// one at a time over a block: first every agent's first obstacle, then the second, and so on.
#include "laws/hide.h"
#include "laws/obstacles.h"
#include "sim/block.h"

// Agents are ordered by how many obstacles they have, counted up to this.
enum { LONG_LIST = 63, KEPT_BARRIERS = 16 * BLOCK };

// The part of an agent that these stages read.
typedef struct {
    Vec2 velocity, heading, target;
    Blend intent;
} Walker;

DEFINE_COLUMNS(Barrier, barrier)
DEFINE_COLUMNS(Feeler, feeler)
DEFINE_COLUMNS(Guard, guard)
DEFINE_COLUMNS(Cover, cover)
DEFINE_COLUMNS(Walker, walker)

// The agents that have obstacles near, those with most first, so each rank is a leading run.
typedef struct {
    const Atlas *atlas;
    Agent body;
    Tuning tuning;
    int count, n_ranks;
    int order[BLOCK];
    Nearby nearby[BLOCK];
    Point positions[BLOCK];
    float walkers[PARTS(Walker) * BLOCK];
    float desires[PARTS(Desire) * BLOCK];
    // The first ranks are kept for every stage. The room after them serves each later one in turn.
    float barriers[PARTS(Barrier) * (KEPT_BARRIERS + BLOCK)];
    int kept_ranks;
} Lineup;

// Goes through the ranks of a lineup.
typedef struct {
    int rank, width, used;
    const float *barriers; // With a stride of `width`.
} Rank;

static void line_up(Lineup *lineup, const Block *block, const Task *task)
{
    const Agents *agents = &block->agents;
    Nearby nearby[BLOCK];
    int places[LONG_LIST + 2] = {0};
    lineup->n_ranks = lineup->kept_ranks = 0;
    for (int i = 0; i < agents->count; i++) {
        nearby[i] = atlas_look_up(task->atlas, agents->x[i], agents->y[i]);
        lineup->n_ranks = MAX(lineup->n_ranks, nearby[i].count);
        places[MIN(nearby[i].count, LONG_LIST)]++;
    }
    lineup->count = 0;
    for (int size = MIN(lineup->n_ranks, LONG_LIST); size > 0; size--) {
        int of_this_size = places[size];
        places[size] = lineup->count;
        lineup->count += of_this_size;
    }
    for (int i = 0; i < agents->count; i++) {
        if (nearby[i].count == 0)
            continue;
        int place = places[MIN(nearby[i].count, LONG_LIST)]++;
        lineup->order[place] = i;
        lineup->nearby[place] = nearby[i];
        lineup->positions[place] = (Point){agents->x[i], agents->y[i]};
        Walker walker = {vec2(agents->vx[i], agents->vy[i]), unit(facing_at(agents, i))};
        if (task->n_quarries > 0)
            walker.target = vec2(block->sights[0].x[i], block->sights[0].y[i]);
        else
            walker.intent = blend_at(block->blend + i, BLOCK);
        put_walker(lineup->walkers + place, BLOCK, walker);
    }
    lineup->atlas = task->atlas;
    lineup->body = block->herd->plan.body;
    lineup->tuning = task->tuning;
}

static void fetch_barriers(const Lineup *lineup, int rank, int width, float *barriers)
{
    const Barrier far_off = {{1e12f, 0}, {1e12f, 0}, 0};
    const Obstacle *obstacles = lineup->atlas->obstacles;
    for (int i = 0; i < width; i++) {
        Nearby nearby = lineup->nearby[i];
        put_barrier(barriers + i, width,
                    rank < nearby.count ? barrier_of(obstacles[nearby.indices[rank]],
                                                     lineup->positions[i], lineup->body.radius)
                                        : far_off);
    }
}

// Start from a zeroed Rank.
static bool next_rank(Lineup *lineup, Rank *rank)
{
    if (rank->rank == lineup->n_ranks)
        return false;
    if (rank->rank == 0)
        rank->width = lineup->count;
    while (lineup->nearby[rank->width - 1].count <= rank->rank)
        rank->width--;

    float *barriers = lineup->barriers + (ptrdiff_t)rank->used * PARTS(Barrier);
    if (rank->rank >= lineup->kept_ranks)
        fetch_barriers(lineup, rank->rank, rank->width, barriers);
    if (rank->used + rank->width <= KEPT_BARRIERS && rank->rank <= lineup->kept_ranks) {
        rank->used += rank->width;
        lineup->kept_ranks = MAX(lineup->kept_ranks, rank->rank + 1);
    }
    rank->barriers = barriers;
    rank->rank++;
    return true;
}

static void hand_back(const Lineup *lineup, Block *block)
{
    Desire idle = going_along(vec2(0, 0), vec2(0, 0), 0);
    for (int i = 0; i < block->agents.count; i++)
        put_desire(block->desires + i, BLOCK, idle);
    for (int i = 0; i < lineup->count; i++)
        put_desire(block->desires + lineup->order[i], BLOCK, desire_at(lineup->desires + i, BLOCK));
}

LAW Agent walking(Agent body, const Lineup *lineup, int i)
{
    Walker walker = walker_at(lineup->walkers + i, BLOCK);
    body.velocity = walker.velocity;
    body.heading = walker.heading;
    return body;
}

LAW Blend intent_at(const Lineup *lineup, int i)
{
    return walker_at(lineup->walkers + i, BLOCK).intent;
}

WIDE static void feel_all(Lineup *lineup, float *feelers)
{
    float clearance = lineup->tuning.clearance;
    for (Rank cursor = {0}; next_rank(lineup, &cursor);) {
        const Rank rank = cursor;
        EACH (i, rank.width)
            put_feeler(feelers + i, BLOCK,
                       feel(feeler_at(feelers + i, BLOCK),
                            barrier_at(rank.barriers + i, rank.width), clearance));
    }
}

WIDE static void avoid_all(Lineup *lineup)
{
    const Agent body = lineup->body;
    const Tuning tuning = lineup->tuning;
    const int count = lineup->count;
    float ahead[PARTS(Feeler) * BLOCK], left[PARTS(Feeler) * BLOCK], right[PARTS(Feeler) * BLOCK];
    float wanted[PARTS(Vec2) * BLOCK], guards[PARTS(Guard) * BLOCK];

    EACH (i, count)
        put_feeler(ahead + i, BLOCK,
                   feeler_ahead(walking(body, lineup, i), intent_at(lineup, i), tuning.look_ahead,
                                tuning.clearance));
    feel_all(lineup, ahead);
    EACH (i, count) {
        Feeler feeler = feeler_at(ahead + i, BLOCK);
        put_feeler(left + i, BLOCK, feeler_past(feeler, body, tuning.clearance, body.up));
        put_feeler(right + i, BLOCK, feeler_past(feeler, body, tuning.clearance, -body.up));
    }
    feel_all(lineup, left);
    feel_all(lineup, right);
    EACH (i, count) {
        Agent agent = walking(body, lineup, i);
        Vec2 detour = detour_velocity(agent, intent_at(lineup, i), feeler_at(ahead + i, BLOCK),
                                      feeler_at(left + i, BLOCK), feeler_at(right + i, BLOCK),
                                      tuning.speed, tuning.clearance);
        put_vec2(wanted + i, BLOCK, detour);
        put_guard(guards + i, BLOCK, start_guard(agent, detour));
    }
    for (Rank cursor = {0}; next_rank(lineup, &cursor);) {
        const Rank rank = cursor;
        EACH (i, rank.width)
            put_guard(guards + i, BLOCK,
                      keep_clear(guard_at(guards + i, BLOCK), walking(body, lineup, i),
                                 barrier_at(rank.barriers + i, rank.width),
                                 feeler_at(ahead + i, BLOCK).range, tuning.clearance));
    }
    EACH (i, count)
        put_desire(lineup->desires + i, BLOCK,
                   finish_guard(walking(body, lineup, i), intent_at(lineup, i),
                                vec2_at(wanted + i, BLOCK), guard_at(guards + i, BLOCK),
                                point_of_block(feeler_at(ahead + i, BLOCK)), tuning.clearance));
}

WIDE static void hide_all(Lineup *lineup)
{
    const Agent body = lineup->body;
    const Tuning tuning = lineup->tuning;
    const int count = lineup->count;
    float covers[PARTS(Cover) * BLOCK];

    EACH (i, count)
        put_cover(covers + i, BLOCK, no_cover());
    for (Rank cursor = {0}; next_rank(lineup, &cursor);) {
        const Rank rank = cursor;
        EACH (i, rank.width) {
            Other target = {walker_at(lineup->walkers + i, BLOCK).target};
            put_cover(covers + i, BLOCK,
                      consider_cover(cover_at(covers + i, BLOCK), target,
                                     barrier_at(rank.barriers + i, rank.width), tuning.clearance));
        }
    }
    EACH (i, count)
        put_desire(lineup->desires + i, BLOCK,
                   take_cover(walking(body, lineup, i), cover_at(covers + i, BLOCK), tuning.speed,
                              tuning.clearance));
}

void steer_avoid_obstacles(Block *block, const Task *task)
{
    Lineup lineup;
    line_up(&lineup, block, task);
    avoid_all(&lineup);
    hand_back(&lineup, block);
}

void steer_hide(Block *block, const Task *task)
{
    Lineup lineup;
    line_up(&lineup, block, task);
    hide_all(&lineup);
    hand_back(&lineup, block);
}
