// Crowds get through doors and corridors, round each other and to rest, without overlapping. Each
// reported case runs as it is, and then with random counts, widths, bodies and units.
#include "film.h"
#include "scene/edit.h"

// The least distance between two centers that counts as not overlapping, in touching distances.
static const double APART = 0.95;

typedef struct {
    Point position, velocity;
    const Group *group;
} Walker;

// What must hold of every agent in the end. Lengths are in meters, with y up.
typedef bool (*Aim)(Walker walker, double measure);

typedef struct {
    Aim aim;
    double measure;
    double seconds; // By when the aim must hold.
    double stay;    // How long it must then go on holding.
    double apart;   // 0 for APART.
} Promise;

static double per_unit(const Scene *scene)
{
    return scene->units == UNITS_PIXELS ? 1.0 / PIXELS_PER_METER : 1;
}

static Point in_meters(const Scene *scene, Point point)
{
    return point_scale((Point){point.x, scene->units == UNITS_PIXELS ? -point.y : point.y},
                       per_unit(scene));
}

static GArray *walkers_of(const World *world, const Scene *meters, GArray *walkers)
{
    const Scene *scene = world_scene(world);
    g_array_set_size(walkers, 0);
    for (int group = 0; group < scene->n_groups; group++) {
        const Agents *agents = world_agents(world, group);
        for (int i = 0; i < agents->count; i++) {
            Walker walker = {in_meters(scene, (Point){agents->x[i], agents->y[i]}),
                             in_meters(scene, (Point){agents->vx[i], agents->vy[i]}),
                             &meters->groups[group]};
            g_array_append_val(walkers, walker);
        }
    }
    return walkers;
}

static int by_x(const void *a, const void *b)
{
    double left = ((const Walker *)a)->position.x, right = ((const Walker *)b)->position.x;
    return (left > right) - (left < right);
}

// In touching distances, up to 1.
static double closest(GArray *walkers, double widest)
{
    g_array_sort(walkers, by_x);
    const Walker *all = (Walker *)(void *)walkers->data;
    double least = 1;
    for (guint i = 0; i < walkers->len; i++)
        for (guint j = i + 1; j < walkers->len && all[j].position.x - all[i].position.x < widest;
             j++)
            least = fmin(least,
                         point_distance(all[i].position, all[j].position) /
                             (all[i].group->preset.body.radius + all[j].group->preset.body.radius));
    return least;
}

// Takes the scene. One time in four, it runs in pixels.
static void expect_kept(Scene *taken, GRand *random, int rate, Promise promise)
{
    g_autoptr(Scene) meters = taken;
    meters->rate = rate;
    meters->seed = g_rand_int_range(random, 1, 100000);
    g_autoptr(Scene) scene = scene_copy(meters);
    if (g_rand_int_range(random, 0, 4) == 0)
        g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    double widest = 0, least = 1, last_unmet = 0;
    for (int group = 0; group < scene->n_groups; group++)
        widest = fmax(widest, 2 * meters->groups[group].preset.body.radius);

    g_autoptr(World) world = world_new(scene);
    g_autoptr(GArray) walkers = g_array_new(FALSE, FALSE, sizeof(Walker));
    while (last_unmet <= promise.seconds && world_time(world) <= last_unmet + promise.stay) {
        world_step(world, NULL);
        least = fmin(least, closest(walkers_of(world, meters, walkers), widest));
        for (guint i = 0; i < walkers->len; i++)
            if (!promise.aim(g_array_index(walkers, Walker, i), promise.measure))
                last_unmet = world_time(world);
    }
    g_test_message("%u agents at %d Hz: %.1f s of %.1f, %.3f apart", walkers->len, rate, last_unmet,
                   promise.seconds, least);
    Film run = {scene};
    expect(&run, last_unmet <= promise.seconds);
    expect(&run, least >= (promise.apart > 0 ? promise.apart : APART));
}

static const Target *goal_of(Walker walker)
{
    const Preset *preset = &walker.group->preset;
    bool has_goal = preset->n_behaviors > 0 && preset->behaviors[0].target.kind == TARGET_POINT;
    return has_goal ? &preset->behaviors[0].target : NULL;
}

