// The law of each type of behavior. Those that need nothing but their signature are defined here.
#include "laws/combat.h"
#include "laws/formation.h"
#include "laws/prediction.h"
#include "scene/settings.h"
#include "sim/loop.h"

DEFINE_BEHAVIOR(seek, .is_plain = true)
DEFINE_BEHAVIOR(flee, .is_plain = true)
DEFINE_BEHAVIOR(arrival_linear, .is_plain = true)
DEFINE_BEHAVIOR(arrival_brake)
DEFINE_BEHAVIOR(pursuit_fixed, .is_plain = true)
DEFINE_BEHAVIOR(pursuit_distance, .is_plain = true)
DEFINE_BEHAVIOR(pursuit_intercept, .is_plain = true)
DEFINE_BEHAVIOR(evade_fixed, .is_plain = true)
DEFINE_BEHAVIOR(evade_distance, .is_plain = true)
DEFINE_BEHAVIOR(evade_intercept, .is_plain = true)
DEFINE_BEHAVIOR(evade_dodge, .is_plain = true)
DEFINE_BEHAVIOR(coast, .is_plain = true)
DEFINE_BEHAVIOR(keys, .is_plain = true)
DEFINE_BEHAVIOR(offset_pursuit, .is_plain = true, .reads_target_heading = true)
DEFINE_BEHAVIOR(interpose, .is_plain = true)
DEFINE_BEHAVIOR(keep_distance, .is_plain = true)
DEFINE_BEHAVIOR(dash, .is_plain = true)

extern const Descriptor wander_law, follow_path_law, separation_law, alignment_law, cohesion_law,
    avoid_obstacles_law, avoid_agents_law, hide_law, surround_law;

enum { MAX_CHOICES = 4 };

// A type with a choice among its settings has a law for each value.
static const Descriptor *const LAWS[N_BEHAVIOR_TYPES][MAX_CHOICES] = {
    [BEHAVIOR_SEEK] = {&seek_law},
    [BEHAVIOR_FLEE] = {&flee_law},
    [BEHAVIOR_ARRIVAL] = {[CURVE_LINEAR] = &arrival_linear_law, [CURVE_BRAKE] = &arrival_brake_law},
    [BEHAVIOR_PURSUIT] = {[PREDICTION_FIXED] = &pursuit_fixed_law,
                          [PREDICTION_DISTANCE] = &pursuit_distance_law,
                          [PREDICTION_INTERCEPT] = &pursuit_intercept_law},
    [BEHAVIOR_EVADE] = {[PREDICTION_FIXED] = &evade_fixed_law,
                        [PREDICTION_DISTANCE] = &evade_distance_law,
                        [PREDICTION_INTERCEPT] = &evade_intercept_law,
                        [PREDICTION_DODGE] = &evade_dodge_law},
    [BEHAVIOR_COAST] = {&coast_law},
    [BEHAVIOR_KEYS] = {&keys_law},
    [BEHAVIOR_WANDER] = {&wander_law},
    [BEHAVIOR_FOLLOW_PATH] = {&follow_path_law},
    [BEHAVIOR_SEPARATION] = {&separation_law},
    [BEHAVIOR_ALIGNMENT] = {&alignment_law},
    [BEHAVIOR_COHESION] = {&cohesion_law},
    [BEHAVIOR_AVOID_OBSTACLES] = {&avoid_obstacles_law},
    [BEHAVIOR_AVOID_AGENTS] = {&avoid_agents_law},
    [BEHAVIOR_OFFSET_PURSUIT] = {&offset_pursuit_law},
    [BEHAVIOR_INTERPOSE] = {&interpose_law},
    [BEHAVIOR_HIDE] = {&hide_law},
    [BEHAVIOR_KEEP_DISTANCE] = {&keep_distance_law},
    [BEHAVIOR_SURROUND] = {&surround_law},
    [BEHAVIOR_DASH] = {&dash_law},
};

const Descriptor *descriptor_of(const Behavior *behavior)
{
    for (SettingList list = behavior_info(behavior->type)->settings; *list; list++)
        if ((*list)->kind == SETTING_CHOICE)
            return LAWS[behavior->type][(int)setting_get(*list, behavior)];
    return LAWS[behavior->type][0];
}
