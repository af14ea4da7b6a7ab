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
} Desk;

static void follow(Desk *desk)
{
    painter_forget_rings(desk->painter);
    editor_follow_document(&desk->editor, false);
}

static Desk *desk_new(Scene *scene, Tool tool)
{
    Desk *desk = g_new(Desk, 1);
    *desk = (Desk){sl_document_new(scene), .painter = painter_new(), sheet_new(20, 1)};
    desk->player = sl_player_new(desk->document);
    editor_init(&desk->editor, desk->player, &desk->sheet.view, desk->painter);
    editor_set_tool(&desk->editor, tool);
    g_signal_connect_swapped(desk->document, "changed", G_CALLBACK(follow), desk);
    return desk;
}

static void desk_free(Desk *desk)
{
    editor_clear(&desk->editor);
    sheet_clear(&desk->sheet);
    painter_free(desk->painter);
    g_object_unref(desk->player);
    g_object_unref(desk->document);
    g_free(desk);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Desk, desk_free)

static const Scene *scene(Desk *desk)
{
    return sl_document_get_scene(desk->document);
}

static Touch touch(Desk *desk, Point place)
{
    return (Touch){view_to_screen(&desk->sheet.view, place)};
}

static void paint(Desk *desk)
{
    Shot shot = sl_player_get_shot(desk->player);
    shot.overlays = DEFAULT_OVERLAYS;
    painter_paint(desk->painter, desk->sheet.cr, &desk->sheet.view, &shot);
    paint_handles(desk->sheet.cr, &desk->editor, painter_taken(desk->painter));
}

static void press_and_move(Desk *desk, Point from, Point to)
{
    paint(desk);
    Touch start = touch(desk, from);
    Touch end = touch(desk, to);
    editor_press(&desk->editor, start);
    editor_drag(&desk->editor, (Touch){box_center((Box){start.at, end.at})});
    editor_drag(&desk->editor, end);
}

static void drag(Desk *desk, Point from, Point to)
{
    press_and_move(desk, from, to);
    editor_release(&desk->editor);
}

static void click(Desk *desk, double x, double y)
{
    drag(desk, (Point){x, y}, (Point){x, y});
}

static bool flag(gpointer object, const char *property)
{
    gboolean value = false;
    g_object_get(object, property, &value, NULL);
    return value;
}

static Point position(Desk *desk, int group)
{
    const Agents *agents = world_agents(sl_player_get_world(desk->player), group);
    return (Point){agents->x[0], agents->y[0]};
}

static Scene *chase(void)
{
    return scene_of(
        "'groups': [{'name': 'hunter', 'behaviors': [{'type': 'seek', 'target': 'prey'}]},"
        "{'name': 'prey', 'at': [[0.2, 0]]}]");
}

static Scene *errand(void)
{
    return scene_of(
        "'groups': [{'name': 'a', 'at': [[-8, 0]], 'behaviors': [{'type': 'arrival',"
        "'target': [4, 0], 'slowing_radius': 3}]},"
        "{'name': 'b', 'at': [[-8, 4]], 'behaviors': [{'type': 'seek', 'target': [4, 0]}]}]");
}

static void test_dragging_the_targeted_agent_is_play(void)
{
    g_autoptr(Desk) desk = desk_new(chase(), TOOL_PLAY);
    drag(desk, (Point){0, 0}, (Point){5, 3});
    sl_player_step(desk->player);
    assert_point(position(desk, 1), 5.2, 3);
    g_assert_false(flag(desk->document, "can-undo"));
    g_assert_cmpint(sl_document_get_chosen_group(desk->document), ==, 0);
    click(desk, 5.2, 3);
    g_assert_cmpint(sl_document_get_chosen_group(desk->document), ==, 1);
}

static void test_dragging_a_target_point_is_one_edit(void)
{
    g_autoptr(Desk) desk = desk_new(errand(), TOOL_PLAY);
    drag(desk, (Point){4, 0}, (Point){2.31, -1.29});
    assert_point(scene(desk)->groups[0].preset.behaviors[0].target.point, 2.3, -1.3);
    assert_point(scene(desk)->groups[1].preset.behaviors[0].target.point, 2.3, -1.3);
    sl_document_undo(desk->document);
    g_assert_false(flag(desk->document, "modified"));
}

