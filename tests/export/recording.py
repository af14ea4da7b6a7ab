"""Records a scene with the simulator, and writes the script that each language's replay reads.

A script has one value to a line:
    the number of recordings, and for each:
        edges (0 open, 1 wrap, 2 walls), width, height, center x, y
        the number of circles and walls, and for each: from x, y, to x, y, radius
        the number of polygons, and for each: the number of points, their x, y
        the number of paths, and for each: name, loop, the number of points, their x, y
        the number of groups, and for each: name, count, max_speed, radius, solid
        the number of steps, and for each: dt, input x, y, then x, y, vx, vy of every agent
        the number of jobs, and for each: module, group, agent or -1, seed, closed loop, shuffles,
            and the number of events, with for each: step, verb, name, key, value

An agent of -1 runs the group as a swarm, whose list is reversed on every other step if it shuffles.
For each step and agent, a replay prints "v", the velocity, the position after moving, the facing,
whether it heard of a change of state, and the state. Then it prints "end" and the number of steps
that allocated. If an event is refused, it ends with "error" and the reason.
"""

import csv
import json
import math
import subprocess
from collections import namedtuple
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

MAX_STEPS = 120  # Of a run that is compared step by step, which is slow in Lua and GDScript.


def call(*command, **options):
    done = subprocess.run(
        [str(part) for part in command], capture_output=True, encoding="utf-8", **options
    )
    assert done.returncode == 0, f"{command[0]} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
    return done.stdout


def with_prefix(scene, prefix):
    """Renames the groups, so that the exports of all scenes fit in one program."""
    scene = json.loads(json.dumps(scene))
    for group in scene["groups"]:
        group["name"] = prefix + group["name"]
        group.pop("measure_to", None)
        exits = [each for state in group.get("states", []) for each in state.get("exits", [])]
        for behavior in group.get("behaviors", []) + exits:
            for key in ("target", "other"):
                if isinstance(behavior.get(key), str):
                    behavior[key] = prefix + behavior[key]
    return scene


@dataclass
class Case:
    name: str
    scene: dict
    rates: tuple = (30, 60, 144)
    seconds: float = 2
    closed_loop: bool = False
    swarm_rates: tuple = (2, 30, 60, 144)
    swarms: tuple = ()  # The groups whose agents cannot be replayed one at a time.
    fit: tuple | None = None  # The game's units in a meter, and where its y points.

    def __post_init__(self):
        self.in_pixels = self.scene.get("units") == "px"
        self.meter = 50 if self.in_pixels else 1
        self.fit = self.fit or ((50, "down") if self.in_pixels else (1, "up"))
        self.scale = self.fit[0] / self.meter
        self.y_sign = 1 if (self.fit[1] == "down") == self.in_pixels else -1

    def point(self, x, y):
        return x * self.scale, y * self.scale * self.y_sign

    def body(self, group, key):
        default = {"max_speed": 5, "radius": 0.4}[key] * self.meter
        return self.scene["groups"][group].get("body", {}).get(key, default) * self.scale

    def export(self, cli, folder, code_format):
        """Writes the scene, exports every group, and returns the files of each."""
        folder.mkdir(exist_ok=True)
        self.path = folder / f"{self.name}.scene"
        self.path.write_text(json.dumps(self.scene), encoding="utf-8")
        fit = ["--scale", self.fit[0], "--y-axis", self.fit[1]]
        command = [cli, "export", self.path, "--format", code_format, "-o", folder, *fit]
        listings = (call(*command, f"--group={group['name']}") for group in self.scene["groups"])
        files = ([Path(line) for line in listing.splitlines()] for listing in listings)
        return [[f for f in each if not f.name.lower().startswith("steerlab")] for each in files]

    def is_swarm_only(self, group):
        return self.scene["groups"][group]["name"].removeprefix(f"{self.name}_") in self.swarms

    def takes_routes(self, group):
        behaviors = self.scene["groups"][group].get("behaviors", [])
        avoids = any(each["type"] == "avoid_obstacles" for each in behaviors)
        return avoids and bool(self.scene.get("obstacles"))


@dataclass
class Job:
    module: int
    group: int
    agent: int
    events: tuple = ()  # Of (step, verb, name, key, value); the last three may be left out.
    closed_loop: bool = False
    shuffles: bool = False
    first_step: int = 0  # That is compared.