static bool is_past(Walker walker, double x)
{
    return walker.position.x * copysign(1, goal_of(walker)->point.x) > x;
}

static bool is_near_goal(Walker walker, double distance)
{
    return !goal_of(walker) || point_distance(walker.position, goal_of(walker)->point) <= distance;
}

static bool rests_near_goal(Walker walker, double distance)
{
    return point_length(walker.velocity) < 0.05 && is_near_goal(walker, distance);
}

static bool is_still(Walker walker, double distance)
{
    return point_length(walker.velocity) == 0 && is_near_goal(walker, distance);
}

static void reported_cases(GRand *random, int rate)
{
    expect_kept(case_scene("doorway"), random, rate, (Promise){is_past, 1, 20, 2});
    expect_kept(case_scene("corridor"), random, rate, (Promise){is_past, 14, 15, 2});
    expect_kept(case_scene("gather"), random, rate, (Promise){rests_near_goal, 5.5, 12, 10});
    expect_kept(case_scene("four-way"), random, rate, (Promise){is_near_goal, 0.06, 10, 2});
    expect_kept(case_scene("standing-row"), random, rate, (Promise){is_near_goal, 1, 15, 2});
    // Its agents start anywhere, even on each other.
    expect_kept(case_scene("turning-crowd"), random, rate, (Promise){is_still, 5, 20, 5, 1e-9});
}

static Body random_body(GRand *random)
{
    return (Body){
        .max_speed = uniform(random, 2, 8),
        .max_acceleration = uniform(random, 8, 40),
        .response_time = g_rand_int_range(random, 0, 4) == 0 ? 0 : uniform(random, 0.03, 0.4),
        .radius = uniform(random, 0.25, 0.55),
        .max_turn_rate = g_rand_int_range(random, 0, 4) == 0 ? uniform(random, 120, 720) : 0};
}

// The seconds that a body may take for what the default body does in one.
static double slowness(Body body)
{
    return 1.5 * fmax(1, 12.5 * body.radius / body.max_speed) * (body.max_turn_rate > 0 ? 1.5 : 1);
}

static int add_walkers(Scene *scene, Body body, const Point *starts, int count, const Point *goal)
{
    int group = scene_add_group(scene, "walkers", starts[0], NULL);
    g_assert_true(scene_set_starts(scene, group, starts, count, NULL));
    scene->groups[group].preset.body = body;
    if (goal) {
        scene_add_behavior(scene, group, BEHAVIOR_ARRIVAL, NULL);
        scene->groups[group].preset.behaviors[0].target = (Target){TARGET_POINT, .point = *goal};
    }
    scene_add_behavior(scene, group, BEHAVIOR_AVOID_AGENTS, NULL);
    if (scene->n_obstacles > 0 || scene->edges == EDGES_WALLS)
        scene_add_behavior(scene, group, BEHAVIOR_AVOID_OBSTACLES, NULL);
    return group;
}

// Ranks of `abreast`, from x outward.
static int add_ranks(Scene *scene, GRand *random, Body body, int count, int abreast, double x,
                     const Point *goal)
{
    g_autofree Point *starts = g_new0(Point, count);
    double spacing = body.radius * uniform(random, 2.6, 3.3);
    for (int i = 0, rank = 0; i < count; i++, rank = i / abreast)
        starts[i] =
            (Point){x + copysign(spacing * rank, x), spacing * (i % abreast - (abreast - 1) / 2.0)};
    int group = add_walkers(scene, body, starts, count, goal);
    scene->groups[group].scatter = 0.2 * body.radius;
    return group;
}

