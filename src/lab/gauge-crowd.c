// Collisions in a crowd.
//
// A group's span is its radius plus its longest step. Groups of about the widest span are the
// hosts: they go in a grid whose cells suit them, and meet each other and the narrower guests. Then
// the hosts leave and the next widest take their place, so one giant or bullet slows nobody else.
//
// Agents that are next to each other in a grid sit on a bench, a lane each, and the hosts of the
// cells around come by. A rough test in floats picks the few that are worth the exact one.
#include <float.h>

#include "lab/gauges.h"
#include "sim/agents.h"
#include "sim/workers.h"

enum {
    CHUNK = 128 * LANES,
    MARKS = 32,
    /// A cell with more than this many is a pile, where every agent touches every other.
    PILE = 100,
    TRIED_IN_PILE = LANES,
};

/// One trial's members of a group.
typedef struct {
    const double *x, *y, *from_x, *from_y;
    double radius;
} Members;

typedef struct {
    const Meter *meter;
    int trial;
    Members groups[MAX_GROUPS];
    double cell_size;
    const Grid *seated; ///< The hosts themselves, or the guests.
    GMutex mutex;       ///< Guards the meter's collisions.
} Party;

/// Seats from `first` on in a grid. Spare lanes repeat the last.
typedef struct {
    int first, count;
    float rough_x[LANES], rough_y[LANES], rough_reach[LANES];
    int id[LANES], key[LANES];
    double x[LANES], y[LANES], from_x[LANES], from_y[LANES], radius[LANES];
    Collisions tally[MAX_GROUPS];
} Bench;

/// The cells whose hosts an agent meets: `cells` keys, from its own plus `shift` on.
typedef struct {
    int shift, cells;
    bool skips_earlier; ///< Of those in its own cell, it meets only the ones after it.
} Row;

LAW void seat(const Party *party, Bench *bench)
{
    for (int k = 0; k < LANES; k++) {
        const GridEntry *entry = &party->seated->entries[bench->first + MIN(k, bench->count - 1)];
        const Members *group = &party->groups[entry->id >> MEMBER_BITS];
        int i = entry->id & MEMBER_MASK;
        bench->id[k] = entry->id;
        bench->key[k] = entry->key;
        bench->x[k] = group->x[i];
        bench->y[k] = group->y[i];
        bench->from_x[k] = group->from_x[i];
        bench->from_y[k] = group->from_y[i];
        bench->radius[k] = group->radius;
    }
    const float cell_size = (float)party->cell_size;
    EACH (k, LANES) {
        float x = (float)bench->x[k], y = (float)bench->y[k];
        bench->rough_x[k] = x;
        bench->rough_y[k] = y;
        bench->rough_reach[k] = cell_size + 2 * FLT_EPSILON * (fabsf(x) + fabsf(y) + cell_size);
    }
}

// A bit for each host that ends the step within a cell's size of somebody on the bench.
LAW guint32 mark_near(const Bench *bench, const GridEntry *hosts, int count)
{
    guint32 marks[LANES] = {0}, all = 0;
    for (int j = 0; j < count; j++) {
        const GridEntry host = hosts[j];
        EACH (k, LANES) {
            Vec2 apart = vec2(host.x - bench->rough_x[k], host.y - bench->rough_y[k]);
            bool is_near = dot(apart, apart) <= bench->rough_reach[k] * bench->rough_reach[k];
            marks[k] |= (is_near & (host.id != bench->id[k])) ? 1U << j : 0;
        }
    }
    EACH (k, LANES)
        all |= marks[k];
    return all;
}

LAW Pass pass_to_host(const Bench *bench, int k, Members group, int i)
{
    return (Pass){vec2((float)(group.from_x[i] - bench->from_x[k]),
                       (float)(group.from_y[i] - bench->from_y[k])),
                  vec2((float)(group.x[i] - bench->x[k]), (float)(group.y[i] - bench->y[k]))};
}

// A bench spans several cells, so each lane checks that the host is in its own row.
LAW void meet(const Party *party, Bench *bench, Row row, int place)
{
    const Grid *grid = &party->meter->hosts;
    const GridEntry host = grid->entries[place];
    const Members group = party->groups[host.id >> MEMBER_BITS];
    const int i = host.id & MEMBER_MASK, key_mask = grid->n_keys - 1;
    const int earlier = row.skips_earlier ? place - bench->first : LANES;
    guint32 hits = 0;
    EACH (k, LANES) {
        int cell = (host.key - bench->key[k] - row.shift) & key_mask;
        bool is_due = (cell < row.cells) & ((cell > 0) | (k < earlier)) & (k < bench->count);
        float reach = (float)(group.radius + bench->radius[k]);
        hits |= (guint32)(is_due & pass_collides(pass_to_host(bench, k, group, i), reach)) << k;
    }
    for (; hits; hits &= hits - 1) {
        int k = __builtin_ctz(hits);
        note_meeting(party->meter, &bench->tally[bench->id[k] >> MEMBER_BITS],
                     &bench->tally[host.id >> MEMBER_BITS], pass_to_host(bench, k, group, i),
                     (float)(group.radius + bench->radius[k]));
    }
}

WIDE static void meet_run(const Party *party, Bench *bench, Row row, int first, int end)
{
    for (; first < end; first += MARKS) {
        const GridEntry *hosts = party->meter->hosts.entries + first;
        for (guint32 near = mark_near(bench, hosts, MIN(MARKS, end - first)); near;
             near &= near - 1)
            meet(party, bench, row, first + __builtin_ctz(near));
    }
}

