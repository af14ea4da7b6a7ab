#include "routes/runs.h"

const int RATES[3] = {30, 60, 144};

void add_variants(const char *path, GTestDataFunc test)
{
    for (int variant = 1; variant <= 6; variant++) {
        g_autofree char *name =
            g_strdup_printf("%s/%d-%s", path, RATES[variant % 3], variant % 2 ? "m" : "px");
        g_test_add_data_func(name, GINT_TO_POINTER(variant), test);
    }
}

World *world_for(Scene *scene, gconstpointer variant)
{
    if (variant) {
        scene->rate = RATES[GPOINTER_TO_INT(variant) % 3];
        g_assert_true(scene_convert_units(
            scene, GPOINTER_TO_INT(variant) % 2 ? UNITS_METERS : UNITS_PIXELS, NULL));
    }
    World *world = world_new(scene);
    scene_free(scene);
    return world;
}

void place_group(Scene *scene, int group, const Point *points, int count)
{
    point_list_unref(scene->groups[group].at);
    scene->groups[group].at = point_list_new(count);
    scene->groups[group].count = count;
    memcpy(scene->groups[group].at->points, points, count * sizeof(Point));
}

void run_until(World *world, double seconds)
{
    while (world_time(world) < seconds)
        world_step(world, NULL);
}

Point position_of(const World *world, int group, int agent)
{
    const Agents *agents = world_agents(world, group);
    return (Point){agents->x[agent], agents->y[agent]};
}

Point in_meters(const World *world, int group, int agent)
{
    Point place = position_of(world, group, agent);
    if (world_scene(world)->units == UNITS_METERS)
        return place;
    return (Point){place.x / PIXELS_PER_METER, -place.y / PIXELS_PER_METER};
}

double time_to_touch(World *world, double limit)
{
    const Scene *scene = world_scene(world);
    double reach = scene->groups[0].preset.body.radius + scene->groups[1].preset.body.radius;
    while (world_time(world) < limit) {
        world_step(world, NULL);
        Point apart = point_sub(position_of(world, 0, 0), position_of(world, 1, 0));
        if (scene->edges == EDGES_WRAP)
            apart = (Point){remainder(apart.x, scene->size.x), remainder(apart.y, scene->size.y)};
        if (point_length(apart) <= reach)
            return world_time(world);
    }
    return INFINITY;
}