static void through_a_door(GRand *random, int rate)
{
    Body body = random_body(random);
    int count = g_rand_int_range(random, 5, 60);
    double half = body.radius * uniform(random, 1.3, 2.8);
    Scene *scene = scene_of("'world': {'size': [60, 30], 'edges': 'walls'}, 'obstacles': [{'from':"
                            "[0, 15], 'to': [0, %f]}, {'from': [0, %f], 'to': [0, -15]}]",
                            half, -half);
    int group = add_ranks(scene, random, body, count, 5, -6, &(Point){16, uniform(random, -3, 3)});
    scene->groups[group].preset.behaviors[1].priority = g_rand_int_range(random, 0, 4);
    expect_kept(scene, random, rate, (Promise){is_past, 1, (10 + 0.7 * count) * slowness(body)});
}

// So many could fill the way to the goal, but they are waiting for the door.
static void a_long_queue_gets_through(GRand *random, int rate)
{
    Scene *scene = case_scene("doorway");
    Point starts[100];
    for (int i = 0, rank = 0; i < 100; i++, rank = i / 10)
        starts[i] = (Point){-4 - 1.3 * rank, 1.3 * (i % 10 - 4.5)};
    g_assert_true(scene_set_starts(scene, 0, starts, 100, NULL));
    expect_kept(scene, random, rate, (Promise){is_past, 1, 60});
}

static Scene *corridor_scene(GRand *random, Body body)
{
    return scene_of("'world': {'size': [90, %f], 'edges': 'walls'}",
                    body.radius * uniform(random, 5.8, 11));
}

static void along_a_corridor(GRand *random, int rate)
{
    Body body = random_body(random);
    Scene *scene = corridor_scene(random, body);
    add_ranks(scene, random, body, g_rand_int_range(random, 1, 16), 2, -9, &(Point){35, 0});
    add_ranks(scene, random, body, g_rand_int_range(random, 1, 16), 2, 9, &(Point){-35, 0});
    expect_kept(scene, random, rate, (Promise){is_past, 14, 20 * slowness(body)});
}

static void expect_rest_at_one_goal(GRand *random, int rate, Body body, int count)
{
    Scene *scene = scene_new(UNITS_METERS);
    add_ranks(scene, random, body, count, 6, -9, &(Point){8, 0});
    double spread = 1 + sqrt(count) * (2 * body.radius + 0.3);
    expect_kept(scene, random, rate, (Promise){is_still, spread, 20 * slowness(body), 3});
}

static void to_one_goal(GRand *random, int rate)
{
    Body body = random_body(random);
    expect_rest_at_one_goal(random, rate, body, (int)log_uniform(random, 2, 150));
}

// One that turns slowly could circle the place where the pushes on it balance.
static void slow_turners_to_one_goal(GRand *random, int rate)
{
    Body body = random_body(random);
    body.max_turn_rate = uniform(random, 30, 80);
    expect_rest_at_one_goal(random, rate, body, g_rand_int_range(random, 8, 30));
}

// Six that pushes alone hold off a seventh could edge round it for ever.
static void a_ring_round_the_goal_rests(GRand *random, int rate)
{
    Body body = {.max_speed = 2,
                 .max_acceleration = 9,
                 .response_time = 0.12,
                 .radius = uniform(random, 0.5, 0.6)};
    Point starts[7] = {{0, 0}};
    for (int i = 1; i < 7; i++)
        starts[i] = polar(2 * body.radius + 0.14, i * G_PI / 3);
    Scene *scene = scene_new(UNITS_METERS);
    add_walkers(scene, body, starts, 7, &starts[0]);
    expect_kept(scene, random, rate, (Promise){is_still, 2, 20, 3});
}

static void to_a_dead_end(GRand *random, int rate)
{
    Body body = random_body(random);
    Scene *scene = corridor_scene(random, body);
    add_ranks(scene, random, body, g_rand_int_range(random, 3, 25), 2, -1, &(Point){44, 0});
    expect_kept(scene, random, rate, (Promise){rests_near_goal, 15, 30 * slowness(body), 3});
}