static void test_while_recording_a_target_point_is_play(void)
{
    g_autoptr(Desk) desk = desk_new(errand(), TOOL_PLAY);
    g_object_set(desk->player, "recording", true, NULL);
    drag(desk, (Point){4, 0}, (Point){2, -1});
    sl_player_step(desk->player);
    const Scene *running = world_scene(sl_player_get_world(desk->player));
    assert_point(running->groups[0].preset.behaviors[0].target.point, 2, -1);
    g_assert_false(flag(desk->document, "modified"));
}

static void test_dragging_a_ring_sets_its_radius(void)
{
    g_autoptr(Desk) desk = desk_new(errand(), TOOL_PLAY);
    drag(desk, (Point){4, 3}, (Point){7, 4});
    g_assert_cmpfloat(scene(desk)->groups[0].preset.behaviors[0].slowing_radius, ==, 5);
}

static void test_escape_takes_back_a_drag(void)
{
    g_autoptr(Desk) desk = desk_new(errand(), TOOL_CIRCLE);
    press_and_move(desk, (Point){0, 0}, (Point){2, 0});
    g_assert_cmpint(scene(desk)->n_obstacles, ==, 1);
    g_assert_true(editor_cancel(&desk->editor));
    editor_drag(&desk->editor, touch(desk, (Point){3, 0}));
    editor_release(&desk->editor);
    g_assert_cmpint(scene(desk)->n_obstacles, ==, 0);
    g_assert_false(flag(desk->document, "can-undo"));
}

static void test_undo_in_the_middle_of_a_drag_ends_it(void)
{
    g_autoptr(Desk) desk = desk_new(errand(), TOOL_WALL);
    press_and_move(desk, (Point){0, 0}, (Point){2, 0});
    sl_document_undo(desk->document);
    editor_drag(&desk->editor, touch(desk, (Point){3, 0}));
    editor_release(&desk->editor);
    g_assert_cmpint(scene(desk)->n_obstacles, ==, 0);
}

static void test_obstacles(void)
{
    g_autoptr(Desk) desk = desk_new(scene_of("'groups': []"), TOOL_WALL);
    click(desk, 1, 1);
    g_assert_cmpint(scene(desk)->n_obstacles, ==, 0);
    drag(desk, (Point){-6, 2}, (Point){-2, 2});
    editor_set_tool(&desk->editor, TOOL_CIRCLE);
    drag(desk, (Point){4, 0}, (Point){4, 2});

    editor_set_tool(&desk->editor, TOOL_MOVE);
    drag(desk, (Point){-4, 2}, (Point){-4.3, 3.1});
    drag(desk, (Point){-2.3, 3.1}, (Point){0, 5});
    drag(desk, (Point){4.5, 0}, (Point){5.5, -1});
    drag(desk, (Point){7, -1}, (Point){8, -1});
    g_autoptr(Scene) expected = scene_of("'obstacles': [{'from': [-6.3, 3.1], 'to': [0, 5]},"
                                         "{'at': [5, -1], 'radius': 3}], 'groups': []");
    g_assert_true(scene_equal(scene(desk), expected));

    g_assert_true(editor_delete(&desk->editor));
    editor_set_tool(&desk->editor, TOOL_ERASE);
    click(desk, 0, 5);
    g_assert_cmpint(scene(desk)->n_obstacles, ==, 0);
}

static void test_paths(void)
{
    g_autoptr(Desk) desk = desk_new(scene_of("'groups': []"), TOOL_PATH);
    click(desk, 0, 0);
    click(desk, 6, 0);
    click(desk, 6, 4);
    click(desk, 0.1, 0.1);
    editor_set_tool(&desk->editor, TOOL_MOVE);
    drag(desk, (Point){3, 0}, (Point){3, -2});
    drag(desk, (Point){6, 1}, (Point){7, 1});
    editor_set_tool(&desk->editor, TOOL_ERASE);
    click(desk, 7, 0);
    g_autoptr(Scene) expected = scene_of("'paths': [{'name': 'path', 'loop': true,"
                                         "'points': [[1, 0], [4, -2], [7, 4]]}], 'groups': []");
    g_assert_true(scene_equal(scene(desk), expected));

    editor_set_tool(&desk->editor, TOOL_PATH);
    drag(desk, (Point){-8, 0}, (Point){-2, 0});
    g_assert_cmpint(scene(desk)->paths[1].points->count, ==, 3);
    g_assert_false(scene(desk)->paths[1].loop);
}

