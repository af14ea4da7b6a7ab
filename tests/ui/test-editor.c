// Presses and drags, and the player under them, without a window. Places are in the world.
#include "canvas/editor.h"
#include "canvas/handles.h"
#include "canvas/hints.h"
#include "scene/edit.h"
#include "sheet.h"
#include "support/scenes.h"

#define assert_point(p, px, py) g_assert_true(point_equal(p, (Point){px, py}))

typedef struct {
    SlDocument *document;
    SlPlayer *player;
    Painter *painter;
    Sheet sheet;
    Editor editor;
} Fixture;

static void follow(Fixture *fixture)
{
    painter_forget_rings(fixture->painter);
    editor_follow_document(&fixture->editor, false);
}

static Fixture *fixture_new(Scene *scene, Tool tool)
{
    Fixture *fixture = g_new(Fixture, 1);
    *fixture = (Fixture){sl_document_new(scene), .painter = painter_new(), sheet_new(20, 1)};
    fixture->player = sl_player_new(fixture->document);
    editor_init(&fixture->editor, fixture->player, &fixture->sheet.view, fixture->painter);
    editor_set_tool(&fixture->editor, tool);
    g_signal_connect_swapped(fixture->document, "changed", G_CALLBACK(follow), fixture);
    return fixture;
}

static void fixture_free(Fixture *fixture)
{
    editor_clear(&fixture->editor);
    sheet_clear(&fixture->sheet);
    painter_free(fixture->painter);
    g_object_unref(fixture->player);
    g_object_unref(fixture->document);
    g_free(fixture);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fixture, fixture_free)

static const Scene *scene(Fixture *fixture)
{
    return sl_document_get_scene(fixture->document);
}

static PointerEvent event_at(Fixture *fixture, Point place)
{
    return (PointerEvent){view_to_screen(&fixture->sheet.view, place)};
}

static const World *settle(Fixture *fixture)
{
    while (!sl_player_is_settled(fixture->player))
        g_main_context_iteration(NULL, true);
    return sl_player_get_simulation(fixture->player)->world;
}

static void step(Fixture *fixture)
{
    sl_player_step(fixture->player, 1);
    settle(fixture);
}

static void paint(Fixture *fixture)
{
    settle(fixture);
    ShownFrame shown = sl_player_get_shown(fixture->player);
    shown.overlays = DEFAULT_OVERLAYS;
    painter_paint(fixture->painter, fixture->sheet.cr, &fixture->sheet.view, &shown);
    paint_handles(fixture->sheet.cr, &fixture->editor, painter_taken(fixture->painter));
}

static void press_and_move(Fixture *fixture, Point from, Point to)
{
    paint(fixture);
    PointerEvent start = event_at(fixture, from);
    PointerEvent end = event_at(fixture, to);
    editor_press(&fixture->editor, start);
    editor_drag(&fixture->editor, (PointerEvent){box_center((Box){start.at, end.at})});
    editor_drag(&fixture->editor, end);
}

static void drag(Fixture *fixture, Point from, Point to)
{
    press_and_move(fixture, from, to);
    editor_release(&fixture->editor);
}

static void click(Fixture *fixture, double x, double y)
{
    drag(fixture, (Point){x, y}, (Point){x, y});
}

static bool flag(gpointer object, const char *property)
{
    gboolean value = false;
    g_object_get(object, property, &value, NULL);
    return value;
}

static Point position(Fixture *fixture, int group)
{
    const Agents *agents = world_agents(settle(fixture), group);
    return (Point){agents->x[0], agents->y[0]};
}

static Scene *chase(void)
{
    return scene_of(
        "'groups': [{'name': 'hunter', 'behaviors': [{'type': 'seek', 'target': 'prey'}]},"
        "{'name': 'prey', 'at': [[0.2, 0]]}]");
}

static Scene *two_seekers(void)
{
    return scene_of(
        "'groups': [{'name': 'a', 'at': [[-8, 0]], 'behaviors': [{'type': 'arrival',"
        "'target': [4, 0], 'slowing_radius': 3}]},"
        "{'name': 'b', 'at': [[-8, 4]], 'behaviors': [{'type': 'seek', 'target': [4, 0]}]}]");
}

