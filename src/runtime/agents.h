// What the agents of one character keep from step to step. Each agent has a slot of its own in
// these arrays for as long as it lives, wherever it stands in the game's list.
#pragma once

#include "laws/character.h"
#include "routes/route.h"
#include "routes/sight.h"
#include "runtime/group.h"
#include "runtime/settings.h"

typedef struct {
    int number;
    bool has_started;
    bool is_outside; // Of the polygons.
    bool has_home;
    Point home;
    Vec2 last_motion;
    Vec2 facing;
    float variation; // From -1 to 1.
    int state;
    double time_in_state;
    bool has_entered; // Its state, on this step.
    int forced_state; // 1 more than the state that the game has asked for, or 0.
    int signaled;     // 1 more than the first exit that has had its signal, or 0.
    bool has_waypoint;
    Point waypoint;
} Character;

// What one behavior or exit remembers. It goes by name, and so outlasts a change to the preset.
typedef struct {
    Name owner;
    int law;
    int room; // In slots.
    int stride;
    double *values;
    Vec2 *headings; // Of the targets.
    Sighting *sightings;
    Route *routes;
} Memory;

// A watched group as it was at recent steps.
typedef struct {
    Name group;
    Members *frames;
    double *times; // Negative for a frame that is free.
    int count;
    int oldest;
    int noted_at; // 1 more than the step.
} History;

typedef struct {
    Name name;
    Name other;
} Alias;

typedef struct {
    int agent;
    int from;
    int to;
} StateChange;

typedef struct {
    int seed;
    int count;
    int *slots; // Of each agent, in the game's order.
    Character *characters;
    int slot_count;
    int *free_slots;
    int free_count;
    bool has_newcomers;
    bool has_unplaced; // Some may still be inside a polygon.
    bool has_waypoints;
    bool tracks_facing;

    Memory *memories;
    int memory_count;
    History *histories;
    int history_count;
    Alias *aliases;
    int alias_count;
    StateChange *changes; // In the last step.
    int change_count;

    double clock;
    int steps;
    double dt;
    int level_version; // At which all were last put outside the polygons; 0 if they have to be.
    int router_serial;
    int router_step;
} Agents;

ROUTINE void clear_memory(Memory *memory, int slot)
{
    for (int i = 0; i < memory->stride; i++) {
        memory->values[slot * memory->stride + i] = 0.0;
    }
    if (slot < CAPACITY(memory->headings)) {
        memory->headings[slot] = vec2(0.0f, 0.0f);
    }
    if (slot < CAPACITY(memory->sightings)) {
        memory->sightings[slot] = (Sighting){0};
    }
    if (slot < CAPACITY(memory->routes)) {
        forget_route(&memory->routes[slot]);
        memory->routes[slot].is_wanted = false;
    }
}

// Returns its slot. Agents with the same seed and number make the same random choices.
ROUTINE int add_agent(Agents *agents, int number)
{
    int slot = agents->slot_count;
    if (agents->free_count > 0) {
        agents->free_count -= 1;
        slot = agents->free_slots[agents->free_count];
        for (int i = 0; i < agents->memory_count; i++) {
            if (slot < agents->memories[i].room) {
                clear_memory(&agents->memories[i], slot);
            }
        }
    } else {
        agents->slot_count += 1;
        RESERVE(agents->characters, agents->slot_count);
        RESERVE(agents->slots, agents->slot_count);
    }
    Character character = (Character){0};
    character.number = number;
    character.last_motion = vec2(1.0f, 0.0f);
    character.facing = vec2(1.0f, 0.0f);
    character.variation = variation_draw(agents->seed, number);
    agents->characters[slot] = character;
    agents->has_newcomers = true;
    agents->has_unplaced = true;
    return slot;
}

ROUTINE void remove_agent(Agents *agents, int slot)
{
    RESERVE(agents->free_slots, agents->free_count + 1);
    agents->free_slots[agents->free_count] = slot;
    agents->free_count += 1;
}

