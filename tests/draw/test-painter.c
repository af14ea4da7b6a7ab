#include <glib/gstdio.h>

#include "draw/picture.h"
#include "draw/sight.h"
#include "scene/edit.h"
#include "scene/library.h"
#include "sheet.h"
#include "support/scenes.h"

// At this zoom and a top speed of 10, an arrow spans half a second.
static const double ZOOM = 20;

static Sheet paint_frame(ShownFrame shown, double zoom, double scale)
{
    Sheet sheet = sheet_new(zoom, scale);
    g_autoptr(Painter) painter = painter_new();
    painter_paint(painter, sheet.cr, &sheet.view, &shown);
    return sheet;
}

// With the first agent chosen.
static Sheet paint(World *world, const Trails *trails, Overlays overlays)
{
    g_autoptr(Frame) frame = frame_new(world, trails, (AgentId){0, 0});
    return paint_frame((ShownFrame){frame, 1, overlays}, ZOOM, 1);
}

typedef struct {
    const char *name;
    Overlay overlay;
    const char *behavior; // Of an agent at the origin, moving at (0, 4).
    Point on;             // A place that the overlay marks.
    Point off;            // And one that it leaves alone.
} Case;

// The prey is at (6, 0) and moves at (0, -2); a friend stands at (-6, 4), a circle at (-4, 0).
static const Case CASES[] = {
    {"velocity", OVERLAY_VELOCITY, "'type': 'coast'", {0, 1.8}, {0, 2.5}},
    {"desired", OVERLAY_DESIRED, "'type': 'seek', 'target': 'prey'", {4.9, 0}, {0, 1.5}},
    {"steering", OVERLAY_STEERING, "'type': 'seek', 'target': 'prey'", {2.5, 1}, {2.5, 0}},
    {"share", OVERLAY_SHARES, "'type': 'flee', 'target': 'prey'", {-2, 0}, {2, 0}},
    {"slowing",
     OVERLAY_SLOWING,
     "'type': 'arrival', 'target': 'prey', 'slowing_radius': 2",
     {6, 2},
     {6, 2.5}},
    {"panic",
     OVERLAY_PANIC,
     "'type': 'flee', 'target': 'prey', 'panic_radius': 3",
     {6, 3},
     {6, 3.5}},
    {"prediction",
     OVERLAY_PREDICTION,
     "'type': 'pursuit', 'target': 'prey', 'prediction': 'fixed', 'look_ahead': 2",
     {6, -4},
     {6, -5}},
    {"neighborhood", OVERLAY_GUIDES, "'type': 'alignment', 'radius': 3", {3, 0}, {3.5, 0}},
    {"feelers",
     OVERLAY_GUIDES,
     "'type': 'avoid_obstacles', 'look_ahead': 1",
     {0.4, 3.8},
     {0.4, 4.5}},
    {"slot",
     OVERLAY_GUIDES,
     "'type': 'offset_pursuit', 'target': 'prey', 'offset': [-3, 2]",
     {8, 3},
     {4, 3}},
    {"midpoint",
     OVERLAY_GUIDES,
     "'type': 'interpose', 'target': 'prey', 'other': 'friend'",
     {-3, 3},
     {-3, 1}},
    {"range",
     OVERLAY_GUIDES,
     "'type': 'keep_distance', 'target': 'prey', 'distance': 3",
     {6, 3},
     {6, 3.5}},
    {"ring",
     OVERLAY_GUIDES,
     "'type': 'surround', 'target': 'prey', 'distance': 2",
     {6, -2},
     {6, -2.5}},
    {"dash",
     OVERLAY_GUIDES,
     "'type': 'dash', 'target': 'prey', 'coefficient': 4",
     {3.8, 0},
     {3.8, 1}},
    {"roam", OVERLAY_GUIDES, "'type': 'wander', 'roam_radius': 5", {0, -5}, {0, -5.5}},
    {"sight",
     OVERLAY_SIGHT,
     "'type': 'seek', 'target': 'prey', 'sight_radius': 7",
     {-6, 3},
     {-6, 0}},
    {"route",
     OVERLAY_ROUTE,
     "'type': 'seek', 'target': [-8, 0.5]}, {'type': 'avoid_obstacles'",
     {-4, 1.5},
     {-4, -1.5}},
    {"hiding-place", OVERLAY_GUIDES, "'type': 'hide', 'target': 'prey'", {-5.3, 0}, {-5.3, 2}},
};