static void past_a_row(GRand *random, int rate)
{
    Body body = random_body(random);
    Scene *scene = scene_new(UNITS_METERS);
    int abreast = g_rand_int_range(random, 3, 15);
    int row =
        add_ranks(scene, random, body, abreast * g_rand_int_range(random, 1, 4), abreast, 0, NULL);
    scene->groups[row].preset.behaviors[0].enabled = g_rand_boolean(random);
    add_walkers(scene, body, &(Point){-10, uniform(random, -1, 1)}, 1, &(Point){12, 0});
    expect_kept(scene, random, rate, (Promise){is_near_goal, 0.1, 18 * slowness(body)});
}

// The right is the rule, but there the wall is.
static void past_one_by_the_wall(GRand *random, int rate)
{
    Body body = random_body(random);
    Scene *scene = corridor_scene(random, body);
    double y = body.radius * 1.5 - scene->size.y / 2;
    int post = add_walkers(scene, body, &(Point){0, y + body.radius * uniform(random, -0.4, 0.4)},
                           1, NULL);
    scene->groups[post].preset.behaviors[0].enabled = false;
    add_walkers(scene, body, &(Point){-8, y}, 1, &(Point){8, y});
    expect_kept(scene, random, rate, (Promise){is_near_goal, 0.1, 12 * slowness(body)});
}

// It touches the wall and faces away from its goal. A turn into the wall would be undone by it.
static void turning_about_at_a_wall(GRand *random, int rate)
{
    Body body = random_body(random);
    body.max_turn_rate = uniform(random, 90, 720);
    for (int side = -1; side <= 1; side += 2) {
        Scene *scene = corridor_scene(random, body);
        double y = side * (scene->size.y / 2 - body.radius);
        int group = add_walkers(scene, body, &(Point){0, y}, 1, &(Point){8, y});
        scene->groups[group].velocity = (Point){-0.001, 0};
        // This one presses it to the wall, and asks it to give way.
        int post =
            add_walkers(scene, body,
                        &(Point){-0.3 * body.radius, y - side * (2 * body.radius + 0.15)}, 1, NULL);
        scene->groups[post].preset.behaviors[0].enabled = false;
        expect_kept(scene, random, rate, (Promise){is_near_goal, 0.3, 12 * slowness(body)});
    }
}

static Scene *ring_scene(GRand *random, int count, double radius, const Body *body)
{
    Scene *scene = scene_new(UNITS_METERS);
    for (int i = 0; i < count; i++) {
        Point start = polar(radius, 2 * G_PI * i / count), goal = point_scale(start, -1);
        Body own = body ? *body : random_body(random);
        own.radius = body ? body->radius : log_uniform(random, 0.2, 1.3);
        add_walkers(scene, own, &start, 1, &goal);
    }
    return scene;
}

static void across_a_ring(GRand *random, int rate)
{
    static const int COUNTS[] = {2, 3, 4, 8, 24, 100};
    static int turn;
    int count = turn < 3 * (int)G_N_ELEMENTS(COUNTS) ? COUNTS[turn++ / 3]
                                                     : (int)log_uniform(random, 2, 101);
    Body body = random_body(random);
    double radius = fmax(uniform(random, 3, 30), 0.75 * count) * body.radius;
    expect_kept(ring_scene(random, count, radius, &body), random, rate,
                (Promise){is_near_goal, 0.1, 15 * slowness(body) + 6 * radius / body.max_speed,
                          .apart = 1});
}

// Each is a group of its own. The fast could whirl round the goal, and the slow dodge round it.
static void strangers_to_one_goal(GRand *random, int rate)
{
    const Body fast = {
        .max_speed = 7, .max_acceleration = 37, .response_time = 0.06, .radius = 0.54};
    const Body slow = {
        .max_speed = 2, .max_acceleration = 15, .response_time = 0.12, .radius = 0.47};
    for (int is_fast = 0; is_fast < 2; is_fast++) {
        Scene *scene =
            ring_scene(random, is_fast ? 13 : 4, uniform(random, 8, 12), is_fast ? &fast : &slow);
        for (int group = 0; group < scene->n_groups; group++)
            scene->groups[group].preset.behaviors[0].target.point = (Point){1, 2};
        expect_kept(scene, random, rate, (Promise){is_still, 5, 40, 3});
    }
}

