// Grids, obstacle grids and vector stages give what the plain laws give when they are shown
// everything.
#include "film.h"
#include "laws/basic.h"
#include "laws/hide.h"
#include "laws/obstacles.h"
#include "laws/traffic.h"
#include "scene/edit.h"
#include "sim/explain.h"
#include "sim/state.h"

static const Point GOAL = {3, -2};

// The first group seeks the goal, with one more behavior above that.
static Scene *crowd_scene(GRand *random, const char *behavior, int others)
{
    double side = log_uniform(random, 25, 120);
    return scene_of(
        "'seed': %d, 'world': {'size': [%.17g, %.17g], 'edges': '%s'}, 'groups': ["
        "{'name': 'a', 'count': 300, 'behaviors': [{'type': 'seek', 'target': [%g, %g]},"
        "{%s, 'priority': 1}]},"
        "{'name': 'b', 'count': %d, 'body': {'max_speed': %d, 'radius': 0.5},"
        "'behaviors': [{'type': 'avoid_agents', 'look_ahead': 1.8}]}]",
        g_rand_int_range(random, 1, 1000), side, side, g_rand_boolean(random) ? "walls" : "open",
        GOAL.x, GOAL.y, behavior, others, g_rand_int_range(random, 3, 8));
}

static void scatter_obstacles(GRand *random, Scene *scene, int count)
{
    double half = scene->size.x * uniform(random, 0.1, 0.5);
    double wall_share = g_rand_boolean(random) ? 0.05 : 0;
    for (int left = count; left > 0; left--) {
        Point at = {uniform(random, -half, half), uniform(random, -half, half)};
        Obstacle obstacle = obstacle_circle(at, uniform(random, 0.05, 0.6));
        if (g_rand_double(random) < wall_share)
            obstacle = obstacle_wall(at, point_add(at, polar(4, uniform(random, 0, 7))));
        g_assert_cmpint(scene_add_obstacle(scene, obstacle, NULL), >=, 0);
    }
}

static World *stirred_world(GRand *random, const Scene *scene, double shift)
{
    World *world = world_new(scene);
    for (int group = 0; group < scene->n_groups; group++) {
        const Agents *agents = world_agents(world, group);
        for (int i = 0; i < agents->count; i++) {
            Point velocity = polar(uniform(random, 0, 2), uniform(random, 0, 7));
            agents->x[i] += shift;
            agents->vx[i] = (float)velocity.x;
            agents->vy[i] = (float)velocity.y;
        }
    }
    return world;
}

// An agent of the first group, as a game would describe it to the laws.
typedef struct {
    Agent agent;
    Point position;
    Other goal;
    Blend intent;
    Tuning tuning;
} Subject;

typedef Desire (*PlainLaw)(const World *world, Subject subject);

static Subject subject_at(const World *world, int i)
{
    const GroupState *state = &world->groups[0];
    Subject subject = {state->plan.body, {state->agents.x[i], state->agents.y[i]}};
    subject.agent.id = i;
    subject.agent.velocity = vec2(state->agents.vx[i], state->agents.vy[i]);
    subject.agent.heading = unit(subject.agent.velocity);
    subject.goal.offset = offset_to(GOAL, subject.position);
    subject.tuning = state->plan.tasks[1].tuning;
    Blend tier = blend_in(empty_blend(), seek(subject.goal, subject.agent.max_speed, 0), 1);
    subject.intent = blend_over(empty_blend(), tier, subject.agent.max_speed);
    return subject;
}

