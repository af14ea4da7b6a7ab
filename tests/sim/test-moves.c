// What keep_distance, surround, dash and a roam radius promise.
#include "film.h"
#include "scene/edit.h"

static Point offset_at(const Film *run, int step, int from, int to)
{
    return point_sub(pose(run, step, to).position, pose(run, step, from).position);
}

// Agent 0 is the target, and coasts.
static Scene *duel(Point velocity, Point start, double response_time, const char *behavior)
{
    return scene_of(
        "'groups': [{'name': 't', 'velocity': [%g, %g], 'behaviors': [{'type': 'coast'}]},"
        "{'name': 'a', 'at': [[%g, %g]], 'body': {'response_time': %g},"
        "'behaviors': [{'type': '%s', 'target': 't'}]}]",
        velocity.x, velocity.y, start.x, start.y, response_time, behavior);
}

static Scene *random_duel(GRand *random, double target_speed, const char *behavior)
{
    Point velocity = polar(target_speed, uniform(random, 0, 7));
    Point start = polar(uniform(random, 1, 14), uniform(random, 0, 7));
    return duel(velocity, start, g_rand_boolean(random) ? 0 : uniform(random, 0.05, 0.3), behavior);
}

static void holds_its_distance(GRand *random, int rate)
{
    double speed = g_rand_boolean(random) ? 0 : uniform(random, 0, 3.5),
           distance = uniform(random, 2, 9);
    Scene *scene = random_duel(random, speed, "keep_distance");
    set(scene, "a.keep_distance.distance=%g", distance);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 14);
    for (int step = 12 * rate; step <= run->n_steps; step++)
        expect(run, fabs(point_length(offset_at(run, step, 1, 0)) - distance) < 0.02);
    expect(run, speed > 0 || rest_time(run, 1) < 12);
}

static void strafes_to_its_left(GRand *random, int rate)
{
    double strafe = uniform(random, 0.5, 4) * (g_rand_boolean(random) ? 1 : -1);
    double distance = uniform(random, 3, 9);
    Scene *scene = random_duel(random, g_rand_boolean(random) ? 0 : 0.7, "keep_distance");
    set(scene, "a.keep_distance.distance=%g", distance);
    set(scene, "a.keep_distance.strafe=%g", strafe);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 14);
    for (int step = 8 * rate; step <= run->n_steps; step += 7) {
        Point toward = offset_at(run, step, 1, 0);
        Point relative = point_sub(pose(run, step, 1).velocity, pose(run, step, 0).velocity);
        expect(run, fabs(point_length(toward) / distance - 1) < 0.03);
        expect(run, fabs(point_cross(point_unit(toward), relative) / strafe - 1) < 0.05);
    }
}

