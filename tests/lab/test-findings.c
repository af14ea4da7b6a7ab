// Each kind of fault is raised on seeded variations, and its fix is checked on a plain run.
#include "lab/findings.h"
#include "scene/edit.h"
#include "scene/library.h"
#include "sim/film.h"
#include "sim/random-scene.h"

enum { TARGET, AGENT };

static const FindingKind ANY_KIND = N_FINDING_KINDS;

/// An agent at the origin, and a second that coasts. The whole is turned by a random angle.
typedef struct {
    Point target_at, target_velocity, velocity;
    const char *body, *behaviors;
    double pillar; ///< The radius of one halfway to the target; 0 for none.
} Setup;

static Point turned(Point point, double angle)
{
    return polar(point_length(point), atan2(point.y, point.x) + angle);
}

static Scene *build(GRand *random, int rate, Setup setup)
{
    // Only on an axis is a pillar exactly ahead.
    double angle = setup.pillar > 0 ? 0 : uniform(random, 0, 2 * G_PI);
    Point at = turned(setup.target_at, angle), velocity = turned(setup.velocity, angle);
    Point drift = turned(setup.target_velocity, angle);
    Scene *scene =
        scene_of("'rate': %d, 'groups': [{'name': 't', 'at': [[%f, %f]], 'velocity': [%f, %f],"
                 "'body': {'max_speed': 50}, 'behaviors': [{'type': 'coast', 'enabled': %s}]},"
                 "{'name': 'a', 'velocity': [%f, %f], 'body': {%s}, 'behaviors': [%s]}]",
                 rate, at.x, at.y, drift.x, drift.y, point_length(drift) > 0 ? "true" : "false",
                 velocity.x, velocity.y, setup.body ? setup.body : "", setup.behaviors);
    if (setup.pillar > 0)
        scene_add_obstacle(scene, obstacle_circle((Point){at.x / 2, 0}, setup.pillar), NULL);
    return scene;
}

static void fail_with(const Scene *scene, const Findings *findings, const char *what)
{
    g_autofree char *json = scene_to_json(scene);
    const Finding *first = findings->list->len ? findings->list->pdata[0] : NULL;
    g_test_fail();
    g_test_message("%s; found: %s in %s", what, first ? first->message : "nothing",
                   g_strdelimit(json, "\n", ' '));
}

// Takes the scene. Returns a run with the fix, in which the fault must be gone.
static Film *cured(Scene *scene, FindingKind kind)
{
    g_autoptr(Findings) before = findings_new(scene, 10, NULL);
    const Finding *finding = before->list->len == 1 ? before->list->pdata[0] : NULL;
    if (!finding || (kind != ANY_KIND && finding->kind != kind) || finding->fix->len == 0) {
        fail_with(scene, before, "Expected one finding with a fix");
    } else {
        g_assert_true(fix_apply(finding->fix, scene, NULL));
        g_autoptr(Findings) after = findings_new(scene, 10, NULL);
        for (guint i = 0; i < after->list->len; i++)
            g_assert_cmpint(((Finding *)after->list->pdata[i])->kind, >, finding->kind);
    }
    return film(scene, scene->rate, 20);
}

static void expect_catch(Scene *scene, FindingKind kind)
{
    g_autoptr(Film) run = cured(scene, kind);
    expect(run, touch_time(run, AGENT, TARGET) <= 20);
}

static void expect_stop(Scene *scene, FindingKind kind)
{
    g_autoptr(Film) run = cured(scene, kind);
    Point goal = last_pose(run, TARGET).position;
    expect(run, rest_time(run, AGENT) <= 20);
    expect(run, point_distance(last_pose(run, AGENT).position, goal) < 0.1);
    expect(run, overshoot(run, AGENT, goal) < 0.01);
}

#define SEEK "{'type': 'seek', 'target': 't'}"
#define ARRIVAL "{'type': 'arrival', 'target': 't'}"
#define PURSUIT "{'type': 'pursuit', 'target': 't'}"
#define FIXED "{'type': 'pursuit', 'target': 't', 'prediction': 'fixed'}"
#define INSTANT "'response_time': 0, 'max_acceleration': 1e5"
#define BUILD(...) build(random, rate, (Setup){__VA_ARGS__})
#define BETWEEN(low, high) uniform(random, low, high)

