// Solid agents stop each other. That comes after all groups have moved, as if they were alone.
#pragma once

#include "sim/world.h"

typedef struct SolidBodies SolidBodies;

/// NULL where a trial has fewer than two solid agents.
SolidBodies *solid_bodies_new(const World *world);
void solid_bodies_free(SolidBodies *solid);

/// Notes where some of a group's agents are, from `first` on, just before they move.
void solid_bodies_note_starts(const SolidBodies *solid, int group, int first, const Agents *agents);

/// Takes back each step that passed into another solid agent, and slides it along instead.
/// False if that changed nothing.
bool solid_bodies_collide(SolidBodies *solid, const World *world);
