// Metrics and findings for groups with states.
#include "lab/findings.h"
#include "lab/goal.h"
#include "lab/timeline.h"
#include "scene/edit.h"
#include "sim/film.h"

#define assert_near(value, expected, margin) g_assert_cmpfloat_with_epsilon(value, expected, margin)
#define BETWEEN(low, high) uniform(random, low, high)

// A player walks along the x axis from -10 at 2 m/s, toward guards that stand at 0 and at 4.
static Scene *walk_by(int rate, const char *guard)
{
    return scene_of("'rate': %d, 'groups': [{'name': 'p', 'at': [[-10, 0]], 'velocity': [2, 0],"
                    "'behaviors': [{'type': 'coast'}]}, {'name': 'g', 'at': [[0, 0], [4, 0]], %s}]",
                    rate, guard);
}

static const char ALERT[] =
    "'states': [{'name': 'idle', 'exits': [{'to': 'on.guard', 'when': 'sees', 'target': 'p',"
    "'distance': 5}]}, {'name': 'on.guard', 'exits': [{'to': 'done', 'when': 'after',"
    "'seconds': 1.5}]}, {'name': 'done'}]";

static double measured(const Scene *scene, const char *name, double seconds)
{
    int group;
    Metric metric;
    g_assert_true(metric_parse(scene, name, &group, &metric, NULL));
    g_autoptr(World) world = world_new_trials(scene, 3);
    g_autoptr(Meter) meter = meter_run(world, llround(seconds * scene->rate), METRIC_BIT(metric));
    return meter_value(meter, group, 2, metric);
}

static void check_times(GRand *random, int rate)
{
    double step = 1.01 / rate;
    g_autoptr(Scene) scene = walk_by(rate, ALERT);
    assert_near(measured(scene, "g.notice_time", 10), 2.5, step);
    g_assert_true(isnan(measured(scene, "g.notice_time", 2)));
    assert_near(measured(scene, "g.time_in_idle", 10), (2.5 + 4.5) / 2, step);
    assert_near(measured(scene, "g.time_in_on.guard", 10), 1.5, step);
    assert_near(measured(scene, "g.time_in_done", 10), (6 + 4) / 2.0, step);

    // All is still long before the end.
    set(scene, "p.coast.enabled=false");
    assert_near(measured(scene, "g.time_in_idle", 10), 10, 1e-9);

    g_autoptr(Scene) sighted =
        walk_by(rate, "'behaviors': [{'type': 'seek', 'target': 'p', 'sight_radius': 6}]");
    assert_near(measured(sighted, "g.notice_time", 10), 2, step);
    scene_add_obstacle(sighted, obstacle_wall((Point){-1, -9}, (Point){-1, 9}), NULL);
    g_assert_true(isnan(measured(sighted, "g.notice_time", 10)));
}

static void test_goals_name_states(void)
{
    g_autoptr(Scene) scene = walk_by(60, ALERT);
    Goal goal;
    g_assert_true(goal_parse(scene, "g.time_in_on.guard>1", &goal, NULL));
    g_autofree char *text = goal_text(scene, goal);
    g_autofree char *label = metric_label(scene, goal.group, goal.metric);
    g_assert_cmpstr(text, ==, "g.time_in_on.guard>1");
    g_assert_cmpstr(label, ==, "Time in on.guard");
    g_assert_false(goal_parse(scene, "p.time_in_idle>1", &goal, NULL));
}

static void test_ring_gap(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'p', 'at': [[1, 1]]}, {'name': 'g', 'measure_to': 'p',"
                 "'at': [[3, 1], [1, 9], [-2, 1], [2, 2]]}]");
    assert_near(measured(scene, "g.ring_gap", 1), 180, 1e-3);
    set(scene, "g.surround.type=surround");
    assert_near(measured(scene, "g.ring_gap", 20), 90, 10);
}

// It is lured past its home and walks back, which is no overshoot.
static void test_home(void)
{
    g_autoptr(Scene) scene = scene_of(
        "'groups': [{'name': 'g', 'at': [[0, 0], [0, 7]], 'measure_to': {'place': 'home'}, "
        "'states': ["
        "{'name': 'east', 'exits': [{'to': 'west', 'when': 'after', 'seconds': 1}]},"
        "{'name': 'west', 'exits': [{'to': 'back', 'when': 'after', 'seconds': 3}]},"
        "{'name': 'back'}], 'behaviors': ["
        "{'type': 'flee', 'name': 'e', 'target': [-99, 3], 'panic_radius': 0, 'states': ['east']},"
        "{'type': 'flee', 'name': 'w', 'target': [99, 3], 'panic_radius': 0, 'states': ['west']},"
        "{'type': 'arrival', 'target': {'place': 'home'}, 'states': ['back']}]}]");
    g_assert_cmpfloat(measured(scene, "g.final_distance", 4), >, 5);
    g_assert_cmpfloat(measured(scene, "g.final_distance", 15), <, 0.06);
    g_assert_cmpfloat(measured(scene, "g.overshoot", 15), <, 0.01);
}

static void test_trace_has_states(void)
{
    g_autoptr(Scene) scene = walk_by(60, ALERT);
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Timeline) timeline = timeline_new(world, TIMELINE_BYTES);
    for (int step = 0; step < 300; step++) {
        world_step(world, NULL);
        timeline_record(timeline, world, NULL);
    }
    timeline_watch(timeline, world, 1, 0);
    const Reading *readings = timeline_trace(timeline).readings;
    g_assert_true(readings[140].state == 0 && readings[160].state == 1 && readings[250].state == 2);
    timeline_watch(timeline, world, 0, 0);
    g_assert_cmpint(timeline_trace(timeline).readings[160].state, ==, -1);
}

