// Where agents start. Scatter keeps them out of obstacles, on their mark's side of each, and clear
// of their targets.
#pragma once

#include "sim/agents.h"

typedef struct Spawner Spawner;

/// Borrows the scene and the solids.
Spawner *spawner_new(const Scene *scene, Solids *solids, int trials);
void spawner_free(Spawner *spawner);

/// A group at its start.
Agents spawn_group(Spawner *spawner, int index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spawner, spawner_free)
