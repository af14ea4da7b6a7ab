"""The measure command."""

import json
import shlex
import struct
import unittest
from pathlib import Path

from program import ProgramTest

ROOT = Path(__file__).resolve().parents[2]
SWINGS = ROOT / "tests/cases/arrival-swings.json"

# The groups that the gallery mistunes on purpose, to show the fault.
LESSONS = {
    "head-on-charge": {"fixed"},
    "seek-and-arrival": {"seek"},
}


class MeasureTest(ProgramTest):
    def measure(self, *arguments):
        result = self.cli("measure", *arguments, "--json")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return json.loads(result.stdout)

    def test_json_and_its_fix(self):
        report = self.measure(SWINGS)
        self.assertAlmostEqual(report["groups"]["agent"]["overshoot"], 1.55, delta=0.01)
        self.assertIsNone(report["groups"]["agent"]["settle_time"])
        (finding,) = report["findings"]
        self.assertEqual((finding["kind"], finding["group"]), ("overshoots", "agent"))
        fixed = self.measure(SWINGS, *(f"--set={k}={v}" for k, v in finding["fix"].items()))
        self.assertEqual((fixed["groups"]["agent"]["overshoot"], fixed["findings"]), (0, []))

    def test_the_table_gives_a_fix_to_paste(self):
        seek = {"type": "seek", "target": [5, 0]}
        scene = self.scene({"name": 'it\'s "a.b"', "behaviors": [seek]})
        table = self.cli("measure", scene).stdout
        self.assertRegex(table, r"top_speed +5 m/s\n")
        self.assertNotIn("overshoot ", table)
        options = shlex.split(table.split("Fix:")[1])
        self.assertIn("No findings.", self.cli("measure", scene, *options).stdout)

    def test_expectations(self):
        met = ("--expect", "agent.overshoot=1.55", "--expect", "agent.catch_time<3")
        self.assertEqual([e["met"] for e in self.measure(SWINGS, *met)["expectations"]], [True] * 2)
        result = self.cli("measure", SWINGS, *met, "--expect", "agent.settle_time<99")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stderr, "Expected agent.settle_time<99, but it is null.\n")
        self.assert_refused("overshoot", "measure", SWINGS, "--expect", "agent.overshot<1")

    def test_targets_are_named_and_chosen(self):
        scene = ROOT / "tests/cases/home-first.json"
        targets = self.measure(scene, "--no-findings")["targets"]["grunt"]
        self.assertEqual((targets["catch_time"], targets["overshoot"]), ("player", [-5, 0]))
        self.assertRegex(self.cli("measure", scene).stdout, r"catch_time +1\.\d+ s .* player\n")
        table = self.cli("measure", scene, "--set=grunt.measure_to=-5,0", "--seconds=4").stdout
        self.assertRegex(table, r"catch_time +not in 4 s .* \(-5, 0\)\n")

    def test_an_unknown_count_meets_no_expectation(self):
        scene = self.scene({"name": "pile", "at": [[0, 0]] * 2000})
        result = self.cli("measure", scene, "--json", "--expect=pile.collisions<5")
        self.assertEqual(result.returncode, 1)
        self.assertIn("one pile", result.stderr)
        self.assertIn("one pile", json.loads(result.stdout)["unmeasured"]["pile"]["collisions"])

    def test_empty_runs(self):
        self.assertEqual(self.measure(self.scene())["groups"], {})
        start = self.measure(SWINGS, "--seconds=0", "--no-findings")
        self.assertEqual(start["groups"]["agent"]["closest_approach"], 10)
        self.assertNotIn("findings", start)

    def test_plots(self):
        png, svg = self.folder / "plot.png", self.folder / "plot.svg"
        plain = self.measure(SWINGS)
        self.assertEqual(self.measure(SWINGS, "--plot", png, "--size=640x200"), plain)
        self.assertEqual(struct.unpack(">II", png.read_bytes()[16:24]), (640, 200))
        self.measure(SWINGS, "--plot", svg, "--seconds=0")
        self.assertIn("<svg", svg.read_text())
        self.assert_refused(".png", "measure", SWINGS, "--plot", self.folder / "plot.gif")
        self.assert_refused("--agent", "measure", SWINGS, "--plot", png, "--agent=1")
        self.assert_refused("no agent", "measure", self.scene(), "--plot", png)

    def test_a_long_patrol_in_a_crowd_is_not_blocked(self):
        report = self.measure(ROOT / "data/scenes/rush-hour.json", "--seconds=90")
        self.assertEqual(report["findings"], [])

    def test_the_gallery_raises_no_false_alarm(self):
        for path in sorted((ROOT / "data/scenes").glob("*.json")):
            with self.subTest(path.stem):
                findings = self.measure(path, "--seconds=0")["findings"]
                self.assertEqual({f["group"] for f in findings}, LESSONS.get(path.stem, set()))
                self.assertTrue(all(f["fix"] for f in findings))


if __name__ == "__main__":
    unittest.main()
