// A loop for each behavior that keeps no memory and reads no obstacles.
#include "laws/flocking.h"
#include "laws/formation.h"
#include "laws/prediction.h"
#include "sim/block.h"

#define DEFINE_LOOP(law, ...)                                       \
    WIDE static void steer_##law(Block *block, const Task *task)    \
    {                                                               \
        G_GNUC_UNUSED const Other first = block->target_bodies[0],  \
                                  second = block->target_bodies[1]; \
        G_GNUC_UNUSED const Vec2 input = block->world->keys;        \
        STEER_EACH(block, task, law(__VA_ARGS__));                  \
    }

#define TARGET target_at(first, &block->targets[0], i)
#define OTHER target_at(second, &block->targets[1], i)
#define TALLY tally_at(block->tallies + i, BLOCK)
#define INTENT load_blend(block->blend + i, BLOCK, PLAIN_PARTS, empty_blend())
#define NUMBERED_AGENT with_id(agent, block->ids[i])
#define PURSUING \
    agent, TARGET, tuning.speed, tuning.look_ahead, tuning.slowing_radius, tuning.sight_radius
#define EVADING agent, TARGET, tuning.speed, tuning.look_ahead, tuning.panic_radius

DEFINE_LOOP(seek, TARGET, tuning.speed, tuning.sight_radius)
DEFINE_LOOP(flee, agent, TARGET, tuning.speed, tuning.panic_radius)
DEFINE_LOOP(arrival_linear, agent, TARGET, tuning.speed, tuning.slowing_radius, tuning.stop_radius)
DEFINE_LOOP(arrival_brake, agent, TARGET, tuning.speed, tuning.weight, tuning.slowing_radius,
            tuning.stop_radius)
DEFINE_LOOP(pursuit_fixed, PURSUING)
DEFINE_LOOP(pursuit_distance, PURSUING)
DEFINE_LOOP(pursuit_intercept, PURSUING)
DEFINE_LOOP(evade_fixed, EVADING)
DEFINE_LOOP(evade_distance, EVADING)
DEFINE_LOOP(evade_intercept, EVADING)
DEFINE_LOOP(evade_dodge, EVADING)
DEFINE_LOOP(coast, agent)
DEFINE_LOOP(keys, input, tuning.speed)
DEFINE_LOOP(interpose, agent, TARGET, OTHER, tuning.speed)
DEFINE_LOOP(separation, TALLY, NUMBERED_AGENT, INTENT, tuning.speed, tuning.weight, tuning.radius,
            tuning.pattern)
DEFINE_LOOP(alignment, TALLY, NUMBERED_AGENT, tuning.speed)
DEFINE_LOOP(cohesion, TALLY, tuning.speed, tuning.radius)

typedef void (*Loop)(Block *block, const Task *task);

// By type, then by curve or prediction.
static const Loop LOOPS[N_BEHAVIOR_TYPES][4] = {
    [BEHAVIOR_SEEK] = {steer_seek},
    [BEHAVIOR_FLEE] = {steer_flee},
    [BEHAVIOR_ARRIVAL] = {steer_arrival_linear, steer_arrival_brake},
    [BEHAVIOR_PURSUIT] = {steer_pursuit_fixed, steer_pursuit_distance, steer_pursuit_intercept},
    [BEHAVIOR_EVADE] = {steer_evade_fixed, steer_evade_distance, steer_evade_intercept,
                        steer_evade_dodge},
    [BEHAVIOR_COAST] = {steer_coast},
    [BEHAVIOR_KEYS] = {steer_keys},
    [BEHAVIOR_WANDER] = {steer_wander},
    [BEHAVIOR_FOLLOW_PATH] = {steer_follow_path},
    [BEHAVIOR_SEPARATION] = {steer_separation},
    [BEHAVIOR_ALIGNMENT] = {steer_alignment},
    [BEHAVIOR_COHESION] = {steer_cohesion},
    [BEHAVIOR_AVOID_OBSTACLES] = {steer_avoid_obstacles},
    [BEHAVIOR_AVOID_AGENTS] = {steer_avoid_agents},
    [BEHAVIOR_OFFSET_PURSUIT] = {steer_offset_pursuit},
    [BEHAVIOR_INTERPOSE] = {steer_interpose},
    [BEHAVIOR_HIDE] = {steer_hide},
};

void block_steer(Block *block, const Task *task)
{
    const Behavior *behavior = task->behavior;
    int option =
        behavior->type == BEHAVIOR_ARRIVAL ? (int)behavior->curve : (int)behavior->prediction;
    LOOPS[behavior->type][option](block, task);
}
