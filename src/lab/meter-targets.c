// What is measured against a target: distances, the catch and overshoot.
#include "lab/meter-state.h"

/// A block of agents and what each is measured against.
typedef struct {
    int first, count;
    int group, other;                      ///< `other` is the targets' group, or -1 for a point.
    const double *x, *y, *from_x, *from_y; ///< Of the targets.
    double copies[4][BLOCK];
} TargetBlock;

static void use_copies(TargetBlock *block)
{
    block->x = block->copies[0];
    block->y = block->copies[1];
    block->from_x = block->copies[2];
    block->from_y = block->copies[3];
}

WIDE(void, fill_with_one, (TargetBlock *, block), (Point, at), (Point, from))
{
    const int count = block->count;
    EACH (i, count) {
        block->copies[0][i] = at.x;
        block->copies[1][i] = at.y;
        block->copies[2][i] = from.x;
        block->copies[3][i] = from.y;
    }
    use_copies(block);
}

static void fill_with_listed(TargetBlock *block, const Agents *targets, const GroupMeter *past,
                             const int *listed)
{
    for (int i = 0; i < block->count; i++) {
        block->copies[0][i] = targets->x[listed[i]];
        block->copies[1][i] = targets->y[listed[i]];
        block->copies[2][i] = past->from_x[listed[i]];
        block->copies[3][i] = past->from_y[listed[i]];
    }
    use_copies(block);
}

// In a world that wraps, each target is taken to be where it is nearest.
WIDE(void, bring_near, (TargetBlock *, block), (const Agents *, agents), (Wrap, wrap))
{
    const int count = block->count;
    const double *own_x = agents->x + block->first, *own_y = agents->y + block->first;
    const double *x = block->x, *y = block->y, *from_x = block->from_x, *from_y = block->from_y;
    EACH (i, count) {
        Point shift = wrap_shift(wrap, x[i] - own_x[i], y[i] - own_y[i]);
        block->copies[0][i] = x[i] - shift.x;
        block->copies[1][i] = y[i] - shift.y;
        block->copies[2][i] = from_x[i] - shift.x;
        block->copies[3][i] = from_y[i] - shift.y;
    }
    use_copies(block);
}

static void follow_wraps(TargetBlock *block, const World *world)
{
    if (world_scene(world)->edges == EDGES_WRAP)
        bring_near(block, world_agents(world, block->group), scene_wrap(world_scene(world)));
}

static void fill_with_agents(TargetBlock *block, const Meter *meter, World *world, int *nearest)
{
    const Agents *targets = world_agents(world, block->other);
    const GroupMeter *past = &meter->groups[block->other];
    if (targets->per_trial == 1 && meter->groups[block->group].per_trial == 1) {
        block->x = targets->x + block->first;
        block->y = targets->y + block->first;
        block->from_x = past->from_x + block->first;
        block->from_y = past->from_y + block->first;
    } else if (targets->count == 1) {
        fill_with_one(block, (Point){*targets->x, *targets->y},
                      (Point){*past->from_x, *past->from_y});
    } else {
        world_find_nearest(world, block->group, block->first, block->count, block->other, nearest);
        fill_with_listed(block, targets, past, nearest);
    }
}

static void fill_with_homes(TargetBlock *block, const World *world)
{
    for (int i = 0; i < block->count; i++) {
        Point home = {NAN, NAN};
        world_home(world, block->group, block->first + i, &home);
        block->copies[0][i] = block->copies[2][i] = home.x;
        block->copies[1][i] = block->copies[3][i] = home.y;
    }
    use_copies(block);
}

// `nearest` is filled only where there is a choice of targets.
static void find_targets(TargetBlock *block, const Meter *meter, World *world, const Target *target,
                         int *nearest)
{
    bool is_group = target->kind == TARGET_GROUP;
    block->other = is_group ? scene_find_group(world_scene(world), target->group) : -1;
    if (is_group)
        fill_with_agents(block, meter, world, nearest);
    else if (target->kind == TARGET_HOME)
        fill_with_homes(block, world);
    else
        fill_with_one(block, target->point, target->point);
    if (!is_beyond_wrap(world_scene(world), target))
        follow_wraps(block, world);
}

WIDE(void, measure_distances, (const Meter *, meter), (const World *, world),
     (const TargetBlock *, block))
{
    const GroupMeter *kept = &meter->groups[block->group];
    const Agents *moved = world_agents(world, block->group);
    const int first = block->first, count = block->count;
    const double *x = moved->x + first, *y = moved->y + first;
    const double *from_x = kept->from_x + first, *from_y = kept->from_y + first;
    const double *at_x = block->x, *at_y = block->y;
    const double *was_x = block->from_x, *was_y = block->from_y;
    const float reach = touching_distance(world_scene(world), block->group, block->other);
    float *closest = kept->closest + first, *to_x = kept->to_x + first, *to_y = kept->to_y + first;
    double *catch_time = kept->catch_time + first;

    int may_catch[BLOCK], any = 0;
    EACH (i, count) {
        Approach approach = {vec2((float)(was_x[i] - from_x[i]), (float)(was_y[i] - from_y[i])),
                             vec2((float)(at_x[i] - x[i]), (float)(at_y[i] - y[i]))};
        float nearest = approach_closest(approach);
        may_catch[i] = (nearest <= reach * reach) & ((float)catch_time[i] == INFINITY);
        any |= may_catch[i];
        closest[i] = least(closest[i], nearest);
        to_x[i] = approach.to.x;
        to_y[i] = approach.to.y;
    }
    for (int i = 0; any && i < count; i++)
        if (may_catch[i])
            catch_time[i] = first_touch_time(
                meter, world, (Move){block->group, {from_x[i], from_y[i]}, {x[i], y[i]}},
                (Move){block->other, {was_x[i], was_y[i]}, {at_x[i], at_y[i]}});
}

