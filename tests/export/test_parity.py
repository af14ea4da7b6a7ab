"""Runs exported code against the simulator: test_parity.py CLI FORMAT [RUNTIME...]"""

import itertools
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
FACING_TOLERANCE = 2e-3


def all_cases():
    # One of the pack may be given a route by another's search, which it lacks when replayed alone.
    rooms = {"seconds": 4, "swarms": ["pack"]}
    listed = [
        Case("alone", cases.alone(), swarm_rates=(60,)),
        Case("plain", cases.plain(), rates=(30,), fit=(32, "down")),
        Case("together", cases.together(), rates=(2, 30, 60, 144)),
        Case("pixels", cases.in_pixels(cases.together()), rates=(60,)),
        Case("flipped", cases.together(), rates=(60,), fit=(32, "down")),
        Case("unflipped", cases.in_pixels(cases.together()), rates=(60,), fit=(2, "up")),
        Case("zeros", cases.zeros(), rates=(60,), seconds=0.5),
        Case("nobody", cases.nobody(), rates=(60,)),
        Case("chases", cases.chases(), seconds=6, closed_loop=True),
        Case("guards", cases.guards(), seconds=4),
        Case(
            "guards_px", cases.in_pixels(cases.guards()), rates=(30,), seconds=4, fit=(20, "down")
        ),
        Case("walled", cases.rooms("walls"), **rooms),
        Case("walled_down", cases.rooms("walls"), rates=(30,), fit=(16, "down"), **rooms),
        Case("wrapped", cases.rooms("wrap"), rates=(30,), fit=(32, "up"), **rooms),
        Case("wrapped_down", cases.rooms("wrap"), rates=(30,), fit=(50, "down"), **rooms),
        Case("solids", cases.solids(), rates=(60,), swarms=["herd"]),
        Case("pile", cases.pile(), rates=(60,), seconds=0.1, fit=(32, "down"), swarms=["pile"]),
        Case("many", cases.many("open"), rates=(30,), seconds=0.3, fit=(32, "down")),
        Case("many_wrapped", cases.many("wrap"), rates=(30,), seconds=0.3),
        Case("presets", cases.shipped_presets(), swarm_rates=(60,)),
        *(Case(name, scene, swarm_rates=(60,)) for name, scene in cases.shipped_scenes().items()),
    ]
    for case in listed:
        case.scene = with_prefix(case.scene, case.name + "_")
    return [*listed, Case("names", cases.awkward_names(), rates=(30,), seconds=0.5)]


