"""Exporting code from the window, and keeping it exported."""

import json
import subprocess
import unittest

from harness import STEERLAB_CLI, WindowTest

GROUPS = [
    {"name": "target", "at": [[10, 0]]},
    {"name": "chaser", "behaviors": [{"type": "pursuit", "target": "target", "look_ahead": 2}]},
]


class Export(WindowTest):
    def setUp(self):
        super().setUp()
        self.scene = self.write_scene(groups=GROUPS)
        self.game = self.home / "game"
        self.game.mkdir()
        self.app = self.start(self.scene)

    def open_dialog(self, code_format):
        self.app.activate("win.export-code")
        self.dialog = self.app.find("Export “chaser”", "frame")
        self.app.press(code_format, within=self.dialog)

    def export(self):
        self.app.press("Export", within=self.dialog)
        self.app.choose_file("Export to Folder", self.game)

    def keep_exported(self):
        self.open_dialog("JavaScript")
        self.app.press("Keep Exported")
        self.export()
        self.app.find_text("Keeping “chaser” exported")

    def look_ahead(self):
        return json.loads((self.game / "chaser.json").read_text())["behaviors"][0]["look_ahead"]

    def preview(self):
        text = self.app.find("Code", "label").queryText()
        return text.getText(0, text.characterCount)

    def code(self):
        return (self.game / "chaser.mjs").read_text()

    def test_it_writes_what_it_shows_and_what_the_command_writes(self):
        self.open_dialog("Lua")
        self.app.wait(lambda: "up = 1," in self.preview(), "the Lua preview")
        self.app.click(self.app.find("Units per meter"), at=(30, 15))
        self.app.key("ctrl+a", "3", "2", "Tab")
        self.app.wait(lambda: "units_per_meter = 32" in self.preview(), "the preview")
        self.app.press("Down")
        self.app.wait(lambda: "up = -1," in self.preview(), "the preview")
        shown = self.preview()
        self.app.press("Copy")
        self.app.find_text("Copied chaser.lua")
        self.export()
        self.app.find_text("Exported “chaser”")

        fit = ["--scale", "32", "--y-axis", "down", "-o", self.home / "cli"]
        command = [STEERLAB_CLI, "export", self.scene, "--group=chaser", "--format=lua", *fit]
        subprocess.run(command, check=True, capture_output=True)
        self.assertEqual((self.game / "chaser.lua").read_text(), shown)
        self.assertEqual((self.home / "cli/chaser.lua").read_text(), shown)

    def test_it_asks_before_it_replaces_a_foreign_file(self):
        (self.game / "chaser.mjs").write_text("mine")
        self.open_dialog("JavaScript")
        self.export()
        self.app.find_text('"chaser.mjs"')
        self.app.press("Cancel")
        self.app.wait_gone("Replace Files?")
        self.assertEqual([file.name for file in self.game.iterdir()], ["chaser.mjs"])
        self.assertEqual(self.code(), "mine")

        self.app.press("Export", within=self.dialog)
        self.app.press("Replace")
        self.app.find_text("Exported “chaser”")
        self.assertIn("class Steering", self.code())

    def test_a_slider_rewrites_the_preset_and_then_the_code(self):
        self.keep_exported()
        self.app.set_value("Look-ahead", 3.5)
        self.app.wait(lambda: self.look_ahead() == 3.5, "the preset file")
        self.app.wait(lambda: "look_ahead: 3.5," in self.code(), "the code that a release uses")

        self.app.press("Stop Exporting")
        self.app.wait_gone("Stop Exporting")
        self.app.set_value("Look-ahead", 1)
        self.app.quit()
        self.assertEqual(self.look_ahead(), 3.5)

    def test_exporting_again_ends_the_link_only_if_it_succeeds(self):
        self.keep_exported()
        (self.game / "chaser.lua").write_text("mine")
        self.open_dialog("Lua")
        self.app.press("Export", within=self.dialog)
        self.app.press("Cancel", within=self.app.find("Replace Files?"))
        self.app.wait_gone("Replace Files?")
        self.assertTrue(self.app.find_all("Stop Exporting"))

        self.app.press("JavaScript", within=self.dialog)
        self.app.press("Down")
        self.app.wait(lambda: "up: -1," in self.preview(), "the preview")
        self.app.press("Keep Exported")
        self.app.press("Export", within=self.dialog)
        self.app.wait_gone("Stop Exporting")
        self.assertIn("up: -1,", self.code())

    def test_closing_the_window_leaves_the_code_up_to_date(self):
        self.keep_exported()
        self.app.set_value("Look-ahead", 4)
        self.app.quit()
        self.assertIn("look_ahead: 4,", self.code())

    def test_a_preset_that_somebody_replaced_is_left_alone(self):
        self.keep_exported()
        (self.game / "chaser.json").write_text("mine")
        self.app.set_value("Look-ahead", 4)
        self.app.find_text("is not being exported")

        self.app.save()
        self.app.key("ctrl+q")
        self.app.press("Cancel", within=self.app.find("The Export Is Out of Date"))
        self.app.wait_gone("The Export Is Out of Date")
        self.app.key("ctrl+q")
        self.app.press("Close Anyway")
        self.app.wait_for_exit()
        self.assertEqual((self.game / "chaser.json").read_text(), "mine")

    def test_a_scene_that_is_saved_under_another_name_stays_exported(self):
        self.keep_exported()
        self.app.activate("win.save-as")
        self.app.choose_file("Save Scene", self.home / "renamed.json")
        self.app.wait(lambda: "renamed" in self.app.title(), "the new name")
        self.app.set_value("Look-ahead", 4)
        self.app.wait(lambda: self.look_ahead() == 4, "the preset file")


if __name__ == "__main__":
    unittest.main()