static void test_starts(void)
{
    g_autoptr(Desk) desk = desk_new(scene_of("'groups': []"), TOOL_GROUP);
    drag(desk, (Point){1, 1}, (Point){1, 9});
    assert_point(scene(desk)->groups[0].velocity, 0, 5);
    editor_set_tool(&desk->editor, TOOL_AGENT);
    click(desk, -3, -3);
    editor_set_tool(&desk->editor, TOOL_MOVE);
    drag(desk, (Point){-3, -3}, (Point){-4, -2});
    g_assert_cmpint(scene(desk)->groups[0].count, ==, 2);
    assert_point(scene(desk)->groups[0].at->points[1], -4, -2);
    editor_set_tool(&desk->editor, TOOL_ERASE);
    click(desk, 1, 1);
    click(desk, -4, -2);
    g_assert_cmpint(scene(desk)->n_groups, ==, 0);
}

static void test_a_take_loops_until_the_user_takes_over(void)
{
    Scene *played = chase();
    g_autoptr(Take) take = take_new(60, 3);
    for (int i = 0; i < 3; i++)
        take->steps[i].grip = (Grip){GRIP_AGENT, played->groups[1].name, .position = {i + 1, 5}};
    scene_set_take(played, take);
    g_autoptr(Desk) desk = desk_new(played, TOOL_PLAY);
    for (int i = 0; i < 5; i++)
        sl_player_step(desk->player);
    assert_point(position(desk, 1), 2, 5);
    g_assert_cmpint(world_steps(sl_player_get_world(desk->player)), ==, 2);

    drag(desk, (Point){2, 5}, (Point){-2, 5});
    sl_player_step(desk->player);
    assert_point(position(desk, 1), -2, 5);
    sl_player_restart(desk->player);
    g_assert_true(flag(desk->player, "plays-take"));
}

static void act_at_random(Desk *desk, GRand *random)
{
    Editor *editor = &desk->editor;
    // On a coarse lattice, so that things often lie under the pointer and on each other.
    Touch at = touch(
        desk, (Point){2 * g_rand_int_range(random, -4, 4), 2 * g_rand_int_range(random, -1, 3)});
    int choice = g_rand_int_range(random, 0, 24);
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
        (choice == 21 ? sl_document_undo : sl_document_redo)(desk->document);
    else
        sl_player_step(desk->player);
}

static void test_any_editing_can_be_undone(void)
{
    for (int seed = 0; seed < 5; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Desk) desk = desk_new(errand(), TOOL_MOVE);
        for (int i = 0; i < 400; i++) {
            act_at_random(desk, random);
            editor_update_hover(&desk->editor);
            g_autofree char *hint = editor_hint(&desk->editor);
            g_assert_nonnull(hint);
            paint(desk);
        }
        editor_set_tool(&desk->editor, TOOL_PLAY);
        g_assert_true(flag(desk->document, "modified"));
        while (flag(desk->document, "can-undo"))
            sl_document_undo(desk->document);
        g_assert_false(flag(desk->document, "modified"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/agent", test_dragging_the_targeted_agent_is_play);
    g_test_add_func("/editor/target-point", test_dragging_a_target_point_is_one_edit);
    g_test_add_func("/editor/recording", test_while_recording_a_target_point_is_play);
    g_test_add_func("/editor/ring", test_dragging_a_ring_sets_its_radius);
    g_test_add_func("/editor/escape", test_escape_takes_back_a_drag);
    g_test_add_func("/editor/undo-while-dragging", test_undo_in_the_middle_of_a_drag_ends_it);
    g_test_add_func("/editor/obstacles", test_obstacles);
    g_test_add_func("/editor/paths", test_paths);
    g_test_add_func("/editor/starts", test_starts);
    g_test_add_func("/editor/at-random", test_any_editing_can_be_undone);
    g_test_add_func("/player/take", test_a_take_loops_until_the_user_takes_over);
    return g_test_run();
}
