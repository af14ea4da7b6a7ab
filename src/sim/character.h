// What each agent of a group has beside its motion: its state, facing, home and own pace.
// A group keeps only the parts that it needs, so the others cost nothing.
#pragma once

#include "sim/spawn.h"

enum { MOST_COUNTED_STEPS = 1 << 30 };

/// What an agent is born with. It never changes, so worlds share it.
typedef struct {
    Point home;
    float draw; ///< Of its variation.
} Origin;

typedef struct {
    int count;
    int n_timers; ///< One for each exit that waits for a target to be lost.
    /// Columns: the state, the steps spent in it, and then each timer's steps.
    int *states;
    float *facing; ///< Two columns, of a unit vector.
    Origin *origins;
} Character;

/// Gives a group's character the parts that its preset needs, and drops the others.
void character_fit(Character *character, const World *world, int group, Spawner *spawner);

/// Takes over a character from before an edit. An agent whose state is gone starts over.
Character character_inherit(Character *former, const Preset *before, const Preset *after,
                            double steps_per_step);

Character character_copy(const Character *character);
size_t character_memory(const Character *character);
void character_clear(Character *character);