static void meet_cells(const Party *party, Bench *bench, Row row, int key, int end_key)
{
    const int *starts = party->meter->hosts.starts;
    int stride = starts[end_key] - starts[key] > PILE ? 1 : end_key - key;
    for (; key < end_key; key += stride) {
        int first = starts[key], end = starts[key + stride];
        bool is_pile = end - first > PILE;
        if (row.skips_earlier && first <= bench->first && bench->first < end)
            first = bench->first + 1;
        meet_run(party, bench, row, first, is_pile ? MIN(end, first + TRIED_IN_PILE) : end);
    }
}

static void meet_row(const Party *party, Bench *bench, Row row)
{
    int n_keys = party->meter->hosts.n_keys;
    int key = (bench->key[0] + row.shift) & (n_keys - 1);
    int end = key + MIN(bench->key[LANES - 1] - bench->key[0] + row.cells, n_keys);
    meet_cells(party, bench, row, key, MIN(end, n_keys));
    if (end > n_keys)
        meet_cells(party, bench, row, 0, end - n_keys);
}

// Each pair meets once: a host looks only at those after it in its row, and at the next row.
WIDE static void serve(const Party *party, Bench *bench)
{
    const Grid *hosts = &party->meter->hosts;
    bool are_hosts = party->seated == hosts;
    seat(party, bench);
    if (hosts->n_keys == 0) {
        meet_run(party, bench, (Row){0, 1, are_hosts}, are_hosts ? bench->first + 1 : 0,
                 hosts->count);
        return;
    }
    if (!are_hosts)
        meet_row(party, bench, (Row){-hosts->width - 1, 3});
    meet_row(party, bench, are_hosts ? (Row){0, 2, true} : (Row){-1, 3});
    meet_row(party, bench, (Row){hosts->width - 1, 3});
}

static void serve_chunk(void *data, int first, int end)
{
    Party *party = data;
    const Meter *meter = party->meter;
    Bench bench;
    g_mutex_lock(&party->mutex);
    for (int group = 0; group < meter->n_groups; group++)
        bench.tally[group] =
            (Collisions){0, meter->groups[group].collisions[party->trial].first_time};
    g_mutex_unlock(&party->mutex);

    for (bench.first = first; bench.first < end; bench.first += LANES) {
        bench.count = MIN(LANES, end - bench.first);
        serve(party, &bench);
    }

    g_mutex_lock(&party->mutex);
    for (int group = 0; group < meter->n_groups; group++)
        note_collisions(&meter->groups[group].collisions[party->trial], bench.tally[group].count,
                        bench.tally[group].first_time);
    g_mutex_unlock(&party->mutex);
}

// Each lane keeps its own greatest, so that the loop vectorizes.
WIDE static double longest_step(Members group, int count)
{
    float squares[LANES] = {0}, longest = 0;
    for (int first = 0; first < count; first += LANES) {
        EACH (k, MIN(LANES, count - first)) {
            int i = first + k;
            Vec2 step =
                vec2((float)(group.x[i] - group.from_x[i]), (float)(group.y[i] - group.from_y[i]));
            squares[k] = most(squares[k], dot(step, step));
        }
    }
    for (int k = 0; k < LANES; k++)
        longest = most(longest, squares[k]);
    return sqrtf(longest);
}

// Moves the groups whose span is over half the widest to the end of the list. Returns the first.
static int pick_hosts(GridSource *groups, int count, const double *spans, double *widest)
{
    *widest = 0;
    for (int i = 0; i < count; i++)
        *widest = MAX(*widest, spans[groups[i].group]);
    for (int i = count - 1; i >= 0; i--) {
        if (spans[groups[i].group] >= *widest / 2) {
            GridSource host = groups[i];
            groups[i] = groups[--count];
            groups[count] = host;
        }
    }
    return count;
}

static void seat_and_serve(Party *party, Grid *grid, const GridSource *groups, int n_groups,
                           int n_keys, int threads)
{
    grid_fill(grid, groups, n_groups, party->cell_size, n_keys, threads);
    party->seated = grid;
    share_work(threads, grid->count, CHUNK, serve_chunk, party);
}

void gauge_crowd(Meter *meter, const World *world, int trial)
{
    Party party;
    party.meter = meter;
    party.trial = trial;
    g_mutex_init(&party.mutex);
    GridSource groups[MAX_GROUPS];
    double spans[MAX_GROUPS];
    for (int group = 0; group < meter->n_groups; group++) {
        const Gauges *gauges = &meter->groups[group];
        int first = trial * gauges->per_trial;
        Agents agents = agents_slice(world_agents(world, group), first, gauges->per_trial);
        double radius = world_scene(world)->groups[group].preset.body.radius;
        party.groups[group] =
            (Members){agents.x, agents.y, gauges->from_x + first, gauges->from_y + first, radius};
        groups[group] = (GridSource){agents, group};
        spans[group] = radius + longest_step(party.groups[group], agents.count);
    }

    int threads = world_threads(world);
    for (int left = meter->n_groups, n_guests; left > 0; left = n_guests) {
        double widest;
        n_guests = pick_hosts(groups, left, spans, &widest);
        int n_hosts = 0;
        for (int i = n_guests; i < left; i++)
            n_hosts += groups[i].agents.count;
        party.cell_size = fmax(2.001 * widest, 1e-3);
        int n_keys = grid_keys_for(n_hosts);
        seat_and_serve(&party, &meter->hosts, groups + n_guests, left - n_guests, n_keys, threads);
        if (n_guests > 0 && n_hosts > 0)
            seat_and_serve(&party, &meter->guests, groups, n_guests, n_keys, threads);
    }
    g_mutex_clear(&party.mutex);
}