static void expect_plain_desires(World *world, PlainLaw law, double tolerance)
{
    int count = world_agents(world, 0)->count, n_urgent = 0;
    g_autofree int *everyone = g_new(int, count);
    g_autofree Decision *decisions = g_new(Decision, count);
    g_autofree Contribution *contributions = g_new(Contribution, 2 * (size_t)count);
    for (int i = 0; i < count; i++)
        everyone[i] = i;
    world_explain(world, 0, everyone, count, decisions, contributions);
    for (int i = 0; i < count; i++) {
        Desire plain = law(world, subject_at(world, i));
        Contribution contribution = contributions[2 * i + 1];
        Point gap =
            point_sub(point_scale(contribution.desired, contribution.urgency),
                      point_scale((Point){plain.velocity.x, plain.velocity.y}, plain.urgency));
        g_assert_cmpfloat(point_length(gap), <=, tolerance);
        n_urgent += plain.urgency > 0.1;
    }
    g_assert_cmpint(n_urgent, >, 0);
}

// What an avoidance is shown to ask for, once its limits are kept.
static Desire solved(Subject s, Limits limits, Desire desire)
{
    Blend blend = blend_over(s.intent, blend_in(empty_blend(), desire, 1), s.agent.max_speed);
    return amend(s.agent, s.intent, keep_clear(blend, limits, s.agent).velocity, desire.aim);
}

static Desire plainly_avoid_obstacles(const World *world, Subject s)
{
    const Solids *solids = world->solids;
    Limits limits = no_limits();
    for (int i = 0; i < solids->count; i++)
        limits = add_wall_limit(limits, s.agent,
                                barrier_of(solids->capsules[i], s.position, s.agent.radius),
                                s.tuning.clearance);
    return solved(s, limits,
                  avoid_obstacles(s.agent, s.intent, s.position, solids->capsules, solids->count,
                                  s.tuning.speed, s.tuning.look_ahead, s.tuning.clearance));
}

static Desire plainly_hide(const World *world, Subject s)
{
    return hide(s.agent, s.goal, s.position, world->solids->capsules, world->scene->n_obstacles,
                s.tuning.speed, s.tuning.clearance);
}

static Desire plainly_avoid_agents(const World *world, Subject s)
{
    Traffic traffic = {0};
    for (int group = 0; group < world->scene->n_groups; group++) {
        const GroupState *state = &world->groups[group];
        for (int i = 0; i < state->agents.count; i++) {
            Other other = {offset_to((Point){state->agents.x[i], state->agents.y[i]}, s.position),
                           vec2(state->agents.vx[i], state->agents.vy[i]),
                           .max_speed = state->plan.body.max_speed,
                           .radius = state->plan.body.radius};
            if (group != 0 || i != s.agent.id)
                traffic = avoid_agents_term(traffic, s.agent, other, s.tuning.look_ahead,
                                            s.tuning.clearance);
        }
    }
    TrafficMemory memory =
        avoid_agents_memory((TrafficMemory){0}, traffic, s.agent, s.intent,
                            world->groups[0].agents.count, s.tuning.look_ahead, s.tuning.clearance);
    return solved(s, traffic.limits,
                  avoid_agents(memory, traffic, s.agent, s.intent, s.tuning.speed,
                               s.tuning.clearance, s.tuning.pattern));
}

static void compare_among_obstacles(GRand *random, int rate, const char *behavior, PlainLaw law)
{
    g_autoptr(Scene) scene = crowd_scene(random, behavior, 1);
    scene->rate = rate;
    // With the most, an agent has more near it than are fetched at once.
    scatter_obstacles(random, scene, rate == 30 ? 10 : rate == 60 ? 100 : 900);
    g_autoptr(World) world = stirred_world(random, scene, 0);
    expect_plain_desires(world, law, 1e-5);
}

static void avoiding_obstacles(GRand *random, int rate)
{
    compare_among_obstacles(random, rate, "'type': 'avoid_obstacles', 'route': false",
                            plainly_avoid_obstacles);
}

static void hiding(GRand *random, int rate)
{
    compare_among_obstacles(random, rate, "'type': 'hide', 'target': [3, -2]", plainly_hide);
}

