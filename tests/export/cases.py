"""Scenes to replay through exported code: the shipped ones, and some that leave nothing out."""

import json
import math
from pathlib import Path

DATA = Path(__file__).resolve().parents[2] / "data"
CROWD = 10  # The simulator samples neighbors only in far larger crowds.

TERRAIN = {
    "world": {"size": [30, 20], "edges": "walls"},
    "obstacles": [
        {"at": [3, 1], "radius": 1.5},
        {"at": [-6, -4], "radius": 1},
        {"from": [-3, 3], "to": [-1, 7]},
        {"points": [[8, 2], [11, 2], [11, 5], [10, 5], [10, 3], [8, 3]]},
    ],
}
POINTS = [[-10, -6], [-7, -7], [-5, -1], [2, -5], [9, 6]]
RUNNER = {"body": {"max_speed": 3}, "velocity": [2, 1], "behaviors": [{"type": "wander"}]}
KEYS = {"rate": 2, "runs": [{"steps": 1, "keys": [1, 0]}, {"steps": 1, "keys": [-1, 1]}]}
KEYS["runs"].append({"steps": 1})

AWKWARD_NAMES = [
    "big bad wolf",
    'say "hi" */ ??/ --]] \\',
    "Éloïse's <b>",
    "../a/b",
    "class",
    "end",
    "9 lives",
    "敵 👾",
    "a b",
    "a_b",
    "A b",
    "v1.2 {{id}} %s",
    "constructor",
    "Math",
    "right\u202eleft",
    "nul",
    "steerlab_v1",
    "sl",
]


def scene(groups, **rest):
    return {"steerlab": 1, "seed": 7, "groups": groups, **rest}


def every_behavior():
    """One of each behavior and option, with no setting at its default."""
    chase = {"target": "prey", "coefficient": 4.5, "weight": 0.9}
    options = ("fixed", "distance", "intercept")
    pursuit = {"type": "pursuit", **chase, "look_ahead": 1.5, "slowing_radius": 2}
    evade = {"type": "evade", **chase, "look_ahead": 1.5, "panic_radius": 12}
    arrival = {"type": "arrival", "target": [-4, 2], "slowing_radius": 2, "stop_radius": 0.2}
    return [
        {"type": "seek", **chase, "sight_radius": 20},
        {"type": "flee", **chase, "panic_radius": 11},
        *({**arrival, "curve": curve} for curve in ("linear", "brake")),
        *({**pursuit, "prediction": option, "sight_radius": 25} for option in options),
        *({**evade, "prediction": option} for option in options),
        {**evade, "prediction": "dodge", "coefficient": 2},
        {"type": "coast"},
        {"type": "keys", "coefficient": 3},
        {"type": "wander", "turn_rate": 200, "turn_time": 0.4, "pattern": 12},
        {"type": "wander", "roam_radius": 1.5, "coefficient": 2},
        {"type": "follow_path", "path": "route", "waypoint_radius": 0.7},
        {"type": "follow_path", "path": "ring", "waypoint_radius": 0.3},
        {"type": "separation", "radius": 2.5},
        {"type": "alignment", "radius": 6, "target": "prey"},
        {"type": "cohesion", "radius": 5},
        {"type": "avoid_obstacles", "look_ahead": 1.3, "clearance": 0.3},
        {"type": "avoid_agents", "look_ahead": 1.5, "clearance": 0.3},
        {"type": "offset_pursuit", "target": "prey", "offset": [-1, 1.5]},
        {"type": "interpose", "target": "prey", "other": [5, -5]},
        {"type": "hide", "target": "prey", "clearance": 0.7},
        {"type": "keep_distance", "target": "prey", "distance": 5, "strafe": -1.5},
        {"type": "surround", "target": "prey", "distance": 3},
        {"type": "dash", "target": "prey", "coefficient": 4},
    ]


def arena(groups, targets=("prey",), paths=("route",)):
    runners = [
        {"name": name, "at": [[-8 + 3 * i, 5], [8, -3 - i]], **RUNNER}
        for i, name in enumerate(targets)
    ]
    routes = [{"name": name, "points": POINTS} for name in paths]
    ring = {"name": "ring", "points": [[-9, -5], [-7, -6], [-8, -3]], "loop": True}
    return scene(runners + groups, paths=[*routes, ring], take=KEYS, **TERRAIN)


