// A group's variants side by side, each tried in its own copy of the scene.
#pragma once

#include "search/trials.h"
#include "search/tune.h"

/// A group that has variants: `preferred` if it does, or else the first. -1 for none.
int scene_find_varied_group(const Scene *scene, int preferred);

/// A copy of a scene with one of a group's variants in use.
Scene *scene_with_variant(const Scene *scene, int group, int variant, GError **error);

typedef struct {
    Experiment experiment; ///< Its scene is borrowed.
    int group, count;
    Trials *trials[MAX_VARIANTS];
} Comparison;

/// Every variant meets the same seeds.
Comparison *comparison_run(Experiment experiment, int group, SearchControl *control,
                           GError **error);
void comparison_free(Comparison *comparison);

/// Rows for people, each a GStrv with a label and then a cell for each variant: their names, the
/// metrics, and from row `*n_metrics` + 1 on, the settings in which they differ.
GPtrArray *comparison_rows(const Comparison *comparison, int *n_metrics);

/// The group whose variant can hold all of some ranges.
bool ranges_variant_group(const Ranges *ranges, int *group, GError **error);

/// Gives a group's variant, made if need be, every number that the group has in `tuned`, which is
/// the same scene but for those numbers. It is put in use, and the others keep their numbers.
bool scene_fill_variant(Scene *scene, int group, const char *name, const Scene *tuned,
                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)
