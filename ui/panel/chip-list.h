// Names in three columns, of which one is chosen: the groups, or a group's states or variants.
#pragma once

#include <adwaita.h>

#include "draw/palette.h"

#define SL_TYPE_CHIP_LIST (sl_chip_list_get_type())
G_DECLARE_FINAL_TYPE(SlChipList, sl_chip_list, SL, CHIP_LIST, AdwBin)

typedef Color (*ChipColor)(int index, bool dark);

/// Sends "chosen" (int) when the user picks one. With no `color`, the chips have no dots.
SlChipList *sl_chip_list_new(const char *name, ChipColor color);
void sl_chip_list_show(SlChipList *self, const char *const *names, int count, int chosen);

/// Underlines one chip, or with -1 none.
void sl_chip_list_mark(SlChipList *self, int index);