def alone():
    """A group for each behavior, so that each export has only its own laws."""
    groups = [
        {"name": f"g{i}", "at": [[-9 + 0.1 * i, -5], [-8, -4 + 0.13 * i]], "behaviors": [behavior]}
        for i, behavior in enumerate(every_behavior())
    ]
    idle = {"name": "idle", "at": [[12, 8]], "behaviors": [{"type": "seek", "enabled": False}]}
    return arena([{**group, "velocity": [2.5, 1]} for group in [*groups, idle]])


def plain():
    """Groups with one behavior and one target, which exports step by a shorter way."""
    kinds = ("seek", "flee", "arrival", "pursuit", "evade")
    behaviors = [{**each, "target": "prey"} for each in every_behavior() if each["type"] in kinds]
    groups = [
        {"name": f"g{i}", "at": [[i - 6, -2], [6, i - 3]], "behaviors": [behavior]}
        for i, behavior in enumerate(behaviors)
    ]
    for behavior in behaviors:
        behavior.pop("sight_radius", None)
    return scene([{"name": "prey", "at": [[2, 3]], **RUNNER, "body": {"max_speed": 6}}, *groups])


def together():
    """Every behavior in one preset, over several priorities, on each kind of body."""
    behaviors = [
        {**behavior, "name": f"b {i}", "priority": i * 7 % 4 - 1, "weight": 0.1 + 0.03 * i}
        for i, behavior in enumerate(every_behavior())
    ]
    bodies = {
        "plain": {},
        "vehicle": {"max_turn_rate": 150, "max_acceleration": 9, "response_time": 0},
        "slow": {"reaction_time": 0.25, "radius": 0.25, "max_speed": 6, "variation": 0.3},
    }
    starts = ([[-9 + 6 * i, -8], [-8 + 6 * i, -7.5]] for i in range(len(bodies)))
    return arena(
        [
            {"name": name, "at": at, "body": body, "behaviors": behaviors}
            for (name, body), at in zip(bodies.items(), starts)
        ]
    )


def zeros():
    """The behaviors' lengths and times at 0, and each of the body's in turn, two to a spot."""
    endings = ("radius", "look_ahead", "clearance", "turn_rate")
    behaviors = [
        {**behavior, "name": f"b {i}", **{key: 0 for key in behavior if key.endswith(endings)}}
        for i, behavior in enumerate(every_behavior())
    ]
    groups = [
        {"name": key, "at": [[3 * i, -8]] * 2, "body": {key: 0}, "behaviors": behaviors}
        for i, key in enumerate(("max_speed", "max_acceleration", "response_time", "radius"))
    ]
    return arena(groups)


def nobody():
    """Behaviors with nothing to act on, over one that goes on."""
    behaviors = [
        {"type": "seek", "target": [3, 4]},
        {"type": "flee", "target": "ghost"},
        {"type": "offset_pursuit", "target": "ghost", "priority": 1},
        {"type": "interpose", "target": [0, 0], "other": "ghost", "priority": 1},
        {"type": "pursuit", "target": "lonely", "priority": 1},
        {"type": "hide", "target": [1, 1], "priority": 1},
        {"type": "follow_path", "priority": 1},
        {"type": "arrival", "priority": 1},
        {"type": "avoid_obstacles"},
    ]
    lonely = {"name": "lonely", "body": {"reaction_time": 0.1}, "behaviors": behaviors}
    return scene([{"name": "ghost", "count": 0}, lonely])


def chases():
    """Chasers that nothing but their target disturbs, to be run in a closed loop."""
    styles = [
        ({}, {"type": "seek"}),
        ({"reaction_time": 0.15}, {"type": "pursuit"}),
        ({"max_turn_rate": 120}, {"type": "pursuit", "prediction": "distance"}),
        ({"response_time": 0.4}, {"type": "arrival", "curve": "brake"}),
    ]
    chasers = [
        {"name": f"c{i}", "at": [[-9, -i]], "body": body, "behaviors": [{**how, "target": "prey"}]}
        for i, (body, how) in enumerate(styles)
    ]
    return scene([{"name": "prey", "at": [[2, 3]], **RUNNER}, *chasers])


