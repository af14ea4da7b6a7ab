"""Trials, sweeps and tuning, in the real window."""

import json
import re
import subprocess
import unittest

from harness import STEERLAB_CLI, WindowTest

PURSUIT = {"type": "pursuit", "target": "prey", "coefficient": 4}
STILL = [
    {"name": "prey", "at": [[10, 0]], "velocity": [0, 3], "behaviors": [{"type": "coast"}]},
    {"name": "hunter", "at": [[0, 0]], "body": {"max_speed": 8}, "behaviors": [PURSUIT]},
]
RANDOM = [{**group, "scatter": 3} for group in STILL]
STALE = "Out of date: the scene has changed since."
STALE_FORM = "Out of date: the form has changed since."


class SearchTest(WindowTest):
    def open(self, groups, view=None, **options):
        app = self.start(self.write_scene(groups=groups), **options)
        app.key("ctrl+t")
        app.find("Number of trials")
        if view:
            app.click(app.find(view, "page tab"))
        return app

    def click_until(self, app, chart, at, done):
        """A chart takes a click only once it is drawn, and has a result there."""
        app.wait(lambda: app.click(app.find(chart), at) or done(), f"a click on {chart!r}")

    def hunter(self, command, *options):
        """What the command line says of the saved scene."""
        arguments = [STEERLAB_CLI, command, self.home / "scene.json", "--json", *options]
        output = subprocess.run(arguments, capture_output=True, check=True).stdout
        return json.loads(output)["groups"]["hunter"]

    def test_sweep_click_tune_and_cancel(self):
        app = self.open(STILL, "Sweep")
        app.press("Run Sweep")
        app.find("Sweep chart")
        app.find("Run Sweep", "push button")
        self.click_until(app, "Sweep chart", (300, 180), lambda: app.title().startswith("•"))
        readout = app.find_text("Coefficient ")
        shown = [float(number) for number in re.findall(r"[\d.]+", readout)]
        pursuit = app.save()["groups"][1]["behaviors"][0]
        self.assertEqual([pursuit["coefficient"], pursuit["look_ahead"]], shown[1:])
        self.assertAlmostEqual(self.hunter("trials")["catch_time"], shown[0], delta=0.006)
        self.assertFalse(app.find_all(STALE), "the swept settings may move")

        app.click(app.find("Tune", "page tab"))
        app.find("Lowest value")  # The sweep's settings carry over.
        app.enter("Goal value", "2.5")
        app.find("Goals met")
        app.press("Apply")
        app.find("Play Again", "push button")
        self.assertNotEqual(app.save()["groups"][1]["behaviors"][0], pursuit)
        self.assertAlmostEqual(self.hunter("trials")["catch_time"], 2.5, delta=0.05)
        app.press("Undo")
        app.find("Apply", "push button")
        self.assertEqual(app.save()["groups"][1]["behaviors"][0], pursuit)

        app.find("Goal value", "text").queryEditableText().setTextContents("1")
        app.find(STALE_FORM)
        app.enter("Goal value", "0.01")
        app.find("Goals not met")
        self.assertFalse(app.find_all(STALE_FORM))
        app.enter("Seconds in a trial", "50000")
        app.press("Cancel")
        app.find("Find Values", "push button")

    def test_an_idle_player_gets_a_stand_in_with_one_click(self):
        player = {"name": "prey", "at": [[10, 0]], "behaviors": [{"type": "keys"}]}
        app = self.open([player, STILL[1]])
        app.find_text("waits for the keys")
        app.press("Use a Stand-In")
        app.find_text("95% interval")
        app.pick("What Drives the Player", "Standing still")
        app.find_text("One run of 10 s")
        self.assertFalse(app.title().startswith("•"), "the choice is no edit")

    def test_tune_fills_variants_that_are_compared(self):
        app = self.open(STILL, "Tune")
        for name, seconds in ("easy", "4.5"), ("hard", "2"):
            app.enter("Goal value", seconds)
            app.wait_gone(STALE_FORM)
            app.find("Goals met")
            app.find("Apply" if name == "easy" else "Apply to easy", "push button")
            app.enter("Variant to fill", name)
            app.find("Play Again", "push button")
            self.assertFalse(app.find_all(STALE), "the answer is in use")
            app.wait(lambda: name in json.dumps(app.save()["groups"][1]), "the variant")
        for name, seconds in ("easy", 4.5), ("hard", 2):
            time = self.hunter("measure", f"--set=hunter.variant={name}")["catch_time"]
            self.assertAlmostEqual(time / seconds, 1, delta=0.02)

        app.click(app.find("Trials", "page tab"))
        app.press("Run Trials")
        app.find_text("Variants of hunter")
        app.find_text(f"{time:.3g} s")

    def test_results_are_dated_by_the_count_and_the_length(self):
        app = self.open(RANDOM)
        for entry in "Number of trials", "Seconds in a trial":
            app.enter(entry, "20")
            app.find_text("20 ")
            app.wait_gone(STALE_FORM)
            app.find(entry, "text").queryEditableText().setTextContents("5")
            app.find(STALE_FORM)

    def test_a_trial_plays_its_own_seed(self):
        app = self.open(STILL)
        app.find_text("Nothing in this scene is random")
        app.press("Scatter Starts")
        app.find_text("95% interval")
        app.wait_gone("Scatter Starts", "push button")
        first = app.find_text("Seed 1 ")
        self.click_until(app, "Histogram", (150, 100), lambda: not app.find_all(first))
        readout = app.find_text("This trial is on the canvas.")
        app.key("Right", "Up", "Return")
        app.wait(lambda: app.find_text("This trial is on the canvas.") != readout, "another")
        seed, time = re.findall(r"\d[\d.]*", app.find_text("This trial is on the canvas."))
        self.assertEqual(app.save()["seed"], int(seed))
        catch_time = self.hunter("trials", "--count=1")["catch_time"]
        self.assertAlmostEqual(catch_time, float(time), delta=0.006)

        self.assertFalse(app.find_all(STALE), "playing a trial is no edit to them")
        app.press("Run Trials")
        app.find("400 trials of 10 s, from seed 1")
        app.click(app.find("Groups", "page tab"))
        app.set_value("Coefficient", 6)
        app.activate("win.find-settings")
        app.find(STALE)
        app.press("Run Trials")
        app.wait_gone(STALE)

    def test_edits_loads_and_closing_during_a_job(self):
        app = self.open(RANDOM, "Sweep")
        app.enter("Number of trials", "50000")
        app.find("Sweep chart")
        app.activate("win.delete-group")
        app.find(STALE)
        gone = "hunter › Pursuit › Coefficient is no longer in the scene."
        self.click_until(app, "Sweep chart", None, lambda: app.find_all(gone))
        app.press("Undo")
        app.wait_gone(STALE)

        app.activate("win.new")
        app.wait_gone("Cancel", "push button")
        app.wait_gone("Sweep chart")
        app.quit()

        app = self.open(RANDOM, "Tune")
        app.enter("Number of trials", "20000")
        app.find("Cancel", "push button")
        app.quit()

    def test_the_form_takes_other_settings_and_refuses_bad_ones(self):
        app = self.open(RANDOM, "Sweep")
        app.find("Remove Setting")
        on_other_pages = len(app.find_all("Add Setting"))
        app.press("Remove Setting")
        app.wait(lambda: len(app.find_all("Add Setting")) > on_other_pages, "room for a second")
        app.pick("Setting", "Body › Reaction time")
        app.enter("Highest value", "9")
        app.find_text("it must be from 0 to 2")
        app.enter("Number of trials", "1e9")
        app.find_text("too large: 1 billion trials")
        app.enter("Number of trials", "20")
        app.enter("Highest value", "0,5")
        self.click_until(app, "Sweep chart", (300, 100), lambda: app.title().startswith("•"))
        app.find_text("Reaction time 0.")

        app.press("Save Sweep Picture…")
        app.choose_file("Save Sweep as PNG or SVG", self.home / "sweep.svg")
        app.wait((self.home / "sweep.svg").exists, "the picture")


if __name__ == "__main__":
    unittest.main()
