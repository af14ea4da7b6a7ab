// Making, copying and reading worlds, and carrying their state over to an edited scene.
#include "sim/navigation.h"
#include "sim/passes.h"

static size_t memory_bytes(const Behavior *behavior, const Agents *agents)
{
    return (size_t)descriptor_of(behavior)->memory_parts * agents->count * sizeof(float);
}

static GroupState group_state_new(const Scene *scene, int group, Agents agents)
{
    const Preset *preset = &scene->groups[group].preset;
    GroupState state = {.agents = agents, .memories = g_new0(Memory, preset->n_behaviors)};
    for (int i = 0; i < preset->n_behaviors; i++)
        state.memories[i].columns = g_malloc0(memory_bytes(&preset->behaviors[i], &agents));
    return state;
}

static void world_clear(World *world)
{
    world_drop_plans(world);
    for (int group = 0; group < world->scene->n_groups; group++) {
        GroupState *state = &world->groups[group];
        for (int i = 0; i < world->scene->groups[group].preset.n_behaviors; i++)
            g_free(state->memories[i].columns);
        g_free(state->memories);
        agents_free(&state->agents);
        history_clear(&state->history);
        navigation_free(state->navigation);
        character_clear(&state->character);
    }
    g_free(world->groups);
    solids_unref(world->solids);
    scene_free(world->scene);
}

// A world with no groups or plans yet, at the same moment as another.
static World world_like(const World *world, const Scene *scene)
{
    return (World){scene_copy(scene),
                   world->trials,
                   world->threads,
                   world->steps,
                   0,
                   world->keys,
                   g_new(GroupState, scene->n_groups),
                   .most_faced = world->most_faced,
                   .may_be_buried = true,
                   .solids = solids_for(scene, world->solids)};
}

static void fit_characters(World *world, Spawner *spawner)
{
    for (int group = 0; group < world->scene->n_groups; group++)
        character_fit(&world->groups[group].character, world, group, spawner);
}

World *world_new_trials(const Scene *scene, int trials)
{
    World *world = g_new(World, 1);
    *world = world_like(&(World){.trials = trials, .threads = 1}, scene);
    g_autoptr(Spawner) spawner = spawner_new(scene, world->solids, trials);
    for (int group = 0; group < scene->n_groups; group++)
        world->groups[group] = group_state_new(scene, group, spawn_group(spawner, group));
    fit_characters(world, spawner);
    world_plan(world, NULL);
    return world;
}

World *world_new(const Scene *scene)
{
    return world_new_trials(scene, 1);
}

World *world_copy(const World *world)
{
    World *copy = g_new(World, 1);
    *copy = world_like(world, world->scene);
    copy->still_steps = world->still_steps;
    copy->was_placed = world->was_placed;
    copy->may_be_buried = world->may_be_buried;
    for (int group = 0; group < world->scene->n_groups; group++) {
        const GroupState *state = &world->groups[group];
        const Preset *preset = &world->scene->groups[group].preset;
        Memory *memories = g_memdup2(state->memories, preset->n_behaviors * sizeof(Memory));
        for (int i = 0; i < preset->n_behaviors; i++)
            memories[i].columns =
                g_memdup2(memories[i].columns, memory_bytes(&preset->behaviors[i], &state->agents));
        copy->groups[group] =
            (GroupState){agents_copy(&state->agents), history_copy(&state->history), memories,
                         .navigation = navigation_copy(state->navigation),
                         .character = character_copy(&state->character)};
    }
    world_plan(copy, world);
    return copy;
}

void world_free(World *world)
{
    if (!world)
        return;
    world_clear(world);
    grid_clear(&world->watched);
    grid_clear(&world->watchers);
    g_free(world);
}

size_t world_memory(const World *world)
{
    const Scene *scene = world->scene;
    size_t bytes = sizeof(World) + sizeof(Scene) + world->passes->len * sizeof(Pass) +
                   scene->n_obstacles * sizeof(Obstacle);
    for (int group = 0; group < scene->n_groups; group++) {
        const GroupState *state = &world->groups[group];
        const Preset *preset = &scene->groups[group].preset;
        bytes += sizeof(Group) + sizeof(GroupState) + agents_memory(&state->agents) +
                 history_memory(&state->history) + character_memory(&state->character) +
                 navigation_memory(state->navigation);
        for (int i = 0; i < preset->n_behaviors; i++)
            bytes += sizeof(Memory) + sizeof(Task) + sizeof(NeighborQuery) +
                     memory_bytes(&preset->behaviors[i], &state->agents);
    }
    return bytes;
}

