"""Takes, the pin, the timeline and findings, in the real window."""

import json
import subprocess
import unittest

from harness import ROOT, STEERLAB_CLI, WindowTest

SWINGS = json.loads((ROOT / "tests/cases/arrival-swings.json").read_text())["groups"]
PIN = "Pin These Settings to Compare With"


class AnalysisTest(WindowTest):
    def analyze(self, groups):
        app = self.start(self.write_scene(groups=groups))
        self.assertFalse(app.find_all("Timeline"), "nothing shows until it is asked for")
        app.press("Analyze")
        return app

    def measure(self):
        """Over the length of the take, as the window does."""
        path = self.home / "scene.json"
        take = json.loads(path.read_text())["take"]
        seconds = sum(run["steps"] for run in take["runs"]) / take["rate"]
        command = [STEERLAB_CLI, "measure", path, "--json", f"--seconds={seconds}"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def test_record_pin_tune_scrub_and_fix(self):
        arrival = {"type": "arrival", "target": "goal", "slowing_radius": 2}
        follower = {"name": "follower", "at": [[-9, 0]], "body": {"response_time": 1}}
        app = self.analyze([{"name": "goal"}, {**follower, "behaviors": [arrival]}])
        canvas = app.find("Canvas")
        app.find_text("Overshoot")
        _, _, width, height = app.box(canvas)

        app.press("Record a Take")
        app.find_text("Recording.")
        # A goal that moves during the swing is no overshoot, so the drag comes after it.
        app.wait(lambda: app.value("Timeline") > 7, "the follower to swing past")
        app.drag(canvas, (width / 2, height / 2), (width / 2 + 60, height / 2))
        app.press("Record a Take")
        app.wait(lambda: app.title().startswith("•"), "the take")
        self.assertIn("take", app.save())
        replayed = self.measure()["groups"]
        self.assertGreater(replayed["goal"]["path_length"], 1)
        self.assertGreater(replayed["follower"]["overshoot"], 1)

        app.press(PIN)
        app.set_value("Slowing radius", 3)
        app.find_text("(was ")
        app.press("Show Findings and Metrics")
        app.find_text("Slowing radius: 2 m → 3 m")

        app.press("Restart")
        app.wait(lambda: 1.5 < app.value("Timeline") < 5)
        app.set_value("Timeline", 1)
        app.find_text("step 60")
        app.find("Play", "push button")
        app.set_value("Timeline", 0.5)
        app.find_text("step 30")
        app.set_value("Timeline", 1.25)
        app.find_text("step 75")

        app.find_text("Passes the goal")
        app.press("Apply Fix")
        app.find_text("No known fault")
        app.save()
        self.assertEqual(self.measure()["findings"], [])

        app.press("Go Back to the Pinned Settings")
        app.find_text("Nothing differs yet")
        restored = app.save()["groups"][1]["behaviors"][0]
        self.assertEqual((restored["slowing_radius"], restored["curve"]), (2, "linear"))

    def test_show_a_finding_and_save_the_plots(self):
        app = self.analyze(SWINGS)
        app.find_text("1 Finding")
        app.press("Show Findings and Metrics")
        app.find_text("Passes the goal by 1.55 m")
        app.press("Show at 3.8 s")
        app.find_text("step 228")

        plots = app.find("Plots")
        app.click(plots, (10, 60))
        app.find_text("step 0")

        app.pick("Analysis Menu", "Save Plots as SVG…")
        app.choose_file("Save Plots", self.home / "plots.svg")
        app.find_text("Saved the plots")
        self.assertIn("<svg", (self.home / "plots.svg").read_text())

        app.press("Analyze")
        app.wait_gone("Timeline")
        app.find("Slowing radius", "slider")

    def test_path_shows_for_a_moment_when_a_slider_moves(self):
        app = self.start(self.write_scene(groups=SWINGS))
        canvas = app.find("Canvas")
        app.press("Pause")
        app.press("Restart")
        app.find_text("step 0")
        plain = app.wait(lambda: (seen := app.pixels(canvas)) == app.pixels(canvas) and seen)

        def shows_path():
            app.set_value("Acceleration", 41 - app.value("Acceleration"))
            return app.pixels(canvas) != plain

        app.wait(shows_path, "the path")
        app.wait(lambda: app.pixels(canvas) == plain, "the path to go")

    def test_a_slow_run_never_shows_the_figures_of_other_settings(self):
        crowd = {"name": "crowd", "count": 25000, "behaviors": [{"type": "wander"}]}
        app = self.analyze([crowd])
        app.press("Pause")
        app.find_text("Top speed 5 m/s")
        app.set_value("Top speed", 3)
        app.wait(lambda: app.text("Top speed value") == "3")
        self.assertNotIn("5 m/s", app.find_text("First 10 s"))
        app.find_text("Top speed 3 m/s")

    def test_variants_run_as_ghosts_and_the_target_can_be_chosen(self):
        seek = {"type": "seek", "target": "near"}
        runner = {"name": "runner", "at": [[-10, 0]], "behaviors": [seek]}
        places = [{"name": "near", "at": [[5, 0]]}, {"name": "far", "at": [[5, 9]]}]
        variants = [{"name": "normal"}, {"name": "easy", "numbers": {"body.max_speed": 2}}]
        pictures = []
        for groups in [runner, *places], [{**runner, "variants": variants}, *places]:
            app = self.analyze(groups)
            app.wait(lambda: app.value("Timeline") > 2.5)
            app.set_value("Timeline", 2)
            app.find_text("step 120")
            canvas = app.find("Canvas")
            pictures.append(app.wait(lambda: (p := app.pixels(canvas)) == app.pixels(canvas) and p))
            if len(pictures) == 1:
                app.quit()
        self.assertNotEqual(*pictures)

        app.find_text("Time to catch near")
        app.press("Show Findings and Metrics")
        app.pick("Measured To", "far")
        app.find_text("Time to catch far not in 10 s")
        self.assertEqual(app.save()["groups"][0]["measure_to"], "far")

    def test_ghosts_show_without_analysis_until_switched_off(self):
        variants = [{"name": "fast"}, {"name": "slow", "numbers": {"body.max_speed": 1}}]
        seek = {"type": "seek", "target": [15, 0]}
        runner = {"name": "runner", "at": [[-15, 0]], "behaviors": [seek], "variants": variants}
        app = self.start(self.write_scene(groups=[runner]))
        canvas = app.find("Canvas")
        app.press("Pause")
        app.press("Restart")
        app.find_text("step 0")
        app.key(*["period"] * 60)
        app.find_text("step 60")

        def picture_above_legend():
            _, _, width, height = app.box(canvas)
            seen = app.wait(lambda: (p := app.pixels(canvas)) == app.pixels(canvas) and p)
            return seen[3 * width * (height // 3) : 3 * width * (2 * height // 3)]

        with_ghost = picture_above_legend()
        app.pick("Overlays", "Variant and Pinned Ghosts")
        app.wait_gone("Variant and Pinned Ghosts")
        app.wait(lambda: picture_above_legend() != with_ghost, "the ghost to go")

    def test_an_idle_recording_keeps_nothing(self):
        app = self.analyze(SWINGS)
        app.press("Record a Take")  # The recording starts after a countdown.
        app.find_text("Recording.")
        app.press("Record a Take")
        app.find_text("First 10 s")
        self.assertFalse(app.title().startswith("•"))


if __name__ == "__main__":
    unittest.main()