static void check_overshoots(GRand *random, int rate)
{
    Scene *scene = BUILD({BETWEEN(8, 20), 0}, .behaviors = ARRIVAL);
    set(scene, "a.body.max_speed=%f", BETWEEN(5, 10));
    set(scene, "a.arrival.slowing_radius=%f", BETWEEN(0.5, 2));
    if (g_rand_boolean(random))
        set(scene, "a.body.response_time=%f", BETWEEN(0.4, 1.5));
    else
        set(scene, "a.body.max_acceleration=%f", BETWEEN(2, 5));
    expect_stop(scene, FINDING_OVERSHOOTS);
}

static void check_never_rests(GRand *random, int rate)
{
    Scene *scene = BUILD({BETWEEN(5, 15), 0}, .behaviors = SEEK);
    set(scene, "a.body.max_acceleration=%f", BETWEEN(3, 15));
    expect_stop(scene, FINDING_NEVER_RESTS);
}

static void check_loops_after_touching(GRand *random, int rate)
{
    Scene *scene = BUILD({BETWEEN(8, 15), 0}, .velocity = {5, 0}, .behaviors = SEEK);
    set(scene, "a.body.max_turn_rate=%f", BETWEEN(80, 400));
    expect_stop(scene, FINDING_NEVER_RESTS);
}

static void check_jitters(GRand *random, int rate)
{
    Scene *scene = BUILD({BETWEEN(5, 15), 0}, .body = INSTANT, .behaviors = SEEK);
    set(scene, "a.body.max_speed=%f", BETWEEN(3, 9));
    expect_stop(scene, FINDING_JITTERS);
}

static void check_orbits(GRand *random, int rate)
{
    Scene *scene = BUILD({0, BETWEEN(2, 4)}, .velocity = {5, 0}, .behaviors = SEEK);
    set(scene, "a.body.max_turn_rate=%f", BETWEEN(40, 80));
    expect_catch(scene, FINDING_ORBITS);
}

static void check_turns_away(GRand *random, int rate)
{
    Scene *scene =
        BUILD({BETWEEN(3, 12), BETWEEN(-0.5, 0.5)}, {-BETWEEN(2, 4), 0}, .behaviors = FIXED);
    set(scene, "a.pursuit.look_ahead=%f", BETWEEN(2, 4));
    expect_catch(scene, FINDING_TURNS_AWAY);
}

static void check_runs_ahead(GRand *random, int rate)
{
    Scene *scene = BUILD({BETWEEN(8, 14), 0}, {0, BETWEEN(2, 3.5)}, .behaviors = FIXED);
    set(scene, "a.pursuit.look_ahead=%f", BETWEEN(3, 5));
    expect_catch(scene, FINDING_RUNS_AHEAD);
}

static void check_too_slow(GRand *random, int rate)
{
    expect_catch(BUILD({BETWEEN(3, 15), 0}, polar(BETWEEN(5, 9), BETWEEN(-1.5, 1.5)),
                       .behaviors = g_rand_boolean(random) ? SEEK : PURSUIT),
                 FINDING_TOO_SLOW);
}

static void check_trails(GRand *random, int rate)
{
    Scene *scene =
        BUILD({BETWEEN(3, 8), 0}, polar(BETWEEN(2, 3.5), BETWEEN(-1.5, 1.5)), .behaviors = ARRIVAL);
    set(scene, "a.arrival.slowing_radius=%f", BETWEEN(3, 6));
    g_autoptr(Film) run = cured(scene, FINDING_TRAILS);
    expect(run,
           point_distance(last_pose(run, AGENT).position, last_pose(run, TARGET).position) <= 0.81);
}

static void check_stuck(GRand *random, int rate)
{
    Scene *scene = BUILD({BETWEEN(12, 20), 0}, .behaviors = ARRIVAL, .pillar = BETWEEN(1, 3));
    if (g_rand_boolean(random)) {
        set(scene, "a.avoid_obstacles.type=avoid_obstacles");
        set(scene, "a.avoid_obstacles.weight=0");
    }
    expect_catch(scene, FINDING_STUCK);
}

