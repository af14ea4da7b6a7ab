// The term of avoid_agents is costly, and most candidates are out of an agent's reach. So each lane
// is dealt only its own neighbors, one in each round. Short passes over all rounds keep the
// processor busier than one long one.
#include "laws/traffic.h"
#include "sim/loop.h"
#include "sim/neighbor-batch.h"

DEFINE_COLUMNS(Traffic, traffic)
DEFINE_COLUMNS(TrafficMemory, traffic_memory)

enum { WORD = 32, WORDS = MAX_WAITING / WORD };

// Which of the waiting candidates each lane is to get.
typedef struct {
    guint32 marks[WORDS][LANES];
    int starts[WORDS + 1][LANES]; // The round in which a lane gets to each word, and to the end.
} Hands;

// One neighbor for each lane.
typedef struct {
    int picks[LANES];
    _Alignas(64) GridEntry entries[LANES];
    float x[LANES], y[LANES], vx[LANES], vy[LANES], max_speeds[LANES], radii[LANES];
} Round;

// What the term reads of a watcher's group.
typedef struct {
    float max_speed, max_acceleration, response_time, radius, look_ahead, clearance;
} Driver;

DEFINE_COLUMNS(Driver, driver)

// Where all watchers are of one group and all candidates too, there is less to work out.
typedef struct {
    bool is_plain;
    Driver driver;        // If it is plain.
    const float *drivers; // If not.
} Cast;

LAW const Agent *body_of(const NeighborBatch *batch, int id)
{
    return &batch->world->groups[id >> MEMBER_BITS].plan.body;
}

LAW Driver driver_of(const NeighborBatch *batch, int id)
{
    const NeighborQuery *query = pass_query(batch->pass, batch->world, id >> MEMBER_BITS);
    const Tuning *tuning = &(query ? query : batch->query)->tasks[0]->tuning;
    const Agent *body = body_of(batch, id);
    return (Driver){body->max_speed, body->max_acceleration, body->response_time,
                    body->radius,    tuning->look_ahead,     tuning->clearance};
}

LAW Driver driver_in(Cast cast, int lane)
{
    return cast.is_plain ? cast.driver : driver_at(cast.drivers + lane, LANES);
}

LAW Agent driving(const NeighborBatch *batch, int lane, Driver driver)
{
    Agent agent = batch->world->groups[0].plan.body;
    agent.velocity = vec2(batch->vx[lane], batch->vy[lane]);
    agent.max_speed = driver.max_speed;
    agent.max_acceleration = driver.max_acceleration;
    agent.response_time = driver.response_time;
    agent.radius = driver.radius;
    return agent;
}

// Spelled out, since the instruction for it does not vectorize.
LAW int count_bits(guint32 bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f;
    bits += bits >> 8;
    return (int)((bits + (bits >> 16)) & 0xff);
}

// Reads the exponent of a float, which vectorizes where counting zeros does not.
LAW int place_of_bit(guint32 bit)
{
    union {
        float value;
        guint32 bits;
    } power = {(float)(gint32)bit};
    return (int)(power.bits >> 23 & 0xff) - 127;
}

// Goes by coarse positions, with slack for the fine ones. A mark too many adds nothing to the sums.
LAW void mark_in_reach(Hands *hands, const NeighborBatch *batch, Cast cast, int word)
{
    guint32 marks[LANES] = {0}, bit = 1;
    for (int j = word * WORD; j < MIN((word + 1) * WORD, batch->n_waiting); j++, bit <<= 1) {
        const GridEntry entry = batch->waiting[j];
        const Agent other = *body_of(batch, batch->waiting[cast.is_plain ? 0 : j].id);
        EACH (i, LANES) {
            Driver driver = driver_in(cast, i);
            float reach = avoid_agents_range(driving(batch, i, driver), other.max_speed,
                                             other.radius, driver.look_ahead, driver.clearance);
            Vec2 offset = vec2(entry.x - batch->x[i], entry.y - batch->y[i]);
            float loose = 1.0001f * reach + 2e-7f * (fabsf(batch->x[i]) + fabsf(batch->y[i]));
            bool is_near = (dot(offset, offset) < loose * loose) & (entry.id != batch->id[i]);
            marks[i] = is_near ? marks[i] | bit : marks[i];
        }
    }
    EACH (i, LANES) {
        hands->marks[word][i] = marks[i];
        hands->starts[word + 1][i] = hands->starts[word][i] + count_bits(marks[i]);
    }
}

// Takes each lane's first mark. A lane that has none left gets the first candidate.
LAW void take_marks(Hands *hands, int round, int *picks)
{
    EACH (i, LANES) {
        guint32 taken = 0;
        int first = 0;
        UNROLLED for (int word = 0; word < WORDS; word++)
        {
            guint32 marks = hands->marks[word][i];
            bool has_begun = round >= hands->starts[word][i];
            guint32 left = has_begun ? marks & (marks - 1) : marks;
            hands->marks[word][i] = left;
            taken |= marks ^ left;
            first = has_begun ? word * WORD : first;
        }
        picks[i] = taken ? first + place_of_bit(taken) : 0;
    }
}