WIDE(void, add_distances, (const GroupMeter *, kept), (int, first), (int, count))
{
    const float *to_x = kept->to_x + first, *to_y = kept->to_y + first;
    double *sum = kept->distance_sum + first;
    EACH (i, count)
        sum[i] += length(vec2(to_x[i], to_y[i]));
}

// The line to the goal is drawn afresh when the agent jumps or wraps, or the goal strays by its
// radius. Otherwise, to drag the goal behind the agent would count against it.
WIDE(void, measure_overshoot, (const GroupMeter *, kept), (const Agents *, moved),
     (const TargetBlock *, block), (float, radius))
{
    const GroupMeter g = *kept;
    const Agents agents = *moved;
    const int first = block->first, count = block->count;
    const double *goal_x = block->x, *goal_y = block->y;
    EACH (k, count) {
        int i = first + k;
        double x = goal_x[k], y = goal_y[k], old_x = g.goal_x[i], old_y = g.goal_y[i];
        Vec2 to_goal = vec2((float)(x - agents.x[i]), (float)(y - agents.y[i]));
        Vec2 strayed = vec2((float)(x - old_x), (float)(y - old_y));
        bool is_new = (dot(strayed, strayed) > radius * radius) | (g.jumped[i] != 0);
        Vec2 line = pick(is_new, unit(to_goal), vec2(g.line_x[i], g.line_y[i]));
        g.goal_x[i] = is_new ? x : old_x;
        g.goal_y[i] = is_new ? y : old_y;
        g.line_x[i] = line.x;
        g.line_y[i] = line.y;
        g.overshoot[i] = most(-dot(to_goal, line), g.overshoot[i]);
    }
}

// In a state where the arrival does not act, there is no line to pass the goal along.
static void forget_idle_goals(const GroupMeter *kept, const TargetBlock *block, const int *states,
                              const Behavior *arrival)
{
    for (int i = block->first; states && i < block->first + block->count; i++)
        if (!behavior_acts_in(arrival, states[i]))
            kept->goal_x[i] = INFINITY;
}

// The target that was nearest when the step began may have been passed during it.
static void measure_former_targets(const Meter *meter, const World *world,
                                   const TargetBlock *present, const int *nearest)
{
    const GroupMeter *past = &meter->groups[present->other];
    int *known = meter->groups[present->group].nearest + present->first, former[BLOCK];
    bool has_changed = false;
    for (int i = 0; i < present->count; i++) {
        former[i] = known[i] >= 0 ? known[i] : nearest[i];
        has_changed |= former[i] != nearest[i];
        known[i] = nearest[i];
    }
    if (!has_changed)
        return;
    TargetBlock block = *present;
    fill_with_listed(&block, world_agents(world, block.other), past, former);
    follow_wraps(&block, world);
    measure_distances(meter, world, &block);
}

static void measure_block(const Meter *meter, World *world, TargetBlock *block)
{
    const GroupMeter *kept = &meter->groups[block->group];
    int nearest[BLOCK];
    find_targets(block, meter, world, &kept->target, nearest);
    if (block->other >= 0 && meter->groups[block->other].per_trial > 1)
        measure_former_targets(meter, world, block, nearest);
    measure_distances(meter, world, block);
    if (meter->wanted & METRIC_BIT(METRIC_MEAN_DISTANCE))
        add_distances(kept, block->first, block->count);
}

// What was measured to one target says nothing of another. A point may move.
static void follow_target(GroupMeter *kept, const Target *target)
{
    if (kept->target.kind != target->kind ||
        (target->kind == TARGET_GROUP && kept->target.group != target->group)) {
        kept->distances = 0;
        for (int i = 0; i < kept->count; i++) {
            kept->catch_time[i] = kept->closest[i] = INFINITY;
            kept->distance_sum[i] = 0;
            kept->nearest[i] = -1;
        }
    }
    kept->target = *target;
    kept->distances++;
}

void measure_targets(Meter *meter, World *world, int group)
{
    const Scene *scene = world_scene(world);
    GroupMeter *kept = &meter->groups[group];
    MetricMask taken = meter->wanted & kept->applies;
    const Target *target = taken & (CATCH_METRICS | DISTANCE_METRICS)
                               ? metric_target(scene, group, METRIC_FINAL_DISTANCE)
                               : NULL;
    int stopping =
        taken & METRIC_BIT(METRIC_OVERSHOOT) ? group_stopping_behavior(scene, group) : -1;
    const Behavior *arrival =
        stopping < 0 ? NULL : &scene->groups[group].preset.behaviors[stopping];
    if (target)
        follow_target(kept, target);

    TargetBlock block;
    block.group = group;
    int nearest[BLOCK];
    for (block.first = 0; block.first < kept->count; block.first += BLOCK) {
        block.count = MIN(BLOCK, kept->count - block.first);
        if (target)
            measure_block(meter, world, &block);
        if (arrival) {
            find_targets(&block, meter, world, &arrival->target, nearest);
            forget_idle_goals(kept, &block, world_states(world, group), arrival);
            measure_overshoot(kept, world_agents(world, group), &block,
                              (float)scene->groups[group].preset.body.radius);
        }
    }
}