static void add_box(Scene *scene, Point low, Point high)
{
    g_autoptr(PointList) outline = point_list_new(4);
    for (int i = 0; i < 4; i++)
        outline->points[i] = (Point){i % 3 ? high.x : low.x, i < 2 ? low.y : high.y};
    scene_add_obstacle(scene, obstacle_polygon(outline), NULL);
}

// Two blocks part a walled world, but for a door. The agent is at the origin, and the target
// beyond.
static Scene *build_door(GRand *random, int rate, double width, const char *behaviors)
{
    Scene *scene = scene_of("'rate': %d, 'world': {'edges': 'walls'}, 'groups': [{'name': 't',"
                            "'at': [[%f, 0]]}, {'name': 'a', 'behaviors': [%s]}]",
                            rate, BETWEEN(9, 14), behaviors);
    double door = BETWEEN(3, 6);
    add_box(scene, (Point){4, -13}, (Point){5, door});
    add_box(scene, (Point){4, door + width}, (Point){5, 13});
    return scene;
}

static void check_stuck_in_a_level(GRand *random, int rate)
{
    expect_catch(build_door(random, rate, 2, ARRIVAL), FINDING_STUCK);
    expect_catch(
        build_door(random, rate, BETWEEN(0.6, 0.75), ARRIVAL ", {'type': 'avoid_obstacles'}"),
        FINDING_STUCK);
    Scene *pocket = case_scene("pocket");
    pocket->rate = rate;
    set(pocket, "enemy.avoid_obstacles.route=false");
    expect_catch(pocket, FINDING_STUCK);
}

// Solid bystanders stand in a cup across its way.
static void check_blocked(GRand *random, int rate)
{
    Scene *scene = scene_of(
        "'rate': %d, 'groups': [{'name': 't', 'at': [[%f, 0]]},"
        "{'name': 'a', 'at': [[0, %f]], 'body': {'solid': true}, 'behaviors': [" ARRIVAL "]},"
        "{'name': 'row', 'body': {'solid': true}, 'at': [[5, -1.3], [5.5, -0.45], [5.5, 0.45], [5, "
        "1.3]]}]",
        rate, BETWEEN(10, 14), BETWEEN(-0.4, 0.4));
    expect_catch(scene, FINDING_BLOCKED);
}

static void check_cancels(GRand *random, int rate)
{
    Scene *scene = BUILD({BETWEEN(14, 20), 0}, .behaviors = ARRIVAL ", {'type': 'flee'}");
    Point hazard = point_scale(scene->groups[TARGET].at->points[0], 1.1);
    set(scene, "a.flee.target=%f,%f", hazard.x, hazard.y);
    set(scene, "a.flee.panic_radius=%f", BETWEEN(7, 12));
    set(scene, "a.flee.priority=%d", g_rand_int_range(random, 0, 2));
    expect_catch(scene, FINDING_CANCELS);
}

static void check_avoids_its_prey(GRand *random, int rate)
{
    expect_catch(BUILD({BETWEEN(5, 12), 0}, polar(BETWEEN(0.5, 2), BETWEEN(0, 7)),
                       .behaviors = PURSUIT ", {'type': 'avoid_agents'}"),
                 FINDING_CANCELS);
}

static void check_run_down(GRand *random, int rate)
{
    Scene *scene = BUILD({BETWEEN(9, 14), 0}, {-BETWEEN(9, 14), 0},
                         .behaviors = "{'type': 'evade', 'target': 't', 'prediction': 'fixed',"
                                      "'look_ahead': 0}");
    g_autoptr(Film) run = cured(scene, FINDING_RUN_DOWN);
    expect(run, isnan(touch_time(run, AGENT, TARGET)));
}

// A step at 30 a second is over twice the slowing radius, and one at 144 is within it.
static void check_rate_dependent(GRand *random, int rate)
{
    double speed = BETWEEN(12, 20);
    Scene *scene =
        build(random, 144, (Setup){{BETWEEN(8, 12), 0}, .body = INSTANT, .behaviors = ARRIVAL});
    set(scene, "a.body.max_speed=%f", speed);
    set(scene, "a.arrival.slowing_radius=%f", speed / BETWEEN(70, 110));
    set(scene, "a.arrival.stop_radius=0");
    g_autoptr(Film) fast = cured(scene, FINDING_RATE_DEPENDENT);
    g_autoptr(Film) other = film(scene_copy(scene), rate, 20);
    expect(other, fabs(rest_time(other, AGENT) - rest_time(fast, AGENT)) < 0.5);
}

