"""The run command, and what all commands share."""

import csv
import io
import os
import shutil
import subprocess
import unittest

from program import CLI, UNDER_WINE, ProgramTest, unix_only

COASTER = {"name": "a", "at": [[1 / 3, 0]], "velocity": [3, 0], "behaviors": [{"type": "coast"}]}
COMMANDS = ("run", "render", "export", "measure", "trials", "sweep", "tune")


class RunTest(ProgramTest):
    def rows(self, *arguments, **options):
        result = self.cli("run", *arguments, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertTrue(result.stdout.startswith("step,time,group,agent,x,y,vx,vy\n"))
        return list(csv.DictReader(io.StringIO(result.stdout)))

    def test_coasting(self):
        rows = self.rows(self.scene(COASTER))
        self.assertEqual(len(rows), 601)
        self.assertEqual(float(rows[0]["x"]), 1 / 3)
        for step, row in enumerate(rows):
            self.assertEqual(float(row["time"]), step / 60)
            self.assertAlmostEqual(float(row["x"]), 1 / 3 + 3 * step / 60, places=5)

    def test_which_steps(self):
        scene = self.scene(COASTER)
        for options, steps in (
            ("--seconds 1 --every 25", [0, 25, 50, 60]),
            ("--seconds 1 --every 30", [0, 30, 60]),
            ("--seconds 0", [0]),
            ("--seconds=0.26 --rate=10 --every 1000000000000", [0, 3]),
        ):
            self.assertEqual(
                [int(row["step"]) for row in self.rows(scene, *options.split())], steps
            )

    def test_seed_and_set(self):
        run = (self.scene(COASTER, {"name": "b"}), "--seconds", "0", "--set", "a.count=2")
        first = self.rows(*run)
        self.assertEqual([row["group"] + row["agent"] for row in first], ["a0", "a1", "b0"])
        self.assertEqual(first, self.rows(*run, "--seed", "1", "--threads", "1"))
        self.assertNotEqual(first, self.rows(*run, "--seed", "2"))

    def test_names_stay_text(self):
        names = ['a, "b"', "=SUM(A1)", "żółw"]
        scene = self.scene(*({"name": name} for name in names))
        scene = scene.rename(self.folder / ("é 1.json" if UNDER_WINE else "é:1.json"))
        # Wine needs a locale to pass names on.
        plain = {**os.environ, "LC_ALL": "C.UTF-8" if UNDER_WINE else "C"}
        options = ("--seconds", "0", "--set", "żółw.velocity=2,0")
        rows = self.rows(scene.name, *options, env=plain, cwd=self.folder)
        self.assertEqual([row["group"] for row in rows], ['a, "b"', "'=SUM(A1)", "żółw"])
        self.assertEqual(rows[2]["vx"], "2")
        self.assert_refused('mean "żółw"', "run", scene, "--set", "żółv.count=1", env=plain)

    @unix_only
    def test_turkish_has_a_decimal_comma_and_a_dotless_i(self):
        build = ["localedef", "-i", "tr_TR", "-f", "UTF-8", self.folder / "tr_TR.UTF-8"]
        if not shutil.which(build[0]) or subprocess.run(build, capture_output=True).returncode:
            self.skipTest("cannot build a Turkish locale")
        turkish = {**os.environ, "LOCPATH": str(self.folder), "LC_ALL": "tr_TR.UTF-8"}
        arrival = {"TYPE": "ARRIVAL", "TARGET": [2.5, 0], "SLOWING_RADIUS": 1.5}
        run = (self.scene({"name": "a", "BEHAVIORS": [arrival]}), "--seconds", "0.5")
        run += ("--set", "a.body.RADIUS=0.5")
        self.assertEqual(self.rows(*run, env=turkish), self.rows(*run))

    def test_bad_arguments(self):
        scene = self.scene(COASTER)
        for options, cause in (
            ("--seconds -1", "--seconds"),
            ("--seconds nan", "not a number"),
            ("--seconds 1e300", "limit"),
            ("--rate 0", "from 1 to 1000"),
            ("--seed -1", "--seed"),
            ("--every 0", "--every: 0 is not a whole number from 1 to 1000000000000."),
            ("--threads 0", "--threads"),
            ("--secnds=1", 'mean "--seconds"'),
            ("--set a.body.speed=1", 'mean "a.body.max_speed"'),
            ("other.json", "one scene file"),
        ):
            self.assert_refused(cause, "run", scene, *options.split())
        self.assert_refused("Name a scene", "run")
        self.assert_refused("missing.json", "run", self.folder / "missing.json")
        self.assert_refused(self.folder.name, "run", self.folder)
        self.assert_refused('mean "render"', "rendr")
        self.assert_refused("command comes first", scene)
        self.assert_refused("Usage")

    def test_help(self):
        overview = self.cli("--help").stdout
        for command in COMMANDS:
            self.assertIn(f"\n  {command} ", overview)
        self.assertIn("--every=N", self.cli("run", "--help").stdout)
        self.assertRegex(self.cli("--version").stdout, r"^steerlab-cli \d+\.\d+\.\d+\n$")

    @unix_only
    def test_full_disk(self):
        with open("/dev/full", "w") as full:
            for seconds in ("0", "1e9"):
                run = ("run", self.scene(COASTER), "--seconds", seconds)
                self.assert_refused("No space left", *run, stdout=full)
            self.assert_refused("No space left", "measure", self.scene(COASTER), stdout=full)

    def test_key_of_another_behavior(self):
        scene = self.scene({"name": "a", "behaviors": [{"type": "seek", "slowing_radius": 2}]})
        self.assert_refused("It belongs in a behavior of type arrival, pursuit", "run", scene)

    def test_reader_leaves_early(self):
        command = [CLI, "run", self.scene(COASTER), "--seconds", "1e9"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        # Python ignores SIGPIPE, and this passes that on.
        with subprocess.Popen(command, restore_signals=False, **pipes) as program:
            program.stdout.close()
            self.assertEqual((program.wait(60), program.stderr.read()), (0, b""))

    def test_facing_and_state_columns(self):
        states = [
            {"name": "=wait", "exits": [{"to": "go", "when": "after", "seconds": 0.5}]},
            {"name": "go"},
        ]
        seek = {"type": "seek", "target": [-99, -99], "states": ["go"]}
        scene = self.scene(
            {"name": "a", "at": [[0, 0]], "states": states, "behaviors": [seek]},
            {"name": "b", "at": [[5, 0]], "velocity": [0, 2], "behaviors": [{"type": "coast"}]},
        )
        lines = self.cli("run", scene, "--seconds=2", "--with=facing,state").stdout.splitlines()
        rows = [line.split(",")[8:] for line in lines]
        self.assertEqual((rows[0], rows[1][1]), (["facing", "state"], '"\'=wait"'))
        self.assertEqual((rows[-2][1], rows[-1]), ("go", ["90", ""]))
        self.assertAlmostEqual(float(rows[-2][0]), -135, delta=0.01)
        plain = self.cli("run", scene, "--seconds=2").stdout.splitlines()
        self.assertEqual([line.rsplit(",", 2)[0] for line in lines], plain)
        self.assert_refused('"facing"', "run", scene, "--with=face")


if __name__ == "__main__":
    unittest.main()
