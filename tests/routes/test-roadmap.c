// The sweep and the roadmap by themselves, against plain geometry.
#include "routes/levels.h"
#include "routes/route-search.h"
#include "sim/solids.h"

static int n_seeds(void)
{
    return g_test_thorough() ? 300 : 12;
}

static void test_sweep_stops_at_the_first_touch(void)
{
    for (int seed = 0; seed < n_seeds(); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = scene_new(UNITS_METERS);
        build_level(scene, seed % N_LEVEL_KINDS, 2, random);
        scene->edges = EDGES_OPEN;
        g_autoptr(Solids) solids = solids_for(scene, NULL);
        scene->size = point_scale(scene->size, 1.5);
        CapsuleGrid grid = {0};
        capsule_grid_build(&grid, solids->capsules, solids->count, 0.7);
        for (int i = 0; i < 200; i++) {
            double radius = i % 3 == 0 ? 0 : g_rand_double_range(random, 0, 0.7);
            Point from = free_place(scene, radius, random), to = free_place(scene, 0, random);
            to.x = i % 7 == 0 ? from.x : to.x;
            to.y = i % 7 == 1 ? from.y : to.y;
            double part = sweep(&grid, from, to, radius);
            Point before = point_along(from, point_sub(to, from), part * (1 - 1e-7));
            Point stop = point_along(from, point_sub(to, from), part);
            g_assert_cmpfloat(segment_clearance(scene, from, before), >, radius);
            if (part < 1)
                g_assert_cmpfloat_with_epsilon(segment_clearance(scene, stop, stop), radius, 1e-9);
        }
        capsule_grid_free(&grid);
    }
}

static void test_no_line_slips_through_a_seam(void)
{
    Capsule walls[] = {{{0, -1}, {0, 0}}, {{0, 1}, {0, 0}}, {{0, 1}, {1, 1}}};
    CapsuleGrid grid = {0};
    capsule_grid_build(&grid, walls, G_N_ELEMENTS(walls), 0);
    for (int i = -50; i <= 50; i++) {
        Point from = {-0.7, 0.013 * i};
        g_assert_false(is_clear(&grid, from, point_scale(from, -1), 0));
        g_assert_false(
            is_clear(&grid, (Point){-0.3, 1.7 + 0.01 * i}, (Point){0.3, 0.3 - 0.01 * i}, 0));
    }
    capsule_grid_free(&grid);
}

static int region_at(Router *router, const Roadmap *map, Point place)
{
    list_entrances(map, place, &router->nearby);
    int entrance = nearest_entrance(router, map, place);
    return entrance == NO_WAYPOINT ? -1 : map->regions[entrance];
}

// Every gap that a body 1% wider would pass is open, and none that is too narrow.
static void test_regions_are_what_the_body_can_reach(void)
{
    enum { COUNT = 24 };
    int open = 0, shut = 0;
    for (int seed = 0; seed < n_seeds(); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Scene) scene = scene_new(UNITS_METERS);
        build_level(scene, seed % 6 < 4 ? LEVEL_CLUTTER : seed % 2, 2, random);
        double radius = seed % 6 < 4 ? g_rand_double_range(random, 0.1, 1.2) : 0.985;
        g_autoptr(Solids) solids = solids_for(scene, NULL);
        Roadmap map = {0};
        Router router = {0};
        roadmap_build(&map, solids->capsules, solids->count, radius, (Point){0, 0});

        Point goal = free_place(scene, 1.011 * radius, random), starts[COUNT];
        for (int i = 0; i < COUNT; i++)
            starts[i] = free_place(scene, 1.011 * radius, random);
        double exact[COUNT], wider[COUNT];
        shortest_ways(scene, radius, goal, starts, COUNT, exact);
        shortest_ways(scene, 1.01 * radius, goal, starts, COUNT, wider);
        int region = region_at(&router, &map, goal);
        for (int i = 0; i < COUNT; i++) {
            bool is_joined = fits_between(&map, starts[i], goal) ||
                             (region >= 0 && region_at(&router, &map, starts[i]) == region);
            if (is_joined ? isinf(exact[i]) : isfinite(wider[i]))
                g_test_fail_printf("Seed %d, start %d: joined is %d", seed, i, is_joined);
            *(is_joined ? &open : &shut) += 1;
        }
        router_free(&router);
        roadmap_free(&map);
    }
    g_assert_cmpint(MIN(open, shut), >, COUNT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sweep/first-touch", test_sweep_stops_at_the_first_touch);
    g_test_add_func("/sweep/seam", test_no_line_slips_through_a_seam);
    g_test_add_func("/roadmap/regions", test_regions_are_what_the_body_can_reach);
    return g_test_run();
}
