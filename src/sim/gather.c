// Copies what a behavior reads into the block's own arrays, so that its loop has no lookups.
#include "laws/character.h"
#include "routes/wrapping.h"
#include "sim/block.h"

// Defines a loop that gathers, for each agent i, the target at an index.
#define DEFINE_GATHER(name, index)                                               \
    WIDE(void, name, (TargetColumns *, columns), (const Agents *, seekers),      \
         (const Agents *, seen), (const int *, indices), (bool, with_facing))    \
    {                                                                            \
        const Agents agents = *seekers, targets = *seen;                         \
        EACH (i, agents.count) {                                                 \
            Vec2 offset = offset_to((Point){targets.x[index], targets.y[index]}, \
                                    (Point){agents.x[i], agents.y[i]});          \
            columns->x[i] = offset.x;                                            \
            columns->y[i] = offset.y;                                            \
            columns->vx[i] = targets.vx[index];                                  \
            columns->vy[i] = targets.vy[index];                                  \
        }                                                                        \
        const int n_facings = with_facing ? agents.count : 0;                    \
        EACH (i, n_facings) {                                                    \
            Vec2 facing = facing_at(&targets, index);                            \
            columns->facing_x[i] = facing.x;                                     \
            columns->facing_y[i] = facing.y;                                     \
        }                                                                        \
    }

DEFINE_GATHER(gather_the_same, 0)
DEFINE_GATHER(gather_in_step, i)
DEFINE_GATHER(gather_listed, indices[i])

WIDE(void, gather_homes, (TargetColumns *, columns), (const Block *, block))
{
    const int count = block->agents.count;
    EACH (i, count) {
        columns->x[i] = block->homes[i];
        columns->y[i] = block->homes[BLOCK + i];
        columns->vx[i] = columns->vy[i] = columns->facing_y[i] = 0;
        columns->facing_x[i] = 1;
    }
}

static void gather_targets(Block *block, const TargetSource *source, int which, bool with_facing)
{
    TargetColumns *columns = &block->targets[which];
    if (source->kind == TARGET_HOME) {
        block->target_bodies[which] = (Other){0};
        gather_homes(columns, block);
        return;
    }
    if (source->kind == TARGET_POINT) {
        Point point = *source->point;
        float zero = 0, one = 1;
        Agents standing = {1, 1, &point.x, &point.y, &zero, &zero, &one, &zero};
        block->target_bodies[which] = (Other){0};
        gather_the_same(columns, &block->agents, &standing, NULL, with_facing);
        return;
    }

    const GroupState *watched = &block->world->groups[source->group];
    const Agents *seen = history_frame(&watched->history, block->world->steps - source->delay);
    block->target_bodies[which] =
        (Other){.max_speed = watched->plan.body.max_speed, .radius = watched->plan.body.radius};
    if (seen->count == 1) {
        gather_the_same(columns, &block->agents, seen, NULL, with_facing);
    } else if (!source->search && !block->listed && block->agents.per_trial == 1) {
        Agents partners = agents_slice(seen, block->first, block->agents.count);
        gather_in_step(columns, &block->agents, &partners, NULL, with_facing);
    } else {
        for (int i = 0; i < block->agents.count; i++) {
            int agent = block_agent(block, i);
            block->ids[i] =
                source->search ? source->search->nearest[agent] : agent / block->agents.per_trial;
        }
        gather_listed(columns, &block->agents, seen, block->ids, with_facing);
    }
}

WIDE(void, take_shorter_ways, (float *, x), (float *, y), (int, count), (Vec2, period))
{
    EACH (i, count) {
        Vec2 offset = shortest_offset(vec2(x[i], y[i]), period);
        x[i] = offset.x;
        y[i] = offset.y;
    }
}

// A point beyond a wrapped edge can never be reached, and so means "keep going that way".
static bool is_outside(const World *world, const TargetSource *source)
{
    return source->kind == TARGET_POINT &&
           !point_equal(box_clamp(world->solids->world, *source->point), *source->point);
}

