// Turns the scene into what the loops need: floats, indices and the order of work.
#include "laws/character.h"
#include "laws/motion.h"
#include "routes/contacts.h"
#include "sim/navigation.h"
#include "sim/passes.h"

// Terms share a pass while their ranges are within this factor. Beyond it, the cells of
// the widest would hold too many for the narrowest.
static const float SHARED_RANGES = 3;

static Agent body_of(const Scene *scene, const Body *body)
{
    return (Agent){
        .heading = vec2(1, 0),
        .max_speed = (float)body->max_speed,
        .max_acceleration = (float)body->max_acceleration,
        .response_time = (float)body->response_time,
        .radius = (float)body->radius,
        .max_turn_rate = (float)body->max_turn_rate,
        .response = response_over(1.0 / scene->rate, body->response_time),
        .dt = (float)(1.0 / scene->rate),
        .up = y_up(scene),
    };
}

#define TUNED_VALUE(key) .key = (float)behavior->key,

static Tuning tuning_of(const Behavior *behavior, const Body *body)
{
    return (Tuning){.speed = (float)behavior_speed(behavior, body),
                    .offset = vec2((float)behavior->offset.x, (float)behavior->offset.y),
                    .pattern = behavior->pattern,
                    EACH_TUNED_NUMBER(TUNED_VALUE)};
}

static const ObstacleGrid *use_obstacle_grid(World *world, ObstacleGridKind kind, double margin,
                                             GPtrArray *known)
{
    ObstacleGrid *grid = obstacle_grid_for(world->solids, kind, margin, known);
    if (grid)
        g_ptr_array_add(world->obstacle_grids, grid);
    if (grid && !g_ptr_array_find(known, grid, NULL))
        g_ptr_array_add(known, grid);
    return grid;
}

// False when there is nobody to target.
static bool find_target(World *world, int group, const Target *target, int delay,
                        TargetSource *source)
{
    *source = (TargetSource){target->kind, &target->point, .delay = delay};
    if (target->kind != TARGET_GROUP)
        return target->kind != TARGET_NONE;
    source->group = scene_find_group(world->scene, target->group);
    int count = source->group < 0 ? 0 : world->scene->groups[source->group].count;
    if (count > 1)
        source->search = world_search(world, group, source->group, delay);
    return count > (source->group == group ? 1 : 0);
}

static bool add_target(World *world, int group, Task *task, const Target *target)
{
    return find_target(world, group, target, world->groups[group].plan.delay,
                       &task->targets[task->n_targets++]);
}

static void plan_exits(World *world, int group)
{
    const Preset *preset = &world->scene->groups[group].preset;
    Plan *plan = &world->groups[group].plan;
    plan->n_exits = preset->n_exits;
    plan->exits = g_new0(PlannedExit, preset->n_exits);
    for (int i = 0, timer = 2; i < preset->n_exits; i++) {
        PlannedExit *planned = &plan->exits[i];
        const Exit *exit = planned->exit = &preset->exits[i];
        int delay = exit->when == WHEN_TOUCHES ? 0 : plan->delay;
        planned->has_target = find_target(world, group, &exit->target, delay, &planned->target);
        planned->timer = exit->when == WHEN_LOST ? timer++ : 0;
    }
}

static int watched_group(const Scene *scene, int group, const Behavior *behavior)
{
    if (behavior_watches_neighbors(behavior) && behavior->target.kind == TARGET_GROUP)
        return scene_find_group(scene, behavior->target.group);
    return behavior_has_role(behavior, ROLE_AVOIDS_AGENTS) ? ALL_GROUPS : group;
}

static bool can_join(const NeighborQuery *query, const Descriptor *law, int watched, float range)
{
    if (query->loop != law->neighbors || query->group != watched || query->tasks[law->term])
        return false;
    for (int i = 0; i < MAX_TERMS; i++)
        if (query->tasks[i] &&
            most(query->ranges[i], range) > SHARED_RANGES * least(query->ranges[i], range))
            return false;
    return true;
}

static void add_query(World *world, int group, Task *task)
{
    Plan *plan = &world->groups[group].plan;
    const Descriptor *law = task->law;
    int watched = watched_group(world->scene, group, task->behavior);
    float range = law->neighbors->range(plan->body, task->tuning, plan->body);
    NeighborQuery *query = plan->queries, *fresh = plan->queries + plan->n_queries;
    while (query < fresh && !can_join(query, law, watched, range))
        query++;
    plan->n_queries += query == fresh;
    query->group = watched;
    query->loop = law->neighbors;
    query->tasks[law->term] = task;
    query->ranges[law->term] = range;
    task->query = query;
}

// Finds what a behavior's law reads. False when it has nothing to act on.
static bool find_inputs(World *world, int group, Task *task, GPtrArray *known)
{
    const Behavior *behavior = task->behavior;
    const Descriptor *law = task->law;
    if ((law->inputs & INPUT_TARGET && !add_target(world, group, task, &behavior->target)) ||
        (law->inputs & INPUT_OTHER && !add_target(world, group, task, &behavior->other)))
        return false;
    if (law->inputs & INPUT_POINTS) {
        int path = behavior->path ? scene_find_path(world->scene, behavior->path) : -1;
        if (path < 0)
            return false;
        task->path = &world->scene->paths[path];
    }
    Agent fastest = world->groups[group].plan.body;
    fastest.max_speed *= 1 + (float)world->scene->groups[group].preset.body.variation;
    if (law->obstacle_margin) {
        float margin = law->obstacle_margin(fastest, task->tuning);
        task->obstacles = use_obstacle_grid(world, law->obstacle_kind, margin, known);
        if (!task->obstacles)
            return false;
    }
    if (law->limit_margin) {
        float margin = law->limit_margin(fastest, task->tuning);
        task->limiting_obstacles = use_obstacle_grid(world, OBSTACLES_WITHIN, margin, known);
    }
    if (law->neighbors)
        add_query(world, group, task);
    return true;
}

