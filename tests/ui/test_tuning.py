"""The side panel and the transport, in the real window."""

import json
import time
import unittest

from desktop import xdotool
from harness import ROOT, WindowTest

CHASE = [
    {"name": "prey", "at": [[10, 0]]},
    {"name": "hunter", "at": [[-10, 0]], "behaviors": [{"type": "pursuit", "target": "prey"}]},
]
PLAYER = {"name": "player", "at": [[-15, 0]], "behaviors": [{"type": "keys"}]}
CONTROLS = {"push button", "toggle button", "check box", "slider", "text", "table cell"}


class TuningTest(WindowTest):
    def chase(self):
        return self.start(self.write_scene(groups=CHASE))

    def test_drag_tune_export_and_load(self):
        still = {"type": "arrival", "target": "prey", "coefficient": 0}
        groups = [{"name": "prey"}, {"name": "hunter", "at": [[-15, -9]], "behaviors": [still]}]
        app = self.start(self.write_scene(groups=groups))
        canvas = app.find("Canvas")
        _, _, width, height = app.box(canvas)
        goal = (width * 3 // 4, height // 2)

        def near_goal():
            picture = app.pixels(canvas)
            starts = (3 * (y * width + goal[0] - 5) for y in range(goal[1] - 5, goal[1] + 5))
            return b"".join(picture[start : start + 30] for start in starts)

        def settled():
            return app.wait(lambda: (seen := near_goal()) == near_goal() and seen)

        empty = settled()
        app.drag(canvas, (width / 2, height / 2), goal, release=False)
        settled()
        time.sleep(0.5)  # Letting go of a moving agent would throw it.
        xdotool("mouseup", 1)
        app.move(app.find("Gallery", "push button"))
        app.wait(lambda: settled() != empty, "the target to be at the goal")
        self.assertFalse(app.title().startswith("•"), "dragging an agent is play")

        app.choose_group("hunter")
        slider = app.find("Coefficient", "slider")
        app.wait(lambda: app.value("Coefficient") == 0)
        prey_alone = settled()
        _, _, length, thickness = app.box(slider)
        app.drag(slider, (8, thickness / 2), (length / 4, thickness / 2))
        app.wait(lambda: app.value("Coefficient") > 3, "the slider to move")
        app.wait(lambda: near_goal() != prey_alone, "the hunter to arrive")

        tuned = app.value("Coefficient")
        app.pick("Export", "Export Preset…")
        app.choose_file("Export Preset", self.home / "hunter.json")
        app.find_text("Exported the preset")
        preset = json.loads((self.home / "hunter.json").read_text())
        self.assertEqual(preset["behaviors"][0]["coefficient"], tuned)

        app.press("Undo")
        app.wait(lambda: app.value("Coefficient") == 0, "one undo to take back the drag")
        app.pick("Group Menu", "Load Preset…")
        app.choose_file("Load Preset", self.home / "hunter.json")
        app.wait(lambda: app.value("Coefficient") == tuned, "the preset")

    def test_main_sliders_are_in_sight_in_a_small_window(self):
        app = self.start(size=(1280, 720))
        for name in ("Coefficient", "Slowing radius", "Look-ahead"):
            app.wait(lambda: app.box(app.find(name, "slider"))[3] > 0)
            _, y, _, height = app.box(app.find(name, "slider"))
            self.assertLess(y + height, 700, name)
        self.assertLessEqual(app.box(app.windows()[0])[3], 720)

    def test_tabs_and_panel_stay_put_when_a_page_appears(self):
        app = self.start(self.write_scene(groups=CHASE), size=(1000, 640))

        def places():
            fixed = app.find("Find Settings", "page tab"), app.find("Gallery", "push button")
            app.wait(lambda: all(app.box(node)[2] > 0 for node in fixed))
            return [app.box(node) for node in fixed]

        before = places()
        app.key("ctrl+m")
        app.wait(lambda: app.box(app.find("Results", "page tab"))[2] > 0)
        self.assertEqual(places(), before)

    def test_a_new_scene_while_an_entry_has_the_focus(self):
        app = self.chase()
        app.click(app.find("Top speed value", "text"))
        app.key("ctrl+n")
        app.wait_gone("Pursuit")
        self.assertEqual(app.save("new.json")["groups"], [])

    def test_typed_values(self):
        app = self.chase()
        app.enter("Look-ahead value", "61")
        app.find_text("must be from 0 to 60")
        app.enter("Look-ahead value", "r.")
        app.find_text("is not a number")
        app.enter("Look-ahead value", "12,5")
        app.wait(lambda: app.value("Look-ahead") == 5, "the slider to reach its end")

        app.enter("Coefficient value", "9")
        app.find_text("Capped at 5 m/s")
        app.enter("Coefficient value", "")
        app.find_text("Follows top speed")

        # Saving takes a value that was typed but not entered.
        app.click(app.find("Slowing radius value", "text"))
        app.key("ctrl+a", "7", "ctrl+s")
        path = self.home / "scene.json"
        app.wait(lambda: "slowing_radius" in path.read_text())
        pursuit = json.loads(path.read_text())["groups"][1]["behaviors"][0]
        self.assertEqual((pursuit["look_ahead"], pursuit["slowing_radius"]), (12.5, 7))
        self.assertIsNone(pursuit["coefficient"])

    def test_reset_returns_to_the_saved_value(self):
        pursuit = {"type": "pursuit", "target": "prey", "look_ahead": 2}
        app = self.start(self.write_scene(groups=[CHASE[0], {"name": "b", "behaviors": [pursuit]}]))
        app.find("Look-ahead", "slider")
        self.assertEqual(app.find_all("Reset Look-ahead"), [])
        app.set_value("Look-ahead", 3)
        app.find_text("was 2")
        app.save()
        app.set_value("Look-ahead", 4)
        app.press("Reset Look-ahead")
        app.wait(lambda: app.value("Look-ahead") == 3)

        # What was added since goes back to how it came.
        app.pick("Add Group", "Dodger")
        app.press("Apply")
        app.find("dodger", "table cell")
        came_with = app.value("Coefficient")
        app.set_value("Coefficient", 19)
        app.press("Reset Coefficient")
        app.wait(lambda: app.value("Coefficient") == came_with)

    def test_add_group_offers_a_player_and_exported_presets(self):
        app = self.chase()
        app.activate("win.export-preset")
        app.choose_file("Export Preset", self.home / "mine.json")
        app.find_text("Exported the preset")
        app.pick("Add Group", "mine.json")
        app.wait(lambda: len(app.find_all(role="table cell")) == 3)
        app.pick("Add Group", "Player")
        app.find("player", "table cell")
        _, hunter, copy, player = app.save()["groups"]
        self.assertEqual(copy["behaviors"], hunter["behaviors"])
        self.assertEqual([behavior["type"] for behavior in player["behaviors"]], ["keys"])

    def test_help_opens_the_tutorial(self):
        applications = self.home / ".local/share/applications"
        applications.mkdir(parents=True)
        (applications / "reader.desktop").write_text(
            "[Desktop Entry]\nType=Application\nName=Reader\nExec=cp %f opened.md\n"
        )
        (applications / "mimeapps.list").write_text(
            "[Default Applications]\ntext/markdown=reader.desktop\ntext/plain=reader.desktop\n"
        )
        app = self.chase()
        app.pick("Main Menu", "Help")
        app.find_text("1. Press Gallery, and open Seek and arrival.")
        tutorial = app.windows()[-1]
        for label in app.find_all(role="label", within=tutorial):
            self.assertNotRegex(label.name, r"^#|[*`[\n]", "Markdown is left")
        app.focus()
        opened = self.home / "opened.md"
        app.wait(lambda: app.key("Return", "Tab") or opened.exists(), "a link to be followed")
        pages = [page.read_text() for page in (ROOT / "docs").glob("*.md")]
        app.wait(lambda: opened.read_text() in pages, "a page of the manual")
        app.key("Escape")
        app.wait(lambda: len(app.windows()) == 1, "the tutorial to close")
        # A screen reader that counted the windows just before still asks for the second.
        app.windows()[0].parent.getChildAtIndex(1)
        app.focus()
        app.key("F1")
        app.find_text("Stop cleanly")

    def test_keys_on_a_slider_are_one_step_and_the_wheel_is_none(self):
        app = self.chase()
        slider = app.find("Look-ahead", "slider")
        app.click(app.find("Look-ahead value", "text"))
        app.key("Tab", "Right", "Right", "Right")
        app.wait(lambda: app.value("Look-ahead") == 1.3)
        app.key("ctrl+z")
        app.wait(lambda: app.value("Look-ahead") == 1)

        top = app.box(slider)[1]
        app.click(slider, button=5)
        app.wait(lambda: app.box(slider)[1] < top, "the panel to scroll")
        self.assertEqual(app.value("Look-ahead"), 1)

    def assert_steers(self, app):
        """Holding Right moves the player, and letting go stops it."""
        canvas = app.find("Canvas")

        def still():
            return app.wait(lambda: (seen := app.pixels(canvas)) == app.pixels(canvas) and seen)

        before = still()
        xdotool("keydown", "Right")
        try:
            app.wait(lambda: app.pixels(canvas) != before, "the player to move")
        finally:
            xdotool("keyup", "Right")
        still()

    def test_arrows_steer_after_a_drag_on_a_slider(self):
        app = self.start(self.write_scene(groups=[PLAYER], world={"edges": "wrap"}))
        slider = app.find("Top speed", "slider")
        _, _, length, thickness = app.box(slider)
        app.drag(slider, (length / 4, thickness / 2), (length / 2, thickness / 2))
        dragged = app.wait(lambda: app.value("Top speed") > 5 and app.save())
        self.assert_steers(app)
        self.assertEqual(app.value("Top speed"), dragged["groups"][0]["body"]["max_speed"])

    def test_keys_work_after_choosing_a_style(self):
        app = self.start(self.write_scene(groups=[PLAYER], world={"edges": "wrap"}))
        app.click(app.find("Main Menu", "push button"))
        app.press("Style")
        app.press("Dark")
        app.wait_gone("Dark")
        app.key("space")
        app.find("Play", "push button")
        app.key("space")
        self.assert_steers(app)

    def test_the_first_slider_is_one_key_from_the_canvas(self):
        app = self.chase()
        app.key("Tab", "Home")
        app.wait(lambda: app.value("Coefficient") == 0)
        app.key("F6", "F6", "End")
        app.wait(lambda: app.value("Coefficient") == 20)

    def test_tab_passes_the_groups_and_arrows_choose(self):
        app = self.start(self.write_scene(groups=[*CHASE, {"name": "last"}]))
        app.click(app.find("hunter", "table cell"))
        app.key("Tab", "space")
        app.find("Plain Group", "push button")
        app.find("Look-ahead", "slider")
        app.key("Escape")
        app.wait_gone("Plain Group")
        app.key("shift+Tab", "Right")
        app.find_text("has no behaviors")

    def test_single_keys_wait_for_typing_to_end(self):
        app = self.chase()
        app.click(app.find("Look-ahead value", "text"))
        app.key("End", "space", "period")
        app.wait(lambda: app.text("Look-ahead value") == "1 .")
        app.find("Pause")
        app.key("Escape")
        app.click(app.find("Look-ahead", "label"))
        app.key("space")
        app.find("Play")
        app.key("r")
        app.find_text("step 0")
        app.key("period", "period")
        app.find_text("step 2")

    def test_behaviors_and_targets(self):
        app = self.chase()
        app.pick("Prediction", "Fixed time")
        app.pick("Target", "A point")
        app.enter("Target Y value", "-4")
        app.wait(lambda: app.text("Target Y value") == "-4")
        app.press("Enable Pursuit")
        app.pick("Add Behavior", "Wander")
        app.pick("Add Behavior", "Flee")
        app.press("Remove Wander")
        app.wait_gone("Remove Wander")
        pursuit, flee = app.save()["groups"][1]["behaviors"]
        self.assertEqual((pursuit["prediction"], pursuit["target"]), ("fixed", [10, -4]))
        self.assertFalse(pursuit["enabled"])
        self.assertEqual((flee["type"], flee["target"]), ("flee", "prey"))

    def test_groups(self):
        app = self.chase()
        app.choose_group("prey")
        app.pick("Group Menu", "Rename…")
        app.find("Name", "text").queryEditableText().setTextContents("hunter")
        app.wait(lambda: not app.is_sensitive(app.find("Rename", "push button")))
        app.find("Name", "text").queryEditableText().setTextContents("<b>_a & b")
        app.press("Rename")
        app.wait_gone("Rename Group")
        app.pick("Group Menu", "Duplicate")
        app.wait(lambda: len(app.find_all(role="table cell")) == 3)
        app.set_value("Count", 12)
        groups = app.save()["groups"]
        self.assertEqual([group.get("count") for group in groups].count(12), 1)
        hunter = next(group for group in groups if group["name"] == "hunter")
        self.assertEqual(hunter["behaviors"][0]["target"], "<b>_a & b")

        for left in (2, 1, 0):
            app.activate("win.delete-group")
            app.wait(lambda: len(app.find_all(role="table cell")) == left)
        app.find_text("No Groups Yet")

    def test_library_preset_asks_for_its_target(self):
        app = self.chase()
        app.pick("Add Group", "Zombie")
        app.find("Choose Targets")
        app.press("Apply")
        app.find("zombie", "table cell")
        zombie = app.save()["groups"][2]
        self.assertIn("prey", [behavior.get("target") for behavior in zombie["behaviors"]])

    def test_scene_settings_and_paths(self):
        paths = [{"name": name, "points": [[0, 0], [1, 1], [2, 0]]} for name in ("old", "beat")]
        app = self.start(self.write_scene(groups=CHASE, paths=paths))
        app.click(app.find("Scene", "page tab"))
        app.pick("Edges", "Walls")
        app.set_value("Size Width", 60)
        app.set_value("Rate", 30)
        app.pick("Units", "Pixels")
        app.wait(lambda: app.text("Size Width value") == "3000")
        app.press("Delete Path")
        app.wait_gone("old")
        app.click(app.find("Loop", "check box"))
        app.wait(lambda: app.save()["paths"][0].get("loop"))
        scene = app.save()
        self.assertEqual(scene["world"], {"size": [3000, 1250], "center": [0, 0], "edges": "walls"})
        self.assertEqual((scene["rate"], scene["paths"][0]["name"]), (30, "beat"))

    def test_every_control_has_a_name(self):
        types = ["offset_pursuit", "follow_path", "interpose", "separation"]
        behaviors = [{"type": kind} for kind in types]
        paths = [{"name": "beat", "points": [[0, 0], [1, 1]]}]
        app = self.start(
            self.write_scene(groups=[{"name": "all", "behaviors": behaviors}], paths=paths)
        )
        app.press("More Settings")
        app.find("Weight", "slider")
        app.click(app.find("Scene", "page tab"))
        app.find("Seed", "slider")
        app.press("Gallery")
        app.find("Crowds")
        controls = [node for node in app.find_all() if node.getRoleName() in CONTROLS]
        self.assertGreater(len(controls), 60)
        # GTK falls back on the name of a widget's type.
        unnamed = [
            n for n in controls if not n.name or n.name.startswith(("Gtk", "Adw", "SlNumber"))
        ]
        self.assertEqual([(n.getRoleName(), n.name, app.box(n)) for n in unnamed], [])


if __name__ == "__main__":
    unittest.main()
