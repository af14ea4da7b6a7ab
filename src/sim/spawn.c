#include "sim/spawn.h"

#include "laws/random.h"
#include "routes/contacts.h"
#include "sim/shared-grid.h"

// Once so many agents have found no place, there is next to none, and the rest try less hard.
enum { MANY_DRAWS = 512, FEW_DRAWS = 4, MOST_FAILURES = 16 };

struct Spawner {
    const Scene *scene;
    Solids *solids;
    int trials;
    Agents avoided[MAX_GROUPS]; // The starts of groups that another has kept clear of.
};

// What one group keeps clear of in one trial.
typedef struct {
    const Spawner *spawner;
    const Group *group;
    const CapsuleGrid *obstacles;
    CapsuleGrid others;
    int key, failures;
} Placement;

Spawner *spawner_new(const Scene *scene, Solids *solids, int trials)
{
    Spawner *spawner = g_new0(Spawner, 1);
    spawner->scene = scene;
    spawner->solids = solids;
    spawner->trials = trials;
    return spawner;
}

void spawner_free(Spawner *spawner)
{
    for (int group = 0; group < spawner->scene->n_groups; group++)
        agents_free(&spawner->avoided[group]);
    g_free(spawner);
}

static bool is_scattered(const Group *group)
{
    return !group->at || group->scatter > 0;
}

static bool has_target(const Group *group, const char *name)
{
    const Preset *preset = &group->preset;
    bool has = false;
    for (const Behavior *each = preset->behaviors; each < preset->behaviors + preset->n_behaviors;
         each++)
        has |= (each->target.group == name && !behavior_watches_neighbors(each)) ||
               each->other.group == name;
    for (int i = 0; i < preset->n_exits; i++)
        has |= preset->exits[i].target.group == name;
    return has;
}

// Of a group and its target, the one that scatters gives way. If both do, the larger does.
static bool gives_way(const Scene *scene, int index, int other_index)
{
    const Group *group = &scene->groups[index], *other = &scene->groups[other_index];
    bool is_later =
        group->count != other->count ? group->count > other->count : index > other_index;
    return index != other_index && (is_later || !is_scattered(other)) &&
           (has_target(group, other->name) || has_target(other, group->name));
}

static Point draw_start(const Placement *placement, int member, int draw)
{
    const Scene *scene = placement->spawner->scene;
    const Group *group = placement->group;
    int key = draw == 0 ? placement->key : hash_with(placement->key, 2 * MAX_AGENTS + draw);
    double up = y_up(scene);
    double first = random_fraction(key, 2 * member), second = random_fraction(key, 2 * member + 1);
    if (!group->at)
        return point_add(scene->center, (Point){(first - 0.5) * scene->size.x,
                                                (second - 0.5) * scene->size.y * up});

    Point start = group->at->points[member];
    Vec2 direction = direction_at((float)first);
    double distance = group->scatter * sqrt(second);
    return (Point){start.x + direction.x * distance, start.y + direction.y * distance * up};
}

static bool is_free(const Placement *placement, int member, Point start)
{
    const Solids *solids = placement->spawner->solids;
    const Group *group = placement->group;
    double radius = group->preset.body.radius;
    if (placement->others.count > 0 && first_touched(&placement->others, start, radius) >= 0)
        return false;
    if (!placement->obstacles)
        return true;
    // A walled edge comes last in the list, and stops the body by itself.
    int touched = first_touched(placement->obstacles, start, radius);
    return (touched < 0 || touched >= solids->n_of_obstacles) && !solids_enclose(solids, start) &&
           (!group->at || is_clear(placement->obstacles, group->at->points[member], start, 0));
}

static Point place_member(Placement *placement, int member)
{
    int draws = placement->failures < MOST_FAILURES ? MANY_DRAWS : FEW_DRAWS;
    for (int draw = 0; draw < draws && is_scattered(placement->group); draw++) {
        Point start = draw_start(placement, member, draw);
        if (is_free(placement, member, start))
            return start;
    }
    placement->failures++;
    return placement->group->at ? placement->group->at->points[member]
                                : draw_start(placement, member, 0);
}

static void list_others(Placement *placement, GArray *bodies, const int *groups, int n_groups,
                        int trial)
{
    const Spawner *spawner = placement->spawner;
    g_array_set_size(bodies, 0);
    for (int g = 0; g < n_groups; g++) {
        const Agents *agents = &spawner->avoided[groups[g]];
        double radius = spawner->scene->groups[groups[g]].preset.body.radius;
        for (int i = trial * agents->per_trial; i < (trial + 1) * agents->per_trial; i++) {
            Point at = {agents->x[i], agents->y[i]};
            g_array_append_vals(bodies, &(Capsule){at, at, radius}, 1);
        }
    }
    if (bodies->len > 0)
        capsule_grid_build(&placement->others, (Capsule *)bodies->data, (int)bodies->len,
                           placement->group->preset.body.radius);
}

Agents spawn_group(Spawner *spawner, int index)
{
    const Scene *scene = spawner->scene;
    const Group *group = &scene->groups[index];
    if (spawner->avoided[index].x)
        return agents_copy(&spawner->avoided[index]);

    int avoided[MAX_GROUPS], n_avoided = 0;
    for (int other = 0; other < scene->n_groups && is_scattered(group); other++) {
        if (!gives_way(scene, index, other))
            continue;
        if (!spawner->avoided[other].x)
            spawner->avoided[other] = spawn_group(spawner, other);
        avoided[n_avoided++] = other;
    }
    g_autoptr(SharedGrid) shared = is_scattered(group) && scene->n_obstacles > 0
                                       ? solids_grid(spawner->solids, group->preset.body.radius)
                                       : NULL;
    Placement placement = {spawner, group, shared ? &shared->grid : NULL};
    g_autoptr(GArray) bodies = g_array_new(FALSE, FALSE, sizeof(Capsule));
    Vec2 velocity = limit(vec2((float)group->velocity.x, (float)group->velocity.y),
                          (float)group->preset.body.max_speed);

    Agents agents = agents_new(group->count, spawner->trials);
    for (int trial = 0, i = 0; trial < spawner->trials; trial++) {
        placement.key = hash_with(hash_with(2, trial_seed(scene, trial)), index);
        placement.failures = 0;
        list_others(&placement, bodies, avoided, n_avoided, trial);
        for (int member = 0; member < group->count; member++, i++) {
            Point start = place_member(&placement, member);
            agents.x[i] = start.x;
            agents.y[i] = start.y;
            agents.vx[i] = velocity.x;
            agents.vy[i] = velocity.y;
            agents.rest_x[i] = 1;
            agents.rest_y[i] = 0;
            agents.blocked[i] = 0;
        }
    }
    capsule_grid_free(&placement.others);
    return agents;
}