// Returns the message of the one finding, and applies its fix.
static char *apply_fix(Scene *scene, FindingKind kind)
{
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    g_assert_cmpuint(findings->list->len, ==, 1);
    const Finding *finding = findings->list->pdata[0];
    g_assert_cmpstr(finding_key(finding->kind), ==, finding_key(kind));
    g_assert_true(fix_apply(finding->fix, scene, NULL));
    return g_strdup(finding->message);
}

static int count_changes(const Scene *scene, int seconds)
{
    g_autoptr(World) world = world_new(scene);
    int changes = 0;
    for (int step = 0; step < seconds * scene->rate; step++) {
        int before = *world_states(world, 1);
        world_step(world, NULL);
        changes += *world_states(world, 1) != before;
    }
    return changes;
}

// It turns back at the very distance at which it turns in again.
static void check_state_flickers(GRand *random, int rate)
{
    double distance = BETWEEN(3, 6);
    g_autoptr(Scene) scene = scene_of(
        "'rate': %d, 'groups': [{'name': 'p'}, {'name': 'g', 'at': [[%f, 2]],"
        "'body': {'max_acceleration': %f, 'response_time': 0}, 'states': ["
        "{'name': 'in', 'exits': [{'to': 'out', 'when': 'near', 'target': 'p', 'distance': %f}]},"
        "{'name': 'out', 'exits': [{'to': 'in', 'when': 'far', 'target': 'p', 'distance': %f}]}],"
        "'behaviors': [{'type': 'seek', 'target': 'p', 'states': ['in']},"
        "{'type': 'flee', 'target': 'p', 'panic_radius': 0, 'states': ['out']}]}]",
        rate, BETWEEN(8, 12), BETWEEN(60, 200), distance, distance);
    g_assert_cmpint(count_changes(scene, 10), >, 30);
    g_autofree char *message = apply_fix(scene, FINDING_STATE_FLICKERS);
    g_assert_nonnull(strstr(message, "in and out"));
    g_assert_cmpint(count_changes(scene, 10), <, 25);
    g_assert_cmpint(count_changes(scene, 10), >, 2);
}

static void check_dash_falls_short(GRand *random, int rate)
{
    g_autoptr(Scene) scene = scene_of(
        "'rate': %d, 'groups': [{'name': 'p'}, {'name': 'g', 'at': [[12, %f]],"
        "'body': {'max_speed': 10, 'max_acceleration': 60}, 'states': ["
        "{'name': 'walk', 'exits': [{'to': 'aim', 'when': 'near', 'target': 'p', 'distance': %f}]},"
        "{'name': 'aim', 'exits': [{'to': 'dash', 'when': 'after', 'seconds': 0.5}]},"
        "{'name': 'dash', 'exits': [{'to': 'rest', 'when': 'after', 'seconds': %f}]},"
        "{'name': 'rest', 'exits': [{'to': 'walk', 'when': 'after', 'seconds': 4}]}],"
        "'behaviors': [{'type': 'seek', 'target': 'p', 'coefficient': 3, 'states': ['walk']},"
        "{'type': 'dash', 'target': 'p', 'states': ['dash']}]}]",
        rate, BETWEEN(-3, 3), BETWEEN(7, 9), BETWEEN(0.2, 0.4));
    if (g_rand_boolean(random))
        g_assert_true(scene_convert_units(scene, UNITS_PIXELS, NULL));
    // By then it has made its first dash, and no second.
    g_assert_true(isnan(measured(scene, "g.catch_time", 6)));
    g_free(apply_fix(scene, FINDING_DASH_FALLS_SHORT));
    g_assert_false(isnan(measured(scene, "g.catch_time", 6)));
}

static void test_unreachable_states(void)
{
    g_autoptr(Scene) island = walk_by(
        60, "'states': [{'name': 'a'}, {'name': 'b', 'exits': [{'to': 'c', 'when': 'after'}]},"
            "{'name': 'c', 'exits': [{'to': 'b', 'when': 'after'}]}]");
    g_autofree char *cut_off = apply_fix(island, FINDING_UNREACHABLE_STATE);
    g_assert_nonnull(strstr(cut_off, "the state b: no exits lead there"));

    g_autoptr(Scene) scene =
        walk_by(60, "'states': [{'name': 'a', 'exits': [{'to': 'b', 'when': 'near', 'target': 'p',"
                    "'distance': 6}, {'to': 'c', 'when': 'near', 'target': 'p', 'distance': 2}]},"
                    "{'name': 'b'}, {'name': 'c'}]");
    g_autofree char *preempted = apply_fix(scene, FINDING_UNREACHABLE_STATE);
    g_assert_nonnull(strstr(preempted, "the state c: in a, the exit to b is tested first"));

    // No run shows it, but the game could bring it about.
    set(scene, "g.a.near.distance=1");
    g_autoptr(Findings) findings = findings_new(scene, 10, NULL);
    g_assert_cmpuint(findings->list->len, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_variations("/states/times", check_times, 1);
    g_test_add_func("/states/goals-name-states", test_goals_name_states);
    g_test_add_func("/states/ring-gap", test_ring_gap);
    g_test_add_func("/states/home", test_home);
    g_test_add_func("/states/trace-has-states", test_trace_has_states);
    add_variations("/states/flickers", check_state_flickers, 2);
    add_variations("/states/dash-falls-short", check_dash_falls_short, 2);
    g_test_add_func("/states/unreachable", test_unreachable_states);
    return g_test_run();
}
