"""What the tests of engines share. The first argument names steerlab-cli."""

import csv
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CLI = Path(sys.argv.pop(1)).resolve()

sys.path.append(str(HERE.parent / "export"))

PLAYER = {"name": "player", "at": [[20, 3]], "velocity": [0, 3], "behaviors": [{"type": "coast"}]}
CHASER = {
    "name": "chaser",
    "behaviors": [{"type": "pursuit", "target": "player", "coefficient": 2}],
    "variants": [{"name": "normal"}, {"name": "hard", "numbers": {"pursuit.coefficient": 3}}],
}
GUARD = {
    "name": "guard",
    "states": [
        {"name": "wait", "exits": [{"to": "hunt", "when": "signal", "name": "alarm"}]},
        {"name": "hunt", "exits": [{"to": "wait", "when": "after", "seconds": 1}]},
    ],
    "behaviors": [{"type": "seek", "target": "player", "states": ["hunt"]}],
}
SEEKER = {"name": "seeker", "behaviors": [{"type": "seek", "target": "player"}]}
BAT = {
    "name": "bat",
    "at": [[-6 + i % 3, i // 3 - 0.3 * i] for i in range(6)],
    "behaviors": [{"type": "seek", "target": "player"}, {"type": "separation", "radius": 1.5}],
}
ROUTER = {
    **SEEKER,
    "name": "router",
    "behaviors": [*SEEKER["behaviors"], {"type": "avoid_obstacles"}],
}
WANDERER = {"name": "wanderer", "behaviors": [{"type": "wander"}]}
CAST = [PLAYER, CHASER, GUARD, SEEKER, BAT, ROUTER, WANDERER]

# The player stands behind a wall, which a seeker meets at a slant.
WALLED = {
    "groups": [{"name": "player", "at": [[8, 4]]}, SEEKER, BAT],
    "obstacles": [{"points": [[3, -20], [4, -20], [4, 20], [3, 20]]}],
}


def call(*command, **options):
    command = [str(part) for part in command]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "timeout": 300, **options}
    done = subprocess.run(command, encoding="utf-8", errors="replace", **options)
    assert done.returncode == 0, f"{command[0]} failed:\n{done.stdout[-4000:]}"
    return done.stdout


def simulate(scene_file, seconds, *options):
    """The rows of "run" for each group: tracks[group][step][agent]."""
    tracks = {}
    table = call(CLI, "run", scene_file, "--seconds", seconds, *options)
    for row in csv.DictReader(table.splitlines()):
        steps = tracks.setdefault(row["group"], [])
        if len(steps) == int(row["step"]):
            steps.append([])
        steps[-1].append(row)
    return tracks


class Project(unittest.TestCase):
    """A game's folder, which lasts for all the tests of a class."""

    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)

    @classmethod
    def write_scene(cls, name, scene):
        path = cls.folder / f"{name}.scene"
        path.write_text(json.dumps({"steerlab": 1, **scene}), encoding="utf-8")
        return path

    @classmethod
    def export(cls, scene_file, code_format, folder, *options, groups=None):
        names = [group["name"] for group in json.loads(scene_file.read_text())["groups"]]
        command = [CLI, "export", scene_file, "--format", code_format, "-o", cls.folder / folder]
        listings = [call(*command, f"--group={name}", *options) for name in groups or names]
        return [Path(line) for listing in listings for line in listing.splitlines()]

    @classmethod
    def write_tracks(cls):
        """Where the simulator has each agent, as a line of x y x y... for each step."""
        for name, scene, groups in [
            ("open", {"groups": CAST}, ["chaser"]),
            ("walled", WALLED, ["seeker", "bat"]),
        ]:
            tracks = simulate(cls.write_scene(name, scene), 4)
            for group in groups:
                lines = (" ".join(f"{r['x']} {r['y']}" for r in step) for step in tracks[group])
                (cls.folder / f"{group}.track").write_text("\n".join(lines))

    def check_output(self, output, tests):
        """A game prints "begin" and "end" around each test, and FAILED for a false check."""
        self.assertTrue(tests)
        for test in tests:
            with self.subTest(test):
                self.assertIn(f"end {test}\n", output, output[-3000:])
                own = output.split(f"begin {test}\n")[1].split(f"end {test}\n")[0]
                self.assertNotRegex(own, "FAILED|ERROR", own[:3000])
