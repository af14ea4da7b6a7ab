// The agents of the run with the pinned settings, drawn beside the live ones.
#pragma once

#include "draw/painter.h"

/// A group of more agents is a crowd, in which single ones are hard to follow.
enum { LARGEST_TROOP = 60 };

/// Leaves out a ghost that keeps to its live agent, and all of a crowd but the chosen one.
void ghosts_paint(World *ghost, cairo_t *cr, const View *view, const Shot *live, GArray *taken);
