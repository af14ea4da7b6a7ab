#include "film.h"

#include "scene/edit.h"

Film *film(Scene *scene, int rate, double seconds)
{
    scene->rate = rate;
    Film *film = g_new(Film, 1);
    *film = (Film){scene, (int)round(seconds * rate), scene_count_agents(scene)};
    Pose *next = film->poses = g_new(Pose, (size_t)(film->n_steps + 1) * film->n_agents);
    g_autoptr(World) world = world_new(scene);
    world_track_facing(world, MAX_AGENTS);
    for (int step = 0; step <= film->n_steps; step++) {
        for (int group = 0; group < scene->n_groups; group++) {
            const Agents *all = world_agents(world, group);
            const int *states = world_states(world, group);
            for (int i = 0; i < all->count; i++) {
                *next++ = (Pose){{all->x[i], all->y[i]},
                                 {all->vx[i], all->vy[i]},
                                 all->blocked[i],
                                 states ? states[i] : 0,
                                 world_facing(world, group, i)};
                expect(film, isfinite(all->x[i] + all->y[i] + all->vx[i] + all->vy[i]));
            }
        }
        world_step(world, NULL);
    }
    return film;
}

static Point in_meters(Point point, double scale)
{
    return (Point){point.x / scale, -point.y / scale};
}

Film *film_in_either_unit(GRand *random, Scene *scene, int rate, double seconds)
{
    if (g_rand_boolean(random))
        return film(scene, rate, seconds);
    g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    Film *run = film(scene, rate, seconds);
    g_assert_true(scene_convert_units(scene, UNITS_METERS, NULL));
    for (Pose *each = run->poses; each < run->poses + (size_t)(run->n_steps + 1) * run->n_agents;
         each++) {
        each->position = in_meters(each->position, PIXELS_PER_METER);
        each->velocity = in_meters(each->velocity, PIXELS_PER_METER);
        each->facing = in_meters(each->facing, 1);
    }
    return run;
}

void film_free(Film *film)
{
    scene_free(film->scene);
    g_free(film->poses);
    g_free(film);
}

Pose pose(const Film *film, int step, int agent)
{
    return film->poses[(size_t)step * film->n_agents + agent];
}

Pose last_pose(const Film *film, int agent)
{
    return pose(film, film->n_steps, agent);
}

// How near a straight move comes to the origin.
static double swept_distance(Point from, Point to)
{
    return point_length(segment_nearest(from, to, (Point){0, 0}));
}

static int step_at(const Film *film, double time)
{
    return MAX((int)round(time * film->scene->rate), 1);
}

static double radius_of(const Film *film, int agent)
{
    const Group *group = film->scene->groups;
    for (; agent >= group->count; group++)
        agent -= group->count;
    return group->preset.body.radius;
}

static double gap_in_step(const Film *film, int step, int a, int b)
{
    return swept_distance(
               point_sub(pose(film, step - 1, a).position, pose(film, step - 1, b).position),
               point_sub(pose(film, step, a).position, pose(film, step, b).position)) -
           radius_of(film, a) - radius_of(film, b);
}

double rest_time(const Film *film, int agent)
{
    int step = film->n_steps + 1;
    while (step > 0 && point_length(pose(film, step - 1, agent).velocity) == 0)
        step--;
    return step > film->n_steps ? NAN : (double)step / film->scene->rate;
}

double touch_time(const Film *film, int a, int b)
{
    for (int step = 1; step <= film->n_steps; step++)
        if (gap_in_step(film, step, a, b) <= 0)
            return (double)step / film->scene->rate;
    return NAN;
}

double visit_time(const Film *film, int agent, Point place, double distance, double from)
{
    for (int step = step_at(film, from); step <= film->n_steps; step++)
        if (swept_distance(point_sub(pose(film, step - 1, agent).position, place),
                           point_sub(pose(film, step, agent).position, place)) <= distance)
            return (double)step / film->scene->rate;
    return NAN;
}

double least_gap(const Film *film, double from)
{
    double least = INFINITY;
    for (int step = step_at(film, from); step <= film->n_steps; step++)
        for (int a = 0; a < film->n_agents; a++)
            for (int b = 0; b < a; b++)
                least = fmin(least, gap_in_step(film, step, a, b));
    return least;
}

double overshoot(const Film *film, int agent, Point goal)
{
    Point line = point_sub(goal, pose(film, 0, agent).position);
    double past = 0;
    for (int step = 0; step <= film->n_steps; step++)
        past = fmax(past, point_dot(point_sub(pose(film, step, agent).position, goal), line));
    return past / point_length(line);
}

bool was_blocked(const Film *film, int agent)
{
    for (int step = 0; step <= film->n_steps; step++)
        if (pose(film, step, agent).blocked)
            return true;
    return false;
}

double top_speed(const Film *film, double from)
{
    double top = 0;
    for (int step = step_at(film, from); step <= film->n_steps; step++)
        for (int agent = 0; agent < film->n_agents; agent++)
            top = fmax(top, point_length(pose(film, step, agent).velocity));
    return top;
}

double jitter(const Film *film, int agent, double from)
{
    int reversals = 0, first = step_at(film, from) + 1, rate = film->scene->rate;
    for (int step = first; step <= film->n_steps; step++) {
        Point middle = pose(film, step - 1, agent).velocity;
        Point before = point_sub(middle, pose(film, step - 2, agent).velocity);
        Point after = point_sub(pose(film, step, agent).velocity, middle);
        // Accelerations under 1 m/s² cannot be seen.
        reversals += point_dot(before, after) * rate * rate < -1;
    }
    return (double)reversals * rate / (film->n_steps - first + 1);
}

void film_expect(const Film *film, bool holds, const char *what)
{
    if (holds)
        return;
    g_autofree char *json = scene_to_json(film->scene);
    g_test_message("Expected %s in %s", what, g_strdelimit(json, "\n", ' '));
    g_test_fail();
}

typedef struct {
    Variation check;
    int count;
} Variations;

static void run_variations(gconstpointer data)
{
    const Variations *variations = data;
    const int rates[] = {30, 60, 144}, count = variations->count * (g_test_thorough() ? 20 : 1);
    for (int seed = 0; seed < count * 3; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed / 3);
        variations->check(random, rates[seed % 3]);
    }
}

void add_variations(const char *path, Variation check, int count)
{
    Variations variations = {check, count};
    g_test_set_nonfatal_assertions();
    g_test_add_data_func_full(path, g_memdup2(&variations, sizeof variations), run_variations,
                              g_free);
}

double uniform(GRand *random, double low, double high)
{
    return g_rand_double_range(random, low, high);
}

double log_uniform(GRand *random, double low, double high)
{
    return exp(uniform(random, log(low), log(high)));
}

Point polar(double distance, double angle)
{
    return (Point){distance * cos(angle), distance * sin(angle)};
}
