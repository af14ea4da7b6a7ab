// The term of avoid_agents is costly, and most candidates are out of an agent's reach. So each lane
// is dealt only its own neighbors, one in each round. Short passes over all rounds keep the
// processor busier than one long one.
#include "laws/traffic.h"
#include "sim/loop.h"
#include "sim/neighbor-batch.h"

DEFINE_COLUMNS(Traffic, traffic)
DEFINE_COLUMNS(TrafficMemory, traffic_memory)
DEFINE_COLUMNS(Threats, threats)
DEFINE_COLUMNS(Company, company)
DEFINE_COLUMNS(Encounter, encounter)
DEFINE_COLUMNS(Guard, guard)

// The waiting candidates have a bit each in two words. The last bit is for the spare, which is
// dealt to a lane that has run out, and is far out of sight.
enum { WORD = 32, SPARE = 2 * WORD - 1 };
G_STATIC_ASSERT((int)SPARE == MAX_WAITING);

// One neighbor for each lane, and what the stages of the term make of it.
typedef struct {
    _Alignas(32) float motions[PARTS(Motion) * BATCH];
    float max_speeds[BATCH], radii[BATCH];
    float offsets[PARTS(Vec2) * BATCH];
    float encounters[PARTS(Encounter) * BATCH];
    float normals[PARTS(Vec2) * BATCH];
    float guards[PARTS(Guard) * BATCH];
} Round;

// What the term reads of a watcher's group.
typedef struct {
    float max_speed, max_acceleration, response_time, radius, look_ahead, clearance;
} Driver;

DEFINE_COLUMNS(Driver, driver)

// Who meets in a batch. Where all candidates are of one group, there is less to work out.
typedef struct {
    const float *drivers, *motions; // Columns with a value for each watcher.
    float dt, up;
    bool is_plain;
    Other other; // The candidates' body, if it is plain.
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
    return driver_at(cast.drivers + lane, BATCH);
}

LAW Agent watcher_in(Cast cast, int lane)
{
    Driver driver = driver_in(cast, lane);
    Motion motion = motion_at(cast.motions + lane, BATCH);
    return (Agent){.velocity = vec2(motion.vx, motion.vy),
                   .max_speed = driver.max_speed,
                   .max_acceleration = driver.max_acceleration,
                   .response_time = driver.response_time,
                   .radius = driver.radius,
                   .dt = cast.dt,
                   .up = cast.up};
}

LAW Other neighbor_in(Cast cast, const Round *round, int lane)
{
    Motion motion = motion_at(round->motions + lane, BATCH);
    return (Other){vec2_at(round->offsets + lane, BATCH), vec2(motion.vx, motion.vy),
                   .max_speed = cast.is_plain ? cast.other.max_speed : round->max_speeds[lane],
                   .radius = cast.is_plain ? cast.other.radius : round->radii[lane]};
}

// Goes by coarse positions, with slack for the fine ones. A mark too many adds nothing to the sums.
LAW void mark_in_reach(guint32 *marks, const NeighborBatch *batch, Cast cast, int first)
{
    for (int j = MIN(first + WORD, batch->n_waiting) - 1; j >= first; j--) {
        const GridEntry entry = batch->waiting[j];
        const Agent *body = body_of(batch, entry.id);
        const float max_speed = cast.is_plain ? cast.other.max_speed : body->max_speed;
        const float radius = cast.is_plain ? cast.other.radius : body->radius;
        EACH (i, BATCH) {
            Driver driver = driver_in(cast, i);
            Motion own = motion_at(cast.motions + i, BATCH);
            float range = avoid_agents_range(watcher_in(cast, i), max_speed, radius,
                                             driver.look_ahead, driver.clearance);
            float loose = 1.0001f * range + 2e-7f * (fabsf(own.x) + fabsf(own.y));
            Vec2 offset = vec2(entry.x - own.x, entry.y - own.y);
            bool is_near = (dot(offset, offset) < loose * loose) & (entry.id != batch->id[i]);
            marks[i] = 2 * marks[i] + is_near;
        }
    }
}

