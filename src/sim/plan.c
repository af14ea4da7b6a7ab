// Turns the scene into what the loops need: floats, indices and the order of work.
#include "laws/flocking.h"
#include "laws/motion.h"
#include "laws/obstacles.h"
#include "laws/traffic.h"
#include "sim/passes.h"
#include "sim/wide.h"

// Flocking behaviors share a pass while their radii are within this factor. Beyond it, the cells of
// the widest would hold too many for the narrowest.
static const float SHARED_RADII = 3;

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

static Tuning tuning_of(const Behavior *behavior, const Body *body)
{
    return (Tuning){
        .speed = (float)behavior_speed(behavior, body),
        .weight = (float)behavior->weight,
        .look_ahead = (float)behavior->look_ahead,
        .slowing_radius = (float)behavior->slowing_radius,
        .stop_radius = (float)behavior->stop_radius,
        .panic_radius = (float)behavior->panic_radius,
        .sight_radius = (float)behavior->sight_radius,
        .waypoint_radius = (float)behavior->waypoint_radius,
        .radius = (float)behavior->radius,
        .clearance = (float)behavior->clearance,
        .turn_rate = (float)behavior->turn_rate,
        .turn_time = (float)behavior->turn_time,
        .offset = vec2((float)behavior->offset.x, (float)behavior->offset.y),
        .pattern = behavior->pattern,
    };
}

static const Atlas *use_atlas(World *world, AtlasKind kind, double margin, GPtrArray *known)
{
    Atlas *atlas = atlas_for(world->scene, kind, margin, known);
    if (atlas)
        g_ptr_array_add(world->atlases, atlas);
    if (atlas && !g_ptr_array_find(known, atlas, NULL))
        g_ptr_array_add(known, atlas);
    return atlas;
}

// False when there is nobody to target.
static bool add_quarry(World *world, int group, Task *task, const Target *target)
{
    Quarry *quarry = &task->quarries[task->n_quarries++];
    if (target->kind != TARGET_GROUP) {
        quarry->point = &target->point;
        return target->kind == TARGET_POINT;
    }
    quarry->group = scene_find_group(world->scene, target->group);
    int count = quarry->group < 0 ? 0 : world->scene->groups[quarry->group].count;
    if (count > 1)
        quarry->lookout =
            world_lookout(world, group, quarry->group, world->herds[group].plan.delay);
    return count > (quarry->group == group ? 1 : 0);
}

static int watched_group(const Scene *scene, int group, const Behavior *behavior)
{
    int named = behavior->target.kind == TARGET_GROUP
                    ? scene_find_group(scene, behavior->target.group)
                    : -1;
    if (named >= 0)
        return named;
    return behavior->type == BEHAVIOR_AVOID_AGENTS ? ALL_GROUPS : group;
}

static bool can_join(const Watch *watch, int watched, int place, float radius)
{
    if (watch->traffic || watch->group != watched || watch->radii[place] > 0)
        return false;
    for (int i = 0; i < FLOCKING_BEHAVIORS; i++)
        if (watch->radii[i] > 0 &&
            most(watch->radii[i], radius) > SHARED_RADII * least(watch->radii[i], radius))
            return false;
    return true;
}

static void add_watch(World *world, int group, Task *task)
{
    Plan *plan = &world->herds[group].plan;
    int watched = watched_group(world->scene, group, task->behavior);
    Watch *watch = plan->watches, *fresh = plan->watches + plan->n_watches;
    if (task->behavior->type == BEHAVIOR_AVOID_AGENTS) {
        watch = fresh;
        *watch = (Watch){.traffic = task, .parts = PARTS(Traffic)};
    } else {
        int place = (int)task->behavior->type - BEHAVIOR_SEPARATION;
        float radius = most(task->tuning.radius, TINY);
        while (watch < fresh && !can_join(watch, watched, place, radius))
            watch++;
        watch->radii[place] = radius;

        watch->parts = FLOCKING_BEHAVIORS * PARTS(Tally);
    }
    watch->group = watched;
    plan->n_watches += watch == fresh;
    task->watch = watch;
}

