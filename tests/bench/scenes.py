"""The benchmark's scenes. Every crowd has 10 square meters an agent, as in the yardstick."""

import json
import math
import random
from pathlib import Path

AREA_PER_AGENT = 10
BODY = {"max_speed": 4, "max_acceleration": 8}
CHASE = {"target": "target"}
FLOCKING = json.loads((Path(__file__).parent / "flock.json").read_text())["groups"][0]["behaviors"]

# What a behavior needs to have work to do. With no panic radius, every agent flees.
LONE = {
    "seek": CHASE,
    "flee": {**CHASE, "panic_radius": 0},
    "arrival": CHASE,
    "arrival (brake)": {**CHASE, "curve": "brake"},
    "pursuit": CHASE,
    "evade": {**CHASE, "panic_radius": 0},
    "coast": {},
    "keys": {},
    "wander": {},
    "keep_distance": CHASE,
    "dash": CHASE,
    "offset_pursuit": {**CHASE, "offset": [-2, 1]},
    "interpose": {**CHASE, "other": "other"},
}
NEIGHBORLY = {"separation": {"radius": 3}, "alignment": {"radius": 6}, "cohesion": {"radius": 6}}
SEARCHING = {
    "follow_path": {"path": "route"},
    "avoid_obstacles": {},
    "hide": CHASE,
    "surround": CHASE,
    "avoid_agents": {},
}
BEHAVIORS = LONE | NEIGHBORLY | SEARCHING

# Alone, these would leave the crowd at rest, so it wanders too.
REACTIVE = ("separation", "avoid_obstacles", "avoid_agents")


def side_for(agents):
    return round(math.sqrt(max(agents, 100) * AREA_PER_AGENT))


def scene_of(groups, agents, edges="open", **rest):
    size = [side_for(agents)] * 2
    return {"steerlab": 1, "world": {"size": size, "edges": edges}, "groups": groups, **rest}


def crowd(name, count, behaviors, **rest):
    return {"name": name, "count": count, "body": BODY, "behaviors": behaviors, **rest}


def coaster(name, velocity):
    return {"name": name, "at": [[0, 0]], "velocity": velocity, "behaviors": [{"type": "coast"}]}


def points(count, side):
    generator = random.Random(count)
    return [
        [round(generator.uniform(-side / 2, side / 2), 2) for _axis in "xy"] for _ in range(count)
    ]


def circles(count, side):
    """However many they are, they cover a twentieth of the world."""
    radius = round(side * math.sqrt(0.05 / (math.pi * count)), 3)
    return [{"at": at, "radius": radius} for at in points(count, side)]


def route(count, side):
    """A winding loop round the world, of the same shape for any number of points."""
    angles = [math.tau * i / count for i in range(count)]
    polar = [(side * (0.35 + 0.1 * math.sin(3 * angle)), angle) for angle in angles]
    corners = [[round(r * math.cos(a), 4), round(r * math.sin(a), 4)] for r, a in polar]
    return {"name": "route", "points": corners, "loop": True}


def workload(name, agents):
    """pursuit.json or flock.json with this many agents in all."""
    groups = json.loads((Path(__file__).parent / f"{name}.json").read_text())["groups"]
    groups[-1]["count"] = agents - len(groups[:-1])
    return scene_of(groups, agents)


def behavior(name, agents, features=100):
    """A crowd with one behavior, and the targets, path points or obstacles that it needs."""
    kind, settings = name.split()[0], BEHAVIORS[name]
    behaviors = [{"type": kind, **settings}] + [{"type": "wander"}] * (kind in REACTIVE)
    velocities = {"target": [3, 0], "other": [-1, 2]}
    groups = [coaster(key, velocity) for key, velocity in velocities.items() if key in settings]
    groups.append(crowd("crowd", max(1, agents - len(groups)), behaviors, velocity=[1, 0.5]))

    scene = scene_of(groups, agents, "open" if name in LONE else "wrap")
    if kind == "follow_path":
        scene["paths"] = [route(features, side_for(agents))]
    if kind in ("avoid_obstacles", "hide"):
        scene["obstacles"] = circles(features, side_for(agents))
    return scene


def pile(behaviors, agents):
    """A crowd that starts in one spot, and is too slow to leave it."""
    group = crowd("crowd", agents, behaviors, body={"max_speed": 0.001})
    return {**scene_of([group], agents), "world": {"size": [0.001, 0.001]}}


def hunt(agents):
    """Two large groups; each agent reacts to the nearest of the other group."""
    hunters = crowd("hunters", agents // 2, [{"type": "pursuit", "target": "prey"}])
    prey = crowd("prey", agents // 2, [{"type": "evade", "target": "hunters"}])
    return scene_of([hunters, prey], agents, "wrap")


def solid_chase(agents):
    """The pursuit workload, with bodies that block each other."""
    scene = workload("pursuit", agents)
    for group in scene["groups"]:
        group["body"] = {**group.get("body", {}), "solid": True}
    return scene


def mingling(agents, groups):
    """Groups with speeds of their own, which all avoid each other."""
    behaviors = [{"type": "wander"}, {"type": "avoid_agents"}]
    bodies = [{**BODY, "max_speed": 4 - 2 * i / groups} for i in range(groups)]
    crowds = [crowd(f"g{i}", agents // groups, behaviors, body=b) for i, b in enumerate(bodies)]
    return scene_of(crowds, agents, "wrap")


def duel():
    """A pursuer against a wandering evader, as a designer would tune it."""
    hunter = crowd("hunter", 1, [{"type": "pursuit", "target": "prey"}])
    prey = crowd("prey", 1, [{"type": "wander"}, {"type": "evade", "target": "hunter"}])
    return scene_of([hunter, {**prey, "body": {"max_speed": 3}}], 2, "walls")


def listed_starts(agents):
    """A large file: every agent's start is written out."""
    return scene_of([{"name": "crowd", "at": points(agents, side_for(agents))}], agents)


def count_agents(scene):
    return sum(group.get("count") or len(group["at"]) for group in scene["groups"])
