// States: what a game can ask and tell of them, and the exits that are tested as a step starts.
#pragma once

#include "laws/states.h"
#include "runtime/preset.h"
#include "runtime/senses.h"

// With a state that was forced since the last step. Empty where there are no states.
ROUTINE Text state_name(const Preset *preset, const Agents *agents, int slot)
{
    Character character = agents->characters[slot];
    int state = character.forced_state > 0 ? character.forced_state - 1 : character.state;
    return state < preset->state_count ? preset->states[state].name : "";
}

// False if there is no such state.
ROUTINE bool force_state(const Preset *preset, Agents *agents, int slot, Text name)
{
    int state = find_state(preset, name);
    if (state >= 0) {
        agents->characters[slot].forced_state = state + 1;
    }
    return state >= 0;
}

// The next step hears it. A state that has no exit for it lets it pass.
ROUTINE void send_signal(const Preset *preset, Agents *agents, int slot, Text name)
{
    for (int i = 0; i < preset->exit_count; i++) {
        const Exit *exit = &preset->exits[i];
        int earlier = agents->characters[slot].signaled;
        if (exit->when == WHEN_SIGNAL && exit->state == agents->characters[slot].state &&
            same_text(exit->signal, name) && (earlier == 0 || i < earlier)) {
            agents->characters[slot].signaled = i + 1;
        }
    }
}

// Keeps each agent in the state of the same name, or else sends it to the first.
ROUTINE void carry_states_over(Agents *agents, const Preset *before, const Preset *after)
{
    for (int slot = 0; slot < (before->state_count > 0 ? agents->slot_count : 0); slot++) {
        Character character = agents->characters[slot];
        int state = find_state(after, state_name(before, agents, slot));
        agents->characters[slot].state = state < 0 ? 0 : state;
        agents->characters[slot].time_in_state = state < 0 ? 0.0 : character.time_in_state;
        agents->characters[slot].forced_state = character.forced_state > 0 ? state + 1 : 0;
    }
}

ROUTINE void test_exit(WorldView *world, const Preset *preset, Agents *agents, const Members *own,
                       int index)
{
    Batch *batch = &world->batch;
    const Exit *exit = &preset->exits[index];
    int when = exit->when;
    float delay = when == WHEN_TOUCHES ? 0.0f : batch->reaction_time;
    bool has_target =
        when != WHEN_AFTER && when != WHEN_SIGNAL &&
        sense_target(&batch->target, world, preset, agents, own, &exit->target, delay);
    bool needs_sight = has_target && world->level.obstacle_count > 0 && needs_line_of_sight(when);
    Memory *timers = find_memory(agents, when == WHEN_LOST ? exit->name : "", 0, 1);
    float dt = batch->body.dt;
    for (int i = 0; i < batch->count; i++) {
        int slot = agents->slots[i];
        Character character = agents->characters[slot];
        if (character.state != exit->state) {
            continue;
        }
        Point position = own->positions[i];
        Other target = has_target ? target_at(batch, &batch->target, i, position) : nobody();
        bool in_view = is_in_view(target.offset, character.facing, batch->view_cosine);
        bool is_sensed = exit_senses(when, agent_at(batch, agents, own, i), target, in_view,
                                     character.signaled == index + 1, exit->distance);
        if (is_sensed && needs_sight) {
            is_sensed = has_line_of_sight(sight_grid(&world->level), position, target.offset);
        }
        // A timer starts over with each visit to its state.
        double unseen = lesser(timers->values[slot], character.time_in_state);
        unseen = character.has_entered ? character.time_in_state : unseen;
        timers->values[slot] = (is_sensed ? 0.0 : unseen) + agents->dt;
        if (batch->next_states[i] < 0 &&
            exit_holds(when, is_sensed, (float)character.time_in_state, (float)unseen,
                       exit->seconds * factor_at(batch, agents, i), dt)) {
            batch->next_states[i] = exit->to;
        }
    }
}

ROUTINE void take_exits(WorldView *world, const Preset *preset, Agents *agents, const Members *own)
{
    Batch *batch = &world->batch;
    RESERVE(batch->next_states, batch->count);
    RESERVE(agents->changes, batch->count);
    bool is_occupied[MAX_STATES];
    for (int state = 0; state < preset->state_count; state++) {
        is_occupied[state] = false;
    }
    for (int i = 0; i < batch->count; i++) {
        int slot = agents->slots[i];
        // The game may have changed the preset in place.
        if (agents->characters[slot].state >= preset->state_count) {
            agents->characters[slot].state = 0;
        }
        int forced = agents->characters[slot].forced_state;
        is_occupied[agents->characters[slot].state] = true;
        batch->next_states[i] = forced <= preset->state_count ? forced - 1 : -1;
    }
    for (int index = 0; index < preset->exit_count; index++) {
        const Exit *exit = &preset->exits[index];
        if (is_occupied[exit->state]) {
            test_exit(world, preset, agents, own, index);
        } else if (batch->reaction_time > 0.0f && !same_text(exit->target.group, "")) {
            remembered_group(agents, watched_group(world, agents, exit->target.group),
                             exit->target.group, (double)batch->reaction_time);
        }
    }
    for (int i = 0; i < batch->count; i++) {
        int slot = agents->slots[i];
        int next = batch->next_states[i];
        agents->characters[slot].has_entered = next >= 0;
        agents->characters[slot].signaled = 0;
        if (next >= 0) {
            agents->changes[agents->change_count] =
                (StateChange){i, agents->characters[slot].state, next};
            agents->change_count += 1;
            agents->characters[slot].state = next;
            agents->characters[slot].forced_state = 0;
            agents->characters[slot].time_in_state = 0.0;
        }
        agents->characters[slot].time_in_state += agents->dt;
    }
}
