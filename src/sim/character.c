#include "laws/character.h"
#include "scene/owners.h"
#include "sim/state.h"

static size_t state_bytes(const Character *character)
{
    return character->states ? (size_t)(2 + character->n_timers) * character->count * sizeof(int)
                             : 0;
}

static size_t facing_bytes(const Character *character)
{
    return character->facing ? (size_t)2 * character->count * sizeof(float) : 0;
}

static void fit_states(Character *character, const Preset *preset)
{
    int n_timers = 0, *old = character->states;
    for (int i = 0; i < preset->n_exits; i++)
        n_timers += preset->exits[i].when == WHEN_LOST;
    if (old && preset->n_states > 0 && n_timers == character->n_timers)
        return;
    character->n_timers = n_timers;
    character->states =
        preset->n_states > 0 ? g_new0(int, (size_t)(2 + n_timers) * character->count) : NULL;
    if (old && character->states)
        memcpy(character->states, old, (size_t)2 * character->count * sizeof(int));
    g_free(old);
}

static void fit_facing(Character *character, const Agents *agents, bool is_needed)
{
    if (!is_needed)
        g_clear_pointer(&character->facing, g_free);
    if (!is_needed || character->facing)
        return;
    character->facing = g_new(float, (size_t)2 * agents->count);
    for (int i = 0; i < agents->count; i++) {
        Vec2 heading = unit(facing_at(agents, i));
        character->facing[i] = heading.x;
        character->facing[agents->count + i] = heading.y;
    }
}

static bool needs_origins(const Group *group)
{
    const Preset *preset = &group->preset;
    bool needs = preset->body.variation > 0 || group->measure_to.kind == TARGET_HOME;
    Target *targets[MAX_TARGETS];
    for (int i = 0, count = preset_targets(preset, targets); i < count; i++)
        needs |= targets[i]->kind == TARGET_HOME;
    for (int i = 0; i < preset->n_behaviors; i++)
        needs |= preset->behaviors[i].roam_radius > 0;
    return needs;
}

static Origin *origins_new(const Scene *scene, int group, Spawner *spawner)
{
    Agents starts = spawn_group(spawner, group);
    Origin *origins = g_atomic_rc_box_alloc(starts.count * sizeof(Origin));
    for (int i = 0; i < starts.count; i++)
        origins[i] =
            (Origin){{starts.x[i], starts.y[i]},
                     variation_draw(trial_seed(scene, i / starts.per_trial), i % starts.per_trial)};
    agents_free(&starts);
    return origins;
}

void character_fit(Character *character, const World *world, int group, Spawner *spawner)
{
    const Preset *preset = &world->scene->groups[group].preset;
    const Agents *agents = &world->groups[group].agents;
    character->count = agents->count;
    fit_states(character, preset);
    fit_facing(character, agents,
               agents->per_trial <= world->most_faced || preset->body.view_angle < 360 ||
                   preset->body.face == FACE_TARGET);
    if (!needs_origins(&world->scene->groups[group]) || agents->count == 0)
        g_clear_pointer(&character->origins, g_atomic_rc_box_release);
    else if (!character->origins)
        character->origins = origins_new(world->scene, group, spawner);
}

Character character_inherit(Character *former, const Preset *before, const Preset *after,
                            double steps_per_step)
{
    Character character = *former;
    *former = (Character){0};
    int places[MAX_STATES] = {0};
    for (int state = 0; state < before->n_states; state++) {
        places[state] = preset_find_state(after, before->states[state]);
        bool was_renamed = before->n_states == after->n_states &&
                           preset_find_state(before, after->states[state]) < 0;
        if (places[state] < 0 && was_renamed)
            places[state] = state;
    }
    for (int i = 0; character.states && i < character.count; i++) {
        int place = places[character.states[i]];
        character.states[i] = MAX(place, 0);
        for (int column = 1; column < 2 + character.n_timers; column++) {
            int *steps = &character.states[(size_t)column * character.count + i];
            *steps = place < 0 ? 0 : (int)fmin(ceil(*steps * steps_per_step), MOST_COUNTED_STEPS);
        }
    }
    return character;
}

Character character_copy(const Character *character)
{
    Character copy = *character;
    copy.states = g_memdup2(character->states, state_bytes(character));
    copy.facing = g_memdup2(character->facing, facing_bytes(character));
    copy.origins = character->origins ? g_atomic_rc_box_acquire(character->origins) : NULL;
    return copy;
}

size_t character_memory(const Character *character)
{
    return state_bytes(character) + facing_bytes(character);
}

void character_clear(Character *character)
{
    g_free(character->states);
    g_free(character->facing);
    g_clear_pointer(&character->origins, g_atomic_rc_box_release);
}

const int *world_states(const World *world, int group)
{
    return world->groups[group].character.states;
}

Point world_facing(const World *world, int group, int agent)
{
    const GroupState *state = &world->groups[group];
    const float *facing = state->character.facing;
    if (!facing)
        return point_unit(agents_facing(&state->agents, agent));
    return (Point){facing[agent], facing[state->agents.count + agent]};
}

bool world_home(const World *world, int group, int agent, Point *home)
{
    const Origin *origins = world->groups[group].character.origins;
    if (origins)
        *home = origins[agent].home;
    return origins != NULL;
}