static void check_no_target(GRand *random, int rate)
{
    expect_catch(
        BUILD({BETWEEN(3, 15), 0}, polar(BETWEEN(1, 3), BETWEEN(0, 7)),
              .behaviors = g_rand_boolean(random) ? "{'type': 'pursuit'}" : "{'type': 'seek'}"),
        FINDING_NO_TARGET);
}

// A missile after a target that steps aside each time.
static void check_turns_wide(GRand *random, int rate)
{
    Scene *scene =
        BUILD({BETWEEN(10, 14), 0},
              .body = "'max_speed': 10, 'max_acceleration': 100, 'radius': 0.2", .behaviors = SEEK);
    set(scene, "a.body.max_turn_rate=%f", BETWEEN(80, 88));
    set(scene, "t.body.max_speed=%f", BETWEEN(6.8, 7.2));
    set(scene, "t.evade.type=evade");
    set(scene, "t.evade.panic_radius=%f", BETWEEN(8, 10));
    set(scene, "t.body.reaction_time=0.2");
    set(scene, "t.body.max_acceleration=10");
    expect_catch(scene, FINDING_TURNS_WIDE);
}

// Some agents round a target that stands at the origin.
static Scene *build_crowd(GRand *random, int rate, int count, const char *behaviors)
{
    Scene *scene = scene_of(
        "'rate': %d, 'groups': [{'name': 't'}, {'name': 'a', 'behaviors': [%s]}]", rate, behaviors);
    Point starts[16];
    for (int i = 0; i < count; i++)
        starts[i] = polar(BETWEEN(7, 12), 2 * G_PI * (i + BETWEEN(0, 0.6)) / count);
    g_assert_true(scene_set_starts(scene, AGENT, starts, count, NULL));
    if (g_rand_boolean(random))
        g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    return scene;
}

static double meter_of(const Scene *scene)
{
    return scene->units == UNITS_PIXELS ? PIXELS_PER_METER : 1;
}

// The least distance between two of the crowd at the end, and the greatest to the origin; in
// meters.
static Point spacing_and_range(const Film *run)
{
    Point found = {INFINITY, 0};
    for (int a = AGENT; a < run->n_agents; a++) {
        found.y = fmax(found.y, point_length(last_pose(run, a).position));
        for (int b = AGENT; b < a; b++)
            found.x = fmin(found.x,
                           point_distance(last_pose(run, a).position, last_pose(run, b).position));
    }
    return point_scale(found, 1 / meter_of(run->scene));
}

#define SEPARATION ", {'type': 'separation'}"

static void check_overlaps(GRand *random, int rate)
{
    g_autoptr(Film) run = cured(build_crowd(random, rate, g_rand_int_range(random, 3, 10), ARRIVAL),
                                FINDING_OVERLAPS);
    expect(run, spacing_and_range(run).x > 0.6);
    expect(run, spacing_and_range(run).y < 3);
}

// By chance such a crowd may jam and rest. Otherwise it flickers, jitters or mills about.
static void check_restless_crowd(GRand *random, int rate)
{
    Scene *scene = build_crowd(random, rate, g_rand_int_range(random, 4, 9), SEEK SEPARATION);
    g_autoptr(Film) before = film(scene_copy(scene), rate, 30);
    if (top_speed(before, 25) < 2 * meter_of(scene)) {
        scene_free(scene);
        return;
    }
    g_autoptr(Film) run = cured(scene, ANY_KIND);
    expect(run, top_speed(run, 18) < 0.1 * meter_of(scene));
    expect(run, spacing_and_range(run).x > 0.6);
    expect(run, spacing_and_range(run).y < 4);
}

static int flips(const Film *run, int agent, int from, int to)
{
    int count = 0;
    double side = 0;
    for (int step = from * run->scene->rate; step <= to * run->scene->rate; step++) {
        double vx = pose(run, step, agent).velocity.x;
        count += vx * side < 0;
        side = vx != 0 ? vx : side;
    }
    return count;
}