static void among_unlike_bodies(GRand *random, int rate)
{
    int count = g_rand_int_range(random, 4, 40);
    double radius = fmax(8, 0.6 * count);
    expect_kept(ring_scene(random, count, radius, NULL), random, rate,
                (Promise){is_near_goal, 0.1, 20 + 3 * radius});
}

// The ring that RVO2 comes with, and the time that it takes there.
static void across_a_ring_of_250(GRand *random, int rate)
{
    Body body = {.max_speed = 2, .max_acceleration = 20, .response_time = 0.1, .radius = 1.5};
    expect_kept(ring_scene(random, 250, 200, &body), random, rate,
                (Promise){is_near_goal, 0.1, 317});
}

static void spaced_round_one_goal(GRand *random, int rate)
{
    Body body = random_body(random);
    body.max_turn_rate = g_rand_int_range(random, 0, 4) == 0 ? 0 : log_uniform(random, 45, 1440);
    body.response_time = g_rand_int_range(random, 0, 3) == 0 ? 0 : log_uniform(random, 0.02, 1);
    Scene *scene = case_scene("turning-crowd");
    scene->groups[0].preset.body = body;
    set(scene, "crowd.count=%d", g_rand_int_range(random, 2, 50));
    if (g_rand_int_range(random, 0, 3) == 0)
        scene_add_behavior(scene, 0, BEHAVIOR_AVOID_AGENTS, NULL);
    expect_kept(scene, random, rate, (Promise){is_still, 10, 40 * slowness(body), 3, 1e-9});
}

static Scene *solid_scene(Scene *scene)
{
    for (int group = 0; group < scene->n_groups; group++)
        scene->groups[group].preset.body.solid = true;
    return scene;
}

static void solid_chasers_stand_firm(GRand *unused, int rate)
{
    g_autoptr(Film) run = film(solid_scene(case_scene("shuttle")), rate, 15);
    for (int agent = 1; agent < run->n_agents; agent++) {
        int flips = 0;
        double side = 0;
        for (int step = 5 * rate; step <= run->n_steps; step++) {
            double vx = pose(run, step, agent).velocity.x;
            flips += vx * side < 0;
            side = vx != 0 ? vx : side;
        }
        g_test_message("%d flips at %d Hz", flips, rate);
        expect(run, flips <= 4);
    }
    expect(run, least_gap(run, 0) > -0.04);
    expect(run, point_length(last_pose(run, 0).position) == 0);
}

static bool is_left_of_wall(Walker walker, double x)
{
    return walker.position.x < x;
}

// Nothing holds them back but each other, and a wall that they are pressed against.
static void solid_bodies_bear_any_press(GRand *random, int rate)
{
    Scene *scene = scene_of("'obstacles': [{'from': [0, -900], 'to': [0, 900]}]");
    for (int group = 0; group < 3; group++) {
        Body body = random_body(random);
        body.radius = group == 0 ? log_uniform(random, 0.3, 3) : log_uniform(random, 0.1, 0.5);
        body.max_speed = log_uniform(random, 2, 40);
        add_ranks(scene, random, body, group == 0 ? 1 : g_rand_int_range(random, 1, 60), 8,
                  -4 - 14 * group, &(Point){3, 0});
        set(scene, "%s.avoid_agents.enabled=false", scene->groups[group].name);
        set(scene, "%s.avoid_obstacles.enabled=false", scene->groups[group].name);
    }
    expect_kept(solid_scene(scene), random, rate, (Promise){is_left_of_wall, 0, 0, 10, 0.99});
}

static void a_solid_pile_parts(GRand *random, int rate)
{
    Scene *scene = scene_of("'world': {'size': [%f, 1]}, 'groups': [{'name': 'pile', 'count': %d}]",
                            g_rand_boolean(random) ? 1e-6 : 2, (int)log_uniform(random, 2, 120));
    g_autoptr(Film) run = film(solid_scene(scene), rate, 3);
    expect(run, least_gap(run, 2) > -0.04 && top_speed(run, 0) == 0);
}

