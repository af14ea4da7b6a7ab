#include "draw/trails.h"

enum {
    MAX_LONG_TRAILS = 32,
    MAX_SHORT_TRAILS = 2000,
    LARGEST_SMALL_GROUP = 8,
};
static const double SHORT_SECONDS = 0.8;

// What a group's trails belong to. Once it differs, its agents may be somewhere else entirely.
typedef struct {
    const char *name;
    int count;
    PointList *at;
} TrailedGroup;

struct Trails {
    double seconds;
    GArray *trails; // Trail, by group; one for a chosen agent in a crowd comes last.
    GArray *groups; // TrailedGroup
    AgentId chosen;
    bool has_extra; // For the chosen agent.
    Units units;
    int seed;
    gint64 step;
};

static void trail_clear(gpointer trail)
{
    g_free(((Trail *)trail)->points);
}

static void trailed_group_clear(gpointer known)
{
    g_clear_pointer(&((TrailedGroup *)known)->at, point_list_unref);
}

Trails *trails_new(double seconds)
{
    Trails *trails = g_new0(Trails, 1);
    trails->seconds = seconds;
    trails->trails = g_array_new(false, false, sizeof(Trail));
    trails->groups = g_array_new(false, false, sizeof(TrailedGroup));
    g_array_set_clear_func(trails->trails, trail_clear);
    g_array_set_clear_func(trails->groups, trailed_group_clear);
    trails_clear(trails);
    return trails;
}

Trails *trails_copy(const Trails *trails)
{
    Trails *copy = trails_new(trails->seconds);
    g_array_append_vals(copy->trails, trails->trails->data, trails->trails->len);
    for (guint i = 0; i < copy->trails->len; i++) {
        Trail *trail = &g_array_index(copy->trails, Trail, i);
        trail->points = g_memdup2(trail->points, trail->capacity * sizeof(Point));
    }
    return copy;
}

void trails_free(Trails *trails)
{
    g_array_unref(trails->trails);
    g_array_unref(trails->groups);
    g_free(trails);
}

void trails_clear(Trails *trails)
{
    g_array_set_size(trails->trails, 0);
    g_array_set_size(trails->groups, 0);
    trails->chosen = NOBODY;
    trails->has_extra = false;
    trails->step = -1;
}

void trails_forget(Trails *trails, AgentId owner)
{
    for (guint i = 0; i < trails->trails->len; i++) {
        Trail *trail = &g_array_index(trails->trails, Trail, i);
        if (same_agent(trail->owner, owner))
            trail->count = 0;
    }
}

static void add_trail(Trails *trails, AgentId owner, bool is_long)
{
    int capacity = is_long ? LONG_TRAIL_POINTS : SHORT_TRAIL_POINTS;
    Trail trail = {owner, is_long, capacity, 0, g_new(Point, capacity)};
    g_array_append_val(trails->trails, trail);
}

static bool fits_scene(const Trails *trails, const Scene *scene)
{
    if ((int)trails->groups->len != scene->n_groups || trails->units != scene->units ||
        trails->seed != scene->seed)
        return false;
    for (int g = 0; g < scene->n_groups; g++) {
        const TrailedGroup *known = &g_array_index(trails->groups, TrailedGroup, g);
        const Group *group = &scene->groups[g];
        if (known->name != group->name || known->count != group->count || known->at != group->at)
            return false;
    }
    return true;
}

static void start_afresh(Trails *trails, const Scene *scene)
{
    trails_clear(trails);
    trails->units = scene->units;
    trails->seed = scene->seed;
    int long_left = MAX_LONG_TRAILS;
    int short_left = MAX_SHORT_TRAILS;
    for (int g = 0; g < scene->n_groups; g++) {
        const Group *group = &scene->groups[g];
        TrailedGroup known = {group->name, group->count,
                              group->at ? point_list_ref(group->at) : NULL};
        g_array_append_val(trails->groups, known);
        bool is_long = group->count <= MIN(LARGEST_SMALL_GROUP, long_left);
        int *left = is_long ? &long_left : &short_left;
        if (group->count > *left)
            continue;
        *left -= group->count;
        for (int agent = 0; agent < group->count; agent++)
            add_trail(trails, (AgentId){g, agent}, is_long);
    }
}

static void choose(Trails *trails, const Scene *scene, AgentId chosen)
{
    if (trails->has_extra)
        g_array_set_size(trails->trails, trails->trails->len - 1);
    trails->chosen = chosen;
    trails->has_extra = chosen.group >= 0 && chosen.group < scene->n_groups &&
                        chosen.agent < scene->groups[chosen.group].count;
    for (int i = 0; i < trails_count(trails); i++)
        if (trails_get(trails, i)->is_long && same_agent(trails_get(trails, i)->owner, chosen))
            trails->has_extra = false;
    if (trails->has_extra)
        add_trail(trails, chosen, true);
}

bool move_wraps(const Scene *scene, Point from, Point to)
{
    return scene->edges == EDGES_WRAP &&
           (fabs(to.x - from.x) > scene->size.x / 2 || fabs(to.y - from.y) > scene->size.y / 2);
}

static void push(Trail *trail, Point point)
{
    if (trail->count == trail->capacity)
        memmove(trail->points, trail->points + 1, --trail->count * sizeof(Point));
    trail->points[trail->count++] = point;
}

static void extend(Trail *trail, const World *world)
{
    const Agents *agents = world_agents(world, trail->owner.group);
    Point at = {agents->x[trail->owner.agent], agents->y[trail->owner.agent]};
    if (trail->count > 0 && move_wraps(world_scene(world), trail->points[trail->count - 1], at))
        push(trail, (Point){NAN, NAN});
    push(trail, at);
}

void trails_record(Trails *trails, const World *world, AgentId chosen)
{
    const Scene *scene = world_scene(world);
    gint64 step = world_steps(world);
    if (step < trails->step || step > trails->step + 1 || !fits_scene(trails, scene))
        start_afresh(trails, scene);
    if (!same_agent(chosen, trails->chosen))
        choose(trails, scene, chosen);

    double long_steps = ceil(trails->seconds * scene->rate / (LONG_TRAIL_POINTS - 1));
    double short_steps = ceil(SHORT_SECONDS * scene->rate / (SHORT_TRAIL_POINTS - 1));
    bool is_new = step != trails->step;
    bool long_due = is_new && step % (gint64)fmax(long_steps, 1) == 0;
    bool short_due = is_new && step % (gint64)short_steps == 0;
    // At a low rate, fewer points cover the same time.
    int long_points =
        (int)fmin(trails->seconds * scene->rate / fmax(long_steps, 1) + 2, LONG_TRAIL_POINTS);
    trails->step = step;
    for (guint i = 0; i < trails->trails->len; i++) {
        Trail *trail = &g_array_index(trails->trails, Trail, i);
        if (trail->is_long && trail->capacity != long_points) {
            trail->capacity = long_points;
            trail->count = 0;
        }
        if (trail->count == 0 || (trail->is_long ? long_due : short_due))
            extend(trail, world);
    }
}

bool trails_are_faded(const Trails *trails)
{
    for (int t = 0; t < trails_count(trails); t++) {
        const Trail *trail = trails_get(trails, t);
        for (int i = 1; i < trail->count; i++)
            if (!point_equal(trail->points[i], trail->points[0]))
                return false;
    }
    return true;
}

int trails_count(const Trails *trails)
{
    return (int)trails->trails->len;
}

const Trail *trails_get(const Trails *trails, int index)
{
    return &g_array_index(trails->trails, Trail, index);
}