// At the other rates, they mill about more than they flip.
static void check_shuttle(GRand *random, int rate)
{
    Scene *scene = case_scene("shuttle");
    scene->rate = rate;
    g_autoptr(Film) run = cured(scene, rate == 60 ? FINDING_FLICKERS : FINDING_CROWD_NEVER_RESTS);
    for (int agent = AGENT; agent < run->n_agents; agent++)
        expect(run, flips(run, agent, 5, 15) <= 4);
    expect(run, spacing_and_range(run).x > 0.75);
    expect(run, spacing_and_range(run).y < 2.5);
}

static void expect_none(Scene *scene)
{
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    if (findings->list->len > 0 || findings->is_partial)
        fail_with(scene, findings, "Expected no finding");
    scene_free(scene);
}

static void check_well_tuned(GRand *random, int rate)
{
    Scene *braking = BUILD({BETWEEN(3, 40), 0}, .behaviors = ARRIVAL);
    set(braking, "a.arrival.curve=brake");
    set(braking, "a.body.response_time=%f", BETWEEN(0, 1));
    set(braking, "a.body.max_acceleration=%f", BETWEEN(2, 40));
    set(braking, "a.body.max_turn_rate=%f", g_rand_boolean(random) ? BETWEEN(90, 360) : 0);
    expect_none(braking);
    expect_none(build_door(random, rate, BETWEEN(1.2, 3), ARRIVAL ", {'type': 'avoid_obstacles'}"));
    expect_none(BUILD({BETWEEN(1, 60), 0}, .behaviors = ARRIVAL));
    expect_none(BUILD({BETWEEN(3, 30), 0}, polar(BETWEEN(0.5, 4), BETWEEN(0, 7)),
                      .behaviors = g_rand_boolean(random) ? SEEK : PURSUIT));
    expect_none(BUILD({BETWEEN(14, 25), 0}, .behaviors = ARRIVAL ", {'type': 'avoid_obstacles'}",
                      .pillar = BETWEEN(0.5, 3)));
    expect_none(BUILD({BETWEEN(3, 9), 0}, polar(BETWEEN(1, 3), BETWEEN(0, 7)),
                      .behaviors = "{'type': 'offset_pursuit', 'target': 't'}"));
}

#define FLEE ", {'type': 'flee', 'target': 't', 'panic_radius': 6}"

static void check_good_designs(GRand *random, int rate)
{
    static const struct {
        int count;
        const char *behaviors;
    } DESIGNS[] = {
        {1, SEEK FLEE},
        {1, PURSUIT FLEE},
        {1, "{'type': 'keep_distance', 'target': 't', 'strafe': 2}"},
        {7, "{'type': 'surround', 'target': 't'}"},
        {6, SEEK FLEE SEPARATION},
        {6, "{'type': 'arrival', 'target': 't', 'stop_radius': 3, 'curve': 'brake'}" SEPARATION},
        {12, ARRIVAL SEPARATION},
        {12, ARRIVAL ", {'type': 'avoid_agents'}"},
        {1,
         "{'type': 'wander', 'coefficient': 2}, {'type': 'arrival', 'target': 't', 'weight': 0.7}"},
        {1, "{'type': 'wander', 'coefficient': 2}," ARRIVAL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(DESIGNS); i++) {
        Scene *scene = build_crowd(random, rate, DESIGNS[i].count, DESIGNS[i].behaviors);
        if (i < 6 && g_rand_boolean(random)) {
            set(scene, "t.wander.type=wander");
            set(scene, "t.wander.coefficient=%f", BETWEEN(0.5, 3) * meter_of(scene));
        }
        expect_none(scene);
    }
}

// It is the others that push it past the goal, so its own brakes are not to blame.
static void check_pushed_is_no_overshoot(GRand *random, int rate)
{
    g_autoptr(Scene) scene = build_crowd(random, rate, 12, ARRIVAL SEPARATION);
    Point starts[12];
    for (int i = 0; i < 12; i++)
        starts[i] = point_scale((Point){8 + 1.5 * i, BETWEEN(-0.2, 0.2)}, meter_of(scene));
    scene_set_starts(scene, AGENT, starts, 12, NULL);
    g_autoptr(Film) run = film(scene_copy(scene), rate, 20);
    expect(run, overshoot(run, AGENT, (Point){0, 0}) > 0.3 * meter_of(scene));
    expect_none(scene_copy(scene));

    set(scene, "a.body.response_time=1");
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    g_assert_cmpint(((Finding *)findings->list->pdata[0])->kind, ==, FINDING_OVERSHOOTS);
}

// With no stop radius it creeps ever closer, and is never exactly still.
static void test_creeping_is_rest(void)
{
    expect_none(scene_of(
        "'groups': [{'name': 'a', 'body': {'response_time': 1, 'max_speed': 0.3}, 'at': [[0.1, "
        "0]], 'behaviors': ["
        "{'type': 'arrival', 'target': [0, 0], 'slowing_radius': 0.3, 'stop_radius': 0}]}]"));
}

static void test_good_cases(void)
{
    static const char *const NAMES[] = {"archer",   "arrival",         "bullet",
                                        "crossing", "errand",          "hairpin",
                                        "head-on",  "one-spawn-point", "pillar"};
    static const int RATES[] = {30, 60, 144};
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(NAMES); i++) {
        Scene *scene = case_scene(NAMES[i / 3]);
        scene->rate = RATES[i % 3];
        expect_none(scene);
    }
}

