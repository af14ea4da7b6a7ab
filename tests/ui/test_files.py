"""Opening and saving, and that no work is lost."""

import ctypes
import json
import resource
import signal
import subprocess
import unittest

from desktop import wait_for, xdotool
from harness import App, WindowTest


def chase(look_ahead):
    pursuit = {"type": "pursuit", "target": "prey", "look_ahead": look_ahead}
    return [{"name": "prey", "at": [[10, 0]]}, {"name": "hunter", "behaviors": [pursuit]}]


def look_ahead_in(path):
    return json.loads(path.read_text())["groups"][1]["behaviors"][0]["look_ahead"]


def obey_permissions():
    """Even root then cannot write where the permissions forbid it."""
    capability_bounding_set_drop, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(capability_bounding_set_drop, override_permissions, 0, 0, 0)


class FileTest(WindowTest):
    def setUp(self):
        super().setUp()
        self.path = self.write_scene(groups=chase(1))

    def edited(self, value, **options):
        app = self.start(self.path, **options)
        app.set_value("Look-ahead", value)
        app.wait(lambda: app.title().startswith("•"), "the change")
        return app

    def drafts(self):
        return list(self.home.glob(".local/state/steerlab/drafts/*.draft"))

    def wait_for_draft(self, value):
        text = f'"look_ahead": {value}'
        wait_for(lambda: any(text in draft.read_text() for draft in self.drafts()), "a draft")

    def crash_after_edit(self, value):
        app = self.edited(value)
        self.wait_for_draft(value)
        app.kill()


class OpenAndSaveTest(FileTest):
    def test_closing_asks_first(self):
        app = self.edited(2)
        app.key("ctrl+w")
        app.press("Cancel")
        app.wait_gone("Save Changes?")
        app.focus()
        app.key("ctrl+q")
        app.press("Save")
        app.wait_for_exit()
        self.assertEqual(look_ahead_in(self.path), 2)
        self.assertEqual(self.drafts(), [])

    def test_closing_a_scene_that_has_no_file(self):
        app = self.start()
        app.key("ctrl+d", "ctrl+w")
        app.press("Save")
        app.choose_file("Save Scene", self.home / "new")
        app.wait_for_exit()
        self.assertIn("Five behaviors", (self.home / "new.json").read_text())

    def test_gallery_and_new_ask_first(self):
        app = self.edited(2)
        app.press("Gallery")
        app.click(app.find("Five behaviors", "table cell"))
        app.press("Discard")
        app.wait(lambda: app.title().startswith("Five behaviors"))
        self.assertEqual(look_ahead_in(self.path), 1)

        app.set_value("Look-ahead", 3)
        app.activate("win.new")
        app.press("Save")
        app.choose_file("Save Scene", self.home / "five.json")
        app.wait(lambda: app.title().startswith("Untitled"))
        self.assertEqual(look_ahead_in(self.home / "five.json"), 3)

    def test_bad_file_leaves_the_scene(self):
        bad = self.write_scene("<bad>.json", groups=[{"name": "a", "behaviours": []}])
        app = self.edited(2)
        app.press("Open")
        app.choose_file("Open Scene", bad)
        self.assertIn("<bad>.json", app.find_text("Did you mean"))
        app.press("OK")
        self.assertEqual(app.value("Look-ahead"), 2)

    def test_recent_files_and_size_are_remembered(self):
        app = self.start(self.path)
        xdotool("getactivewindow", "windowsize", 1100, 650)
        app.wait(lambda: app.box(app.find("Main Menu"))[0] < 1100)
        size = app.box(app.windows()[0])
        app.quit()
        app = self.start()
        app.wait(lambda: app.box(app.windows()[0]) == size, "the same size")
        app.click(app.find("Recent Scenes", "push button"))
        app.find(role="menu item")
        app.key("Return")
        app.wait(lambda: app.title().startswith("scene.json"))

    def test_preset_asks_for_a_missing_target(self):
        flee = {"type": "flee", "target": "wolf"}
        preset = self.write_scene("sheep.json", name="sheep", units="m", body={}, behaviors=[flee])
        app = self.start(self.path)
        app.activate("win.load-preset")
        app.choose_file("Load Preset", preset)
        app.find_text("wolf")
        app.press("Apply")
        app.find("Panic radius", "slider")
        self.assertEqual(app.save()["groups"][1]["behaviors"][0]["target"], "prey")

    def test_dropped_file_opens(self):
        app = self.start()
        app.drop(self.path, lambda: app.title().startswith("scene.json"))

    def test_works_without_a_session_bus(self):
        env = {"DBUS_SESSION_BUS_ADDRESS": "disabled:", "GTK_A11Y": "none"}
        app = App(self.path, home=self.home, env=env)
        self.addCleanup(app.kill)
        wait_for(lambda: "scene.json" in xdotool("getactivewindow", "getwindowname"))
        app.key("ctrl+d", "ctrl+s", "ctrl+q")
        app.wait_for_exit()
        self.assertEqual(len(json.loads(self.path.read_text())["groups"]), 3)


