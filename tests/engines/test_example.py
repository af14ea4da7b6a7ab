"""The example Godot project does what its scene previews: test_example.py CLI"""

import json
import math
import shutil
import unittest

from playing import CLI, ROOT, Project, call, simulate
from godot_project import make_strict, run_godot

ENEMIES = ["grunt", "wolf", "archer", "charger"]
# Through five rooms and back.
TOUR = [
    [592, 592],
    [480, 576],
    [300, 576],
    [330, 470],
    [330, 576],
    [600, 576],
    [608, 300],
    [700, 290],
    [900, 288],
    [1056, 300],
    [1056, 500],
    [850, 512],
    [592, 592],
]


def first_touch(places, target, reach):
    return next(
        (step for step, at in enumerate(places) if math.dist(at, target) <= reach), math.inf
    )


def changes(states):
    return [(step, now) for step, now in enumerate(states) if step and now != states[step - 1]]


class Example(Project):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        local = shutil.ignore_patterns("ai", ".godot")
        shutil.copytree(ROOT / "examples/godot", cls.folder, ignore=local, dirs_exist_ok=True)
        call(cls.folder / "export.sh", CLI)
        make_strict(cls.folder)

    def setUp(self):
        self.scene = json.loads((self.folder / "dungeon.json").read_text())
        self.player = self.scene["groups"][0]
        (self.folder / "player.track").write_text("")

    def preview(self, seconds):
        return simulate(self.write_scene("preview", self.scene), seconds, "--with=state")

    def play(self, seconds, *groups):
        """tracks[character][step] is x, y and its state."""
        output = run_godot(self.folder, "example.gd", 60 * seconds, *groups)
        self.assertNotRegex(output, "ERROR|WARNING", output[:3000])
        rows = [json.loads(line[4:]) for line in output.splitlines() if line.startswith("row ")]
        return list(zip(*rows))

    def arrivals(self, group, seconds, reach):
        """The step at which each comes within reach of the player: in the preview, and in Godot."""
        rows = zip(*self.preview(seconds)[group])
        previewed = [[(float(row["x"]), float(row["y"])) for row in track] for track in rows]
        played = [[at[:2] for at in track] for track in self.play(seconds, group)]
        player = self.player["at"][0]
        return ([first_touch(track, player, reach) for track in run] for run in (previewed, played))

    def test_its_scene_has_the_level_that_godot_has(self):
        path = self.folder / "level.json"
        run_godot(self.folder, "ai/steerlab_v1.gd", "res://level.tscn", path)
        self.assertEqual(json.loads(path.read_text())["obstacles"], self.scene["obstacles"])

    def test_20_of_20_chasers_reach_the_player_as_previewed(self):
        expected, actual = self.arrivals("chaser", seconds=8, reach=12 + 10)
        self.assertEqual(sum(step < math.inf for step in actual), 20)
        for previewed, played in zip(expected, actual, strict=True):
            self.assertAlmostEqual(played, previewed, delta=2)

    def test_the_bats_come_through_the_doors_as_previewed(self):
        """A crowd at a door is chaotic, so only its mean time is compared."""
        expected, actual = self.arrivals("bat", seconds=12, reach=130)
        self.assertEqual(sum(step < math.inf for step in actual), 40)
        self.assertAlmostEqual(sum(actual) / sum(expected), 1, delta=0.03)

    def test_four_enemies_change_state_at_the_steps_of_the_preview(self):
        self.scene["paths"] = [{"name": "tour", "points": TOUR}]
        self.player["behaviors"] = [{"type": "follow_path", "path": "tour", "coefficient": 150}]
        tracks = self.preview(20)
        rows = (
            " ".join(step[0][key] for key in ("x", "y", "vx", "vy")) for step in tracks["player"]
        )
        (self.folder / "player.track").write_text("\n".join(rows))
        previewed = [(group, track) for group in ENEMIES for track in zip(*tracks[group])]
        for (group, preview), play in zip(previewed, self.play(20, *ENEMIES), strict=True):
            with self.subTest(group):
                expected = changes([row["state"] for row in preview])
                self.assertTrue(expected)
                self.assertEqual(changes([at[2] for at in play]), expected)


if __name__ == "__main__":
    unittest.main()