def guards():
    """Every condition, with sight, view cones, homes and variation, round a room's walls."""
    home = {"place": "home"}
    states = {
        "roam": [
            {"to": "stunned", "when": "signal", "name": "hurt"},
            {"to": "chase", "when": "sees", "target": "prey", "distance": 7},
        ],
        "chase": [
            {"to": "stunned", "when": "signal", "name": "hurt"},
            {"to": "back off", "when": "touches", "target": "prey"},
            {"to": "return", "when": "lost", "target": "prey", "distance": 8, "seconds": 0.3},
            {"to": "return", "when": "far", "target": home, "distance": 4},
        ],
        "back off": [{"to": "return", "when": "after", "seconds": 0.4}],
        "stunned": [{"to": "lunge", "when": "after", "seconds": 0.25}],
        "lunge": [{"to": "chase", "when": "after", "seconds": 0.3}],
        "return": [{"to": "roam", "when": "near", "target": home, "distance": 1}],
    }
    behaviors = [
        {"type": "wander", "roam_radius": 2, "states": ["roam"]},
        {"type": "pursuit", "target": "prey", "sight_radius": 9, "states": ["chase"]},
        {"type": "flee", "target": "prey", "states": ["back off"]},
        {"type": "dash", "target": "prey", "states": ["lunge"]},
        {"type": "arrival", "target": home, "states": ["return"]},
        {"type": "avoid_obstacles"},
    ]
    guard = {"states": [{"name": k, "exits": v} for k, v in states.items()], "behaviors": behaviors}
    bodies = {
        "plain": {},
        "cone": {"view_angle": 140, "face_rate": 200, "variation": 0.3},
        "watcher": {"face": "target", "view_angle": 200, "reaction_time": 0.1},
    }
    places = [[0, 4], [-5.5, 5], [5, -2], [5.9, 4.4]]
    groups = [
        {"name": name, "at": [[x + 0.9 * i, y - 0.3 * i] for x, y in places], "body": body, **guard}
        for i, (name, body) in enumerate(bodies.items())
    ]
    lone = {"name": "lone", "at": [[-4.4, 3.1]], **guard}
    take = {"rate": 2, "runs": [{"steps": 3}, {"steps": 1, "signal": "hurt"}, {"steps": 20}]}
    return {**arena([*groups, lone]), "take": take}


def rooms(edges):
    """Chasers that take routes round walls and polygons, in a world that is not centered."""
    box = [[1, -2], [7, -2], [7, -1], [2, -1], [2, 5], [1, 5]]
    chasing = [{"type": "pursuit", "target": "prey"}, {"type": "avoid_obstacles"}]
    groups = [
        {"name": "prey", "at": [[-5, 1.3]], **RUNNER, "body": {"max_speed": 1}},
        {"name": "pack", "at": [[4, 1], [5.3, 3], [13, -3], [3, 8]], "behaviors": chasing},
        {"name": "lone", "at": [[3.1, 0.2]], "behaviors": chasing},
        {"name": "blunt", "at": [[3, 2], [6, 0.1]], "behaviors": chasing[:1]},
        {"name": "thrown", "at": [[5, 2]], "velocity": [-30, -9], "behaviors": chasing[:1]},
    ]
    obstacles = [
        {"at": [-2, 3], "radius": 0.8},
        {"from": [9, -4], "to": [10, 4]},
        {"points": box},
    ]
    world = {"size": [22, 16], "center": [4, 2], "edges": edges}
    return scene(groups, world=world, obstacles=obstacles)