// Returns the number of rounds.
LAW int deal(const NeighborBatch *batch, Cast cast, Round *rounds)
{
    guint32 low[BATCH] = {0}, high[BATCH] = {0};
    mark_in_reach(low, batch, cast, 0);
    mark_in_reach(high, batch, cast, WORD);
    guint64 marks[BATCH], left = 0;
    UNROLLED for (int i = 0; i < BATCH; i++) left |= marks[i] = (guint64)high[i] << WORD | low[i];

    const GridEntry *waiting = batch->waiting;
    int n_rounds = 0;
    for (; left; n_rounds++) {
        Round *round = &rounds[n_rounds];
        const GridEntry *entries[BATCH];
        left = 0;
        UNROLLED for (int i = 0; i < BATCH; i++)
        {
            entries[i] = waiting + (unsigned)__builtin_ctzll(marks[i] | (guint64)1 << SPARE);
            left |= marks[i] &= marks[i] - 1;
            if (!cast.is_plain) {
                round->max_speeds[i] = body_of(batch, entries[i]->id)->max_speed;
                round->radii[i] = body_of(batch, entries[i]->id)->radius;
            }
        }
        gather_motions(round->motions, entries);
    }
    return n_rounds;
}

// Runs a statement for each lane `i` of each `round`, with the term's inputs at hand.
#define EACH_PAIR(statement)                                                                      \
    for (Round *round = rounds; round < rounds + n_rounds; round++) {                             \
        EACH (i, BATCH) {                                                                         \
            G_GNUC_UNUSED const Agent agent = watcher_in(cast, i);                                \
            G_GNUC_UNUSED const Driver driver = driver_in(cast, i);                               \
            G_GNUC_UNUSED const Other neighbor = neighbor_in(cast, round, i);                     \
            G_GNUC_UNUSED const Encounter encounter = encounter_at(round->encounters + i, BATCH); \
            statement;                                                                            \
        }                                                                                         \
    }

LAW void add_rounds(NeighborBatch *batch, Cast cast, Round *rounds)
{
    const int n_rounds = deal(batch, cast, rounds);
    if (n_rounds == 0)
        return;
    float *limits = batch->sums + offsetof(Traffic, limits) / sizeof(float) * BATCH;
    float *threats = batch->sums + offsetof(Traffic, threats) / sizeof(float) * BATCH;
    float *company = batch->sums + offsetof(Traffic, company) / sizeof(float) * BATCH;
    EACH_PAIR(put_vec2(
        round->offsets + i, BATCH,
        neighbor_of(motion_at(cast.motions + i, BATCH), motion_at(round->motions + i, BATCH))
            .offset))
    EACH_PAIR(put_encounter(round->encounters + i, BATCH,
                            encounter_with(agent, neighbor, driver.look_ahead, driver.clearance)))
    EACH_PAIR(put_vec2(round->normals + i, BATCH,
                       guard_normal(agent, neighbor, encounter, driver.clearance)))
    EACH_PAIR(put_threats(threats + i, BATCH,
                          add_threat(threats_at(threats + i, BATCH), agent, neighbor, encounter,
                                     driver.look_ahead, driver.clearance)))
    EACH_PAIR(put_guard(round->guards + i, BATCH,
                        guard_against(agent, neighbor, vec2_at(round->normals + i, BATCH),
                                      encounter.seen, driver.clearance)))
    EACH_PAIR(put_limits(
        limits + i, BATCH,
        add_limit(limits_at(limits + i, BATCH), agent, guard_at(round->guards + i, BATCH).limit)))
    EACH_PAIR(
        put_company(company + i, BATCH,
                    add_company(company_at(company + i, BATCH), agent, neighbor, encounter,
                                guard_at(round->guards + i, BATCH).bearing_down, driver.clearance)))
}