void block_gather_target(Block *block, const TargetSource *source, int which, bool with_facing)
{
    Vec2 period = sight_period(block->world->sight);
    TargetColumns *columns = &block->targets[which];
    gather_targets(block, source, which, with_facing);
    if (period.x > 0 && !is_outside(block->world, source))
        take_shorter_ways(columns->x, columns->y, block->agents.count, period);
}

void block_gather(Block *block, const Task *task)
{
    for (int i = 0; i < task->n_targets; i++)
        block_gather_target(block, &task->targets[i], i, task->law->reads_target_heading);
}

Vec2 target_offset(const World *world, const GroupState *group, const TargetSource *source,
                   int agent)
{
    Point place = source->kind == TARGET_POINT ? *source->point : (Point){0};
    if (source->kind == TARGET_HOME) {
        place = group->character.origins[agent].home;
    } else if (source->kind == TARGET_GROUP) {
        const Agents *seen =
            history_frame(&world->groups[source->group].history, world->steps - source->delay);
        int target =
            source->search ? source->search->nearest[agent] : agent / group->agents.per_trial;
        place = (Point){seen->x[target], seen->y[target]};
    }
    Vec2 offset = offset_to(place, (Point){group->agents.x[agent], group->agents.y[agent]});
    return is_outside(world, source) ? offset : shortest_offset(offset, sight_period(world->sight));
}

WIDE(void, clear_characters, (Block *, block), (int, count))
{
    EACH (i, count) {
        block->factors[i] = 1;
        put_vec2(block->facing + i, BLOCK, vec2(1, 0));
        block->entered[i] = false;
    }
}

void block_init(Block *block, const World *world, const GroupState *state, bool is_detailed,
                int count)
{
    block->world = world;
    block->state = state;
    block->first = 0;
    block->listed = NULL;
    block->is_detailed = is_detailed;
    clear_characters(block, count);
}

LAW void gather_origin(Block *block, int i, Origin origin, float variation)
{
    Point position = {block->agents.x[i], block->agents.y[i]};
    put_vec2(block->homes + i, BLOCK, offset_to(origin.home, position));
    block->factors[i] = variation_factor(origin.draw, variation);
}

WIDE(void, gather_origins, (Block *, block), (const Origin *, origins))
{
    const int count = block->agents.count, first = block->first;
    const float variation = block->state->plan.variation;
    if (block->listed) {
        for (int i = 0; i < count; i++)
            gather_origin(block, i, origins[block->listed[i]], variation);
    } else {
        EACH (i, count)
            gather_origin(block, i, origins[first + i], variation);
    }
}

void block_gather_characters(Block *block)
{
    const Character *character = &block->state->character;
    const int count = block->agents.count;
    if (character->origins) {
        Vec2 period = sight_period(block->world->sight);
        gather_origins(block, character->origins);
        if (period.x > 0)
            take_shorter_ways(block->homes, block->homes + BLOCK, count, period);
    }
    for (int i = 0; block->state->plan.view_cosine > -1 && i < count; i++)
        put_vec2(block->facing + i, BLOCK,
                 vec2_at(character->facing + block_agent(block, i), character->count));
    // A block that steps gets its states as it takes its exits.
    for (int i = 0; character->states && block->listed && i < count; i++)
        block->state_bits[i] = 1U << character->states[block->listed[i]];
}

MemoryColumns block_memory(Block *block, const Task *task)
{
    float *columns = block->state->memories[task->index].columns;
    ptrdiff_t stride = block->state->agents.count;
    if (!columns)
        return (MemoryColumns){0};
    if (!block->listed)
        return (MemoryColumns){columns + block->first, stride};
    for (int part = 0; part < task->law->memory_parts; part++)
        for (int i = 0; i < block->agents.count; i++)
            block->spare_memory[part * BLOCK + i] = columns[part * stride + block->listed[i]];
    return (MemoryColumns){block->spare_memory, BLOCK};
}
