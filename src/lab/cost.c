#include "lab/cost.h"

#include "scene/box.h"

// Nanoseconds.
enum { EMPTY_GROUP = 12, GROUP = 60, BEHAVIOR = 50, METERED_GROUP = 200, METERED_AGENT = 30 };

// How many obstacles are within reach of a place among them, on average, going by their boxes.
static double obstacles_within(const Scene *scene, double reach)
{
    Box all = EMPTY_BOX;
    double area = 0;
    for (int i = 0; i < scene->n_obstacles; i++) {
        Box box = obstacle_box(&scene->obstacles[i], reach);
        area += box_size(box).x * box_size(box).y;
        all = box_union(all, box);
    }
    return area > 0 ? area / (box_size(all).x * box_size(all).y) : 0;
}

// For a whole group, in nanoseconds.
static double behavior_cost(const Scene *scene, const Group *group, const Behavior *behavior,
                            double contacts)
{
    const Body *body = &group->preset.body;
    double count = group->count, agents = scene_count_agents(scene);
    // At worst, each group that avoids agents sorts them all into a grid of its own.
    if (behavior_has_role(behavior, ROLE_AVOIDS_AGENTS))
        return count * 12 * MIN(agents, 60) + 20 * agents;
    // Its loops over obstacles take as long for one agent as for a few.
    if (behavior_has_role(behavior, ROLE_AVOIDS_OBSTACLES)) {
        double reach = body->radius + behavior->clearance + body->max_speed * behavior->look_ahead;
        return (count + 4) * (30 + 30 * obstacles_within(scene, reach));
    }
    if (behavior_has_role(behavior, ROLE_HIDES))
        return count * (20 + 10 * MIN(scene->n_obstacles, 300) + 2 * contacts);
    if (behavior_watches_neighbors(behavior))
        return count * 30;
    int other = behavior->target.kind == TARGET_GROUP
                    ? scene_find_group(scene, behavior->target.group)
                    : -1;
    return count * (other >= 0 && scene->groups[other].count > 1 ? 40 : 2);
}

double step_cost(const Scene *scene)
{
    double nanoseconds = EMPTY_GROUP;
    double contacts = scene->n_obstacles ? 20 + 60 * obstacles_within(scene, 0) : 2;
    for (int index = 0; index < scene->n_groups; index++) {
        const Group *group = &scene->groups[index];
        nanoseconds += group->count ? GROUP + group->count * contacts : EMPTY_GROUP;
        for (int i = 0; i < group->preset.n_behaviors; i++) {
            const Behavior *behavior = &group->preset.behaviors[i];
            if (behavior->enabled)
                nanoseconds += BEHAVIOR + behavior_cost(scene, group, behavior, contacts);
        }
    }
    return nanoseconds * 1e-9;
}

double measured_step_cost(const Scene *scene)
{
    return step_cost(scene) +
           (METERED_GROUP * scene->n_groups + METERED_AGENT * scene_count_agents(scene)) * 1e-9;
}

double measured_run_cost(const Scene *scene, double seconds)
{
    return seconds * scene->rate * measured_step_cost(scene);
}