// The neighbors come in another order, so the sums round differently.
static void avoiding_agents(GRand *random, int rate)
{
    g_autoptr(Scene) scene =
        crowd_scene(random, "'type': 'avoid_agents'", (int)log_uniform(random, 1, 90));
    scene->rate = rate;
    set(scene, "b.avoid_agents.enabled=%s", g_rand_boolean(random) ? "true" : "false");
    g_autoptr(World) world = stirred_world(random, scene, g_rand_boolean(random) ? 999000 : 0);
    expect_plain_desires(world, plainly_avoid_agents, 2e-3);
}

static void the_nearest_is_exact(GRand *random, int rate)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a'}, {'name': 'b'}]");
    Point starts[300];
    for (int group = 0, spread = g_rand_int_range(random, 1, 40); group < 2; group++) {
        // Whole numbers make ties.
        for (int i = 0; i < 300; i++)
            starts[i] = (Point){g_rand_int_range(random, 0, spread) + group * (rate - 30),
                                g_rand_int_range(random, 0, spread)};
        // Any number on either side, and often only a few.
        int count = g_rand_int_range(random, 2, g_rand_boolean(random) ? 300 : 16);
        scene_set_starts(scene, group, starts, count, NULL);
        scene_add_behavior(scene, group, BEHAVIOR_WANDER, NULL);
    }
    g_autoptr(World) world = world_new(scene);
    for (int round = 0; round < 6; round++) {
        for (int step = 0; step < 20 && round > 0 && round % 2 == 0; step++)
            world_step(world, NULL);
        const Agents *a = world_agents(world, 0), *b = world_agents(world, round % 2);
        int nearest[300];
        world_find_nearest(world, 0, 0, a->count, round % 2, nearest);
        for (int i = 0; i < a->count; i++) {
            int best = -1;
            double least_squared = INFINITY;
            for (int j = 0; j < b->count; j++) {
                double dx = b->x[j] - a->x[i], dy = b->y[j] - a->y[i];
                if (dx * dx + dy * dy < least_squared && (a != b || i != j)) {
                    least_squared = dx * dx + dy * dy;
                    best = j;
                }
            }
            g_assert_cmpint(nearest[i], ==, best);
        }
    }
}

static void the_grid_finds_every_neighbor(GRand *random, int rate)
{
    double radius = log_uniform(random, 0.5, 4), width = log_uniform(random, 30, 300);
    g_autoptr(Scene) scene = scene_of(
        "'world': {'size': [%f, %f]}, 'groups': [{'name': 'a', 'count': 200, 'behaviors': [{'type':"
        "'cohesion', 'radius': %f, 'target': '%s'}]}, {'name': 'b', 'count': %d}]",
        width, 900 / width, radius, rate == 60 ? "b" : "a", g_rand_int_range(random, 1, 900));
    g_autoptr(World) world = world_new(scene);
    const Agents *a = world_agents(world, 0), *b = world_agents(world, rate == 60);
    for (int i = 0; i < a->count; i++) {
        Point sum = {0, 0};
        double total = 1;
        for (int j = 0; j < b->count; j++) {
            Point offset = {b->x[j] - a->x[i], b->y[j] - a->y[i]};
            double weight =
                a == b && i == j ? 0 : fmax(1 - pow(point_length(offset) / radius, 2), 0);
            sum = (Point){sum.x + offset.x * weight, sum.y + offset.y * weight};
            total += weight;
        }
        Contribution contribution;
        world_explain(world, 0, &i, 1, &(Decision){0}, &contribution);
        Point center = {a->x[i] + sum.x / total, a->y[i] + sum.y / total};
        g_assert_cmpfloat(point_distance(contribution.aim, center), <, 1e-5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/shortcuts/avoid-obstacles", avoiding_obstacles, 6);
    add_variations("/shortcuts/hide", hiding, 4);
    add_variations("/shortcuts/avoid-agents", avoiding_agents, 6);
    add_variations("/shortcuts/nearest", the_nearest_is_exact, 16);
    add_variations("/shortcuts/flocking", the_grid_finds_every_neighbor, 4);
    return g_test_run();
}
