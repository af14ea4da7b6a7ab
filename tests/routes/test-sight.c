// What agents see: not through obstacles, and across wrapped edges.
#include "routes/runs.h"

static void test_behind_a_wall(gconstpointer variant)
{
    g_autoptr(World) world = world_for(case_scene("behind-a-wall"), variant);
    while (world_time(world) < 10) {
        world_step(world, NULL);
        g_assert_cmpfloat(point_distance(in_meters(world, 1, 0), (Point){-3, 0}), <, 0.5);
    }
}

static void test_wrapped_chase(gconstpointer variant)
{
    g_autoptr(World) world = world_for(case_scene("wrapped-chase"), variant);
    g_assert_cmpfloat(time_to_touch(world, 1.5), <, 1.5);
}

static void test_point_outside_a_wrapped_world_is_a_direction(void)
{
    g_autoptr(World) world = world_for(
        scene_of("'world': {'size': [30, 20], 'edges': 'wrap'}, 'groups': [{'name': 'walker', "
                 "'at': [[-8, 0]], 'behaviors': [{'type': 'seek', 'target': [20, 0]}]}]"),
        NULL);
    for (run_until(world, 1); world_time(world) < 15; world_step(world, NULL))
        g_assert_cmpfloat(world_agents(world, 0)->vx[0], >, 4.9);
}

static void test_wall_beyond_a_wrapped_edge_hides(void)
{
    for (int is_between = 0; is_between < 2; is_between++) {
        int x = is_between ? -19 : 0;
        g_autoptr(World) world = world_for(
            scene_of("'world': {'size': [40, 25], 'edges': 'wrap'}, 'obstacles': [{'from': [%d, "
                     "-2], 'to': [%d, 2]}], 'groups': [{'name': 'player', 'at': [[-18, 0]]}, "
                     "{'name': 'guard', 'at': [[18, 0]], 'behaviors': [{'type': 'seek', 'target': "
                     "'player', 'sight_radius': 10}]}]",
                     x, x),
            NULL);
        g_assert_cmpint(isfinite(time_to_touch(world, 2)), ==, !is_between);
    }
}

// The player runs along x = 10 and, after half a second, is behind a wall that goes on for ever.
static World *escape(gconstpointer variant, const char *keys)
{
    return world_for(
        scene_of("'obstacles': [{'from': [9.5, 1.9], 'to': [9.5, 500]}], 'groups': [{'name': "
                 "'player', 'at': [[10, 0]], 'velocity': [0, 4], 'behaviors': [{'type': 'coast'}]},"
                 "{'name': 'guard', 'at': [[0, 0]], 'behaviors': [{'type': 'pursuit', 'target': "
                 "'player', 'coefficient': 2, 'look_ahead': 0, %s}]}]",
                 keys),
        variant);
}

static Contribution guard_thinks(World *world)
{
    Decision decision;
    Contribution contribution;
    world_explain(world, 1, (int[]){0}, 1, &decision, &contribution);
    return contribution;
}

static void test_searches_for_the_set_time(gconstpointer variant)
{
    for (int seconds = 0; seconds <= 3; seconds++) {
        g_autofree char *keys = g_strdup_printf("'sight_radius': 30, 'search_time': %d", seconds);
        g_autoptr(World) world = escape(variant, seconds == 3 ? "'sight_radius': 30" : keys);
        Point last_seen = {0, 0};
        for (; !guard_thinks(world).is_unseen; world_step(world, NULL))
            last_seen = position_of(world, 0, 0);
        double lost_at = world_time(world);
        g_assert_cmpfloat_with_epsilon(lost_at, 0.5, 0.05);
        for (; guard_thinks(world).urgency > 0; world_step(world, NULL)) {
            g_assert_cmpfloat(point_distance(guard_thinks(world).target, last_seen), <, 1e-3);
            g_assert_cmpfloat_with_epsilon(guard_thinks(world).search_seconds,
                                           lost_at + seconds - world_time(world), 1e-3);
        }
        g_assert_cmpfloat_with_epsilon(world_time(world) - lost_at, seconds, 1e-3);
        run_until(world, 6);
        g_assert_cmpfloat_with_epsilon(point_length(in_meters(world, 1, 0)),
                                       2 * (lost_at + seconds), 0.1);
    }
}

static void test_search_ends_at_the_place(gconstpointer variant)
{
    // By then the player is out of the radius, or the guard would see it again from there.
    g_autoptr(World) world = escape(variant, "'sight_radius': 15, 'search_time': 60");
    run_until(world, 1);
    g_assert_cmpfloat(guard_thinks(world).search_seconds, >, 59);
    run_until(world, 9);
    g_assert_cmpfloat(guard_thinks(world).urgency, ==, 0);
    g_assert_cmpfloat(point_distance(in_meters(world, 1, 0), (Point){10, 2}), <, 0.6);
}

static void test_no_search_for_one_that_outruns_the_radius(void)
{
    g_autoptr(World) world = escape(NULL, "'sight_radius': 10.01");
    for (; world_time(world) < 2; world_step(world, NULL))
        g_assert_cmpfloat(guard_thinks(world).search_seconds, ==, 0);
}

static double wrapped_distance(Point a, Point b)
{
    return hypot(remainder(a.x - b.x, 40), remainder(a.y - b.y, 25));
}

// The counts take each of the ways to search: all pairs, one seeker in every lane, and trees.
static void test_nearest_is_found_across_edges(void)
{
    static const int COUNTS[][2] = {{30, 5}, {9, 60}, {300, 100}};
    for (size_t k = 0; k < G_N_ELEMENTS(COUNTS); k++) {
        g_autoptr(World) world = world_for(
            scene_of("'world': {'size': [40, 25], 'center': [100, 7], 'edges': 'wrap'}, 'groups': "
                     "[{'name': 'a', 'count': %d}, {'name': 'b', 'count': %d}]",
                     COUNTS[k][0], COUNTS[k][1]),
            NULL);
        int nearest[300];
        world_find_nearest(world, 0, 0, COUNTS[k][0], 1, nearest);
        for (int i = 0; i < COUNTS[k][0]; i++) {
            Point place = position_of(world, 0, i);
            for (int other = 0; other < COUNTS[k][1]; other++)
                g_assert_cmpfloat(wrapped_distance(place, position_of(world, 1, nearest[i])), <=,
                                  wrapped_distance(place, position_of(world, 1, other)));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variants("/sight/behind-a-wall", test_behind_a_wall);
    add_variants("/sight/wrapped-chase", test_wrapped_chase);
    add_variants("/sight/search-time", test_searches_for_the_set_time);
    add_variants("/sight/search-ends", test_search_ends_at_the_place);
    g_test_add_func("/sight/outrun", test_no_search_for_one_that_outruns_the_radius);
    g_test_add_func("/sight/wall-beyond-an-edge", test_wall_beyond_a_wrapped_edge_hides);
    g_test_add_func("/sight/point-outside", test_point_outside_a_wrapped_world_is_a_direction);
    g_test_add_func("/sight/nearest", test_nearest_is_found_across_edges);
    return g_test_run();
}