static void test_overlay(gconstpointer data)
{
    const Case *test = data;
    g_autoptr(Scene) scene = scene_of(
        "'obstacles': [{'at': [-4, 0], 'radius': 1}], 'groups': ["
        "{'name': 'a', 'velocity': [0, 4], 'body': {'max_speed': 10}, 'behaviors': [{%s}]},"
        "{'name': 'prey', 'at': [[6, 0]], 'velocity': [0, -2]},"
        "{'name': 'friend', 'at': [[-6, 4]]}]",
        test->behavior);
    g_autoptr(World) world = world_new(scene);
    g_auto(Sheet) without = paint(world, NULL, 0);
    g_auto(Sheet) with = paint(world, NULL, OVERLAY_BIT(test->overlay));
    g_assert_cmpint(sheet_differences(&with, &without, test->on, 4), >, 0);
    g_assert_cmpint(sheet_differences(&with, &without, test->off, 4), ==, 0);
}

static void test_agent_is_shown_part_way_through_its_step(void)
{
    g_autoptr(Scene) scene = scene_of("'rate': 1, 'groups': [{'name': 'a', 'velocity': [4, 0],"
                                      "'behaviors': [{'type': 'coast'}]}]");
    g_autoptr(World) world = world_new(scene);
    world_step(world, NULL);
    g_autoptr(Frame) frame = frame_new(world, NULL, NOBODY);
    g_auto(Sheet) sheet = paint_frame((ShownFrame){frame, 0.25}, ZOOM, 2);
    g_assert_cmphex(sheet_pixel(&sheet, (Point){1, 0}), ==, raster_color(group_color(0, false)));
    g_assert_cmphex(sheet_pixel(&sheet, (Point){4, 0}), ==,
                    raster_color(theme_colors(false)->paper));
}

// Shapes, sprites, soft dots and plain dots all put each agent where it is, and nothing elsewhere.
static void test_every_level_of_detail(void)
{
    const int counts[] = {20, 1000, 50000, 400000};
    for (guint i = 0; i < 2 * G_N_ELEMENTS(counts); i++) {
        g_autoptr(Scene) scene = scene_of(
            "'world': {'size': [10, 10]}, 'groups': [{'name': 'a', 'count': %d}]", counts[i / 2]);
        g_autoptr(World) world = world_new(scene);
        g_autoptr(Frame) frame = frame_new(world, NULL, NOBODY);
        g_auto(Sheet) sheet = paint_frame((ShownFrame){frame, 1}, ZOOM, 1 + i % 2);
        const Agents *agents = world_agents(world, 0);
        for (int agent = 0; agent < 20; agent++)
            g_assert_cmphex(sheet_pixel(&sheet, (Point){agents->x[agent], agents->y[agent]}), !=,
                            raster_color(theme_colors(false)->paper));
        g_assert_cmphex(sheet_pixel(&sheet, (Point){6, 0}), ==,
                        raster_color(theme_colors(false)->outside));
    }
}