static void turns_back_at_a_wall(GRand *random, int rate)
{
    Scene *scene = duel((Point){0}, (Point){-6, 0}, uniform(random, 0, 0.2), "keep_distance");
    set(scene, "a.keep_distance.strafe=%g", uniform(random, 2, 4));
    double x = uniform(random, -3, 2);
    scene_add_obstacle(scene, obstacle_wall((Point){x, 1}, (Point){x, 12}), NULL);
    scene_add_obstacle(scene, obstacle_wall((Point){x, -1}, (Point){x, -12}), NULL);
    g_autoptr(Film) run = film_in_either_unit(random, scene, rate, 40);
    int crossings = 0;
    for (int step = 2; step <= run->n_steps; step++) {
        crossings += pose(run, step, 1).position.y * pose(run, step - 1, 1).position.y < 0;
        expect(run, fabs(point_length(pose(run, step, 1).position) - 6) < 1);
    }
    // From wall to wall is under 24 m.
    expect(run, crossings >= 3);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static Film *film_pack(GRand *random, int rate, int count, double distance, double speed)
{
    Scene *scene = random_duel(random, speed, "surround");
    set(scene, "a.body.response_time=%g", g_rand_boolean(random) ? 0 : 0.1);
    set(scene, "a.surround.distance=%g", distance);
    Point starts[40], den = polar(distance + 7, uniform(random, 0, 7));
    int layout = g_rand_int_range(random, 0, 3);
    for (int i = 0; i < count; i++) {
        Point scattered = point_add(den, polar(uniform(random, 0, 4), uniform(random, 0, 7)));
        starts[i] = layout == 0 ? scattered : point_scale(den, layout == 1 ? 1 : 1 + 0.1 * i);
    }
    scene_set_starts(scene, 1, starts, count, NULL);
    return film_in_either_unit(random, scene, rate, 30);
}

static void spreads_on_a_ring(GRand *random, int rate)
{
    int count = g_rand_int_range(random, 1, 13);
    double distance = uniform(random, 2, 5), speed = g_rand_boolean(random) ? 0 : 2, angles[12];
    g_autoptr(Film) run = film_pack(random, rate, count, distance, speed);
    for (int i = 0; i < count; i++) {
        Point offset = offset_at(run, run->n_steps, 0, i + 1);
        angles[i] = atan2(offset.y, offset.x);
        expect(run, fabs(point_length(offset) - distance) < 0.05);
        expect(run, speed > 0 || rest_time(run, i + 1) < 28);
        for (int step = 0; step <= run->n_steps; step++)
            expect(run, point_length(offset_at(run, step, 0, i + 1)) > 0.7 * distance);
    }
    qsort(angles, count, sizeof(double), compare_doubles);
    for (int i = 1; i < count; i++)
        expect(run, fabs((angles[i] - angles[i - 1]) * count / (2 * G_PI) - 1) < 0.03);
}

static void the_rest_wait_outside(GRand *random, int rate)
{
    int count = g_rand_int_range(random, 18, 36), on_ring = 0;
    g_autoptr(Film) run = film_pack(random, rate, count, 2, 0);
    for (int i = 1; i <= count; i++) {
        double distance = point_length(last_pose(run, i).position);
        on_ring += distance < 2.1;
        expect(run, distance > 1.9 && (distance < 2.1 || distance > 2.75));
    }
    // Fifteen bodies of 0.4 m would just touch on this ring.
    expect(run, on_ring >= 12 && on_ring <= 15);
    expect(run, least_gap(run, 28) > -0.04 && top_speed(run, 28) < 0.05);
}

static void dashes_along_one_line(GRand *random, int rate)
{
    Point velocity = polar(3, uniform(random, 0, 7));
    g_autoptr(Film) run = film_in_either_unit(
        random,
        scene_of(
            "'groups': [{'name': 't', 'at': [[7, 0]], 'velocity': [%g, %g], 'behaviors': [{'type': "
            "'coast'}]},"
            "{'name': 'a', 'body': {'max_speed': 12, 'max_acceleration': 90}, 'states': ["
            "{'name': 'rest', 'exits': [{'to': 'go', 'when': 'after', 'seconds': 1}]},"
            "{'name': 'go', 'exits': [{'to': 'rest', 'when': 'after', 'seconds': 1}]}],"
            "'behaviors': [{'type': 'dash', 'target': 't', 'coefficient': 9, 'states': ['go']}]}]",
            velocity.x, velocity.y),
        rate, 4);
    for (int begins = rate; begins < run->n_steps; begins += 2 * rate) {
        Point wanted = point_scale(point_unit(offset_at(run, begins, 1, 0)), 9);
        expect(run, point_distance(pose(run, begins + rate, 1).velocity, wanted) < 0.01);
    }
}

static void roams_round_home(GRand *random, int rate)
{
    double radius = uniform(random, 3, 12), speed = uniform(random, 1, 5);
    g_autoptr(Film) run = film_in_either_unit(
        random,
        scene_of("'seed': %d, 'groups': [{'name': 'a', 'at': [[9, -4], [-30, 2]], 'behaviors': ["
                 "{'type': 'wander', 'coefficient': %g, 'roam_radius': %g}]}]",
                 g_rand_int_range(random, 0, 1000), speed, radius),
        rate, 70 * radius / speed);
    for (int agent = 0; agent < 2; agent++) {
        // Two rings of equal area, in four quarters.
        int visits[8] = {0};
        for (int step = rate; step <= run->n_steps; step++) {
            Point offset = point_sub(pose(run, step, agent).position, pose(run, 0, agent).position);
            expect(run, point_length(offset) <= radius);
            expect(run, point_length(pose(run, step, agent).velocity) > 0.9 * speed);
            visits[(offset.x > 0) + 2 * (offset.y > 0) +
                   4 * (point_length(offset) > radius * G_SQRT2 / 2)]++;
        }
        for (int part = 0; part < 8; part++)
            expect(run, visits[part] > run->n_steps / 100);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/moves/keep-distance", holds_its_distance, 8);
    add_variations("/moves/strafe", strafes_to_its_left, 8);
    add_variations("/moves/strafe-between-walls", turns_back_at_a_wall, 4);
    add_variations("/moves/surround", spreads_on_a_ring, 8);
    add_variations("/moves/surround-crowded", the_rest_wait_outside, 3);
    add_variations("/moves/dash", dashes_along_one_line, 4);
    add_variations("/moves/roam", roams_round_home, 6);
    return g_test_run();
}