static void test_dragging_the_targeted_agent_is_play(void)
{
    g_autoptr(Fixture) fixture = fixture_new(chase(), TOOL_PLAY);
    drag(fixture, (Point){0, 0}, (Point){5, 3});
    step(fixture);
    assert_point(position(fixture, 1), 5.2, 3);
    g_assert_false(flag(fixture->document, "can-undo"));
    g_assert_cmpint(sl_document_get_chosen_group(fixture->document), ==, 0);
    click(fixture, 5.2, 3);
    g_assert_cmpint(sl_document_get_chosen_group(fixture->document), ==, 1);
}

static void test_dragging_a_target_point_is_one_edit(void)
{
    g_autoptr(Fixture) fixture = fixture_new(two_seekers(), TOOL_PLAY);
    drag(fixture, (Point){4, 0}, (Point){2.31, -1.29});
    assert_point(scene(fixture)->groups[0].preset.behaviors[0].target.point, 2.3, -1.3);
    assert_point(scene(fixture)->groups[1].preset.behaviors[0].target.point, 2.3, -1.3);
    sl_document_undo(fixture->document);
    g_assert_false(flag(fixture->document, "modified"));
}

static void test_while_recording_a_target_point_is_play(void)
{
    g_autoptr(Fixture) fixture = fixture_new(two_seekers(), TOOL_PLAY);
    g_object_set(fixture->player, "recording", true, NULL);
    drag(fixture, (Point){4, 0}, (Point){2, -1});
    step(fixture);
    const Scene *running = world_scene(settle(fixture));
    assert_point(running->groups[0].preset.behaviors[0].target.point, 2, -1);
    g_assert_false(flag(fixture->document, "modified"));
}

static void test_dragging_a_ring_sets_its_radius(void)
{
    g_autoptr(Fixture) fixture = fixture_new(two_seekers(), TOOL_PLAY);
    drag(fixture, (Point){4, 3}, (Point){7, 4});
    g_assert_cmpfloat(scene(fixture)->groups[0].preset.behaviors[0].slowing_radius, ==, 5);
}

static void test_a_press_just_behind_a_runner_takes_it_and_not_a_ring(void)
{
    g_autoptr(Fixture) fixture = fixture_new(
        scene_of("'groups': [{'name': 'a', 'at': [[-8, 0]], 'behaviors': [{'type': 'arrival',"
                 "'target': 'b', 'slowing_radius': 1.2}]}, {'name': 'b', 'velocity': [5, 0]}]"),
        TOOL_PLAY);
    press_and_move(fixture, (Point){-1.2, 0}, (Point){-3, 3});
    g_assert_cmpint(fixture->editor.drag.item.kind, ==, ITEM_AGENT);
}

static void test_escape_takes_back_a_drag(void)
{
    g_autoptr(Fixture) fixture = fixture_new(two_seekers(), TOOL_CIRCLE);
    press_and_move(fixture, (Point){0, 0}, (Point){2, 0});
    g_assert_cmpint(scene(fixture)->n_obstacles, ==, 1);
    g_assert_true(editor_cancel(&fixture->editor));
    editor_drag(&fixture->editor, event_at(fixture, (Point){3, 0}));
    editor_release(&fixture->editor);
    g_assert_cmpint(scene(fixture)->n_obstacles, ==, 0);
    g_assert_false(flag(fixture->document, "can-undo"));
}

static void test_undo_in_the_middle_of_a_drag_ends_it(void)
{
    g_autoptr(Fixture) fixture = fixture_new(two_seekers(), TOOL_WALL);
    press_and_move(fixture, (Point){0, 0}, (Point){2, 0});
    sl_document_undo(fixture->document);
    editor_drag(&fixture->editor, event_at(fixture, (Point){3, 0}));
    editor_release(&fixture->editor);
    g_assert_cmpint(scene(fixture)->n_obstacles, ==, 0);
}

