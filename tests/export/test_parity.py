"""Runs exported code in real runtimes, against the simulator: test_parity.py CLI FORMAT"""

import json
import math
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

import cases
from recording import Case, Job, Recording, read_answers, with_prefix, write_script
from runtimes import RUNTIMES
from skipping import main

CLI, FORMAT = Path(sys.argv[1]).resolve(), sys.argv[2]
STEP_TOLERANCE = 1e-4  # Of the top speed.
CHASE_TOLERANCE = 1e-3  # Meters.


def all_cases():
    listed = [
        Case("alone", cases.alone()),
        Case("together", cases.together(), rates=(2, 30, 60, 144)),
        Case("pixels", cases.in_pixels(cases.together()), rates=(60,)),
        Case("flipped", cases.together(), rates=(60,), fit=(32, "down")),
        Case("unflipped", cases.in_pixels(cases.together()), rates=(60,), fit=(2, "up")),
        Case("zeros", cases.zeros(), rates=(60,), seconds=0.5),
        Case("nobody", cases.nobody(), rates=(60,)),
        Case("chases", cases.chases(), seconds=6, closed_loop=True),
        Case("presets", cases.shipped_presets()),
        *(Case(name, scene) for name, scene in cases.shipped_scenes().items()),
    ]
    for case in listed:
        case.scene = with_prefix(case.scene, case.name + "_")
    return [*listed, Case("names", cases.awkward_names(), rates=(30,), seconds=0.5)]


