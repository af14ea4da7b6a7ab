#include "sim/navigation.h"

#include "sim/workers.h"

enum { TRIALS_PER_CHUNK = 64 };

static void shared_roadmap_clear(gpointer data)
{
    SharedRoadmap *shared = data;
    roadmap_free(&shared->map);
    sight_grid_unref(shared->level);
}

static void shared_roadmap_unref(SharedRoadmap *shared)
{
    if (shared)
        g_atomic_rc_box_release_full(shared, shared_roadmap_clear);
}

static SharedRoadmap *find_roadmap(const World *world, const SightGrid *level, double radius)
{
    for (int group = 0; world && group < world->scene->n_groups; group++) {
        const Navigation *navigation = world->groups[group].navigation;
        SharedRoadmap *shared = navigation ? navigation->roadmap : NULL;
        if (shared && shared->level == level && shared->radius == radius)
            return shared;
    }
    return NULL;
}

static SharedRoadmap *roadmap_for(const World *world, const World *former, double radius)
{
    SharedRoadmap *shared = find_roadmap(world, world->sight, radius);
    shared = shared ? shared : find_roadmap(former, world->sight, radius);
    if (shared)
        return g_atomic_rc_box_acquire(shared);
    shared = g_atomic_rc_box_new0(SharedRoadmap);
    shared->level = g_atomic_rc_box_acquire(world->sight);
    shared->radius = radius;
    const CapsuleGrid *level = &world->sight->grid;
    roadmap_build(&shared->map, level->capsules, level->count, radius, world->sight->period);
    return shared;
}

static void drop_routers(Navigation *navigation)
{
    for (int trial = 0; navigation->routers && trial < navigation->n_trials; trial++)
        router_free(&navigation->routers[trial]);
    g_clear_pointer(&navigation->routers, g_free);
}

static void drop_memories(Navigation *navigation)
{
    for (int i = 0; i < navigation->n_memories; i++) {
        g_free(navigation->memories[i].routes);
        g_free(navigation->memories[i].sightings);
        g_free(navigation->memories[i].needs);
    }
}

void navigation_free(Navigation *navigation)
{
    if (!navigation)
        return;
    drop_routers(navigation);
    drop_memories(navigation);
    shared_roadmap_unref(navigation->roadmap);
    g_free(navigation);
}

// The task that turns routes on, or NULL.
static const Task *routing_task(const World *world, const Plan *plan)
{
    for (int i = 0; i < plan->n_tasks && world->scene->n_obstacles > 0; i++)
        if (plan->tasks[i].behavior->route && plan->tasks[i].tuning.weight > 0)
            return &plan->tasks[i];
    return NULL;
}

static bool goes_to_a_place(const Behavior *behavior)
{
    return behavior_has_role(behavior, ROLE_CHASES | ROLE_KEEPS_PLACE | ROLE_PATROLS) &&
           !behavior_has_role(behavior, ROLE_DASHES);
}

// Takes over the arrays that a behavior of the same name had.
static void add_memory(Navigation *navigation, Navigation *former, Task *task, bool routes,
                       bool looks)
{
    NavigationMemory *memory = &navigation->memories[navigation->n_memories++];
    *memory = (NavigationMemory){task->behavior->name};
    for (int i = 0; former && i < former->n_memories; i++) {
        NavigationMemory *old = &former->memories[i];
        if (old->behavior != memory->behavior)
            continue;
        memory->routes = routes ? g_steal_pointer(&old->routes) : NULL;
        memory->sightings = looks ? g_steal_pointer(&old->sightings) : NULL;
        memory->needs = g_steal_pointer(&old->needs);
    }
    if (routes && !memory->routes)
        memory->routes = g_new0(Route, navigation->n_agents);
    if (looks && !memory->sightings)
        memory->sightings = g_new0(Sighting, navigation->n_agents);
    if (!memory->needs)
        memory->needs = g_new0(guint8, navigation->n_agents);
    task->navigation = memory;
}

// The agents know where they were going, and so can go on at once through an edited level.
static void start_routes_over(World *world, int group)
{
    Navigation *navigation = world->groups[group].navigation;
    bool was_any_wanted = false;
    navigation->routers = g_new0(Router, navigation->n_trials);
    for (int m = 0; m < navigation->n_memories; m++) {
        NavigationMemory *memory = &navigation->memories[m];
        for (int i = 0; memory->routes && i < navigation->n_agents; i++) {
            forget_route(&memory->routes[i]);
            memory->needs[i] = memory->routes[i].is_wanted ? ROUTE_IS_DUE : 0;
            was_any_wanted |= memory->routes[i].is_wanted;
        }
    }
    if (was_any_wanted)
        navigation_update(world, group);
}