class PictureTest(FileTest):
    def save_clip(self, app, seconds, path):
        app.pick("Export", "Save Clip…")
        app.find("Seconds", "spin button").queryValue().currentValue = seconds
        app.press("Save…")
        app.choose_file("Save Clip", path)

    def identify(self, form, path):
        command = ["identify", "-format", form + "\n", path]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    def test_picture_is_the_size_of_the_canvas(self):
        app = self.start(self.path)
        app.pick("Export", "Save Picture…")
        app.choose_file("Save Picture", self.home / "still")
        app.find_text("Saved “still.png”")
        size = [str(side) for side in app.box(app.find("Canvas"))[2:]]
        self.assertEqual(self.identify("%w %h", self.home / "still.png"), size)

    def test_clip_moves_and_loops(self):
        app, clip = self.start(self.path), self.home / "chase.gif"
        self.save_clip(app, 1, clip)
        app.find_text("Saved “chase.gif”")
        self.assertAlmostEqual(sum(map(int, self.identify("%T", clip))), 100, delta=4)
        self.assertGreater(len(set(self.identify("%#", clip))), 20)
        self.assertIn(b"NETSCAPE2.0\x03\x01\0\0", clip.read_bytes())

    def test_canceled_clip_leaves_no_file(self):
        crowd = {"name": "crowd", "count": 3000, "behaviors": [{"type": "wander"}]}
        app = self.start(self.write_scene(groups=[crowd]))
        app.key("space")
        self.save_clip(app, 60, self.home / "long.gif")
        progress = app.find("Clip Progress")
        app.wait(lambda: progress.queryValue().currentValue > 0, "progress")
        app.press("Cancel Clip")
        app.wait_gone("Clip Progress")
        app.quit()
        self.assertEqual(list(self.home.glob("*.gif*")), [])


