"""Holds `measure` to a recount from the positions that `run` prints."""

import csv
import json
import math
import random
import unittest

from program import ProgramTest

ONE_CONTACT = 0.25


def random_scene(draw):
    scale = draw.choice([1, 50])

    def place():
        return [draw.uniform(-6.5, 7) * scale, draw.uniform(-4, 4) * scale]

    obstacles = [{"from": place(), "to": place()} for _ in range(draw.randint(1, 3))]
    obstacles.append({"at": place(), "radius": draw.uniform(0.5, 1.5) * scale})
    group = {
        "name": "a",
        "at": [[-9 * scale, 0]],
        "body": {"max_speed": draw.uniform(3, 9) * scale, "radius": draw.uniform(0.1, 0.6) * scale},
        "behaviors": [{"type": "wander"}],
    }
    return {
        "steerlab": 1,
        "units": "m" if scale == 1 else "px",
        "rate": draw.choice([30, 60, 144]),
        "seed": draw.randrange(9999),
        "world": {"size": [20 * scale, 14 * scale], "edges": draw.choice(["wrap", "walls"])},
        "obstacles": obstacles,
        "groups": [group],
    }


def distance_to(obstacle, x, y):
    if "at" in obstacle:
        return math.dist(obstacle["at"], (x, y)) - obstacle["radius"]
    (ax, ay), (bx, by) = obstacle["from"], obstacle["to"]
    part = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)
    part = min(max(part, 0), 1)
    return math.dist((ax + part * (bx - ax), ay + part * (by - ay)), (x, y))


def recount(scene, rows):
    """A step is in contact if it ends on something, or did not go along its velocity."""
    (width, height), rate = scene["world"]["size"], scene["rate"]
    radius = scene["groups"][0]["body"]["radius"]
    collisions, length, last_contact, before = 0, 0.0, -math.inf, None
    for step, row in enumerate(rows):
        x, y, vx, vy = (float(row[key]) for key in ("x", "y", "vx", "vy"))
        gaps = [distance_to(obstacle, x, y) for obstacle in scene["obstacles"]]
        if scene["world"]["edges"] == "walls":
            gaps += [width / 2 - abs(x), height / 2 - abs(y)]
        in_contact = min(gaps) < radius + 1e-5
        if before:
            move = math.remainder(x - before[0], width), math.remainder(y - before[1], height)
            length += math.hypot(*move)
            in_contact |= math.dist(move, (vx / rate, vy / rate)) > 1e-5 * radius
            collisions += in_contact and (step - 1 - last_contact) / rate > ONE_CONTACT
        last_contact = step if in_contact else last_contact
        before = x, y
    return collisions, length


class RecountTest(ProgramTest):
    def test_collisions_and_path_length(self):
        total = 0
        for seed in range(30):
            with self.subTest(seed):
                scene = random_scene(random.Random(seed))
                path = self.write(json.dumps(scene))
                rows = csv.DictReader(self.cli("run", path, "--seconds=15").stdout.splitlines())
                collisions, length = recount(scene, rows)
                report = self.cli("measure", path, "--seconds=15", "--json", "--no-findings")
                measured = json.loads(report.stdout)["groups"]["a"]
                self.assertEqual(measured["collisions"], collisions)
                self.assertAlmostEqual(measured["path_length"], length, delta=1e-5 * length)
                total += collisions
        self.assertGreater(total, 60)


if __name__ == "__main__":
    unittest.main()
