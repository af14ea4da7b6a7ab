#include "lab/cost.h"

#include "scene/box.h"

// Nanoseconds.
enum {
    EMPTY_GROUP = 12,
    GROUP = 60,
    BEHAVIOR = 50,
    EXIT = 50,
    METERED_GROUP = 200,
    METERED_AGENT = 30,
    LOOK = 40,       ///< To follow one line of sight.
    ROUTING = 1000,  ///< For a group that takes routes,
    ROUTED = 100,    ///< and for each of its agents.
    INDEXING = 6000, ///< To prepare one edge or circle for a run.
};

/// Sums over the boxes of all edges and circles.
typedef struct {
    double count, area, girth;
    Box all;
} Clutter;

// A few edges of a polygon stand for all of them.
static Clutter clutter_of(const Scene *scene)
{
    enum { SAMPLED = 8 };
    Clutter clutter = {.all = EMPTY_BOX};
    for (const Obstacle *obstacle = scene->obstacles;
         obstacle && obstacle < scene->obstacles + scene->n_obstacles; obstacle++) {
        int n_points;
        const Point *points = obstacle_points(obstacle, &n_points);
        int edges = n_points > 2 ? n_points : 1, samples = MIN(edges, SAMPLED);
        double weight = (double)edges / samples;
        for (int sample = 0; sample < samples; sample++) {
            int i = (int)(sample * weight);
            Box box =
                capsule_box(&(Capsule){points[i], points[(i + 1) % n_points], obstacle->radius}, 0);
            clutter.area += weight * box_size(box).x * box_size(box).y;
            clutter.girth += weight * (box_size(box).x + box_size(box).y);
            clutter.all = box_union(clutter.all, box);
        }
        clutter.count += edges;
    }
    return clutter;
}

// How many are within reach of a place among them, on average.
static double clutter_within(const Clutter *clutter, double reach)
{
    double area = clutter->area + 2 * reach * (clutter->girth + 2 * reach * clutter->count);
    Point size = box_size(box_grown(clutter->all, reach));
    return area > 0 ? area / (size.x * size.y) : 0;
}

static double target_cost(const Scene *scene, const Target *target)
{
    int other = target->kind == TARGET_GROUP ? scene_find_group(scene, target->group) : -1;
    return other >= 0 && scene->groups[other].count > 1 ? 40 : 2;
}

// For a whole group, in nanoseconds.
static double behavior_cost(const Scene *scene, const Clutter *clutter, const Group *group,
                            const Behavior *behavior)
{
    const Body *body = &group->preset.body;
    double count = group->count, agents = scene_count_agents(scene);
    // At worst, each group that avoids agents sorts them all into a grid of its own.
    if (behavior_has_role(behavior, ROLE_AVOIDS_AGENTS))
        return count * 12 * MIN(agents, 60) + 20 * agents;
    // Its loops over obstacles take as long for one agent as for a few.
    if (behavior_has_role(behavior, ROLE_AVOIDS_OBSTACLES)) {
        double reach = body->radius + behavior->clearance + body->max_speed * behavior->look_ahead;
        return (count + 4) * (30 + 30 * clutter_within(clutter, reach)) +
               (behavior->route && clutter->count > 0 ? ROUTING + count * ROUTED : 0);
    }
    if (behavior_has_role(behavior, ROLE_HIDES))
        return count * (60 + 10 * MIN(clutter->count, 30) + 120 * clutter_within(clutter, 0));
    // They all end up within each other's reach.
    if (behavior_has_role(behavior, ROLE_SURROUNDS))
        return count * (30 + 1.5 * MIN(count, 2000));
    if (behavior_watches_neighbors(behavior))
        return count * 30;
    bool looks = behavior->sight_radius > 0 && clutter->count > 0;
    return count * (target_cost(scene, &behavior->target) + (looks ? LOOK : 0));
}

static double group_cost(const Scene *scene, const Clutter *clutter, const Group *group)
{
    const Preset *preset = &group->preset;
    double each = clutter->count > 0 ? 20 + 60 * clutter_within(clutter, preset->body.radius) : 2;
    double nanoseconds = group->count ? GROUP : EMPTY_GROUP;
    for (const Behavior *b = preset->behaviors; b < preset->behaviors + preset->n_behaviors; b++)
        if (b->enabled)
            nanoseconds += BEHAVIOR + behavior_cost(scene, clutter, group, b);
    // An agent tests only the exits of its own state.
    for (const Exit *exit = preset->exits; exit < preset->exits + preset->n_exits; exit++) {
        bool looks = (exit->when == WHEN_SEES || exit->when == WHEN_LOST) && clutter->count > 0;
        nanoseconds += EXIT;
        each += (target_cost(scene, &exit->target) + (looks ? LOOK : 0)) / preset->n_states;
    }
    return nanoseconds + group->count * each;
}

double step_cost(const Scene *scene)
{
    Clutter clutter = clutter_of(scene);
    double nanoseconds = EMPTY_GROUP;
    for (int i = 0; i < scene->n_groups; i++)
        nanoseconds += group_cost(scene, &clutter, &scene->groups[i]);
    return nanoseconds * 1e-9;
}

double start_cost(const Scene *scene)
{
    return clutter_of(scene).count * INDEXING * 1e-9;
}

double measured_step_cost(const Scene *scene)
{
    return step_cost(scene) +
           (METERED_GROUP * scene->n_groups + METERED_AGENT * scene_count_agents(scene)) * 1e-9;
}

double measured_run_cost(const Scene *scene, double seconds)
{
    return start_cost(scene) + seconds * scene->rate * measured_step_cost(scene);
}