class NothingLostTest(FileTest):
    def test_full_disk(self):
        app = self.start(
            self.path, preexec_fn=lambda: signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        )
        before = self.path.read_text()
        recent = self.home / ".local/share/recently-used.xbel"
        app.wait(lambda: recent.exists() and "scene.json" in recent.read_text(), "GTK's own write")
        # Past this size, a write fails as it does on a full disk, even for root.
        limits = resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (300, limits[1]))
        app.set_value("Look-ahead", 2)
        app.find_text("Could not write a recovery copy")
        app.key("ctrl+q")
        app.press("Save")
        app.find("Could Not Save")
        self.assertEqual(self.path.read_text(), before)
        self.assertEqual(list(self.home.glob("*.json*")), [self.path])

        resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, limits)
        app.press("Cancel")
        app.wait_gone("Could Not Save")
        app.save()
        self.assertEqual(look_ahead_in(self.path), 2)

    def test_deleted_file_counts_as_unsaved(self):
        app = self.start(self.path)
        self.path.unlink()
        app.wait(lambda: app.title().startswith("•"))
        app.key("ctrl+s")
        app.wait(self.path.exists)
        self.assertEqual(look_ahead_in(self.path), 1)

    def test_read_only_folder(self):
        folder = self.home / "folder"
        folder.mkdir()
        self.path = self.path.rename(folder / "scene.json")
        folder.chmod(0o555)
        self.addCleanup(folder.chmod, 0o755)
        app = self.edited(2, preexec_fn=obey_permissions)
        app.activate("win.save")
        app.find_text("Permission denied")
        app.press("Save As…")
        app.choose_file("Save Scene", self.home / "rescued.json")
        app.wait(lambda: app.title().startswith("rescued.json"))
        self.assertEqual(look_ahead_in(self.home / "rescued.json"), 2)
        self.assertEqual(look_ahead_in(self.path), 1)

    def test_change_on_disk_offers_a_reload(self):
        app = self.start(self.path)
        self.write_scene(groups=chase(4))
        app.press("Reload")
        app.wait(lambda: app.value("Look-ahead") == 4)
        app.wait_gone("Reload")

    def test_kept_version_counts_as_unsaved(self):
        app = self.start(self.path)
        self.write_scene(groups=chase(4))
        app.press("Keep This Version")
        app.wait(lambda: app.title().startswith("•"))
        self.write_scene(groups=chase(4.5))
        app.press("Reload")
        app.press("Discard")
        app.wait(lambda: app.value("Look-ahead") == 4.5)

    def test_two_windows_on_one_file(self):
        first, second = self.edited(2), self.edited(3)
        self.assertEqual(second.find_all("Restore Unsaved Work?"), [], "the first is alive")
        first.save()
        second.find("Reload")
        second.activate("win.save")
        second.find("Overwrite Changed File?")
        self.assertEqual(look_ahead_in(self.path), 2)
        second.press("Overwrite")
        first.find("Reload")
        self.assertEqual(look_ahead_in(self.path), 3)

    def test_work_outlives_kills(self):
        self.crash_after_edit(2)
        self.assertEqual(look_ahead_in(self.path), 1)
        app = self.start()
        app.find("Restore Unsaved Work?")
        app.kill()

        app = self.start()
        app.press("Restore")
        app.wait(lambda: app.title().startswith("• scene.json"))
        app.find("hunter", "table cell")
        app.kill()

        app = self.start(self.path)
        app.press("Restore")
        app.wait(lambda: app.title().startswith("• scene.json"))
        app.save()
        self.assertEqual(look_ahead_in(self.path), 2)
        self.assertEqual(self.drafts(), [])

    def test_work_is_safe_once_it_shows_as_unsaved(self):
        slow_to_write = {"name": "crowd", "at": [[i / 7, 0] for i in range(200_000)]}
        app = self.start(self.write_scene(groups=[*chase(1), slow_to_write]))
        app.find("hunter", "table cell")
        app.activate("win.duplicate-group")
        app.wait(lambda: app.title().startswith("•"), "the change")
        app.kill()
        self.assertEqual(len(self.drafts()), 1)

    def test_every_killed_window_comes_back(self):
        apps = [self.edited(2), self.edited(3)]
        self.wait_for_draft(2)
        self.wait_for_draft(3)
        for app in apps:
            app.kill()
        app = self.start()
        app.press("Later")
        app.quit()

        app = self.start()
        app.press("Restore")

        def values():
            return sorted(s.queryValue().currentValue for s in app.find_all("Look-ahead", "slider"))

        app.wait(lambda: values() == [2, 3], "a window for each")

    def test_restored_work_does_not_overwrite_a_newer_file(self):
        self.crash_after_edit(2)
        self.write_scene(groups=chase(4))
        app = self.start()
        app.press("Restore")
        app.find("Reload")
        app.activate("win.save")
        app.find("Overwrite Changed File?")

    def test_discarded_work_is_not_offered_again(self):
        self.crash_after_edit(2)
        self.start().press("Discard")
        wait_for(lambda: not self.drafts(), "the draft to go")


if __name__ == "__main__":
    unittest.main()
