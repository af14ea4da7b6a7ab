#include "sim/passes.h"

#include <string.h>

enum { MAX_EVERYWHERE = 64, MIN_CELL_SAMPLE = 64, MAX_CELL_SAMPLE = 1024 };

// Groups that avoid the same agents share a pass, if the cells that each needs are within this
// factor. Then all lanes are busy, even where the groups mingle.
static const double SHARED_CELLS = 1.15;

static int count_of(const World *world, int group)
{
    return world->scene->groups[group].count;
}

// How far apart the centers of a watcher and a neighbor can be, and still matter.
static double reach_between(const World *world, const Pass *pass, int watcher, int watched)
{
    const NeighborQuery *query = pass_query(pass, world, watcher);
    float reach = 0;
    for (int term = 0; query && term < MAX_TERMS; term++)
        if (query->tasks[term])
            reach = most(reach, query->loop->range(world->groups[watcher].plan.body,
                                                   query->tasks[term]->tuning,
                                                   world->groups[watched].plan.body));
    return reach;
}

// A sum can do with a sample of a crowded cell. Limits need every neighbor, so for them a cell is
// read whole unless it holds more than fit in it side by side.
static int cell_sample(const World *world, const Pass *pass)
{
    const Task *task = pass_first_query(pass, world)->tasks[0];
    double fitting = 0;
    for (int group = pass->watched.first; task && task->law->limit && group < pass->watched.end;
         group++) {
        double abreast = pass->cell_size / (2 * world->groups[group].plan.body.radius + TINY) + 1;
        fitting += MIN(1.2 * abreast * abreast, count_of(world, group));
    }
    return (int)CLAMP(fitting, MIN_CELL_SAMPLE, MAX_CELL_SAMPLE);
}

// A few fast or large agents are offered to everyone, rather than swelling the cells of a crowd.
static void cut_cells(const World *world, Pass *pass)
{
    double own_reach = 0, reach = 1e-6;
    int n_watchers = 0, n_watched = 0, n_both = 0, n_everywhere = 0;
    for (int group = pass->watchers.first; group < pass->watchers.end; group++) {
        own_reach = MAX(own_reach, reach_between(world, pass, group, group));
        n_watchers += pass->query_numbers[group] ? count_of(world, group) : 0;
    }
    for (int group = pass->watched.first; group < pass->watched.end; group++) {
        double needed = 0;
        for (int watcher = pass->watchers.first; watcher < pass->watchers.end; watcher++)
            needed = MAX(needed, reach_between(world, pass, watcher, group));
        int count = count_of(world, group);
        pass->is_everywhere[group] = needed > own_reach && !pass->query_numbers[group] &&
                                     n_everywhere + count <= MAX_EVERYWHERE;
        n_everywhere += pass->is_everywhere[group] ? count : 0;
        reach = pass->is_everywhere[group] ? reach : MAX(reach, needed);
        n_watched += count;
        n_both += pass->query_numbers[group] ? count : 0;
    }
    pass->cell_size = reach * 1.0001;
    pass->n_keys = grid_keys_for(n_watched);
    pass->cell_sample = cell_sample(world, pass);
    pass->sorts_apart = n_both < n_watchers || n_watched - n_watchers > n_watchers / 8;
}

static Pass lone_pass(const World *world, int group, int index)
{
    int watched = world->groups[group].plan.queries[index].group;
    Pass pass = {{watched, watched + 1}, {group, group + 1}};
    if (watched == ALL_GROUPS)
        pass.watched = (Groups){0, world->scene->n_groups};
    pass.query_numbers[group] = (guint8)(index + 1);
    cut_cells(world, &pass);
    return pass;
}

static bool watch_the_same(const Pass *a, const Pass *b)
{
    return a->watched.first == b->watched.first && a->watched.end == b->watched.end;
}

static bool can_share(const World *world, const Pass *pass, const Pass *lone)
{
    return watch_the_same(pass, lone) && !pass->query_numbers[lone->watchers.first] &&
           pass_first_query(pass, world)->loop == pass_first_query(lone, world)->loop &&
           MAX(pass->cell_size, lone->cell_size) <=
               SHARED_CELLS * MIN(pass->cell_size, lone->cell_size);
}

// False if no earlier pass can take it in.
static bool join(const World *world, GArray *passes, const Pass *lone)
{
    if (!pass_first_query(lone, world)->loop->mixes_groups)
        return false;
    int group = lone->watchers.first;
    for (guint i = 0; i < passes->len; i++) {
        Pass *pass = &g_array_index(passes, Pass, i);
        if (can_share(world, pass, lone)) {
            pass->query_numbers[group] = lone->query_numbers[group];
            pass->watchers.end = group + 1;
            return true;
        }
    }
    return false;
}

GArray *plan_passes(const World *world)
{
    GArray *passes = g_array_new(FALSE, FALSE, sizeof(Pass));
    for (int group = 0; group < world->scene->n_groups; group++) {
        for (int i = 0; i < world->groups[group].plan.n_queries && count_of(world, group) > 0;
             i++) {
            Pass lone = lone_pass(world, group, i);
            if (!join(world, passes, &lone))
                g_array_append_val(passes, lone);
        }
    }
    for (guint i = 0; i < passes->len; i++) {
        Pass *pass = &g_array_index(passes, Pass, i);
        cut_cells(world, pass);
        pass->keeps_grid = i > 0 && watch_the_same(pass, pass - 1) &&
                           pass->cell_size == pass[-1].cell_size &&
                           memcmp(pass->is_everywhere, pass[-1].is_everywhere, MAX_GROUPS) == 0;
    }
    return passes;
}
