// Knock-back, variation and facing.
#include "film.h"
#include "scene/edit.h"

static void throw_at_first_step(Scene *scene, Point velocity)
{
    g_autoptr(Take) take = take_new(scene->rate, 20 * scene->rate);
    take->steps[0].grip = (Grip){GRIP_AGENT, scene->groups[0].name, .velocity = velocity};
    scene_set_take(scene, take);
}

static void knock_back_fades_evenly(GRand *random, int rate)
{
    double speed = uniform(random, 8, 60), acceleration = uniform(random, 10, 60);
    Scene *scene =
        scene_of("'rate': %d, 'groups': [{'name': 'a', 'body': {'max_acceleration': %g,"
                 "'max_turn_rate': %d}, 'behaviors': [{'type': 'seek', 'target': [-900, 0]}]}]",
                 rate, acceleration, g_rand_boolean(random) ? 0 : 90);
    throw_at_first_step(scene, polar(speed, uniform(random, 0, 7)));
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 8);
    for (int step = 1; speed - acceleration * (step - 1) / rate > 5; step++)
        expect(run, fabs(point_length(pose(run, step, 0).velocity) -
                         (speed - acceleration * (step - 1) / rate)) < 0.02);
    expect(run, point_length(last_pose(run, 0).velocity) < 5.001);
}

static void no_knock_passes_a_wall(GRand *random, int rate)
{
    Scene *scene = scene_of("'rate': %d, 'groups': [{'name': 'a', 'body': {'radius': %g}}]", rate,
                            uniform(random, 0, 0.5));
    for (int i = 0; i < 6; i++)
        scene_add_obstacle(
            scene, obstacle_wall(polar(9, i * G_PI / 3), polar(9, (i + 1) * G_PI / 3)), NULL);
    throw_at_first_step(scene, polar(log_uniform(random, 30, 9000), uniform(random, 0, 7)));
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 2);
    expect(run, was_blocked(run, 0));
    for (int step = 0; step <= run->n_steps; step++)
        expect(run, point_length(pose(run, step, 0).position) <= 9);
}

static void variation_scales_speeds_and_times(GRand *random, int rate)
{
    double variation = uniform(random, 0.1, 0.5), least = 2, greatest = 0;
    g_autoptr(Film) run = film_in_either_unit(
        random,
        scene_of("'seed': %d, 'groups': [{'name': 'a', 'count': 60, 'body': {'variation': %g}, "
                 "'states': ["
                 "{'name': 'wait', 'exits': [{'to': 'go', 'when': 'after', 'seconds': 2}]}, "
                 "{'name': 'go'}],"
                 "'behaviors': [{'type': 'seek', 'target': [900, 0], 'states': ['go']}]}]",
                 g_rand_int_range(random, 0, 1000), variation),
        rate, 6);
    for (int i = 0; i < run->n_agents; i++) {
        double factor = point_length(last_pose(run, i).velocity) / 5;
        int waited = 0;
        while (pose(run, waited + 1, i).state == 0)
            waited++;
        expect(run, fabs(waited - 2 * factor * rate) < 1.1);
        least = fmin(least, factor);
        greatest = fmax(greatest, factor);
    }
    expect(run, least >= 1 - variation - 1e-4 && greatest <= 1 + variation + 1e-4);
    expect(run, greatest - least > 1.5 * variation);
}

static double degrees_between(Point a, Point b)
{
    return fabs(atan2(point_cross(a, b), point_dot(a, b))) * 180 / G_PI;
}

static Scene *backing_away(Point start, const char *face, double face_rate)
{
    return scene_of(
        "'groups': [{'name': 'a', 'at': [[%g, %g]], 'body': {'face': '%s', 'face_rate': %g},"
        "'behaviors': [{'type': 'separation'}, {'type': 'flee', 'target': 't', 'panic_radius': "
        "0}]},"
        "{'name': 't'}]",
        start.x, start.y, face, face_rate);
}

static void faces_at_its_rate(GRand *random, int rate)
{
    Point start = polar(3, uniform(random, 0, 7));
    double face_rate = g_rand_boolean(random) ? 0 : uniform(random, 90, 720);
    bool faces_target = g_rand_boolean(random);
    g_autoptr(Film) run = film_in_either_unit(
        random, backing_away(start, faces_target ? "target" : "motion", face_rate), rate, 3);
    g_autoptr(Film) plain = film(backing_away(start, "motion", 720), rate, 3);
    Point goal = point_scale(start, faces_target ? -1 : 1);
    for (int step = 1; step <= run->n_steps; step++) {
        double left =
            face_rate > 0 ? degrees_between((Point){1, 0}, goal) - face_rate * step / rate : 0;
        expect(run, fabs(degrees_between(pose(run, step, 0).facing, goal) - fmax(left, 0)) < 0.1);
        expect(run,
               point_distance(pose(run, step, 0).position, pose(plain, step, 0).position) < 1e-3);
    }
}

static void sight_follows_the_facing(GRand *random, int rate)
{
    double bearing = uniform(random, -G_PI, G_PI);
    Point at = polar(3, bearing);
    g_autoptr(Film) run = film_in_either_unit(
        random,
        scene_of(
            "'groups': [{'name': 'a', 'body': {'view_angle': 170}, 'behaviors': [{'type': 'seek',"
            "'target': 't', 'sight_radius': 9}]}, {'name': 't', 'at': [[%g, %g]]}]",
            at.x, at.y),
        rate, 0.3);
    expect(run, (top_speed(run, 0) > 0) == (fabs(bearing) < 85 * G_PI / 180));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/bodies/knock-back", knock_back_fades_evenly, 6);
    add_variations("/bodies/knock-back-into-walls", no_knock_passes_a_wall, 10);
    add_variations("/bodies/variation", variation_scales_speeds_and_times, 2);
    add_variations("/bodies/facing", faces_at_its_rate, 8);
    add_variations("/bodies/view-angle", sight_follows_the_facing, 8);
    return g_test_run();
}