ROUTINE Memory *find_memory(Agents *agents, Text owner, int law, int stride)
{
    int index = 0;
    while (index < agents->memory_count && (agents->memories[index].law != law ||
                                            !same_text(agents->memories[index].owner, owner))) {
        index += 1;
    }
    if (index == agents->memory_count) {
        agents->memory_count += 1;
        RESERVE(agents->memories, agents->memory_count);
        agents->memories[index].owner = owner;
        agents->memories[index].law = law;
        agents->memories[index].stride = stride;
    }
    Memory *memory = &agents->memories[index];
    if (memory->room < agents->slot_count) {
        memory->room = agents->slot_count;
        RESERVE(memory->values, memory->room * stride);
    }
    return memory;
}

// Has these agents read the group or path of one name under another.
ROUTINE void set_alias(Agents *agents, Text name, Text alias)
{
    int index = 0;
    while (index < agents->alias_count && !same_text(agents->aliases[index].name, name)) {
        index += 1;
    }
    if (index == agents->alias_count) {
        agents->alias_count += same_text(name, alias) ? 0 : 1;
    }
    RESERVE(agents->aliases, index + 1);
    agents->aliases[index].name = name;
    agents->aliases[index].other = alias;
}

ROUTINE Text alias_of(const Agents *agents, Text name)
{
    for (int i = 0; i < agents->alias_count; i++) {
        if (same_text(agents->aliases[i].name, name)) {
            return agents->aliases[i].other;
        }
    }
    return name;
}

ROUTINE History *find_history(Agents *agents, Text group)
{
    for (int i = 0; i < agents->history_count; i++) {
        if (same_text(agents->histories[i].group, group)) {
            return &agents->histories[i];
        }
    }
    agents->history_count += 1;
    RESERVE(agents->histories, agents->history_count);
    History *history = &agents->histories[agents->history_count - 1];
    history->group = group;
    return history;
}

// Notes a group as it is, and returns it as it was a reaction time ago. That time is rounded to
// whole steps, and a half rounds up.
ROUTINE Members *remembered_group(Agents *agents, const Members *group, Text name, double delay)
{
    History *history = find_history(agents, name);
    if (history->noted_at == agents->steps + 1) {
        return &history->frames[history->oldest];
    }
    history->noted_at = agents->steps + 1;
    int unused = history->count;
    int oldest = -1;
    for (int i = 0; i < history->count; i++) {
        double time = history->times[i];
        if (time < 0.0 || agents->clock - time > delay + 0.501 * agents->dt) {
            history->times[i] = -1.0;
            unused = i;
        } else if (oldest < 0 || time < history->times[oldest]) {
            oldest = i;
        }
    }
    if (unused == history->count) {
        history->count += 1;
        RESERVE(history->frames, history->count);
        RESERVE(history->times, history->count);
    }
    history->times[unused] = agents->clock;
    history->frames[unused].count = 0;
    append_members(&history->frames[unused], group);
    history->oldest = oldest < 0 ? unused : oldest;
    return &history->frames[history->oldest];
}

ROUTINE void set_home(Agents *agents, int slot, Point home)
{
    agents->characters[slot].home = home;
    agents->characters[slot].has_home = true;
}

// The next point of a way that the game has found itself.
ROUTINE void set_waypoint(Agents *agents, int slot, bool has_waypoint, Point waypoint)
{
    agents->characters[slot].has_waypoint = has_waypoint;
    agents->characters[slot].waypoint = waypoint;
    agents->has_waypoints = agents->has_waypoints || has_waypoint;
}

// Facing costs nothing until the game first asks for it, or until sight depends on it.
ROUTINE void track_facing(Agents *agents)
{
    for (int slot = 0; slot < agents->slot_count; slot++) {
        agents->characters[slot].facing = unit(agents->characters[slot].last_motion);
    }
    agents->tracks_facing = true;
}

ROUTINE Vec2 facing_of(Agents *agents, int slot)
{
    if (!agents->tracks_facing) {
        track_facing(agents);
    }
    return agents->characters[slot].facing;
}