static void test_words(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'a', 'body': {'max_speed': 8, 'max_acceleration': 8, "
                 "'response_time': 0},"
                 "'behaviors': [{'type': 'arrival', 'target': [20, 0], 'slowing_radius': 2}]}]");
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    const Finding *finding = findings->list->pdata[0];
    g_assert_true(g_pattern_match_simple("Passes the goal by 2* m. At 8 m/s it needs 4 m to stop, "
                                         "and the slowing radius is 2 m.",
                                         finding->message));
    g_assert_cmpfloat_with_epsilon(finding->time, 1 + 14 / 8.0 + 1, 0.05);
    g_assert_true(g_str_has_prefix(finding->fix_text, "Arrival › Slowing radius: 2 m → "));
}

// From 4 m/s at 2 m/s², it stops 4 m past the goal. Later swings are shorter.
static void test_first_swing_is_told(void)
{
    g_autoptr(Scene) scene = scene_of(
        "'rate': 240, 'groups': [{'name': 'a', 'body': {'max_speed': 4, 'max_acceleration': 2},"
        "'behaviors': [{'type': 'seek', 'target': [20, 0]}]}]");
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    const Finding *finding = findings->list->pdata[0];
    g_assert_true(g_str_has_prefix(finding->message, "Swings up to "));
    g_assert_cmpfloat_with_epsilon(g_ascii_strtod(finding->message + strlen("Swings up to "), NULL),
                                   4, 0.05);
}

static void test_no_cure_no_fix(void)
{
    g_autoptr(Scene) scene = scene_of("'world': {'edges': 'walls'}, 'groups': [{'name': 'a',"
                                      "'behaviors': [{'type': 'arrival', 'target': [30, 0]}]}]");
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    const Finding *finding = findings->list->pdata[0];
    g_assert_cmpint(finding->kind, ==, FINDING_STUCK);
    g_assert_cmpuint(finding->fix->len, ==, 0);

    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_assert_null(findings_new(scene, 10, cancellable));
}

static void check_any_scene(GRand *random, int rate)
{
    g_autoptr(Scene) scene =
        random_scene(random, (SceneRecipe){N_BEHAVIOR_TYPES, 2, g_rand_boolean(random)});
    scene->rate = rate / 12;
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    for (guint i = 0; i < findings->list->len; i++) {
        const Finding *finding = findings->list->pdata[i];
        g_autoptr(Scene) fixed = scene_copy(scene);
        g_assert_true(fix_apply(finding->fix, fixed, NULL));
        g_assert_cmpint(scene_equal(fixed, scene), ==, finding->fix->len == 0);
        g_assert_true(finding->time >= 0 && finding->time <= 30);
        if (strstr(finding->message, "–") || strstr(finding->message, "inf"))
            fail_with(scene, findings, finding->message);
    }
}