// Ranks go by priority. All avoidance comes together after the highest priority that any of it has,
// with obstacles before agents.
static int rank_of(const Preset *preset, const Behavior *behavior)
{
    if (!descriptor_of(behavior)->limit)
        return 3 * behavior->priority;
    int highest = behavior->priority;
    for (int i = 0; i < preset->n_behaviors; i++)
        if (preset->behaviors[i].enabled && descriptor_of(&preset->behaviors[i])->limit)
            highest = MAX(highest, preset->behaviors[i].priority);
    return 3 * highest + (descriptor_of(behavior)->neighbors ? 2 : 1);
}

// Lists the enabled behaviors by rank, and in their own order within one.
static int order_behaviors(const Preset *preset, int *order)
{
    int count = 0;
    for (int index = 0; index < preset->n_behaviors; index++) {
        if (!preset->behaviors[index].enabled)
            continue;
        int place = count++, rank = rank_of(preset, &preset->behaviors[index]);
        for (; place > 0 && rank_of(preset, &preset->behaviors[order[place - 1]]) > rank; place--)
            order[place] = order[place - 1];
        order[place] = index;
    }
    return count;
}

static void plan_group(World *world, int group, GPtrArray *known)
{
    const Scene *scene = world->scene;
    const Preset *preset = &scene->groups[group].preset;
    int order[MAX_BEHAVIORS], n_enabled = order_behaviors(preset, order);
    Plan *plan = &world->groups[group].plan;
    *plan = (Plan){
        .body = body_of(scene, &preset->body),
        .top_speed = n_enabled > 0 ? 0 : UNLIMITED,
        .delay = reaction_steps(&preset->body, scene->rate),
        .is_detailed = preset->body.max_turn_rate > 0 || preset->body.variation > 0,
        .variation = (float)preset->body.variation,
        .view_cosine =
            preset->body.view_angle < 360 ? view_cosine((float)preset->body.view_angle) : -1,
        .face_rate = (float)preset->body.face_rate,
        .faces_target = preset->body.face == FACE_TARGET,
        .tasks = g_new(Task, n_enabled),
        .queries = g_new0(NeighborQuery, n_enabled),
    };
    for (int i = 0; i < n_enabled; i++) {
        const Behavior *behavior = &preset->behaviors[order[i]];
        Task *task = &plan->tasks[plan->n_tasks];
        *task = (Task){order[i],
                       behavior,
                       descriptor_of(behavior),
                       tuning_of(behavior, &preset->body),
                       .ends_tier = true,
                       .clock = &world->groups[group].memories[order[i]].clock};
        plan->top_speed = most(plan->top_speed, task->tuning.speed);
        if (!find_inputs(world, group, task, known))
            continue;
        if (plan->n_tasks++ > 0)
            task[-1].ends_tier =
                task->law->limit || rank_of(preset, task[-1].behavior) != rank_of(preset, behavior);
        plan->is_detailed |= !task->law->is_plain || behavior->sight_radius > 0;
    }
    plan->top_speed = least(plan->top_speed, plan->body.max_speed);
    plan_exits(world, group);
    if (scene->n_obstacles > 0)
        plan->contacts = solids_grid(
            world->solids, contact_margin(preset->body.radius,
                                          preset->body.max_speed * (1 + preset->body.variation),
                                          1.0 / scene->rate));
}

static void search_free(gpointer data)
{
    NearestSearch *search = data;
    finder_free(search->finder);
    g_free(search);
}

NearestSearch *world_search(World *world, int group, int target_group, int delay)
{
    gpointer key = GINT_TO_POINTER((delay * MAX_GROUPS + group) * MAX_GROUPS + target_group);
    NearestSearch *search = g_hash_table_lookup(world->searches, key);
    if (!search) {
        search = g_new(NearestSearch, 1);
        *search = (NearestSearch){group, target_group, delay, finder_new()};
        g_hash_table_insert(world->searches, key, search);
    }
    return search;
}

void world_plan(World *world, const World *former)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    if (former)
        g_ptr_array_extend(known, former->obstacle_grids, NULL, NULL);
    world->obstacle_grids = g_ptr_array_new_with_free_func((GDestroyNotify)obstacle_grid_unref);
    world->searches = g_hash_table_new_full(NULL, NULL, NULL, search_free);
    world->sight = sight_grid_for(world->scene, world->solids, former ? former->sight : NULL);
    world->has_sensed = false;
    for (int group = 0; group < world->scene->n_groups; group++) {
        plan_group(world, group, known);
        navigation_plan(world, group, former);
        int depth = scene_history_steps(world->scene, group) + 1;
        history_resize(&world->groups[group].history, depth, world->steps);
    }
    world->passes = plan_passes(world);
    world->solid_bodies = solid_bodies_new(world);
}

void world_drop_plans(World *world)
{
    for (int group = 0; group < world->scene->n_groups; group++) {
        Plan *plan = &world->groups[group].plan;
        for (int i = 0; i < plan->n_queries; i++)
            g_aligned_free(plan->queries[i].tallies);
        shared_grid_unref(plan->contacts);
        g_free(plan->exits);
        g_free(plan->tasks);
        g_free(plan->queries);
    }
    sight_grid_unref(world->sight);
    g_ptr_array_unref(world->obstacle_grids);
    g_hash_table_unref(world->searches);
    g_array_unref(world->passes);
    solid_bodies_free(world->solid_bodies);
}
