"""The trials, sweep and tune commands."""

import csv
import io
import json
import os
import pty
import re
import signal
import statistics
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from program import CLI, ProgramTest, unix_only

ROOT = Path(__file__).resolve().parents[2]
CHASER = {"name": "chaser", "behaviors": [{"type": "pursuit", "target": "prey"}]}
PREY = {"name": "prey", "at": [[8, 0]], "behaviors": [{"type": "wander", "coefficient": 4}]}
LOOK, SPEED = "chaser.pursuit.look_ahead", "chaser.pursuit.coefficient"


class CommandTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.chase = [self.scene(CHASER, PREY), "--seconds=3", "--seed=5", "--rate=30"]

    def output(self, *arguments, status=0):
        result = self.cli(*arguments)
        self.assertEqual((result.returncode, result.stderr), (status, ""))
        return result.stdout

    def json(self, *arguments, status=0):
        return json.loads(self.output(*arguments, "--json", status=status))

    def rows(self, *arguments):
        return list(csv.DictReader(io.StringIO(self.output(*arguments))))

    def test_a_trial_is_measure_with_its_seed(self):
        result = self.json("trials", *self.chase, "--count=9", "--each")
        runs = [self.json("measure", *self.chase, f"--seed={5 + i}")["groups"] for i in range(9)]
        self.assertEqual([trial["groups"] for trial in result["trials"]], runs)

        chaser = result["groups"]["chaser"]
        caught = sum(run["chaser"]["catch_time"] is not None for run in runs)
        self.assertEqual(chaser["catch_rate"], caught / 9)
        self.assertEqual(chaser["catch_time_spread"]["count"], caught)
        low, high = chaser["catch_rate_interval"]
        self.assertTrue(0 < low < caught / 9 < high < 1)
        lengths = [run["chaser"]["path_length"] for run in runs]
        self.assertEqual(chaser["path_length"], statistics.median(lengths))
        self.assertIsNone(result["groups"]["prey"]["catch_rate"])

        rows = self.rows("trials", *self.chase, "--count=9", "--each")
        self.assertEqual([float(row["chaser.path_length"]) for row in rows], lengths)

    def test_a_scene_without_chance_says_so(self):
        scene = self.scene(CHASER, {"name": "prey", "at": [[8, 0]]})
        result = self.cli("trials", scene, "--json")
        self.assertEqual(json.loads(result.stdout)["groups"]["chaser"]["catch_rate"], 1)
        hint = re.search(r"Nothing in this scene is random.*--set '(.*)'", result.stderr)[1]
        self.assertIn("95% interval", self.output("trials", scene, "--set", hint))

    def test_catches_in_the_reported_cases(self):
        for case, rate in ("through-a-wall", 0), ("same-start", 0), ("closed-room", 1):
            for steps in 30, 60, 144:
                with self.subTest(case=case, steps=steps):
                    path = ROOT / f"tests/cases/{case}.json"
                    result = self.cli("trials", path, f"--rate={steps}", "--count=100", "--json")
                    groups = json.loads(result.stdout)["groups"].values()
                    self.assertEqual({group["catch_rate"] for group in groups} - {None}, {rate})

    def test_an_idle_player_is_refused_until_something_drives_it(self):
        scene = ROOT / "tests/cases/idle-player.json"
        for command in (
            ["trials"],
            ["sweep", f"--vary={SPEED}=1:5:2"],
            ["tune", f"--vary={SPEED}=1:5", "--goal=chaser.top_speed<4"],
        ):
            self.assert_refused("player waits for the keys", *command, scene)
            self.assert_refused("--player dodger", *command, scene, "--player=behaviors")
            self.output(*command, scene, "--player=runner", "--count=20")
        for driver, moves in ("dodger", True), ("Circler", True), ("still", False):
            groups = self.json("trials", scene, "--count=20", "--player", driver)["groups"]
            self.assertEqual(groups["player"]["path_length"] > 5, moves)
            self.assertEqual(groups["chaser"]["targets"]["catch_rate"], "player")
        self.assert_refused('"dodger"', "trials", scene, "--player=doger")
        self.assert_refused("no recorded take", "trials", scene, "--player=take")

    def test_a_stand_in_keeps_the_players_speed_and_flees_every_chaser(self):
        player = {"name": "hero", "at": [[0, 0]], "behaviors": [{"type": "keys", "coefficient": 4}]}
        seek = [{"type": "seek", "target": "hero", "coefficient": 3}]
        far = {"name": "far", "at": [[900, 0]], "behaviors": seek}
        scene = self.scene(player, far, {**far, "name": "near", "at": [[-4, 0]]})
        groups = self.json("trials", scene, "--count=20", "--player=runner")["groups"]
        self.assertEqual(groups["near"]["catch_rate"], 0)
        self.assertAlmostEqual(groups["hero"]["top_speed"], 4, delta=0.05)

    def test_trials_with_a_take_are_one_run(self):
        steps = [{"steps": 6}, {"steps": 174, "group": "prey", "agent": 0, "at": [3, 0]}]
        scene = self.scene({**CHASER, "at": [[-5, 0]]}, PREY, take={"rate": 60, "runs": steps})
        result = self.cli("trials", scene, "--seconds=3")
        self.assertIn("One run of 3 s", result.stdout, result.stderr)
        self.assertIn("prey is driven by the recorded take", result.stdout)
        self.assertNotIn("%", result.stdout)
        self.assertIn("--player dodger", result.stderr)
        result = json.loads(self.cli("trials", scene, "--json").stdout)
        self.assertEqual(result["count"], 1)
        self.assertIsNone(result["groups"]["chaser"]["catch_rate_interval"])
        text = self.output("trials", scene, "--seconds=1", "--count=20", "--player=behaviors")
        self.assertIn("prey is driven by: wander", text)
        self.assertRegex(text, r"catch_time \(prey\) +not in 1 s")

    def test_chance_elsewhere_gives_a_group_no_interval(self):
        fish = {**PREY, "name": "fish", "at": [[0, 500]]}
        scene = self.scene({**CHASER, "at": [[0, 0]]}, {"name": "prey", "at": [[8, 0]]}, fish)
        result = self.json("trials", scene, "--count=20")
        self.assertEqual(result["count"], 20)
        self.assertIsNone(result["groups"]["chaser"]["catch_rate_interval"])

    def test_a_dash_is_standard_input(self):
        piped = self.cli("run", "-", "--seconds=1", input=self.chase[0].read_text())
        self.assertEqual(piped.stdout, self.output("run", self.chase[0], "--seconds=1"))
        self.assert_refused("standard input:1", "run", "-", input="{")
        with open("/dev/zero") as endless:
            self.assert_refused("larger than the limit", "run", "-", stdin=endless)

    def test_tune_chooses_settings_that_act_smoothly(self):
        jet = {"name": "jet", "at": [[-7, -4]], "velocity": [6, 3.5]}
        body = {"max_speed": 20, "max_acceleration": 30, "max_turn_rate": 120}
        missile = {"name": "missile", "at": [[-22, -13]], "velocity": [0, 6], "body": body}
        pursuit = {"type": "pursuit", "target": "jet", "coefficient": 10}
        scene = self.scene(jet, {**missile, "behaviors": [pursuit]})
        command = "tune", scene, "--player=dodger", "--count=100"
        answer = self.json(
            *command, "--goal=missile.catch_rate=0.6", "--vary=missile.pursuit.coefficient=4:7"
        )
        self.assertTrue(answer["knife_edge"])
        self.assertIn("No steadier answer", answer["message"])
        answer = self.json(*command, "--goal=missile.catch_rate=0.6")
        # These fall from 100% to 0% over a third of their value or more; a speed, within 6%.
        smooth = {"max_turn_rate", "max_acceleration", "response_time", "reaction_time"}
        self.assertLessEqual({setting.split(".")[-1] for setting in answer["set"]}, smooth)
        self.assertFalse(answer["knife_edge"])

    def test_tune_fills_variants_that_compare_tries_alone(self):
        scene, *options = *self.chase, "--count=60", "--player=runner"
        self.assert_refused("no variants", "compare", scene)
        vary = "--vary=chaser.body.max_speed=1:15"
        reached = {}
        # The first variant comes last, so that the others must not follow it.
        for name, setting, goal in (
            ("easy", "--vary=chaser.body.max_acceleration=0.5:20", "path_length<9"),
            ("hard", vary, "catch_rate>0.8"),
            ("normal", vary, "top_speed=7"),
        ):
            command = "tune", scene, *options, setting, f"--goal=chaser.{goal}", "-o", scene
            reached[name] = self.json(*command, "--variant", name)["goals"][0]["value"]
        saved = json.loads(scene.read_text())
        self.assertEqual([b["type"] for b in saved["groups"][1]["behaviors"]], ["wander"])
        self.assertEqual(saved.get("rate", 60), 60)

        variants = self.json("compare", scene, *options)["variants"]
        self.assertEqual(list(variants), ["normal", "easy", "hard"])
        for name, metric in (
            ("easy", "path_length"),
            ("hard", "catch_rate"),
            ("normal", "top_speed"),
        ):
            self.assertEqual(variants[name][metric], reached[name])
            alone = self.json("trials", scene, *options, f"--set=chaser.variant={name}")
            self.assertEqual(variants[name], alone["groups"]["chaser"])
        self.assertRegex(self.output("compare", scene, *options), r"chaser +normal +easy +hard")

    def test_exits_are_swept_and_tuned(self):
        states = [
            {"name": "wait", "exits": [{"to": "go", "when": "after", "seconds": 1}]},
            {"name": "go"},
        ]
        seek = {"type": "seek", "target": [99, 0], "states": ["go"]}
        scene = self.scene({"name": "a", "at": [[0, 0]], "states": states, "behaviors": [seek]})
        for row in self.rows("sweep", scene, "--vary=a.wait.after.seconds=1:3:3"):
            wait = float(row["a.wait.after.seconds"])
            self.assertAlmostEqual(float(row["a.time_in_go"]), 10 - wait, delta=0.02)
        answer = self.json("tune", scene, "--goal=a.time_in_wait=2.5")
        self.assertEqual(answer["set"]["a.wait.after.seconds"], 2.5)

    def test_a_row_is_measure_with_its_values(self):
        rows = self.rows("sweep", *self.chase, f"--vary={LOOK}=0:0.3:4", f"--vary={SPEED}=1:5:2")
        combinations = [(a, b) for a in ("0", "0.1", "0.2", "0.3") for b in ("1", "5")]
        self.assertEqual([(row[LOOK], row[SPEED]) for row in rows], combinations)
        for row in rows[-2:]:
            values = f"--set={LOOK}={row[LOOK]}", f"--set={SPEED}={row[SPEED]}"
            for metric, value in self.json("measure", *self.chase, *values)["groups"][
                "chaser"
            ].items():
                field = row[f"chaser.{metric}"]
                self.assertEqual(float(field) if field else None, value)
        self.assertEqual(rows[0]["chaser.catch_rate"], "0")

    def test_threads_change_nothing(self):
        for command in (
            ["trials", "--each"],
            ["sweep", f"--vary={SPEED}=3:5:7", "--count=70"],
            ["tune", f"--vary={SPEED}=1:5", "--goal=chaser.catch_rate>0.2", "--count=70", "--json"],
        ):
            outputs = {self.output(*command, *self.chase, f"--threads={n}") for n in (1, 2, 5)}
            self.assertEqual(len(outputs), 1)

    def test_pictures(self):
        name = "<b>&,="
        scene = self.scene({**CHASER, "name": name}, PREY)
        curve = "sweep", scene, "--seconds=2", f"--vary={name}.body.max_speed=0:9:5"
        png, svg = self.folder / "curve.png", self.folder / "map.svg"
        rows = self.rows(*curve, "-o", png, "--size=300x200", "--count=20")
        self.assertEqual(rows[-1][f"{name}.body.max_speed"], "9")
        self.assertEqual(
            png.read_bytes()[16:24], (300).to_bytes(4, "big") + (200).to_bytes(4, "big")
        )
        self.output(
            *curve, "--vary=prey.body.radius=1:1:3", "-o", svg, f"--metric={name}.catch_time"
        )
        self.assertTrue(ElementTree.parse(svg).getroot().tag.endswith("svg"))

    def test_tuned_values_meet_their_goals(self):
        vary = f"--vary={LOOK}=0:3", "--vary=chaser.body.max_speed=1:15"
        for check, count, goal in (
            ("measure", [], "chaser.catch_time=1.5"),
            ("trials", ["--count=100"], "chaser.catch_rate=0.6"),
        ):
            answer = self.json("tune", *self.chase, *vary, *count, "--goal", goal)
            self.assertTrue(answer["met"])
            values = [f"--set={setting}={value}" for setting, value in answer["set"].items()]
            metric, wanted = goal.removeprefix("chaser.").split("=")
            reached = self.json(check, *self.chase, *count, *values)["groups"]["chaser"][metric]
            self.assertAlmostEqual(reached / float(wanted), 1, delta=0.02)
            self.assertEqual(reached, answer["goals"][0]["value"])

    def test_an_impossible_goal_exits_1(self):
        command = "tune", *self.chase, "--vary=chaser.body.max_speed=1:4", "--count=40"
        answer = self.json(*command, "--goal=chaser.top_speed>6", status=1)
        self.assertEqual((answer["met"], answer["set"]), (False, {"chaser.body.max_speed": 4}))
        self.assertIn("end of its range", answer["message"])
        self.assertIn("never measured", self.output(*command, "--goal=prey.overshoot<1", status=1))

    def test_bad_input(self):
        vary = f"--vary={LOOK}=0:1"
        for cause, *command in (
            ("--count", "trials", "--count=0"),
            ("5 billion trials", "trials", "--count=5e9"),
            ("agent-steps", "trials", "--count=1000000", "--seconds=1e6"),
            ("--vary", "sweep"),
            ("LOW:HIGH:STEPS", "sweep", vary),
            ("Add -o", "sweep", f"{vary}:2", "--dark"),
            (".png", "sweep", f"{vary}:2", "-o", self.folder / "picture.gif"),
            ("--goal", "tune", vary),
            ("catch_time", "tune", vary, "--goal=chaser.catchtime<1"),
            ("agent-steps", "tune", vary, "--goal=chaser.catch_rate=0.5", "--seconds=1e6"),
        ):
            with self.subTest(command):
                self.assert_refused(cause, command[0], self.chase[0], *command[1:])

    @unix_only
    def test_a_terminal_shows_a_bar_until_ctrl_c(self):
        terminal, its_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        command = [CLI, "trials", self.chase[0], "--seconds=1e6"]
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=its_end,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            os.close(its_end)
            self.assertRegex(os.read(terminal, 1000), rb"Trials \[")
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.communicate(timeout=30)[0], b"")
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertTrue(os.read(terminal, 1000).endswith(b"\r\033[K"))

    def test_the_manuals_commands_work(self):
        (self.folder / "data").symlink_to(ROOT / "data")
        path = f"{Path(CLI).parent}{os.pathsep}{os.environ['PATH']}"
        examples = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tuning.md").read_text(), re.S)
        self.assertGreater(len(examples), 3)
        if os.environ.get("SANITIZED") == "true":
            self.skipTest("too slow under the sanitizers")
        for example in examples:
            options = {"cwd": self.folder, "env": {**os.environ, "PATH": path}}
            result = subprocess.run(["sh", "-ec", example], capture_output=True, **options)
            self.assertEqual(result.returncode, 0, (example, result.stdout, result.stderr))


if __name__ == "__main__":
    unittest.main()
