// Valid scenes made at random, with any behavior and setting.
#pragma once

#include "scene/scene.h"

typedef struct {
    int n_types;   ///< It uses the behavior types below this one.
    int max_count; ///< Of a group.
    bool extreme;  ///< Settings also take the ends of their valid ranges.
    bool has_states;
} SceneRecipe;

/// With the first seven types only, there is nothing solid, no turn rate and no reaction time.
Scene *random_scene(GRand *random, SceneRecipe recipe);
