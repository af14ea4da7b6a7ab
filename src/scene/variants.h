// Named variants of a preset's numbers, such as easy, normal and hard.
//
// A preset always holds the numbers of the variant in use, so all that edits or runs it needs to
// know nothing of the others. The first variant is the base: where another does not differ from it,
// it follows it.
#pragma once

#include "scene/owners.h"

/// Every number of a preset, in every variant. One without variants has a single column.
typedef struct {
    int count;
    struct {
        int owner;
        const Setting *setting;
        double values[MAX_VARIANTS];
    } rows[MAX_NUMBERS];
} VariantTable;

void preset_get_variants(const Preset *preset, VariantTable *table);

/// Stores a table, with one variant in use. Fails if the variants differ in too many numbers.
bool preset_set_variants(Preset *preset, const VariantTable *table, int in_use, GError **error);

/// Whether a variant's number in a row is not that of the first variant.
bool variant_differs(const VariantTable *table, int row, int variant);

/// OWNER.KEY, as in "body.max_speed".
char *variant_key(const Preset *preset, const VariantTable *table, int row);

bool preset_check_variants(const Preset *preset, GError **error);
bool preset_variants_equal(const Preset *a, const Preset *b);
int preset_find_variant(const Preset *preset, const char *name);

/// Puts a variant in use, in a preset that has passed its checks.
void preset_use_variant(Preset *preset, int variant);

/// Call for each owner whose number changes, in an order that never lands on one yet to move.
/// OWNER_NONE forgets its numbers.
void preset_renumber_owner(Preset *preset, int from, int to);