static double distance_traveled(const Film *run, int agent, int from)
{
    double way = 0;
    for (int step = (from + 1) * run->scene->rate; step <= run->n_steps; step += run->scene->rate)
        way += point_distance(pose(run, step, agent).position,
                              pose(run, step - run->scene->rate, agent).position);
    return way;
}

// Bodies of every kind wander near a goal, alone or spaced out, and some keep a range from it.
static void check_fixes_keep_the_job(GRand *random, int rate)
{
    static const char *const CHASES[] = {SEEK, ARRIVAL, PURSUIT};
    int count = g_rand_boolean(random) ? 1 : 5;
    bool wanders = g_rand_boolean(random), keeps_range = g_rand_boolean(random);
    g_autofree char *behaviors =
        g_strconcat(CHASES[g_rand_int_range(random, 0, 3)], count > 1 ? SEPARATION : "",
                    wanders ? ", {'type': 'wander'}" : "", keeps_range ? FLEE : "", NULL);
    g_autoptr(Scene) scene = build_crowd(random, rate, count, behaviors);
    double meter = meter_of(scene);
    set(scene, "a.body.response_time=%f", g_rand_boolean(random) ? 0 : BETWEEN(0, 1));
    set(scene, "a.body.max_acceleration=%f", log_uniform(random, 3, 1000) * meter);
    set(scene, "a.body.max_turn_rate=%f", g_rand_int_range(random, 0, 3) ? 0 : BETWEEN(60, 300));
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    if (findings->list->len == 0)
        return;
    g_autoptr(Film) before = film(scene_copy(scene), rate, 30);
    g_assert_true(fix_apply(((Finding *)findings->list->pdata[0])->fix, scene, NULL));
    g_autoptr(Film) after = film(scene_copy(scene), rate, 30);

    double was = 0, is = 0;
    for (int agent = AGENT; agent <= count; agent++) {
        was += distance_traveled(before, agent, 15);
        is += distance_traveled(after, agent, 15);
        expect(after, distance_traveled(after, agent, 0) > 0.5 * meter);
    }
    expect(after, !wanders || is >= 0.6 * was);
    expect(after, top_speed(after, 0) >= 0.5 * top_speed(before, 0) - 1e-3);
    expect(after,
           !keeps_range || spacing_and_range(after).y > fmin(0.5 * spacing_and_range(before).y, 2));
    expect(after, spacing_and_range(after).x >= fmin(0.5 * spacing_and_range(before).x, 0.5));
}

static bool has_role(const Preset *preset, unsigned roles)
{
    for (int i = 0; i < preset->n_behaviors; i++)
        if (behavior_has_role(&preset->behaviors[i], roles))
            return true;
    return false;
}

// What can be true of a shipped preset: that its turns are wide, or that it cannot catch its equal.
static bool is_true_of(const Scene *scene, const Finding *finding)
{
    int group = scene_find_group(scene, finding->group);
    if (finding->kind == FINDING_ORBITS || finding->kind == FINDING_TURNS_WIDE)
        return scene->groups[group].preset.body.max_turn_rate > 0;
    g_autoptr(Film) run = film(scene_copy(scene), scene->rate, 30);
    if (finding->kind == FINDING_FLICKERS)
        return flips(run, group, 5, 30) >= 1.5 * 25;
    // A stand-in that is hemmed in by several may well dither.
    if (finding->kind == FINDING_JITTERS)
        return group == 0 && scene->groups[1].count > 1 && jitter(run, 0, 0) > 1;
    return (finding->kind == FINDING_TOO_SLOW || finding->kind == FINDING_TRAILS) &&
           !has_role(&scene->groups[group].preset, ROLE_STOPS) && isnan(touch_time(run, 0, 1));
}