LAW bool is_plain(const NeighborBatch *batch)
{
    const Groups watched = batch->pass->watched;
    int differences = 0;
    for (int j = 0; j < batch->n_waiting && watched.end - watched.first > 1; j++)
        differences |= batch->waiting[j].id ^ batch->waiting[0].id;
    return differences >> MEMBER_BITS == 0;
}

WIDE(void, add_traffic, (NeighborBatch *restrict, batch))
{
    Round rounds[MAX_WAITING];
    // A copy, so that the compiler sees that no stage changes it.
    _Alignas(32) float motions[PARTS(Motion) * BATCH];
    memcpy(motions, batch->motions, sizeof motions);
    _Alignas(32) float drivers[PARTS(Driver) * BATCH];
    const Driver common = driver_of(batch, batch->id[0]);
    EACH (i, BATCH)
        put_driver(drivers + i, BATCH, common);
    for (int i = 1; i < BATCH && batch->pass->watchers.end - batch->pass->watchers.first > 1; i++)
        put_driver(drivers + i, BATCH, driver_of(batch, batch->id[i]));

    const Agent *first = body_of(batch, batch->waiting[0].id);
    const Other other = {.max_speed = first->max_speed, .radius = first->radius};
    batch->waiting[SPARE] = (GridEntry){.x = 1e15f, .id = batch->waiting[0].id};
    if (is_plain(batch))
        add_rounds(batch, (Cast){drivers, motions, first->dt, first->up, true, other}, rounds);
    else
        add_rounds(batch, (Cast){drivers, motions, first->dt, first->up, false}, rounds);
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

WIDE(void, finish_traffic, (NeighborBatch *, batch))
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

// Runs a statement for each agent `i` of the block, with the law's inputs at hand.
#define EACH_WATCHER(statement)                                                        \
    EACH (i, agents.count) {                                                           \
        const Agent agent =                                                            \
            with_id(agent_at(varied_body(body, block, i), &agents, i), block->ids[i]); \
        const Blend intent = blend_at(block->blend + i, BLOCK);                        \
        G_GNUC_UNUSED const Tuning tuning = varied_tuning(common, block, i);           \
        G_GNUC_UNUSED const Traffic tally = traffic_at(block->tallies + i, BLOCK);     \
        G_GNUC_UNUSED const TrafficMemory memory =                                     \
            traffic_memory_at(kept.columns + i, kept.stride);                          \
        statement;                                                                     \
    }

WIDE(void, steer_avoid_agents, (Block *, block), (const Task *, task))
{
    gather_tallies(block, task, PARTS(Traffic));
    const MemoryColumns kept = block_memory(block, task);
    const Agents agents = block->agents;
    const Agent body = block->state->plan.body;
    const Tuning common = task->tuning;
    float open_speeds[BLOCK], ways[PARTS(Vec2) * BLOCK];
    EACH_WATCHER(open_speeds[i] = open_speed_of(tally, agent, intent))
    EACH_WATCHER(put_traffic_memory(kept.columns + i, kept.stride,
                                    next_traffic_memory(memory, tally, agent, intent,
                                                        open_speeds[i], agents.per_trial,
                                                        tuning.look_ahead, tuning.clearance)))
    EACH_WATCHER(put_vec2(
        ways + i, BLOCK,
        way_through(memory, agent, intent, open_speeds[i], tuning.speed, tuning.clearance)))
    EACH_WATCHER(put_desire(block->desires + i, BLOCK,
                            give_way(memory, tally.company, agent, intent, vec2_at(ways + i, BLOCK),
                                     tuning.speed, tuning.pattern)))
}

// The tallies are in the block already, and start with the limits.
static bool limit_by_traffic(Block *block, const Task *task)
{
    G_STATIC_ASSERT(offsetof(Traffic, limits) == 0);
    return true;
}

const Descriptor avoid_agents_law = {steer_avoid_agents, INPUTS_avoid_agents, PARTS(TrafficMemory),
                                     .neighbors = &TRAFFIC, .limit = limit_by_traffic};