static void test_obstacles(void)
{
    g_autoptr(Fixture) fixture = fixture_new(scene_of("'groups': []"), TOOL_WALL);
    click(fixture, 1, 1);
    g_assert_cmpint(scene(fixture)->n_obstacles, ==, 0);
    drag(fixture, (Point){-6, 2}, (Point){-2, 2});
    editor_set_tool(&fixture->editor, TOOL_CIRCLE);
    drag(fixture, (Point){4, 0}, (Point){4, 2});

    editor_set_tool(&fixture->editor, TOOL_MOVE);
    drag(fixture, (Point){-4, 2}, (Point){-4.7, 3.1});
    drag(fixture, (Point){-3, 3}, (Point){0.2, 4.9});
    drag(fixture, (Point){4.5, 0}, (Point){5.5, -1});
    drag(fixture, (Point){7, -1}, (Point){8, -1});
    g_autoptr(Scene) expected = scene_of("'obstacles': [{'from': [-7, 3], 'to': [0, 5]},"
                                         "{'at': [5, -1], 'radius': 3}], 'groups': []");
    g_assert_true(scene_equal(scene(fixture), expected));

    g_assert_true(editor_delete(&fixture->editor));
    editor_set_tool(&fixture->editor, TOOL_ERASE);
    click(fixture, 0, 5);
    g_assert_cmpint(scene(fixture)->n_obstacles, ==, 0);
}

static void assert_obstacles(Fixture *fixture, const char *obstacles)
{
    g_autoptr(Scene) expected = scene_of("'obstacles': [%s], 'groups': []", obstacles);
    g_assert_cmpint(scene(fixture)->n_obstacles, ==, expected->n_obstacles);
    for (int i = 0; i < expected->n_obstacles; i++)
        g_assert_true(obstacle_equal(&scene(fixture)->obstacles[i], &expected->obstacles[i]));
}

static void drag_with(Fixture *fixture, GdkModifierType modifiers, Point from, Point to)
{
    editor_press(&fixture->editor, (PointerEvent){event_at(fixture, from).at, 0, modifiers});
    editor_drag(&fixture->editor, (PointerEvent){event_at(fixture, to).at, 0, modifiers});
    editor_release(&fixture->editor);
}

static void test_ends_snap_and_stay_joined(void)
{
    g_autoptr(Fixture) fixture = fixture_new(scene_of("'groups': []"), TOOL_WALL);
    drag_with(fixture, GDK_CONTROL_MASK, (Point){-6.3, 0}, (Point){0.45, 0.35});
    drag(fixture, (Point){0.6, 0.5}, (Point){3.2, 4.9});
    assert_obstacles(
        fixture, "{'from': [-6.3, 0], 'to': [0.45, 0.35]}, {'from': [0.45, 0.35], 'to': [3, 5]}");
    editor_set_tool(&fixture->editor, TOOL_MOVE);
    drag(fixture, (Point){0.45, 0.35}, (Point){2, -2});
    assert_obstacles(fixture,
                     "{'from': [-6.3, 0], 'to': [2, -2]}, {'from': [2, -2], 'to': [3, 5]}");
    drag_with(fixture, GDK_SHIFT_MASK, (Point){2, -2}, (Point){4, -2});
    assert_obstacles(fixture,
                     "{'from': [-6.3, 0], 'to': [2, -2]}, {'from': [4, -2], 'to': [3, 5]}");
}

static void test_boxes_and_polygons(void)
{
    g_autoptr(Fixture) fixture = fixture_new(scene_of("'groups': []"), TOOL_BOX);
    drag(fixture, (Point){-6, 0}, (Point){-2, 0.2});
    g_assert_false(flag(fixture->document, "can-undo"));
    drag(fixture, (Point){-6.2, 0.1}, (Point){-2.1, 3.8});
    editor_set_tool(&fixture->editor, TOOL_POLYGON);
    click(fixture, 1, 1);
    click(fixture, 5.2, 1);
    click(fixture, 5, 4);
    click(fixture, 1.4, 1.4);
    assert_obstacles(
        fixture,
        "{'points': [[-6, 0], [-2, 0], [-2, 4], [-6, 4]]}, {'points': [[1, 1], [5, 1], [5, 4]]}");

    editor_set_tool(&fixture->editor, TOOL_MOVE);
    drag(fixture, (Point){-4, 0}, (Point){-4, -2});
    drag(fixture, (Point){-4, 2}, (Point){-5, 2});
    editor_set_tool(&fixture->editor, TOOL_ERASE);
    click(fixture, -3, 4);
    click(fixture, 5, 4);
    assert_obstacles(fixture, "{'points': [[-7, 0], [-5, -2], [-3, 0], [-7, 4]]}");
}