static void test_kept_backdrop_follows_the_scene(void)
{
    g_autoptr(Scene) scene = scene_of("'obstacles': [{'at': [3, 0], 'radius': 1}], 'groups': []");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Painter) painter = painter_new();
    g_auto(Sheet) sheet = sheet_new(ZOOM, 1);
    g_autoptr(Frame) frame = frame_new(world, NULL, NOBODY);
    ShownFrame shown = {frame, 1};
    painter_paint(painter, sheet.cr, &sheet.view, &shown);
    g_assert_cmphex(sheet_pixel(&sheet, (Point){3, 1.5}), ==,
                    raster_color(theme_colors(false)->paper));
    scene->obstacles[0].radius = 2;
    shown.level = scene;
    painter_paint(painter, sheet.cr, &sheet.view, &shown);
    g_assert_cmphex(sheet_pixel(&sheet, (Point){3, 1.5}), ==,
                    raster_color(theme_colors(false)->stone));
}

// A picture of empty ground, in which only the legend can differ.
static Sheet paint_legend(Painter *painter, World *world)
{
    Sheet sheet = sheet_new(ZOOM, 1);
    sheet.view.center.x = 1000;
    g_autoptr(Frame) frame = frame_new(world, NULL, (AgentId){0, 0});
    Overlays overlays =
        OVERLAY_BIT(OVERLAY_LEGEND) | OVERLAY_BIT(OVERLAY_VELOCITY) | OVERLAY_BIT(OVERLAY_PANIC);
    painter_paint(painter, sheet.cr, &sheet.view, &(ShownFrame){frame, 1, overlays});
    return sheet;
}

static void test_legend_goes_by_the_scene_alone(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a', 'behaviors': [{'type': 'flee',"
                                      "'target': [1, 0], 'panic_radius': 3}]}]");
    g_autoptr(Scene) plain = scene_of("'groups': [{'name': 'a'}]");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(World) other = world_new(plain);
    g_autoptr(Painter) painter = painter_new();
    g_auto(Sheet) other_first = paint_legend(painter, other);
    g_auto(Sheet) at_rest = paint_legend(painter, world);
    for (int step = 0; step < 30; step++)
        world_step(world, NULL);
    g_auto(Sheet) moving = paint_legend(painter, world);
    g_auto(Sheet) other_after = paint_legend(painter, other);
    Point middle = {1000, 0};
    g_assert_cmpint(sheet_differences(&at_rest, &other_first, middle, 1000), >, 0);
    g_assert_cmpint(sheet_differences(&at_rest, &moving, middle, 1000), ==, 0);
    g_assert_cmpint(sheet_differences(&other_after, &other_first, middle, 1000), ==, 0);
}

// A few go to cairo and many to the raster. Either way the inside is as the scene has it, with no
// line along the slit that joins a hole to its outline.
static void test_polygons_are_filled_at_any_zoom(void)
{
    for (int extra = 0; extra <= 300; extra += 300) {
        g_autoptr(Scene) scene = scene_of("'groups': [], 'obstacles': [{'points': [[-60, 0], [-60, "
                                          "-5], [6, -5], [4, 5], [-60, 5],"
                                          "[-60, 0], [-2, 0], [0, 2], [2, 0], [0, -2], [-2, 0]]},"
                                          "{'points': [[7, 0], [7, 4], [9, 4], [8, 3], [9, 0]]}]");
        for (int i = 0; i < extra; i++)
            scene_add_obstacle(scene, obstacle_wall((Point){9.7, 6}, (Point){9.7, 7}), NULL);
        g_autoptr(World) world = world_new(scene);
        g_autoptr(Frame) frame = frame_new(world, NULL, NOBODY);
        g_auto(Sheet) sheet = paint_frame((ShownFrame){frame, 1}, ZOOM, 1);
        guint32 stone = raster_color(theme_colors(false)->stone);
        for (int i = 0; i < 37 * 23; i++) {
            Point place = {0.5 * (i % 37 - 18), 0.5 * floor(i / 37.0) - 5.5};
            double distance = fmin(obstacle_distance(&scene->obstacles[0], place),
                                   obstacle_distance(&scene->obstacles[1], place));
            bool is_on_slit = place.y == 0 && place.x < -2.2;
            if (fabs(distance) > 0.2 || is_on_slit)
                g_assert_cmpint(sheet_pixel(&sheet, place) == stone, ==,
                                distance < 0 || is_on_slit);
        }
        g_autoptr(Painter) painter = painter_new();
        sheet.view = (View){{5, 0}, 1e6, true, 400, 300};
        painter_paint(painter, sheet.cr, &sheet.view, &(ShownFrame){frame, 1});
        g_assert_cmphex(sheet_pixel(&sheet, (Point){5 - 1e-5, 0}), ==, stone);
        g_assert_cmphex(sheet_pixel(&sheet, (Point){5 + 1e-5, 0}), !=, stone);
    }
}

