// Several things at once. A selection is an array of Item: whole obstacles, whole paths and starts,
// or else one item of any kind.
#pragma once

#include "canvas/item.h"

/// The whole thing that an item is part of, as a selection holds it; none if it is part of none.
Item item_whole(const Scene *scene, Item item);

/// Its index, or -1.
int selection_find(const GArray *selection, Item item);

/// Adds everything that lies wholly in a box of the world. The selection has to be empty.
void selection_add_within(GArray *selection, const Scene *scene, Box box);

bool selection_has_obstacle(const GArray *selection);

bool selection_shift(const GArray *selection, Scene *scene, Point shift, GError **error);

/// Adds a copy of each thing, in the same place, and selects the copies instead.
bool selection_duplicate(GArray *selection, Scene *scene, GError **error);

/// A group goes with its last start.
bool selection_delete(const GArray *selection, Scene *scene, GError **error);
