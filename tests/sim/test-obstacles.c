// What obstacles do to a body that does not avoid them, and to where it starts.
#include "film.h"
#include "scene/edit.h"

static void add_polygon(Scene *scene, const Point *points, int count)
{
    g_autoptr(PointList) outline = point_list_of(points, count);
    g_assert_cmpint(scene_add_obstacle(scene, obstacle_polygon(outline), NULL), >=, 0);
}

static void add_box(Scene *scene, double left, double bottom, double width, double height)
{
    Point corners[] = {{left, bottom},
                       {left + width, bottom},
                       {left + width, bottom + height},
                       {left, bottom + height}};
    add_polygon(scene, corners, 4);
}

// Not convex, and in either winding.
static void add_star(GRand *random, Scene *scene, Point center)
{
    Point points[12];
    int count = g_rand_int_range(random, 5, 13), winding = g_rand_boolean(random) ? 1 : -1;
    for (int i = 0; i < count; i++)
        points[i] =
            point_add(center, polar(uniform(random, 1.5, 6), winding * 2 * G_PI * i / count));
    add_polygon(scene, points, count);
}

static double clearance(const Scene *scene, Point place)
{
    double least = INFINITY;
    for (int i = 0; i < scene->n_obstacles; i++)
        least = fmin(least, obstacle_distance(&scene->obstacles[i], place));
    return least;
}

static void rests_in_the_obtuse_corner(GRand *random, int rate)
{
    g_autoptr(Film) run = film(case_scene("obtuse-corner"), rate, 8);
    expect(run, rest_time(run, 0) < 5);
}

static void rests_in_any_corner(GRand *random, int rate)
{
    double half = uniform(random, 0.3, 1.45), turn = uniform(random, 0, 7);
    Point start = polar(6, turn + G_PI + uniform(random, -0.5, 0.5) * half), goal = polar(5, turn);
    Scene *scene =
        scene_of("'groups': [{'name': 'a', 'at': [[%g, %g]], 'behaviors': [{'type': 'seek',"
                 "'target': [%g, %g]}]}]",
                 start.x, start.y, goal.x, goal.y);
    for (int side = -1; side <= 1; side += 2)
        scene_add_obstacle(scene, obstacle_wall((Point){0}, polar(20, turn + G_PI + side * half)),
                           NULL);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 8);
    expect(run, rest_time(run, 0) < 5);
}

static void slides_over_seams(GRand *random, int rate)
{
    Scene *scene =
        scene_of("'groups': [{'name': 'a', 'at': [[0.5, 0.4]], 'behaviors': [{'type': 'seek',"
                 "'target': [9000, %g]}]}]",
                 uniform(random, -9000, -100));
    for (int tile = 0; tile < 40; tile++)
        add_box(scene, tile, -1, 1, 1);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 5);
    for (int step = 2; step <= run->n_steps; step++)
        expect(run, pose(run, step, 0).velocity.x > pose(run, step - 1, 0).velocity.x - 0.01);
    expect(run, last_pose(run, 0).position.x > 15);
}

static void polygons_are_solid(GRand *random, int rate)
{
    Scene *scene =
        scene_of("'world': {'center': [100, -50], 'edges': 'walls'}, 'groups': [{'name': 'a',"
                 "'at': [[100, -50], [92, -50], [108.3, -49], [0, 0]], 'body': {'max_speed': 30},"
                 "'behaviors': [{'type': 'wander'}]}]");
    for (int i = -1; i <= 1; i++)
        add_star(random, scene, (Point){100 + 8 * i, -50});
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 5);
    for (int step = 1; step <= run->n_steps; step++) {
        for (int i = 0; i < run->n_agents; i++) {
            expect(run, clearance(scene, pose(run, step, i).position) > 0.399);
            expect(run,
                   box_contains(box_grown(world_box(scene), -0.399), pose(run, step, i).position));
        }
    }
}

static void scatter_stays_in_the_room(GRand *random, int rate)
{
    Scene *scene = scene_of(
        "'seed': %d, 'groups': [{'name': 'a', 'scatter': 12, 'behaviors': [{'type': 'seek',"
        "'target': 't'}]}, {'name': 't', 'at': [[-2, 0]], 'scatter': %d, 'body': {'radius': 1}}]",
        g_rand_int_range(random, 0, 1000), g_rand_int_range(random, 0, 2));
    Point marks[100] = {0};
    scene_set_starts(scene, 0, marks, 100, NULL);
    for (int i = 0; i < 4; i++)
        scene_add_obstacle(
            scene, obstacle_wall(polar(7, i * G_PI / 2), polar(7, (i + 1) * G_PI / 2)), NULL);
    scene_add_obstacle(scene, obstacle_circle((Point){3, 0}, 1), NULL);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 0);
    double farthest = 0;
    for (int i = 0; i < 100; i++) {
        Point start = pose(run, 0, i).position;
        expect(run, fabs(start.x) + fabs(start.y) < 7 && clearance(scene, start) >= 0.4);
        expect(run, point_distance(start, pose(run, 0, 100).position) >= 1.4);
        expect(run, point_distance(segment_nearest((Point){0}, start, (Point){3, 0}),
                                   (Point){3, 0}) >= 1);
        farthest = fmax(farthest, point_length(start));
    }
    expect(run, farthest > 5);
}

static void a_crowd_starts_in_the_open(GRand *random, int rate)
{
    Scene *scene = scene_of(
        "'seed': %d, 'world': {'center': [60, 0]}, 'groups': [{'name': 'a', 'count': 300}]",
        g_rand_int_range(random, 0, 1000));
    add_star(random, scene, (Point){50, 0});
    add_box(scene, 60, -20, 30, 30);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 0);
    for (int i = 0; i < run->n_agents; i++)
        expect(run, clearance(scene, pose(run, 0, i).position) >= 0.4 &&
                        box_contains(world_box(scene), pose(run, 0, i).position));
}

static void hides_behind_a_polygon(GRand *random, int rate)
{
    Point seeker = polar(9, uniform(random, 0, 7)), start = polar(5, uniform(random, 0, 7));
    Scene *scene =
        scene_of("'groups': [{'name': 'a', 'at': [[%g, %g]], 'behaviors': [{'type': 'hide',"
                 "'target': [%g, %g]}, {'type': 'avoid_obstacles'}]}]",
                 start.x, start.y, seeker.x, seeker.y);
    add_box(scene, -2, -1.5, 4, 3);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 10);
    double least = INFINITY;
    for (int i = 0; i < 200; i++)
        least =
            fmin(least,
                 clearance(scene, point_along(seeker, point_sub(last_pose(run, 0).position, seeker),
                                              i / 200.0)));
    expect(run, least < 0 && rest_time(run, 0) < 9 && !last_pose(run, 0).blocked);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/obstacles/obtuse-corner", rests_in_the_obtuse_corner, 1);
    add_variations("/obstacles/corners", rests_in_any_corner, 12);
    add_variations("/obstacles/seams", slides_over_seams, 4);
    add_variations("/obstacles/polygons", polygons_are_solid, 6);
    add_variations("/obstacles/scatter", scatter_stays_in_the_room, 4);
    add_variations("/obstacles/count", a_crowd_starts_in_the_open, 2);
    add_variations("/obstacles/hide", hides_behind_a_polygon, 6);
    return g_test_run();
}