// It does not matter which of the two moves first, or that they meet across a wrapped edge.
static void a_solid_chaser_keeps_touching(GRand *random, int rate)
{
    const char *
        prey =
           "{'name': 'prey', 'at': [[3, 0]], 'velocity': [2, 0], 'behaviors': [{'type': 'coast'}]}",
       *chaser = "{'name': 'chaser', 'behaviors': [{'type': 'seek', 'target': 'prey'}]}";
    for (int first = 0; first < 2; first++) {
        g_autoptr(Film) run = film(
            solid_scene(scene_of("'world': {'size': [20, 20], 'edges': 'wrap'}, 'groups': [%s, %s]",
                                 first ? chaser : prey, first ? prey : chaser)),
            rate, 8);
        for (int step = 2 * rate; step <= run->n_steps; step++) {
            Pose ahead = pose(run, step, first), behind = pose(run, step, !first);
            expect(run, fabs(remainder(ahead.position.x - behind.position.x, 20) - 0.8) < 1e-4);
            expect(run, fabs(ahead.velocity.x - 2) + fabs(behind.velocity.x - 2) < 1e-3);
        }
    }
}

// Being put inside the edges is no move of its own, and so gives it no speed.
static void a_solid_body_starts_outside(GRand *random, int rate)
{
    double x = uniform(random, 16, 25);
    Scene *scene =
        scene_of("'world': {'size': [30, 30], 'edges': 'walls'}, 'groups': [{'name': 'a', 'at':"
                 "[[%f, 0], [%f, 0]], 'behaviors': [{'type': 'seek', 'target': [0, 0]}]}]",
                 x, x + uniform(random, 1, 2));
    g_autoptr(Film) run = film(solid_scene(scene), rate, 2);
    expect(run, top_speed(run, 0) <= 1.001 * run->scene->groups[0].preset.body.max_speed);
    expect(run, least_gap(run, 0.5) > -0.04);
}

// The farthest that any follower is from its slot. The leader is the first agent.
static double out_of_place(const Film *run, int step, Point heading)
{
    double farthest = 0;
    for (int i = 1; i < run->n_agents; i++) {
        Point offset = run->scene->groups[i].preset.behaviors[0].offset;
        Point slot = point_along(point_along(pose(run, step, 0).position, heading, offset.x),
                                 (Point){-heading.y, heading.x}, offset.y);
        farthest = fmax(farthest, point_distance(pose(run, step, i).position, slot));
    }
    return farthest;
}

static void expect_about_turn(Scene *scene, int rate, double seconds)
{
    g_autoptr(Film) run = film(scene, rate, 25);
    int turn = 0;
    while (pose(run, turn, 0).velocity.x > 0)
        turn++;
    double least = least_gap(run, 0), farthest = 0;
    for (int step = turn + (int)(seconds * rate); step <= run->n_steps; step++)
        farthest = fmax(farthest, out_of_place(run, step, (Point){-1, 0}));
    g_test_message("%d at %d Hz: a gap of %.2f, %.2f out of place", run->n_agents, rate, least,
                   farthest);
    expect(run, least > 0);
    expect(run, farthest < 0.3);
}

static void the_reported_about_turn(GRand *random, int rate)
{
    expect_about_turn(case_scene("about-turn"), rate, 5);
}

static void a_formation_stops_with_its_leader(GRand *random, int rate)
{
    Scene *scene = case_scene("about-turn");
    scene_remove_behavior(scene, 0, 0);
    scene_add_behavior(scene, 0, BEHAVIOR_ARRIVAL, NULL);
    scene->groups[0].preset.behaviors[0].target =
        (Target){TARGET_POINT, .point = {uniform(random, 0, 10), 0}};
    set(scene, "leader.arrival.coefficient=3");
    set(scene, "leader.arrival.curve=%s", g_rand_boolean(random) ? "brake" : "linear");
    set(scene, "leader.body.response_time=%f", uniform(random, 0, 0.2));
    g_autoptr(Film) run = film(scene, rate, 20);
    expect(run, least_gap(run, 0) > 0);
    for (int step = 0; step <= run->n_steps; step++)
        expect(run, out_of_place(run, step, (Point){1, 0}) < (step < 15 * rate ? 0.5 : 0.02));
}