// An ally of the player leaves it a third group for an enemy.
static void check_pair(const LibraryPreset *stand_in, const LibraryPreset *enemy, int seed)
{
    g_autoptr(Scene) scene = scene_of(
        "'seed': %d, 'world': {'edges': 'walls'}, 'obstacles': [{'at': [0, 3], 'radius': 1.5}],"
        "'paths': [{'name': 'patrol', 'loop': true, 'points': [[-8, -6], [8, -6], [8, 6], [-8, "
        "6]]}],"
        "'groups': [{'name': 'player', 'at': [[6, 0]], 'scatter': 2},"
        "{'name': 'tested', 'at': [[-6, 0]], 'scatter': 0.5},"
        "{'name': 'enemy', 'at': [[0, -9]], 'behaviors': [{'type': 'wander', 'coefficient': 2}, "
        "{'type': 'avoid_obstacles'}]}]",
        seed);
    if (has_role(&enemy->preset.preset, ROLE_SPACES | ROLE_SURROUNDS))
        scene_set_starts(scene, 1, (Point[]){{-6, 0}, {-6, 2}, {-6, -2}, {-8, 1}}, 4, NULL);
    NamedPreset player = stand_in->preset;
    if (!has_role(&enemy->preset.preset, ROLE_KEEPS_PLACE) ||
        has_role(&enemy->preset.preset, ROLE_HIDES | ROLE_KEEPS_RANGE))
        preset_replace_group(&player.preset, "enemy", "tested");
    g_assert_true(scene_apply_preset(scene, 0, &player, NULL));
    g_assert_true(scene_apply_preset(scene, 1, &enemy->preset, NULL));
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    for (guint i = 0; i < findings->list->len; i++)
        if (!is_true_of(scene, findings->list->pdata[i]))
            fail_with(scene, findings, ((Finding *)findings->list->pdata[i])->message);
}

static void test_presets_with_stand_ins(void)
{
    for (int a = 0; a < library_count_presets(); a++) {
        for (int b = 0; b < library_count_presets(); b++) {
            LibraryPreset stand_in = library_preset(a), enemy = library_preset(b);
            for (int seed = 0;
                 stand_in.is_stand_in && !enemy.is_stand_in && seed < (g_test_thorough() ? 10 : 1);
                 seed++)
                check_pair(&stand_in, &enemy, seed + a + b);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/findings/overshoots", check_overshoots, 2);
    add_variations("/findings/never-rests", check_never_rests, 2);
    add_variations("/findings/loops", check_loops_after_touching, 2);
    add_variations("/findings/jitters", check_jitters, 2);
    add_variations("/findings/orbits", check_orbits, 2);
    add_variations("/findings/turns-away", check_turns_away, 2);
    add_variations("/findings/runs-ahead", check_runs_ahead, 2);
    add_variations("/findings/too-slow", check_too_slow, 2);
    add_variations("/findings/trails", check_trails, 2);
    add_variations("/findings/stuck", check_stuck, 2);
    add_variations("/findings/stuck-in-a-level", check_stuck_in_a_level, 1);
    add_variations("/findings/blocked", check_blocked, 2);
    add_variations("/findings/cancels", check_cancels, 2);
    add_variations("/findings/avoids-its-prey", check_avoids_its_prey, 2);
    add_variations("/findings/run-down", check_run_down, 2);
    add_variations("/findings/rate-dependent", check_rate_dependent, 2);
    add_variations("/findings/no-target", check_no_target, 1);
    add_variations("/findings/turns-wide", check_turns_wide, 2);
    add_variations("/findings/overlaps", check_overlaps, 2);
    add_variations("/findings/restless-crowd", check_restless_crowd, 4);
    add_variations("/findings/shuttle", check_shuttle, 1);
    add_variations("/findings/good-designs", check_good_designs, 2);
    add_variations("/findings/pushed-is-no-overshoot", check_pushed_is_no_overshoot, 1);
    add_variations("/findings/fixes-keep-the-job", check_fixes_keep_the_job, 10);
    g_test_add_func("/findings/creeping-is-rest", test_creeping_is_rest);
    g_test_add_func("/findings/presets-with-stand-ins", test_presets_with_stand_ins);
    add_variations("/findings/well-tuned", check_well_tuned, 2);
    add_variations("/findings/any-scene", check_any_scene, 5);
    g_test_add_func("/findings/good-cases", test_good_cases);
    g_test_add_func("/findings/words", test_words);
    g_test_add_func("/findings/first-swing-is-told", test_first_swing_is_told);
    g_test_add_func("/findings/no-cure-no-fix", test_no_cure_no_fix);
    return g_test_run();
}
