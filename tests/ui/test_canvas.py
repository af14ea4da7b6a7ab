"""The canvas, in the real window."""

import csv
import math
import subprocess
import time
import unittest
from pathlib import Path

from desktop import xdotool
from harness import STEERLAB_CLI, WindowTest

FIRST_COLOR = bytes.fromhex("d55e00")
SECOND_COLOR = bytes.fromhex("0072b2")
ARRIVING = {"name": "a", "at": [[-10, 0]], "behaviors": [{"type": "arrival", "target": [5, 5]}]}


class Canvas:
    """Takes and gives places in a fitted world of 40 by 25 meters."""

    def __init__(self, app):
        self.app = app
        self.node = app.find("Canvas")
        app.wait(lambda: app.box(self.node)[2] > 0)
        _, _, self.width, self.height = app.box(self.node)
        margin = 66 if self.height >= 420 else 46
        self.zoom = min((self.width - 2 * margin) / 40, (self.height - 2 * margin) / 25)

    def pixel(self, place):
        return self.width / 2 + place[0] * self.zoom, self.height / 2 - place[1] * self.zoom

    def click(self, place, **options):
        self.app.click(self.node, self.pixel(place), **options)

    def drag(self, start, end, **options):
        self.app.drag(self.node, self.pixel(start), self.pixel(end), **options)

    def find(self, color):
        """The middle of the pixels that have exactly this color, or None."""
        picture, found, at = self.app.pixels(self.node), [], -1
        while (at := picture.find(color, at + 1, 3 * self.width * (self.height - 50))) >= 0:
            if at % 3 == 0:
                found.append(divmod(at // 3, self.width))
        if not found:
            return None
        y, x = (sum(axis) / len(found) for axis in zip(*found))
        return (x - self.width / 2) / self.zoom, (self.height / 2 - y) / self.zoom

    def wait_at(self, color, place):
        def is_there():
            return math.dist(self.find(color) or (math.inf, 0), place) < 0.5

        self.app.wait(is_there, f"an agent at {place}")

    def settled(self):
        """The picture, once it has stopped changing."""

        def unchanged():
            before = self.app.pixels(self.node)
            time.sleep(0.3)
            return before == self.app.pixels(self.node) and before

        return self.app.wait(unchanged, "the picture to settle")


def wakeups(app):
    status = Path(f"/proc/{app.process.pid}/status").read_text()
    return int(status.split("\nvoluntary_ctxt_switches:")[1].split()[0])


class CanvasTest(WindowTest):
    def open(self, *groups, **keys):
        app = self.start(self.write_scene(groups=groups, **keys))
        return app, Canvas(app)

    def assert_near(self, places, expected):
        self.assertEqual(len(places), len(expected))
        for place, wanted in zip(places, expected):
            self.assertLess(math.dist(place, wanted), 0.15, (place, wanted))

    def assert_sleeps(self, app):
        """Sixty frames a second would wake the main thread at least sixty times."""

        def slept():
            before = wakeups(app)
            time.sleep(1)
            return wakeups(app) - before <= 1

        app.wait(slept, "the window to sleep")

    def test_build_a_patrol_and_chase_from_empty(self):
        app, canvas = self.open()
        patrol = [(-12, -6), (-2, -6), (-2, 6), (-12, 6)]
        app.click(app.find("Draw Path"))
        for point in patrol + patrol[:1]:
            canvas.click(point)
        app.click(app.find("Draw Circle"))
        canvas.drag((-7, 0), (-5, 0))
        app.click(app.find("Draw Wall"))
        canvas.drag((8, -9), (14, -9))
        app.click(app.find("Place Group"))
        canvas.drag((16, 2), (15, 2))
        app.pick("Add Behavior", "Coast")
        app.wait_gone("Follow path")
        canvas.click(patrol[0])
        app.pick("Add Behavior", "Follow path")
        app.pick("Add Behavior", "Pursuit")
        app.find("Look-ahead", "slider")
        app.find_all("More Settings")[1].queryAction().doAction(0)
        app.set_value("Sight radius", 6)
        app.set_value("Priority", 1)

        scene = app.save()
        thief, guard = scene["groups"]
        self.assertTrue(scene["paths"][0]["loop"])
        self.assert_near(scene["paths"][0]["points"], patrol)
        circle, wall = scene["obstacles"]
        self.assert_near([circle["at"], wall["from"], wall["to"]], [(-7, 0), (8, -9), (14, -9)])
        self.assertAlmostEqual(circle["radius"], 2, delta=0.15)
        self.assertLess(thief["velocity"][0], -0.5)

        run = [STEERLAB_CLI, "run", self.home / "scene.json", "--seconds", "30"]
        rows = list(csv.DictReader(subprocess.check_output(run, text=True).splitlines()))
        thief_track, guard_track = (
            [(float(row["x"]), float(row["y"])) for row in rows if row["group"] == group["name"]]
            for group in (thief, guard)
        )
        self.assertLess(min(math.dist(place, patrol[2]) for place in guard_track[:400]), 1.5)
        self.assertLess(min(map(math.dist, thief_track, guard_track)), 0.8)

    def test_build_a_room_by_keys_and_the_context_menu(self):
        app, canvas = self.open({"name": "a", "at": [[-15, -10]]})
        app.move(canvas.node)
        app.key("b", "Return", "shift+Right", "Up", "Up", "Return")
        app.key("p", "shift+Left", "Left", "Return", "shift+Left", "Return", "Down", "Down")
        app.key("Return", "Return", "4", "Down", "Return")
        scene = app.save()
        box, triangle = (obstacle["points"] for obstacle in scene["obstacles"])
        step = box[2][1] / 2
        self.assert_near(box, [(x * step, y * step) for x, y in [(0, 0), (5, 0), (5, 2), (0, 2)]])
        self.assert_near(triangle, [(x * step, y * step) for x, y in [(-1, 2), (-6, 2), (-6, 0)]])
        self.assert_near(scene["groups"][0]["at"][1:], [(-6 * step, -step)])

        app.key("1")
        canvas.click((12, -8), button=3)
        app.press("Add Circle Here")
        canvas.click((2 * step, step), button=3)
        app.press("Delete")
        app.key("2", "shift+n", "ctrl+d")
        app.wait(lambda: len(app.save()["obstacles"]) == 3, "the copy")
        _, circle, copy = app.save()["obstacles"]
        self.assert_near([circle["at"], copy["at"]], [(12, -8), (12 + 2 * step, -8 - 2 * step)])

    def test_a_dragged_agent_is_chased_and_the_scene_stays(self):
        hunter = {"name": "b", "behaviors": [{"type": "arrival", "target": "a", "stop_radius": 2}]}
        app, canvas = self.open({"name": "a"}, hunter)
        canvas.drag((0, 0), (12, 0), release=False)
        app.find_text("The scene is not changed")
        app.wait(lambda: (canvas.find(SECOND_COLOR) or (0, 0))[0] > 8, "the hunter to follow")
        xdotool("mouseup", 1)
        canvas.wait_at(FIRST_COLOR, (12, 0))
        self.assertFalse(app.is_sensitive(app.find("Undo")))

    def test_a_target_point_moves_by_mouse_and_keys(self):
        app, canvas = self.open(ARRIVING)

        def target():
            return app.save()["groups"][0]["behaviors"][0]["target"]

        canvas.drag((5, 5), (-5, 3), release=False)
        app.key("Escape")
        xdotool("mouseup", 1)
        canvas.drag((5, 5), (8, -4))
        app.wait(lambda: app.title().startswith("•"))
        self.assert_near([dragged := target()], [(8, -4)])

        app.key("Up")
        app.wait(lambda: app.title().startswith("•"))
        self.assertEqual(target()[0], dragged[0])
        self.assertGreater(target()[1], dragged[1])
        app.key("ctrl+z", "ctrl+z")
        app.wait(lambda: not app.is_sensitive(app.find("Undo")), "one undo step for each")
        self.assertEqual(target(), [5, 5])

    def test_keys_steer_and_do_not_stick(self):
        player = {"name": "a", "body": {"max_speed": 1}, "behaviors": [{"type": "keys"}]}
        app, canvas = self.open(player)
        xdotool("keydown", "Right")
        self.addCleanup(xdotool, "keyup", "Right", "keyup", "w")
        app.wait(lambda: canvas.find(FIRST_COLOR)[0] > 1, "the player to go right")
        xdotool("keyup", "Right")
        canvas.settled()

        app.click(app.find("Coefficient", "slider"))
        xdotool("keydown", "w")
        app.wait(lambda: (canvas.find(FIRST_COLOR) or (0, 0))[1] > 1, "the player to go up")
        app.press("Gallery")
        app.wait(lambda: len(app.windows()) == 2)
        app.focus()
        xdotool("keyup", "w")
        self.assert_sleeps(app)
        app.key("Escape")

    def test_zoom_pan_and_fit(self):
        app, canvas = self.open({"name": "a", "at": [[4, 2]]})
        canvas.wait_at(FIRST_COLOR, (4, 2))
        canvas.click((-6, 2), button=4, count=2)
        canvas.wait_at(FIRST_COLOR, (-6 + 10 * 1.2**2, 2))
        app.press("Zoom to Fit")
        canvas.wait_at(FIRST_COLOR, (4, 2))
        canvas.drag((-8, 0), (-11, -5))
        canvas.wait_at(FIRST_COLOR, (1, -3))
        app.key("0", "plus")
        canvas.wait_at(FIRST_COLOR, (4 * 1.4, 2 * 1.4))

    def test_a_click_chooses_a_group(self):
        app, canvas = self.open(ARRIVING, {"name": "b", "at": [[0, -8]], "body": {"max_speed": 7}})
        canvas.click((0, -8))
        app.wait(lambda: app.value("Top speed") == 7, "the panel to show the group")

    def test_overlays_are_remembered(self):
        app, canvas = self.open({"name": "a"})
        with_grid = canvas.settled()
        app.pick("Overlays", "Grid")
        app.wait(lambda: canvas.settled() != with_grid)
        white = [picture.count(b"\xff") for picture in (with_grid, canvas.settled())]
        self.assertGreater(white[1], 1.01 * white[0])
        app.quit()
        app, canvas = self.open({"name": "a"})
        self.assertAlmostEqual(canvas.settled().count(b"\xff"), white[1], delta=0.003 * white[1])

    def test_nothing_is_redrawn_at_rest_or_paused(self):
        app, canvas = self.open(ARRIVING)
        self.assert_sleeps(app)
        canvas.drag((5, 5), (-15, -9))
        app.wait(lambda: canvas.find(FIRST_COLOR)[0] < -14, "the agent to wake and arrive")
        app.pick("Add Behavior", "Wander")
        app.activate("win.playing")
        self.assert_sleeps(app)

    def test_a_world_too_heavy_for_real_time_says_so(self):
        bird = [{"type": "separation"}, {"type": "alignment"}]
        app, _ = self.open({"name": "birds", "count": 50000, "behaviors": bird}, rate=1000)
        app.find_text("Slowed to")
        app.activate("win.playing")
        self.assert_sleeps(app)


if __name__ == "__main__":
    unittest.main()