void navigation_plan(World *world, int group, const World *former)
{
    GroupState *state = &world->groups[group];
    Navigation *old = state->navigation, *navigation = g_new0(Navigation, 1);
    navigation->n_agents = state->agents.count;
    navigation->n_trials = world->trials;
    const Task *routing = routing_task(world, &state->plan);
    bool is_any_routed = false;
    for (int i = 0; i < state->plan.n_tasks; i++) {
        Task *task = &state->plan.tasks[i];
        bool routes = routing && goes_to_a_place(task->behavior),
             looks = task->tuning.sight_radius > 0;
        if ((routes || looks) && navigation->n_agents > 0)
            add_memory(navigation, old, task, routes, looks);
        is_any_routed |= routes && task->navigation;
    }
    if (is_any_routed) {
        double radius = world->scene->groups[group].preset.body.radius;
        navigation->roadmap = roadmap_for(world, former, radius);
        navigation->clearance = routing->tuning.clearance;
        if (old && old->roadmap == navigation->roadmap)
            navigation->routers = g_steal_pointer(&old->routers);
    }
    navigation_free(old);
    state->navigation = navigation;
    if (navigation->n_memories == 0)
        g_clear_pointer(&state->navigation, navigation_free);
    else if (is_any_routed && !navigation->routers)
        start_routes_over(world, group);
}

static void *copy_array(const void *items, size_t item_size)
{
    int count = CAPACITY(items);
    return items ? memcpy(law_reserve(NULL, count, item_size), items, count * item_size) : NULL;
}

#define COPY_ARRAY(array) ((array) = copy_array(array, sizeof *(array)))

// Gives a shallow copy arrays of its own.
static void detach_router(Router *router)
{
    router->nearby = router->scores = router->seeds = (IndexList){0};
    COPY_ARRAY(router->searches);
    for (int i = 0; router->searches && i < router->search_count; i++) {
        RouteSearch *search = &router->searches[i];
        COPY_ARRAY(search->ends);
        COPY_ARRAY(search->visits);
        COPY_ARRAY(search->heap);
    }
}

static void *copy_of(const void *items, int count, size_t size)
{
    return g_memdup2(items, count * size);
}

Navigation *navigation_copy(const Navigation *navigation)
{
    if (!navigation)
        return NULL;
    Navigation *copy = copy_of(navigation, 1, sizeof *copy);
    if (copy->roadmap)
        copy->roadmap = g_atomic_rc_box_acquire(copy->roadmap);
    copy->routers = copy_of(copy->routers, copy->n_trials, sizeof(Router));
    for (int trial = 0; copy->routers && trial < copy->n_trials; trial++)
        detach_router(&copy->routers[trial]);
    for (int i = 0; i < copy->n_memories; i++) {
        NavigationMemory *memory = &copy->memories[i];
        memory->routes = copy_of(memory->routes, copy->n_agents, sizeof(Route));
        memory->sightings = copy_of(memory->sightings, copy->n_agents, sizeof(Sighting));
        memory->needs = copy_of(memory->needs, copy->n_agents, 1);
    }
    return copy;
}

size_t navigation_memory(const Navigation *navigation)
{
    if (!navigation)
        return 0;
    size_t bytes = sizeof *navigation;
    for (int i = 0; i < navigation->n_memories; i++) {
        const NavigationMemory *memory = &navigation->memories[i];
        bytes += navigation->n_agents * (1 + (memory->routes ? sizeof(Route) : 0) +
                                         (memory->sightings ? sizeof(Sighting) : 0));
    }
    for (int trial = 0; navigation->routers && trial < navigation->n_trials; trial++) {
        const Router *router = &navigation->routers[trial];
        for (int i = 0; i < router->search_count; i++)
            bytes += sizeof(RouteSearch) + CAPACITY(router->searches[i].visits) * sizeof(Visit) +
                     CAPACITY(router->searches[i].heap) * sizeof(HeapEntry);
    }
    return bytes;
}

static void update_trials(void *data, int first, int end)
{
    const GroupState *state = data;
    const Navigation *navigation = state->navigation;
    const Agents *agents = &state->agents;
    for (int trial = first; trial < end; trial++) {
        Router *router = &navigation->routers[trial];
        router_tick(router, agents->per_trial, state->plan.body.dt);
        for (int m = 0; m < navigation->n_memories; m++) {
            const NavigationMemory *memory = &navigation->memories[m];
            for (int id = 0, i = trial * agents->per_trial; id < agents->per_trial; id++, i++)
                if (memory->routes && memory->needs[i] & ROUTE_IS_DUE)
                    route_update(&memory->routes[i], router, &navigation->roadmap->map,
                                 with_id(agent_at(state->plan.body, agents, i), id),
                                 (Point){agents->x[i], agents->y[i]}, navigation->clearance);
        }
    }
}

bool navigation_update(World *world, int group)
{
    GroupState *state = &world->groups[group];
    const Navigation *navigation = state->navigation;
    if (navigation && navigation->routers)
        share_work(world->threads, world->trials, TRIALS_PER_CHUNK, update_trials, state);
    for (int m = 0; navigation && m < navigation->n_memories; m++)
        for (int i = 0; i < navigation->n_agents; i++)
            if (navigation->memories[m].needs[i] & ROUTE_IS_UNSETTLED)
                return true;
    return false;
}