// Slots are picked from a grid all round the leader.
static void any_formation_turns_about(GRand *random, int rate)
{
    Scene *scene = case_scene("about-turn");
    double spacing = uniform(random, 1.5, 2.2), pace = uniform(random, 2, 3.5);
    // Those furthest out need some speed to spare.
    double speed = pace + 1.7 * spacing + uniform(random, 0, 3);
    set(scene, "leader.follow_path.coefficient=%f", pace);
    while (scene->n_groups > 1)
        scene_remove_group(scene, 1);
    for (int ahead = -2; ahead <= 1; ahead++) {
        for (int left = -2; left <= 2; left++) {
            if ((ahead == 0 && left == 0) || g_rand_boolean(random))
                continue;
            Point offset = {ahead * spacing, left * spacing};
            int group = scene_add_group(scene, "wing", (Point){offset.x - 10, offset.y}, NULL);
            scene_add_behavior(scene, group, BEHAVIOR_OFFSET_PURSUIT, NULL);
            scene->groups[group].preset.body.max_speed = speed;
            scene->groups[group].preset.behaviors[0].offset = offset;
            set(scene, "%s.offset_pursuit.target=leader", scene->groups[group].name);
        }
    }
    expect_about_turn(scene, rate, 5);
}

static void a_follower_goes_round_its_leader(GRand *random, int rate)
{
    Point start = polar(uniform(random, 2, 8), g_rand_boolean(random) * uniform(random, -0.3, 0.3));
    g_autoptr(Film) run = film(
        scene_of(
            "'groups': [{'name': 'leader', 'velocity': [%f, 0], 'behaviors': [{'type': 'coast'}]},"
            "{'name': 'tail', 'at': [[%f, %f]], 'behaviors': [{'type': 'offset_pursuit', 'target': "
            "'leader'}]}]",
            uniform(random, 0, 3), start.x, start.y),
        rate, 8);
    expect(run, least_gap(run, 0) > 0 && out_of_place(run, run->n_steps, (Point){1, 0}) < 0.01);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/reported/crowds", reported_cases, 3);
    add_variations("/reported/about-turn", the_reported_about_turn, 1);
    add_variations("/reported/ring-of-250", across_a_ring_of_250, 1);
    add_variations("/varied/door", through_a_door, 6);
    add_variations("/varied/long-queue", a_long_queue_gets_through, 1);
    add_variations("/varied/corridor", along_a_corridor, 8);
    add_variations("/varied/one-goal", to_one_goal, 6);
    add_variations("/varied/slow-turners", slow_turners_to_one_goal, 6);
    add_variations("/varied/ring-round-the-goal", a_ring_round_the_goal_rests, 4);
    add_variations("/varied/dead-end", to_a_dead_end, 3);
    add_variations("/varied/row", past_a_row, 6);
    add_variations("/varied/by-the-wall", past_one_by_the_wall, 3);
    add_variations("/varied/about-at-a-wall", turning_about_at_a_wall, 4);
    add_variations("/varied/ring", across_a_ring, 8);
    add_variations("/varied/strangers", strangers_to_one_goal, 3);
    add_variations("/varied/unlike-bodies", among_unlike_bodies, 4);
    add_variations("/varied/spaced", spaced_round_one_goal, 8);
    add_variations("/varied/formation", any_formation_turns_about, 8);
    add_variations("/varied/formation-stops", a_formation_stops_with_its_leader, 4);
    add_variations("/varied/round-the-leader", a_follower_goes_round_its_leader, 6);
    add_variations("/reported/shuttle", solid_chasers_stand_firm, 1);
    add_variations("/solid/press", solid_bodies_bear_any_press, 5);
    add_variations("/solid/pile", a_solid_pile_parts, 4);
    add_variations("/solid/outside", a_solid_body_starts_outside, 4);
    add_variations("/solid/following", a_solid_chaser_keeps_touching, 1);
    return g_test_run();
}