static bool has_same_start(const Group *before, const Group *after, int member)
{
    if (member >= before->count || !before->at != !after->at ||
        !point_equal(before->velocity, after->velocity))
        return false;
    return !after->at || (before->scatter == after->scatter &&
                          point_equal(before->at->points[member], after->at->points[member]));
}

static bool has_same_starts(const Group *before, const Group *after)
{
    int to_compare = before->at == after->at ? MIN(after->count, 1) : after->count;
    for (int member = 0; member < to_compare; member++)
        if (!has_same_start(before, after, member))
            return false;
    return before->count == after->count;
}

// Starts a group afresh, except for the members whose start is as it was.
static GroupState respawn(const World *world, Spawner *spawner, int group, const GroupState *former,
                          const Group *before)
{
    const Group *after = &world->scene->groups[group];
    Agents agents = spawn_group(spawner, group);
    for (int member = 0; former && member < after->count; member++)
        for (int trial = 0; trial < world->trials && has_same_start(before, after, member); trial++)
            agents_copy_one(&agents, trial * after->count + member, &former->agents,
                            trial * before->count + member);
    return group_state_new(world->scene, group, agents);
}

static void inherit_memory(Memory *memory, Behavior *after, Memory *former, const Behavior *before)
{
    if (after->type != before->type || after->path != before->path ||
        after->pattern != before->pattern ||
        descriptor_of(after)->memory_parts != descriptor_of(before)->memory_parts)
        return;
    g_free(memory->columns);
    *memory = *former;
    former->columns = NULL;
    memory->is_moved &=
        after->target.kind == TARGET_POINT && point_equal(after->target.point, memory->saved);
    if (memory->is_moved)
        after->target.point = before->target.point;
}

static GroupState inherit(World *world, int group, GroupState *former, const Preset *before,
                          int former_rate)
{
    GroupState state = group_state_new(world->scene, group, former->agents);
    former->agents = (Agents){0};
    state.navigation = g_steal_pointer(&former->navigation);
    if (world->scene->rate == former_rate) {
        state.history = former->history;
        former->history = (History){0};
    }
    Preset *after = &world->scene->groups[group].preset;
    state.character = character_inherit(&former->character, before, after,
                                        (double)world->scene->rate / former_rate);
    for (int i = 0; i < after->n_behaviors; i++) {
        int was = preset_find_behavior(before, after->behaviors[i].name);
        if (was >= 0)
            inherit_memory(&state.memories[i], &after->behaviors[i], &former->memories[was],
                           &before->behaviors[was]);
    }
    return state;
}

void world_follow(World *world, const Scene *scene)
{
    const Scene *before = world->scene;
    bool restarts = scene->units != before->units || scene->seed != before->seed;
    World next = world_like(world, scene);
    next.steps = restarts ? 0 : (world->steps * scene->rate + before->rate / 2) / before->rate;
    next.watched = world->watched;
    next.watchers = world->watchers;
    g_autoptr(Spawner) spawner = spawner_new(next.scene, next.solids, next.trials);

    for (int group = 0; group < scene->n_groups; group++) {
        // Before the first step there is no motion to keep, and the world must match a new one.
        int was = next.steps == 0 && !world->was_placed
                      ? -1
                      : scene_find_same_group(before, scene, group);
        if (restarts || was < 0)
            next.groups[group] = respawn(&next, spawner, group, NULL, NULL);
        else if (!has_same_starts(&before->groups[was], &scene->groups[group]))
            next.groups[group] =
                respawn(&next, spawner, group, &world->groups[was], &before->groups[was]);
        else
            next.groups[group] = inherit(&next, group, &world->groups[was],
                                         &before->groups[was].preset, before->rate);
    }
    next.was_placed = world->was_placed && !restarts;
    fit_characters(&next, spawner);
    world_plan(&next, world);
    world_clear(world);
    *world = next;
}

void world_track_facing(World *world, int most_agents)
{
    world->most_faced = most_agents;
    fit_characters(world, NULL);
}

void world_set_threads(World *world, int threads)
{
    world->threads = MAX(threads, 1);
}

int world_threads(const World *world)
{
    return world->threads;
}

const Scene *world_scene(const World *world)
{
    return world->scene;
}

const Solids *world_solids(const World *world)
{
    return world->solids;
}

const Agents *world_agents(const World *world, int group)
{
    return &world->groups[group].agents;
}

int world_trials(const World *world)
{
    return world->trials;
}

gint64 world_steps(const World *world)
{
    return world->steps;
}

double world_time(const World *world)
{
    return (double)world->steps / world->scene->rate;
}