// The runner crosses the wrapping world every 2 s, through a chaser that cannot move.
static void test_each_catch_is_counted_and_marked_for_a_moment(void)
{
    g_autoptr(Scene) scene = scene_of(
        "'world': {'size': [8, 8], 'edges': 'wrap'}, 'groups': [{'name': 'a',"
        "'body': {'max_speed': 0}, 'behaviors': [{'type': 'seek', 'target': 'b'}]},"
        "{'name': 'b', 'at': [[-2, 0]], 'velocity': [4, 0], 'behaviors': [{'type': 'coast'}]}]");
    g_autoptr(World) world = world_new(scene);
    g_auto(CatchCounter) counter = {0};
    catch_counter_observe(&counter, world, false);
    for (int half = 1; half <= 6; half++) {
        for (int step = 0; step < (half % 2 ? 30 : 90); step++) {
            world_step(world, NULL);
            catch_counter_observe(&counter, world, true);
        }
        g_assert_cmpint(counter.catches.counts[0], ==, (half + 1) / 2);
        g_assert_cmpint(counter.catches.counts[1], ==, 0);
        g_autoptr(Frame) frame = frame_new(world, NULL, (AgentId){0, 0});
        frame->catches = counter.catches;
        g_auto(Sheet) without = paint_frame((ShownFrame){frame, 1}, ZOOM, 1);
        g_auto(Sheet) with =
            paint_frame((ShownFrame){frame, 1, OVERLAY_BIT(OVERLAY_CATCHES)}, ZOOM, 1);
        g_assert_cmpint(sheet_differences(&with, &without, (Point){0, 0}, 40) > 0, ==, half % 2);
    }
}

// The wall leaves a triangle of the sector between the two rays past its ends.
static void test_sight_is_a_cone_cut_by_walls(void)
{
    g_autoptr(Scene) scene =
        scene_of("'obstacles': [{'from': [2, -1], 'to': [2, 1]}], 'groups': ["
                 "{'name': 'a', 'velocity': [1, 0], 'body': {'view_angle': 90}}]");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(GArray) outline = sight_outline(world, 0, 0, 8);
    const Point *points = (const Point *)outline->data;
    double area = 0;
    for (guint i = 1; i < outline->len; i++)
        area += point_cross(points[i - 1], points[i]) / 2;
    g_assert_cmpfloat_with_epsilon(area, 64 * (G_PI / 4 - atan(0.5)) + 2, 0.1);
}

