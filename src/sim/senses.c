// What agents see at the start of a step: targets as they were, the nearest of each, and neighbors.
#include "sim/state.h"

static const int *run_search(World *world, NearestSearch *search)
{
    if (search->nearest)
        return search->nearest;
    const GroupState *watched = &world->groups[search->target_group];
    const Agents *targets = search->delay == 0
                                ? &watched->agents
                                : history_frame(&watched->history, world->steps - search->delay);
    search->nearest =
        finder_run(search->finder, &world->groups[search->group].agents, targets,
                   search->group == search->target_group, world->sight->period, world->threads);
    world->has_searched = true;
    return search->nearest;
}

static void sense_for(World *world, const GroupState *state, Task *task)
{
    for (int i = 0; i < task->n_targets; i++)
        if (task->targets[i].search)
            run_search(world, task->targets[i].search);
    if (task->law->advance_clock)
        task->law->advance_clock(task, state->plan.body);
}

void world_sense(World *world)
{
    if (world->has_sensed)
        return;
    GroupState *groups = world->groups;
    for (int group = 0; group < world->scene->n_groups; group++)
        history_record(&groups[group].history, &groups[group].agents, world->steps);
    for (int group = 0; group < world->scene->n_groups; group++) {
        const Plan *plan = &groups[group].plan;
        for (int i = 0; i < plan->n_tasks; i++)
            sense_for(world, &groups[group], &plan->tasks[i]);
        for (int i = 0; i < plan->n_exits; i++)
            if (plan->exits[i].has_target && plan->exits[i].target.search)
                run_search(world, plan->exits[i].target.search);
    }
    world_sum_neighbors(world);
    world->has_sensed = true;
}

static void forget_nearest(gpointer key, gpointer search, gpointer unused)
{
    ((NearestSearch *)search)->nearest = NULL;
}

void world_forget_senses(World *world)
{
    if (world->has_searched)
        g_hash_table_foreach(world->searches, forget_nearest, NULL);
    world->has_sensed = world->has_searched = false;
}

void world_find_nearest(World *world, int group, int first, int count, int target_group,
                        int *nearest)
{
    int per_trial = world->groups[group].agents.per_trial;
    int targets = world->groups[target_group].agents.per_trial;
    if (targets > 1) {
        const int *found = run_search(world, world_search(world, group, target_group, 0));
        for (int i = 0; i < count; i++)
            nearest[i] = found[first + i];
        return;
    }
    bool is_anybody = targets == 1 && group != target_group;
    for (int i = 0, trial = first / MAX(per_trial, 1); i < count; trial++)
        for (int end = MIN((trial + 1) * per_trial - first, count); i < end; i++)
            nearest[i] = is_anybody ? trial : -1;
}
