// Hiding, among the obstacles that a tree finds near the agent.
#pragma once

#include "laws/hide.h"
#include "runtime/blending.h"

ROUTINE BoxTree *cover_tree(Level *level)
{
    BoxTree *tree = &level->covers;
    if (!level->has_covers) {
        level->has_covers = true;
        RESERVE(tree->items, level->obstacle_count);
        for (int i = 0; i < level->obstacle_count; i++) {
            Capsule capsule = level->capsules[i];
            Point middle = point_scale(point_add(capsule.from, capsule.to), 0.5);
            double stretch = point_equal(capsule.from, capsule.to) ? 1.0 : (double)HIDING_STRETCH;
            tree->items[i] = (TreeItem){middle, stretch * capsule.radius, i};
        }
        build_tree(tree, level->obstacle_count);
    }
    return tree;
}

// Of equally near hiding places, it takes the first obstacle's, as the law does.
ROUTINE bool steer_hide(WorldView *world, const Preset *preset, Agents *agents, const Members *own,
                        const Behavior *behavior)
{
    Batch *batch = &world->batch;
    if (!sense_target(&batch->target, world, preset, agents, own, &behavior->target,
                      batch->reaction_time) ||
        world->level.obstacle_count == 0) {
        return false;
    }
    BoxTree *tree = cover_tree(&world->level);
    float behind = HIDING_STRETCH * (preset->radius + behavior->clearance);
    for (int i = 0; i < batch->count; i++) {
        if (!acts(agents, behavior, i)) {
            batch->desires[i].urgency = 0.0f;
            continue;
        }
        Point position = own->positions[i];
        Other target = target_at(batch, &batch->target, i, position);
        Cover best = no_cover();
        int best_index = -1;
        start_search(tree);
        int leaf = next_leaf(tree, position, vec2(0.0f, 0.0f), UNLIMITED);
        while (leaf > 0) {
            for (int k = tree->nodes[leaf].first; k < tree->nodes[leaf].end; k++) {
                int index = tree->items[k].index;
                Barrier barrier =
                    barrier_of(world->level.capsules[index], position, preset->radius);
                Cover cover = consider_cover(no_cover(), target, barrier, behavior->clearance);
                if (cover.distance_squared < best.distance_squared ||
                    (cover.distance_squared == best.distance_squared && index < best_index)) {
                    best = cover;
                    best_index = index;
                }
            }
            leaf =
                next_leaf(tree, position, vec2(0.0f, 0.0f), sqrtf(best.distance_squared) + behind);
        }
        float factor = factor_at(batch, agents, i);
        Agent agent = varied(agent_at(batch, agents, own, i), factor);
        float speed = speed_of(batch->body, behavior) * factor;
        put_desire(batch, i, take_cover(agent, best, speed, behavior->clearance));
    }
    return true;
}