static void test_state_facing_and_last_seen_place(void)
{
    g_autoptr(Scene) scene = scene_of(
        "'obstacles': [{'from': [3, -6], 'to': [3, 0]}], 'groups': [{'name': 'a', 'at': [[-3, 0]],"
        "'body': {'max_speed': 0, 'face': 'target'}, 'states': [{'name': 'watch'}],"
        "'behaviors': [{'type': 'seek', 'target': 'b', 'sight_radius': 12}]},"
        "{'name': 'b', 'at': [[6, 4]], 'velocity': [0, -4], 'behaviors': [{'type': 'coast'}]}]");
    g_autoptr(World) world = world_new(scene);
    for (int step = 0; step < 30; step++)
        world_step(world, NULL);
    g_autoptr(Frame) frame = frame_new(world, NULL, (AgentId){0, 0});
    Point facing = shown_pose(&(ShownFrame){frame, 1}, frame->chosen).facing;
    g_assert_cmpfloat_with_epsilon(facing.y / facing.x, 2.0 / 9, 0.02);
    g_auto(Sheet) seeing = paint(world, NULL, OVERLAY_BIT(OVERLAY_SIGHT));
    for (int step = 0; step < 60; step++)
        world_step(world, NULL);
    g_auto(Sheet) searching = paint(world, NULL, OVERLAY_BIT(OVERLAY_SIGHT));
    g_assert_cmpint(sheet_differences(&seeing, &searching, (Point){6, 0}, 6), >, 20);
    g_auto(Sheet) without = paint(world, NULL, 0);
    g_auto(Sheet) named = paint(world, NULL, OVERLAY_BIT(OVERLAY_STATES));
    g_assert_cmpint(sheet_differences(&named, &without, (Point){-3, -1.1}, 8), >, 0);
}

static void test_a_canceled_clip_leaves_no_file(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a'}]");
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GFile) file = g_file_new_build_filename(folder, "a.gif", NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    ShownRun run = {scene, 30, 1};
    int progress = 0;
    g_assert_true(clip_save(file, 64, 48, &run, &progress, cancellable, NULL));
    g_assert_cmpint(progress, ==, 1000);
    g_assert_true(g_file_delete(file, NULL, NULL));
    g_cancellable_cancel(cancellable);
    g_assert_false(clip_save(file, 64, 48, &run, NULL, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

static void test_a_frame_outlasts_its_world_and_shows_each_ghost(void)
{
    g_autoptr(Scene) scene = scene_of("'rate': 1, 'groups': [{'name': 'a'}]");
    World *world = world_new(scene);
    g_autoptr(Frame) frame = frame_new(world, NULL, (AgentId){0, 0});
    ShownFrame shown = {frame, 1, OVERLAY_BIT(OVERLAY_GHOSTS)};
    g_auto(Sheet) without = paint_frame(shown, ZOOM, 1);
    for (int x = 3; x <= 6; x += 3) {
        world_place(world, &(Grip){GRIP_AGENT, scene->groups[0].name, .position = {x, 0}});
        frame_add_ghost(frame, "variant", world);
    }
    world_free(world);
    g_auto(Sheet) with = paint_frame(shown, ZOOM, 1);
    for (int x = -3; x <= 6; x += 3)
        g_assert_cmpint(sheet_differences(&with, &without, (Point){x, 0}, 4) > 0, ==, x > 0);
}

static void test_bounds_follow_a_scene_far_from_the_origin(void)
{
    g_autoptr(Scene) scene =
        scene_of("'groups': [{'name': 'a', 'at': [[999000, 0], [999010, 0]]}]");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Frame) frame = frame_new(world, NULL, NOBODY);
    g_assert_cmpfloat_with_epsilon(frame_bounds(frame).min.x, 999005 - 20, 1e-6);
    g_assert_cmpfloat_with_epsilon(frame_bounds(frame).max.x, 999005 + 20, 1e-6);
}

static void run(World *world, Trails *trails, int steps)
{
    for (int step = 0; step < steps; step++) {
        world_step(world, NULL);
        trails_record(trails, world, (AgentId){0, 0});
    }
}

static void test_trail_spans_its_seconds_then_fades(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a', 'velocity': [1, 0],"
                                      "'behaviors': [{'type': 'coast'}]}]");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Trails) trails = trails_new(2);
    run(world, trails, 300);
    g_assert_cmpfloat_with_epsilon(trails_get(trails, 0)->points[0].x, 5 - 2, 0.05);

    set(scene, "a.body.max_speed=0");
    world_follow(world, scene);
    run(world, trails, 110);
    g_assert_false(trails_are_faded(trails));
    run(world, trails, 20);
    g_assert_true(trails_are_faded(trails));
}