def bad_presets(good):
    """Text that an export must refuse, by what its complaint has to hold."""
    preset = json.loads(good)

    def changed(**changes):
        return json.dumps({**preset, "behaviors": [{**preset["behaviors"][0], **changes}]})

    return {
        '"teleport", which this code lacks': changed(type="teleport"),
        'unknown prediction "psychic"': changed(prediction="psychic"),
        'no state "asleep"': changed(states=["asleep"]),
        '"look_ahead" must be a number': changed(look_ahead="far"),
        '"weight" must be a number': changed(weight=-1),
        'unknown key "Look_Ahead"': changed(Look_Ahead=2),
        'unknown key "max_sped"': json.dumps({**preset, "body": {"max_sped": 2}}),
        'unknown key "Body"': json.dumps({**preset, "Body": {}}),
        "[x, y]": changed(target=[3]),
        "format 1": json.dumps({**preset, "steerlab": 2}),
        "Steerlab preset": json.dumps(cases.chases()),
        "": good[: len(good) // 2],
        **({"FormatException": good.replace('"pursuit"', r'"\q"')} if FORMAT == "csharp" else {}),
    }


class Suite:
    """The exports of every case in one format, and the jobs that they are to do."""

    def __init__(self):
        self.temporary = tempfile.TemporaryDirectory()
        self.folder, self.modules = Path(self.temporary.name), []
        self.recordings = [each for case in all_cases() for each in self.record(case)]

        # As json.dumps() writes them, with an escape for all that is not ASCII.
        for files in self.modules[-len(cases.awkward_names()["groups"]) :]:
            files[-1].write_text(json.dumps(json.loads(files[-1].read_bytes())))

        chase = next(each for each in self.recordings if each.case.name == "chases")
        pursuit = next(job for job in chase.jobs if job.group == 2)
        chase.jobs.append(replace(pursuit, events=[(0, "load", self.write_sparse(chase.case))]))
        self.recordings += self.record_changes()

        self.refusals = {}
        texts = bad_presets(self.modules[pursuit.module][-1].read_text())
        for number, (complaint, text) in enumerate(texts.items()):
            path = self.folder / f"bad-{number}.txt"
            path.write_text(text)
            self.refusals[complaint] = replace(pursuit, events=[(0, "load", path)])
        self.refusals['no variant "odd"'] = replace(pursuit, events=[(0, "variant", "odd")])
        self.paused = replace(chase, jobs=[replace(pursuit, closed_loop=False)], dt=0)
        self.guided = replace(
            chase, jobs=[replace(pursuit, events=[(0, "waypoint", "-", "-", -50)])]
        )
        refused = replace(chase, jobs=list(self.refusals.values()))
        everything = [*self.recordings, self.paused, self.guided, self.forced(), refused]
        self.jobs = [job for recording in everything for job in recording.jobs]
        write_script(self.folder / "script.txt", everything)

    def record(self, case):
        first, exports = len(self.modules), case.export(CLI, self.folder, FORMAT)
        self.modules += exports
        for rate in case.rates:
            recording = Recording.of(CLI, case, rate)
            signals = [(step, "send", name) for step, name in recording.signals()]
            for group, agents in (each for each in enumerate(recording.frames[0]) if each[1]):
                job = Job(first + group, group, len(agents) - 1, signals, case.closed_loop)
                # The order of a swarm's list decides who is first to get a route, or is sampled.
                is_ordered = case.takes_routes(group) or case.is_swarm_only(group)
                if not case.closed_loop and rate in case.swarm_rates:
                    recording.jobs.append(replace(job, agent=-1, shuffles=not is_ordered))
                # Reading its own preset file on the way must change nothing.
                loads = [(len(recording.frames) // 4, "load", exports[group][-1]), *signals]
                if not case.is_swarm_only(group):
                    recording.jobs.append(replace(job, agent=0))
                    recording.jobs += [replace(job, events=loads)] * (rate == case.rates[0])
            yield recording

    def record_changes(self):
        """The export of one scene has to move like each of the others, once it is changed."""
        changed = {name: Case(f"retuned_{name}", each) for name, each in cases.retuned().items()}
        files = {n: case.export(CLI, self.folder / n, FORMAT)[1] for n, case in changed.items()}
        self.modules.append(changed["before"].export(CLI, self.folder, FORMAT)[1])
        load, speed = (20, "load", files["after"][-1]), (10, "set", "body", "max_speed", 3)
        events = {
            "after": [load],
            "hard": [(20, "variant", "hard")],
            "overridden": [speed, (15, "set", "body", "max_speed", 2.5), load],
        }
        for name in list(events)[: 2 if FORMAT == "c" else 3]:  # In C, the game owns the preset.
            recording = Recording.of(CLI, changed[name], 60)
            job = Job(len(self.modules) - 1, 1, 0, events[name], first_step=20)
            yield replace(recording, jobs=[job, replace(job, agent=-1)])

    def forced(self):
        guards = next(each for each in self.recordings if each.case.name == "guards")
        events = [(0, "home", "-", "-", -9), (0, "force", "return")]
        self.sent_home = replace(guards.jobs[-1], events=events, closed_loop=True)
        return replace(guards, jobs=[self.sent_home])

    def write_sparse(self, case):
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

    def each_agent(self, closed_loop):
        """Each agent of each job, with its rows and a name for it."""
        for recording in SUITE.recordings:
            for job in (job for job in recording.jobs if job.closed_loop == closed_loop):
                answer = self.answers[id(job)]
                name = recording.case.scene["groups"][job.group]["name"]
                self.assertIsNone(answer.error, name)
                count = len(recording.frames[0][job.group])
                agents = range(count) if job.agent < 0 else [job.agent]
                self.assertEqual(len(answer.rows), (len(recording.frames) - 1) * len(agents), name)
                for i, agent in enumerate(agents):
                    kind = "in a swarm" if job.agent < 0 else "alone"
                    title = f"{name}[{agent}] {kind} at {recording.rate} Hz"
                    yield recording, job, agent, answer.rows[i :: len(agents)], title

    def assert_none(self, misses):
        """Shows each agent's first miss."""
        firsts = list({name: f"{name}, {miss}" for name, miss in reversed(misses)}.values())[::-1]
        shown = "\n".join(firsts[:: len(firsts) // 30 + 1])
        self.assertEqual(len(misses), 0, f"in {len(firsts)} runs:\n{shown}")

    def test_each_step_matches_the_simulator(self):
        misses, compared, worst = [], 0, 0
        for recording, job, agent, rows, name in self.each_agent(closed_loop=False):
            top_speed = recording.case.body(job.group, "max_speed") or 1
            for step in range(job.first_step, len(rows)):
                wanted = recording.frames[step + 1][job.group][agent][2:4]
                error = math.dist(rows[step].velocity, wanted) / top_speed
                if error <= STEP_TOLERANCE:
                    compared, worst = compared + 1, max(worst, error)
                elif not recording.has_contact(step, job.group, agent):
                    misses.append((name, f"step {step}: off by {error:.2g}"))
        print(f"{compared} steps are off by at most {worst:.2g} of the top speed")
        self.assert_none(misses)
        self.assertGreater(compared, 20000)

    def test_a_swarm_moves_as_in_the_simulator_through_contacts_and_edges(self):
        misses, contacts = [], 0
        for recording, job, agent, rows, name in self.each_agent(closed_loop=False):
            for step in range(job.first_step, len(rows) if job.agent < 0 else 0):
                wanted = recording.frames[step + 1][job.group][agent][:2]
                error = math.dist(rows[step].position, wanted) / recording.case.fit[0]
                moved = recording.frames[step + 1][job.group][agent][2:4]
                contacts += math.dist(rows[step].velocity, moved) > 0.01 * recording.case.fit[0]
                if not (
                    error <= CHASE_TOLERANCE or recording.may_meet_a_body(step, job.group, agent)
                ):
                    misses.append((name, f"step {step}: off by {error:.2g} m"))
        self.assert_none(misses)
        self.assertGreater(contacts, 200)

    def test_a_solid_swarm_keeps_its_bodies_apart(self):
        """Its skin is thicker than the simulator's, so pressed bodies slide a bit differently."""
        recording = next(each for each in SUITE.recordings if each.case.name == "solids")
        rows, count = self.answers[id(recording.jobs[0])].rows, len(recording.frames[0][0])
        gaps = [
            math.dist(a.position, b.position)
            for first in range(0, len(rows), count)
            for a, b in itertools.combinations(rows[first : first + count], 2)
        ]
        self.assertGreater(min(gaps), 0.95 * 0.8)
        self.assertLess(min(gaps), 1.001 * 0.8)
        wanted = (each[:2] for frame in recording.frames[1:] for each in frame[0])
        errors = sorted(math.dist(row.position, each) for row, each in zip(rows, wanted))
        self.assertLess(errors[len(errors) * 3 // 4], CHASE_TOLERANCE)

    def test_states_change_on_the_same_steps_and_the_game_hears_of_it(self):
        misses, visited = [], set()
        for recording, job, agent, rows, name in self.each_agent(closed_loop=False):
            states = [frame[job.group][agent][6] for frame in recording.frames]
            for step, (row, before, after) in enumerate(zip(rows, states, states[1:])):
                visited.add(after)
                if row.state != after or (before != after and not row.has_heard):
                    misses.append((name, f"step {step}: {row.state} for {after}"))
                elif row.has_heard and not after:
                    misses.append((name, f"step {step}: a change without states"))
        self.assert_none(misses)
        self.assertLessEqual({"roam", "chase", "back off", "stunned", "lunge", "return"}, visited)

    def test_it_faces_the_same_way_until_a_contact(self):
        misses = []
        for recording, job, agent, rows, name in self.each_agent(closed_loop=False):
            for step in range(0 if job.first_step else len(rows)):
                wanted = recording.frames[step + 1][job.group][agent][4:6]
                if math.dist(rows[step].facing, wanted) > FACING_TOLERANCE:
                    if not recording.has_contact(step, job.group, agent):
                        misses.append((name, f"step {step}: {rows[step].facing} for {wanted}"))
                    break
        self.assert_none(misses)

    def test_a_chase_stays_on_course_until_the_first_touch(self):
        worst = 0
        for recording, job, agent, rows, name in self.each_agent(closed_loop=True):
            x, y = recording.frames[0][job.group][0][:2]
            for frame, (vx, vy) in zip(recording.frames[1:], (row.velocity for row in rows)):
                x, y = x + vx / recording.rate, y + vy / recording.rate
                error = math.dist((x, y), frame[job.group][0][:2])
                self.assertLess(error, CHASE_TOLERANCE, name)
                worst = max(worst, error)
                if job.group > 0 and math.dist((x, y), frame[0][0][:2]) <= 0.8:
                    break
        print(f"Chases are off by at most {worst:.2g} m")

    def test_a_step_of_no_time_keeps_the_velocity(self):
        (job,) = SUITE.paused.jobs
        for frame, row in zip(SUITE.paused.frames, self.answers[id(job)].rows):
            self.assertLess(math.dist(row.velocity, frame[job.group][0][2:4]), 1e-5)

    def test_a_chaser_heads_for_the_waypoint_that_the_game_gives(self):
        last = self.answers[id(SUITE.guided.jobs[0])].rows[-1]
        to_waypoint = [-50 - part for part in last.position]
        wanted = [5 * part / math.hypot(*to_waypoint) for part in to_waypoint]
        self.assertLess(math.dist(last.velocity, wanted), 0.01)

    def test_a_forced_state_takes_it_to_the_home_that_the_game_gives(self):
        rows = self.answers[id(SUITE.sent_home)].rows
        self.assertEqual((rows[0].state, rows[0].has_heard), ("return", True))
        self.assertLess(min(math.dist(row.position, (-9, -9)) for row in rows), 1.01)

    def test_a_preset_that_cannot_run_is_refused_with_the_reason(self):
        for complaint, job in SUITE.refusals.items():
            self.assertIn(complaint, self.answers[id(job)].error or [])

    @unittest.skipUnless(FORMAT in ("c", "csharp"), "only C and C# promise this")
    def test_steps_allocate_only_while_their_arrays_grow(self):
        for recording, job, _, rows, name in self.each_agent(closed_loop=False):
            body = recording.case.scene["groups"][job.group].get("body", {})
            growing = body.get("reaction_time", 0) * recording.rate + 8
            self.assertLessEqual(self.answers[id(job)].allocating_steps, growing, name)


if __name__ == "__main__":
    SUITE = Suite()
    for runtime, replay in RUNTIMES[FORMAT].items():
        globals()[runtime] = type(runtime, (Parity, unittest.TestCase), {"replay": replay})
    with SUITE.temporary:
        main(sys.argv[3:])