def solids():
    """Bodies that press on each other, and on a wall."""
    at = [[-3 + 0.9 * (i % 4), 0.1 + 0.95 * (i // 4) + 0.03 * i] for i in range(14)]
    pressing = {"body": {"solid": True}, "behaviors": [{"type": "seek", "target": [3, 1]}]}
    wall = {"from": [2, -4], "to": [2.3, 6]}
    return scene([{"name": "herd", "at": at, **pressing}], obstacles=[wall])


def pile():
    """So many in a cell that only a sample of them is read."""
    spiral = ((0.1 * math.sqrt(i), 2.4 * i) for i in range(1, 151))
    at = [[0.2 + size * math.cos(turn), size * math.sin(turn) - 0.1] for size, turn in spiral]
    behaviors = [{"type": "separation", "radius": 2}, {"type": "cohesion", "radius": 3}]
    return scene(
        [{"name": "first", "count": 0}, {"name": "pile", "at": at, "behaviors": behaviors}]
    )


def many(edges):
    """So many that the nearest target or obstacle is found in a tree, and neighbors in cells."""
    spiral = ((1.5 * math.sqrt(i), 2.4 * i) for i in range(1, 101))
    at = [[size * math.cos(turn), 0.6 * size * math.sin(turn)] for size, turn in spiral]
    shapes = (
        lambda x, y: {"at": [x, y], "radius": 0.1 + abs(x) / 20},
        lambda x, y: {"from": [x, y], "to": [x + 0.3, y - 0.4]},
        lambda x, y: {"points": [[x, y], [x + 0.4, y], [x, y + 0.3]]},
    )
    chasing = [{"type": "pursuit", "target": "prey"}, {"type": "flee", "target": "hunters"}]
    chasing.append({"type": "separation", "radius": 3.5})
    groups = [
        {"name": "prey", "at": at[0::5] + at[1::5], **RUNNER},
        {"name": "hunters", "at": at[2::5] + at[3::5], "behaviors": chasing},
        {"name": "shy", "at": at[::-7], "behaviors": [{"type": "hide", "target": "hunters"}]},
    ]
    obstacles = [shapes[i % 3](x + 0.6, y) for i, (x, y) in enumerate(at[4::5])]
    return scene(groups, world={"size": [31, 19], "edges": edges}, obstacles=obstacles)


def retuned():
    """One character before and after its numbers and priorities change, and in two variants."""

    def character(speed, weight, seek_priority, look_ahead, **rest):
        behaviors = [
            {"type": "pursuit", "target": "prey", "look_ahead": look_ahead, "weight": weight},
            {"type": "seek", "target": [-3, -3], "priority": seek_priority, "weight": 0.6},
        ]
        body = {"max_speed": speed}
        group = {"name": "hero", "at": [[-9, 1]], "body": body, "behaviors": behaviors, **rest}
        return scene([{"name": "prey", "at": [[2, 3]], **RUNNER}, group])

    hard = {"name": "hard", "numbers": {"body.max_speed": 7, "pursuit.look_ahead": 0.2}}
    return {
        "before": character(4, 0.8, 1, 1.0, variants=[{"name": "normal"}, hard]),
        "after": character(6, 0.5, -1, 0.3),
        "hard": character(7, 0.8, 1, 0.2),
        "overridden": character(2.5, 0.5, -1, 0.3),
    }


def awkward_names():
    groups = [
        {
            "name": name,
            "at": [[i, 0], [i, 1]],
            "behaviors": [
                {"type": "seek", "name": name, "target": AWKWARD_NAMES[i - 1]},
                {"type": "separation", "name": AWKWARD_NAMES[i - 1]},
                {"type": "follow_path", "path": name},
            ],
        }
        for i, name in enumerate(AWKWARD_NAMES)
    ]
    return scene(groups, paths=[{"name": name, "points": POINTS} for name in AWKWARD_NAMES])


def in_pixels(meters):
    """The same scene with its coordinates and lengths 50 times larger. Only y looks different."""
    keys = "at from to radius size points velocity target other offset coefficient clearance"
    lengths = (*keys.split(), "max_speed", "max_acceleration", "distance", "strafe", "center")

    def convert(value, is_length=False):
        if isinstance(value, dict):
            return {k: convert(v, k in lengths or k.endswith("_radius")) for k, v in value.items()}
        if isinstance(value, list):
            return [convert(item, is_length) for item in value]
        return value * 50 if is_length and not isinstance(value, str) else value

    return {**convert(meters), "units": "px"}


def shipped_scene(path):
    loaded = json.loads(path.read_text(encoding="utf-8"))
    for group in loaded["groups"]:
        if "at" in group:
            group["at"] = group["at"][:CROWD]
            group.pop("count", None)
        elif group.get("count", 1) > CROWD:
            del group["count"]
            group["at"] = [[i % 4 * 1.1, i // 4 * 1.2 + i * 0.05] for i in range(CROWD)]
    return loaded


def shipped_presets():
    groups, targets, paths = [], set(), set()
    for i, path in enumerate(sorted(DATA.glob("presets/*.json"))):
        preset = json.loads(path.read_text(encoding="utf-8"))
        behaviors = preset["behaviors"]
        x, y = -12 + 2 * (i % 13), -8 + 15 * (i // 13)
        at = [[x, y], [x + 0.5, y + 1]]
        kept = {key: preset[key] for key in ("body", "states", "behaviors") if key in preset}
        groups.append({"name": path.stem, "at": at, **kept})
        named = (b.get(key) for b in behaviors for key in ("target", "other"))
        targets.update(name for name in named if isinstance(name, str))
        paths.update(behavior["path"] for behavior in behaviors if "path" in behavior)
    return arena(groups, sorted(targets - {group["name"] for group in groups}), sorted(paths))


def shipped_scenes():
    return {path.stem: shipped_scene(path) for path in sorted(DATA.glob("scenes/*.json"))}