// Returns the number of rounds. The neighbors get their offsets and velocities.
LAW int deal(const NeighborBatch *batch, Cast cast, Round *rounds)
{
    Hands hands = {0};
    for (int word = 0; word < WORDS; word++)
        mark_in_reach(&hands, batch, cast, word);
    const int *counts = hands.starts[WORDS];
    int n_rounds = 0;
    for (int i = 0; i < batch->count; i++)
        n_rounds = MAX(n_rounds, counts[i]);

    for (int r = 0; r < n_rounds; r++)
        take_marks(&hands, r, rounds[r].picks);
    for (int r = 0; r < n_rounds; r++)
        UNROLLED for (int i = 0; i < LANES; i++) rounds[r].entries[i] =
            batch->waiting[rounds[r].picks[i]];
    for (int r = 0; r < n_rounds; r++) {
        EACH (i, LANES) {
            Other neighbor = batch_neighbor(batch, i, rounds[r].entries[i], r < counts[i]);
            rounds[r].x[i] = neighbor.offset.x;
            rounds[r].y[i] = neighbor.offset.y;
            rounds[r].vx[i] = neighbor.velocity.x;
            rounds[r].vy[i] = neighbor.velocity.y;
        }
    }
    return n_rounds;
}

LAW void note_bodies(const NeighborBatch *batch, Round *round)
{
    UNROLLED for (int i = 0; i < LANES; i++)
    {
        const Agent *body = body_of(batch, round->entries[i].id);
        round->max_speeds[i] = body->max_speed;
        round->radii[i] = body->radius;
    }
}

LAW void add_rounds(NeighborBatch *restrict batch, Cast cast, Round *restrict rounds)
{
    const int n_rounds = deal(batch, cast, rounds);
    const Agent first = *body_of(batch, batch->waiting[0].id);
    for (int r = 0; r < n_rounds && !cast.is_plain; r++)
        note_bodies(batch, &rounds[r]);
    for (int r = 0; r < n_rounds; r++) {
        EACH (i, LANES) {
            Driver driver = driver_in(cast, i);
            Other neighbor = {vec2(rounds[r].x[i], rounds[r].y[i]),
                              vec2(rounds[r].vx[i], rounds[r].vy[i])};
            neighbor.max_speed = cast.is_plain ? first.max_speed : rounds[r].max_speeds[i];
            neighbor.radius = cast.is_plain ? first.radius : rounds[r].radii[i];
            put_traffic(batch->sums + i, LANES,
                        avoid_agents_term(traffic_at(batch->sums + i, LANES),
                                          driving(batch, i, driver), neighbor, driver.look_ahead,
                                          driver.clearance));
        }
    }
}

LAW bool is_plain(const NeighborBatch *batch)
{
    int differences = 0;
    for (int j = 0; j < batch->n_waiting; j++)
        differences |= batch->waiting[j].id ^ batch->waiting[0].id;
    for (int i = 0; i < batch->count; i++)
        differences |= batch->id[i] ^ batch->id[0];
    return differences >> MEMBER_BITS == 0;
}

WIDE(void, add_traffic, (NeighborBatch *restrict, batch))
{
    Round rounds[MAX_WAITING];
    if (is_plain(batch)) {
        add_rounds(batch, (Cast){true, driver_of(batch, batch->id[0])}, rounds);
        return;
    }
    float drivers[PARTS(Driver) * LANES] = {0};
    for (int i = 0; i < batch->count; i++)
        put_driver(drivers + i, LANES, driver_of(batch, batch->id[i]));
    add_rounds(batch, (Cast){false, .drivers = drivers}, rounds);
}

static void add_waiting(NeighborBatch *batch)
{
    if (batch->n_waiting > 0)
        add_traffic(batch);
    batch->n_waiting = 0;
}

static void add_candidates(NeighborBatch *batch, const GridEntry *candidates, int count,
                           float weight)
{
    for (int taken; count > 0; candidates += taken, count -= taken) {
        taken = MIN(count, MAX_WAITING - batch->n_waiting);
        memcpy(batch->waiting + batch->n_waiting, candidates, taken * sizeof(GridEntry));
        batch->n_waiting += taken;
        if (batch->n_waiting == MAX_WAITING)
            add_waiting(batch);
    }
}

static void finish_traffic(NeighborBatch *batch)
{
    add_waiting(batch);
    batch_write_sums(batch, PARTS(Traffic));
}

static float traffic_range(Agent body, Tuning tuning, Agent other)
{
    return avoid_agents_range(body, other.max_speed, other.radius, tuning.look_ahead,
                              tuning.clearance);
}

static const NeighborLoop TRAFFIC = {PARTS(Traffic), traffic_range, add_candidates, finish_traffic,
                                     .mixes_groups = true};

WIDE(void, steer_avoid_agents, (Block *, block), (const Task *, task))
{
    gather_tallies(block, task, PARTS(Traffic));
    const MemoryColumns memory = block_memory(block, task);
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    const Tuning tuning = task->tuning;
    EACH (i, agents.count)
        put_traffic_memory(memory.columns + i, memory.stride,
                           avoid_agents_memory(traffic_memory_at(memory.columns + i, memory.stride),
                                               traffic_at(block->tallies + i, BLOCK),
                                               agent_at(varied_body(body, block, i), &agents, i),
                                               blend_at(block->blend + i, BLOCK), agents.per_trial,
                                               tuning.look_ahead, tuning.clearance));
    EACH (i, agents.count)
        put_desire(
            block->desires + i, BLOCK,
            avoid_agents(traffic_memory_at(memory.columns + i, memory.stride),
                         traffic_at(block->tallies + i, BLOCK),
                         with_id(agent_at(varied_body(body, block, i), &agents, i), block->ids[i]),
                         blend_at(block->blend + i, BLOCK), varied_tuning(tuning, block, i).speed,
                         tuning.clearance, tuning.pattern));
}

// The tallies are in the block already, and start with the limits.
static void limit_by_traffic(Block *block, const Task *task)
{
    G_STATIC_ASSERT(offsetof(Traffic, limits) == 0);
}

const Descriptor avoid_agents_law = {steer_avoid_agents, INPUTS_avoid_agents, PARTS(TrafficMemory),
                                     .neighbors = &TRAFFIC, .limit = limit_by_traffic};
