#include "sim/explain.h"

#include <string.h>

#include "sim/navigation.h"

static Point as_point(Vec2 vector)
{
    return (Point){vector.x, vector.y};
}

static Point in_world(const Agents *agents, int i, Vec2 offset)
{
    return (Point){agents->x[i] + offset.x, agents->y[i] + offset.y};
}

typedef struct {
    Contribution *contributions;
    int n_behaviors;
} Notes;

// Until share_out() has run, a contribution's share is its weight times its urgency.
static void note_contributions(const Block *block, const Task *task, void *data)
{
    const Notes *notes = data;
    const Agents *agents = &block->agents;
    for (int i = 0; i < agents->count; i++) {
        if (!block_acts(block, task, i))
            continue;
        Desire desire = desire_at(block->desires + i, BLOCK);
        Contribution *contribution = &notes->contributions[i * notes->n_behaviors + task->index];
        *contribution = (Contribution){
            .desired = as_point(desire.velocity),
            .urgency = desire.urgency,
            .share = desire.urgency * task->tuning.weight,
            .has_target = task->n_targets > 0,
            .has_aim = task->n_targets > 0 || task->path || !is_zero(desire.aim),
            .aim = in_world(agents, i, desire.aim),
        };
        const NavigationMemory *memory = task->navigation;
        if (memory && memory->routes && desire.urgency > 0) {
            contribution->takes_routes = true;
            contribution->is_routed = memory->routes[block_agent(block, i)].mode > ROUTE_DIRECT;
            contribution->destination = in_world(agents, i, block_destination(block, task, i));
        }
        if (memory && memory->sightings) {
            contribution->is_unseen = !block->sightings[i].is_seen;
            contribution->search_seconds =
                (float)block->sightings[i].search_steps * block->state->plan.body.dt;
        }
        for (int which = 0; which < task->n_targets; which++)
            *(which == 0 ? &contribution->target : &contribution->other) =
                in_world(agents, i, vec2(block->targets[which].x[i], block->targets[which].y[i]));
    }
}

// From the highest priority down, each takes its part of what those above have left.
static void share_out(const Plan *plan, Contribution *contributions)
{
    float left = 1;
    for (int end = plan->n_tasks, first = end; end > 0; end = first) {
        float total = 0;
        do
            total += contributions[plan->tasks[--first].index].share;
        while (first > 0 && !plan->tasks[first - 1].ends_tier);
        for (int i = first; i < end; i++)
            contributions[plan->tasks[i].index].share *= left / most(total, 1);
        left *= most(1 - total, 0);
    }
}

void world_explain(World *world, int group, const int *agents, int count, Decision *decisions,
                   Contribution *contributions)
{
    world_sense(world);
    const GroupState *state = &world->groups[group];
    int n_behaviors = world->scene->groups[group].preset.n_behaviors;
    if (contributions)
        memset(contributions, 0, (size_t)count * n_behaviors * sizeof(Contribution));

    Agents copies = agents_new(MIN(count, BLOCK), 1);
    copies.per_trial = state->agents.per_trial;
    Block block;
    block_init(&block, world, state, true, MIN(count, BLOCK));
    for (int first = 0; first < count; first += BLOCK) {
        block.listed = agents + first;
        block.agents = agents_slice(&copies, 0, MIN(BLOCK, count - first));
        for (int i = 0; i < block.agents.count; i++)
            agents_copy_one(&copies, i, &state->agents, block.listed[i]);

        Notes notes = {contributions ? contributions + (ptrdiff_t)first * n_behaviors : NULL,
                       n_behaviors};
        block_gather_characters(&block);
        block_decide(&block, contributions ? note_contributions : NULL, &notes);
        for (int i = 0; i < block.agents.count; i++) {
            Vec2 desired = blend_at(block.blend + i, BLOCK).velocity;
            Vec2 steering = sub(desired, vec2(copies.vx[i], copies.vy[i]));
            decisions[first + i] = (Decision){as_point(desired), as_point(steering)};
            if (contributions)
                share_out(&state->plan, notes.contributions + (ptrdiff_t)i * n_behaviors);
        }
    }
    agents_free(&copies);
}