// Finds what a behavior needs. False when it has nothing to act on.
static bool equip(World *world, int group, Task *task, GPtrArray *known)
{
    const Behavior *behavior = task->behavior;
    Agent body = world->herds[group].plan.body;
    Tuning tuning = task->tuning;
    if (behavior_watches_neighbors(behavior)) {
        add_watch(world, group, task);
        return true;
    }
    switch (behavior->type) {
    case BEHAVIOR_COAST:
    case BEHAVIOR_KEYS:
    case BEHAVIOR_WANDER:
        return true;
    case BEHAVIOR_FOLLOW_PATH: {
        int path = behavior->path ? scene_find_path(world->scene, behavior->path) : -1;
        task->path = path < 0 ? NULL : &world->scene->paths[path];
        return task->path && task->path->points->count > 0;
    }
    case BEHAVIOR_AVOID_OBSTACLES: {
        float reach = avoid_obstacles_reach(body, tuning.look_ahead, tuning.clearance);
        task->atlas = use_atlas(world, ATLAS_WITHIN, reach + body.radius, known);
        return task->atlas;
    }
    case BEHAVIOR_HIDE:
        task->atlas = use_atlas(world, ATLAS_NEAREST, body.radius + tuning.clearance, known);
        return task->atlas && add_quarry(world, group, task, &behavior->target);
    case BEHAVIOR_INTERPOSE:
        return add_quarry(world, group, task, &behavior->target) &&
               add_quarry(world, group, task, &behavior->other);
    default:
        return add_quarry(world, group, task, &behavior->target);
    }
}

static bool needs_detail(const Behavior *behavior)
{
    return behavior->curve == CURVE_BRAKE || behavior->sight_radius > 0 ||
           behavior->type == BEHAVIOR_FOLLOW_PATH || behavior->type == BEHAVIOR_AVOID_OBSTACLES ||
           behavior->type == BEHAVIOR_AVOID_AGENTS;
}

// Lists the enabled behaviors by priority, and in their own order within one.
static int order_behaviors(const Preset *preset, int *order)
{
    int count = 0;
    for (int index = 0; index < preset->n_behaviors; index++) {
        if (!preset->behaviors[index].enabled)
            continue;
        int place = count++, priority = preset->behaviors[index].priority;
        for (; place > 0 && preset->behaviors[order[place - 1]].priority > priority; place--)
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
    Plan *plan = &world->herds[group].plan;
    *plan = (Plan){
        .body = body_of(scene, &preset->body),
        .top_speed = n_enabled > 0 ? 0 : UNLIMITED,
        .delay = reaction_steps(&preset->body, scene->rate),
        .is_detailed = preset->body.max_turn_rate > 0,
        .tasks = g_new(Task, n_enabled),
        .watches = g_new0(Watch, n_enabled),
    };
    for (int i = 0; i < n_enabled; i++) {
        const Behavior *behavior = &preset->behaviors[order[i]];
        Task *task = &plan->tasks[plan->n_tasks];
        *task = (Task){order[i], behavior, tuning_of(behavior, &preset->body), .ends_tier = true};
        plan->top_speed = most(plan->top_speed, task->tuning.speed);
        if (!equip(world, group, task, known))
            continue;
        if (plan->n_tasks++ > 0)
            task[-1].ends_tier = task[-1].behavior->priority != behavior->priority;
        plan->is_detailed |= needs_detail(behavior);
    }
    plan->top_speed = least(plan->top_speed, plan->body.max_speed);
    if (scene->n_obstacles > 0) {
        double reach = preset->body.radius + preset->body.max_speed / scene->rate;
        plan->solids = use_atlas(world, ATLAS_WITHIN, reach, known);
    }
}

static void lookout_free(gpointer data)
{
    Lookout *lookout = data;
    finder_free(lookout->finder);
    g_free(lookout);
}

Lookout *world_lookout(World *world, int group, int target_group, int delay)
{
    gpointer key = GINT_TO_POINTER((delay * MAX_GROUPS + group) * MAX_GROUPS + target_group);
    Lookout *lookout = g_hash_table_lookup(world->lookouts, key);
    if (!lookout) {
        lookout = g_new(Lookout, 1);
        *lookout = (Lookout){group, target_group, delay, finder_new()};
        g_hash_table_insert(world->lookouts, key, lookout);
    }
    return lookout;
}

void world_plan(World *world, GPtrArray *known_atlases)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    if (known_atlases)
        g_ptr_array_extend(known, known_atlases, NULL, NULL);
    world->atlases = g_ptr_array_new_with_free_func((GDestroyNotify)atlas_unref);
    world->lookouts = g_hash_table_new_full(NULL, NULL, NULL, lookout_free);
    world->has_sensed = false;
    for (int group = 0; group < world->scene->n_groups; group++) {
        plan_group(world, group, known);
        int depth = scene_history_steps(world->scene, group) + 1;
        history_resize(&world->herds[group].history, depth, world->steps);
    }
    world->passes = plan_passes(world);
}

void world_drop_plans(World *world)
{
    for (int group = 0; group < world->scene->n_groups; group++) {
        Plan *plan = &world->herds[group].plan;
        for (int i = 0; i < plan->n_watches; i++)
            g_free(plan->watches[i].tallies);
        g_free(plan->tasks);
        g_free(plan->watches);
    }
    g_ptr_array_unref(world->atlases);
    g_hash_table_unref(world->lookouts);
    g_array_unref(world->passes);
}