def bad_presets(good):
    """Text that an export of pursuit alone must refuse, by what its complaint has to hold."""
    preset = json.loads(good)

    def changed(**changes):
        return json.dumps({**preset, "behaviors": [{**preset["behaviors"][0], **changes}]})

    return {
        '"wander", which this code lacks': json.dumps(
            {**preset, "behaviors": [{"type": "wander"}]}
        ),
        '"pursuit fixed", which this code lacks': changed(prediction="fixed"),
        '"look_ahead" must be a number': changed(look_ahead="far"),
        '"weight" must be a number': changed(weight=-1),
        'unknown key "Look_Ahead"': changed(Look_Ahead=2),
        'unknown key "max_sped"': json.dumps({**preset, "body": {"max_sped": 2}}),
        'unknown key "Body"': json.dumps({**preset, "Body": {}}),
        "[x, y]": changed(target=[3]),
        "format 1": json.dumps({**preset, "steerlab": 2}),
        "Steerlab preset": json.dumps(cases.chases()),
        "": good[: len(good) // 2],
    }


class Suite:
    """The exports of every case in one format, and the jobs that they are to do."""

    def __init__(self):
        self.temporary = tempfile.TemporaryDirectory()
        self.folder, self.modules = Path(self.temporary.name), []
        self.recordings = [each for case in all_cases() for each in self.record(case)]
        chase = next(each for each in self.recordings if each.case.name == "chases")
        pursuit = next(job for job in chase.jobs if job.group == 2 and job.preset)
        chase.jobs.append(replace(pursuit, preset=self.write_sparse_preset(chase.case)))

        # As json.dumps() writes them, with an escape for all that is not ASCII. Godot 3's own
        # parser cannot read an escaped emoji.
        for job in (job for job in self.recordings[-1].jobs if job.preset and FORMAT != "godot"):
            job.preset.write_text(json.dumps(json.loads(job.preset.read_bytes())))

        self.refusals = {}
        for number, (complaint, text) in enumerate(bad_presets(pursuit.preset.read_text()).items()):
            self.refusals[complaint] = replace(pursuit, preset=self.folder / f"bad-{number}.txt")
            self.refusals[complaint].preset.write_text(text)
        self.paused = replace(chase, jobs=[replace(pursuit, closed_loop=False)], dt=0)
        refused = replace(chase, jobs=list(self.refusals.values()))
        everything = [*self.recordings, self.paused, refused]
        self.jobs = [job for recording in everything for job in recording.jobs]
        write_script(self.folder / "script.txt", everything)

    def record(self, case):
        first, exports = len(self.modules), case.export(CLI, self.folder, FORMAT)
        self.modules += exports
        for rate in case.rates:
            recording = Recording.of(CLI, case, rate)
            for group, agents in enumerate(recording.frames[0]):
                # One agent runs the built-in values, and another reads the preset file.
                job = Job(first + group, group, 0, closed_loop=case.closed_loop)
                if agents:
                    recording.jobs.append(job)
                if agents and rate == case.rates[0]:
                    last = replace(job, agent=len(agents) - 1, preset=exports[group][-1])
                    recording.jobs.append(last)
            yield recording

    def write_sparse_preset(self, case):
        """As another program might save it, with only the values that differ from the defaults."""
        group, path = case.scene["groups"][2], self.folder / "sparse.txt"
        preset = {"steerlab": 1, "body": group["body"], "behaviors": group["behaviors"]}
        text = json.dumps(preset, indent="\t").replace("prey", "pr\\u0065y")
        path.write_bytes(text.replace("0.15", "15E-2").replace("\n", "\r\n").encode())
        return path


class Parity:
    @classmethod
    def setUpClass(cls):
        answers = read_answers(cls.replay(SUITE.folder, SUITE.modules))
        assert len(answers) == len(SUITE.jobs), f"{len(answers)} answers to {len(SUITE.jobs)} jobs"
        cls.answers = {id(job): answer for job, answer in zip(SUITE.jobs, answers)}

    def each_job(self, closed_loop):
        for recording in SUITE.recordings:
            for job in (job for job in recording.jobs if job.closed_loop == closed_loop):
                answer, name = (
                    self.answers[id(job)],
                    recording.case.scene["groups"][job.group]["name"],
                )
                self.assertIsNone(answer.error, name)
                self.assertEqual(len(answer.velocities), len(recording.frames) - 1, name)
                yield recording, job, answer, f"{name}[{job.agent}] at {recording.rate} Hz"

    def test_each_step_matches_the_simulator(self):
        misses, compared, worst = [], 0, 0
        for recording, job, answer, name in self.each_job(closed_loop=False):
            contacts = set(recording.steps_with_contact(job))
            top_speed = recording.case.body(job.group, "max_speed") or 1
            for step, velocity in enumerate(answer.velocities):
                wanted = recording.frames[step + 1][job.group][job.agent][2:]
                if step not in contacts:
                    error = math.dist(velocity, wanted) / top_speed
                    compared, worst = compared + 1, max(worst, error)
                    if not error <= STEP_TOLERANCE:
                        misses.append(f"{name}, step {step}: off by {error:.2g}")
        print(f"{compared} steps are off by at most {worst:.2g} of the top speed")
        self.assertGreater(compared, 20000)
        self.assertEqual(len(misses), 0, "\n" + "\n".join(misses[:: len(misses) // 20 + 1]))

    def test_a_chase_stays_on_course_until_the_first_touch(self):
        worst = 0
        for recording, job, answer, name in self.each_job(closed_loop=True):
            x, y = recording.frames[0][job.group][0][:2]
            for frame, (vx, vy) in zip(recording.frames[1:], answer.velocities):
                x, y = x + vx / recording.rate, y + vy / recording.rate
                error = math.dist((x, y), frame[job.group][0][:2])
                self.assertLess(error, CHASE_TOLERANCE, name)
                worst = max(worst, error)
                if job.group > 0 and math.dist((x, y), frame[0][0][:2]) <= 0.8:
                    break
        print(f"Chases are off by at most {worst:.2g} m")

    def test_a_step_of_no_time_keeps_the_velocity(self):
        (job,) = SUITE.paused.jobs
        for frame, velocity in zip(SUITE.paused.frames, self.answers[id(job)].velocities):
            self.assertLess(math.dist(velocity, frame[job.group][0][2:]), 1e-5)

    def test_a_preset_that_cannot_run_is_refused_with_the_reason(self):
        for complaint, job in SUITE.refusals.items():
            self.assertIn(complaint, self.answers[id(job)].error or [])

    @unittest.skipUnless(FORMAT in ("c", "csharp"), "only C and C# promise this")
    def test_steps_allocate_nothing(self):
        for recording, job, answer, name in self.each_job(closed_loop=False):
            # A reaction time's history must have had the steps to fill.
            body = recording.case.scene["groups"][job.group].get("body", {})
            if body.get("reaction_time", 0) * recording.rate + 3 < len(recording.frames) // 2:
                self.assertEqual(answer.allocated, 0, name)


if __name__ == "__main__":
    SUITE = Suite()
    for runtime, replay in RUNTIMES[FORMAT].items():
        globals()[runtime] = type(runtime, (Parity, unittest.TestCase), {"replay": replay})
    with SUITE.temporary:
        main()
