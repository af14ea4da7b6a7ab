// Every step of random scenes, against the manual's formulas worked out apart, in complex doubles.
#include <complex.h>

#include "film.h"
#include "random-scene.h"
#include "scene/edit.h"

typedef double complex Vector;

typedef struct {
    Vector place, velocity;
    double max_speed;
} Mover;

static Vector unit(Vector a)
{
    return a == 0 ? 0 : a / cabs(a);
}

static Vector limit(Vector a, double size)
{
    return cabs(a) > size ? unit(a) * size : a;
}

static Mover mover(const Film *run, int step, int group, int member)
{
    for (int before = 0; before < group; before++)
        member += run->scene->groups[before].count;
    Pose at = pose(run, step, member);
    return (Mover){at.position.x + at.position.y * I, at.velocity.x + at.velocity.y * I,
                   run->scene->groups[group].preset.body.max_speed};
}

static bool find_target(const Film *run, int step, int group, int member, Target target,
                        Mover *found)
{
    *found = (Mover){target.point.x + target.point.y * I};
    if (target.kind != TARGET_GROUP)
        return target.kind == TARGET_POINT;
    const Scene *scene = run->scene;
    int theirs = scene_find_group(scene, target.group);
    int delay = (int)round(scene->groups[group].preset.body.reaction_time * scene->rate);
    double nearest = INFINITY;
    for (int i = 0; i < scene->groups[theirs].count; i++) {
        Mover other = mover(run, MAX(step - delay, 0), theirs, i);
        double distance = cabs(other.place - mover(run, step, group, member).place);
        if (distance < nearest && (theirs != group || i != member)) {
            nearest = distance;
            *found = other;
        }
    }
    return nearest < INFINITY;
}

static double lead_time(const Behavior *behavior, Mover self, Mover target, double speed)
{
    Vector offset = target.place - self.place;
    double r = cabs(offset), s = fmin(speed, self.max_speed), u = cabs(target.velocity);
    double b = creal(offset * conj(target.velocity));
    double c = sqrt(fmax(0, b * b + (s * s - u * u) * r * r)) - b;
    if (behavior->prediction == PREDICTION_DISTANCE && target.max_speed > 0)
        return fmin(behavior->look_ahead, r / target.max_speed);
    if (behavior->prediction == PREDICTION_INTERCEPT && c > 0)
        return fmin(behavior->look_ahead, r * r / c);
    return behavior->look_ahead;
}

static Vector desire(const Behavior *behavior, Mover self, Mover target, double speed,
                     double *urgency)
{
    double r = cabs(target.place - self.place);
    double radius = behavior->panic_radius + behavior->sight_radius;
    *urgency = radius > 0 ? CLAMP(2 - 2 * r / radius, 0, 1) : 1;
    Vector aim =
        target.place + target.velocity * lead_time(behavior, self, target, speed) - self.place;
    if (behavior->type == BEHAVIOR_FLEE || behavior->type == BEHAVIOR_EVADE)
        return speed * unit(aim != 0 ? -aim : self.velocity != 0 ? self.velocity : 1);
    if (behavior->type == BEHAVIOR_ARRIVAL && r <= behavior->stop_radius)
        return 0;
    double slowing = behavior->slowing_radius;
    return speed * unit(aim) * (slowing > 0 ? fmin(1, cabs(aim) / slowing) : 1);
}

static Vector next_velocity(const Film *run, int step, int group, int member)
{
    const Preset *preset = &run->scene->groups[group].preset;
    Mover self = mover(run, step, group, member), target;
    double h = 1.0 / run->scene->rate, largest = preset->n_behaviors ? 0 : INFINITY;
    Vector desired = 0;
    for (int priority = -1; priority <= 3; priority++) {
        double share = 0;
        Vector sum = 0;
        for (int i = 0; i < preset->n_behaviors; i++) {
            const Behavior *behavior = &preset->behaviors[i];
            double speed = isnan(behavior->coefficient) ? self.max_speed : behavior->coefficient;
            double urgency = behavior->type == BEHAVIOR_COAST;
            Vector wanted = self.velocity;
            largest = fmax(largest, speed);
            if (find_target(run, step, group, member, behavior->target, &target))
                wanted = desire(behavior, self, target, speed, &urgency);
            urgency *= behavior->priority == priority ? behavior->weight : 0;
            share += urgency;
            sum += urgency * wanted;
        }
        desired = (sum + fmax(0, 1 - share) * desired) / fmax(1, share);
    }
    double k = 1 - exp(-h / preset->body.response_time), e = 0.001 * fmin(self.max_speed, largest);
    Vector change = limit((desired - self.velocity) * k, preset->body.max_acceleration * h);
    Vector velocity = limit(self.velocity + change, self.max_speed);
    return cabs(velocity) < e && cabs(desired) < e / 10 ? 0 : velocity;
}

// Leaves out the options that are promised by their outcome, and adds reaction times.
static Scene *formula_scene(GRand *random)
{
    Scene *scene = random_scene(random, (SceneRecipe){BEHAVIOR_WANDER, 70});
    for (Group *group = scene->groups; group < scene->groups + scene->n_groups; group++) {
        group->preset.body.reaction_time = g_rand_boolean(random) ? uniform(random, 0, 0.2) : 0;
        for (int i = 0; i < group->preset.n_behaviors; i++) {
            group->preset.behaviors[i].curve = CURVE_LINEAR;
            group->preset.behaviors[i].prediction %= PREDICTION_DODGE;
        }
    }
    return scene;
}