static void test_trail_does_not_cross_a_wrapping_world(void)
{
    g_autoptr(Scene) scene =
        scene_of("'world': {'size': [16, 10], 'edges': 'wrap'}, 'groups': [{'name': 'a',"
                 "'at': [[6, 0]], 'velocity': [4, 0], 'behaviors': [{'type': 'coast'}]}]");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Trails) trails = trails_new(3);
    run(world, trails, 60);
    g_auto(Sheet) without = paint(world, trails, 0);
    g_auto(Sheet) with = paint(world, trails, OVERLAY_BIT(OVERLAY_TRAILS));
    g_assert_cmpint(sheet_differences(&with, &without, (Point){7, 0}, 3), >, 0);
    g_assert_cmpint(sheet_differences(&with, &without, (Point){0, 0}, 100), ==, 0);
}

static void test_huge_crowd_has_only_the_chosen_trail(void)
{
    g_autoptr(Scene) scene = scene_of("'groups': [{'name': 'a', 'count': 50000}]");
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Trails) trails = trails_new(3);
    trails_record(trails, world, (AgentId){0, 77});
    g_assert_cmpint(trails_count(trails), ==, 1);
    g_assert_cmpint(trails_get(trails, 0)->owner.agent, ==, 77);
}

// Each sheet checks that cairo met no error, and the sanitizers check the rest.
static void test_library_at_every_zoom(void)
{
    for (int i = 0; i < library_count_scenes(); i++) {
        g_autoptr(Scene) scene = library_scene(i);
        g_autoptr(World) world = world_new(scene);
        g_autoptr(Trails) trails = trails_new(3);
        run(world, trails, 5);
        g_autoptr(Frame) frame = frame_new(world, trails, (AgentId){i % scene->n_groups, 0});
        for (int power = -7; power <= 6; power++) {
            ShownFrame shown = {frame, 0.5, ~0U};
            g_auto(Sheet) sheet = sheet_new(pow(10, power), 1);
            g_autoptr(Painter) painter = painter_new();
            sheet.view.center = shown_pose(&shown, frame->chosen).at;
            painter_paint(painter, sheet.cr, &sheet.view, &shown);
            g_assert_cmpfloat_with_epsilon(sheet_cover(&sheet), 400 * 300, 0.5);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *path = g_strconcat("/painter/overlay/", CASES[i].name, NULL);
        g_test_add_data_func(path, &CASES[i], test_overlay);
    }
    g_test_add_func("/painter/interpolation", test_agent_is_shown_part_way_through_its_step);
    g_test_add_func("/painter/levels-of-detail", test_every_level_of_detail);
    g_test_add_func("/painter/backdrop", test_kept_backdrop_follows_the_scene);
    g_test_add_func("/painter/legend", test_legend_goes_by_the_scene_alone);
    g_test_add_func("/painter/polygons", test_polygons_are_filled_at_any_zoom);
    g_test_add_func("/painter/catches", test_each_catch_is_counted_and_marked_for_a_moment);
    g_test_add_func("/painter/sight", test_sight_is_a_cone_cut_by_walls);
    g_test_add_func("/painter/character", test_state_facing_and_last_seen_place);
    g_test_add_func("/clip/cancel", test_a_canceled_clip_leaves_no_file);
    g_test_add_func("/painter/ghosts", test_a_frame_outlasts_its_world_and_shows_each_ghost);
    g_test_add_func("/painter/bounds", test_bounds_follow_a_scene_far_from_the_origin);
    g_test_add_func("/painter/trail-fades", test_trail_spans_its_seconds_then_fades);
    g_test_add_func("/painter/trail-wraps", test_trail_does_not_cross_a_wrapping_world);
    g_test_add_func("/painter/trail-memory", test_huge_crowd_has_only_the_chosen_trail);
    g_test_add_func("/painter/every-zoom", test_library_at_every_zoom);
    return g_test_run();
}