@dataclass
class Recording:
    """A run of a case, in the game's units. frames[step][group][agent] is x, y, vx, vy, the
    facing's x and y, and the state."""

    case: Case
    rate: int
    frames: list
    jobs: list = field(default_factory=list)
    dt: float | None = None

    @classmethod
    def of(cls, cli, case, rate, *options):
        groups = len(case.scene["groups"])
        seconds = case.seconds if case.closed_loop else min(case.seconds, MAX_STEPS / rate)
        options = ("--with", "facing,state", *options)
        table = call(cli, "run", case.path, "--rate", rate, "--seconds", seconds, *options)
        numbers = {group["name"]: i for i, group in enumerate(case.scene["groups"])}
        frames = []
        for step, _, group, _, *motion in list(csv.reader(table.split("\n")[1:-1])):
            if int(step) == len(frames):
                frames.append([[] for _ in range(groups)])
            x, y, vx, vy, angle = map(float, motion[:4] + motion[-2:-1])
            facing = math.cos(math.radians(angle)), math.sin(math.radians(angle)) * case.y_sign
            frames[-1][numbers[group]].append(
                (*case.point(x, y), *case.point(vx, vy), *facing, motion[-1])
            )
        return cls(case, rate, frames)

    def size(self):
        size = self.case.scene.get("world", {}).get("size")
        return [
            side * self.case.scale for side in size or (40 * self.case.meter, 25 * self.case.meter)
        ]

    def edges(self):
        return self.case.scene.get("world", {}).get("edges", "open")

    def center(self):
        return self.case.point(*self.case.scene.get("world", {}).get("center", (0, 0)))

    def obstacles(self):
        return [
            (
                *self.case.point(*obstacle.get("from", obstacle.get("at"))),
                *self.case.point(*obstacle.get("to", obstacle.get("at"))),
                obstacle.get("radius", 0) * self.case.scale,
            )
            for obstacle in self.case.scene.get("obstacles", [])
            if "points" not in obstacle
        ]

    def polygons(self):
        listed = (
            each["points"] for each in self.case.scene.get("obstacles", []) if "points" in each
        )
        return [[self.case.point(*point) for point in points] for points in listed]

    @cached_property
    def capsules(self):
        sides = (zip(points, points[1:] + points[:1]) for points in self.polygons())
        return self.obstacles() + [(*a, *b, 0) for each in sides for a, b in each]

    def keys(self, step):
        take = self.case.scene.get("take", {"rate": 1, "runs": [{"steps": 1}]})
        held = [run.get("keys", (0, 0)) for run in take["runs"] for _ in range(run["steps"])]
        x, y = held[step * take["rate"] // self.rate % len(held)]
        return x, y * self.case.y_sign

    def signals(self):
        """The take's signals, each with the step on which it is sent."""
        take, start = self.case.scene.get("take", {"runs": []}), 0
        for run in take["runs"]:
            if "signal" in run:
                yield start * self.rate // take["rate"], run["signal"]
            start += run["steps"]

    def has_contact(self, step, group, agent):
        """Whether the simulator's body did anything but move by its velocity, or might have."""
        x, y, vx, vy = self.frames[step + 1][group][agent][:4]
        before = self.frames[step][group][agent]
        moved = before[0] + vx / self.rate, before[1] + vy / self.rate
        if math.dist(moved, (x, y)) > 1e-6 * self.case.fit[0] or self.is_touching(x, y, group):
            return True
        return self.may_meet_a_body(step, group, agent)

    def is_solid(self, group):
        return self.case.scene["groups"][group].get("body", {}).get("solid", False)

    def may_meet_a_body(self, step, group, agent):
        """Whether a solid agent is within a step of touching another."""
        frame, case = self.frames[step], self.case
        for other in filter(self.is_solid, range(len(frame) if self.is_solid(group) else 0)):
            reach = sum(
                case.body(each, "radius") + case.body(each, "max_speed") / self.rate
                for each in (group, other)
            )
            near = [math.dist(e[:2], frame[group][agent][:2]) <= reach for e in frame[other]]
            if sum(near) > (other == group):
                return True
        return False

    def is_touching(self, x, y, group):
        radius = self.case.body(group, "radius") * 1.001 + 1e-5 * self.case.fit[0]
        rooms = (side / 2 - abs(a - b) for side, a, b in zip(self.size(), (x, y), self.center()))
        if self.edges() == "walls" and min(rooms) <= radius:
            return True
        for ax, ay, bx, by, size in self.capsules:
            squared = (bx - ax) ** 2 + (by - ay) ** 2 or 1
            along = min(max(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / squared, 0), 1)
            if math.hypot(ax + along * (bx - ax) - x, ay + along * (by - ay) - y) <= radius + size:
                return True
        return False

    def script(self):
        case, scene = self.case, self.case.scene
        yield from (("open", "wrap", "walls").index(self.edges()), *self.size(), *self.center())
        yield len(self.obstacles())
        yield from (value for obstacle in self.obstacles() for value in obstacle)
        yield len(self.polygons())
        for points in self.polygons():
            yield from (len(points), *(value for point in points for value in point))
        yield len(scene.get("paths", []))
        for path in scene.get("paths", []):
            yield from (path["name"], int(path.get("loop", False)), len(path["points"]))
            yield from (value for point in path["points"] for value in case.point(*point))
        yield len(scene["groups"])
        for i, group in enumerate(scene["groups"]):
            yield from (group["name"], len(self.frames[0][i]))
            yield from (case.body(i, "max_speed"), case.body(i, "radius"))
            yield int(group.get("body", {}).get("solid", False))
        yield len(self.frames) - 1
        for step, frame in enumerate(self.frames[:-1]):
            yield from (1 / self.rate if self.dt is None else self.dt, *self.keys(step))
            yield from (value for group in frame for agent in group for value in agent[:4])
        yield len(self.jobs)
        for job in self.jobs:
            yield from (job.module, job.group, job.agent, scene.get("seed", 1))
            yield from (int(job.closed_loop), int(job.shuffles), len(job.events))
            for event in job.events:
                yield from (*event, *("-", "-", 0)[len(event) - 2 :])


def write_script(path, recordings):
    values = [len(recordings), *(value for each in recordings for value in each.script())]
    path.write_text("".join(f"{value}\n" for value in values), encoding="utf-8")


Row = namedtuple("Row", "velocity position facing has_heard state")


@dataclass
class Answer:
    rows: list
    allocating_steps: int = 0
    error: str | None = None


def read_answers(output):
    answers, rows = [], []
    for line in output.split("\n"):
        first, _, rest = line.partition(" ")
        if first == "v":
            *numbers, state = rest.split(" ", 7)
            vx, vy, x, y, *facing, heard = map(float, numbers)
            rows.append(Row((vx, vy), (x, y), facing, heard == 1, state))
        elif first in ("end", "error"):
            answers.append(Answer(rows, int(rest)) if first == "end" else Answer([], 0, rest))
            rows = []
    return answers