static void steps_follow_the_formulas(GRand *random, int rate)
{
    g_autoptr(Film) run = film(formula_scene(random), rate, 30.0 / rate);
    for (int step = 0; step < run->n_steps; step++)
        for (int group = 0; group < run->scene->n_groups; group++)
            for (int member = 0; member < run->scene->groups[group].count; member++) {
                Mover was = mover(run, step, group, member),
                      is = mover(run, step + 1, group, member);
                expect(run, cabs(is.velocity - next_velocity(run, step, group, member)) <=
                                2e-4 * is.max_speed);
                expect(run, cabs(is.place - was.place - is.velocity / rate) < 1e-12);
            }
}

// film() checks that every number is finite.
static void extremes_stay_finite_and_bounded(GRand *random, int rate)
{
    Scene *scene = random_scene(random, (SceneRecipe){N_BEHAVIOR_TYPES, 5, true, true});
    int rates[] = {1, rate, MAX_RATE};
    rate = rates[g_rand_int_range(random, 0, 3)];
    g_autoptr(Film) run = film(scene, rate, 40.0 / rate);
    for (int step = 0; step <= run->n_steps; step++)
        for (int group = 0; group < scene->n_groups; group++)
            for (int member = 0; member < scene->groups[group].count; member++) {
                Mover is = mover(run, step, group, member);
                double factor = 1 + scene->groups[group].preset.body.variation;
                expect(run, cabs(is.velocity) <= is.max_speed * factor * 1.00001 + 1e-20);
            }
}

static void motion_is_as_exact_far_away(GRand *unused, int rate)
{
    g_autoptr(Film) near = NULL;
    for (int x = 0; x <= 999000; x += 999000) {
        Film *run = film(scene_of("'obstacles': [{'at': [%d, 1], 'radius': 1}], 'groups': [{'name':"
                                  "'a', 'at': [[%d, 0], [%d, 0.5], [%d, 1]], 'behaviors': [{'type':"
                                  "'arrival', 'target': [%d, 3], 'coefficient': 1}, {'type':"
                                  "'separation'}, {'type': 'avoid_obstacles'}]}]",
                                  x + 4, x, x, x + 1, x + 9),
                         rate, 3);
        if (!near) {
            near = run;
            continue;
        }
        Point far = last_pose(run, 0).position;
        expect(run, point_distance((Point){far.x - x, far.y}, last_pose(near, 0).position) < 1e-4);
        expect(run, far.x - x > 1);
        film_free(run);
    }
}

// In pixels, lengths are 50 times larger and y points down.
static void pixels_move_like_meters(GRand *random, int rate)
{
    Scene *meters = random_scene(random, (SceneRecipe){N_BEHAVIOR_TYPES, 3});
    for (Group *group = meters->groups; group < meters->groups + meters->n_groups; group++) {
        group->scatter = 1;
        // A mirrored level has other waypoints. tests/routes holds both units to the shortest way.
        for (int i = 0; i < group->preset.n_behaviors; i++)
            group->preset.behaviors[i].route = false;
    }
    Scene *pixels = scene_copy(meters);
    g_assert_true(scene_convert_units(pixels, UNITS_PIXELS, NULL));
    g_autoptr(Film) small = film(meters, rate, 2.0 / rate);
    g_autoptr(Film) large = film(pixels, rate, 2.0 / rate);
    // The way out for one that starts wedged among obstacles is arbitrary.
    for (int agent = 0; agent < small->n_agents; agent++)
        if (pose(small, 1, agent).blocked)
            return;
    for (int agent = 0; agent < small->n_agents; agent++) {
        Point scaled = last_pose(large, agent).position;
        scaled = (Point){scaled.x / 50, scaled.y / -50};
        expect(small, point_distance(scaled, last_pose(small, agent).position) < 1e-4);
    }
}

static void wrapped_agents_cross_and_are_followed(GRand *unused, int rate)
{
    g_autoptr(Film) run =
        film(scene_of("'world': {'edges': 'wrap'}, 'groups': [{'name': 'a', 'at': [[19, 0]],"
                      "'velocity': [4, 0], 'behaviors': [{'type': 'coast'}]}, {'name': 'b', 'at':"
                      "[[18, 0]], 'behaviors': [{'type': 'seek', 'target': 'a'}]}]"),
             rate, 1);
    expect(run, point_distance(last_pose(run, 0).position, (Point){-17, 0}) < 1e-9);
    expect(run, last_pose(run, 1).velocity.x > 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/formulas/steps", steps_follow_the_formulas, 25);
    add_variations("/formulas/extremes", extremes_stay_finite_and_bounded, 150);
    add_variations("/formulas/far-away", motion_is_as_exact_far_away, 1);
    add_variations("/formulas/pixels", pixels_move_like_meters, 40);
    add_variations("/formulas/wrap", wrapped_agents_cross_and_are_followed, 1);
    return g_test_run();
}