static Scene *scene_with(const char *obstacles, const char *paths, const char *starts)
{
    return scene_of("'obstacles': [{'from': [-9, -6], 'to': [9, -6]} %s], 'paths': [%s],"
                    "'groups': [{'name': 'a', 'at': [[8, 5] %s]}]",
                    obstacles, paths, starts);
}

static void test_several_things_move_copy_and_go_together(void)
{
    Scene *start = scene_with(", {'at': [0, 0], 'radius': 1}, {'points': [[2, 0], [4, 0], [4, 2]]}",
                              "{'name': 'p', 'points': [[-3, 2], [-1, 3]]}", ", [-3, -1]");
    g_autoptr(Fixture) fixture = fixture_new(start, TOOL_MOVE);
    drag(fixture, (Point){-5, -7}, (Point){5, 4});
    g_assert_cmpuint(fixture->editor.selection->len, ==, 4);
    drag(fixture, (Point){4, 2}, (Point){3.1, 3.1});
    g_autoptr(Scene) moved =
        scene_with(", {'at': [-1, 1], 'radius': 1}, {'points': [[1, 1], [3, 1], [3, 3]]}",
                   "{'name': 'p', 'points': [[-4, 3], [-2, 4]]}", ", [-4, 0]");
    g_assert_true(scene_equal(scene(fixture), moved));

    g_assert_true(editor_duplicate(&fixture->editor));
    g_assert_cmpint(scene(fixture)->n_obstacles, ==, 5);
    assert_point(scene(fixture)->obstacles[4].outline->points[0], 3, -1);
    assert_point(scene(fixture)->paths[1].points->points[1], 0, 2);
    assert_point(scene(fixture)->groups[0].at->points[2], -2, -2);
    g_assert_true(editor_delete(&fixture->editor));
    g_assert_true(scene_equal(scene(fixture), moved));

    g_assert_true(editor_select_all(&fixture->editor));
    drag_with(fixture, GDK_SHIFT_MASK, (Point){8, 5}, (Point){8, 5});
    drag_with(fixture, GDK_SHIFT_MASK, (Point){3, -6}, (Point){3, -6});
    g_assert_true(editor_delete(&fixture->editor));
    g_autoptr(Scene) left = scene_with("", "", "");
    g_assert_true(scene_equal(scene(fixture), left));
}

static void test_paths(void)
{
    g_autoptr(Fixture) fixture = fixture_new(scene_of("'groups': []"), TOOL_PATH);
    click(fixture, 0, 0);
    click(fixture, 6, 0);
    click(fixture, 6, 4);
    click(fixture, 0.1, 0.1);
    editor_set_tool(&fixture->editor, TOOL_MOVE);
    drag(fixture, (Point){3, 0}, (Point){3, -2});
    drag(fixture, (Point){6, 1}, (Point){7, 1});
    editor_set_tool(&fixture->editor, TOOL_ERASE);
    click(fixture, 7, 0);
    g_autoptr(Scene) expected = scene_of("'paths': [{'name': 'path', 'loop': true,"
                                         "'points': [[1, 0], [4, -2], [7, 4]]}], 'groups': []");
    g_assert_true(scene_equal(scene(fixture), expected));

    editor_set_tool(&fixture->editor, TOOL_PATH);
    drag(fixture, (Point){-8, 0}, (Point){-2, 0});
    g_assert_cmpint(scene(fixture)->paths[1].points->count, ==, 3);
    g_assert_false(scene(fixture)->paths[1].loop);
}

static void test_starts(void)
{
    g_autoptr(Fixture) fixture = fixture_new(scene_of("'groups': []"), TOOL_GROUP);
    drag(fixture, (Point){1, 1}, (Point){1, 9});
    assert_point(scene(fixture)->groups[0].velocity, 0, 5);
    editor_set_tool(&fixture->editor, TOOL_AGENT);
    click(fixture, -3, -3);
    editor_set_tool(&fixture->editor, TOOL_MOVE);
    drag(fixture, (Point){-3, -3}, (Point){-4, -2});
    g_assert_cmpint(scene(fixture)->groups[0].count, ==, 2);
    assert_point(scene(fixture)->groups[0].at->points[1], -4, -2);
    editor_set_tool(&fixture->editor, TOOL_ERASE);
    click(fixture, 1, 1);
    click(fixture, -4, -2);
    g_assert_cmpint(scene(fixture)->n_groups, ==, 0);
}

static void test_a_take_loops_until_the_user_takes_over(void)
{
    Scene *played = chase();
    g_autoptr(Take) take = take_new(60, 3);
    for (int i = 0; i < 3; i++)
        take->steps[i].grip = (Grip){GRIP_AGENT, played->groups[1].name, .position = {i + 1, 5}};
    scene_set_take(played, take);
    g_autoptr(Fixture) fixture = fixture_new(played, TOOL_PLAY);
    for (int i = 0; i < 5; i++)
        step(fixture);
    assert_point(position(fixture, 1), 2, 5);
    g_assert_cmpint(world_steps(settle(fixture)), ==, 2);

    drag(fixture, (Point){2, 5}, (Point){-2, 5});
    step(fixture);
    assert_point(position(fixture, 1), -2, 5);
    sl_player_restart(fixture->player);
    g_assert_true(flag(fixture->player, "plays-take"));
}

static void act_at_random(Fixture *fixture, GRand *random)
{
    Editor *editor = &fixture->editor;
    // On a coarse lattice, so that things often lie under the pointer and on each other.
    PointerEvent at = event_at(
        fixture, (Point){2 * g_rand_int_range(random, -4, 4), 2 * g_rand_int_range(random, -1, 3)});
    int choice = g_rand_int_range(random, 0, 27);
    at.modifiers = g_rand_int_range(random, 0, 6) ? 0 : GDK_SHIFT_MASK;
    if (choice < 6)
        editor_press(editor, at);
    else if (choice < 12)
        editor_drag(editor, at);
    else if (choice < 16)
        editor_release(editor);
    else if (choice < 19)
        editor_set_tool(editor, choice == 16 ? TOOL_MOVE : g_rand_int_range(random, 0, N_TOOLS));
    else if (choice < 21)
        (choice == 19 ? editor_cancel : editor_delete)(editor);
    else if (choice < 23)
        (choice == 21 ? sl_document_undo : sl_document_redo)(fixture->document);
    else if (choice < 25)
        (choice == 23 ? editor_duplicate : editor_select_all)(editor);
    else if (choice == 25)
        editor_select_next(editor, -1);
    else
        step(fixture);
}

static void test_any_editing_can_be_undone(void)
{
    for (int seed = 0; seed < 5; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Fixture) fixture = fixture_new(two_seekers(), TOOL_MOVE);
        for (int i = 0; i < 400; i++) {
            act_at_random(fixture, random);
            editor_update_hover(&fixture->editor);
            g_autofree char *hint = editor_hint(&fixture->editor);
            g_assert_nonnull(hint);
            paint(fixture);
        }
        editor_set_tool(&fixture->editor, TOOL_PLAY);
        g_assert_true(flag(fixture->document, "modified"));
        while (flag(fixture->document, "can-undo"))
            sl_document_undo(fixture->document);
        g_assert_false(flag(fixture->document, "modified"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/agent", test_dragging_the_targeted_agent_is_play);
    g_test_add_func("/editor/target-point", test_dragging_a_target_point_is_one_edit);
    g_test_add_func("/editor/recording", test_while_recording_a_target_point_is_play);
    g_test_add_func("/editor/ring", test_dragging_a_ring_sets_its_radius);
    g_test_add_func("/editor/runner", test_a_press_just_behind_a_runner_takes_it_and_not_a_ring);
    g_test_add_func("/editor/escape", test_escape_takes_back_a_drag);
    g_test_add_func("/editor/undo-while-dragging", test_undo_in_the_middle_of_a_drag_ends_it);
    g_test_add_func("/editor/obstacles", test_obstacles);
    g_test_add_func("/editor/snapping", test_ends_snap_and_stay_joined);
    g_test_add_func("/editor/polygons", test_boxes_and_polygons);
    g_test_add_func("/editor/several", test_several_things_move_copy_and_go_together);
    g_test_add_func("/editor/paths", test_paths);
    g_test_add_func("/editor/starts", test_starts);
    g_test_add_func("/editor/at-random", test_any_editing_can_be_undone);
    g_test_add_func("/player/take", test_a_take_loops_until_the_user_takes_over);
    return g_test_run();
}
